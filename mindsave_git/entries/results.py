"""The result types of `Memory` methods. `--json` prints these objects unchanged."""

from typing import Literal, NotRequired, TypedDict

from mindsave_git.entries.types import Check as RuleCheck
from mindsave_git.entries.types import (
    CheckableRule,
    Constraint,
    Decision,
    Entry,
    Examples,
    Failure,
    Note,
    RuleKind,
    Scope,
    Snapshot,
    Task,
)


class Change(TypedDict):
    id: str
    kind: str
    action: str  # added, changed, retired, revived or removed
    author: str  # who made the change, if known
    agent: str  # the agents that made the change, if known; only `diff` of a branch sets it
    summary: str
    details: list[str]
    before: Entry | None
    after: Entry | None


class Saved(TypedDict):
    snapshot: Snapshot | None
    changes: list[Change]
    rules: list[CheckableRule]  # the document's rules that have checks, as stored


class FileState(TypedDict):
    path: str
    status: str  # unchanged, modified, missing, renamed or created
    new_path: NotRequired[str]


class Verification(TypedDict, total=False):
    drift: list[FileState]
    files: list[FileState]
    commits_since: int | None  # None if this clone lacks the snapshot's commit
    branch_changed: bool


class Restore(Verification):
    snapshot: Snapshot | None
    failures: list[Failure]
    constraints: list[Constraint]
    decisions: list[Decision]
    omitted: dict[RuleKind, int]
    text: str
    tokens: int
    budget: int


class Finding(TypedDict):
    id: str
    kind: str  # failure or constraint
    level: str  # block or warn
    name: str
    reason: str
    repeat_count: int
    rejected_by: str
    author: str
    scope: str
    alternatives: list[str]
    path: str
    line: int
    excerpt: str
    evidence: str
    only_warns_because: str
    provisional: bool  # whether an agent hook denies it once
    source: str  # the origin of a captured rule, or ""


class CommitFinding(Finding):
    commit: str


class Replayed(TypedDict):
    id: str
    commit_count: int
    findings: list[CommitFinding]


type Enforcement = Literal["block", "provisional", "warn", "advice"]


class EnforcementFields(TypedDict):
    enforcement: Enforcement
    enforcement_reason: str  # why a failure does not block
    source: str
    block_count: int  # in this clone
    missing_paths: list[str]


class FailureStatus(Failure, EnforcementFields):
    pass


class ConstraintStatus(Constraint, EnforcementFields):
    pass


type RuleStatus = FailureStatus | ConstraintStatus


class LogItem(TypedDict):
    commit: str
    scope: str
    author: str
    time: str
    subject: str
    branch: str
    agent: str


class Synced(TypedDict):
    remote: str | None
    received: bool
    published: bool


class Session(TypedDict):
    id: str
    started_at: str
    engine: str
    phase: str
    current_task: Task | None
    resumed: bool
    notes: list[Note]
    text: str


class Imported(TypedDict):
    format: str
    added: dict[str, int]  # by kind
    changed: int
    already_known: int
    skipped: list[str]
    dry_run: bool


class Learned(TypedDict):
    """The rules that the sources state now, whether or not this run added them."""

    provisional: list[Constraint]
    advice: list[Constraint]
    suggestions: list[Constraint]
    removed: list[Constraint]  # deleted by this run, because no rule file states them
    changed: int  # the number of rules that this run added, updated or removed
    dry_run: bool


class Check(TypedDict):
    name: str
    ok: bool
    detail: str
    fix: str


class Exported(TypedDict):
    path: str | None
    text: str


class Setup(TypedDict):
    summary: list[str]
    files: list[str]
    left_to_you: list[str]
    learned: NotRequired[Learned]  # only from `init`, if the rule files state a rule


class Status(TypedDict):
    branch: str
    snapshot: Snapshot | None
    entries: dict[Scope, dict[str, int]]  # counts by scope and kind
    remote: str | None
    initialized: bool
    unpublished: int  # commits that the remote is not known to have
    waiting: list[str]  # the branch of each waiting snapshot
    unreviewed: dict[str, int]  # counts by branch
    last_fetch: str | None
    last_error: str
    guard: str
    repeats_stopped: int
    user_level_agents: NotRequired[list[str]]  # the clients of `init --global`, if there are any


class SharedText(TypedDict):
    text: str
    ids: list[str]  # the entries that contain it, in any version


class Purged(TypedDict):
    scopes: list[Scope]
    remotes: list[str]
    redacted: list[str]  # the ids of the entries that were kept, with the text replaced
    remaining: list[SharedText]  # parts of the purged entry that may be secret and are still in other entries


class Recovered(TypedDict):
    scope: Scope
    damage: str
    entries: int  # the number of entry files afterward


class SessionEnded(TypedDict):
    id: str | None  # None if no session was open
    archived: list[str]  # task ids


class LayerStats(TypedDict):
    entries: int
    tokens: int


class BuiltinCheck(TypedDict):
    """A named check of the catalog. `names` has its natural-language names under `en` and `zh`."""

    name: str
    description: str
    names: dict[str, list[str]]
    checks: list[RuleCheck]
    examples: Examples
