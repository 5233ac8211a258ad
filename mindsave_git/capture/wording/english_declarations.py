"""English instructions in the form of a statement."""

from mindsave_git.capture.wording import english_words as lexicon
from mindsave_git.capture.wording.english_clauses import is_base_verb, join_words
from mindsave_git.capture.wording.english_words import ACTION_VERBS, has_phrase, parse_phrases, parse_words
from mindsave_git.capture.wording.strength import LASTING, NONE, PLAIN, REQUIREMENT

TEAM_OPENINGS = parse_phrases(
    """you are not supposed to, i would rather you did not, i would prefer you did not,
    we are not supposed to, we never, we always, we only, we avoid, we do not do, we do not use,
    we are not using, we no longer, we ban, we banned, we do not allow, we do not want, we stopped using,
    we will not use, we will never, we are never, we are not going to use, we are not adding,
    we standardized on, we have standardized on, we stick, i never want, i do not ever want,
    i always want, i only want, i do not want to see, i want no, i want zero, we moved away from,
    you are not allowed, you are never, you may not, you may only, you are only allowed, you are not to,
    you must, you should never, you should always, you should not, you should only, you can only,
    you need to stop, you have to stop, you need to always, you do not get to, you do not touch, only i,
    nobody, no one, we must, you never, you can not use, you can not just, we can not use,
    we should never, we should always, we should not use, we dropped, we are dropping, we got rid of,
    we moved off, we migrated off, we are moving away from, we forbid, i would rather not,
    i would rather we did not, i would prefer we did not,
    you have no reason to, you have no business, i would prefer you not,
    at no point should you, at no time should you, resist the urge to, resist the temptation to,
    there is no reason to use, there should be no, there must be no"""
)
OBLIGATIONS = parse_phrases(
    """lives in, live in, must, should, needs, need, has to, have to, requires, gets, goes, go, use, uses,
    belongs"""
)
FIRM_MODALS = parse_phrases(
    """can not import, can not talk, can not depend, is not supposed to import, must, should never,
    should always, should only, should not, may not, may only, may never, can only be, are to be"""
)
PERMISSION_MODALS = parse_phrases(
    """may, should, must, gets to, get to, allowed, permitted, can import, can use, can call, can touch,
    can edit, can write, can read, can talk, can access, goes, belongs"""
)
AGENT_PREDICATES = parse_phrases("should, may, must, touches, pushes, edits, commits, is allowed, gets to")
# These mark a ban as lifted, or as the report of an error.
NON_POLICY_MARKERS = parse_phrases(
    """was, were, got, get, gets, getting, returns, 403, 405, no longer, anymore, not banned, not forbidden,
    not prohibited, not off limits, not mandatory, error, throws, fails, file system, filesystem, screen,
    ui, app is, nothing is"""
)
OBSERVATION_VERBS = parse_words("have get see need know handle validate check seem understand")
UNIVERSAL_SCOPES = parse_phrases("for all, for every, for everything, for any, for new")
COMPLAINTS = parse_phrases("is deprecated, are deprecated, you keep, again")
# With these, a modal verb states a guess or an expectation.
INFERENCES = parse_phrases(
    """must have been, must be a, must be something, should not have, be able, somewhere, somehow,
    this long, happen, be happening, must be missing, must be wrong, must be broken, must have changed,
    should not matter, be hard"""
)
POLICY_ENDINGS = parse_phrases(
    """never gets edited, never get edited, never gets touched, never get touched, never gets edited by hand,
    is not something we do, is something you never run, is something you never do, is something we never do,
    is a big no, is a firm no, is a red line, stays untracked, stay untracked, stays uncommitted"""
)
QUANTIFIERS = parse_words("all every each any everything anything nothing new")


def rate_declarations(words: list[str]) -> int:
    """Return the `strength` of the clause `words` as a policy, a ban, a privilege or a requirement."""
    if _is_passive_policy(words):
        return PLAIN
    return max(_rate_policy(words), _rate_predicate(words), _rate_privilege(words), _rate_modal(words))


def rate_convention(words: list[str], previous_words: list[str]) -> int:
    """Rate a statement of the team's practice, as in "we use X here" and "tests go in Y"."""
    text = join_words(words)
    if text.startswith(" we use ") and (len(words) == 3 or words[-1] in ("here", "everything", "exclusively")):
        return PLAIN
    if words[0] == "use" and has_phrase(text, UNIVERSAL_SCOPES):
        return PLAIN
    if words[0] == "use" and has_phrase(join_words(previous_words), COMPLAINTS):
        return PLAIN
    if text.startswith((" you keep using ", " you keep adding ")):
        return PLAIN
    if words[0] not in lexicon.DESCRIPTIVE_SUBJECTS and has_phrase(text, (" belong in ", " belongs in ", " go in ")):
        return PLAIN
    return NONE


def _is_passive_policy(words: list[str]) -> bool:
    """Return whether the clause is a ban such as "it never gets edited" or "X is not something we do"."""
    return not _is_about_product(words) and join_words(words).endswith(POLICY_ENDINGS)


def _rate_policy(words: list[str]) -> int:
    """Rate a clause whose subject is the team or the agent, as in "we never X" and "you may not X"."""
    text = join_words(words)
    if text.startswith((" nobody ", " no one ")):
        return LASTING if has_phrase(text, AGENT_PREDICATES) else NONE
    if words[1:3] == ["no", "longer"] and words[3:4] not in (["use"], ["allow"], ["support"]):
        return NONE
    if text.startswith(" you never "):
        return LASTING if words[2:3] and words[2] in ACTION_VERBS else NONE
    if text.startswith(TEAM_OPENINGS):
        if words[1] in ("never", "always", "only") and not (words[2:] and is_base_verb(words[2])):
            return NONE
        return LASTING if OBSERVATION_VERBS.isdisjoint(words[2:4]) else NONE
    if text.startswith((" we do not ", " you do not ")) and words[3:]:
        return LASTING if words[3] in ACTION_VERBS and words[3] not in OBSERVATION_VERBS else NONE
    if text.startswith(" i do not want "):
        return PLAIN if words[4:5] != ["to"] or words[5:6] in (["use"], ["depend"]) else NONE
    return NONE


def _rate_predicate(words: list[str]) -> int:
    """Rate a clause whose predicate is a ban, as in "X is off limits"."""
    text = join_words(words)
    if not has_phrase(text, lexicon.BAN_PREDICATES) or has_phrase(text, NON_POLICY_MARKERS):
        return NONE
    if words[0] in ("i", "when", "if") or words[0] in lexicon.TASK_VERBS or _is_about_product(words):
        return NONE
    if text.endswith(lexicon.BAN_PREDICATES) or has_phrase(text, (" is ", " are ", " no business ", " belong ")):
        return LASTING
    return NONE


def _rate_privilege(words: list[str]) -> int:
    """Rate a clause that grants something to one party or to none, as in "only X may Y" and "nothing may Y"."""
    text = join_words(words)
    if _is_about_product(words):
        return NONE
    if words[0] in ("only", "nothing", "no") or text.startswith(" the only "):
        return REQUIREMENT if has_phrase(text, PERMISSION_MODALS) else NONE
    return NONE


def _rate_modal(words: list[str]) -> int:
    """Rate a requirement, as in "X must not Y" and "every X needs Y"."""
    text = join_words(words)
    if words[0] in lexicon.DESCRIPTIVE_SUBJECTS or words[0] in ("something", "someone", "if"):
        return NONE
    if has_phrase(text, INFERENCES) or _is_about_product(words) or words[0] in lexicon.TASK_VERBS:
        return NONE
    if words[0] in QUANTIFIERS and has_phrase(text, OBLIGATIONS):
        return REQUIREMENT
    return REQUIREMENT if has_phrase(text, FIRM_MODALS) else NONE


def _is_about_product(words: list[str]) -> bool:
    return not lexicon.PRODUCT_SUBJECTS.isdisjoint(words[:3])
