"""Commit through `git fast-import` and `git update-ref` processes that serve many writes."""

import os
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from mindsave_git.errors import GitFailed
from mindsave_git.git.commit import compare_and_swap_ref, format_ref_update, start_ref_updater
from mindsave_git.git.owned_packs import OwnedPacks
from mindsave_git.git.refs import MEMORY_REF
from mindsave_git.git.repository import Repository
from mindsave_git.util.files import remove_file

# Each commit adds a pack. `git gc --auto` repacks the whole repository above 50 packs.
MERGE_THRESHOLD_PACKS = 24
# If merges fail or lag, further commits are written as loose objects.
MAX_OWNED_PACKS = 40
MAX_COMMITS_PER_SESSION = 64
# `git update-ref` reads the clock once, so this also limits the error of a reflog entry's time.
MAX_SESSION_SECONDS = 30.0
POLL_INTERVAL_SECONDS = 0.5

# Fast-import answers `progress` after the preceding `checkpoint` has flushed the pack.
FLUSH_COMMAND = b"checkpoint\nprogress flushed"


class _Session:
    """The two git processes. Both exit at the end of their input, so also when this process is killed."""

    def __init__(self, repository: Repository, config_signature: str) -> None:
        self.packs = OwnedPacks(repository)
        self.config_signature = config_signature
        self.tip: str | None = None
        self._git_directory = repository.git_directory
        self._pack_names = self.packs.list_all_names()
        self._commit_count = 0
        self._deadline = time.monotonic() + MAX_SESSION_SECONDS
        self._ref_updater = start_ref_updater(repository)
        # With an unpack limit, each checkpoint would start `git unpack-objects`. `non_interactive` starts a new
        # session, so that a signal to this process group does not leave a temporary pack behind.
        self._importer = repository.git.start_process(
            "-c", "fastimport.unpackLimit=0", "fast-import", "--quiet", non_interactive=True
        )

    def is_expired(self) -> bool:
        """Fast-import does not write an object that it has seen in a pack, so a deleted pack ends the session."""
        if self._commit_count >= MAX_COMMITS_PER_SESSION or time.monotonic() > self._deadline:
            return True
        return not self._pack_names <= self.packs.list_all_names()

    def create_commit(self, request: bytes) -> str:
        self._commit_count += 1
        oid, _ = self._importer.send_request(request, line_count=2)
        return oid

    def update_ref(self, new_oid: str, old_oid: str | None) -> None:
        request = b"start\n%scommit\n" % format_ref_update(MEMORY_REF, new_oid, old_oid)
        self._ref_updater.send_request(request, line_count=2)
        self.tip = new_oid

    def register_new_packs(self) -> None:
        new_names = self.packs.list_all_names() - self._pack_names
        self._pack_names |= new_names
        # If this fails, fast-import deletes the `.keep` file when it exits, and `git gc` merges the pack.
        with suppress(OSError):
            self.packs.register_packs(new_names)

    def close(self) -> None:
        self.register_new_packs()
        self._importer.close()
        self._ref_updater.close()
        with suppress(OSError):
            remove_file(os.path.join(self._git_directory, f"fast_import_crash_{self._importer.pid}"))


class PersistentWriter:
    """The writer of one repository. While it has a session, a thread merges its packs and closes it on expiry."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._session: _Session | None = None
        self._maintenance_thread: threading.Thread | None = None
        self._maintenance_event = threading.Event()

    def append_commit(self, repository: Repository, tip: str | None, request: bytes) -> str | None:
        """Import `request` and move the memory ref from `tip`. Return None if nothing was imported."""
        with self._lock:
            packs = OwnedPacks(repository)
            self._start_maintenance(packs)
            pack_count = len(packs.list_owned_names())
            if pack_count >= MERGE_THRESHOLD_PACKS:
                self._maintenance_event.set()
            if pack_count >= MAX_OWNED_PACKS:
                return None
            session = self._open_session(repository, tip)
            new_tip = None
            try:
                new_tip = session.create_commit(request)
                session.update_ref(new_tip, tip)
            except OSError:
                self._close_session()
                if new_tip:
                    # This reports a conflict, waits for a lock and removes a stale one.
                    compare_and_swap_ref(repository, MEMORY_REF, new_tip, tip)
            except BaseException:
                # An unread response must not be taken for that of the next request.
                self._close_session()
                raise
            else:
                session.register_new_packs()
            return new_tip

    def close(self) -> None:
        """Stop the git processes, and wait for the last merge."""
        with self._lock:
            self._close_session()
            thread = self._maintenance_thread
        if thread:
            self._maintenance_event.set()
            thread.join()

    def _open_session(self, repository: Repository, tip: str | None) -> _Session:
        """Reuse the session only if `tip` is its own commit, so that no cache outlives a rewrite of the history."""
        config_signature = repository.config.compute_signature() + repr(repository.git.list_write_options())
        session = self._session
        if session and session.tip == tip and session.config_signature == config_signature and not session.is_expired():
            return session
        self._close_session()
        session = _Session(repository, config_signature)
        self._session = session
        return session

    def _start_maintenance(self, packs: OwnedPacks) -> None:
        if not self._maintenance_thread:
            self._maintenance_thread = threading.Thread(target=self._run_maintenance, args=[packs], daemon=True)
            self._maintenance_thread.start()

    def _close_session(self) -> None:
        session = self._session
        self._session = None
        if session:
            session.close()

    @contextmanager
    def _suspend_writes(self) -> Iterator[None]:
        with self._lock:
            self._close_session()
            yield

    def _run_maintenance(self, packs: OwnedPacks) -> None:
        while True:
            is_merge_requested = self._maintenance_event.wait(POLL_INTERVAL_SECONDS)
            with self._lock:
                if self._session:
                    packs = self._session.packs
                    if self._session.is_expired():
                        self._close_session()
                is_idle = not self._session
            if is_merge_requested or is_idle:
                # After a failure, the packs remain valid and the next merge includes them.
                with suppress(GitFailed, OSError):
                    packs.merge_packs(self._suspend_writes)
            with self._lock:
                self._maintenance_event.clear()
                if not self._session:
                    self._maintenance_thread = None
                    return
