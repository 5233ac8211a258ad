"""English instructions without a directive verb, which need a technical object to differ from a description."""

from itertools import pairwise

from mindsave_git.capture.wording import english_words as lexicon
from mindsave_git.capture.wording.english_clauses import has_finite_verb, join_words
from mindsave_git.capture.wording.english_words import has_phrase, parse_phrases, parse_words
from mindsave_git.capture.wording.strength import NONE, PLAIN
from mindsave_git.capture.wording.topics import GENERAL_WEIGHT, has_code_name, score_engineering

REJECTIONS = parse_phrases(
    """keep it out, keep them out, keep out, stay out, stays out, none of that, none of those, none of this,
    has no place, have no place, not a fan of, can not stand, sick of, tired of, fed up with, lay off,
    cut it out, knock it off, we do not like, i do not like, i dislike, we hate, not wanted, not tolerated,
    is discouraged, are discouraged, frowned upon, we are off, we are done with, we ditched, we retired,
    we switched from, we are not doing, only i do, instant reject, is a code smell, is blacklisted,
    gets rejected in review, i will reject, not for editing, not ours, is mine, are mine, my job, my call,
    stays as is, stay as is, stays as it is, stay as they are, stays untouched, stay untouched, stays put,
    stays pinned, stays on, append-only, append only, is immutable, are immutable, is sacred, are sacred,
    ask first, ask me first, ask before, ask me before, check with me, without asking, my approval,
    my sign-off, needs approval, is reserved for, are reserved for, go through, goes through,
    over my dead body, not in this repo, not in this codebase, not in this project, not on my watch,
    there will be no, will not have, and nothing else, or nothing, all the way, is the only, are the only,
    not by hand, get overwritten, gets overwritten, will be overwritten, does not go in, do not go in,
    is not ok, are not ok, is not okay, not something i want, not something you, not available to you,
    not by you, not locally, you can not push, you can not commit, you can not run, you can not edit,
    we can not have, we can not add, like to keep this repo, like to keep the repo, does not go into,
    may never, you do not get to, is for humans, are for humans, never imports, never depends,
    never goes in, never go in, is not to, you are not meant to, against our policy, against policy,
    never a good reason to, is never the fix, is never the answer, is never the solution, i would prefer not to,
    we no longer, we agreed not to, we decided against, best not to, can not reference, can not depend on,
    have to stay, has to stay, is only ok in, are only ok in, never the other way, never go directly"""
)
FINAL_REJECTIONS = parse_phrases(
    """is out, are out, is dead, are dead, is evil, are evil, is retired, is a never, myself, do not touch,
    do not edit, do not modify, do not use, do not commit, not touch, nope, no thanks, never again, only,
    only here, only please"""
)
DEFECT_REPORTS = parse_phrases(
    """why, bug, figure out, look into, take a look, any idea, investigate, not working, does not work,
    did not, was, were, tried, for some reason, seems, looks like, on staging, anymore, happens, can you,
    could you, let me, i can, might, someday, thinking, and then, and now, is broken, times out, crashes,
    crash, fails"""
)
PASSIVE_NEGATIONS = parse_phrases(
    """is never, are never, never gets, never get, does not get, do not get, is only ever, are only ever,
    is always, are always"""
)
# These describe what a developer does. "Is never called" and "never gets set" report a defect.
AUTHORING_PARTICIPLES = parse_words(
    """edited modified touched committed pushed hand-edited changed rewritten amended squashed rebased
    force-pushed checked turned hardcoded mocked bumped upgraded pinned allowed signed named
    installed patched added vendored merged deployed copied forked"""
)
SWAP_VERBS = parse_words("make rename move revert open show check look bump set try remove delete meant said")
# With these, "is out" and "is dead" report a status.
STATUS_WORDS = parse_words("new release version patch update fix server worker process link database runner")
SOURCE_NOUNS = parse_words("generator template templates source sources proto spec schema")
UNAVAILABILITY = parse_phrases(
    """broken here, not work here, hangs here, there is no, is not installed, is not available, is deprecated,
    is legacy, is blocked, is the old, we do not have"""
)
EMPHATIC_CLAUSES = (["never"], ["ever"], ["not", "ever"], ["period"], ["no", "exceptions"])


def rate_rejection(clauses: list[list[str]], masked: str) -> int:
    """Return the `strength` of the asserted `clauses` of the sentence `masked` as an implied instruction."""
    # This is the header of a generated file.
    if masked.startswith("DO NOT EDIT"):
        return NONE
    if not clauses or clauses[0][0] in lexicon.CREATION_VERBS or clauses[0][0] in ("if", "when", "fix"):
        return NONE
    has_rejection = any(map(_is_rejection, clauses)) or _is_emphatic_negation(clauses)
    if _is_source_redirect(clauses) or _is_replacement(clauses, masked):
        return PLAIN
    if not has_rejection and not _is_choice(clauses, masked):
        return NONE
    if any(has_phrase(join_words(words), DEFECT_REPORTS) for words in clauses):
        return NONE
    return PLAIN if score_engineering(masked) > GENERAL_WEIGHT else NONE


def _is_rejection(words: list[str]) -> bool:
    text = join_words(words)
    if words[0] in lexicon.TASK_VERBS or words[0] in SWAP_VERBS or text.startswith((" no need ", " go through ")):
        return False
    if words[-1] == "only":
        return has_phrase(text, (" is ", " are ")) and lexicon.SCOPE_OPENERS.isdisjoint(words[-4:])
    if words[-1] == "myself":
        return words[0] == "i" and words[1] in lexicon.ACTION_VERBS
    if len(words) > 1 and text.endswith(FINAL_REJECTIONS):
        return STATUS_WORDS.isdisjoint(words) and not any(word[0].isdigit() for word in words)
    if text.startswith(" we do not ") and words[3:]:
        return words[3] not in lexicon.NON_DIRECTIVE_VERBS and words[3] not in ("get", "support", "use")
    if " not go through " in text or text.startswith(" check "):
        return False
    if words[0] == "keep" and words[-1].endswith("-free"):
        return True
    if has_phrase(text, (" must not ", " must never ")):
        return words[0] in ("it", "they") and " have " not in text
    if has_phrase(text, PASSIVE_NEGATIONS):
        return not AUTHORING_PARTICIPLES.isdisjoint(words)
    return has_phrase(text, REJECTIONS)


def _is_source_redirect(clauses: list[list[str]]) -> bool:
    """Return whether `clauses` direct edits to the source of generated files, as in "edit the template, not X"."""
    is_source_edit = clauses[0][0] in ("change", "edit", "update") and not SOURCE_NOUNS.isdisjoint(clauses[0])
    return is_source_edit and len(clauses) > 1 and clauses[1][0] in ("not", "never")


def _is_replacement(clauses: list[list[str]], masked: str) -> bool:
    """Return whether `clauses` replace a tool that is unavailable, as in "pip is broken here, use uv"."""
    if len(clauses) < 2 or not has_code_name(masked) or not has_phrase(join_words(clauses[0]), UNAVAILABILITY):
        return False
    return clauses[1][0] in ("use", "run") or " from here on " in join_words(clauses[1])


def _is_emphatic_negation(clauses: list[list[str]]) -> bool:
    return len(clauses) > 1 and clauses[-1] in EMPHATIC_CLAUSES


def _is_choice(clauses: list[list[str]], masked: str) -> bool:
    """Return whether `clauses` select a name in code, as in "X over Y", "do A with X, not Y" and "always X"."""
    first_words = clauses[0]
    if first_words[0] in SWAP_VERBS or first_words[0] in lexicon.DESCRIPTIVE_SUBJECTS:
        return False
    if first_words[1:2] == ["over"] and not has_finite_verb(first_words):
        return True
    for previous_words, words in pairwise(clauses):
        if words[0] in ("always", "never") and has_code_name(" ".join(words[1:2])):
            return True
        is_description = has_finite_verb(previous_words) and previous_words[0] == "the"
        if words[0] == "not" and not is_description and has_code_name(" ".join(words[1:3])):
            return not has_finite_verb(previous_words) or " we " in join_words(previous_words)
    return False
