"""The parsed form of one entry in an `.ai_state/` file."""

import json
from dataclasses import dataclass, field

from mindsave_git.entries.types import Fields, Kind, TaskStatus

# A snapshot is assembled from several sections, so it has this index in place of a line of its own.
WHOLE_FILE_LINE_INDEX = -1


@dataclass(frozen=True)
class Record:
    """Two records are equal if they have the same content, at whatever line."""

    kind: Kind
    fields: Fields
    line_index: int = field(default=WHOLE_FILE_LINE_INDEX, compare=False)
    # The entry from which the working copy rendered this line, or an empty string.
    entry_id: str = field(default="", compare=False)
    # Empty for project memory.
    scope_label: str = field(default="", compare=False)

    def create_statement(self) -> Fields:
        """Return the argument for `upsert_entry`."""
        return {"kind": self.kind, **self.fields}

    def serialize_content(self) -> str:
        """Return a string that is equal for equal records. The checksums in stamps depend on it."""
        return json.dumps([self.kind, self.fields], sort_keys=True)


@dataclass(frozen=True, kw_only=True)
class TaskRecord(Record):
    """The checkbox and the column are separate attributes, because an edit to either one changes the status."""

    kind: Kind = "task"
    is_checked: bool = False
    column: TaskStatus | None = None

    @property
    def status(self) -> TaskStatus:
        if self.is_checked:
            return "done"
        return self.column or "todo"

    def create_statement(self) -> Fields:
        return {**super().create_statement(), "status": self.status}

    def serialize_content(self) -> str:
        return f"{super().serialize_content()} {self.is_checked} {self.column}"


@dataclass(frozen=True, kw_only=True)
class ActiveTaskRecord(TaskRecord):
    """The `current_task` of `session.lock`. Its only field is `label`, which refers to a task defined elsewhere."""

    column: TaskStatus | None = "doing"


def get_snapshot_record(records: list[Record]) -> Record:
    """Return the snapshot among the `records` of one text, or a snapshot without fields."""
    for record in records:
        if record.kind == "snapshot":
            return record
    return Record("snapshot", fields={})
