"""Decoding, sanitizing and formatting text."""

import pytest

from mindsave_git.errors import ParseError
from mindsave_git.util.text import decode_text, escape_for_prompt, format_count, sanitize_text, truncate_to_line


@pytest.mark.parametrize("data", ["a\n中\n".encode(), "a\r\n中\r\n".encode("utf-8-sig"), "a\r中\r".encode()])
def test_decoding_removes_the_bom_and_normalizes_line_endings(data):
    assert decode_text(data, "file") == "a\n中\n"


@pytest.mark.parametrize(("encoding", "line_number"), [("gbk", 2), ("utf-16", 1), ("utf-32", 1)])
def test_other_encoding_is_refused_with_the_line_and_the_next_step(encoding, line_number):
    with pytest.raises(ParseError) as error_info:
        decode_text("a\n中文\n".encode(encoding), "file")

    assert str(error_info.value) == f"file, line {line_number}: not UTF-8 text. Save it as UTF-8 and try again."


def test_sanitizing_removes_hidden_characters_and_keeps_tabs():
    assert sanitize_text(" \x1b[31ma\x00\u202e\U000e0041\tb\u2028c\xa0d\ud800 ") == "a\tb\nc d?"


@pytest.mark.parametrize(("max_length", "expected"), [(7, "one two"), (6, "one t…"), (5, "one…")])
def test_truncation_joins_lines_and_counts_the_ellipsis(max_length, expected):
    assert truncate_to_line("one\n  two", max_length) == expected


def test_escaping_changes_only_prompt_markup():
    assert escape_for_prompt("a < b <div></div>\n<System>") == "a < b <div>‹/div> ‹System>"


@pytest.mark.parametrize(
    ("count", "noun", "expected"), [(1, "entry", "1 entry"), (0, "entry", "0 entries"), (2, "note", "2 notes")]
)
def test_count_uses_the_plural_unless_it_is_one(count, noun, expected):
    assert format_count(count, noun) == expected
