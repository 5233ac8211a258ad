"""What each worktree has learned from its rule files, so that a hook detects a change without reading them."""

import os
lazy from collections.abc import Iterable

from mindsave_git.capture.rule_file_paths import list_project_rule_files, list_standard_rule_files
from mindsave_git.util.files import get_stat_signature, read_state_file, write_state_file
lazy from mindsave_git.git.repository import STATE_DIRECTORY_NAME, Repository

_STATE_FILE_NAME = "rule-files.json"


class RuleFileState:
    def __init__(self, repository: Repository) -> None:
        self._repository = repository
        self._path = os.path.join(repository.worktree_state_directory, _STATE_FILE_NAME)
        state = read_state_file(self._path)
        # None until the files have been listed in this worktree.
        self.branch: str | None = state.get("branch")
        self.signatures: dict[str, str] = state.get("signatures", {})
        # A digest for each rule that the files stated. An id would keep words of a purged text.
        self.rule_digests: list[str] = state.get("rule_digests", [])

    def read_signatures(self, extra_paths: Iterable[str] = (), *, search_project: bool = False) -> dict[str, str]:
        """Return the current signature of each existing file: the known ones, the standard ones and `extra_paths`.

        With `search_project`, git also lists the rule files in subdirectories.
        """
        root = self._repository.base_directory
        paths = {*self.signatures, *extra_paths, *list_standard_rule_files(root)}
        if search_project:
            paths.update(list_project_rule_files(self._repository))
        signatures = {path: get_stat_signature(os.path.join(root, path)) for path in paths}
        return {path: signature for path, signature in signatures.items() if signature}

    def write_state(self, signatures: dict[str, str], rule_digests: Iterable[str]) -> None:
        branch = self._repository.refs.current_branch
        state = {"branch": branch, "signatures": signatures, "rule_digests": sorted(rule_digests)}
        write_state_file(self._path, state, flush=False)

    def read_other_worktree_digests(self) -> set[str]:
        """Return the `rule_digests` of the clone's other worktrees, which share the private store."""
        common_directory = self._repository.common_directory
        git_directories = [common_directory]
        worktrees_directory = os.path.join(common_directory, "worktrees")
        if os.path.isdir(worktrees_directory):
            git_directories += [entry.path for entry in os.scandir(worktrees_directory)]
        digests = set()
        for git_directory in git_directories:
            if os.path.realpath(git_directory) != os.path.realpath(self._repository.git_directory):
                state = read_state_file(os.path.join(git_directory, STATE_DIRECTORY_NAME, _STATE_FILE_NAME))
                digests.update(state.get("rule_digests", ()))
        return digests
