"""The hooks of Cursor, Trae, Devin and Cascade. Every payload is composed from their documents; none is captured."""

import io
import json
import tempfile
from contextlib import redirect_stderr, redirect_stdout
from unittest.mock import patch

import pytest

from mindsave_git.clients.exit_code_launch import DENIAL_EXIT_CODE
from mindsave_git.hooks.agent import run_agent_hook
from support.agent_hooks import AgentSession, send_payload

INSTALL_INPUT = {"command": "npm install moment"}
COMMIT_INPUT = {"command": "git commit -m 'Add the cache'"}
DENIAL_PREFIX = "git mindsave blocked this.\nmoment was rejected"


@pytest.fixture
def clone(repo, monkeypatch):
    repo.memory.reject("moment", "too large", by="user")
    monkeypatch.chdir(repo.path)
    return repo


def run_hook(hook_name, payload, *options):
    """Return the exit code, stdout and stderr. Unlike `send_payload`, add no `cwd` to `payload`."""
    stdin = io.TextIOWrapper(io.BytesIO(json.dumps(payload).encode()))
    # The hook's watchdog needs a stderr that has a file descriptor.
    with tempfile.TemporaryFile("w+", encoding="utf-8") as stderr:
        with patch("sys.stdin", stdin), redirect_stdout(io.StringIO()) as stdout, redirect_stderr(stderr):
            exit_code = run_agent_hook(["hook", hook_name, *options])
        stderr.seek(0)
        return exit_code, stdout.getvalue(), stderr.read()


def send_cursor_event(clone, event_name, **fields):
    payload = {"hook_event_name": event_name, "conversation_id": "c", "cursor_version": "3.0"}
    _, stdout, _ = run_hook("cursor", {**payload, "workspace_roots": [str(clone.path)], **fields})
    assert clone.read_hook_errors() == ""
    return json.loads(stdout or "null")


def send_devin_event(clone, event_name, hook_name="devin", **fields):
    return send_payload(clone, hook_name, {"hook_event_name": event_name, "session_id": "d", **fields})


def send_cascade_action(action, **tool_info):
    return run_hook("windsurf", {"agent_action_name": action, "trajectory_id": "t", "tool_info": tool_info})


def list_snapshots(clone):
    return AgentSession(clone).list_automatic_snapshots()


@pytest.mark.parametrize(("exit_code", "expected_snapshot_count"), [(0, 1), (1, 0)])
def test_cursor_commit_is_a_milestone_only_with_exit_code_zero(clone, exit_code, expected_snapshot_count):
    tool_output = json.dumps({"exitCode": exit_code, "stdout": ""})

    send_cursor_event(clone, "postToolUse", tool_name="Shell", tool_input=COMMIT_INPUT, tool_output=tool_output)

    assert len(list_snapshots(clone)) == expected_snapshot_count


def test_cursor_allowed_call_gets_an_explicit_permission(clone):
    response = send_cursor_event(clone, "preToolUse", tool_name="Shell", tool_input={"command": "ls"})

    assert response == {"permission": "allow"}


def test_cursor_edit_in_the_second_root_is_denied_from_another_directory(clone, home, monkeypatch):
    monkeypatch.chdir(home)
    tool_input = {"file_path": str(clone.path / "a.js"), "content": "import moment from 'moment'\n"}
    roots = [str(home), str(clone.path)]

    response = send_cursor_event(clone, "preToolUse", tool_name="Write", tool_input=tool_input, workspace_roots=roots)

    assert response["permission"] == "deny"


def test_cursor_user_level_hook_restores_the_workspace_with_the_rule(clone, home, monkeypatch):
    monkeypatch.chdir(home)
    payload = {"hook_event_name": "sessionStart", "conversation_id": "c", "workspace_roots": [str(clone.path)]}

    _, stdout, _ = run_hook("cursor", payload, "--global")

    assert "too large" in stdout
    assert "## Memory: git mindsave" in stdout


def test_cursor_gets_the_restore_once_after_compaction(clone):
    send_cursor_event(clone, "preCompact", trigger="auto", context_tokens=120000, context_window_size=128000)

    first_response = send_cursor_event(clone, "postToolUse", tool_name="Grep", tool_use_id="1")
    second_response = send_cursor_event(clone, "postToolUse", tool_name="Grep", tool_use_id="2")

    assert "too large" in first_response["additional_context"]
    assert second_response is None


def test_cursor_reply_is_saved_in_the_snapshot(clone):
    send_cursor_event(clone, "postToolUse", tool_name="Write", tool_input={"file_path": "a.py", "content": "x"})

    send_cursor_event(clone, "afterAgentResponse", text="The parser is finished.")

    (snapshot,) = list_snapshots(clone)
    assert snapshot["last_reply"] == "The parser is finished."


@pytest.mark.parametrize("hook_name", ["devin", "claude"])
def test_devin_command_gets_a_devin_denial_from_either_hook(clone, monkeypatch, hook_name):
    monkeypatch.setenv("DEVIN_PROJECT_DIR", str(clone.path))

    response = send_devin_event(clone, "PreToolUse", hook_name, tool_name="exec", tool_input=INSTALL_INPUT)

    assert response["decision"] == "block"
    assert response["reason"].startswith(DENIAL_PREFIX)


def test_devin_gets_the_restore_after_compaction(clone):
    send_devin_event(clone, "PostCompaction", summary="Earlier work.")

    response = send_devin_event(clone, "UserPromptSubmit", prompt="continue")

    assert "too large" in response["hookSpecificOutput"]["additionalContext"]


def test_cascade_denial_is_an_exit_code_with_the_reason_on_stderr(clone):
    exit_code, stdout, stderr = send_cascade_action("pre_run_command", command_line="npm i moment", cwd=str(clone.path))

    assert exit_code == DENIAL_EXIT_CODE
    assert stdout == ""
    assert stderr.startswith(DENIAL_PREFIX)


@pytest.mark.parametrize(("package", "expected_exit_code"), [("moment", DENIAL_EXIT_CODE), ("dayjs", 0)])
def test_cascade_new_file_is_checked(clone, package, expected_exit_code):
    edits = [{"old_string": "", "new_string": f"import date from '{package}'\n"}]

    exit_code, _, _ = send_cascade_action("pre_write_code", file_path=str(clone.path / "a.js"), edits=edits)

    assert exit_code == expected_exit_code


def test_cascade_prompt_is_captured_without_output(clone):
    assert send_cascade_action("pre_user_prompt", user_prompt="Never use lodash in this project.") == (0, "", "")

    exit_code, _, _ = send_cascade_action("pre_run_command", command_line="npm install lodash")

    assert exit_code == DENIAL_EXIT_CODE


def test_cascade_commit_with_an_unknown_outcome_is_not_a_milestone(clone):
    send_cascade_action("post_run_command", command_line=COMMIT_INPUT["command"], cwd=str(clone.path))

    assert list_snapshots(clone) == []


def test_cascade_turn_saves_a_snapshot_with_its_last_reply(clone):
    send_cascade_action("post_write_code", file_path="a.py", edits=[{"old_string": "", "new_string": "x"}])
    response = "### Planner Response\n\nI will start.\n\n### Planner Response\n\nThe parser is finished."

    send_cascade_action("post_cascade_response", response=response)

    (snapshot,) = list_snapshots(clone)
    assert snapshot["last_reply"] == "The parser is finished."


@pytest.mark.parametrize(
    ("client_name", "hooks_path", "key_path"),
    [
        ("devin", ".devin/hooks.v1.json", ["PreToolUse"]),
        ("cascade", ".windsurf/hooks.json", ["hooks", "pre_run_command"]),
    ],
)
def test_second_init_adds_no_hook_and_uninstall_keeps_the_existing_one(repo, client_name, hooks_path, key_path):
    settings = [{"command": "./check.sh"}]
    for key in reversed(key_path):
        settings = {key: settings}
    repo.write_file(hooks_path, json.dumps(settings))
    repo.memory.init(agents=[client_name])
    installed_text = repo.read_file(hooks_path)
    repo.write_file(hooks_path, installed_text + "\n")

    repo.memory.init(agents=[client_name])
    assert repo.read_file(hooks_path) == installed_text + "\n"

    repo.memory.uninstall()
    assert json.loads(repo.read_file(hooks_path)) == settings
