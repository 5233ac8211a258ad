"""The dialect variants and malformed values that the parser of every client accepts."""

import pytest

from mindsave_git.clients.registry import get_client
from support.agent_hooks import HOOK_CLIENT_NAMES


def parse_payload(event_name="PreToolUse", client_name="claude", **fields):
    return get_client(client_name).parse_event({"hook_event_name": event_name, **fields})


@pytest.mark.parametrize("client_name", HOOK_CLIENT_NAMES)
def test_every_event_that_init_defines_is_handled(client_name):
    event_names = get_client(client_name).hook_event_names

    assert [name for name in event_names if parse_payload(name, client_name) is None] == []


@pytest.mark.parametrize("client_name", HOOK_CLIENT_NAMES)
def test_shell_command_is_parsed_in_every_dialect(client_name):
    events = [
        parse_payload("PreToolUse", client_name, tool_name="Bash", tool_input={"command": "ls"}),
        parse_payload("PreToolUse", client_name, tool_name="RunCommand", tool_input={"command": "ls"}),
        parse_payload("PreToolUse", client_name, tool_name="exec_command", tool_input={"cmd": "ls"}),
        parse_payload("preToolUse", client_name, tool_name="Shell", tool_input={"command": "ls"}),
        parse_payload("BeforeTool", client_name, tool_name="run_shell_command", tool_input={"command": "ls"}),
        parse_payload("beforeShellExecution", client_name, command="ls"),
    ]

    assert {(event.type, event.tool.shell_command) for event in events} == {("before_tool", "ls")}


def test_camel_case_event_and_session_keys():
    event = get_client("claude").parse_event({"hookEventName": "Stop", "sessionId": "abc"})

    assert event.type == "stop"
    assert event.session_id == "abc"


def test_session_id_is_truncated():
    assert parse_payload(conversation_id="x" * 300).session_id == "x" * 200


def test_first_existing_workspace_root_replaces_a_missing_cwd(tmp_path):
    event = parse_payload(cwd="", workspace_roots=[5, str(tmp_path / "missing"), str(tmp_path)])

    assert event.cwd == str(tmp_path)


def test_cwd_defaults_to_the_process_directory():
    assert parse_payload(cwd="no\0directory").cwd == "."


def test_injected_context_is_removed_from_the_prompt():
    event = parse_payload("BeforeAgent", prompt="<hook_context>restore</hook_context>\n add a cache ")

    assert event.user_prompt == "add a cache"


def test_lone_surrogate_is_replaced():
    assert parse_payload("UserPromptSubmit", prompt="a\ud800b").user_prompt == "a?b"


def test_multiple_edits_with_different_key_names():
    edits = [{"old_string": "a", "new_string": "b"}, 5, {"oldString": "c"}, {"new_str": "d"}]

    tool = parse_payload(tool_name="MultiEdit", tool_input={"filePath": "a.py", "edits": edits}).tool

    assert tool.replacements == [("a", "b", False), ("c", "", False), ("", "d", False)]


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"replace_all": True}, True),
        ({"replaceAll": True}, True),
        ({"allow_multiple": True}, True),
        ({"expected_replacements": 3}, True),
        ({"replace_all": False}, False),
        ({"expected_replacements": 1}, False),
    ],
)
def test_option_that_replaces_every_occurrence(options, expected):
    arguments = {"file_path": "a.py", "old_string": "a", "new_string": "b", **options}

    assert parse_payload(tool_name="Edit", tool_input=arguments).tool.replacements == [("a", "b", expected)]


@pytest.mark.parametrize("key", ["workdir", "working_directory", "dir_path", "cwd"])
def test_shell_script_starts_in_the_directory_that_the_call_names(key):
    tool = parse_payload(tool_name="Shell", tool_input={"command": "ls", key: "my app"}).tool

    assert tool.shell_script == "cd 'my app'\nls"


def test_read_tool_has_a_path_but_writes_nothing():
    tool = parse_payload(tool_name="Read", tool_input={"file_path": "a.py"}).tool

    assert tool.paths == ["a.py"]
    assert not tool.writes_files


def test_interrupted_tool_has_not_failed():
    assert not parse_payload("PostToolUseFailure", is_interrupt=True).tool.has_failed


def test_exit_code_0_in_the_model_text_is_not_a_failure():
    assert not parse_payload("AfterTool", tool_response={"llmContent": "ok\nExit Code: 0"}).tool.has_failed


def test_task_that_is_still_in_progress_is_not_completed():
    event = parse_payload("PostToolUse", tool_input={"taskId": "1", "status": "in_progress"})

    assert event.plan_update.completed_task_id == ""


@pytest.mark.parametrize("value", [None, 5, ["ls"], {"command": ["ls"]}])
def test_arguments_of_another_type_are_empty(value):
    assert parse_payload(tool_name="Bash", tool_input=value).tool.shell_command == ""


@pytest.mark.parametrize("value", ["1000", 1.5, 10**400])
def test_invalid_window_size_is_unknown(value):
    assert parse_payload(context_window={"context_window_size": value}).window_size == 0
