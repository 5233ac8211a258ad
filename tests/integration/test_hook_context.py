"""The restores, entries and pressure warnings that the agent hook adds to the context."""

import json

import pytest

from support.agent_hooks import (
    CAPTURED_CLIENT_NAMES,
    PAYLOAD_DIRECTORY,
    AgentSession,
    get_transcript_path,
    send_payload,
)
from support.example_restore import (
    EXAMPLE_DRIFT_LINE,
    EXAMPLE_HEADER,
    EXAMPLE_REDIS_LINE,
    EXAMPLE_RULE_LINES,
    EXAMPLE_SNAPSHOT_LINES,
)
from support.paths import EXAMPLE_DOCUMENT

EXAMPLE_RESTORE = "\n".join([EXAMPLE_HEADER, *EXAMPLE_SNAPSHOT_LINES, EXAMPLE_DRIFT_LINE, *EXAMPLE_RULE_LINES])
PATH_RULE_MESSAGE = "git mindsave, memory about this file:\n- constraint never edit by hand"


@pytest.fixture
def session(repo):
    repo.memory.save(EXAMPLE_DOCUMENT)
    return AgentSession(repo)


def send_call_with_window(session, window_size, **overrides):
    """Send a tool call whose transcript has 42,000 tokens."""
    return session.send_command_result(
        f"make {window_size}",
        context_window={"context_window_size": window_size},
        transcript_path=get_transcript_path("claude"),
        **overrides,
    )


def send_gemini_event(repo, fixture_name, token_count):
    transcript_path = repo.write_file("../transcript.jsonl", json.dumps({"tokens": {"total": token_count}}))
    return AgentSession(repo, "gemini").send_event(fixture_name, transcript_path=str(transcript_path))


@pytest.mark.parametrize("client_name", CAPTURED_CLIENT_NAMES)
def test_among_the_captured_payloads_only_start_events_get_a_response(repo, monkeypatch, client_name):
    # Copilot CLI sets this variable for its hooks.
    monkeypatch.setenv("COPILOT_CLI", "1")
    repo.memory.save(EXAMPLE_DOCUMENT)
    session = AgentSession(repo, client_name)

    for path in sorted((PAYLOAD_DIRECTORY / client_name).glob("*.json")):
        # The event after a compaction gets a restore, so each compaction has its own session.
        session_id = path.stem if "Compact" in path.stem else "session-1"
        transcript_path = get_transcript_path(client_name)
        text = session.send_event(path.stem, transcript_path=transcript_path, session_id=session_id, agent_id="")
        if path.stem.startswith("SessionStart") and client_name == "gemini":
            text = session.send_event("BeforeAgent")
        if path.stem.startswith(("SessionStart", "SubagentStart")):
            assert EXAMPLE_REDIS_LINE in text.splitlines()
        else:
            assert text == "", path.stem

    assert "tool log" in [entry.get("category") for entry in repo.memory.recall("echo")]


def test_session_start_gets_the_restore(session):
    assert session.send_event("SessionStart.startup") == EXAMPLE_RESTORE


def test_cursor_session_start_gets_the_restore(session):
    payload = {"hook_event_name": "sessionStart", "conversation_id": "c", "cursor_version": "2"}

    assert send_payload(session.clone, "cursor", payload) == {"additional_context": EXAMPLE_RESTORE}


def test_global_memory_is_restored_in_a_repository_without_state(repo):
    repo.memory.remember("use tabs", scope="global")

    text = AgentSession(repo).send_event("SessionStart.startup")

    assert text.splitlines()[-1] == "- use tabs [global]"
    assert not (repo.path / ".git/mindsave").exists()


def test_entry_for_a_touched_path_is_shown_once_per_context(session):
    session.clone.memory.remember("never edit by hand", paths="*.txt")

    assert session.send_event("PostToolUse.Write") == PATH_RULE_MESSAGE
    assert session.send_event("PostToolUse.Write") == ""
    session.send_event("SessionStart.compact")
    assert session.send_event("PostToolUse.Write") == PATH_RULE_MESSAGE


@pytest.mark.parametrize(
    ("client_name", "fixture_name"),
    [
        ("claude", "PostToolUseFailure.Bash"),
        ("codebuddy", "PostToolUse.Bash.failed"),
        ("codex", "PostToolUse.Bash.failed"),
        ("gemini", "AfterTool.run_shell_command.failed"),
    ],
)
def test_known_error_shows_only_its_lesson(repo, client_name, fixture_name):
    repo.memory.lesson("boom", fix="clear the cache")
    repo.memory.lesson("boom in the parser module", fix="unrelated")

    text = AgentSession(repo, client_name).send_event(fixture_name, transcript_path=get_transcript_path(client_name))

    assert text == "git mindsave, this error was seen before:\n- lesson boom: fix: clear the cache"


def test_each_pressure_level_is_reported_and_saved_once(session):
    assert send_call_with_window(session, 100_000) == ""
    assert send_call_with_window(session, 56_000) == (
        "git mindsave: context pressure WARNING, 75% of the window is used. "
        "Call save with the state and next action at the next good moment."
    )
    assert len(session.list_automatic_snapshots()) == 1
    assert send_call_with_window(session, 56_001) == ""
    assert send_call_with_window(session, 45_000) == (
        "git mindsave: context pressure CRITICAL, 93% of the window is used. "
        "Call save with the state and next action now."
    )
    assert send_call_with_window(session, 45_001) == ""


def test_subagent_gets_no_pressure_warning(session):
    session.send_event("SubagentStart", agent_id="subagent-1")

    assert send_call_with_window(session, 42_000, agent_id="subagent-1") == ""


def test_gemini_gets_the_restore_again_once_after_compaction(session):
    send_gemini_event(session.clone, "PreCompress.auto", 600_000)

    assert send_gemini_event(session.clone, "BeforeAgent", 50_000) == EXAMPLE_RESTORE
    assert send_gemini_event(session.clone, "BeforeAgent", 10_000) == ""


def test_gemini_compaction_event_below_its_threshold_is_ignored(session):
    send_gemini_event(session.clone, "AfterTool.write_file", 400_000)
    send_gemini_event(session.clone, "PreCompress.auto", 400_000)

    assert session.list_automatic_snapshots() == []
    assert send_gemini_event(session.clone, "BeforeAgent", 50_000) == ""
