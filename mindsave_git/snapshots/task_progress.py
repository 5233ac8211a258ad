"""Apply the turns of an agent session to the task that the latest snapshot describes."""

import re
import time

from mindsave_git.entries.kinds import SNAPSHOT_TEXT_FIELDS, get_field
from mindsave_git.entries.types import Fields, Snapshot
from mindsave_git.records.ordering import get_recorded_time
from mindsave_git.snapshots.goals import is_related_request
from mindsave_git.snapshots.requests import Request
from mindsave_git.snapshots.turns import Turn, format_failing_clause
from mindsave_git.util.clock import format_epoch_seconds, parse_epoch_seconds
from mindsave_git.util.text import truncate_to_line

_MAX_GOAL_LENGTH = 200
_MAX_STEPS_IN_STATE = 3
# A shorter reply to an acknowledgment is a courtesy, and not a report.
_MIN_REPORT_BYTES = 200
_CONVERSATION_FIELDS = ("last_request", "last_reply", "side_request")


class TaskProgress:
    """One task: what `base`, an explicit snapshot, states about it, and what has been recorded automatically."""

    def __init__(self, base: Snapshot | None = None) -> None:
        self.base = base
        self.goal = base["goal"] if base else ""
        self.state = base["state"] if base else ""
        # Newest first.
        self.active_files = list(base["active_files"]) if base else []
        self.completed_steps: list[str] = []
        self.conversation = dict.fromkeys(_CONVERSATION_FIELDS, "")
        self.conversation_times: dict[str, str] = {}
        # The timestamp of each unresolved command's last failure, oldest first.
        self.failure_times: dict[str, str] = {}

    def load_automatic_snapshot(self, snapshot: Snapshot) -> None:
        self.goal = snapshot["goal"]
        self.state = snapshot["state"]
        self.active_files = list(snapshot["active_files"])
        self.conversation = {field: get_field(snapshot, field) for field in _CONVERSATION_FIELDS}
        field_times = snapshot["field_times"]
        self.conversation_times = {field: field_times[field] for field in _CONVERSATION_FIELDS if field in field_times}
        if snapshot["failing_command"]:
            self.failure_times[snapshot["failing_command"]] = field_times.get("failing_command", snapshot["created"])

    def is_side_turn(self, turn: Turn) -> bool:
        """Return whether `turn` only answers a question about something else."""
        if not turn.request or turn.edited_files or turn.completed_steps:
            return False
        request = Request(turn.request)
        if request.announces_new_task or not (request.asks_for_information or request.is_aside):
            return False
        if not self.goal or request.is_aside:
            return True
        if request.refers_to_task or request.shares_word(self.goal):
            return False
        return not request.shares_topic(self._get_topic_text())

    def is_replaced_by(self, turn: Turn, is_stated_in_session: bool) -> bool:
        """Return whether `turn` starts another task. A session stays with a task that it has saved explicitly."""
        request = Request(turn.request)
        if not request.is_substantial or self._precedes_base(turn) or _format_goal(turn) == self.goal:
            return False
        if not self.goal and not self.base:
            return False
        if request.announces_new_task:
            return True
        if self.base and (is_stated_in_session or is_related_request(turn.request, self.base)):
            return False
        if request.is_aside or request.refers_to_task or request.shares_topic(self._get_topic_text()):
            return False
        if turn.edited_files:
            return not self._has_files(turn.edited_files)
        return request.asks_for_work

    def add_side_turn(self, turn: Turn) -> None:
        self._set_conversation_field("side_request", turn.request, turn.start_time)
        for command, failure_time in turn.failure_times.items():
            if not failure_time:
                self._resolve_failures(command)

    def add_turn(self, turn: Turn) -> None:
        request = Request(turn.request)
        if not self.goal and request.is_substantial and (request.asks_for_work or not request.refers_to_task):
            self.goal = _format_goal(turn)
        is_acknowledgment = turn.is_closing or (turn.request and request.is_acknowledgment)
        if turn.request and not is_acknowledgment and not request.only_continues:
            self._set_conversation_field("last_request", turn.request, turn.start_time)
            self._set_conversation_field("side_request", "", 0)
        has_work = bool(turn.edited_files or turn.completed_steps or turn.failure_times)
        is_courtesy = is_acknowledgment and len(turn.reply.encode()) < _MIN_REPORT_BYTES
        if turn.reply and (has_work or not is_courtesy):
            self._set_conversation_field("last_reply", turn.reply, turn.reply_time)
        self.active_files = list(dict.fromkeys([*reversed(turn.edited_files), *self.active_files]))
        self.completed_steps += turn.completed_steps
        for command, failure_time in turn.failure_times.items():
            self._resolve_failures(command)
            if failure_time:
                self.failure_times[command] = format_epoch_seconds(failure_time)

    def build_fields(self) -> Fields:
        fields: Fields = {field: get_field(self.base or {}, field, "") for field in SNAPSHOT_TEXT_FIELDS}
        field_times = dict(self.conversation_times)
        if self.base:
            field_times |= {field: get_recorded_time(self.base) for field in SNAPSHOT_TEXT_FIELDS if fields[field]}
        state = self.state
        if self.completed_steps:
            recent_steps = ", ".join(self.completed_steps[-_MAX_STEPS_IN_STATE:])
            state = _append_clause(fields["state"], f"since then: {recent_steps}")
        if self.failure_times:
            command = list(self.failure_times)[-1]
            fields["failing_command"] = command
            fields["blocker"] = _append_clause(fields["blocker"], format_failing_clause(command))
            field_times["failing_command"] = self.failure_times[command]
        return fields | self.conversation | {"goal": self.goal, "state": state, "field_times": field_times}

    def _set_conversation_field(self, field: str, text: str, epoch_seconds: float) -> None:
        self.conversation[field] = text
        self.conversation_times.pop(field, None)
        if text:
            self.conversation_times[field] = format_epoch_seconds(epoch_seconds)

    def _resolve_failures(self, command: str) -> None:
        """Remove the failures of `command`, also with further arguments: `pytest` supersedes `pytest a.py`."""
        pattern = re.escape(_remove_redirection(command)) + r"(?: [^;&|]*)?"
        for failing_command in list(self.failure_times):
            if re.fullmatch(pattern, _remove_redirection(failing_command)):
                del self.failure_times[failing_command]

    def _precedes_base(self, turn: Turn) -> bool:
        """The agent knew such a request when it saved `base`."""
        return bool(self.base and turn.start_time < parse_epoch_seconds(get_recorded_time(self.base)) < time.time())

    def _has_files(self, paths: list[str]) -> bool:
        """One file suffices if the user named the task's files. Detected files can be unrelated to an explicit task."""
        if not self.base:
            return set(paths).issubset(self.active_files)
        return self.base["files_named"] and not set(paths).isdisjoint(self.base["active_files"])

    def _get_topic_text(self) -> str:
        next_action = self.base["next_action"] if self.base else ""
        return " ".join([self.goal, self.state, next_action, self.conversation["last_reply"], *self.failure_times])


def _format_goal(turn: Turn) -> str:
    return truncate_to_line(turn.request, _MAX_GOAL_LENGTH)


def _remove_redirection(command: str) -> str:
    return command.replace(" 2>&1", "")


def _append_clause(text: str, clause: str) -> str:
    return f"{text}; {clause}" if text else clause
