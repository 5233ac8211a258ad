"""What a clone knows about its exchanges with the memory remote, kept in `sync.json`."""

import os

from mindsave_git.git.refs import DETACHED_HEAD
from mindsave_git.git.repository import Repository
from mindsave_git.storage.config import get_memory_remote
from mindsave_git.util.files import read_state_file, write_state_file

_MAX_MERGED_TIPS = 20
_MAX_PUSHED_BRANCHES = 100


class SyncState:
    def __init__(self, repository: Repository) -> None:
        self._path = os.path.join(repository.state_directory, "sync.json")
        state = read_state_file(self._path)
        # The latest remote tips that have been merged.
        self.merged_tips: list[str] = state.get("absorbed", [])
        # Branches that the remote has, although this clone has no tracking ref for them.
        self.pushed_branches: list[str] = state.get("pushed_branches", [])
        self.last_fetch_time: str = state.get("fetched", "")
        self.last_error: str = state.get("error", "")
        # If the remote's refusal in `last_error` has a known fix, the command and the ref that it refused.
        self.error_fix: str = state.get("fix", "")
        self.refused_ref: str = state.get("refused_ref", "")
        # The tip that `git filter-repo` replaced, once memory has been recovered from that rewrite.
        self.recovered_tip: str = state.get("recovered", "")

    def record_merged_tip(self, tip: str) -> None:
        if tip not in self.merged_tips:
            self._update_file(absorbed=[*self.merged_tips[-_MAX_MERGED_TIPS:], tip])

    def retain_merged_tips(self, existing_commits: set[str]) -> None:
        """Forget the tips that a purge has replaced."""
        if not existing_commits.issuperset(self.merged_tips):
            self._update_file(absorbed=[tip for tip in self.merged_tips if tip in existing_commits])

    def record_pushed_branches(self, branches: list[str]) -> None:
        self._update_file(pushed_branches=self.pushed_branches[-_MAX_PUSHED_BRANCHES:] + branches)

    def record_fetch(self, timestamp: str) -> None:
        self._update_file(fetched=timestamp)

    def record_push(self, timestamp: str) -> None:
        """A successful push also clears the last error."""
        self._update_file(fetched=timestamp, error="", fix="", refused_ref="")

    def record_error(self, redacted_message: str, fix: str = "", refused_ref: str = "") -> None:
        self._update_file(error=redacted_message, fix=fix, refused_ref=refused_ref)

    def record_recovery(self, replaced_tip: str) -> None:
        self._update_file(recovered=replaced_tip)

    def _update_file(self, **values: object) -> None:
        write_state_file(self._path, read_state_file(self._path) | values)


def is_branch_published(repository: Repository, branch: str) -> bool:
    """Return whether the memory remote is known to have `branch`. Without a remote, every branch counts."""
    remote_name = get_memory_remote(repository)
    if not remote_name:
        return True
    if branch != DETACHED_HEAD and repository.refs.read_ref(f"refs/remotes/{remote_name}/{branch}"):
        return True
    return branch in SyncState(repository).pushed_branches
