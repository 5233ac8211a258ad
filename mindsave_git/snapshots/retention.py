"""`snapshots clean`: delete old snapshots."""

from mindsave_git.entries.types import Snapshot
from mindsave_git.records.lookup import list_snapshots
from mindsave_git.records.ordering import get_recorded_time
from mindsave_git.snapshots.select import get_author_branch_key
from mindsave_git.storage.store_set import StoreSet
from mindsave_git.storage.transaction import Transaction
from mindsave_git.util.clock import SECONDS_PER_DAY, get_elapsed_seconds
from mindsave_git.util.text import format_count

MAX_SNAPSHOTS_PER_AUTHOR_BRANCH = 20
FINISHED_RETENTION_SECONDS = 30 * SECONDS_PER_DAY


def delete_expired_snapshots(stores: StoreSet, dry_run: bool) -> list[Snapshot]:
    groups: dict[tuple[str, str], list[Snapshot]] = {}
    for snapshot in list_snapshots(stores.reader):
        groups.setdefault(get_author_branch_key(snapshot), []).append(snapshot)
    expired_snapshots = []
    for snapshots in groups.values():
        expired_snapshots += _select_expired(snapshots)
    if dry_run:
        return expired_snapshots
    transaction = Transaction(stores)
    for snapshot in expired_snapshots:
        for scope in snapshot["scopes"]:
            transaction.delete_entry(scope, snapshot["id"])
    transaction.commit(f"Clean {format_count(len(expired_snapshots), 'old snapshot')}")
    return expired_snapshots


def _select_expired(snapshots: list[Snapshot]) -> list[Snapshot]:
    """`snapshots` are those of one author and branch, newest first."""
    final_snapshots_by_goal = {snapshot["goal"]: snapshot for snapshot in reversed(snapshots) if snapshot["done"]}
    resume_point_ids = _find_resume_point_ids(snapshots)
    expired_snapshots = []
    for position, snapshot in enumerate(snapshots):
        is_excess = position >= MAX_SNAPSHOTS_PER_AUTHOR_BRANCH
        final_snapshot = final_snapshots_by_goal.get(snapshot["goal"])
        if final_snapshot and final_snapshot["created"] >= snapshot["created"]:
            finish_time = get_recorded_time(final_snapshot)
            is_expired = is_excess or get_elapsed_seconds(finish_time) > FINISHED_RETENTION_SECONDS
        else:
            is_expired = is_excess and snapshot["id"] not in resume_point_ids
        if is_expired and not snapshot["pinned"]:
            expired_snapshots.append(snapshot)
    return expired_snapshots


def _find_resume_point_ids(snapshots: list[Snapshot]) -> set[str]:
    """Return the last snapshot of each session and the last unfinished one, unless a later one has its goal."""
    latest_by_session: dict[tuple[str, str, bool], Snapshot] = {}
    for snapshot in snapshots:
        latest_by_session.setdefault((snapshot["worktree"], snapshot["session"], snapshot["auto"]), snapshot)
    session_ends = list(latest_by_session.values())
    unfinished_snapshots = [snapshot for snapshot in snapshots if not snapshot["done"]]
    resume_point_ids = set()
    for snapshot in session_ends + unfinished_snapshots[:1]:
        if not any(_supersedes(session_end, snapshot) for session_end in session_ends):
            resume_point_ids.add(snapshot["id"])
    return resume_point_ids


def _supersedes(successor: Snapshot, snapshot: Snapshot) -> bool:
    """An automatic snapshot does not supersede an explicit one."""
    if successor["auto"] and not snapshot["auto"]:
        return False
    return successor["created"] > snapshot["created"] and successor["goal"] == snapshot["goal"]
