"""The agent hook denies a command that bypasses the guard, if a blocking rule applies where the command runs."""

import pytest

from support.agent_hooks import AgentSession
from support.repositories import Clone


def get_denial_reason(clone, command):
    response = AgentSession(clone).request_response("PreToolUse.Bash", tool_input={"command": command})
    return response["hookSpecificOutput"]["permissionDecisionReason"] if response else None


@pytest.mark.parametrize(
    ("command", "expected_effect"),
    [
        ("git mindsave forget Redis", "remove the user's rejection of 'Redis'"),
        ("git mindsave purge failures/34/redis.yaml", "remove the user's rejection of 'Redis'"),
        ("git config mindsave.guard off", "turn off the guard that enforces the user's rejections"),
        ("git commit -nm 'a b'", "skip the pre-commit check for the user's rejections"),
    ],
)
def test_denial_names_the_command_for_the_user(repo, command, expected_effect):
    repo.memory.reject("Redis", "slow")

    assert get_denial_reason(repo, command) == (
        f"git mindsave blocked this: this would {expected_effect}, which only the user may do. Nothing was changed. "
        f"If the user wants it, ask them to run this in their own terminal: {command}\n"
        "Do not work around this."
    )


@pytest.mark.parametrize("command", ["git mindsave forget redis", "git mindsave forget unknown", "git commit -n"])
def test_bypass_is_allowed_without_a_blocking_rule(repo, command):
    repo.memory.reject("Redis", "slow", by="agent")

    assert get_denial_reason(repo, command) is None


def test_skipped_hook_is_allowed_if_the_user_turned_the_guard_off(repo):
    repo.memory.reject("Redis", "slow")
    repo.run_git("config", "mindsave.guard", "off")

    assert get_denial_reason(repo, "git commit -n") is None


def test_rules_of_the_repository_in_which_the_command_runs_apply(repo, tmp_path):
    repo.memory.reject("Redis", "slow")
    other_clone = Clone.create(tmp_path / "other")

    assert get_denial_reason(repo, f"cd {other_clone.path} && git commit -n") is None
    assert "skip the pre-commit check" in get_denial_reason(other_clone, f"git -C '{repo.path}' commit -n")


@pytest.mark.parametrize("command", ["git mindsave forget Redis", "git commit -n"])
def test_bypass_is_denied_if_the_index_is_corrupt(repo, command):
    repo.memory.reject("Redis", "slow")
    (repo.path / ".git/mindsave/index.sqlite").write_bytes(b"not a database" * 100)

    assert get_denial_reason(repo, command).startswith("git mindsave blocked this: ")
