"""Read what `git filter-repo` reports about the memory ref."""

from mindsave_git.git.refs import MEMORY_REF
from mindsave_git.git.repository import Repository
from mindsave_git.storage.sync_state import SyncState
from mindsave_git.util.files import read_stripped_text

_REF_MAP_COLUMN_COUNT = 3


class RefRewrite:
    def __init__(self, old_tip: str, new_tip: str) -> None:
        """`new_tip` consists of zeros if the ref was deleted."""
        self.old_tip = old_tip
        self.new_tip = new_tip


def find_filter_repo_rewrite(repository: Repository) -> RefRewrite | None:
    """Return what `git filter-repo` did to the memory ref, unless that has been recovered."""
    for line in read_stripped_text(repository.common_directory, "filter-repo", "ref-map").splitlines():
        columns = line.split()
        if len(columns) != _REF_MAP_COLUMN_COUNT or columns[-1] != MEMORY_REF:
            continue
        old_tip, new_tip, _ = columns
        if old_tip not in (new_tip, SyncState(repository).recovered_tip):
            return RefRewrite(old_tip, new_tip)
    return None
