"""What an agent session has done since its last snapshot, and whether an automatic snapshot is due."""

import time

from mindsave_git.snapshots.turns import Turn
lazy from mindsave_git.storage.journal import SessionRecord

TOOL_CALLS_PER_SNAPSHOT = 10
COOLDOWN_SECONDS = 300
COOLDOWN_TURNS = 10
RECENT_CALL_SECONDS = 300

# Limits on the size of the record. The oldest items are dropped first.
MAX_EDITED_FILES = 50
MAX_COMPLETED_STEPS = 50
_MAX_TURNS = 30
_MAX_COMMANDS_PER_TURN = 100
_MAX_SEEN_STEPS = 100
_MAX_FAILING_COMMANDS = 50
_MAX_PLANNED_TASKS = 100
_MAX_SHOWN_ENTRIES = 500
_MAX_SUBAGENTS = 20
_MAX_CALL_TIMES = 10
_MAX_PENDING_MESSAGES = 5

# A command that succeeds after this many failures counts as a completed step.
_MIN_FAILURES_BEFORE_FIX = 2

# The keys are part of the journal's stored format.
_ATTRIBUTES_BY_RECORD_KEY = {
    "branch": "branch",
    "unsaved_turns": "has_unsaved_turns",
    "saved_in_turn": "has_saved_in_turn",
    "calls": "tool_call_count",
    "turns": "turn_count",
    "level": "pressure_level",
    "tokens": "token_count",
    "window": "window_size",
    "unsaved": "has_unsaved_work",
    "due": "is_snapshot_due",
    "at_once": "is_snapshot_urgent",
    "paused": "is_saving_paused",
    "compacting": "is_compaction_pending",
    "restore_due": "is_restore_due",
    "just_started": "has_just_started",
    "deferred": "deferred_restore",
    "subagents": "shown_ids_by_subagent",
    "subagent_messages": "messages_by_subagent",
    "files": "edited_files",
    "known_steps": "seen_steps",
    "call_times": "tool_call_times",
    "shown": "shown_entry_ids",
    "restored": "restored_entry_ids",
    "to_say": "pending_messages",
    "failures": "failure_counts",
    "planned": "task_subjects_by_id",
    "last": "last_occurrences",
}


class SessionState:
    """The hooks' part of a session's record in the journal. Text must be redacted before it is added."""

    def __init__(self, record: SessionRecord) -> None:
        self.branch = ""
        self.turn_count = 0
        # The time and the turn of the last snapshot and of the last reminder on each topic.
        self.last_occurrences: dict[str, tuple[float, int]] = {}

        self.has_unsaved_work = False
        # A request or a reply is saved with the next snapshot, but does not make one due.
        self.has_unsaved_turns = False
        self.has_saved_in_turn = False
        # A due snapshot waits for the cooldown. An urgent one does not.
        self.is_snapshot_due = False
        self.is_snapshot_urgent = False
        self.is_saving_paused = False

        # These two are reset by each snapshot.
        self.tool_call_count = 0
        self.turns = [Turn(turn_record) for turn_record in record.get("turn_log") or [{}]]
        # A plan tool repeats its completed steps in every call.
        self.seen_steps: list[str] = []
        self.task_subjects_by_id: dict[str, str] = {}
        self.tool_call_times: list[float] = []
        self.edited_files: list[str] = []
        self.failure_counts: dict[str, int] = {}

        self.token_count = 0
        self.window_size = 0
        # The highest level that has been reported, and the entries that have been shown, since the last compaction.
        self.pressure_level = 0
        self.shown_entry_ids: list[str] = []
        # The entries in the latest restore. `start_session` replaces the list.
        self.restored_entry_ids: list[str] = []
        # A subagent has its own context. It is listed once it has received the rules.
        self.shown_ids_by_subagent: dict[str, list[str]] = {}
        self.messages_by_subagent: dict[str, list[str]] = {}
        # True from an announced compaction until it is observed, for a client whose announcements are unreliable.
        self.is_compaction_pending = False
        # True from a compaction until a start event or another event restores.
        self.is_restore_due = False
        # True from a start event until the next prompt, tool call or compaction.
        self.has_just_started = False
        # The messages of a start event at which the client accepted none.
        self.deferred_restore: list[str] = []
        self.pending_messages: list[str] = []

        self._record = record
        for key, attribute in _ATTRIBUTES_BY_RECORD_KEY.items():
            if key in record:
                setattr(self, attribute, record[key])

    @property
    def has_activity(self) -> bool:
        """Whether anything has happened since the last snapshot, including tool calls that only read."""
        return self.has_unsaved_work or self.has_unsaved_turns or self.is_snapshot_due or self.tool_call_count > 0

    def build_record(self) -> SessionRecord:
        """Return the record to store. An event reopens a session that had ended or had been taken over."""
        values = {key: getattr(self, attribute) for key, attribute in _ATTRIBUTES_BY_RECORD_KEY.items()}
        values["turn_log"] = [turn.build_record() for turn in self.turns]
        return {**self._record, **values, "ended": False, "handed_over": False}

    def record_occurrence(self, topic: str) -> None:
        self.last_occurrences[topic] = (time.time(), self.turn_count)

    def get_last_time(self, topic: str) -> float:
        """Return the time of the last occurrence of `topic` in epoch seconds, or 0 if there was none."""
        last_time, _ = self.last_occurrences.get(topic, (0, 0))
        return last_time

    def has_cooldown_elapsed(self, topic: str) -> bool:
        last_time, last_turn = self.last_occurrences.get(topic, (0, 0))
        return not is_recent_time(last_time, COOLDOWN_SECONDS) or self.turn_count - last_turn >= COOLDOWN_TURNS

    def queue_reminder(self, topic: str, text: str) -> None:
        """Queue `text` for the agent, at most once per cooldown for each `topic`."""
        if self.has_cooldown_elapsed(topic):
            self.record_occurrence(topic)
            self.pending_messages.append(f"git mindsave: {text}")

    def take_messages(self, can_deliver: bool) -> list[str]:
        """Remove and return the pending messages. Unless `can_deliver`, return none and retain the latest ones."""
        if not can_deliver:
            self.pending_messages = self.pending_messages[-_MAX_PENDING_MESSAGES:]
            return []
        messages = self.deferred_restore + self.pending_messages
        self.deferred_restore = []
        self.pending_messages = []
        return messages

    def count_recent_tool_calls(self) -> int:
        return sum(is_recent_time(call_time, RECENT_CALL_SECONDS) for call_time in self.tool_call_times)

    def record_request(self, request: str, is_closing: bool = False) -> None:
        """Start a turn. An empty `request` continues the previous one."""
        self.turns = [*self.turns, Turn({"request": request, "is_closing": is_closing})][-_MAX_TURNS:]
        self.has_saved_in_turn = False
        if request:
            self.has_unsaved_turns = True
        if len(self.turns) == _MAX_TURNS:
            self.is_snapshot_urgent = True

    def record_reply(self, reply: str) -> None:
        """Ignore a `reply` that directly follows an explicit save, which already describes the turn."""
        if not reply or (self.has_saved_in_turn and not self.has_unsaved_work):
            return
        self.turns[-1].reply = reply
        self.turns[-1].reply_time = time.time()
        self.has_unsaved_turns = True

    def record_tool_call(self) -> None:
        self.tool_call_count += 1
        self.tool_call_times = [*self.tool_call_times, time.time()][-_MAX_CALL_TIMES:]
        if self.tool_call_count >= TOOL_CALLS_PER_SNAPSHOT:
            self.is_snapshot_due = True

    def record_edited_files(self, paths: list[str]) -> None:
        """Move `paths` to the end of `edited_files`."""
        self.edited_files = _move_to_end(self.edited_files, paths)
        self.turns[-1].edited_files = _move_to_end(self.turns[-1].edited_files, paths)
        if paths:
            self.has_unsaved_work = True

    def record_planned_task(self, task_id: str, subject: str) -> None:
        self.task_subjects_by_id = _set_bounded_item(self.task_subjects_by_id, task_id, subject, _MAX_PLANNED_TASKS)

    def record_completed_step(self, step: str) -> None:
        """Ignore an empty `step`, and one that has been recorded before."""
        if step and step not in self.seen_steps:
            self.seen_steps = [*self.seen_steps, step][-_MAX_SEEN_STEPS:]
            self._append_step(step)

    def record_command_failure(self, command: str) -> None:
        failure_count = self.failure_counts.get(command, 0) + 1
        self.failure_counts = _set_bounded_item(self.failure_counts, command, failure_count, _MAX_FAILING_COMMANDS)
        self._record_command_result(command, time.time())
        self.has_unsaved_turns = True

    def record_command_success(self, command: str) -> None:
        if command:
            self._record_command_result(command, 0)
        failure_count = self.failure_counts.pop(command, 0)
        if failure_count >= _MIN_FAILURES_BEFORE_FIX:
            self._append_step(f"now passes: {command}")

    def record_shown_entries(self, entry_ids: list[str]) -> None:
        self.shown_entry_ids = [*self.shown_entry_ids, *entry_ids][-_MAX_SHOWN_ENTRIES:]

    def record_context_reset(self) -> None:
        """Allow each entry and each pressure level to be reported again."""
        self.shown_entry_ids = []
        self.pressure_level = 0

    def record_subagent(self, subagent_id: str, shown_entry_ids: list[str]) -> None:
        self.shown_ids_by_subagent = _set_bounded_item(
            self.shown_ids_by_subagent, subagent_id, shown_entry_ids, _MAX_SUBAGENTS
        )

    def queue_subagent_messages(self, subagent_id: str, messages: list[str]) -> None:
        self.messages_by_subagent = _set_bounded_item(
            self.messages_by_subagent, subagent_id, messages[-_MAX_PENDING_MESSAGES:], _MAX_SUBAGENTS
        )

    def record_compaction(self) -> None:
        self.record_context_reset()
        self.is_compaction_pending = False
        self.is_restore_due = True
        self.deferred_restore = []

    def record_start(self) -> None:
        """A start event restores, so no later event must do that for the same compaction."""
        self.record_context_reset()
        self.token_count = 0
        self.is_compaction_pending = False
        self.is_restore_due = False
        self.deferred_restore = []

    def record_milestone(self) -> None:
        self.has_unsaved_work = True
        self.is_snapshot_due = True

    def record_explicit_save(self) -> None:
        """The saved snapshot describes the work so far, and can have a new goal, so no earlier activity extends it."""
        self.clear_unsaved_work()
        self.edited_files = []
        self.turns = [Turn({})]
        self.has_saved_in_turn = True

    def clear_unsaved_work(self) -> None:
        self.tool_call_count = 0
        self.turns = [self.turns[-1].create_remainder()]
        self.has_unsaved_turns = False
        self.has_unsaved_work = False
        self.is_snapshot_due = False
        self.is_snapshot_urgent = False

    def claim_snapshot(self) -> bool:
        """Return whether the caller must save a snapshot now, and if so, treat it as saved.

        A snapshot that is due during the cooldown stays due. While saving is paused, unsaved work is discarded.
        """
        if self.is_saving_paused:
            self.clear_unsaved_work()
            self.turns = [Turn({})]
            return False
        is_due_now = self.is_snapshot_due and self.has_cooldown_elapsed("snapshot")
        if not is_due_now and not self.is_snapshot_urgent:
            return False
        self.clear_unsaved_work()
        self.record_occurrence("snapshot")
        return True

    def _append_step(self, step: str) -> None:
        turn = self.turns[-1]
        turn.completed_steps = [*turn.completed_steps, step][-MAX_COMPLETED_STEPS:]
        self.record_milestone()

    def _record_command_result(self, command: str, failure_time: float) -> None:
        turn = self.turns[-1]
        turn.failure_times.pop(command, None)
        turn.failure_times = _set_bounded_item(turn.failure_times, command, failure_time, _MAX_COMMANDS_PER_TURN)


def _move_to_end(paths: list[str], new_paths: list[str]) -> list[str]:
    other_paths = [path for path in paths if path not in new_paths]
    return [*other_paths, *new_paths][-MAX_EDITED_FILES:]


def is_recent_time(epoch_seconds: float, window_seconds: float) -> bool:
    """A time in the future is from a clock that has been corrected since, so it is not recent."""
    return 0 <= time.time() - epoch_seconds < window_seconds


def _set_bounded_item[Value](mapping: dict[str, Value], key: str, value: Value, max_items: int) -> dict[str, Value]:
    """Return a copy of `mapping` with `key` set, without the oldest items beyond `max_items`."""
    items = [*mapping.items(), (key, value)]
    return dict(items[-max_items:])
