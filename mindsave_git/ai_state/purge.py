"""The steps of `purge --text` that concern the working copies of a repository."""

import os

from mindsave_git.ai_state.purged_texts import record_purged_text
from mindsave_git.ai_state.state import DIRECTORY_NAME, FILE_NAMES, has_symbolic_link
from mindsave_git.ai_state.sync import list_enabled_worktrees
from mindsave_git.entries.results import Purged
from mindsave_git.errors import GitFailed
from mindsave_git.git.repository import Repository
from mindsave_git.storage.store_set import StoreSet
from mindsave_git.sync.purge import purge_text
from mindsave_git.sync.purging.text_pattern import MIN_TEXT_LENGTH, TextPattern, decode_losslessly
from mindsave_git.util.files import read_file
from mindsave_git.util.text import sanitize_text


def purge_and_record_text(stores: StoreSet, text: str) -> Purged:
    """Purge `text`, and prevent an edit of a working copy from storing it again."""
    try:
        result = purge_text(stores, text)
    except GitFailed:
        # The local stores are purged even if the push has failed.
        _record_for_working_copies(stores, text)
        raise
    _record_for_working_copies(stores, text)
    return result


def _record_for_working_copies(stores: StoreSet, text: str) -> None:
    repository = stores.context.repository
    if repository and list_enabled_worktrees(repository):
        record_purged_text(repository, sanitize_text(text))


def describe_files_with_text(repository: Repository, text: str) -> list[str]:
    """Return a notice for each file in a working copy of `repository` that contains `text`."""
    text = sanitize_text(text).strip()
    if len(text) < MIN_TEXT_LENGTH:
        return []
    pattern = TextPattern(text)
    messages = []
    for root in list_enabled_worktrees(repository):
        for file_name in FILE_NAMES:
            path = os.path.join(root, DIRECTORY_NAME, file_name)
            is_regular_file = os.path.isfile(path) and not has_symbolic_link(path)
            if is_regular_file and pattern.find_match(decode_losslessly(read_file(path))):
                messages.append(f"{path} still contains the text. Remove it from that file.")
    return messages
