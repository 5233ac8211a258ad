"""Rate an English sentence as an instruction."""

from mindsave_git.capture.wording import english_words as lexicon
from mindsave_git.capture.wording.english_choices import rate_choices
from mindsave_git.capture.wording.english_clauses import join_words, remove_lead_in, split_clauses
from mindsave_git.capture.wording.english_declarations import rate_convention, rate_declarations
from mindsave_git.capture.wording.english_imperatives import rate_imperatives
from mindsave_git.capture.wording.english_requests import POLITE_REQUESTS, is_part_of_task, remove_polite_request
from mindsave_git.capture.wording.english_words import has_phrase, parse_phrases, parse_words
from mindsave_git.capture.wording.sentences import Sentence
from mindsave_git.capture.wording.strength import LASTING, NONE, PLAIN, REQUIREMENT
lazy from mindsave_git.capture.wording.english_rejections import rate_rejection

MAX_HEADING_CHARS = 80
RULE_HEADINGS = parse_phrases(
    """ground rules, house rules, rules for, few rules, some rules, my rules, conventions, from now on,
    going forward"""
)
DIRECTIVE_HEADINGS = parse_phrases(
    """never, always, do not use, do not touch, do not edit, do not run, banned, forbidden, off limits,
    avoid"""
)
OWN_SPEECH = parse_phrases(
    """i said, i have said, we said, i say, i already said, without saying, not say, never say, stop saying"""
)
PROJECT_REFERENCES = parse_phrases("this repo, this project, this codebase, this repository")
DEFECT_REPORTS = parse_phrases(
    """but it, but they, but right now, but currently, but i, but sometimes, and yet, but now, look into,
    take a look, figure out, find out, something is, that is a bug, what is going on"""
)
ANAPHORS = parse_words("it them that those these this they one either there")
CONTINUATIONS = parse_phrases(
    """use, only, except, unless, instead, it, they, that, those, these, this is, because, otherwise, we,
    same, go, call, prefer, stick, put, keep, the only, exception, not even, including, ask, always,
    there is, ever, everything, all"""
)
CONTINUATION_MARKERS = parse_phrases("instead, is fine, are fine, is ok, are ok, is enough, breaks, broke, exception")


def rate_sentence(sentence: Sentence, *, is_document: bool = False) -> int:
    """Return the `strength` of the firmest instruction in `sentence`."""
    clauses = split_clauses(sentence.masked)
    text = _join_clauses(clauses)
    is_lasting = has_phrase(text, lexicon.LASTING_MARKERS) and not is_document
    strength = NONE
    previous_words: list[str] = []
    asserted_clauses = _list_asserted_clauses(clauses, is_question=sentence.is_question, is_lasting=is_lasting)
    for words in asserted_clauses:
        if _is_memory_request(words):
            return NONE
        if is_document and words[:2] == ["do", "not"]:
            return PLAIN
        strength = max(
            strength,
            rate_imperatives(words, previous_words, is_lasting=is_lasting),
            rate_declarations(words),
            rate_choices(words, previous_words),
            NONE if is_document else rate_convention(words, previous_words),
        )
        previous_words = words
    if is_document:
        return strength
    if strength < PLAIN:
        strength = max(strength, rate_rejection(asserted_clauses, sentence.masked))
    if strength == NONE or has_phrase(text, lexicon.REVOCATIONS):
        return NONE
    if strength == REQUIREMENT and has_phrase(text, DEFECT_REPORTS):
        return NONE
    # "Or anything else" extends a list, whereas "anything else" alone limits a task.
    if has_phrase(text.replace(" or anything else ", " "), lexicon.TEMPORARY_MARKERS) and not _overrides_time_limit(
        text
    ):
        return NONE
    if is_lasting:
        return LASTING
    return NONE if is_part_of_task(sentence.masked, clauses, strength) else strength


def is_temporary(masked: str) -> bool:
    """Return whether `masked` limits what it says to the present task."""
    return has_phrase(_join_clauses(split_clauses(masked)), lexicon.TEMPORARY_MARKERS)


def is_task(masked: str) -> bool:
    """Return whether `masked` requests a piece of work."""
    return _get_request_words(masked)[0] in lexicon.TASK_VERBS


def is_feature_request(masked: str) -> bool:
    """Return whether `masked` requests something new, which the sentences after it may specify."""
    return _get_request_words(masked)[0] in lexicon.CREATION_VERBS


def is_rule_heading(heading: str) -> bool:
    """Return whether `heading` announces a list of lasting rules."""
    if (not heading.endswith(":") and not heading.startswith("#")) or is_task(heading):
        return False
    return has_phrase(_join_clauses(split_clauses(heading)), RULE_HEADINGS)


def is_directive_heading(heading: str) -> bool:
    """Return whether `heading` is the start of an instruction that each list item completes."""
    if not heading.endswith(":") or len(heading) > MAX_HEADING_CHARS:
        return False
    return has_phrase(_join_clauses(split_clauses(heading)), DIRECTIVE_HEADINGS) and " i " not in f" {heading.lower()}"


def needs_antecedent(masked: str) -> bool:
    """Return whether the instruction in `masked` refers to something that the previous sentence names."""
    for clause in split_clauses(masked)[:2]:
        words = remove_lead_in(clause)
        if words in (["do", "not"], ["never"], ["never", "again"]):
            return True
        if not ANAPHORS.isdisjoint(words[:5]) and not has_phrase(join_words(words), PROJECT_REFERENCES):
            return True
        if len(words) > 3:
            break
    return False


def is_continuation(masked: str) -> bool:
    """Return whether `masked` gives an alternative, a scope, an exception or a reason for an adjacent instruction."""
    text = join_words(_get_first_clause(masked))
    return text.startswith(CONTINUATIONS) or has_phrase(_join_clauses(split_clauses(masked)), CONTINUATION_MARKERS)


def _list_asserted_clauses(clauses: list[list[str]], *, is_question: bool, is_lasting: bool) -> list[list[str]]:
    """Return the `clauses` that are neither questions nor reported speech, each without its lead-in."""
    asserted_clauses = []
    for index, clause in enumerate(clauses):
        words = remove_lead_in(clause)
        if not words or clause[:2] == ["to", "avoid"]:
            continue
        if join_words(words).startswith(POLITE_REQUESTS) and (is_lasting or _is_negative_request(words)):
            words = remove_lead_in(words[2:]) or words
        elif _is_interrogative(words) or (is_question and index == len(clauses) - 1):
            if index == 0 and is_question:
                break
            continue
        if _is_reported(clause, words):
            break
        asserted_clauses.append(words)
    return asserted_clauses


def _get_request_words(masked: str) -> list[str]:
    """Return the first clause of `masked` from its verb on, or one empty word."""
    return remove_polite_request(_get_first_clause(masked)) or [""]


def _get_first_clause(masked: str) -> list[str]:
    for clause in split_clauses(masked):
        words = remove_lead_in(clause)
        if words:
            return words
    return []


def _join_clauses(clauses: list[list[str]]) -> str:
    return "".join(join_words(clause) for clause in clauses).replace("  ", " ")


def _is_negative_request(words: list[str]) -> bool:
    if words[0] == "would" and words[2:3] != ["stop"]:
        return False
    return not {"stop", "not", "never", "always", "quit", "avoid"}.isdisjoint(words[2:4])


def _is_interrogative(words: list[str]) -> bool:
    if words[0] == "do":
        return words[1:2] in (["you"], ["we"], ["i"]) or words[1:3] in (["not", "you"], ["not", "we"])
    return words[0] in lexicon.QUESTION_WORDS


def _is_reported(clause: list[str], words: list[str]) -> bool:
    """Return whether the clause attributes what follows to someone else, or only considers it."""
    if words[0] in ("never", "always", "do", "no", "stop", "when", "whenever", "if") or has_phrase(
        join_words(clause), OWN_SPEECH
    ):
        return False
    return has_phrase(join_words(words), lexicon.REPORTING_PHRASES)


def _is_memory_request(words: list[str]) -> bool:
    if words[0] not in ("do", "never", "stop"):
        return False
    arguments = words[2:] if words[0] == "do" else words[1:]
    if len(arguments) < 2 or arguments[0] not in lexicon.MEMORY_VERBS:
        return False
    if "memory" in arguments or "mindsave" in arguments or "rule" in arguments:
        return True
    return arguments[1] in (*lexicon.MEMORY_OBJECTS, "anything") and "in" not in arguments


def _overrides_time_limit(text: str) -> bool:
    """Return whether `text` is lasting although it has a temporary marker, as in "never merge until CI passes"."""
    if has_phrase(text, (" time today ", " times today ", " twice today ", " again today ")):
        return True
    if " for now " in text or " this time " in text or " today " in text:
        return " from now on " in text or " going forward " in text
    return has_phrase(text, (" never ", " always ", " ever ", " from now on ", " going forward ", " whenever "))
