"""The memory of one scope: a ref in a repository, and the index that caches it."""

import os
from functools import cached_property
lazy import sqlite3

from mindsave_git.git.refs import MEMORY_REF
from mindsave_git.git.repository import Repository
from mindsave_git.index.database import IN_MEMORY, delete_database, is_corruption_error
from mindsave_git.index.entry_index import EntryIndex
lazy from mindsave_git.entries.types import Scope
lazy from mindsave_git.index.connection_pool import ConnectionPool
lazy from mindsave_git.storage.filter_repo import find_filter_repo_rewrite
lazy from mindsave_git.storage.index_update import update_index
lazy from mindsave_git.util.files import read_file, write_atomically

LOCK_TIMEOUT_SECONDS = 15.0
HOOK_LOCK_TIMEOUT_SECONDS = 0.2


def get_lock_timeout(low_latency: bool) -> float:
    return HOOK_LOCK_TIMEOUT_SECONDS if low_latency else LOCK_TIMEOUT_SECONDS


def has_state(repository: Repository) -> bool:
    """Return whether git mindsave has been used in `repository`, by the user or by a user-level hook.

    Until then, a read creates no file. It does not imply consent to change the repository; see `is_initialized`.
    """
    return os.path.isdir(repository.state_directory) or bool(repository.refs.read_ref(MEMORY_REF))


class Store:
    def __init__(
        self, scope: Scope, repository: Repository, low_latency: bool = False, pool: ConnectionPool | None = None
    ) -> None:
        """With `low_latency`, wait at most 0.2 s for the index lock and skip index updates of more than 500 files."""
        self.scope = scope
        self.repository = repository
        self.low_latency = low_latency
        self.index_path = os.path.join(repository.state_directory, "index.sqlite")
        self.index_backup_path = os.path.join(repository.state_directory, "index-before-rewrite.sqlite")
        self.vector_directory = os.path.join(repository.state_directory, "vectors")
        self.branch_cache_path = os.path.join(repository.state_directory, "branch-commits.json")
        # True if the index could not be updated within the limits of `low_latency`.
        self.is_index_stale = False
        # True if the reason was the size of the update, and not a lock or a full disk.
        self.is_update_deferred = False
        # Why a read of this store failed, if the operation continues without it.
        self.unavailable_reason = ""
        self._pool = pool
        self._index: EntryIndex | None = None
        self._is_index_checked = False

    def read_tip(self) -> str | None:
        return self.repository.refs.read_ref(MEMORY_REF)

    def get_index(self) -> EntryIndex | None:
        """Return the index, updated to the ref. Return None if the store is empty, so that a read creates no file.

        With `low_latency`, the index can be stale or None; see `is_index_stale`. Raise `GitFailed` if git cannot read
        the store.
        """
        if not self._is_index_checked:
            tip = self.read_tip()
            if tip and not self._is_indexed(tip):
                self._update_stored_index()
            self._is_index_checked = True
        return self._index

    def open_stored_index(self) -> EntryIndex | None:
        """Open the index file as it is, without updating it. Return None if it is missing, empty, locked or corrupt."""
        if not os.path.exists(self.index_path):
            return None
        try:
            index = EntryIndex(self.index_path, HOOK_LOCK_TIMEOUT_SECONDS)
            return index if index.get_tip() else None
        except sqlite3.Error:
            return None

    @cached_property
    def has_usable_location(self) -> bool:
        """Whether the git directory is a repository, or is missing and can be created."""
        git_directory = self.repository.git_directory
        if os.path.lexists(git_directory):
            return all(os.path.exists(os.path.join(git_directory, name)) for name in ("HEAD", "objects", "refs"))
        ancestor = os.path.dirname(git_directory)
        while not os.path.lexists(ancestor):
            ancestor = os.path.dirname(ancestor)
        return os.path.isdir(ancestor) and os.access(ancestor, os.X_OK)

    def lock_index(self) -> EntryIndex:
        """Wait for other writers, and update the index to the ref. The caller must call `unlock_index`."""
        try:
            return self._lock_and_update_index()
        except sqlite3.Error as error:
            if is_corruption_error(error):
                delete_database(self.index_path)
            elif self.low_latency:
                raise
            else:
                # The file is locked or the disk is full. Compare-and-swap keeps writes safe without the lock.
                self._index = EntryIndex(IN_MEMORY, lock_timeout=0)
            return self._lock_and_update_index()

    def unlock_index(self) -> None:
        if not self._index:
            return
        try:
            self._index.commit_write()
        except sqlite3.Error:
            # Git has every change, and the next reader updates the index.
            self.close_index()

    def close_index(self) -> None:
        if self._index:
            self._index.close()
        self._index = None
        self._is_index_checked = False

    def delete_index(self) -> None:
        self.close_index()
        delete_database(self.index_path)
        delete_database(self.index_backup_path)

    def _open_index(self) -> EntryIndex:
        if not self._index:
            self._index = EntryIndex(self.index_path, get_lock_timeout(self.low_latency), self._pool)
        return self._index

    def _is_indexed(self, tip: str) -> bool:
        try:
            return self._open_index().get_tip() == tip
        except sqlite3.Error:
            # `lock_index` recovers from the error.
            return False

    def _update_stored_index(self) -> None:
        try:
            self.lock_index().commit_write()
        except sqlite3.Error:
            # The file is locked, or the disk filled up before the commit.
            self.close_index()
            if self.low_latency:
                self.is_index_stale = True
                return
            self._index = EntryIndex(IN_MEMORY, lock_timeout=0)
            self._lock_and_update_index().commit_write()

    def _back_up_rewritten_index(self, indexed_tip: str | None, tip: str | None) -> None:
        """After `git filter-repo`, the index is the only copy of the unpublished entries that it removed."""
        if not indexed_tip or indexed_tip == tip or os.path.exists(self.index_backup_path):
            return
        rewrite = find_filter_repo_rewrite(self.repository)
        if rewrite and rewrite.old_tip == indexed_tip:
            write_atomically(self.index_backup_path, read_file(self.index_path))

    def _lock_and_update_index(self) -> EntryIndex:
        try:
            index = self._open_index()
            index.begin_write()
            tip = self.read_tip()
            self._back_up_rewritten_index(index.get_tip(), tip)
            is_current = index.get_tip() == tip or update_index(self.repository, index, tip, self.low_latency)
        except BaseException:
            # Closing releases the lock and rolls back a partial update.
            self.close_index()
            raise
        self.is_index_stale = not is_current
        self.is_update_deferred = not is_current
        self._is_index_checked = True
        return index
