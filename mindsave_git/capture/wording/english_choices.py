"""English instructions that choose one alternative and exclude the others."""

from mindsave_git.capture.wording import english_words as lexicon
from mindsave_git.capture.wording.english_clauses import has_finite_verb, is_base_verb, join_words
from mindsave_git.capture.wording.english_words import ACTION_VERBS, parse_phrases, parse_words
from mindsave_git.capture.wording.strength import NONE, PLAIN

MAX_FRAGMENT_WORDS = 7
CHOICE_VERBS = parse_words(
    """use uses using go goes belong belongs live lives put write run import call name keep prefer"""
)
PLACEMENT_VERBS = parse_words("go goes belong belongs live lives stay stays")
CONTRAST_PAIRS = (["instead", "of"], ["rather", "than"])
NON_ALTERNATIVES = parse_words("sure yet now really that this just urgent important me you here there bad great good")
PROJECT_SUBJECTS = parse_phrases("we, this project, this repo, this codebase, the project, the repo, our, this is a")


def rate_choices(words: list[str], previous_words: list[str]) -> int:
    """Return the `strength` of the clause `words`, which follows the clause `previous_words`."""
    return max(_rate_contrast(words, previous_words), _rate_exclusive_choice(words))


def _rate_contrast(words: list[str], previous_words: list[str]) -> int:
    """Rate a choice between two named alternatives, as in "use X, not Y"."""
    is_second_half = words[0] == "not" or words[:2] in CONTRAST_PAIRS
    if is_second_half and previous_words and len(words) > 1:
        if words[1] in NON_ALTERNATIVES or (words[1] in ("the", "a") and CHOICE_VERBS.isdisjoint(previous_words)):
            return NONE
        return PLAIN if _is_selection(previous_words) else NONE
    if previous_words[:2] in CONTRAST_PAIRS and words[0] in CHOICE_VERBS:
        return PLAIN
    if words[0] in lexicon.CREATION_VERBS and words[1:2] in (["a"], ["an"]):
        return NONE
    for index in range(1, len(words) - 1):
        if words[index - 1] in ("do", "does", "did", "is", "are", "will", "can"):
            continue
        is_contrast = words[index] in ("not", "never") or words[index : index + 2] in CONTRAST_PAIRS
        if is_contrast and not CHOICE_VERBS.isdisjoint(words[:index]) and _is_selection(words[:index]):
            return PLAIN
    if (
        len(words) == 3
        and words[1] == "not"
        and words[0] != "do"
        and _is_selection(words[:1])
        and (is_base_verb(words[2]) or words[2].endswith("s"))
    ):
        return NONE if words[2] in ("found", "set", "available", "ready", "sure") else PLAIN
    return NONE


def _rate_exclusive_choice(words: list[str]) -> int:
    """Rate a clause such as "only use X" or "X only"."""
    if len(words) < 2:
        return NONE
    is_fragment = len(words) <= MAX_FRAGMENT_WORDS and not has_finite_verb(words)
    if words[0] == "only":
        if words[1] in CHOICE_VERBS or words[1] in ("ever", "edit", "commit", "push", "install", "add"):
            return NONE if words[2:3] == ["the"] and words[1] == "run" else PLAIN
        is_noun_phrase = is_fragment and words[1] != "the" and not words[1].isdigit() and words[1] not in ACTION_VERBS
        return PLAIN if is_noun_phrase and is_base_verb(words[1]) else NONE
    if "only" not in words and "exclusively" not in words:
        return NONE
    if words[:2] == ["run", "the"] or (words[0] in lexicon.TASK_VERBS and words[1] in ("a", "an")):
        return NONE
    if words[0] in CHOICE_VERBS or not PLACEMENT_VERBS.isdisjoint(words) or " allowed " in join_words(words):
        return PLAIN
    if words[-1] == "only" and join_words(words).startswith(PROJECT_SUBJECTS):
        return PLAIN
    if is_fragment and "only" in words[1:4] and _is_selection(words[: words.index("only")]):
        return PLAIN if words[-1] == "only" or words[words.index("only") + 1] in lexicon.SCOPE_OPENERS else NONE
    return NONE


def _is_selection(words: list[str]) -> bool:
    """Return whether `words` name the preferred side of a choice, and are not a description."""
    if words[0] in ACTION_VERBS and words[0] not in ("make", "change", "rename", "set", "check", "open", "show"):
        return lexicon.DEICTIC_WORDS.isdisjoint(words[1:2])
    if join_words(words).startswith(PROJECT_SUBJECTS):
        return not CHOICE_VERBS.isdisjoint(words) or "on" in words or words[-1] in ("project", "repo", "shop")
    if words[:2] == ["it", "is"] and words[-1] == "here":
        return True
    if words[0] in lexicon.DESCRIPTIVE_SUBJECTS or words[0] in ("you", "do", "the") or has_finite_verb(words):
        return not PLACEMENT_VERBS.isdisjoint(words)
    return len(words) <= 4 or not CHOICE_VERBS.isdisjoint(words)
