"""Free-form dates."""

import pytest

from mindsave_git.importers.dates import parse_timestamp
from mindsave_git.importers.result import ParseResult, SkippedInput


@pytest.mark.parametrize(
    ("text", "expected_timestamp"),
    [
        ("2025-01-02T10:30:00+08:00", "2025-01-02T02:30:00.000000Z"),
        ("[2025年1月2日 10:30 UTC]", "2025-01-02T10:30:00.000000Z"),
        ("13/02/2025 10:30 UTC", "2025-02-13T10:30:00.000000Z"),
    ],
)
def test_unambiguous_date_is_converted_to_utc(text, expected_timestamp):
    assert parse_timestamp(text, "a.md", ParseResult("")) == expected_timestamp


@pytest.mark.parametrize("text", ["", "March 3", "error 4040 in login", "1900-01-01", "2025-13-45"])
def test_text_without_supported_date_has_no_timestamp(text):
    assert parse_timestamp(text, "a.md", ParseResult("")) is None


def test_ambiguous_date_is_reported():
    result = ParseResult("")
    expected_message = "a.md: the date '01/02/2025' is ambiguous and was kept as text. Write it as YYYY-MM-DD"

    timestamp = parse_timestamp("01/02/2025", "a.md", result)

    assert timestamp is None
    assert result.skipped == [SkippedInput("ambiguous_date", expected_message)]
