"""The `#` character in YAML that a user wrote, and in stored YAML."""

import pytest

from mindsave_git import BadInput
from mindsave_git.util.yaml_text import parse_user_yaml, parse_yaml


@pytest.mark.parametrize(
    ("text", "expected_value"),
    [
        ("key: fix issue #42 in the parser", "fix issue #42 in the parser"),
        ("# 注释 😀\nkey: 修复 #42", "修复 #42"),
        ("\ufeffkey: fix #42\r\n", "fix #42"),
        ("key:\n  - the brand colour is #ff6600\n  - #fff too", ["the brand colour is #ff6600", "#fff too"]),
        ("key: #42 is broken", "#42 is broken"),
        ("key: see #1 and #2  # both open", "see #1 and #2"),
        ("key: C# and a.html#top", "C# and a.html#top"),
    ],
)
def test_hash_in_text_is_kept(text, expected_value):
    assert parse_user_yaml(text, "input") == {"key": expected_value}


@pytest.mark.parametrize(
    "text",
    [
        "#comment\nkey: add a cache # comment\n#1 comment",
        "key: what it is  # comment",
        "key: 'quoted' #42",
        "key: [a, b] #42",
        "key: #comment\n  - a ## comment\n  # comment",
        "key: |\n  text #42",
        "done: true #finished",
    ],
)
def test_comment_is_ignored(text):
    assert parse_user_yaml(text, "input") == parse_yaml(text, "input")


@pytest.mark.parametrize(
    "text",
    [
        "key: post in #general",
        "key: fix issue # 42",
        "key: lines that start with # are skipped",
        "key: fix issue\n  #42 in the parser",
        "key: fix issue #42\n  in the parser",
        "key: [fix #42, test]",
    ],
)
def test_ambiguous_hash_is_refused_with_line_and_cause(text):
    with pytest.raises(BadInput, match=r"input, line [23]: .*#"):
        parse_user_yaml(f"first: value\n{text}", "input")


def test_stored_yaml_follows_the_standard():
    assert parse_yaml("key: fix issue #42", "input") == {"key": "fix issue"}
