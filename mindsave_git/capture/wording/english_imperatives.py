"""English instructions in the imperative mood."""

from mindsave_git.capture.wording import english_words as lexicon
from mindsave_git.capture.wording.english_clauses import has_finite_verb, is_base_verb, join_words
from mindsave_git.capture.wording.english_words import ACTION_VERBS, has_phrase, parse_phrases
from mindsave_git.capture.wording.strength import ELLIPTICAL, LASTING, NONE, PLAIN

AVOIDANCE_OPENINGS = parse_phrases(
    """zero new, avoid, refrain from, stay away from, stay out of, keep away from, steer clear of,
    hands off, stick to, stick with, prefer, favor, enough with, under no circumstances, ban, i prefer,
    we prefer, i hate, keep your hands off"""
)
# A plain prohibition with one of these objects limits the current task.
TASK_OBJECTS = parse_phrases(
    """wait for me, hold back, hold off, ask me, get it, get why, get what, get how, get the, behavior,
    behaviour, the logic, the whole log, the whole file, the whole thing, the rest, the other,
    other files, any code, me wrong, overboard, too much, too long, too far, too fancy, my word,
    the signature, the meaning, disturb, the first one, the second, the third, the last one, screenshot"""
)


def rate_imperatives(words: list[str], previous_words: list[str], *, is_lasting: bool) -> int:
    """Return the `strength` of the clause `words`. `is_lasting` is true if its sentence has a lasting marker."""
    if is_lasting and (_is_directive(words) or "only" in words[1:4]):
        return LASTING
    return max(_rate_imperative(words, previous_words), _rate_embedded_imperative(words))


def _rate_imperative(words: list[str], previous_words: list[str]) -> int:
    if words in (["do", "not"], ["never", "again"], ["stop", "it"], ["stop", "that"], ["stop", "doing", "that"]):
        return ELLIPTICAL
    if words in (["never"], ["not", "ever"]) and not previous_words:
        return ELLIPTICAL
    if words == ["always"] and previous_words:
        return NONE if has_finite_verb(previous_words) or previous_words[0] in lexicon.SUBJECT_ENDINGS else LASTING
    if len(words) < 2:
        return NONE
    head = words[0]
    if head in ("never", "always"):
        is_elliptical = bool(previous_words) and previous_words[0] in ACTION_VERBS
        if words[1] in ("more", "less", "fewer"):
            return PLAIN
        is_elliptical = is_elliptical or (head == "never" and words[1] in ("as", "across", "a", "an"))
        return LASTING if is_base_verb(words[1]) or is_elliptical else NONE
    if words[:2] == ["do", "not"]:
        return _rate_prohibition(words[2:], previous_words)
    if head == "not" and (words[1] == "to" or words[1] in ACTION_VERBS):
        return _rate_prohibition(words[2:] if words[1] == "to" else words[1:], previous_words)
    if head in ("stop", "quit"):
        return LASTING if words[1].endswith("ing") and words[1] != "everything" and len(words) > 2 else NONE
    if head == "no":
        return _rate_negated_noun(words[1:])
    text = join_words(words)
    if text.startswith(AVOIDANCE_OPENINGS):
        return PLAIN
    if head in ("treat", "consider") and has_phrase(text, (*lexicon.BAN_PREDICATES, " read-only ", " frozen ")):
        return LASTING
    if head == "keep" and has_phrase(text, (" out of ", " free of ", " away from ")):
        return PLAIN
    if head == "leave" and ("alone" in words or "untouched" in words or text.endswith(" to me ")):
        return PLAIN if previous_words or words[1] not in lexicon.DEICTIC_WORDS else NONE
    return NONE


def _rate_prohibition(words: list[str], previous_words: list[str]) -> int:
    """Rate the `words` that follow "do not"."""
    if words[:1] == ["ever"]:
        return LASTING
    if len(words) < 2 or (len(words) <= 3 and "anything" in words):
        return NONE
    if words[0] in lexicon.NON_DIRECTIVE_VERBS or has_phrase(join_words(words[:6]), TASK_OBJECTS):
        return PLAIN if words[:2] == ["even", "think"] else NONE
    if len(words) == 2 and words[1] in lexicon.PRONOUN_OBJECTS:
        if not previous_words:
            return ELLIPTICAL
        follows_request = previous_words[0] in ACTION_VERBS or previous_words[0] in lexicon.TASK_VERBS
        return NONE if follows_request and words[1] != "them" else PLAIN
    return PLAIN


def _rate_negated_noun(words: list[str]) -> int:
    """Rate the `words` that follow "no"."""
    if words[0] == "more" and len(words) > 1:
        return NONE if words[1] in lexicon.STATUS_NOUNS else LASTING
    if words[-1] in ("allowed", "permitted", "ever"):
        return LASTING
    if words[0] in ("do", "never", "stop", "always"):
        return _rate_imperative(words, [])
    if words[0] in ("changes", "other") and len(words) > 2 and not has_finite_verb(words):
        return PLAIN
    if len(words) == 1 and words[0] in ("logs", "errors", "warnings", "events", "requests"):
        return NONE
    if words[-1] in ("either", "whatsoever", "though") and len(words) <= 3:
        return NONE
    if words[0] in lexicon.STATUS_NOUNS or has_finite_verb(words[:5]):
        return NONE
    if len(words) > 1 and (words[-1].endswith("ed") or words[-1] in lexicon.IRREGULAR_PAST_VERBS):
        return NONE
    return PLAIN


def _rate_embedded_imperative(words: list[str]) -> int:
    """Rate an imperative that follows other words without punctuation, as in "in tests never sleep"."""
    if words[0] in lexicon.TASK_VERBS:
        return NONE
    has_scope = words[0] in lexicon.SCOPE_OPENERS
    for index in range(1, len(words) - 2):
        previous_word = words[index - 1]
        if words[index] not in ("do", "never", "always", "stop") or previous_word in lexicon.SUBJECT_ENDINGS:
            continue
        # Without a scope, a plural or an auxiliary before the directive word makes the clause a description.
        if not has_scope and (previous_word.endswith("s") or previous_word in ("and", "or", "should", "must", "not")):
            continue
        predicate = [word for word in words[index + 1 : index + 4] if word not in ("not", "ever")]
        if words[index] == "stop" and not has_scope and predicate[:1] not in (["using"], ["adding"]):
            continue
        follows_location = words[0] in ("in", "inside", "under") and index == 2
        # "Do not" needs a plural subject to be a description.
        lacks_subject = has_scope and words[index] == "do" and not previous_word.endswith("s")
        has_action = bool(predicate) and predicate[0] in ACTION_VERBS
        if words[index] == "stop" or follows_location or lacks_subject or has_action:
            return _rate_imperative(words[index:], [])
    return NONE


def _is_directive(words: list[str]) -> bool:
    """Return whether `words` are an imperative or an obligation, which a lasting marker turns into a rule."""
    if words[0] in ACTION_VERBS:
        return words[0] not in ("show", "tell", "explain", "rename", "remove", "update", "check") or "before" in words
    text = join_words(words)
    if text.startswith((" whenever you ", " every time you ", " each time you ", " any time you ")):
        return not ACTION_VERBS.isdisjoint(words[4:]) and not has_finite_verb(words)
    return " we use " in text or " should " in text or " make sure " in text
