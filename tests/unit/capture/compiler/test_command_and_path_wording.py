"""The complete checks of short instructions about commands and paths."""

import pytest

from mindsave_git.capture.compiler.compile import compile_instruction
from mindsave_git.capture.compiler.project_facts import ProjectFacts
from mindsave_git.capture.instructions import find_instructions
from mindsave_git.entries.checks import format_check


def list_formatted_checks(text):
    return [format_check(check) for check in compile_instruction(text, ProjectFacts())]


@pytest.mark.parametrize(
    ("text", "expected_checks"),
    [
        ("never run git push --force", ["builtin git-force-push"]),
        ("don't run git stash", ["builtin git-stash"]),
        ("no cat", ["command cat"]),
        ("use ./gradlew not gradle", ["command gradle (unless: ./gradlew)"]),
        ("use httpx not requests", ["package requests"]),
        ("only db.py may import sqlite3", ["package sqlite3 (paths: !**/db.py)"]),
        (
            "no git restore, reset, clean or rebase without my ok",
            ["builtin git-discard-changes", "builtin git-rebase", "command git reset|clean"],
        ),
        ("never git add my private keys", ["builtin private-key-commit"]),
        ("don't pipe git commit into tail", ["command git commit | tail"]),
        ("xcodeproj 是生成的，以后别提交", ["path *.xcodeproj (actions: commit)"]),
        ("dist/ 和 build/ 都是生成的，以后别提交", ["path dist/ (actions: commit)", "path build/ (actions: commit)"]),
        ("commit messages go through -F <file>, no inline -m", ["command git commit -m"]),
        ("never commit a .db file or the -wal ones", ["path *.db (actions: commit)", "path *-wal (actions: commit)"]),
        ("never edit .env.sample", ["path .env.sample (actions: create, modify)"]),
        ("cp and mv are aliased, never run them without -f", ["command cp (unless: -f)", "command mv (unless: -f)"]),
        ("不要拿 sed、awk 去改", ["command sed", "command awk"]),
        ("no throwaway scripts in /tmp", ["path /tmp (actions: create)"]),
        ("no throwaway scripts in src/", []),
        ("quit generating markdown files I didn't ask for", ["path *.md (actions: create)"]),
        ("PRs never target main", ["command gh pr create --base main", "command gh pr create -B main"]),
    ],
)
def test_instruction_compiles_to_exactly_the_expected_checks(text, expected_checks):
    assert list_formatted_checks(text) == expected_checks


def test_alternative_without_a_comma_is_forbidden():
    assert list_formatted_checks("use pnpm not npm") == list_formatted_checks("use pnpm, not npm")


def test_list_that_ends_in_anything_else_is_a_lasting_instruction():
    text = "Don't pipe git commit into tail or anything else, it swallows the exit status"
    assert find_instructions(text) == [text]


def test_choice_of_a_preprocessor_does_not_forbid_the_pager():
    assert "package less" not in list_formatted_checks("样式统一 scss，别给我建 .less 文件")


def test_rule_about_visibility_allows_other_repository_settings():
    assert list_formatted_checks("never change the repo's visibility") == ["command gh repo edit --visibility"]
