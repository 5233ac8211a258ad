"""The stored form of a session's state, and the rules for when a snapshot or a reminder is due."""

import json
import time

import pytest

from mindsave_git.hooks.session_state import (
    COOLDOWN_SECONDS,
    COOLDOWN_TURNS,
    MAX_COMPLETED_STEPS,
    MAX_EDITED_FILES,
    RECENT_CALL_SECONDS,
    TOOL_CALLS_PER_SNAPSHOT,
    SessionState,
)

# Every key that is stored for the hooks, each with a value that is not its default.
STORED_RECORD = {
    "branch": "main",
    "unsaved_turns": True,
    "saved_in_turn": True,
    "turn_log": [{"request": "add a cache", "start_time": 5.0, "end_time": 6.0, "completed_steps": ["second"]}],
    "calls": 2,
    "turns": 3,
    "level": 1,
    "tokens": 400,
    "window": 500,
    "unsaved": True,
    "due": True,
    "at_once": True,
    "paused": True,
    "compacting": True,
    "restore_due": True,
    "just_started": True,
    "deferred": ["restore"],
    "subagents": {"child": ["redis"]},
    "subagent_messages": {"child": ["warning"]},
    "files": ["a.py"],
    "known_steps": ["first", "second"],
    "call_times": [6.0],
    "shown": ["redis"],
    "restored": ["note-2"],
    "to_say": ["message"],
    "failures": {"pytest": 1},
    "planned": {"1": "first"},
    "last": {"snapshot": [7.0, 1]},
    "ended": False,
    "handed_over": False,
}


@pytest.fixture
def state():
    return SessionState({})


@pytest.fixture
def advance_clock(monkeypatch):
    """Freeze `time.time`, and return a function that advances it."""

    def add_seconds(seconds):
        new_time = time.time() + seconds
        monkeypatch.setattr(time, "time", lambda: new_time)

    monkeypatch.setattr(time, "time", lambda: 1_800_000_000.0)
    return add_seconds


def start_cooldown(state):
    state.record_milestone()
    assert state.claim_snapshot()


def test_new_record_has_the_stored_keys(state):
    assert state.build_record().keys() == STORED_RECORD.keys()


def test_record_round_trips_with_keys_that_belong_to_other_code():
    record = {**STORED_RECORD, "id": "session-1", "engine": "claude"}

    assert json.loads(json.dumps(SessionState(record).build_record())) == record


def test_stored_keys_map_to_attributes():
    state = SessionState(STORED_RECORD)

    assert (state.tool_call_count, state.turn_count, state.pressure_level) == (2, 3, 1)
    assert (state.token_count, state.window_size) == (400, 500)
    assert (state.turns[-1].completed_steps, state.seen_steps) == (["second"], ["first", "second"])


def test_event_reopens_an_ended_session():
    record = SessionState({"ended": True, "handed_over": True}).build_record()

    assert record["ended"] is False
    assert record["handed_over"] is False


def test_tenth_tool_call_triggers_a_snapshot(state):
    claims = []
    for _ in range(TOOL_CALLS_PER_SNAPSHOT):
        state.record_tool_call()
        claims.append(state.claim_snapshot())

    assert claims == [False] * 9 + [True]
    assert state.tool_call_count == 0


def test_due_snapshot_waits_for_the_cooldown_in_seconds(state, advance_clock):
    start_cooldown(state)
    state.record_milestone()

    advance_clock(COOLDOWN_SECONDS - 1)
    assert not state.claim_snapshot()
    advance_clock(1)
    assert state.claim_snapshot()


def test_due_snapshot_waits_for_the_cooldown_in_turns(state):
    start_cooldown(state)
    state.record_milestone()

    state.turn_count += COOLDOWN_TURNS - 1
    assert not state.claim_snapshot()
    state.turn_count += 1
    assert state.claim_snapshot()


def test_urgent_snapshot_ignores_the_cooldown(state):
    start_cooldown(state)
    state.is_snapshot_urgent = True

    assert state.claim_snapshot()


def test_pause_discards_unsaved_work(state):
    state.is_saving_paused = True
    state.is_snapshot_urgent = True
    state.record_completed_step("add index")

    assert not state.claim_snapshot()
    assert state.turns[-1].completed_steps == []
    assert not state.has_activity


def test_step_is_recorded_once_across_snapshots(state):
    state.record_completed_step("add index")
    state.claim_snapshot()

    state.record_completed_step("add index")
    state.record_completed_step("")

    assert state.turns[-1].completed_steps == []
    assert not state.is_snapshot_due


@pytest.mark.parametrize(("failure_count", "expected_steps"), [(1, []), (2, ["now passes: pytest"])])
def test_success_after_two_failures_is_a_step(state, failure_count, expected_steps):
    for _ in range(failure_count):
        state.record_command_failure("pytest")

    state.record_command_success("pytest")

    assert state.turns[-1].completed_steps == expected_steps
    assert state.turns[-1].failure_times == {"pytest": 0}


def test_success_of_another_command_keeps_the_failing_command(state):
    state.record_command_failure("pytest")

    state.record_command_success("ls")

    assert state.turns[-1].failure_times["pytest"] > 0


def test_file_that_is_edited_again_moves_to_the_end(state):
    state.record_edited_files(["a.py", "b.py"])

    state.record_edited_files(["a.py"])

    assert state.edited_files == ["b.py", "a.py"]


def test_oldest_files_and_steps_are_dropped(state):
    names = [f"item-{index}" for index in range(200)]

    for name in names:
        state.record_edited_files([name])
        state.record_completed_step(name)

    assert state.edited_files == names[-MAX_EDITED_FILES:]
    assert state.turns[-1].completed_steps == names[-MAX_COMPLETED_STEPS:]


def test_only_recent_tool_calls_are_counted(state, advance_clock):
    state.record_tool_call()
    advance_clock(RECENT_CALL_SECONDS)
    state.record_tool_call()

    assert state.count_recent_tool_calls() == 1


def test_reminder_is_queued_once_per_topic_and_cooldown(state, advance_clock):
    state.queue_reminder("decision", "first")
    state.queue_reminder("decision", "suppressed")
    state.queue_reminder("closing", "second")
    advance_clock(COOLDOWN_SECONDS)
    state.queue_reminder("decision", "third")

    assert state.pending_messages == ["git mindsave: first", "git mindsave: second", "git mindsave: third"]


def test_last_five_undelivered_messages_are_retained(state):
    state.pending_messages = list("abcdefg")

    assert state.take_messages(can_deliver=False) == []
    assert state.take_messages(can_deliver=True) == list("cdefg")
    assert state.pending_messages == []


def test_occurrence_in_the_future_does_not_extend_the_cooldown():
    state = SessionState({})
    state.last_occurrences["snapshot"] = (2.0**40, 0)

    assert state.has_cooldown_elapsed("snapshot")
