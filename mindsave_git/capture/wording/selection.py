"""Select the sentences of a text that state an instruction, with the adjacent sentences that each one needs."""

lazy from types import ModuleType

from mindsave_git.capture.wording.cues import has_instruction_cue
from mindsave_git.capture.wording.reversals import find_lifted_subject
from mindsave_git.capture.wording.sentences import Sentence, is_chinese, split_line, split_sentences
from mindsave_git.capture.wording.strength import ELLIPTICAL, NONE, PLAIN, REQUIREMENT
from mindsave_git.capture.wording.task_limits import is_situational
from mindsave_git.capture.wording.topics import (
    PRACTICE_WEIGHT,
    PRODUCT_WEIGHT,
    has_code_name,
    score_engineering,
    score_product,
)
lazy import mindsave_git.capture.wording.chinese as chinese
lazy import mindsave_git.capture.wording.english as english
lazy from mindsave_git.capture.wording.rejection_cues import has_rejection_cue

# A sentence, and whether it is an instruction.
type RatedSentence = tuple[Sentence, bool]

MAX_INSTRUCTION_CHARS = 400
MAX_INSTRUCTION_COUNT = 10
MAX_CONTEXT_CHARS = 160
# In a line of at most this many sentences, each sentence that is not a request or a question is context.
MAX_SHORT_LINE_SENTENCES = 3


def select_instructions(text: str) -> list[str]:
    """Return the first `MAX_INSTRUCTION_COUNT` distinct instructions in the user's `text`."""
    lines: dict[int, list[RatedSentence]] = {}
    follows_feature_request = False
    for sentence in split_sentences(text):
        line = lines.setdefault(sentence.line_index, [])
        has_antecedent = bool(line) and not _is_task(line[-1][0])
        antecedent = line[-1][0].masked if has_antecedent else ""
        is_instruction = _is_instruction(sentence, antecedent, follows_feature_request=follows_feature_request)
        line.append((sentence, is_instruction))
        if not is_instruction and _get_grammar(sentence.masked).is_feature_request(sentence.masked):
            follows_feature_request = True
    instructions = []
    for line in lines.values():
        for instruction in _group_sentences(line):
            instructions.append(_prepend_heading(instruction, line[0][0].heading))
    return list(dict.fromkeys(instructions))[:MAX_INSTRUCTION_COUNT]


def select_document_instructions(text: str) -> list[str]:
    """Return the instructions in `text`, which is one paragraph or list item of a rule file."""
    line = []
    for sentence in split_line(" ".join(text.split())):
        strength = _get_grammar(sentence.masked).rate_sentence(sentence, is_document=True)
        line.append((sentence, strength != NONE))
    return _group_sentences(line)[:MAX_INSTRUCTION_COUNT]


def _get_grammar(text: str) -> ModuleType:
    return chinese if is_chinese(text) else english


def _is_task(sentence: Sentence) -> bool:
    return bool(_get_grammar(sentence.masked).is_task(sentence.masked))


def _is_instruction(sentence: Sentence, antecedent: str, *, follows_feature_request: bool) -> bool:
    if find_lifted_subject(sentence.text):
        return False
    grammar = _get_grammar(sentence.masked)
    strength = grammar.rate_sentence(sentence)
    if sentence.heading:
        heading_grammar = _get_grammar(sentence.heading)
        if heading_grammar.is_temporary(sentence.heading):
            return False
        if heading_grammar.is_rule_heading(sentence.heading) or heading_grammar.is_directive_heading(sentence.heading):
            return not sentence.is_question and not grammar.is_temporary(sentence.masked)
    if strength == NONE:
        return not follows_feature_request and _is_unparsed_rejection(sentence)
    if strength == ELLIPTICAL:
        return score_engineering(antecedent) > 0
    if strength == PLAIN and is_situational(f"{antecedent} {sentence.masked}"):
        return False
    if strength == REQUIREMENT:
        return not follows_feature_request
    return not sentence.masked.endswith((":", "："))


def _is_unparsed_rejection(sentence: Sentence) -> bool:
    """Return whether `sentence`, which no grammar rule accepts, has the cues of a lasting rejection."""
    masked = sentence.masked
    if sentence.is_question or masked.endswith((":", "：")) or not has_instruction_cue(masked):
        return False
    if score_engineering(masked) < max(PRACTICE_WEIGHT, score_product(masked) + PRODUCT_WEIGHT):
        return False
    return not _is_task(sentence) and not _get_grammar(masked).is_temporary(masked) and has_rejection_cue(masked)


def _prepend_heading(instruction: str, heading: str) -> str:
    """Return the list item `instruction` after `heading` if that holds its verb, as "Never use:" does."""
    if heading and _get_grammar(heading).is_directive_heading(heading):
        return f"{heading} {instruction}"[:MAX_INSTRUCTION_CHARS]
    return instruction


def _group_sentences(line: list[RatedSentence]) -> list[str]:
    """Return one text for each run of instructions and their context in `line`."""
    groups: list[list[str]] = []
    last_index = -2
    for index, (sentence, is_instruction) in enumerate(line):
        if not is_instruction and not _is_context(line, index):
            continue
        is_adjacent = index == last_index + 1
        if is_adjacent and len(_join_sentences([*groups[-1], sentence.text])) <= MAX_INSTRUCTION_CHARS:
            groups[-1].append(sentence.text)
        elif is_instruction or _precedes_instruction(line, index):
            groups.append([sentence.text])
        else:
            continue
        last_index = index
    return [_join_sentences(group)[:MAX_INSTRUCTION_CHARS] for group in groups]


def _precedes_instruction(line: list[RatedSentence], index: int) -> bool:
    if index + 1 == len(line) or not line[index + 1][1]:
        return False
    return len(line[index][0].text) + len(line[index + 1][0].text) < MAX_INSTRUCTION_CHARS


def _is_context(line: list[RatedSentence], index: int) -> bool:
    sentence = line[index][0]
    grammar = _get_grammar(sentence.masked)
    if _precedes_instruction(line, index):
        instruction = line[index + 1][0].masked
        if _get_grammar(instruction).needs_antecedent(instruction) or _is_complaint(sentence):
            return True
    if sentence.is_question or len(sentence.text) > MAX_CONTEXT_CHARS:
        return False
    if _is_task(sentence) or grammar.is_temporary(sentence.masked):
        return False
    return len(line) <= MAX_SHORT_LINE_SENTENCES or bool(grammar.is_continuation(sentence.masked))


def _is_complaint(sentence: Sentence) -> bool:
    """Return whether `sentence` is a question such as "why X again?", which names the object of the next one."""
    is_repetition = "又" in sentence.masked or " again" in sentence.masked
    return sentence.is_question and is_repetition and has_code_name(sentence.masked)


def _join_sentences(texts: list[str]) -> str:
    return " ".join(texts).replace("。 ", "。").replace("！ ", "！").replace("？ ", "？")
