"""The manifest of the files that `init` writes in a working tree."""

import os
from contextlib import suppress

from mindsave_git.clients.event import JsonObject
from mindsave_git.errors import BadInput
from mindsave_git.git.repository import STATE_DIRECTORY_NAME, Repository
from mindsave_git.git.worktree import is_ignored, list_files
from mindsave_git.setup.excludes import write_excluded_paths
from mindsave_git.setup.manifest import InstallManifest
from mindsave_git.util.files import read_state_file, remove_file, write_state_file


class ProjectManifest(InstallManifest):
    """The installed state of one worktree. Every path is relative to its root."""

    init_command = "init"

    def __init__(self, repository: Repository) -> None:
        super().__init__(_get_manifest_path(repository.git_directory), repository.root or "")
        self.repository = repository
        # The pip requirement from which the CI workflow installs this package.
        self.install_source: str | None = self._stored_values.get("source")
        self._excluded_paths: list[str] = self._stored_values.get("excluded", [])

    def expand_path(self, path: str) -> str:
        return os.path.join(self.root, path)

    def is_local_file(self, path: str) -> bool:
        if list_files(self.repository, f":(literal){path}") or os.path.islink(self.expand_path(path)):
            return False
        if path in self._excluded_paths or not os.path.exists(self._resolve_path(path)):
            return True
        return is_ignored(self.repository, path)

    def exclude_path(self, path: str) -> None:
        """Make git ignore `path` from the next `save_manifest` on."""
        if path not in self._excluded_paths:
            self._excluded_paths.append(path)

    def _resolve_path(self, path: str) -> str:
        """Raise `BadInput` if `path` leaves the working tree."""
        absolute_path = super()._resolve_path(path)
        relative_path = self.repository.get_relative_path(absolute_path)
        if not relative_path or relative_path.startswith(".git/"):
            raise BadInput(f"{path} is a symbolic link to a path outside the working tree")
        return absolute_path

    def _record_new_file(self, path: str, exclude_from_git: bool) -> None:
        if exclude_from_git:
            self.exclude_path(path)

    def _remove_file(self, absolute_path: str) -> None:
        """Remove the directories that are then empty too."""
        super()._remove_file(absolute_path)
        with suppress(OSError):
            os.removedirs(os.path.dirname(absolute_path))

    def _write_manifest(self, values: JsonObject) -> None:
        values["excluded"] = self._excluded_paths
        if self.install_source:
            values["source"] = self.install_source
        write_state_file(self._path, values)
        self._update_exclude_file()

    def _delete_manifest(self) -> None:
        remove_file(self._path)
        self._update_exclude_file()

    def _update_exclude_file(self) -> None:
        """Exclude the paths in the manifests of all worktrees, because they share one exclude file."""
        excluded_paths: set[str] = set()
        for git_directory in _list_git_directories(self.repository):
            excluded_paths.update(read_state_file(_get_manifest_path(git_directory)).get("excluded", ()))
        write_excluded_paths(self.repository, excluded_paths)


def _get_manifest_path(git_directory: str) -> str:
    return os.path.join(git_directory, STATE_DIRECTORY_NAME, "setup.json")


def _list_git_directories(repository: Repository) -> list[str]:
    """Return the git directories of the main worktree and of each linked worktree."""
    git_directories = [repository.common_directory]
    worktrees_directory = os.path.join(repository.common_directory, "worktrees")
    if os.path.isdir(worktrees_directory):
        git_directories += [os.path.join(worktrees_directory, name) for name in os.listdir(worktrees_directory)]
    return git_directories
