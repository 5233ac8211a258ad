"""A turn of an agent session: one request, and what the agent did and replied. The journal stores it as JSON."""

import time
lazy from typing import Any

MAX_REQUEST_LENGTH = 500
MAX_REPLY_LENGTH = 1200

# The keys are part of the journal's stored format.
type TurnRecord = dict[str, Any]


class Turn:
    """Every text is redacted. A time is in epoch seconds."""

    def __init__(self, record: TurnRecord) -> None:
        # Empty if the turn continues the previous request.
        self.request: str = record.get("request", "")
        # Whether the request only ends the session or asks to save.
        self.is_closing: bool = record.get("is_closing", False)
        self.start_time: float = record.get("start_time") or time.time()
        # The time of the turn's latest event.
        self.end_time: float = record.get("end_time") or self.start_time
        self.reply: str = record.get("reply", "")
        self.reply_time: float = record.get("reply_time", 0)
        # These three are ordered from oldest to newest.
        self.edited_files: list[str] = record.get("edited_files", [])
        self.completed_steps: list[str] = record.get("completed_steps", [])
        # For each command, the time of its last run if that run failed, and otherwise 0.
        self.failure_times: dict[str, float] = record.get("failure_times", {})

    def build_record(self) -> TurnRecord:
        return {key: value for key, value in vars(self).items() if value}

    def create_remainder(self) -> Turn:
        """Return the turn that continues this one after a snapshot.

        Until a turn edits a file, it can still prove to be a new task, so it retains its request.
        """
        if self.edited_files:
            return Turn({})
        return Turn({"request": self.request, "is_closing": self.is_closing, "start_time": self.start_time})


def format_failing_clause(command: str) -> str:
    """Return the clause with which the `blocker` of an automatic snapshot ends."""
    return f"last failing command: {command}"
