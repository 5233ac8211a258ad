"""Failure names and match terms that are commands."""

import pytest

from mindsave_git.matchers.command import get_command_from_name, is_invocation_of


@pytest.mark.parametrize(
    ("name", "terms", "expected_command"),
    [
        ("git push --force", [], "git push --force"),
        ("git push --force", ["-f"], ""),
        ("Redux", [], ""),
        ("the Redux library", [], ""),
        ("强制 推送", [], ""),
    ],
)
def test_ascii_name_of_several_words_is_a_command(name, terms, expected_command):
    assert get_command_from_name({"name": name, "match": terms}) == expected_command


@pytest.mark.parametrize(
    ("command", "invocation", "expected"),
    [
        ("git push -f", "git push origin main -f", True),
        ("Docker Compose", "docker compose up", True),
        ("git push --force", "git push --force=yes", True),
        ("npm i --omit=dev", "npm i --omit=dev", True),
        ("rm -rf", "rm -f -r build", True),
        ("rm -r -f", "rm -vfr build", True),
        ("rm -rf", "rm -r build", False),
        ("rm -f", "rm -F build", False),
        ("git push --force", "git push --force-with-lease", False),
        ("git push -f", "git push --force", False),
        ("git push", "git stash push", False),
        ("git push", "hg push", False),
        ("git", "git push", False),
    ],
)
def test_invocation_has_the_leading_operands_and_options_in_any_order(command, invocation, expected):
    assert is_invocation_of(command, invocation.split()) is expected
