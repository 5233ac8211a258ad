"""Enable and disable the working copy, and synchronize it: apply the edits to its files, then render them again."""

import os
from contextlib import suppress

from filelock import FileLock

from mindsave_git.ai_state.state import (
    DIRECTORY_NAME,
    FILE_NAMES,
    LAYOUT_VERSION,
    create_origin,
    get_file_path,
    get_file_signatures,
    get_git_index_signature,
    get_state_path,
    has_symbolic_link,
    list_edited_files,
    list_store_tips,
    read_language,
)
from mindsave_git.ai_state.versions import VERSIONS_FILE_NAME, VersionHistory
from mindsave_git.ai_state.writer import FileWriter
from mindsave_git.entries.types import Fields, Scope
from mindsave_git.errors import BadInput, MindsaveError
from mindsave_git.git.objects import resolve_commit
from mindsave_git.git.repository import Repository, find_repository
from mindsave_git.git.worktree import is_trackable, list_changed_paths, list_files
from mindsave_git.storage.config import is_working_copy_enabled
from mindsave_git.storage.store import get_lock_timeout
from mindsave_git.storage.store_set import StoreSet
from mindsave_git.util.files import read_state_file, remove_file, write_state_file
lazy from mindsave_git.ai_state.apply import EditApplier
lazy from mindsave_git.ai_state.baseline import APPLIED_BUFFERS_FILE_NAME
lazy from mindsave_git.ai_state.language import detect_language
lazy from mindsave_git.ai_state.originals import ORIGINALS_FILE_NAME, discard_originals, restore_file, save_originals
lazy from mindsave_git.git.worktree import list_worktree_roots
lazy from mindsave_git.importers.apply import import_statements
lazy from mindsave_git.importers.detect import parse_source
lazy from mindsave_git.importers.result import SkippedInput

_LOCK_FILE_NAME = "ai_state.lock"


def enable_working_copy(stores: StoreSet) -> list[str]:
    """Import an existing directory, and write the files. Return a message for each input that the import skipped."""
    repository = stores.context.require_repository()
    directory = os.path.dirname(get_file_path(repository, ""))
    if os.path.islink(directory) or os.path.isfile(directory):
        raise BadInput(f"{DIRECTORY_NAME} is a file or a symbolic link, not a directory. Move it, and run this again.")
    skipped_inputs = []
    if not is_working_copy_enabled(repository):
        skipped_inputs = _initialize_state(stores, repository, directory)
    sync_working_copy(stores)
    return [skipped.message for skipped in skipped_inputs]


def _initialize_state(stores: StoreSet, repository: Repository, directory: str) -> list[SkippedInput]:
    """Import `directory` if it exists, and create the state file. Return the input that the import skipped."""
    signatures = get_file_signatures(repository)
    skipped_inputs = []
    if os.path.isdir(directory):
        result = parse_source(directory)
        import_statements(stores, result)
        skipped_inputs = result.skipped
    save_originals(repository)
    write_state_file(get_state_path(repository), {"language": detect_language(repository), "files": signatures})
    return skipped_inputs


def disable_working_copy(repository: Repository) -> list[str]:
    """Remove the generated text, because it can contain private memory, and return the paths that have changed.

    The user's own text is kept. So is a generated file that git tracks, and a file with edits that were not applied.
    """
    if not is_working_copy_enabled(repository):
        return []
    history = VersionHistory(repository)
    edited_file_names = list_edited_files(repository)
    tracked_paths = list_files(repository, DIRECTORY_NAME)
    changed_paths = []
    for file_name in FILE_NAMES:
        is_tracked = f"{DIRECTORY_NAME}/{file_name}" in tracked_paths
        if file_name not in edited_file_names and restore_file(repository, file_name, history, is_tracked):
            changed_paths.append(get_file_path(repository, file_name))
    remove_file(get_state_path(repository))
    for state_file_name in (VERSIONS_FILE_NAME, APPLIED_BUFFERS_FILE_NAME, ORIGINALS_FILE_NAME):
        remove_file(get_state_path(repository, state_file_name))
    return changed_paths


def list_enabled_worktrees(repository: Repository) -> list[str]:
    """Return the root of each worktree of `repository` that has a working copy."""
    roots = []
    for root in list_worktree_roots(repository):
        if not os.path.isdir(os.path.join(root, DIRECTORY_NAME)):
            continue
        # Git can refuse a worktree that belongs to another user.
        with suppress(BadInput):
            worktree = find_repository(root)
            if worktree and is_working_copy_enabled(worktree):
                roots.append(root)
    return roots


def discard_old_versions(repository: Repository) -> None:
    """Keep only the latest version of each file. After a purge, the older versions still contain the purged text."""
    if is_working_copy_enabled(repository):
        history = VersionHistory(repository)
        history.truncate_to_latest()
        history.write_file()
        discard_originals(repository, FILE_NAMES)


def sync_working_copy(stores: StoreSet) -> None:
    """Report a failure as a `working_copy` notice, so that it does not stop the user's command."""
    context = stores.context
    try:
        repository = context.require_repository()
        with FileLock(get_state_path(repository, _LOCK_FILE_NAME), get_lock_timeout(context.low_latency)):
            if not stores.has_stale_index():
                _sync_files(stores, repository)
    except (MindsaveError, OSError) as error:
        context.notices.add(f"{DIRECTORY_NAME}/ was not updated: {error}", "working_copy")


def _sync_files(stores: StoreSet, repository: Repository) -> None:
    state = read_state_file(get_state_path(repository))
    history = VersionHistory(repository)
    signatures = get_file_signatures(repository)
    git_index_signature = get_git_index_signature(repository)
    is_shared = _is_visible_to_git(repository, has_files=any(signatures.values()))
    file_names = [name for name in FILE_NAMES if not has_symbolic_link(get_file_path(repository, name))]
    recorded_signatures = state.get("files", {})
    # A deleted file has an empty signature, and is not an edit.
    edited_file_names = [name for name in file_names if signatures[name] not in ("", recorded_signatures.get(name))]
    committed_file_names = _select_committed_files(repository, file_names) if is_shared else []
    initial_tips = _get_tips_by_scope(stores)
    errors_by_file_name = {}
    if edited_file_names:
        discard_originals(repository, edited_file_names)
        errors_by_file_name = EditApplier(stores, history, committed_file_names).apply_files(edited_file_names)
    tips_by_scope = _get_tips_by_scope(stores)
    # Entries that a checkout has added are not a reason to rewrite the checked-out files.
    has_user_edits = not set(edited_file_names) <= set(committed_file_names)
    preserve_committed = not _has_project_changed(state, tips_by_scope if has_user_edits else initial_tips)
    is_purged = _has_pruned_tip(stores, state.get("tips_by_scope", {}), tips_by_scope)
    state["tips_by_scope"] = tips_by_scope
    state["origin"] = state.get("origin") or create_origin()
    state["tips"] = list_store_tips(stores.reader)
    writer = FileWriter(stores, history, read_language(repository), state["origin"], is_shared, preserve_committed)
    for name in [name for name in file_names if name not in errors_by_file_name]:
        try:
            signatures[name] = writer.write_file(name, signatures[name], name in committed_file_names)
        except BadInput as error:
            errors_by_file_name[name] = error
    _report_invalid_files(stores, errors_by_file_name)
    # An invalid file counts as edited until it is valid.
    state["files"] = signatures | dict.fromkeys(errors_by_file_name, "")
    state["layout"] = LAYOUT_VERSION
    state["git_index"] = git_index_signature if history.has_scope_labels() else None
    history.write_file()
    write_state_file(get_state_path(repository), state)
    if is_purged:
        discard_old_versions(repository)


def _get_tips_by_scope(stores: StoreSet) -> dict[Scope, str | None]:
    return {scope: index.get_tip() for scope, index in stores.reader.get_indexes().items()}


def _has_project_changed(state: Fields, tips_by_scope: dict[Scope, str | None]) -> bool:
    """Return whether the project tip differs from the one in `state`, or the files have never been written."""
    if "tips_by_scope" not in state:
        return True
    return bool(state["tips_by_scope"].get("project") != tips_by_scope.get("project"))


def _has_pruned_tip(stores: StoreSet, old_tips: dict[Scope, str], new_tips: dict[Scope, str | None]) -> bool:
    """Return whether one of `old_tips` no longer exists, as after a purge in another worktree or clone."""
    for scope, old_tip in old_tips.items():
        has_moved = old_tip and scope in new_tips and old_tip != new_tips[scope]
        if has_moved and not resolve_commit(stores.get_store(scope).repository, old_tip):
            return True
    return False


def _report_invalid_files(stores: StoreSet, errors_by_file_name: dict[str, BadInput]) -> None:
    for file_name, error in errors_by_file_name.items():
        message = f"the edits to {DIRECTORY_NAME}/{file_name} were not applied, and the file is unchanged: {error}"
        stores.context.notices.add(message, "working_copy")


def _is_visible_to_git(repository: Repository, has_files: bool) -> bool:
    """Return whether git tracks a file in the directory, or would add one because `.gitignore` includes it again."""
    if list_files(repository, DIRECTORY_NAME, include_untracked=True):
        return True
    return not has_files and is_trackable(get_file_path(repository, FILE_NAMES[0]))


def _select_committed_files(repository: Repository, file_names: list[str]) -> list[str]:
    """Return the `file_names` that git tracks and that have no uncommitted changes."""
    if not file_names:
        return []
    committed_paths = set(list_files(repository, DIRECTORY_NAME)) - set(list_changed_paths(repository))
    return [file_name for file_name in file_names if f"{DIRECTORY_NAME}/{file_name}" in committed_paths]
