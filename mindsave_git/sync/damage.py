"""Detect a store whose ref or objects are damaged, or that `git filter-repo` has rewritten."""

import glob
import os
import sqlite3
from contextlib import closing

from mindsave_git.entries.ids import MANIFEST_PATH
from mindsave_git.entries.types import Entry, Fields
from mindsave_git.errors import BadInput, GitFailed
from mindsave_git.git.commit import is_valid_repository
from mindsave_git.git.integrity import find_object_error, is_object_id
from mindsave_git.git.refs import MEMORY_REF, TRACKING_REF_PREFIX
from mindsave_git.git.repository import Repository
from mindsave_git.index.entry_index import NO_LIMIT, EntryIndex
from mindsave_git.storage.filter_repo import find_filter_repo_rewrite
from mindsave_git.storage.store import LOCK_TIMEOUT_SECONDS, Store
from mindsave_git.sync.manifests import find_valid_manifest
from mindsave_git.util.files import read_stripped_text

RECOVER_COMMAND = "git mindsave sync --recover"


def find_damage(store: Store) -> str:
    """Return a description of damage that `sync --recover` repairs, or an empty string. This reads every object."""
    repository = store.repository
    if not os.path.isdir(repository.git_directory) or not os.access(repository.git_directory, os.R_OK | os.X_OK):
        return ""
    if repository.is_internal and not is_valid_repository(repository):
        return f"{repository.git_directory} is not a usable repository"
    rewrite = find_filter_repo_rewrite(repository)
    if rewrite and (is_rewrite_in_use(store) or not is_in_memory_history(repository, rewrite.old_tip)):
        return f"`git filter-repo` has rewritten or deleted {MEMORY_REF}"
    invalid_refs = list_invalid_ref_files(repository)
    if invalid_refs:
        return f"the file of {invalid_refs[0]} has no object id"
    tip = store.read_tip()
    oids_by_ref = {MEMORY_REF: tip} if tip else {}
    oids_by_ref |= {ref: oid for ref, oid in repository.refs.list_refs(TRACKING_REF_PREFIX).items() if oid != tip}
    for ref, oid in oids_by_ref.items():
        error = find_object_error(repository, oid)
        if error:
            return f"{ref} is damaged: {error}"
    if not tip:
        return _describe_missing_ref(store)
    if not _has_manifest(repository, tip):
        return f"{MEMORY_REF} has no valid {MANIFEST_PATH}"
    return ""


def _describe_missing_ref(store: Store) -> str:
    _, entries = read_stored_index(store)
    if entries:
        return f"{MEMORY_REF} is missing, but {store.index_path} still has its entries"
    return ""


def _has_manifest(repository: Repository, tip: str) -> bool:
    """A manifest of a newer format is not damage."""
    try:
        return bool(find_valid_manifest(repository, tip))
    except BadInput:
        return True


def list_invalid_ref_files(repository: Repository) -> list[str]:
    """Return the memory ref and the tracking refs whose file has no object id. A crash can leave an empty one."""
    directory = repository.refs.shared_directory
    refs = [MEMORY_REF, *glob.glob(f"{TRACKING_REF_PREFIX}/**/main", root_dir=directory, recursive=True)]
    refs = [ref for ref in refs if os.path.isfile(os.path.join(directory, ref))]
    return [ref for ref in refs if not is_object_id(read_stripped_text(directory, ref))]


def read_stored_index(store: Store) -> tuple[str | None, list[Entry]]:
    """Return the indexed commit and its entries, without updating the index to the ref."""
    path = store.index_backup_path if os.path.exists(store.index_backup_path) else store.index_path
    if not os.path.exists(path):
        return None, []
    try:
        with closing(EntryIndex(path, LOCK_TIMEOUT_SECONDS)) as index:
            return index.get_tip(), index.get_entries(index.find_ids_by_prefix("", NO_LIMIT))
    except sqlite3.Error:
        return None, []


def is_rewrite_in_use(store: Store) -> bool:
    """Return whether the memory ref is still missing after `git filter-repo`, or contains its rewritten commits."""
    rewrite = find_filter_repo_rewrite(store.repository)
    if not rewrite:
        return False
    return not store.read_tip() or is_in_memory_history(store.repository, rewrite.new_tip)


def require_original_history(store: Store) -> None:
    """Raise `GitFailed` after `git filter-repo`. Its replace refs would make a merge delete entries on the remote."""
    if is_rewrite_in_use(store):
        raise GitFailed(f"`git filter-repo` has rewritten {store.scope} memory. To restore it, run: {RECOVER_COMMAND}")


def is_in_memory_history(repository: Repository, oid: str) -> bool:
    return oid in list_memory_commits(repository)


def list_memory_commits(repository: Repository) -> set[str]:
    """Use this to test a commit that may have been purged. In a partial clone, naming it would download it again."""
    return set(repository.git.query("rev-list", MEMORY_REF, "--").split())


def read_local_manifest(store: Store, tip: str) -> Fields:
    """Raise `GitFailed` if `tip` is not memory, so that it is neither merged nor pushed."""
    manifest = find_valid_manifest(store.repository, tip)
    if not manifest:
        raise GitFailed(
            f"{store.scope} memory is damaged: {MEMORY_REF} has no valid {MANIFEST_PATH}. Run: {RECOVER_COMMAND}"
        )
    return manifest
