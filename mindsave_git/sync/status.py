"""`status`: the state of this clone's memory. It uses no network."""

import os

from mindsave_git.entries.kinds import KINDS
from mindsave_git.git.refs import MEMORY_REF
from mindsave_git.git.repository import Repository
from mindsave_git.guard.policy import get_guard_mode
from mindsave_git.index.entry_index import EntryIndex
from mindsave_git.index.keys import PENDING_REVIEW_PREFIX, build_partition_key
from mindsave_git.snapshots.select import find_current_snapshot
from mindsave_git.storage.config import (
    describe_unknown_remote,
    get_memory_remote,
    get_remote_tracking_ref,
    is_initialized,
)
from mindsave_git.storage.store_set import StoreSet
from mindsave_git.storage.sync_state import SyncState
from mindsave_git.sync.waiting import list_waiting_snapshots
from mindsave_git.util.clock import format_epoch_seconds
from mindsave_git.util.files import read_file
lazy from mindsave_git.entries.results import Status


def get_status(stores: StoreSet) -> Status:
    repository = stores.context.require_repository()
    indexes = stores.reader.get_indexes()
    sync_state = SyncState(repository)
    remote_name = get_memory_remote(repository)
    setting_error = describe_unknown_remote(repository, remote_name) if remote_name else ""
    unreviewed_counts = {}
    if "project" in indexes:
        unreviewed_counts = indexes["project"].count_by_key_suffix(PENDING_REVIEW_PREFIX)
    return {
        "branch": stores.context.branch,
        "snapshot": find_current_snapshot(stores.reader),
        "entries": {scope: _count_by_kind(index) for scope, index in indexes.items()},
        "remote": remote_name,
        "initialized": is_initialized(repository),
        "unpublished": count_unpushed_commits(repository),
        "waiting": sorted(snapshot["branch"] for snapshot in list_waiting_snapshots(stores)),
        "unreviewed": unreviewed_counts,
        "last_fetch": max(sync_state.last_fetch_time, _get_plain_fetch_time(repository)) or None,
        "last_error": setting_error or sync_state.last_error,
        "guard": get_guard_mode(stores.context),
        "repeats_stopped": stores.journal.count_events("catch"),
    }


def count_unpushed_commits(repository: Repository) -> int:
    """Count the commits of the project store that the memory remote is not known to have."""
    local_tip = repository.refs.read_ref(MEMORY_REF)
    remote_name = get_memory_remote(repository)
    remote_tip = repository.refs.read_ref(get_remote_tracking_ref(repository, remote_name)) if remote_name else None
    if not local_tip or local_tip == remote_tip:
        return 0
    revision_range = f"{remote_tip}..{local_tip}" if remote_tip else local_tip
    # Git prints nothing for a damaged ref, which `doctor` reports.
    return int(repository.git.query("rev-list", "--count", "--no-merges", revision_range, "--") or 0)


def _count_by_kind(index: EntryIndex) -> dict[str, int]:
    counts = {kind: index.get_count(build_partition_key(kind)) for kind in KINDS}
    return {kind: count for kind, count in counts.items() if count}


def _get_plain_fetch_time(repository: Repository) -> str:
    """Return the time of the last `git fetch` if it fetched memory, otherwise an empty string."""
    fetch_head_path = os.path.join(repository.git_directory, "FETCH_HEAD")
    if b"mindsave" not in read_file(fetch_head_path):
        return ""
    return format_epoch_seconds(os.path.getmtime(fetch_head_path))
