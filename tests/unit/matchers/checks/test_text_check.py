"""The `text` check."""

import pytest

from mindsave_git.analysis.analyze import analyze_edits
from mindsave_git.analysis.model import FileEdit
from mindsave_git.errors import BadInput
from mindsave_git.matchers.action_keys import list_action_keys
from mindsave_git.matchers.checks import text
from mindsave_git.matchers.model import CheckedAction


def find_lines(check, *edits):
    analysis = analyze_edits([FileEdit(*edit) for edit in edits])
    if not text.list_keys(check) & list_action_keys(analysis, set()):
        return []
    return [match.location.line for match in text.find_matches([check], CheckedAction(analysis, pytest.fail))]


@pytest.mark.parametrize(
    ("literal", "violation", "near_miss"),
    [
        ("any", "let a: any", "company any_value"),
        ("TODO", "// TODO: a", "// todo"),
        ("sk-", "key = 'sk-abc'", "task-list"),
        ("ghp_", "ghp_abc", "aghp_abc"),
        ("!!", "a!!.b", "!a"),
        ("临时", "# 这是临时的", "# 时"),
        ("a*b", "a*b", "a + b"),
    ],
)
def test_literal_matches_violation_and_not_near_miss(literal, violation, near_miss):
    assert find_lines({"text": literal}, ("a.ts", "", f"{near_miss}\n{violation}\n")) == [2]


@pytest.mark.parametrize(
    ("old_text", "new_text", "expected_lines"),
    [
        ("# TODO a\nb", "b\n  # TODO a", []),
        ("# TODO a", "# TODO b", []),
        ("# TODO a", "# TODO b\n# TODO a", [1]),
        ("# TODO a", "", []),
        ("", "# TODO(#1) a", []),
        ("# TODO(#1) a", "# TODO a", [1]),
    ],
)
def test_only_new_lines_without_an_exemption_match(old_text, new_text, expected_lines):
    assert find_lines({"text": "TODO", "unless": ["TODO(#"]}, ("a.py", old_text, new_text)) == expected_lines


def test_line_moved_to_another_file_does_not_match():
    assert find_lines({"text": "TODO"}, ("a.py", "# TODO", ""), ("b.py", "", "  # TODO")) == []


@pytest.mark.parametrize(
    ("path", "globs", "expected_lines"),
    [("a.md", [], []), ("a.md", ["!tests/**"], []), ("a.md", ["*.md"], [1]), ("requirements.txt", [], [1])],
)
def test_documentation_matches_only_if_paths_select_files(path, globs, expected_lines):
    assert find_lines({"text": "TODO", "paths": globs}, (path, "", "# TODO")) == expected_lines


@pytest.mark.parametrize("check", [{"text": " "}, {"text": "a"}, {"text": "a\nb"}, {"text": "TODO", "unless": ["TO"]}])
def test_invalid_check_is_refused(check):
    with pytest.raises(BadInput):
        text.validate_check(check)
