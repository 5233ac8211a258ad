"""The kinds and scopes of entries, and accessors that work for every kind."""

lazy from collections.abc import Iterable
lazy from typing import Any

lazy from mindsave_git.entries.types import (
    CheckableRule,
    Entry,
    FieldMapping,
    Kind,
    Rejecter,
    RuleKind,
    Scope,
    Task,
    TaskStatus,
)
lazy from mindsave_git.errors import BadInput
lazy from mindsave_git.util.text import truncate_to_line

SCOPES: tuple[Scope, ...] = ("project", "private", "global")
RULE_KINDS: tuple[RuleKind, ...] = ("failure", "constraint", "decision")
TASK_STATUSES: tuple[TaskStatus, ...] = ("todo", "doing", "done")
SNAPSHOT_TEXT_FIELDS = ("goal", "state", "next_action", "blocker", "phase")

# Note categories with a meaning of their own.
CANDIDATE_CATEGORY = "candidate"  # A correction that an earlier release stored. `capture.candidates` migrates it.
STEP_CATEGORY = "step"  # A completed step.
TOOL_LOG_CATEGORY = "tool log"  # A tool call.

# The fields from which an entry's id is derived. The first is the entry's name.
IDENTITY_FIELDS: dict[Kind, tuple[str, ...]] = {
    "snapshot": ("goal", "created", "author"),
    "failure": ("name",),
    "constraint": ("text",),
    "decision": ("text",),
    "note": ("title", "content"),
    "lesson": ("error", "fix", "lesson"),
    "task": ("title",),
}
KINDS = tuple(IDENTITY_FIELDS)

# The fields that are searched and displayed below the name.
_BODY_FIELDS: dict[Kind, tuple[str, ...]] = {
    "snapshot": ("state", "next_action", "blocker", "active_files"),
    "failure": ("reason", "alternatives", "related", "match"),
    "constraint": ("category", "tags"),
    "decision": ("category", "tags"),
    "note": ("content", "category", "tags"),
    "lesson": ("task", "root_cause", "fix", "lesson"),
    "task": ("label", "details"),
}


def parse_scope(name: str) -> Scope:
    if name not in SCOPES:
        raise BadInput(f"unknown scope '{name}'. Use project, private or global.")
    return name


def parse_scopes(names: Iterable[str]) -> list[Scope]:
    return [parse_scope(name) for name in names]


def parse_kind(name: str) -> Kind:
    if name not in KINDS:
        raise BadInput(f"unknown kind '{truncate_to_line(name, 40)}'. Use one of: {', '.join(KINDS)}.")
    return name


def cast_to_entry(fields: Any) -> Entry:
    """Declare that `fields` is a complete entry. `typing.cast` would import `typing` in hooks."""
    entry: Entry = fields
    return entry


def get_field(entry: FieldMapping, field: str, default: object = None) -> Any:
    """Return a field whose name is not known statically, or `default` if the entry's kind lacks it."""
    return entry.get(field, default)


def get_name_field(kind: Kind) -> str:
    return IDENTITY_FIELDS[kind][0]


def get_entry_name(entry: FieldMapping) -> str:
    name: str = entry[get_name_field(entry["kind"])]
    return name


def get_rule_owner(rule: CheckableRule) -> Rejecter:
    """Return whose rule it is. Only the user's rules block."""
    return rule["rejected_by"] if rule["kind"] == "failure" else rule["required_by"]


def get_entry_body(entry: FieldMapping) -> str:
    """Return the non-empty body fields, one per line."""
    lines = []
    for field in _BODY_FIELDS[entry["kind"]]:
        value = entry[field]
        if value:
            lines.append(value if isinstance(value, str) else ", ".join(value))
    return "\n".join(lines)


def format_task_title(task: Task) -> str:
    if task["label"]:
        return f"{task['label']}: {task['title']}"
    return task["title"]


def get_modified_time(entry: Entry) -> str:
    """Return the timestamp of the latest creation, edit or rejection."""
    timestamps = [entry["created"], *entry["edited"].values()]
    if entry["kind"] == "failure":
        timestamps += [rejection["time"] for rejection in entry["rejections"]]
    return max(timestamps)


def parse_author_name(author: str) -> str:
    """Return the name in `Name <email>`."""
    return author.partition("<")[0].strip() or author


def parse_author_email(author: str) -> str:
    """Return the case-folded email in `Name <email>`, which identifies a person."""
    return author.rpartition("<")[2].rstrip(">").casefold() or author
