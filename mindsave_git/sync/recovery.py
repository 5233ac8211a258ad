"""`sync --recover`: rebuild each damaged store from its remote, its readable objects and its index."""

import os

from mindsave_git.entries.ids import ENTRY_PATH_PATTERN
from mindsave_git.entries.results import Recovered, Synced
from mindsave_git.errors import GitFailed, MindsaveError
from mindsave_git.git.commit import compare_and_swap_ref, repair_bare_repository
from mindsave_git.git.integrity import (
    find_object_error,
    get_quarantine_directory,
    quarantine_loose_objects,
    quarantine_packs,
)
from mindsave_git.git.objects import encode_lines, list_changed_files
from mindsave_git.git.refs import MEMORY_REF, TRACKING_REF_PREFIX
from mindsave_git.git.remote import Remote
from mindsave_git.git.repository import Repository
from mindsave_git.storage.config import get_command_timeout, get_memory_remote
from mindsave_git.storage.context import Context
from mindsave_git.storage.filter_repo import find_filter_repo_rewrite
from mindsave_git.storage.store import Store
from mindsave_git.storage.store_set import StoreSet
from mindsave_git.storage.sync_state import SyncState
from mindsave_git.sync.damage import (
    RECOVER_COMMAND,
    find_damage,
    is_rewrite_in_use,
    list_invalid_ref_files,
)
from mindsave_git.sync.merge import merge_remote_commit
from mindsave_git.sync.remote_sync import open_named_remote, sync_project_store
from mindsave_git.sync.salvage import Salvage
from mindsave_git.util.files import remove_file
from mindsave_git.util.text import format_count

_REPLACE_REF_PREFIX = "refs/replace"


def recover_stores(stores: StoreSet) -> list[Recovered]:
    """Repair each damaged store. Nothing is pushed, and a recovery only adds files, so it deletes nothing remotely."""
    results = []
    try:
        for store in stores:
            damage = find_damage(store)
            if damage:
                _recover_store(stores, store)
                results.append(Recovered(scope=store.scope, damage=damage, entries=_count_entry_files(store)))
    except OSError as error:
        raise GitFailed(f"{error}. Check free space and permissions, and run `{RECOVER_COMMAND}` again.") from error
    finally:
        stores.close()
    return results


def recover_and_sync(stores: StoreSet, timeout: float | None) -> Synced:
    """Sync the project store. If `git filter-repo` has rewritten it, recover it first."""
    store = stores.get_store("project")
    if is_rewrite_in_use(store):
        _recover_store(stores, store)
        stores.context.notices.add("recovered project memory, which `git filter-repo` had rewritten.")
    return sync_project_store(stores, timeout)


def _recover_store(stores: StoreSet, store: Store) -> None:
    repository = store.repository
    if repository.is_internal:
        repair_bare_repository(repository)
    rewrite = find_filter_repo_rewrite(repository)
    if rewrite:
        _delete_replace_refs(repository)
    corrupt_file_count = quarantine_loose_objects(repository) + quarantine_packs(repository)
    if corrupt_file_count:
        corrupt_files = format_count(corrupt_file_count, "corrupt object file")
        stores.context.notices.add(f"moved {corrupt_files} to {get_quarantine_directory(repository)}.")
    salvage = Salvage(stores.context, store)
    # Git refuses to fetch while a ref is damaged, so the salvaged entries are committed before and after the fetch.
    _replace_memory_ref(store, salvage.create_intact_tip())
    _delete_tracking_refs(repository)
    remote = _refetch_memory(stores.context, store)
    if remote:
        _replace_memory_ref(store, salvage.create_intact_tip())
    if store.read_tip():
        repository.git.run("reflog", "expire", "--expire=all", MEMORY_REF)
    store.delete_index()
    if rewrite:
        SyncState(repository).record_recovery(rewrite.old_tip)
    remote_tip = repository.refs.read_ref(remote.tracking_ref) if remote else None
    if remote and remote_tip:
        merge_remote_commit(stores, store, remote_tip, remote.name)


def _delete_replace_refs(repository: Repository) -> None:
    """Delete the refs with which `git filter-repo` shows rewritten memory commits in place of the original ones."""
    rewritten_oids = set(repository.git.query("rev-list", "--glob=refs/mindsave*/*").split())
    replace_refs = repository.refs.list_refs(_REPLACE_REF_PREFIX)
    commands = [f"delete {ref}" for ref, oid in replace_refs.items() if oid in rewritten_oids]
    repository.git.run("update-ref", "--stdin", stdin=encode_lines(commands))


def _replace_memory_ref(store: Store, new_tip: str | None) -> None:
    repository = store.repository
    error = find_object_error(repository, new_tip) if new_tip else ""
    if error:
        raise GitFailed(f"cannot recover {store.scope} memory: {error} Repair the repository first; see `git fsck`.")
    for ref in list_invalid_ref_files(repository):
        remove_file(os.path.join(repository.refs.shared_directory, ref))
    if new_tip:
        compare_and_swap_ref(repository, MEMORY_REF, new_tip, store.read_tip())
    else:
        repository.git.run("update-ref", "-d", MEMORY_REF)


def _delete_tracking_refs(repository: Repository) -> None:
    """They may be damaged or rewritten too, and a fetch creates them again."""
    for ref in repository.refs.list_refs(TRACKING_REF_PREFIX):
        repository.git.run("update-ref", "-d", ref)


def _refetch_memory(context: Context, store: Store) -> Remote | None:
    """Download every object of the remote's memory again. Return None, with a notice, if that is not possible."""
    remote_name = None if store.scope == "private" else get_memory_remote(store.repository)
    if not remote_name:
        if store.scope == "project" and SyncState(store.repository).last_fetch_time:
            context.notices.add(
                "this clone has no remote now. To restore the published entries too, run `git remote add origin URL` "
                "and `git mindsave init`."
            )
        return None
    try:
        remote = open_named_remote(store.repository, remote_name, get_command_timeout(context.config_repository))
        remote.fetch_memory(refetch=True)
    except MindsaveError as error:
        context.notices.add(f"could not fetch {store.scope} memory; sync later to restore the published part: {error}")
        return None
    return remote


def _count_entry_files(store: Store) -> int:
    tip = store.read_tip()
    changes = list_changed_files(store.repository, None, tip) if tip else []
    return sum(bool(ENTRY_PATH_PATTERN.fullmatch(change.path)) for change in changes)
