"""Narrowing the checks that match more than their instruction forbids."""

import pytest

from mindsave_git.capture.compiler.compile import compile_instruction
from mindsave_git.capture.compiler.path_names import TEST_GLOBS
from mindsave_git.capture.compiler.project_facts import ProjectFacts
from mindsave_git.capture.instructions import find_reversals
from mindsave_git.capture.wording.selection import select_instructions


@pytest.mark.parametrize(
    ("instruction", "key", "expected_values"),
    [
        ("__tests__ 里不要 import lodash", "paths", [["**/__tests__"]]),
        ("the .cs files in src/*/api/ are generated, leave them alone", "path", ["**/src/*/api/**/*.cs"]),
        ("never run foo with --force", "command", ["foo --force"]),
        ("no new composer or npm packages in this app", "command", []),
        ("don't wrap npm test in timeout", "command", ["timeout npm test"]),
        ("don't combine git add with git commit", "command", []),
        ("don't import from lodash, use lodash/get", "package", []),
        ("demo 里不要用相对路径，直接从 antd 引", "package", []),
        ("avoid describe() blocks", "paths", [list(TEST_GLOBS)]),
        ("don't import from app", "package", []),
        ("don't include bits/stdc++.h", "text", ["<bits/stdc++.h>", '"bits/stdc++.h"']),
    ],
)
def test_check_is_limited_to_the_forbidden_form(instruction, key, expected_values):
    checks = compile_instruction(instruction, ProjectFacts())
    assert [check[key] for check in checks if key in check] == expected_values


def test_lifted_prohibition_is_a_reversal():
    assert find_reversals("之前说不让用 lodash，现在可以用了") == ["lodash"]


def test_lifted_prohibition_is_not_an_instruction():
    assert select_instructions("之前说不让用 lodash，现在可以用了") == []
