"""Select the remotes of a store, sync with them, and record the outcome."""

import os

from mindsave_git.entries.results import Synced
from mindsave_git.errors import BadInput, MindsaveError
from mindsave_git.git.commit import create_bare_repository
from mindsave_git.git.refusal import PushRefusedError
from mindsave_git.git.remote import Remote, list_remote_urls
from mindsave_git.git.repository import Repository
from mindsave_git.storage.config import (
    HOOK_NETWORK_TIMEOUT_SECONDS,
    describe_unknown_remote,
    get_memory_remote,
    get_network_timeout,
    list_read_only_remotes,
    open_remote,
)
from mindsave_git.storage.context import Context
from mindsave_git.storage.store import Store
from mindsave_git.storage.store_set import StoreSet
from mindsave_git.storage.sync_state import SyncState
from mindsave_git.sync.exchange import Exchange
from mindsave_git.sync.merged_branches import accept_merged_branches
from mindsave_git.sync.waiting import promote_waiting_snapshots
from mindsave_git.util.clock import create_timestamp
from mindsave_git.util.process import spawn_background_job
from mindsave_git.util.redact import redact_text


def merge_fetched_refs(stores: StoreSet, tips_by_remote: dict[str, str]) -> None:
    """Merge what a plain `git fetch` brought. An error becomes a notice, so the requested operation still runs."""
    context = stores.context
    store = stores.get_store("project")
    timeout = get_network_timeout(store.repository, HOOK_NETWORK_TIMEOUT_SECONDS)
    for remote_name, remote_tip in tips_by_remote.items():
        remote = open_remote(store.repository, remote_name, timeout)
        if context.low_latency and remote.is_partial_clone:
            # The blobs are still on the remote.
            spawn_background_job(context.cwd, "index")
            continue
        try:
            Exchange(stores, store, remote).merge_tip(remote_tip)
        except (MindsaveError, OSError) as error:
            context.notices.add(f"memory fetched from {remote_name} was not merged: {error}")


def sync_project_store(stores: StoreSet, timeout: float | None, *, push: bool = True) -> Synced:
    """Merge the read-only remotes, then sync with the memory remote. Without a `timeout`, git may prompt."""
    store = stores.get_store("project")
    remote = _open_memory_remote(store, timeout)
    has_received = False
    for remote_name in list_read_only_remotes(store.repository):
        try:
            read_only_remote = open_named_remote(store.repository, remote_name, timeout)
            result = sync_store(stores, store, read_only_remote, push=False)
            has_received |= result["received"]
        except MindsaveError as error:
            stores.context.notices.add(f"could not read memory from {remote_name}: {error}")
    result = sync_store(stores, store, remote, push)
    result["received"] |= has_received
    return result


def push_project_store(stores: StoreSet, timeout: float | None) -> Synced:
    """Sync with the memory remote only."""
    store = stores.get_store("project")
    return sync_store(stores, store, _open_memory_remote(store, timeout), push=True)


def _open_memory_remote(store: Store, timeout: float | None) -> Remote:
    remote_name = get_memory_remote(store.repository)
    if not remote_name:
        raise BadInput(
            "there is no remote to sync with. Add one with `git remote add`, or choose one: "
            "git config mindsave.remote NAME"
        )
    return open_named_remote(store.repository, remote_name, timeout)


def open_named_remote(repository: Repository, name: str, timeout: float | None) -> Remote:
    """Raise `BadInput` if `name`, which comes from a setting, is not a remote. Git would take it for a path."""
    message = describe_unknown_remote(repository, name)
    if message:
        raise BadInput(message)
    return open_remote(repository, name, timeout)


def sync_global_store(stores: StoreSet, url: str | None, timeout: float | None) -> Synced:
    """`url` sets the remote of the global store, and is needed only once."""
    store = stores.get_store("global")
    create_bare_repository(store.repository.git_directory)
    if url:
        _set_global_remote(stores.context, store, url)
    remote_names = store.repository.config.list_remotes()
    if not remote_names:
        raise BadInput("the global store has no remote yet. Name one of your own, once: git mindsave sync --global URL")
    remote_name = "origin" if "origin" in remote_names else remote_names[0]
    return sync_store(stores, store, open_remote(store.repository, remote_name, timeout), push=True)


def _set_global_remote(context: Context, store: Store, url: str) -> None:
    if context.repository and any(url in urls for urls in list_remote_urls(context.repository).values()):
        raise BadInput("that is this project's remote, which the team can read. Give a repository of your own.")
    local_path = os.path.join(context.cwd, url)
    if os.path.exists(local_path):
        url = os.path.abspath(local_path)
    store.repository.config.set_value("remote.origin.url", url)


def sync_store(stores: StoreSet, store: Store, remote: Remote, push: bool) -> Synced:
    """Fetch, merge and optionally push. Record the outcome for `status` and `doctor`."""
    exchange = Exchange(stores, store, remote)
    sync_state = SyncState(store.repository)
    try:
        if not push:
            exchange.pull_memory(remote)
        else:
            if store.scope == "project":
                promote_waiting_snapshots(stores, remote)
            exchange.push_memory()
            if store.scope == "project" and accept_merged_branches(stores):
                exchange.push_memory()
    except PushRefusedError as error:
        sync_state.record_error(str(error), error.fix, remote.ref)
        raise
    except MindsaveError as error:
        sync_state.record_error(redact_text(str(error)))
        raise
    if push:
        sync_state.record_push(create_timestamp())
    else:
        sync_state.record_fetch(create_timestamp())
    return exchange.result


def fetch_push_targets(stores: StoreSet, store: Store, remote: Remote) -> None:
    """Merge the memory at each URL to which `remote` pushes."""
    exchange = Exchange(stores, store, remote)
    for target in remote.list_push_targets():
        exchange.pull_memory(target)
