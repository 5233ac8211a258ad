"""`git mindsave background JOB`: the jobs that a hook starts and does not wait for."""

import gc
import os
from contextlib import closing, suppress

lazy import psutil

from mindsave_git.index.keys import PENDING_REVIEW_PREFIX
from mindsave_git.operation import run_operation
from mindsave_git.storage.store_set import StoreSet
from mindsave_git.util.files import remove_file
lazy from mindsave_git.hooks.fetch import claim_fetch_without_memory, update_tracking_refs
lazy from mindsave_git.hooks.publish import get_push_marker_path, publish_memory
lazy from mindsave_git.search.semantic.update import run_embedding_job
lazy from mindsave_git.storage.error_log import log_hook_error
lazy from mindsave_git.sync.merged_branches import accept_merged_branches

_PUSH_WAIT_TIMEOUT_SECONDS = 3600


def run_background_job(arguments: list[str]) -> int:
    """`arguments` is `background`, the job's name and its arguments. An error is logged for `doctor`."""
    job_name = arguments[1]
    try:
        stores = StoreSet(".")
        if job_name in ("index", "commit"):
            # Every operation first commits the write queue.
            run_operation(stores, _update_indexes)
        elif job_name == "embed":
            # The job can run for many minutes.
            gc.enable()
            run_embedding_job(stores)
        elif job_name == "fetch":
            _fetch_memory(stores)
            _accept_after_fetch(stores)
        elif job_name == "after-fetch":
            if claim_fetch_without_memory(stores.context.require_repository()):
                _fetch_memory(stores)
            _accept_after_fetch(stores)
        elif job_name == "after-push":
            _publish_after_push(stores, push_pid=int(arguments[2]))
    except Exception as error:
        log_hook_error(".", f"background {job_name}", error)
    return 0


def _update_indexes(stores: StoreSet) -> None:
    stores.reader.get_indexes()


def _fetch_memory(stores: StoreSet) -> None:
    """Every operation first merges what has been fetched."""
    if update_tracking_refs(stores.context.require_repository()):
        run_operation(stores, _update_indexes)


def _accept_after_fetch(stores: StoreSet) -> None:
    """Read only the stored index unless a review is pending, so that other stores are not written to."""
    index = stores.get_store("project").open_stored_index()
    if not index:
        return
    with closing(index):
        pending_counts = index.count_by_key_suffix(PENDING_REVIEW_PREFIX)
    if pending_counts:
        run_operation(stores, accept_merged_branches)


def _publish_after_push(stores: StoreSet, push_pid: int) -> None:
    """Wait for the push to exit, then publish unless the reference-transaction hook has done so.

    That hook does not see the push finish in a single-branch clone, or in a clone with a hook manager.
    """
    with suppress(psutil.Error):
        psutil.Process(push_pid).wait(_PUSH_WAIT_TIMEOUT_SECONDS)
    marker_path = get_push_marker_path(stores.context.require_repository())
    if os.path.exists(marker_path):
        remove_file(marker_path)
        publish_memory(stores)
