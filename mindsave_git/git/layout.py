"""Recognize the usual repository layouts without starting git: a clone, a linked worktree and a submodule."""

import os
import sys

from mindsave_git.git.refs import is_valid_head
from mindsave_git.util.files import read_file, read_regular_file
lazy from mindsave_git.util.windows_owner import is_owned_by_windows_user

_GITFILE_PREFIX = b"gitdir: "
_DISCOVERY_VARIABLES = ("GIT_COMMON_DIR", "GIT_TEST_ASSUME_DIFFERENT_OWNER")


class Layout:
    def __init__(self, git_directory: str, common_directory: str, root: str | None) -> None:
        self.git_directory = git_directory
        self.common_directory = common_directory
        self.root = root


class UnusualLayout:
    """A layout that only git can resolve, or a repository that git may refuse."""

    def __init__(self, start_directory: str, owned_layout: Layout | None = None) -> None:
        """`owned_layout` is set if the user owns the repository, and only its working tree is unknown."""
        self.start_directory = start_directory
        self.owned_layout = owned_layout


def find_layout(start_directory: str) -> Layout | UnusualLayout | None:
    """Search `start_directory` and its parents. Return None if git would find no repository."""
    start_directory = _find_existing_directory(os.path.abspath(start_directory))
    directory = find_candidate_directory(start_directory)
    if not directory:
        return UnusualLayout(start_directory) if os.environ.get("GIT_DIR") else None
    try:
        layout = _read_owned_layout(directory)
    except OSError:
        # `.git` is missing, as in a bare repository, or it is unreadable.
        return UnusualLayout(start_directory)
    if (
        not layout
        or crosses_mount_point(start_directory, directory)
        or not _matches_environment(layout, start_directory)
    ):
        return UnusualLayout(start_directory)
    if _is_root_overridden(layout, directory):
        return UnusualLayout(start_directory, layout)
    return layout


def read_common_directory(git_directory: str) -> str:
    link = read_regular_file(os.path.join(git_directory, "commondir"))
    if not link:
        return git_directory
    return os.path.normpath(os.path.join(git_directory, os.fsdecode(link.rstrip(b"\r\n"))))


def crosses_mount_point(start_directory: str, ancestor: str) -> bool:
    """Return whether `ancestor` is on another device. By default, git's search stops before it."""
    return ancestor != start_directory and os.stat(ancestor).st_dev != os.stat(start_directory).st_dev


def _find_existing_directory(path: str) -> str:
    """Return `path` or its nearest ancestor that is a directory."""
    while not os.path.isdir(path) and path != os.path.dirname(path):
        path = os.path.dirname(path)
    return path


def find_candidate_directory(start_directory: str) -> str | None:
    """Return the nearest directory below the ceilings that has a `.git`, or that may be a git directory."""
    directory = start_directory
    ceiling_directories = _list_ceiling_directories()
    while not _is_candidate_directory(directory):
        parent = os.path.dirname(directory)
        if parent == directory or parent in ceiling_directories:
            return None
        directory = parent
    return directory


def _is_candidate_directory(directory: str) -> bool:
    dot_git_path = os.path.join(directory, ".git")
    if os.path.lexists(os.path.join(dot_git_path, "HEAD")) or os.path.isfile(dot_git_path):
        return True
    if not os.path.lexists(os.path.join(directory, "HEAD")):
        return False
    return any(os.path.exists(os.path.join(directory, name)) for name in ("refs", "commondir"))


def _list_ceiling_directories() -> list[str]:
    """Parse `GIT_CEILING_DIRECTORIES`. Git ignores relative entries, and resolves links only before an empty entry."""
    directories = []
    resolves_links = True
    for entry in os.environ.get("GIT_CEILING_DIRECTORIES", "").split(os.pathsep):
        if not entry:
            resolves_links = False
        elif os.path.isabs(entry) and resolves_links:
            directories.append(os.path.realpath(entry))
        elif os.path.isabs(entry):
            directories.append(entry.removesuffix(os.sep) or os.sep)
    return directories


def _read_owned_layout(root: str) -> Layout | None:
    """Return None unless `root/.git` leads to a valid git directory, and the user owns all three."""
    dot_git_path = os.path.join(root, ".git")
    if not _is_owned_by_user(root) or not _is_owned_by_user(dot_git_path):
        return None
    git_directory = dot_git_path
    gitfile_content = read_regular_file(dot_git_path)
    if gitfile_content is not None:
        if not gitfile_content.startswith(_GITFILE_PREFIX) or b"\0" in gitfile_content:
            return None
        link = os.fsdecode(gitfile_content.removeprefix(_GITFILE_PREFIX).rstrip(b"\r\n"))
        git_directory = os.path.realpath(os.path.join(root, link))
    # The trailing separator makes `lstat` follow a symbolic link.
    if not _is_owned_by_user(os.path.join(git_directory, "")) or not is_valid_head(git_directory):
        return None
    common_directory = read_common_directory(git_directory)
    if not all(os.path.isdir(os.path.join(common_directory, name)) for name in ("objects", "refs")):
        return None
    return Layout(git_directory, common_directory, root)


def _is_owned_by_user(path: str) -> bool:
    if sys.platform == "win32":
        return is_owned_by_windows_user(path)
    return os.lstat(path).st_uid == os.geteuid()


def _matches_environment(layout: Layout, start_directory: str) -> bool:
    """Return whether the environment selects `layout` too, as it does in a git hook of a linked worktree."""
    if any(os.environ.get(name) for name in _DISCOVERY_VARIABLES):
        return False
    git_directory = os.environ.get("GIT_DIR")
    if git_directory and os.path.realpath(git_directory) != layout.git_directory:
        return False
    work_tree = os.environ.get("GIT_WORK_TREE")
    if work_tree:
        return os.path.realpath(work_tree) == layout.root
    return not git_directory or start_directory == layout.root


def _is_root_overridden(layout: Layout, root: str) -> bool:
    """Return whether `core.bare` or `core.worktree` may select a working tree other than `root`."""
    settings = _scan_layout_settings(os.path.join(layout.common_directory, "config"))
    if any(name.startswith("worktreeconfig") for name, _ in settings):
        settings += _scan_layout_settings(os.path.join(layout.git_directory, "config.worktree"))
    elif layout.git_directory != layout.common_directory:
        # Without `extensions.worktreeConfig`, both settings apply only to the main worktree.
        return False
    for name, value in settings:
        if name.startswith("bare") and value != "false":
            return True
        is_worktree_setting = name.startswith("worktree") and not name.startswith("worktreeconfig")
        if is_worktree_setting and os.path.realpath(os.path.join(layout.git_directory, value)) != root:
            return True
    return False


def _scan_layout_settings(config_path: str) -> list[tuple[str, str]]:
    """Return the lowercase name and unparsed value of each variable that starts with `bare` or `worktree`.

    Git does not follow includes for these settings. Sections are ignored, because a false match only starts git.
    """
    settings = []
    for line in read_file(config_path).decode(errors="surrogateescape").replace("\0", "").split("\n"):
        text_before_value, _, value = line.partition("=")
        name = text_before_value.rpartition("]")[2].strip().lower()
        if name.startswith(("bare", "worktree")):
            settings.append((name, value.strip()))
    return settings
