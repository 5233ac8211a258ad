"""The importance of a rule, independent of the current task."""

import math

from mindsave_git.entries.captured import USER_SOURCES
from mindsave_git.entries.kinds import get_modified_time
from mindsave_git.util.clock import SECONDS_PER_YEAR, parse_epoch_seconds
lazy from mindsave_git.entries.types import Capture, Entry

_PINNED_BONUS = 1000.0
_CONFIDENCE_BONUS = {"low": 0.0, "medium": 0.5, "high": 1.0}
_YEARS_PER_DOUBLING = 2
_CAPTURE_PENALTY = 2000.0


def compute_static_rank(rule: Entry) -> float:
    """Return the modification time in years, plus bonuses. The rank does not depend on the clock, so it is indexed.

    Each doubling of `repeat_count` is worth two years.
    """
    rank = parse_epoch_seconds(get_modified_time(rule)) / SECONDS_PER_YEAR
    if rule["pinned"]:
        rank += _PINNED_BONUS
    if rule["kind"] == "failure":
        repeat_bonus = _YEARS_PER_DOUBLING * math.log2(max(1, rule["repeat_count"]))
        rank += repeat_bonus + _CONFIDENCE_BONUS[rule["confidence"]]
    elif rule["kind"] == "constraint" and rule["captured"]:
        rank += _compute_capture_bonus(rule["captured"])
    return rank


def _compute_capture_bonus(capture: Capture) -> float:
    """Rank a captured rule below every recorded one, and the user's own words above the other sources."""
    if capture["source"] not in USER_SOURCES:
        return -2 * _CAPTURE_PENALTY
    return _YEARS_PER_DOUBLING * math.log2(max(1, capture.get("repeat_count", 1))) - _CAPTURE_PENALTY
