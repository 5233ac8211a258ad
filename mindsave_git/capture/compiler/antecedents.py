"""Resolve the object of a prohibition such as "never edit it"."""

import re

from mindsave_git.capture.compiler import lexicon
from mindsave_git.capture.compiler.commands import find_commands
from mindsave_git.capture.compiler.conditions import split_condition
from mindsave_git.capture.compiler.constructs.identifiers import find_code_spans
from mindsave_git.capture.compiler.packages import can_be_package_name, read_known_packages
from mindsave_git.capture.compiler.paths import is_path_token
from mindsave_git.capture.compiler.tokens import Token, get_word, is_item_end, split_tokens
lazy from mindsave_git.capture.compiler.clauses import Clause

_PRONOUNS = frozenset("it them one ones these those this that there either they".split())
_EMPTY_WORDS = (
    lexicon.MODIFIERS
    | lexicon.CONJUNCTIONS
    | lexicon.NAME_TERMINATORS
    | _PRONOUNS
    | {"by", "hand", "in", "of", "to", "'s", "inside", "file", "files", "anything", "folder", "contents"}
)
_SOURCE_WORDS = frozenset("from by with via 由 从 根据 是由 通过 用".split())
_LANGUAGE_NAMES = ("python", "typescript", "php", "ruby", "dart", "git")
_IDENTIFIER_PATTERN = r"[a-z][_(A-Z]|[A-Z]_|^[!@].|[a-z]\.[a-z]{2}"
_SPEAKER_PATTERN = r"(?i)^(?:i|we|you) (?:always |keep |just |already )*\w+ "
_GENERATED_FILE_PATTERN = r"\b(?:is|are) (?:auto-?)?generated|是[^,]*生成的"
_PREDICATE_PATTERN = r" (?:is|are|was|were|has|have|gets?|comes?|does|doesn't|don't|isn't|won't|can't)\b|都?是|由|已经"


def resolve_antecedent(subject: str, clause: Clause, earlier_clauses: list[Clause], has_location: bool) -> str:
    """Return `subject`, which is that of `clause`, with the thing that it refers to if it has no object of its own."""
    unconditional_subject, condition = split_condition(subject)
    if condition.startswith("without -"):
        return f"{resolve_antecedent(unconditional_subject, clause, earlier_clauses, has_location)} {condition}"
    if coordination := re.fullmatch(r"(\w+ (?:that|it|them|those)) (?:or|and) (.*[./`].*)", subject):
        return f"{resolve_antecedent(coordination[1], clause, earlier_clauses, has_location)} or {coordination[2]}"
    tokens = split_tokens(subject)
    if len(tokens) > 2 and tokens[0].text.isalpha() and tokens[1].word == "or" and tokens[2].is_verb:
        # In "regenerate or edit them", the first word is a verb even if the lexicon does not have it.
        tokens = tokens if tokens[0].is_verb else tokens[2:]
    object_tokens = _remove_adjunct(tokens)
    if not subject.isascii() and tokens[-1].text.isascii() and tokens[-1].text.isalpha():
        # In "用 include", the English word is a name even if it is also a function word.
        return subject
    has_pronoun = any(token.word in _PRONOUNS for token in object_tokens)
    if not all(token.is_verb or token.word in _EMPTY_WORDS or token.text == "代码" for token in object_tokens) or (
        has_location and not has_pronoun
    ):
        return subject
    if find_code_spans(" ".join(token.text for token in tokens[len(object_tokens) :])):
        # "Never put one in localStorage" forbids the location, and not the antecedent.
        return subject
    verbs = [token for token in object_tokens if token.is_verb]
    verb_classes = {token.verb_class for token in verbs}
    # "Never commit" and "never push" are complete without an object.
    is_complete = verb_classes == {"commit"} and not has_pronoun
    if is_complete and clause.separator == "sentence" and not clause.topic:
        return subject
    needs_path = bool(verbs) and verb_classes <= {"edit", "touch", "delete", "commit", "read"}
    needs_path = needs_path or (bool(verbs) and tokens[-1].word == "there")
    texts = [clause.topic, *[other.text for other in reversed(earlier_clauses)]]
    if not needs_path and not any(token.word in ("bare", "directly", "manually") for token in tokens):
        preferred_texts = [other.text for other in earlier_clauses if other.role == "preference"]
        texts = [text for text in texts if text not in preferred_texts]
    verb_text = " or ".join(token.text for token in verbs)
    if has_pronoun and re.search(r"\b(?:in|under) \S", clause.topic):
        # The topic is the location of the code, as in "nothing in src/ may import it".
        texts.remove(clause.topic)
    for text in texts:
        if names := _list_first_names(split_tokens(text), needs_path):
            return f"{verb_text} {', '.join(names)}".strip()
    if not needs_path and (name := _find_chinese_topic(texts)):
        return f"{verb_text} {name}".strip()
    for text in filter(None, texts):
        if not is_complete or re.search(_GENERATED_FILE_PATTERN, text):
            noun_phrase = re.split(_PREDICATE_PATTERN, re.sub(_SPEAKER_PATTERN, "", text))[0]
            return f"{verb_text} {noun_phrase}".strip()
    return subject


def _find_chinese_topic(texts: list[str]) -> str:
    """Return the ASCII name that starts the first of `texts` like "tushare 已经淘汰了", or ""."""
    for text in texts:
        if topic := re.match(r"([!-~]++) ?(?:已经|是|有|太|会|不|这个|那个)", text):
            return topic[1]
    return ""


def _remove_adjunct(tokens: list[Token]) -> list[Token]:
    """Return `tokens` up to a pronoun that a prepositional phrase follows, as in "use it in new code"."""
    for index, token in enumerate(tokens):
        if token.word in _PRONOUNS and get_word(tokens, index + 1) in ("in", "for", "to", "into", "on", "anywhere"):
            return tokens[: index + 1]
    return tokens


def _is_listed_name(tokens: list[Token], index: int, earlier_names: list[str]) -> bool:
    """Return whether the unknown word at `index` is an item of the list that starts with `earlier_names`."""
    is_item = bool(earlier_names) and get_word(tokens, index - 1) in ("or", "and")
    is_last_word = index + 1 == len(tokens) or tokens[index + 1].is_chinese or is_item_end(tokens, index + 1)
    return is_item and is_last_word and can_be_package_name(tokens[index]) and not tokens[index].is_verb


def _list_first_names(tokens: list[Token], needs_path: bool) -> list[str]:
    """Return the first name in `tokens`, and the names in the same list."""
    command_ends = {index: end_index for index, end_index, _ in find_commands(tokens)}
    names: list[str] = []
    index = 0
    while index < len(tokens):
        token = tokens[index]
        end_index = index + 1
        is_name = is_path_token(tokens, index)
        if not needs_path and not is_name:
            packages, end_index = read_known_packages(tokens, index)
            end_index = command_ends.get(index, end_index)
            is_code = token.is_quoted or bool(re.search(_IDENTIFIER_PATTERN, token.text))
            is_name = is_code or bool(packages) or index in command_ends or _is_listed_name(tokens, index, names)
        if (
            is_name
            and (token.word not in _LANGUAGE_NAMES or end_index > index + 1)
            and not (needs_path and index and tokens[index - 1].text in _SOURCE_WORDS)
        ):
            name = " ".join(other.text for other in tokens[index:end_index])
            if get_word(tokens, end_index) in ("directory", "folder", "dir", "inside") and "." not in name:
                name = name.rstrip("/") + "/"
            names.append(f"`{name}`" if token.is_quoted else name)
        elif names and token.word not in lexicon.CONJUNCTIONS | lexicon.MODIFIERS:
            break
        index = end_index
    return names
