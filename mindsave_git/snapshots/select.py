"""Select the snapshot of the current task."""

lazy from collections.abc import Callable, Iterator

from mindsave_git.entries.kinds import parse_author_email
from mindsave_git.git.refs import DETACHED_HEAD
from mindsave_git.git.worktree import get_worktree_id
from mindsave_git.index import keys
from mindsave_git.records.ordering import get_recorded_time, is_future_time
from mindsave_git.snapshots.aliases import AliasTable
from mindsave_git.storage.context import Context
from mindsave_git.storage.reader import EntryReader
from mindsave_git.storage.review import is_authored_by_user
lazy from mindsave_git.entries.types import Snapshot

_MAX_CANDIDATES_PER_KEY = 4
_MAX_RECENT_SNAPSHOTS = 20
# The `branch` of a global snapshot.
_NO_BRANCH = ""


class _CandidateFinder:
    """Find the newest snapshots under some index keys."""

    def __init__(self, reader: EntryReader, explicit_only: bool, predicate: Callable[[Snapshot], bool]) -> None:
        self._reader = reader
        self._explicit_only = explicit_only
        self._predicate = predicate

    def list_candidates(self, *snapshot_keys: str) -> list[Snapshot]:
        """Return the snapshots newest first."""
        snapshots: list[Snapshot] = []
        for key in snapshot_keys:
            if self._explicit_only:
                key = keys.build_explicit_snapshot_key(key)
            snapshots += filter(self._predicate, self._reader.find_snapshots(key, _MAX_CANDIDATES_PER_KEY))
        return _sort_newest_first(snapshots)


def find_current_snapshot(
    reader: EntryReader,
    *,
    own_only: bool = False,
    explicit_only: bool = False,
    predicate: Callable[[Snapshot], bool] = bool,
) -> Snapshot | None:
    """Return the newest snapshot of this session, else of this worktree, else of the user, else of the branch.

    `own_only` excludes the snapshots of teammates and of other projects. `explicit_only` excludes automatic snapshots.
    """
    context = reader.context
    finder = _CandidateFinder(reader, explicit_only, predicate)
    if not context.repository:
        global_snapshots = finder.list_candidates(keys.build_snapshot_branch_key(_NO_BRANCH))
        return global_snapshots[0] if global_snapshots else None
    aliases = AliasTable(context.repository)
    if context.session_id:
        session_ids = aliases.list_stored_values(context.session_id)
        session_snapshots = finder.list_candidates(*map(keys.build_snapshot_session_key, session_ids))
        if session_snapshots:
            return _prefer_later_sessionless(session_snapshots[0], _list_worktree_snapshots(context, finder, aliases))
    for snapshot in _iter_candidates(context, finder, aliases, own_only):
        is_excluded = own_only and not is_authored_by_user(context, snapshot)
        if not is_excluded and not _is_from_parallel_session(context, aliases, snapshot):
            return snapshot
    return None


def _iter_candidates(
    context: Context, finder: _CandidateFinder, aliases: AliasTable, own_only: bool
) -> Iterator[Snapshot]:
    """Yield the snapshots of the worktree, of the user and of the branch, then the global ones of other projects."""
    yield from _list_worktree_snapshots(context, finder, aliases)
    if context.branch == DETACHED_HEAD:
        return
    yield from finder.list_candidates(
        keys.build_snapshot_author_key(parse_author_email(context.author), context.branch)
    )
    yield from finder.list_candidates(keys.build_snapshot_branch_key(context.branch))
    if own_only:
        return
    for snapshot in finder.list_candidates(keys.build_snapshot_branch_key(_NO_BRANCH)):
        # A snapshot without a worktree was saved outside any repository, and is resumed only there.
        if snapshot["scope"] == "global" and snapshot["worktree"]:
            yield snapshot


def _list_worktree_snapshots(context: Context, finder: _CandidateFinder, aliases: AliasTable) -> list[Snapshot]:
    """A snapshot that is only global has no branch, so it is a candidate on every branch of its worktree."""
    worktree_keys = []
    for worktree_id in aliases.list_stored_values(get_worktree_id(context.require_repository())):
        worktree_keys += [keys.build_snapshot_worktree_key(worktree_id, name) for name in (context.branch, _NO_BRANCH)]
    snapshots = finder.list_candidates(*worktree_keys)
    return [snapshot for snapshot in snapshots if snapshot["branch"] in (context.branch, _NO_BRANCH)]


def _prefer_later_sessionless(session_snapshot: Snapshot, worktree_snapshots: list[Snapshot]) -> Snapshot:
    """A person at a terminal, and some MCP clients, save without a session id."""
    for snapshot in worktree_snapshots:
        if not snapshot["session"] and snapshot["created"] > session_snapshot["created"]:
            return snapshot
    return session_snapshot


def _is_from_parallel_session(context: Context, aliases: AliasTable, snapshot: Snapshot) -> bool:
    """Return whether another session that is still open saved `snapshot` after this session started."""
    other_session_id = aliases.resolve_alias(snapshot["session"])
    if not context.session_id or other_session_id in ("", context.session_id):
        return False
    other_session = context.get_session_lifetime(other_session_id)
    return bool(other_session and not other_session.has_ended) and _is_saved_since_session_start(context, snapshot)


def is_from_current_session(context: Context, snapshot: Snapshot) -> bool:
    """A snapshot without a session id belongs to the session during which it was saved."""
    if not snapshot["session"]:
        return not context.session_id or _is_saved_since_session_start(context, snapshot)
    return AliasTable(context.require_repository()).resolve_alias(snapshot["session"]) == context.session_id


def _is_saved_since_session_start(context: Context, snapshot: Snapshot) -> bool:
    """A time in the future is from a clock that has been corrected since, so it does not count."""
    session = context.get_session_lifetime(context.session_id)
    recorded_time = get_recorded_time(snapshot)
    return bool(session and recorded_time > session.started_at) and not is_future_time(recorded_time)


def _sort_newest_first(snapshots: list[Snapshot]) -> list[Snapshot]:
    return sorted(snapshots, key=lambda snapshot: snapshot["created"], reverse=True)


def is_shared_snapshot(snapshot: Snapshot) -> bool:
    """Return whether `snapshot` is in the project store, or moves there when its branch is pushed."""
    return snapshot["scope"] == "project" or snapshot["waiting"]


def get_author_branch_key(snapshot: Snapshot) -> tuple[str, str]:
    return parse_author_email(snapshot["author"]), snapshot["branch"]


def list_other_open_snapshots(reader: EntryReader, current_snapshot: Snapshot | None) -> list[Snapshot]:
    """Return the latest snapshot of each other recent author and branch, unless it is done."""
    latest_snapshots: dict[tuple[str, str], Snapshot] = {}
    for snapshot in _sort_newest_first(reader.list_snapshots(_MAX_RECENT_SNAPSHOTS)):
        latest_snapshots.setdefault(get_author_branch_key(snapshot), snapshot)
    if current_snapshot:
        latest_snapshots.pop(get_author_branch_key(current_snapshot), None)
    return [snapshot for snapshot in latest_snapshots.values() if not snapshot["done"]]
