"""Undo the working copy's changes to the files in its directory."""

import os
from collections.abc import Collection

from mindsave_git.ai_state.ownership import split_by_owner
from mindsave_git.ai_state.state import FILE_NAMES, get_file_path, get_state_path, has_symbolic_link
from mindsave_git.ai_state.versions import VersionHistory
from mindsave_git.errors import BadInput
from mindsave_git.git.repository import Repository
from mindsave_git.importers.ai_state_files.layout import FileLayout
from mindsave_git.util.files import read_file, read_state_file, remove_file, write_atomically, write_state_file

# Has the text of each file that existed before `init` and has no user text, so that all of it may be rewritten.
ORIGINALS_FILE_NAME = "ai_state-originals.json"


def save_originals(repository: Repository) -> None:
    history = VersionHistory(repository)
    texts_by_file_name = {}
    for file_name in FILE_NAMES:
        layout = _read_layout(repository, file_name, history)
        if layout and not layout.has_begin_marker and not layout.text_before:
            texts_by_file_name[file_name] = read_file(get_file_path(repository, file_name)).decode()
    if texts_by_file_name:
        write_state_file(get_state_path(repository, ORIGINALS_FILE_NAME), texts_by_file_name)


def discard_originals(repository: Repository, file_names: Collection[str]) -> None:
    """Call this when the user has changed `file_names`, because restoring the originals would undo that."""
    path = get_state_path(repository, ORIGINALS_FILE_NAME)
    texts_by_file_name = read_state_file(path)
    if texts_by_file_name:
        write_state_file(path, {name: text for name, text in texts_by_file_name.items() if name not in file_names})


def restore_file(repository: Repository, file_name: str, history: VersionHistory, is_tracked: bool) -> bool:
    """Remove the generated text, and return whether the file has changed. A tracked file is never deleted."""
    path = get_file_path(repository, file_name)
    layout = _read_layout(repository, file_name, history)
    if not layout:
        return False
    original_text = read_state_file(get_state_path(repository, ORIGINALS_FILE_NAME)).get(file_name)
    if layout.user_text:
        original_text = layout.user_text
    if original_text is not None:
        if original_text.encode() == read_file(path):
            return False
        write_atomically(path, original_text.encode())
        return True
    if not is_tracked:
        remove_file(path)
    return not is_tracked


def _read_layout(repository: Repository, file_name: str, history: VersionHistory) -> FileLayout | None:
    """Return None unless the file is a valid regular file."""
    path = get_file_path(repository, file_name)
    if has_symbolic_link(path) or not os.path.isfile(path):
        return None
    try:
        return split_by_owner(read_file(path).decode(), file_name, history.list_versions(file_name), is_committed=True)
    except BadInput, UnicodeDecodeError:
        return None
