"""The automatic snapshots, reminders and log records that agent hook events trigger."""

import pytest

from support.agent_hooks import AgentSession, load_payload, send_payload
from support.storage import read_all_bytes

RECORD_INSTRUCTION = (
    "if it should last, record it with mindsave: reject with by=user for an approach that the user turned down, "
    "or save with constraints or decisions."
)


@pytest.fixture
def session(repo):
    repo.memory.remember("a rule")
    session = AgentSession(repo)
    session.send_event("SessionStart.startup")
    return session


def list_snapshot_fields(session, field):
    return [snapshot[field] for snapshot in session.list_automatic_snapshots()]


def write_files(session, indexes):
    for index in indexes:
        session.send_event("PostToolUse.Write", tool_input={"file_path": f"f{index}.py", "content": "x"})


def test_tenth_tool_call_saves_a_private_snapshot(session):
    write_files(session, range(9))
    assert session.list_automatic_snapshots() == []

    write_files(session, [9])

    (snapshot,) = session.list_automatic_snapshots()
    assert snapshot["scope"] == "private"
    assert snapshot["active_files"] == [f"f{index}.py" for index in reversed(range(10))]


def test_cooldown_defers_the_second_snapshot_until_compaction(session):
    write_files(session, range(21))
    assert len(session.list_automatic_snapshots()) == 1

    session.send_event("PreCompact.auto")

    assert [files[0] for files in list_snapshot_fields(session, "active_files")] == ["f20.py", "f9.py"]


@pytest.mark.parametrize("command", ["git add -A && git commit -m 'Add the cache'", "git mindsave task done T-1"])
def test_milestone_command_saves_a_snapshot(session, command):
    session.send_command_result(command)

    assert list_snapshot_fields(session, "state") == [f"since then: {command}"]


@pytest.mark.parametrize(
    "fixture_names",
    [["PostToolUse.TodoWrite"], ["TaskCompleted"], ["PostToolUse.TaskCreate", "PostToolUse.TaskUpdate"]],
)
def test_completed_plan_step_saves_a_snapshot(session, fixture_names):
    for fixture_name in fixture_names:
        session.send_event(fixture_name)

    assert list_snapshot_fields(session, "state") == ["since then: Add cache"]


def test_task_completed_over_mcp_saves_a_snapshot(session):
    session.send_prompt("add a login page")

    session.send_event("PostToolUse.mcp", tool_name="mcp__mindsave__task", tool_input={"action": "done"})

    assert list_snapshot_fields(session, "goal") == ["add a login page"]


def test_command_that_succeeds_after_two_failures_saves_a_snapshot(session):
    for _ in range(2):
        session.send_event("PostToolUseFailure.Bash", tool_input={"command": "pytest"})
    assert session.list_automatic_snapshots() == []

    session.send_command_result("pytest")

    assert list_snapshot_fields(session, "state") == ["since then: now passes: pytest"]


@pytest.mark.parametrize("fixture_name", ["Stop", "SessionEnd"])
@pytest.mark.parametrize("command", ["make", "echo 'unclosed"])
def test_command_that_can_change_files_is_saved_when_the_agent_stops(session, command, fixture_name):
    session.send_prompt("add a login page")
    session.send_command_result(command)

    session.send_event(fixture_name)

    assert list_snapshot_fields(session, "goal") == ["add a login page"]


def test_explicit_save_cancels_the_automatic_snapshot(session):
    session.send_event("PostToolUse.Write")
    session.send_command_result("git mindsave save --goal x")

    session.send_event("SessionEnd")

    assert session.list_automatic_snapshots() == []


@pytest.mark.parametrize(
    ("fixture_name", "overrides"),
    [
        ("PostToolUse.Bash", {"tool_input": {"command": "grep 'mindsave save' README.md"}}),
        ("PostToolUse.Bash", {"tool_input": {"command": "git -C .. mindsave save"}}),
        ("PostToolUse.Bash", {"tool_input": {"command": "git mindsave save", "run_in_background": True}}),
        ("PostToolUseFailure.Bash", {"tool_input": {"command": "git mindsave save"}, "is_interrupt": True}),
        ("PostToolUse.mcp", {"tool_name": "mcp__mindsave__save", "tool_input": {"constraints": ["a rule"]}}),
    ],
)
def test_call_that_saves_no_snapshot_here_does_not_cancel_the_automatic_one(session, fixture_name, overrides):
    session.send_event("PostToolUse.Write")
    session.send_event(fixture_name, **overrides)

    session.send_event("SessionEnd")

    assert list_snapshot_fields(session, "active_files") == [["a.txt"]]


@pytest.mark.parametrize(
    ("prompt", "expected_reminder"),
    [
        ("先这样", "the user is closing. Call save with the state and next action, and record any new rule."),
        ("we decided to use SQLite", f"the user made a decision; {RECORD_INSTRUCTION}"),
        ("no, that's wrong", f"the user corrected you; {RECORD_INSTRUCTION}"),
    ],
)
def test_prompt_signal_saves_a_snapshot_and_sends_one_reminder(session, prompt, expected_reminder):
    session.send_event("PostToolUse.Write")

    assert session.send_prompt(prompt) == f"git mindsave: {expected_reminder}"
    assert list_snapshot_fields(session, "active_files") == [["a.txt"]]
    assert session.send_prompt(prompt) == ""
    assert session.request_response("Stop") is None
    assert session.request_response("Stop.active") is None


def test_reminder_about_the_agents_decision_waits_for_the_next_prompt(session):
    session.send_command_result("ls")

    assert session.request_response("Stop", last_assistant_message="I decided to use SQLite.") is None
    assert session.send_prompt("ok") == f"git mindsave: your last reply made a decision; {RECORD_INSTRUCTION}"


def test_question_and_read_only_command_save_nothing(session):
    assert session.send_prompt("what does this function do?") == ""
    assert session.send_command_result("cat a.py | grep def") == ""

    session.send_event("Stop")
    session.send_event("SessionEnd")

    assert session.list_automatic_snapshots() == []


def test_request_not_to_save_disables_snapshots_and_the_tool_log(session):
    session.send_prompt("try something risky, and don't save this")

    session.send_event("PostToolUse.Write")
    session.send_command_result("git commit -m risky")
    session.send_prompt("done")
    session.send_event("PreCompact.auto")
    session.send_event("SessionEnd")

    assert session.list_automatic_snapshots() == []
    assert session.clone.memory.recall("risky") == []


def test_tool_log_is_redacted(session):
    session.send_command_result("curl -u admin:hunter2secret https://example.com")

    (log_entry,) = session.clone.memory.recall("curl admin")
    assert log_entry["content"] == "Bash: curl -u admin:[REDACTED] https://example.com"
    assert b"hunter2" not in read_all_bytes(session.clone)


@pytest.mark.parametrize(("second_hook_name", "expected_snapshot_count"), [("trae", 0), ("claude", 1)])
def test_event_that_two_clients_hooks_receive_counts_once(session, second_hook_name, expected_snapshot_count):
    failure = load_payload("claude", "PostToolUseFailure.Bash", tool_input={"command": "pytest"})
    send_payload(session.clone, "claude", failure)
    send_payload(session.clone, second_hook_name, failure)

    session.send_command_result("pytest")

    assert len(session.list_automatic_snapshots()) == expected_snapshot_count
