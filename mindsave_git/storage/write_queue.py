"""The queue of private writes that hooks have flushed to disk, and that are not committed yet.

Each write is one JSON file, named `ID.KIND.ATTEMPT_COUNT`. The ids sort in the order of the events.
"""

import os
import time
lazy from collections.abc import Callable
lazy from typing import Literal

lazy from filelock import FileLock

from mindsave_git.util.files import read_file, remove_file, write_state_file
lazy from mindsave_git.entries.types import Fields
lazy from mindsave_git.errors import GitFailed
lazy from mindsave_git.git.repository import Repository
lazy from mindsave_git.git.worktree import get_worktree_id
lazy from mindsave_git.storage.context import Context

type WriteKind = Literal["rules", "snapshot"]

WRITE_KINDS: tuple[WriteKind, ...] = ("rules", "snapshot")

_SEQUENCE_DIGITS = 20
_ID_SUFFIX_BYTES = 4
# The group needs write access in a shared repository.
_LOCK_FILE_MODE = 0o664


class QueuedWrite:
    def __init__(self, directory: str, write_id: str, kind: str, attempt_count: int) -> None:
        self._directory = directory
        self.id = write_id
        self.kind = kind
        self.attempt_count = attempt_count

    @property
    def path(self) -> str:
        return os.path.join(self._directory, f"{self.id}.{self.kind}.{self.attempt_count}")

    def record_attempt(self) -> None:
        """Rename the file before an attempt, so that the next process knows that a commit may exist."""
        old_path = self.path
        self.attempt_count += 1
        os.replace(old_path, self.path)


class WriteQueue:
    """All worktrees share one queue. Adding needs no lock; every other change needs `create_lock`."""

    def __init__(self, repository: Repository) -> None:
        self._directory = os.path.join(repository.state_directory, "queue")

    def list_writes(self) -> list[QueuedWrite]:
        """Return the writes, oldest first. Temporary files are omitted."""
        writes = []
        for file_name in self._list_file_names():
            match file_name.split("."):
                case [write_id, kind, attempt_count] if attempt_count.isdecimal():
                    writes.append(QueuedWrite(self._directory, write_id, kind, int(attempt_count)))
        return writes

    def add_write(self, context: Context, kind: WriteKind, redacted_arguments: Fields) -> None:
        """Flush a write to disk, with the values of `context` that can change before its commit."""
        repository = context.require_repository()
        epoch_nanoseconds = time.time_ns()
        record = {
            "epoch_microseconds": epoch_nanoseconds // 1000,
            "base_directory": repository.base_directory,
            "worktree": get_worktree_id(repository),
            "branch": context.branch,
            "commit": repository.refs.head_commit,
            "author": context.author,
            "agent": context.agent,
            "session": context.session_id,
            "arguments": redacted_arguments,
        }
        write = QueuedWrite(self._directory, self._create_write_id(epoch_nanoseconds), kind, attempt_count=0)
        write_state_file(write.path, record)

    def create_lock(self) -> FileLock:
        """The operating system releases the lock if its process is killed."""
        return FileLock(f"{self._directory}.lock", mode=_LOCK_FILE_MODE)

    def delete_matching_files(self, predicate: Callable[[bytes], bool], timeout: float) -> None:
        """Delete each file whose content satisfies `predicate`, including the temporary file of a killed hook."""
        if not self._list_file_names():
            return
        try:
            with self.create_lock().acquire(timeout):
                for file_name in self._list_file_names():
                    path = os.path.join(self._directory, file_name)
                    if predicate(read_file(path)):
                        remove_file(path)
        except TimeoutError:
            raise GitFailed(f"another process has locked {self._directory} for {timeout:g} s. Retry.") from None

    def _create_write_id(self, epoch_nanoseconds: int) -> str:
        """Return an id that follows every queued id, even if the clock has been set back."""
        sequence_number = epoch_nanoseconds
        for write in self.list_writes():
            digits = write.id[:_SEQUENCE_DIGITS]
            if digits.isdecimal():
                sequence_number = max(sequence_number, int(digits) + 1)
        return f"{sequence_number:0{_SEQUENCE_DIGITS}}-{os.urandom(_ID_SUFFIX_BYTES).hex()}"

    def _list_file_names(self) -> list[str]:
        try:
            return sorted(os.listdir(self._directory))
        except FileNotFoundError, NotADirectoryError:
            return []
