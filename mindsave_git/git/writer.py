"""Append a commit to the memory ref, through persistent git processes if this process has enabled them."""

import atexit
import sys

from mindsave_git.git.commit import (
    COMMIT_MARK,
    FileUpdates,
    build_commit_stream,
    compare_and_swap_ref,
    format_import_request,
    run_fast_import,
    start_ref_updater,
)
from mindsave_git.git.refs import MEMORY_REF
from mindsave_git.git.repository import Repository
lazy from mindsave_git.git.persistent_writer import FLUSH_COMMAND, PersistentWriter

# A request that fits in a pipe's buffer arrives whole even if this process is killed. The limit also bounds the
# memory of fast-import.
MAX_PERSISTENT_REQUEST_BYTES = 2**14


class WriterPool:
    """One `PersistentWriter` for each repository."""

    def __init__(self) -> None:
        self.is_enabled = False
        self._writers: dict[str, PersistentWriter] = {}

    def enable(self) -> None:
        """Do nothing on Windows, where `git gc` cannot delete a pack that another process has open."""
        self.is_enabled = sys.platform != "win32"
        atexit.register(self.close)

    def append_commit(self, repository: Repository, tip: str | None, stream: list[bytes]) -> str | None:
        """Return None if the caller must write `stream` with new processes, which also report any error."""
        request = format_import_request(stream, COMMIT_MARK, FLUSH_COMMAND)
        if len(request) > MAX_PERSISTENT_REQUEST_BYTES:
            return None
        writer = self._writers.get(repository.git_directory)
        if not writer:
            writer = self._writers.setdefault(repository.git_directory, PersistentWriter())
        return writer.append_commit(repository, tip, request)

    def close(self) -> None:
        for writer in list(self._writers.values()):
            writer.close()


WRITER_POOL = WriterPool()


def append_commit(repository: Repository, tip: str | None, file_updates: FileUpdates, author: str, message: str) -> str:
    """Commit `file_updates` on `tip`, and return the new tip. Raise `RefConflictError` if the ref is not at `tip`."""
    stream = build_commit_stream([tip] if tip else [], file_updates, author, message)
    if WRITER_POOL.is_enabled:
        new_tip = WRITER_POOL.append_commit(repository, tip, stream)
        if new_tip:
            return new_tip
    ref_updater = start_ref_updater(repository)
    new_tip = run_fast_import(repository, stream, COMMIT_MARK)
    compare_and_swap_ref(repository, MEMORY_REF, new_tip, tip, ref_updater)
    return new_tip
