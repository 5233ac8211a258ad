"""The `doctor` checks of the stores and the memory remote."""

import os
import shlex

from mindsave_git.entries.ids import MANIFEST_PATH, parse_entry_path
from mindsave_git.entries.results import Check
from mindsave_git.errors import MindsaveError
from mindsave_git.git.remote import Remote
from mindsave_git.git.repository import Repository
from mindsave_git.index.database import passes_integrity_check
from mindsave_git.index.entry_index import EntryIndex
from mindsave_git.setup.checks import INIT_COMMAND, create_failed_check, create_passed_check
from mindsave_git.setup.remotes import has_memory_refspec
from mindsave_git.storage.config import (
    HOOK_NETWORK_TIMEOUT_SECONDS,
    format_remote_fix,
    get_memory_remote,
    get_network_timeout,
    list_read_only_remotes,
    open_remote,
)
from mindsave_git.storage.store import Store
from mindsave_git.storage.store_set import StoreSet
from mindsave_git.storage.sync_state import SyncState
from mindsave_git.sync.damage import RECOVER_COMMAND, find_damage
from mindsave_git.sync.status import count_unpushed_commits
from mindsave_git.util.redact import redact_text
from mindsave_git.util.text import format_count, truncate_to_line

_SYNC_COMMAND = "git mindsave sync"
_MAX_FILE_ERRORS = 20


def check_store(stores: StoreSet, store: Store) -> list[Check]:
    """Rebuild a corrupt index first. An empty store has no check."""
    name = f"{store.scope} memory"
    try:
        damage = find_damage(store)
        if damage:
            return [create_failed_check(name, damage, RECOVER_COMMAND)]
        if not passes_integrity_check(store.index_path):
            store.delete_index()
        index = store.get_index()
        if index and index.list_unreadable_paths():
            # The store has no damage, so the objects have been restored since they were indexed.
            store.delete_index()
            index = store.get_index()
        access_error = "" if index or store.has_usable_location else "it is not a usable repository"
    except (MindsaveError, OSError) as error:
        index = None
        access_error = truncate_to_line(str(error))
    if access_error:
        detail = f"cannot reach the {store.scope} store at {store.repository.git_directory} ({access_error})"
        fix = "make it readable, or set MINDSAVE_HOME" if store.scope == "global" else "make it readable"
        return [create_failed_check(name, detail, fix)]
    return _check_entries(stores, store, index) if index else []


def _check_entries(stores: StoreSet, store: Store, index: EntryIndex) -> list[Check]:
    name = f"{store.scope} memory"
    file_errors = list(index.get_file_errors().items())[:_MAX_FILE_ERRORS]
    if file_errors:
        return [create_failed_check(name, message, _suggest_file_fix(path)) for path, message in file_errors]
    detail = format_count(stores.reader.restrict_to_scopes(store.scope).count_searchable(), "entry")
    git_directory = store.repository.common_directory
    if not os.access(os.path.join(git_directory, "objects"), os.W_OK):
        return [create_failed_check(name, f"{detail}, but read-only", f"make {git_directory} writable")]
    return [create_passed_check(name, detail)]


def _suggest_file_fix(stored_path: str) -> str:
    if stored_path == MANIFEST_PATH:
        return "upgrade git mindsave"
    kind_and_id = parse_entry_path(stored_path)
    reference = kind_and_id[1] if kind_and_id else stored_path
    return f"git mindsave forget {shlex.quote(reference)}"


def check_remote(repository: Repository) -> list[Check]:
    remote_name = get_memory_remote(repository)
    if not remote_name:
        return [create_passed_check("remote", "none; memory stays in this clone")]
    setting_checks = _check_remote_names(repository, [remote_name, *list_read_only_remotes(repository)])
    if setting_checks:
        return setting_checks
    remote = open_remote(repository, remote_name, get_network_timeout(repository, HOOK_NETWORK_TIMEOUT_SECONDS))
    return [_check_refspec(remote), _check_remote_ref(remote)]


def _check_remote_names(repository: Repository, remote_names: list[str]) -> list[Check]:
    checks = []
    for name in remote_names:
        if name not in repository.config.list_remotes():
            detail = f"a mindsave setting names '{name}', which is not a remote of this clone"
            checks.append(create_failed_check("remote", detail, format_remote_fix(repository, name)))
    return checks


def _check_refspec(remote: Remote) -> Check:
    if not has_memory_refspec(remote):
        return create_failed_check("fetch", f"`git fetch {remote.name}` does not fetch memory", INIT_COMMAND)
    return create_passed_check("fetch", f"`git fetch {remote.name}` fetches memory")


def _check_remote_ref(remote: Remote) -> Check:
    repository = remote.repository
    try:
        remote_refs = remote.list_refs(remote.ref)
    except MindsaveError as error:
        return create_failed_check("remote", redact_text(str(error)), f"check that `git fetch {remote.name}` works")
    if not remote_refs and repository.refs.read_ref(remote.tracking_ref):
        return create_failed_check("remote", f"{remote.name} no longer has {remote.ref}", _SYNC_COMMAND)
    sync_state = SyncState(repository)
    if sync_state.last_error:
        fix = sync_state.error_fix if sync_state.refused_ref == remote.ref else ""
        return create_failed_check("remote", sync_state.last_error, fix or _SYNC_COMMAND)
    unpushed_changes = format_count(count_unpushed_commits(repository), "change")
    return create_passed_check("remote", f"{remote.name} is reachable; {unpushed_changes} unpublished")
