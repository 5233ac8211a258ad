"""Waiting snapshots: project snapshots that stay in the private store until their branch is pushed."""

from mindsave_git.index.keys import WAITING_SNAPSHOTS
from mindsave_git.storage.store_set import StoreSet
from mindsave_git.storage.sync_state import SyncState, is_branch_published
lazy from mindsave_git.entries.types import Entry
lazy from mindsave_git.errors import GitFailed
lazy from mindsave_git.git.remote import Remote
lazy from mindsave_git.snapshots.sharing import build_shared_snapshot_fields
lazy from mindsave_git.storage.transaction import Transaction


def list_waiting_snapshots(stores: StoreSet) -> list[Entry]:
    """Return the private copies, newest first. Return none, with a notice, if the private store is unreadable."""
    index = stores.reader.restrict_to_scopes("private").get_indexes().get("private")
    return index.find_by_key(WAITING_SNAPSHOTS) if index else []


def promote_waiting_snapshots(stores: StoreSet, remote: Remote) -> None:
    """Move the snapshots of the branches that `remote` has to the project store.

    A failed write becomes a notice, so that a damaged private store does not stop the push of project memory.
    """
    snapshots = list_waiting_snapshots(stores)
    if not snapshots:
        return
    unpushed_branches = _find_unpushed_branches(remote, {snapshot["branch"] for snapshot in snapshots})
    try:
        _move_snapshots(stores, [snapshot for snapshot in snapshots if snapshot["branch"] not in unpushed_branches])
    except (GitFailed, OSError) as error:
        stores.context.notices.add(f"could not move snapshots out of private memory: {error}", "store_unavailable")


def _move_snapshots(stores: StoreSet, snapshots: list[Entry]) -> None:
    transaction = Transaction(stores)
    for snapshot in reversed(snapshots):
        fields = build_shared_snapshot_fields(stores.context.require_repository(), snapshot)
        transaction.set_fields("project", "snapshot", snapshot["id"], {**fields, "waiting": False})
        transaction.delete_entry("private", snapshot["id"])
    transaction.commit()


def _find_unpushed_branches(remote: Remote, branches: set[str]) -> set[str]:
    """Query `remote` for the branches that have no tracking ref, as in a single-branch clone."""
    untracked_branches = {branch for branch in branches if not is_branch_published(remote.repository, branch)}
    if not untracked_branches:
        return set()
    remote_refs = remote.list_refs(*(f"refs/heads/{branch}" for branch in untracked_branches))
    pushed_branches = [branch for branch in untracked_branches if f"refs/heads/{branch}" in remote_refs]
    SyncState(remote.repository).record_pushed_branches(pushed_branches)
    return untracked_branches.difference(pushed_branches)
