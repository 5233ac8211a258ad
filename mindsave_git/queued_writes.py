"""Commit the writes that hooks have queued: in order, once each, and in the context of the original event."""

import json
import os
import sqlite3
import time
from contextlib import closing

from mindsave_git.errors import GitFailed
from mindsave_git.git.refs import MEMORY_REF
from mindsave_git.git.repository import Repository, find_repository
from mindsave_git.git.worktree import get_worktree_id
from mindsave_git.index.database import is_corruption_error
from mindsave_git.storage.store import LOCK_TIMEOUT_SECONDS
from mindsave_git.storage.store_set import StoreSet
from mindsave_git.storage.write_queue import QueuedWrite, WriteQueue
from mindsave_git.util.clock import TimestampOverride
from mindsave_git.util.files import read_file, remove_file
lazy from mindsave_git.capture.prompt_rules import capture_prompt_rules
lazy from mindsave_git.entries.types import Fields
lazy from mindsave_git.snapshots.automatic import SessionActivity, save_automatic_snapshot
lazy from mindsave_git.snapshots.turns import Turn
lazy from mindsave_git.storage.error_log import log_hook_error

MAX_ATTEMPTS = 3

_HOOK_LOCK_TIMEOUT_SECONDS = 5.0
_LOCK_POLL_SECONDS = 0.01
# These can be temporary, so the write is retried. Any other error discards it.
_ENVIRONMENT_ERRORS = (OSError, sqlite3.Error, GitFailed)


def commit_queued_writes(stores: StoreSet, last_id: str) -> None:
    """Commit the queue up to and including `last_id`, or wait while another process does.

    A failure becomes a notice. Only a corrupt database raises, so that `run_operation` deletes it and retries.
    """
    context = stores.context
    queue = WriteQueue(context.require_repository())
    # The indexes of `stores` are read again after the commits.
    stores.close()
    try:
        _commit_through_id(stores, queue, last_id)
    except _ENVIRONMENT_ERRORS as error:
        if isinstance(error, sqlite3.Error) and is_corruption_error(error):
            raise
        message = f"the latest captured rules or automatic snapshots are still queued, and are not in effect: {error}"
        context.notices.add(message, "store_unavailable")


def _commit_through_id(stores: StoreSet, queue: WriteQueue, last_id: str) -> None:
    """Take the lock for one write at a time, so that no process waits for a write that follows its `last_id`."""
    timeout = _HOOK_LOCK_TIMEOUT_SECONDS if stores.context.low_latency else LOCK_TIMEOUT_SECONDS
    deadline = time.monotonic() + timeout
    lock = queue.create_lock()
    while _find_next_write(queue, last_id):
        try:
            lock.acquire(blocking=False)
        except TimeoutError:
            if time.monotonic() > deadline:
                raise
            time.sleep(_LOCK_POLL_SECONDS)
            continue
        try:
            write = _find_next_write(queue, last_id)
            if write:
                _process_write(stores, write)
        finally:
            lock.release()


def _find_next_write(queue: WriteQueue, last_id: str) -> QueuedWrite | None:
    writes = queue.list_writes()
    if writes and writes[0].id <= last_id:
        return writes[0]
    return None


def _process_write(stores: StoreSet, write: QueuedWrite) -> None:
    """Commit or discard `write`, and remove its file. Raise if it stays queued for another attempt."""
    write.record_attempt()
    try:
        if write.attempt_count == 1 or not _is_committed(stores, write):
            _commit_write(stores, write)
    except Exception as error:
        if isinstance(error, _ENVIRONMENT_ERRORS) and write.attempt_count < MAX_ATTEMPTS:
            raise
        log_hook_error(stores.context.require_repository().base_directory, f"queued {write.kind}", error)
        message = f"a queued write ({write.kind}) failed and was discarded. See `git mindsave doctor`."
        stores.context.notices.add(message, "store_unavailable")
    remove_file(write.path)


def _is_committed(stores: StoreSet, write: QueuedWrite) -> bool:
    """Return whether a process committed `write` and was killed before it removed the file."""
    store = stores.get_store("private")
    if not store.read_tip():
        return False
    options = ("--max-count=1", "--fixed-strings", f"--grep={write.id}")
    return bool(store.repository.git.run("rev-list", *options, MEMORY_REF, "--"))


def _commit_write(stores: StoreSet, write: QueuedWrite) -> None:
    if write.attempt_count > MAX_ATTEMPTS:
        raise RuntimeError(f"{MAX_ATTEMPTS} attempts to commit it were interrupted")
    record = json.loads(read_file(write.path))
    arguments = record["arguments"]
    repository = _open_repository(stores.context.require_repository(), record["base_directory"])
    has_same_checkout = (
        get_worktree_id(repository) == record["worktree"] and repository.refs.current_branch == record["branch"]
    )
    event_stores = _create_event_stores(repository, record)
    event_stores.context.queued_write_id = write.id
    with closing(event_stores), TimestampOverride(record["epoch_microseconds"]):
        if write.kind == "rules":
            capture_prompt_rules(event_stores, arguments["instructions"], arguments["reversals"])
            return
        activity = SessionActivity(
            [Turn(turn_record) for turn_record in arguments["turns"]],
            arguments["has_work"],
            file_hashes=arguments["file_hashes"],
            has_same_checkout=has_same_checkout,
        )
        save_automatic_snapshot(event_stores, activity)


def _open_repository(current_repository: Repository, base_directory: str) -> Repository:
    """Return a new instance for `base_directory`, or for `current_repository` if that worktree has been removed."""
    repository = find_repository(base_directory) if os.path.isdir(base_directory) else None
    if not repository or repository.common_directory != current_repository.common_directory:
        repository = current_repository
    return Repository(
        repository.git_directory,
        repository.root,
        common_directory=repository.common_directory,
        is_discoverable=False,
    )


def _create_event_stores(repository: Repository, record: Fields) -> StoreSet:
    """Override the checkout of `repository`, and the caller, with the values in `record`."""
    repository.worktree_id_override = record["worktree"]
    repository.refs.current_branch = record["branch"]
    repository.refs.head_commit = record["commit"]
    stores = StoreSet(
        repository.base_directory, repository=repository, agent=record["agent"], session_id=record["session"]
    )
    stores.context.author = record["author"]
    return stores
