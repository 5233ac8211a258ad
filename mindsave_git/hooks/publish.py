"""Push project memory on behalf of the user's `git push`."""

import os

from mindsave_git.errors import MindsaveError
from mindsave_git.git.repository import Repository
from mindsave_git.operation import run_operation
from mindsave_git.storage.config import HOOK_NETWORK_TIMEOUT_SECONDS, get_network_timeout
from mindsave_git.storage.store_set import StoreSet
lazy from mindsave_git.sync.remote_sync import push_project_store
lazy from mindsave_git.util.redact import redact_and_truncate

_MAX_ERROR_LENGTH = 300


def get_push_marker_path(repository: Repository) -> str:
    """Return the file that exists while snapshots wait for a running push. `reference-transaction` tests for it."""
    return os.path.join(repository.worktree_state_directory, "after-push")


def publish_memory(hook_stores: StoreSet) -> bool:
    """Return whether memory was published. If not, replace the notices of `hook_stores` with the reason.

    `hook_stores` is closed and the stores are opened without `low_latency`, because a merge needs a current index.
    """
    hook_stores.close()
    notices = hook_stores.context.notices
    stores = StoreSet(hook_stores.context.cwd)
    stores.context.notices = notices
    try:
        run_operation(stores, _push_with_timeout)
    except MindsaveError as error:
        reason = redact_and_truncate(str(error), _MAX_ERROR_LENGTH)
        notices.discard()
        notices.add(f"memory was not published; push again, or `git mindsave sync`. {reason}")
        return False
    return True


def _push_with_timeout(stores: StoreSet) -> None:
    timeout = get_network_timeout(stores.context.config_repository, HOOK_NETWORK_TIMEOUT_SECONDS)
    push_project_store(stores, timeout)
