"""Decide whether two goals, or a request and a snapshot, concern the same task."""

import re

from mindsave_git.entries.types import Snapshot
from mindsave_git.index.tokenizer import is_single_character, tokenize_document, tokenize_query
from mindsave_git.util.text import normalize_for_comparison

# An `a` counts only before a word, because it is a name in `plan a`.
_FILLER_WORDS = r"\b(?:the|an|our|my|please|a(?= \w))\b|一个|一下|[请的了]"
_CONTINUATION_REQUEST = (
    r"\b(?:continue|resume|proceed|carry on|go on|go ahead|keep going|pick up|left off|next (?:step|action))\b"
    r"|继续|接着|下一步"
)
_COMPARISON_OPERATOR = r"[<>!=]=|[<>]"
_MAX_COMPARED_LENGTH = 2000


def is_same_goal(goal: str, other_goal: str) -> bool:
    """Ignore letter case, punctuation, articles and inflection. Any other difference can denote another task."""
    if goal == other_goal:
        return True
    if _list_comparison_operators(goal) != _list_comparison_operators(other_goal):
        return False
    tokens = _list_goal_tokens(goal)
    return bool(tokens) and tokens == _list_goal_tokens(other_goal)


def _list_comparison_operators(goal: str) -> list[str]:
    """The tokenizer drops these, but `pin numpy<2` and `pin numpy>=2` are different tasks."""
    return re.findall(_COMPARISON_OPERATOR, normalize_for_comparison(goal))


def _list_goal_tokens(goal: str) -> list[str]:
    return tokenize_document(re.sub(_FILLER_WORDS, "", normalize_for_comparison(goal)))


def is_continuation_request(request: str) -> bool:
    return bool(re.search(_CONTINUATION_REQUEST, normalize_for_comparison(request)))


def is_related_request(request: str, snapshot: Snapshot) -> bool:
    """Return whether `request` has more than half of the content words of the goal, next action or blocker."""
    request_tokens = _collect_content_tokens(request)
    for text in (snapshot["goal"], snapshot["next_action"], snapshot["blocker"]):
        tokens = _collect_content_tokens(text)
        if 2 * len(tokens & request_tokens) > len(tokens):
            return True
    return False


def _collect_content_tokens(text: str) -> set[str]:
    return {token for token in tokenize_query(text[:_MAX_COMPARED_LENGTH]) if not is_single_character(token)}
