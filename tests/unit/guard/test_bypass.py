"""The shell commands that disable the guard, skip the pre-commit hook or remove an entry."""

import pytest

from mindsave_git.guard.bypass import list_bypasses
from mindsave_git.hooks.handlers.pre_tool import may_bypass_guard

COMMANDS_BY_BYPASS_TYPE = {
    "remove_entry": [
        "git mindsave forget redis",
        "git mindsave forget --scope private redis",
        "git -C web mindsave purge --yes redis",
        "env -u CLAUDE_CODE_SESSION_ID .venv/bin/git-mindsave forget redis",
        "sudo bash -c 'uv run git-mindsave forget redis'",
        "python -m mindsave_git forget redis",
        "echo redis | xargs git mindsave forget",
    ],
    "disable_guard": [
        "git config mindsave.guard off",
        "git config set --global Mindsave.Guard WARN",
        "git config --replace-all mindsave.guard false",
        "git config hook.mindsave-pre-commit.enabled false",
        "git -c mindsave.guard=off commit -m x",
        "MODE=off git --config-env=mindsave.guard=MODE commit",
        "GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0=mindsave.guard GIT_CONFIG_VALUE_0=off git commit",
        "export GIT_CONFIG_KEY_0=mindsave.guard; export GIT_CONFIG_VALUE_0=warn; git commit",
        "env GIT_CONFIG_PARAMETERS=\"'mindsave.guard'='off'\" git commit",
        "git mindsave uninstall",
    ],
    "skip_hook": [
        "git commit --no-verify -m x",
        "git commit -m 'a; b' -n",
        "git add . && git commit -anm x",
        "git commit --amend --no-veri",
        "git commit -m x; git commit --amend -n",
        "git commit -m \"$(cat <<'EOF'\nUse a | b\nEOF\n)\" -n",
        "git -c core.hooksPath=/dev/null commit",
        "GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0=core.hooksPath GIT_CONFIG_VALUE_0=x git commit",
    ],
}
BYPASS_CASES = []
for bypass_type, commands in COMMANDS_BY_BYPASS_TYPE.items():
    BYPASS_CASES += [(command, bypass_type) for command in commands]


@pytest.mark.parametrize(("command", "expected_type"), BYPASS_CASES)
def test_bypass_is_detected(command, expected_type):
    assert may_bypass_guard(command)
    assert [bypass.type for bypass in list_bypasses(command)] == [expected_type]


@pytest.mark.parametrize(
    "command",
    [
        "grep -rn 'git commit --no-verify' docs",
        "echo git mindsave forget redis",
        "cat > notes.sh <<EOF\ngit commit -n\nEOF",
        "git commit -m --no-verify",
        "git commit -am 'Document -n and mindsave.guard=off'",
        "git commit -mn -uno -- -n",
        "git commit -n --verify",
        "git commit -n --dry-run",
        "git commit -m x && git log -n 1",
        "git config --get mindsave.guard off",
        "git config mindsave.guard",
        "git config mindsave.guard block",
        "git config --unset mindsave.guard",
        "git -c core.hooksPath=x status",
        "git mindsave uninstall --help",
        "git mindsave remember 'never run git mindsave forget redis'",
        "git mindsave purge --text redis",
    ],
)
def test_mention_is_not_a_bypass(command):
    assert list_bypasses(command) == []


@pytest.mark.parametrize(
    "command", ["ls -n", "git commit -am 'Add a non-empty cache' && git log -n 1", "git mindsave save --goal a"]
)
def test_common_command_is_not_analyzed_for_a_bypass(command):
    assert not may_bypass_guard(command)
