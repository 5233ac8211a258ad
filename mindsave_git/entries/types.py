"""The static types of entries.

At run time an entry is a plain dict with every field of its model in `models`, so reading one does not import pydantic.
Import this module lazily: it imports `typing`, which hooks do not load.
"""

from collections.abc import Mapping
from typing import Any, Literal, NotRequired, TypedDict

type Scope = Literal["project", "private", "global"]
type RuleKind = Literal["failure", "constraint", "decision"]
type Kind = Literal["snapshot", "failure", "constraint", "decision", "note", "lesson", "task"]
type Rejecter = Literal["user", "agent", "test"]
type Confidence = Literal["low", "medium", "high"]
type PathAction = Literal["create", "modify", "delete", "read", "commit"]
type CaptureSource = Literal["prompt", "file", "transcript", "memory", "commit", "dependency", "adr"]
type TaskStatus = Literal["todo", "doing", "done"]

# Some fields of an entry, before validation.
type Fields = dict[str, Any]
# A read-only view of `Fields` or of an entry, for code that selects fields by name.
type FieldMapping = Mapping[str, Any]


class PendingReview(TypedDict):
    """A change on `branch` that awaits review: one match `term`, or the whole entry if `term` is empty."""

    author: str
    branch: str
    term: str


class Rejection(TypedDict):
    id: str
    time: str
    author: str
    by: Rejecter
    reason: str


class Check(TypedDict, total=False):
    """Exactly one of the first seven keys, which is the check's type, and the options of that type."""

    package: str
    command: str
    path: str
    code: str | dict[str, Any]
    text: str
    message: str
    builtin: str
    unless: list[str]
    actions: list[PathAction]
    language: list[str]
    paths: list[str]


class Example(TypedDict, total=False):
    """An action: a `command`, a `file` with its new `content`, or the `read` of a file."""

    command: str
    file: str
    content: str
    read: str


class Examples(TypedDict, total=False):
    violations: list[Example]
    allowed: list[Example]


class Capture(TypedDict, total=False):
    """The origin of a constraint that was captured automatically. It is empty for a recorded constraint."""

    source: CaptureSource
    path: str  # the rule file, the ADR or the manifest, relative to the root
    line: int
    commit: str
    repeat_count: int  # how often the user stated it
    override_count: int  # the agent sessions that repeated a denied action


class _CheckFields(TypedDict):
    checks: list[Check]
    expires: str  # the last day on which the rule is enforced, as YYYY-MM-DD, or ""
    examples: Examples
    accepted: Fields  # the enforcement fields on the trunk, while a branch's change to them awaits review


class ReadFields(TypedDict):
    """Fields that reads add. They are never stored."""

    scope: NotRequired[Scope]
    scopes: NotRequired[list[Scope]]
    unreviewed: NotRequired[bool]
    score: NotRequired[float]
    snippet: NotRequired[str]


class _CommonFields(ReadFields):
    id: str
    paths: list[str]
    pinned: bool
    retired: bool
    replaced_by: str
    archived: bool
    author: str
    branch: str
    created: str
    edited: dict[str, str]
    pending: list[PendingReview]
    stated: list[str]


class Snapshot(_CommonFields):
    kind: Literal["snapshot"]
    goal: str
    state: str
    next_action: str
    active_files: list[str]
    blocker: str
    phase: str
    done: bool
    auto: bool
    waiting: bool
    files_named: bool
    agent: str
    session: str
    worktree: str
    commit: str
    hashes: dict[str, str]
    last_request: str
    last_reply: str
    side_request: str
    failing_command: str
    field_times: dict[str, str]


class Failure(_CommonFields, _CheckFields):
    kind: Literal["failure"]
    name: str
    reason: str
    rejected_by: Rejecter
    repeat_count: int
    confidence: Confidence
    alternatives: list[str]
    related: list[str]
    match: list[str]
    carried: int
    rejections: list[Rejection]


class _TextRuleFields(_CommonFields):
    text: str
    category: str
    tags: list[str]


class Constraint(_TextRuleFields, _CheckFields):
    kind: Literal["constraint"]
    required_by: Rejecter
    captured: Capture


class Decision(_TextRuleFields):
    kind: Literal["decision"]


class Note(_CommonFields):
    kind: Literal["note"]
    title: str
    category: str
    tags: list[str]
    content: str


class Lesson(_CommonFields):
    kind: Literal["lesson"]
    task: str
    error: str
    root_cause: str
    fix: str
    lesson: str


class Task(_CommonFields):
    kind: Literal["task"]
    title: str
    label: str
    status: TaskStatus
    details: str


type CheckableRule = Failure | Constraint
type Rule = Failure | Constraint | Decision
type Entry = Snapshot | Failure | Constraint | Decision | Note | Lesson | Task
