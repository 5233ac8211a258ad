"""Find a git repository, and give access to its directories, refs, config and commands."""

import os
from functools import cached_property

from mindsave_git.git.layout import Layout, find_layout, read_common_directory
from mindsave_git.git.refs import RefReader
from mindsave_git.util.files import find_sharing_setting, read_file, register_git_directory
from mindsave_git.util.platform_paths import convert_to_native_path
lazy from mindsave_git.errors import MindsaveError
lazy from mindsave_git.git.command import Environment, GitRunner
lazy from mindsave_git.git.config import GitConfig
lazy from mindsave_git.git.discovery import query_layout
lazy from mindsave_git.git.query_cache import QueryCache
lazy from mindsave_git.util.path_spelling import resolve_relative_spelling

STATE_DIRECTORY_NAME = "mindsave"

# Inside a git hook, the inherited values of these variables describe the user's repository.
_REPOSITORY_VARIABLES = ("GIT_WORK_TREE", "GIT_REFERENCE_BACKEND", "GIT_QUARANTINE_PATH", "GIT_SHALLOW_FILE")


class Repository:
    def __init__(
        self,
        git_directory: str,
        root: str | None = None,
        *,
        is_internal: bool = False,
        common_directory: str | None = None,
        is_discoverable: bool = True,
    ) -> None:
        """`root` is the top of the working tree. An internal repository exists only to store memory.

        `is_discoverable` means that git finds the repository from `base_directory` without `GIT_DIR`.
        """
        self.git_directory = git_directory
        self.root = root
        # The id of the worktree that queued a write, which may have been removed since.
        self.worktree_id_override = ""
        self.is_internal = is_internal
        if is_internal:
            common_directory = git_directory
        self.common_directory = common_directory or read_common_directory(git_directory)
        self._is_discoverable = is_discoverable
        # All worktrees share the first directory. Each has its own second directory.
        self.state_directory = os.path.join(self.common_directory, STATE_DIRECTORY_NAME)
        self.worktree_state_directory = os.path.join(git_directory, STATE_DIRECTORY_NAME)
        self.refs = RefReader(
            git_directory, self.common_directory, lambda: self._cache, lambda: self.git, self._read_ref_storage_setting
        )
        if not is_internal:
            register_git_directory(self.common_directory, self._read_sharing_setting)

    @property
    def base_directory(self) -> str:
        """The top of the working tree, or the git directory if there is no working tree."""
        return self.root or self.git_directory

    @cached_property
    def _cache(self) -> QueryCache:
        return QueryCache(self.worktree_state_directory, self.state_directory)

    @cached_property
    def config(self) -> GitConfig:
        return GitConfig(self.git_directory, self.common_directory, self.base_directory, self._cache, lambda: self.git)

    @cached_property
    def git(self) -> GitRunner:
        if self.is_internal:
            return GitRunner(os.getcwd(), self._build_internal_environment(), self._get_config_overrides)
        return GitRunner(self.base_directory, self._build_project_environment(), self._get_config_overrides)

    def get_relative_path(self, path: str, cwd: str = "") -> str | None:
        """Convert `path`, relative to `cwd`, to a path from the root. Return None if it is outside the working tree.

        If the file system ignores case or Unicode normalization, existing components get their spelling on disk.
        """
        directory, name = os.path.split(os.path.normpath(os.path.join(cwd, convert_to_native_path(path))))
        absolute_path = os.path.join(os.path.realpath(directory), name)
        root_prefix = os.path.join(self.base_directory, "")
        if _may_have_other_spelling(absolute_path, root_prefix):
            return resolve_relative_spelling(absolute_path, self.base_directory)
        if not os.path.join(absolute_path, "").startswith(root_prefix):
            return None
        return absolute_path[len(root_prefix) :].replace(os.sep, "/")

    def _build_internal_environment(self) -> Environment:
        environment: Environment = dict.fromkeys(_REPOSITORY_VARIABLES)
        environment["GIT_DIR"] = self.git_directory
        environment["GIT_COMMON_DIR"] = self.git_directory
        environment["GIT_OBJECT_DIRECTORY"] = os.path.join(self.git_directory, "objects")
        environment["GIT_INDEX_FILE"] = os.path.join(self.git_directory, "index")
        return environment

    def _build_project_environment(self) -> Environment:
        """Replace the inherited locations, which may be relative to another directory."""
        environment: Environment = {"GIT_DIR": None, "GIT_WORK_TREE": None, "GIT_COMMON_DIR": None}
        if self._is_discoverable:
            return environment
        environment["GIT_DIR"] = self.git_directory
        environment["GIT_WORK_TREE"] = self.root
        # With `GIT_DIR` alone, git would use its working directory as the working tree.
        environment["GIT_IMPLICIT_WORK_TREE"] = "0"
        if os.environ.get("GIT_COMMON_DIR"):
            environment["GIT_COMMON_DIR"] = self.common_directory
        return environment

    def _get_config_overrides(self) -> dict[str, str]:
        """Return the settings for a git command that can write or run a hook."""
        # Git 2.54 can disable a config-based hook only by name. An empty value clears the hook's events.
        overrides = dict.fromkeys(self.config.list_hook_event_keys(), "")
        if self.config.uses_builtin_fsmonitor():
            overrides["core.fsmonitor"] = "true"
        # The private store is inside the user's git directory, and has the same permissions.
        sharing_setting = find_sharing_setting(self.git_directory)
        if self.is_internal and sharing_setting:
            overrides["core.sharedRepository"] = sharing_setting
        return overrides

    def _read_ref_storage_setting(self) -> str:
        """Return an empty string without a config query if the repository uses the default ref storage."""
        if self.is_internal:
            has_reftable = os.path.exists(os.path.join(self.git_directory, "reftable", "tables.list"))
            return "reftable" if has_reftable else ""
        config_content = read_file(os.path.join(self.common_directory, "config"))
        if "GIT_REFERENCE_BACKEND" not in os.environ and b"refstorage" not in config_content.lower():
            return ""
        return self.config.get_ref_storage_setting()

    def _read_sharing_setting(self) -> str:
        """Return an empty string if git cannot read the config, so that this error can still be logged to a file."""
        try:
            return self.config.get_value("core.sharedrepository") or ""
        except MindsaveError:
            return ""


def find_repository(start_directory: str) -> Repository | None:
    """Return the repository that git would use in `start_directory`. Start git only for an unusual layout.

    Raise `UnsafeRepositoryError` if git refuses the repository, and `BadInput` if its `.git` is invalid.
    """
    layout = find_layout(start_directory)
    if layout is None:
        return None
    if isinstance(layout, Layout):
        return Repository(layout.git_directory, layout.root, common_directory=layout.common_directory)
    layout = query_layout(layout, STATE_DIRECTORY_NAME)
    if layout is None:
        return None
    return Repository(
        layout.git_directory, layout.root, common_directory=layout.common_directory, is_discoverable=False
    )


def _may_have_other_spelling(absolute_path: str, root_prefix: str) -> bool:
    """Return whether the file system may store `absolute_path` in another spelling. This costs at most one `lstat`."""
    directory_path = os.path.join(absolute_path, "")
    if not directory_path.startswith(root_prefix):
        is_ascii = directory_path.isascii() and root_prefix.isascii()
        return not is_ascii or directory_path.lower().startswith(root_prefix.lower())
    relative_path = absolute_path[len(root_prefix) :]
    if not relative_path.isascii():
        return True
    first_name = relative_path.partition(os.sep)[0]
    return bool(first_name) and os.path.lexists(root_prefix + first_name.swapcase())
