"""Recognize an English directive that is part of a request for one piece of work."""

from mindsave_git.capture.wording.english_clauses import join_words, remove_lead_in
from mindsave_git.capture.wording.english_words import has_phrase, parse_phrases, parse_words
from mindsave_git.capture.wording.strength import LASTING, REQUIREMENT
from mindsave_git.capture.wording.task_limits import is_task_limit
from mindsave_git.capture.wording.topics import has_code_name

POLITE_REQUESTS = parse_phrases("can you, could you, would you, will you, can we, could we")
LOCAL_REFERENCES = parse_phrases(
    """for this, this method, this loop, this line, this query, this block, this endpoint, this call,
    this prototype, this draft, this example, this snippet, on line, while you, as you go, first pass,
    this branch, that line, just this, the other ones, that list, screenshot, i want to look,
    i want to read, i want to review, i want to check, let me look, let me see, let me check, that variable,
    that function, delete it, remove it"""
)
# A clause that starts with one of these verbs and an object requests a piece of work.
ONE_OFF_VERBS = parse_words(
    """fix refactor rename finish review investigate debug find explain describe summarize analyze split
    extract convert port translate shorten simplify tidy optimize speed rewrite reword revert undo bump swap
    diagnose trace compare list show move make change update clean look read sketch outline count search grep scan"""
)
# With these, a request states the alternative to editing generated output.
MAINTENANCE_MARKERS = parse_phrases(
    "with every, for every, by hand, manually, hand-edit, generator, regenerate, rerun, the template, the output"
)
OBJECT_OPENINGS = parse_words("the this that these those it my your me up a an why what how out at")
FEATURE_REQUESTS = parse_phrases(
    """add a, add an, add that, add the check, add validation, implement, build a, build an, build that,
    build it, build me, create a, create an, write a, write an, write me, make a, make it so, we need a,
    we need an, i need a, i want a, enforce that, enforce it, enforce this, wire that, show an error"""
)


def is_part_of_task(masked: str, clauses: list[list[str]], strength: int) -> bool:
    """Return whether the directive in the sentence `masked` specifies a product or the work that it requests."""
    text = "".join(map(join_words, clauses)).replace("  ", " ")
    if strength != LASTING and (has_phrase(text, LOCAL_REFERENCES) or any(map(_has_time_bound, clauses))):
        return True
    requests = [remove_polite_request(remove_lead_in(clause)) for clause in clauses]
    requests = [words for words in requests if words]
    if not requests or has_phrase(text, MAINTENANCE_MARKERS):
        return False
    first_words = requests[0]
    has_task = first_words[0] in ONE_OFF_VERBS and not OBJECT_OPENINGS.isdisjoint(first_words[1:2])
    has_feature_request = _has_feature_request(requests, strength)
    if has_feature_request and first_words[0] == "the":
        return True
    directive = _remove_first_clause(masked) if has_task else masked
    return is_task_limit(directive, strength, has_task=has_task, has_feature_request=has_feature_request)


def remove_polite_request(words: list[str]) -> list[str]:
    """Return `words` without an opening such as "can you"."""
    return remove_lead_in(words[2:]) if join_words(words).startswith(POLITE_REQUESTS) else words


def _has_feature_request(requests: list[list[str]], strength: int) -> bool:
    if len(requests) < 2:
        return False
    first_words = requests[0]
    if first_words[0] in ("add", "support", "enable") and not has_code_name(" ".join(first_words)):
        return True
    # After a prohibition, "add a commit" is the alternative to it. After a requirement, it is the request.
    candidates = requests if strength == REQUIREMENT or first_words[0] == "the" else requests[:1]
    return any(join_words(words).startswith(FEATURE_REQUESTS) for words in candidates)


def _remove_first_clause(masked: str) -> str:
    text = masked
    for separator in (" but ", "; ", " - ", "—"):
        text = text.replace(separator, ", ")
    return text.partition(", ")[2] or masked


def _has_time_bound(words: list[str]) -> bool:
    """Return whether the clause `words` prohibits something until one event, as in "don't merge before I confirm"."""
    if "before" not in words[:-1] or not ("not" in words or "no" in words):
        return False
    event = words[words.index("before") + 1 :]
    if event[0] in ("i", "we", "tomorrow", "lunch", "monday", "friday") or "demo" in event:
        return True
    return event[-1] in ("replies", "answers", "confirms", "finishes", "ends", "lands", "back", "done", "over")
