"""The paths of the working copy, and checks with a few `stat` calls of whether it agrees with the stores."""

import os

from mindsave_git.git.repository import Repository
from mindsave_git.storage.config import WORKING_COPY_STATE_NAME
from mindsave_git.storage.reader import EntryReader
from mindsave_git.util.files import get_stat_signature, read_file, read_state_file

DIRECTORY_NAME = ".ai_state"
CONTEXT_FILE_NAME = "active_context.md"
TODO_FILE_NAME = "TODO.md"
KANBAN_FILE_NAME = "kanban.md"
ERRORS_FILE_NAME = "errors.md"
KNOWLEDGE_FILE_NAME = "knowledge.md"
HANDOFF_FILE_NAME = "handoff.md"
SESSION_FILE_NAME = "session.lock"
FILE_NAMES = (
    CONTEXT_FILE_NAME,
    TODO_FILE_NAME,
    KANBAN_FILE_NAME,
    ERRORS_FILE_NAME,
    KNOWLEDGE_FILE_NAME,
    HANDOFF_FILE_NAME,
    SESSION_FILE_NAME,
)
MAX_FILE_BYTES = 4 * 2**20
# The files of release 0.1.0 have no layout version, no stamps and no scope labels.
LAYOUT_VERSION = 2

_ORIGIN_BYTES = 3
# A version 4 git index omits the prefix that a path shares with the one before it, such as `.agents/`.
_GIT_INDEX_PATH_FRAGMENT = b"i_state/"


def get_state_path(repository: Repository, name: str = WORKING_COPY_STATE_NAME) -> str:
    """Each worktree has its own working copy, and therefore its own state files."""
    return os.path.join(repository.worktree_state_directory, name)


def get_file_path(repository: Repository, name: str) -> str:
    return os.path.join(repository.root or "", DIRECTORY_NAME, name)


def has_symbolic_link(path: str) -> bool:
    """Such a path is neither read nor written, because a link in a cloned repository can point to any file."""
    return os.path.realpath(path) != os.path.normpath(path)


def create_origin() -> str:
    """Return a new id for the stamps of a working copy. It distinguishes an old buffer from another clone's file."""
    return os.urandom(_ORIGIN_BYTES).hex()


def read_origin(repository: Repository) -> str:
    origin: str = read_state_file(get_state_path(repository)).get("origin", "")
    return origin


def read_language(repository: Repository) -> str:
    """Return the language of the headings, `en` or `zh`."""
    language: str = read_state_file(get_state_path(repository)).get("language", "en")
    return language


def get_file_signatures(repository: Repository) -> dict[str, str]:
    """Return the current stat signature of each file by name. A missing file has an empty one."""
    return {name: get_stat_signature(get_file_path(repository, name)) for name in FILE_NAMES}


def list_edited_files(repository: Repository) -> list[str]:
    """Return the names of the files that have changed since they were last read or written, or need an upgrade."""
    state = read_state_file(get_state_path(repository))
    if state.get("layout") != LAYOUT_VERSION:
        return list(FILE_NAMES)
    recorded_signatures = state.get("files", {})
    signatures = get_file_signatures(repository)
    return [name for name in FILE_NAMES if signatures[name] != recorded_signatures.get(name)]


def list_store_tips(reader: EntryReader) -> list[str | None]:
    """An empty or unavailable store has no item."""
    return [index.get_tip() for index in reader.get_indexes().values()]


def get_git_index_signature(repository: Repository) -> str:
    return get_stat_signature(_get_git_index_path(repository))


def _get_git_index_path(repository: Repository) -> str:
    return os.path.join(repository.git_directory, "index")


def have_stores_changed(repository: Repository, reader: EntryReader) -> bool:
    """Return whether a store, or the set of stores that the files may show, has changed since they were written."""
    state = read_state_file(get_state_path(repository))
    if state.get("tips") != list_store_tips(reader):
        return True
    # The signature is recorded only while the files show private or global memory.
    if state.get("git_index") in (None, get_git_index_signature(repository)):
        return False
    return _GIT_INDEX_PATH_FRAGMENT in read_file(_get_git_index_path(repository))
