"""Parse and compare version ranges in the syntaxes of npm, pip, Cargo and RubyGems. Prerelease tags are ignored."""

import re

type Version = tuple[int, ...]
# An inclusive lower bound and an exclusive upper bound.
type Interval = tuple[Version, Version]

_COMPONENT_COUNT = 4
_MIN_VERSION = (0,) * _COMPONENT_COUNT
_MAX_VERSION = (10**12,)
_CONSTRAINT_PATTERN = r"[\s,]*+(>=|<=|~=|~>|!=|=+|[<>^~])?\s*+v?(\d{1,9}(?:\.\d{1,9}){0,3})[\w.*+-]*+"
_LATEST_TAGS = {"", "*", "x", "latest", "next", "canary", "beta", "rc"}
_MAX_RANGE_LENGTH = 200


def parse_range(text: str) -> list[Interval]:
    """Return the intervals of a range such as `>=1,<2 || ^3`, or an empty list if `text` is not a range."""
    if text.strip() in _LATEST_TAGS:
        return [(_MIN_VERSION, _MAX_VERSION)]
    intervals = []
    for alternative in text[:_MAX_RANGE_LENGTH].split("||"):
        if not re.match(_CONSTRAINT_PATTERN, alternative):
            return []
        constraints = re.findall(_CONSTRAINT_PATTERN, alternative)
        bounds = [_get_interval(operator, version) for operator, version in constraints]
        lower_bound = max(bound[0] for bound in bounds)
        upper_bound = min(bound[1] for bound in bounds)
        if lower_bound < upper_bound:
            intervals.append((lower_bound, upper_bound))
    return intervals


def resolves_into_range(stated_range: str, rejected_intervals: list[Interval]) -> bool:
    """Return whether the highest version of `stated_range`, which a package manager prefers, is rejected."""
    stated_intervals = parse_range(stated_range)
    if not stated_intervals:
        return False
    stated_bound = max(interval[1] for interval in stated_intervals)
    return any(lower_bound < stated_bound <= upper_bound for lower_bound, upper_bound in rejected_intervals)


def _get_interval(operator: str, version: str) -> Interval:
    """A partial `version` stands for all versions that start with it, so `>2` begins at 3."""
    components = [int(component) for component in version.split(".")]
    start = _pad_version(components)
    end = _increment_version(components)
    significant_count = 1
    while significant_count < len(components) and components[significant_count - 1] == 0:
        significant_count += 1
    compatible_interval = (start, _increment_version(components[:-1] or components))
    intervals_by_operator = {
        ">=": (start, _MAX_VERSION),
        ">": (end, _MAX_VERSION),
        "<": (_MIN_VERSION, start),
        "<=": (_MIN_VERSION, end),
        "!=": (_MIN_VERSION, _MAX_VERSION),
        "^": (start, _increment_version(components[:significant_count])),
        "~": (start, _increment_version(components[:2])),
        "~=": compatible_interval,
        "~>": compatible_interval,
    }
    return intervals_by_operator.get(operator, (start, end))


def _increment_version(components: list[int]) -> Version:
    return _pad_version([*components[:-1], components[-1] + 1])


def _pad_version(components: list[int]) -> Version:
    return (*components, *_MIN_VERSION)[:_COMPONENT_COUNT]
