"""Update the memory tracking refs in the background, as a plain `git fetch` would have done."""

import os
import time
lazy from contextlib import suppress

import psutil

from mindsave_git.git.repository import Repository
from mindsave_git.storage.config import (
    get_memory_remote,
    get_network_timeout,
    get_remote_ref,
    list_read_only_remotes,
    open_remote,
)
from mindsave_git.util.files import get_stat_signature, read_file
lazy from mindsave_git.errors import MindsaveError
lazy from mindsave_git.git.remote import Remote
lazy from mindsave_git.storage.sync_state import SyncState
lazy from mindsave_git.util.clock import create_timestamp, format_epoch_seconds
lazy from mindsave_git.util.redact import redact_text

_FETCH_TIMEOUT_SECONDS = 60
_FETCH_TIME_RESOLUTION_SECONDS = 60
# With an empty refmap and no destination, git downloads the objects and changes no ref.
_DOWNLOAD_OPTIONS = ("--no-tags", "--no-write-fetch-head", "--no-recurse-submodules", "--no-auto-gc", "--refmap=")


def claim_fetch_without_memory(repository: Repository) -> bool:
    """Wait for the user's fetch. Return True if it has skipped memory and no other job has responded to it."""
    _wait_for_user_fetches(repository)
    fetch_head_path = os.path.join(repository.git_directory, "FETCH_HEAD")
    signature = get_stat_signature(fetch_head_path)
    # The reference-transaction hook has created this file, and starts another job once FETCH_HEAD is newer.
    with open(os.path.join(repository.worktree_state_directory, "after-fetch"), "r+", encoding="utf-8") as marker:
        is_claimed = marker.read() == signature
        marker.seek(0)
        marker.write(signature)
        marker.truncate()
    if is_claimed:
        return False
    fetched_refs = os.fsdecode(read_file(fetch_head_path))
    return bool(fetched_refs) and f"'{get_remote_ref(repository).removeprefix('refs/heads/')}' of " not in fetched_refs


def update_tracking_refs(repository: Repository) -> bool:
    """Return whether a tracking ref moved. `status` shows an error of the memory remote."""
    timeout = get_network_timeout(repository, _FETCH_TIMEOUT_SECONDS)
    has_changed = False
    for remote_name in list_read_only_remotes(repository):
        with suppress(MindsaveError):
            has_changed |= _update_tracking_ref(open_remote(repository, remote_name), timeout)
    memory_remote_name = get_memory_remote(repository)
    if not memory_remote_name:
        return has_changed
    try:
        has_changed |= _update_tracking_ref(open_remote(repository, memory_remote_name), timeout)
    except MindsaveError as error:
        _record_result(repository, redact_text(str(error)))
    else:
        _record_result(repository, "")
    return has_changed


def _record_result(repository: Repository, error_message: str) -> None:
    """Avoid needless writes, because a script can delete the clone right after its git command."""
    sync_state = SyncState(repository)
    if not os.path.exists(os.path.join(repository.git_directory, "HEAD")):
        return
    if error_message:
        sync_state.record_error(error_message)
    elif sync_state.last_fetch_time < format_epoch_seconds(time.time() - _FETCH_TIME_RESOLUTION_SECONDS):
        sync_state.record_fetch(create_timestamp())


def _update_tracking_ref(remote: Remote, timeout: float) -> bool:
    """Download first and move the ref later, because a concurrent `git fetch` fails if the ref moves while it runs."""
    repository = remote.repository
    old_tip = repository.refs.read_ref(remote.tracking_ref)
    new_tip = _read_remote_tip(remote, timeout)
    if new_tip == old_tip:
        return False
    if new_tip:
        repository.git.run("fetch", *_DOWNLOAD_OPTIONS, "--", remote.name, remote.ref, timeout=timeout)
    _wait_for_user_fetches(repository)
    # The compare-and-swap fails only if another process has stored a more recent result.
    update = (remote.tracking_ref, new_tip) if new_tip else ("-d", remote.tracking_ref)
    repository.git.query("update-ref", *update, old_tip or "")
    return True


def _read_remote_tip(remote: Remote, timeout: float) -> str | None:
    for line in remote.repository.git.run("ls-remote", "--", remote.name, remote.ref, timeout=timeout).splitlines():
        oid, _, ref = line.partition("\t")
        if ref == remote.ref:
            return oid
    return None


def _wait_for_user_fetches(repository: Repository) -> None:
    fetch_processes = []
    for process in psutil.process_iter():
        with suppress(psutil.Error):
            is_fetch = process.name().startswith("git") and "fetch" in process.cmdline()
            if is_fetch and "background" not in process.cmdline() and process.cwd() == repository.base_directory:
                fetch_processes.append(process)
    psutil.wait_procs(fetch_processes, timeout=_FETCH_TIMEOUT_SECONDS)
