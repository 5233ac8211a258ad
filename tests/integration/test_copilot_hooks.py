"""The hooks of Copilot CLI, on its captured payloads, and of VS Code, on payloads in its documented format."""

import shutil
from contextlib import closing

import pytest

from mindsave_git.clients.environment import find_client_session
from mindsave_git.clients.registry import get_client, identify_payload_sender
from mindsave_git.storage.store_set import StoreSet
from support.agent_hooks import AgentSession, format_block_reason, get_transcript_path, load_payload, send_payload
from support.paths import EXAMPLE_DOCUMENT
from support.transcripts import write_records

IMPORT_REASON = format_block_reason("b.py:1 imports redis: import redis")
SUBAGENT_FIELDS = {"agent_id": "subagent-1", "session_id": "subagent-1", "parent_agent_id": "session-1"}


@pytest.fixture
def session(repo, monkeypatch):
    monkeypatch.setenv("COPILOT_CLI", "1")
    repo.memory.save(EXAMPLE_DOCUMENT)
    return AgentSession(repo, "copilot")


def parse_fixture(fixture_name, **overrides):
    return get_client("copilot").parse_event(load_payload("copilot", fixture_name, **overrides))


def build_vscode_payload(event_name, **fields):
    return {"hook_event_name": event_name, "session_id": "session-1", "timestamp": "2027-01-01T00:00:00Z", **fields}


def list_session_clients(repo):
    with closing(StoreSet(str(repo.path))) as stores:
        return [record["engine"] for record in stores.journal.list_sessions()]


@pytest.mark.parametrize(
    ("fixture_path", "hook_name", "variable_value", "expected_sender"),
    [
        ("copilot/PreToolUse.Bash", "claude", "1", "copilot"),
        ("copilot/SubagentStart", "claude", "1", "copilot"),
        ("copilot/PreToolUse.Bash", "claude", "", "vscode"),
        ("copilot/PreToolUse.Bash", "copilot", "", "vscode"),
        ("claude/PreToolUse.Bash", "claude", "1", None),
        ("gemini/BeforeAgent", "gemini", "1", None),
    ],
)
def test_sender_is_identified(monkeypatch, fixture_path, hook_name, variable_value, expected_sender):
    monkeypatch.setenv("COPILOT_CLI", variable_value)
    payload = load_payload(*fixture_path.split("/"))

    assert identify_payload_sender(payload, hook_name) == expected_sender


def test_session_id_is_read_from_the_environment(monkeypatch):
    monkeypatch.setenv("COPILOT_AGENT_SESSION_ID", "session-1")

    assert find_client_session() == ("copilot", "session-1")


@pytest.mark.parametrize(
    ("fixture_name", "expected_failure", "expected_output"),
    [
        ("PostToolUse.Bash", False, "hi"),
        ("PostToolUse.Bash.failed", True, "boom"),
        ("PostToolUse.Write", False, "Created file /repo/b.js with 28 characters"),
    ],
)
def test_tool_result_is_parsed(fixture_name, expected_failure, expected_output):
    tool = parse_fixture(fixture_name).tool

    assert tool.has_failed is expected_failure
    assert tool.output == expected_output


def test_hyphenated_tool_is_parsed_as_an_mcp_tool():
    event = parse_fixture("PreToolUse.Bash", tool_name="desktop-run_command", tool_input={"command": "ls"})

    assert event.tool.shell_command == "ls"


def test_search_reads_the_path_in_a_paths_string():
    event = parse_fixture("PreToolUse.Bash", tool_name="Grep", tool_input={"pattern": "KEY", "paths": ".env"})

    assert event.tool.read_paths == [".env"]


def test_last_reply_is_read_from_the_transcript():
    assert parse_fixture("Stop", transcript_path=get_transcript_path("copilot")).agent_reply == "final reply"


@pytest.mark.parametrize(
    "tool_input",
    [
        {"path": "b.py", "file_text": "import redis\n"},
        {"path": "b.py", "old_str": "import os", "new_str": "import redis"},
        "*** Begin Patch\n*** Add File: b.py\n+import redis\n*** End Patch\n",
    ],
)
def test_edit_is_denied_with_top_level_keys(session, tool_input):
    response = session.request_response("PreToolUse.Edit", tool_input=tool_input)

    assert response == {"permissionDecision": "deny", "permissionDecisionReason": IMPORT_REASON}


def test_claude_hook_responds_in_the_format_of_copilot(repo, session):
    response = send_payload(repo, "claude", load_payload("copilot", "SessionStart.new"))

    assert list(response) == ["additionalContext"]
    assert list_session_clients(repo) == ["copilot"]


def test_subagent_gets_the_rules_and_its_task_is_not_recorded(repo, session):
    context = session.send_event("SubagentStart", **SUBAGENT_FIELDS)
    prompt = f"{context}\n\nNever use lodash."

    assert "Redis" in context
    assert session.request_response("UserPromptSubmit.in-subagent", prompt=prompt, **SUBAGENT_FIELDS) is None
    assert session.request_response("PostToolUse.Bash.in-subagent", **SUBAGENT_FIELDS) is None
    assert repo.memory.recall("lodash") == []
    assert list_session_clients(repo) == ["copilot"]


def test_restore_waits_until_the_compaction_is_complete(home, session):
    events_path = home / ".copilot/session-state/session-1/events.jsonl"
    session.send_event("PreCompact")
    write_records(events_path, [{"type": "session.compaction_start"}])
    context_during_compaction = session.send_event("PostToolUse.Bash")
    shutil.copyfile(get_transcript_path("copilot"), events_path)

    assert context_during_compaction == ""
    assert "Redis" in session.send_event("PostToolUse.Bash")
    assert session.send_event("PostToolUse.Bash") == ""


@pytest.mark.parametrize(
    ("tool_name", "tool_input"),
    [
        ("create_file", {"filePath": "b.py", "content": "import redis\n"}),
        ("insert_edit_into_file", {"filePath": "b.py", "code": "import redis\n# ...existing code...\n"}),
        (
            "multi_replace_string_in_file",
            {
                "replacements": [
                    {"filePath": "a.md", "oldString": "one", "newString": "two"},
                    {"filePath": "b.py", "oldString": "import os", "newString": "import redis"},
                ]
            },
        ),
    ],
)
def test_vscode_edit_is_denied_with_nested_keys(repo, tool_name, tool_input):
    repo.memory.save(EXAMPLE_DOCUMENT)
    payload = build_vscode_payload("PreToolUse", tool_name=tool_name, tool_input=tool_input)

    decision = send_payload(repo, "copilot", payload)["hookSpecificOutput"]

    assert decision["permissionDecision"] == "deny"
    assert decision["permissionDecisionReason"] == IMPORT_REASON


def test_vscode_session_is_recorded_under_its_own_name(repo):
    repo.memory.save(EXAMPLE_DOCUMENT)

    response = send_payload(repo, "claude", build_vscode_payload("SessionStart"))

    assert "Redis" in response["hookSpecificOutput"]["additionalContext"]
    assert list_session_clients(repo) == ["vscode"]


@pytest.mark.parametrize(("output", "expected"), [("ok", False), ("boom\n\nCommand exited with code 3", True)])
def test_vscode_command_failure_is_read_from_the_output(output, expected):
    fields = {"tool_name": "run_in_terminal", "tool_input": {"command": "make"}, "tool_response": output}

    event = get_client("vscode").parse_event(build_vscode_payload("PostToolUse", **fields))

    assert event.tool.has_failed is expected
