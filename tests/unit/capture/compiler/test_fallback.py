"""Compiling an instruction from the cues near each mention."""

import pytest

from mindsave_git.capture.compiler.compile import compile_instruction
from mindsave_git.capture.compiler.fallback import compile_from_local_evidence
from mindsave_git.capture.compiler.project_facts import ProjectFacts


@pytest.mark.parametrize(
    ("instruction", "check_type", "expected_values"),
    [
        ("handlers don't get to call os.Exit", "text", ["os.Exit"]),
        ("`kubectl delete` and `helm uninstall` are off the table", "command", ["kubectl delete", "helm uninstall"]),
        ("a.json has keys and b.db is state, neither goes into git", "path", ["a.json", "b.db"]),
        ("we use ocrs. no tesseract, I dislike its bindings", "package", ["tesseract"]),
        ("never write Solidity files", "path", ["*.sol"]),
        ("png、mp4 这类文件不要去读", "path", ["*.png", "*.mp4"]),
        ("fastjson 有漏洞，谁都不许再引", "package", ["fastjson"]),
    ],
)
def test_the_object_subject_or_topic_of_a_negation_is_forbidden(instruction, check_type, expected_values):
    checks = compile_instruction(instruction, ProjectFacts())
    assert [check[check_type] for check in checks] == expected_values


def test_an_operation_is_forbidden():
    checks = compile_from_local_evidence("you don't get to create tags", ProjectFacts())
    assert checks
    assert all(check["command"].startswith("git ") for check in checks)


def test_a_leading_directory_is_the_scope():
    checks = compile_from_local_evidence("src/ runs on Workers, so no fs imports in there", ProjectFacts())
    assert checks == [{"package": "fs", "paths": ["**/src/"]}]


@pytest.mark.parametrize(
    "instruction",
    [
        "don't forget to run cargo fmt",
        "never upgrade lodash",
        "lodash is not optional",
        "export the variables, because vite doesn't read .env.local",
        "don't stop using named exports",
        "we use lodash, never remove it",
        "never run pytest without a path",
        "no lodash in the hot path",
        "if the tests fail, don't run git push",
        "",
    ],
)
def test_a_restricted_or_required_mention_has_no_check(instruction):
    assert compile_from_local_evidence(instruction, ProjectFacts()) == []
