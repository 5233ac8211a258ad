"""Parse a calendar date in its common spellings."""

import re
from datetime import date

_MONTH_NAMES = (
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
)
_MAX_DATE_LENGTH = 60
_TIME_OF_DAY = r"(?<=\d)[t ]\d{1,2}:\d\d(?::\d\d(?:\.\d+)?)? ?(?:z|utc|[+-]\d\d:?\d\d)?$"
_ORDINAL_SUFFIX = r"(?<=\d)(?:st|nd|rd|th)\b"
_SEPARATORS = r"[\s,./年月日号。–-]+"
_INVALID_DATE = "should be a date with year, month and day, such as 2027-06-30"


def parse_date(text: str) -> date:
    """Parse lowercase `text`, ignoring a time of day. Raise `ValueError` if it is invalid or ambiguous."""
    if len(text) > _MAX_DATE_LENGTH:
        raise ValueError(_INVALID_DATE)
    text = re.sub(_TIME_OF_DAY, "", text)
    text = re.sub(_ORDINAL_SUFFIX, "", text)
    text = re.sub(r"^(\d{4})(\d\d)(\d\d)$", r"\1-\2-\3", text)
    parts = re.sub(_SEPARATORS, " ", text).split()
    dates = set()
    for year, month, day in _list_interpretations(parts):
        try:
            dates.add(date(int(year), _parse_month(month), int(day)))
        except ValueError, OverflowError:
            continue
    if len(dates) > 1:
        choices = " or ".join(sorted(candidate.isoformat() for candidate in dates))
        raise ValueError(f"is ambiguous. Write {choices}")
    if not dates:
        raise ValueError(_INVALID_DATE)
    return dates.pop()


def _list_interpretations(parts: list[str]) -> list[tuple[str, str, str]]:
    """Return the possible (year, month, day) orders of `parts`. The year must have four digits."""
    if len(parts) != 3:
        return []
    first, second, third = parts
    if re.fullmatch(r"\d{4}", first):
        return [(first, second, third)]
    if re.fullmatch(r"\d{4}", third):
        return [(third, first, second), (third, second, first)]
    return []


def _parse_month(text: str) -> int:
    for number, name in enumerate(_MONTH_NAMES, 1):
        if len(text) >= 3 and name.startswith(text):
            return number
    return int(text)
