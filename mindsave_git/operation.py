"""The steps around every operation, whichever front end requested it."""

lazy import sqlite3
lazy from collections.abc import Callable, Sequence
lazy from contextlib import closing, suppress

from mindsave_git.git.refs import MEMORY_REF, TRACKING_REF_PREFIX
from mindsave_git.git.repository import Repository
from mindsave_git.index.database import is_corruption_error
from mindsave_git.storage.config import (
    get_memory_remote,
    get_remote_tracking_ref,
    is_semantic_search_enabled,
    is_working_copy_enabled,
    list_read_only_remotes,
)
from mindsave_git.storage.store_set import StoreSet
from mindsave_git.storage.write_queue import WriteKind, WriteQueue
lazy from mindsave_git.ai_state.state import have_stores_changed, list_edited_files
lazy from mindsave_git.ai_state.sync import sync_working_copy
lazy from mindsave_git.errors import GitFailed
lazy from mindsave_git.queued_writes import commit_queued_writes
lazy from mindsave_git.storage.context import Context
lazy from mindsave_git.storage.rule_reader import report_unreadable_failures
lazy from mindsave_git.storage.store import Store
lazy from mindsave_git.storage.sync_state import SyncState
lazy from mindsave_git.sync.remote_sync import merge_fetched_refs
lazy from mindsave_git.util.process import spawn_background_job

_MAX_REPORTED_FILE_ERRORS = 3


def run_operation[Result](stores: StoreSet, action: Callable[[StoreSet], Result]) -> Result:
    """Apply queued writes, fetched memory and `.ai_state/` edits, run `action`, update `.ai_state/`, close `stores`.

    Disk and database errors are raised as `GitFailed`.
    """
    try:
        return _run_with_recovery(stores, action)
    except (OSError, sqlite3.Error) as error:
        outcome = "The change is stored" if stores.has_written else "Nothing was changed"
        raise GitFailed(f"{error}. {outcome}. Check free space and permissions; see `git mindsave doctor`.") from error
    finally:
        stores.close()


def run_check[Result](stores: StoreSet, check: Callable[[StoreSet], Result]) -> Result:
    """Like `run_operation`, but if one of the steps around `check` fails, run `check` alone."""
    results = []

    def record_result(stores: StoreSet) -> None:
        results.append(check(stores))

    try:
        run_operation(stores, record_result)
    except Exception as error:
        if not results:
            with closing(stores):
                record_result(stores)
        stores.context.notices.add(f"{type(error).__name__}: {error}")
    return results[-1]


def flush_write_queue(stores: StoreSet, kinds: Sequence[WriteKind]) -> None:
    """Commit the queued writes of `kinds`. If there are none, this lists one directory and imports nothing."""
    repository = stores.context.repository
    if not repository:
        return
    write_ids = [write.id for write in WriteQueue(repository).list_writes() if write.kind in kinds]
    if write_ids:
        commit_queued_writes(stores, last_id=write_ids[-1])


def _run_with_recovery[Result](stores: StoreSet, action: Callable[[StoreSet], Result]) -> Result:
    """If a database is corrupt and nothing has been written, delete it and run `action` once more."""
    try:
        return _run_steps(stores, action)
    except sqlite3.Error as error:
        if stores.has_written or not is_corruption_error(error):
            raise
        stores.delete_corrupt_databases()
        return _run_steps(stores, action)


def _run_steps[Result](stores: StoreSet, action: Callable[[StoreSet], Result]) -> Result:
    initial_tips = [store.read_tip() for store in stores]
    flush_write_queue(stores, stores.required_write_kinds)
    _refresh_stores(stores)
    repository = stores.context.repository
    if repository and is_working_copy_enabled(repository) and list_edited_files(repository):
        sync_working_copy(stores)
    result = action(stores)
    if _is_working_copy_outdated(stores):
        sync_working_copy(stores)
    if initial_tips != [store.read_tip() for store in stores]:
        _start_embedding_job(stores.context)
    return result


def _start_embedding_job(context: Context) -> None:
    """A failure to start the job must not fail a write. The next `recall` starts it again."""
    with suppress(OSError, GitFailed):
        if is_semantic_search_enabled(context.config_repository):
            spawn_background_job(context.cwd, "embed")


def _refresh_stores(stores: StoreSet) -> None:
    context = stores.context
    unmerged_tips = _find_unmerged_tips(context.repository) if context.repository else {}
    if unmerged_tips:
        merge_fetched_refs(stores, unmerged_tips)
        for remote_name in _find_unmerged_tips(context.require_repository()):
            message = (
                f"the rules fetched from {remote_name} are not enforced until they are merged. Run `git mindsave sync`."
            )
            context.notices.add(message, "rules_unmerged")
    for store in stores:
        _report_missing_ref(context, store)
    for scope, index in stores.reader.get_indexes().items():
        messages = list(index.get_file_errors().values())
        if messages:
            report_unreadable_failures(context, scope, index)
        for message in messages[:_MAX_REPORTED_FILE_ERRORS]:
            context.notices.add(f"skipped in {scope} memory: {message} See `git mindsave doctor`.")
        if len(messages) > _MAX_REPORTED_FILE_ERRORS:
            context.notices.add(f"skipped {len(messages) - _MAX_REPORTED_FILE_ERRORS} more files in {scope} memory.")
    if any(store.is_update_deferred for store in stores):
        spawn_background_job(context.cwd, "index")


def _report_missing_ref(context: Context, store: Store) -> None:
    """`git filter-repo` can delete the memory ref. Until the next write, the index still has its entries."""
    if store.read_tip():
        return
    index = store.open_stored_index()
    if index:
        index.close()
        message = f"{MEMORY_REF} is missing, so no {store.scope} rule is enforced. Run `git mindsave sync --recover`."
        context.notices.add(message, "store_unavailable")


def _find_unmerged_tips(repository: Repository) -> dict[str, str]:
    """Return the fetched tip of each remote whose memory has not been merged, by remote name."""
    local_tip = repository.refs.read_ref(MEMORY_REF)
    tracking_refs = repository.refs.list_refs(TRACKING_REF_PREFIX)
    unmerged_refs = {ref: oid for ref, oid in tracking_refs.items() if oid != local_tip}
    if unmerged_refs and local_tip:
        merged_tips = SyncState(repository).merged_tips
        unmerged_refs = {ref: oid for ref, oid in unmerged_refs.items() if oid not in merged_tips}
    if not unmerged_refs:
        return {}
    tips_by_remote = {}
    for remote_name in (get_memory_remote(repository), *list_read_only_remotes(repository)):
        if not remote_name:
            continue
        tracking_ref = get_remote_tracking_ref(repository, remote_name)
        if tracking_ref in unmerged_refs:
            tips_by_remote[remote_name] = unmerged_refs[tracking_ref]
    return tips_by_remote


def _is_working_copy_outdated(stores: StoreSet) -> bool:
    repository = stores.context.repository
    if not repository or not is_working_copy_enabled(repository):
        return False
    if stores.has_written:
        return True
    # A low-latency read leaves the rewrite to the next operation.
    return not stores.context.low_latency and have_stores_changed(repository, stores.reader)
