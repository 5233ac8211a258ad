"""Parse the free-form dates in imported files."""

import re
import unicodedata
from datetime import datetime

lazy from dateutil.parser import parse as parse_datetime

from mindsave_git.importers.result import ParseResult
from mindsave_git.util.clock import format_timestamp, is_supported_timestamp

_MAX_DATE_LENGTH = 60
# Supplies the components that a date omits, so that the result does not depend on the current date.
_DEFAULT_DATE = datetime(2000, 1, 1)


def parse_timestamp(text: str, source: str, result: ParseResult) -> str | None:
    """Return the timestamp of `text`, or None unless it is a date with a year. A missing time zone is the local one.

    A date whose day and month can be swapped is reported in `result`, and returns None.
    """
    date_text = _normalize_date_text(text)
    if len(date_text) > _MAX_DATE_LENGTH or not re.search(r"\d{4}", date_text):
        return None
    starts_with_year = date_text[:4].isdigit()
    try:
        month_first_date = parse_datetime(date_text, default=_DEFAULT_DATE, dayfirst=False)
        alternative_date = parse_datetime(date_text, default=_DEFAULT_DATE, dayfirst=not starts_with_year)
        timestamp = format_timestamp(min(month_first_date, alternative_date).astimezone())
    except ValueError, OverflowError, OSError, TypeError:
        return None
    if month_first_date != alternative_date:
        message = f"{source}: the date '{text}' is ambiguous and was kept as text. Write it as YYYY-MM-DD"
        result.add_skipped("ambiguous_date", message)
        return None
    if not is_supported_timestamp(timestamp):
        return None
    return timestamp


def _normalize_date_text(text: str) -> str:
    """Convert `2025年1月2日` to `2025-1-2`, and remove enclosing brackets."""
    text = unicodedata.normalize("NFKC", text)
    text = re.sub("[年月]", "-", text)
    return text.replace("日", " ").strip("[]() ")
