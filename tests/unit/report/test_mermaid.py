"""Mermaid syntax and label escaping."""

import string

import pytest

from mindsave_git.report.graph import build_failure_graph
from mindsave_git.report.mermaid import escape_mermaid_label, format_mermaid
from support.report_entries import build_failure


@pytest.mark.parametrize("label", ["CSS Modules", "C++ (v2.0) a/b-c", "缓存", "3D"])
def test_plain_label_is_unchanged(label):
    assert escape_mermaid_label(label) == label


@pytest.mark.parametrize("character", sorted(set(string.punctuation) - set("()+-./")))
def test_special_character_becomes_an_entity_code(character):
    assert escape_mermaid_label(f"a{character}b") == f"a#{ord(character)};b"


@pytest.mark.parametrize(
    ("label", "expected_label"),
    [
        ("- item", "#45; item"),
        ("+ item", "#43; item"),
        ("1. item", "1#46; item"),
        (".NET", "#46;NET"),
    ],
)
def test_leading_punctuation_and_list_markers_are_escaped(label, expected_label):
    assert escape_mermaid_label(label) == expected_label


def test_existing_entity_code_is_escaped():
    assert escape_mermaid_label("#34;") == "#35;34#59;"


def test_quotes_and_line_breaks_stay_inside_the_label():
    graph = build_failure_graph([build_failure('a"]\nb')])

    assert format_mermaid(graph).splitlines()[1] == '  n0["a#34;#93; b ×1"]:::rejected'


def test_long_name_is_truncated_to_60_characters():
    graph = build_failure_graph([build_failure("x" * 61)])

    assert format_mermaid(graph).splitlines()[1] == f'  n0["{"x" * 59}… ×1"]:::rejected'
