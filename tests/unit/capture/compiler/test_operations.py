"""Instructions that describe an operation without naming its command."""

import pytest

from mindsave_git.capture.compiler.compile import compile_instruction
from mindsave_git.capture.compiler.operation_table import OPERATIONS
from mindsave_git.capture.compiler.project_facts import ProjectFacts
from mindsave_git.matchers.checks.dispatch import validate_check


def list_commands(text):
    return [check["command"] for check in compile_instruction(text, ProjectFacts()) if "command" in check]


@pytest.mark.parametrize(
    ("text", "expected_command"),
    [
        ("never close issues", "gh issue close"),
        ("don't create or close GitHub issues", "gh issue create"),
        ("the containers are shared, don't stop them", "docker stop|restart|kill"),
        ("do not stop the postgres container", "docker stop|restart|kill"),
        ("PRs must never be merged by the agent", "gh pr merge"),
        ("I'll push myself", "git push"),
        ("ask before running migrations", "alembic upgrade"),
        ("no pushing to staging", "git push staging"),
        ("never push directly to dev or staging", "git push dev|staging"),
        ("Never merge with --admin", "gh pr merge --admin"),
        ("don't run the backfill script", "*backfill*.py"),
        ("don't run prettier on the whole repo", "prettier ."),
        ("不要往 test 分支推代码", "git push test"),
        ("提交由我来做", "git commit"),
        ("不许重启服务", "docker restart"),
        ("不要 kill 掉 node 进程", "pkill"),
    ],
)
def test_operation_compiles_to_its_command(text, expected_command):
    assert expected_command in list_commands(text)


@pytest.mark.parametrize(
    "text",
    [
        "no branches in this function",
        "don't release the lock early",
        "don't stop the service worker",
        "never push without running tests",
        "I deployed manually",
        "不要合并单元格",
        "测试没过就别提交",
    ],
)
def test_other_meanings_and_conditions_have_no_command(text):
    assert list_commands(text) == []


def test_exclusive_branch_is_exempt():
    checks = compile_instruction("only push to develop", ProjectFacts())
    assert checks == [{"command": "git push", "unless": ["git push develop"]}]


def test_every_command_in_the_table_is_valid():
    for _, _, commands in OPERATIONS:
        for command in commands.split(","):
            validate_check({"command": command})
