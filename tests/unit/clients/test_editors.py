"""The dialects of Cursor, Trae, Devin and Cascade. Every payload is composed from their documents; none is captured."""

import json

import pytest

from mindsave_git.clients.launch import LocalInstallation
from mindsave_git.clients.registry import get_client, get_user_client, identify_payload_sender
from mindsave_git.clients.trae import find_home_directory

USER_INSTALLATION = LocalInstallation("/bin/git-mindsave", "")


def parse_tool_result(client_name, **fields):
    return get_client(client_name).parse_event({"hook_event_name": "PostToolUse", **fields}).tool


def test_cursor_output_is_decoded():
    tool_output = json.dumps({"exitCode": 1, "stderr": "line 1\nline 2"})

    assert parse_tool_result("cursor", tool_name="Shell", tool_output=tool_output).output == "line 1\nline 2"


@pytest.mark.parametrize("tool_output", ["{", "[1]", "plain text"])
def test_cursor_output_that_is_not_a_json_object_is_unchanged(tool_output):
    assert parse_tool_result("cursor", tool_name="Shell", tool_output=tool_output).output == tool_output


def test_cursor_denied_call_is_ignored():
    payload = {"hook_event_name": "postToolUseFailure", "tool_name": "Shell", "failure_type": "permission_denied"}

    assert get_client("cursor").parse_event(payload) is None


@pytest.mark.parametrize(
    ("tool_input", "expected_name"),
    [({"state": "x"}, "mcp__mindsave__save"), ('{"goal": "x"}', "mcp__mindsave__save"), ({"url": "x"}, "MCP:save")],
)
def test_cursor_save_tool_is_recognized_by_its_arguments(tool_input, expected_name):
    assert parse_tool_result("cursor", tool_name="MCP:save", tool_input=tool_input).name == expected_name


def test_cursor_event_uses_the_root_of_its_file_and_not_the_process_directory(tmp_path):
    roots = [tmp_path / "app", tmp_path / "app2"]
    for root in roots:
        root.mkdir()
    payload = {"hook_event_name": "postToolUse", "workspace_roots": list(map(str, roots)), "tool_name": "Write"}

    event = get_client("cursor").parse_event({**payload, "tool_input": {"file_path": str(roots[1] / "a.py")}})

    assert event.cwd == str(roots[1])
    assert event.project_directories == payload["workspace_roots"]


def test_cursor_user_level_server_receives_the_workspace():
    settings = get_user_client("cursor").build_settings("~/.cursor/mcp.json", USER_INSTALLATION)

    assert settings["mcpServers"]["mindsave"]["args"] == ["mcp", "--repository", "${workspaceFolder}"]


@pytest.mark.parametrize(
    ("tool_response", "expected_failure"),
    [
        ({"success": True, "output": "ok\nExit code: 0", "error": None}, False),
        ({"success": True, "output": "1 failed\nExit code: 1", "error": None}, True),
        ({"success": True, "output": "Exit code: 1\nExit code: 0", "error": None}, False),
        ({"success": False, "output": "", "error": None}, True),
    ],
)
def test_devin_failure_is_read_from_the_response(tool_response, expected_failure):
    tool = parse_tool_result("devin", tool_name="exec", tool_input={"command": "pytest"}, tool_response=tool_response)

    assert tool.has_failed is expected_failure
    assert tool.output == tool_response["output"]


def test_devin_working_directory_is_read_from_its_variable(tmp_path, monkeypatch):
    monkeypatch.setenv("DEVIN_PROJECT_DIR", str(tmp_path))

    assert get_client("devin").parse_event({"hook_event_name": "SessionStart"}).cwd == str(tmp_path)


def test_devin_user_level_hooks_are_under_the_hooks_key():
    client = get_user_client("devin")

    assert list(client.build_settings(client.hooks_path, USER_INSTALLATION)) == ["hooks"]


@pytest.mark.parametrize(
    ("variable", "payload", "expected_sender"),
    [
        ("DEVIN_PROJECT_DIR", {"session_id": "s"}, "devin"),
        ("TRAE_PROJECT_DIR", {"session_id": "s", "workspace_roots": ["/repo"]}, "trae"),
        ("DEVIN_PROJECT_DIR", {"session_id": "s", "transcript_path": "/t.jsonl"}, None),
        ("TRAE_PROJECT_DIR", {"session_id": "s", "transcript_path": "/t.jsonl"}, None),
    ],
)
def test_sender_needs_its_variable_and_its_payload_shape(monkeypatch, variable, payload, expected_sender):
    monkeypatch.setenv(variable, "/repo")

    assert identify_payload_sender(payload, "claude") == expected_sender


@pytest.mark.parametrize(
    ("directory_names", "expected_directory"),
    [([], "~/.trae"), ([".trae-cn"], "~/.trae-cn"), ([".trae", ".trae-cn"], "~/.trae")],
)
def test_trae_home_directory_is_that_of_the_installed_edition(home, directory_names, expected_directory):
    for name in directory_names:
        (home / name).mkdir()

    assert find_home_directory() == expected_directory


def test_cascade_mcp_tool_is_named_with_its_server():
    tool_info = {"mcp_server_name": "shell", "mcp_tool_name": "run", "mcp_tool_arguments": {"command": "ls"}}

    event = get_client("windsurf").parse_event({"agent_action_name": "pre_mcp_tool_use", "tool_info": tool_info})

    assert event.tool.name == "mcp__shell__run"
    assert event.tool.shell_command == "ls"


def test_cascade_warning_has_exit_code_zero():
    client = get_client("windsurf")

    output = client.encode_response(client.format_user_warning(None, "text"))

    assert vars(output) == {"stdout": "text", "stderr": "", "exit_code": 0}
