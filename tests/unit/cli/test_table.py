"""Column alignment."""

import click

from mindsave_git.cli.table import format_table


def test_no_rows_give_an_empty_string():
    assert format_table([]) == ""


def test_columns_are_padded_to_their_widest_cell():
    table = format_table([("a", "bbb", "c"), ("dddd", "e", "ffff")])

    assert table.splitlines() == ["a     bbb  c", "dddd  e    ffff"]


def test_empty_last_cell_leaves_no_trailing_whitespace():
    table = format_table([("a", ""), ("bbb", "c")])

    assert table.splitlines() == ["a", "bbb  c"]


def test_wide_character_counts_as_two_columns():
    table = format_table([("缓存", "x"), ("cache", "y")])

    assert table.splitlines() == ["缓存   x", "cache  y"]


def test_combining_character_has_no_width():
    table = format_table([("e\u0301", "x"), ("ab", "y")])

    assert table.splitlines() == ["e\u0301   x", "ab  y"]


def test_ansi_style_is_kept_and_has_no_width():
    styled_cell = click.style("a", fg="red")

    table = format_table([(styled_cell, "x"), ("bb", "y")])

    assert table.splitlines() == [f"{styled_cell}   x", "bb  y"]
