"""The current rules of a store whose index is stale, missing or unusable.

Only the rule files that differ from the stored index are read from git, so other entries cost almost nothing.
"""

from collections.abc import Iterable

from mindsave_git.entries.ids import parse_entry_path
from mindsave_git.entries.kinds import RULE_KINDS
from mindsave_git.entries.types import Entry
from mindsave_git.errors import GitFailed
from mindsave_git.git.objects import FileChange, list_changed_files
from mindsave_git.git.repository import Repository
from mindsave_git.index.database import IN_MEMORY
from mindsave_git.index.entry_index import EntryIndex
from mindsave_git.storage.index_update import apply_file_changes

_RULE_DIRECTORIES = tuple(f"{kind}s/" for kind in RULE_KINDS)


class RuleIndex(EntryIndex):
    """An in-memory index of the changed rules, over `base_index`. It supports only the queries of the guard."""

    def __init__(self, repository: Repository, base_index: EntryIndex | None, changes: list[FileChange]) -> None:
        super().__init__(IN_MEMORY, lock_timeout=0)
        self._base_index = None
        self._changed_entries = {parse_entry_path(change.path) for change in changes}
        self.begin_write()
        self._apply_readable_changes(repository, changes)
        self.commit_write()
        self._base_index = base_index

    def get_entries(self, entry_ids: Iterable[str]) -> list[Entry]:
        entry_ids = list(entry_ids)
        base_entries = self._base_index.get_entries(entry_ids) if self._base_index else []
        return self._select_unchanged(base_entries) + super().get_entries(entry_ids)

    def find_by_keys(self, keys: Iterable[str]) -> list[Entry]:
        keys = list(keys)
        base_entries = self._base_index.find_by_keys(keys) if self._base_index else []
        return self._select_unchanged(base_entries) + super().find_by_keys(keys)

    def get_count(self, counter: str) -> int:
        """Return an upper bound: a changed rule can count twice."""
        base_count = self._base_index.get_count(counter) if self._base_index else 0
        return base_count + super().get_count(counter)

    def _apply_readable_changes(self, repository: Repository, changes: list[FileChange]) -> None:
        """One corrupt object fails the read of all `changes`, so bisect them to skip only that file."""
        try:
            apply_file_changes(repository, self, changes)
        except GitFailed as error:
            if len(changes) == 1:
                self.set_file_error(changes[0].path, str(error), is_unreadable=True)
                return
            middle_index = len(changes) // 2
            self._apply_readable_changes(repository, changes[:middle_index])
            self._apply_readable_changes(repository, changes[middle_index:])

    def _select_unchanged(self, entries: list[Entry]) -> list[Entry]:
        return [entry for entry in entries if (entry["kind"], entry["id"]) not in self._changed_entries]


def build_rule_index(repository: Repository, base_index: EntryIndex | None, tip: str) -> RuleIndex:
    """Raise `GitFailed` if git cannot read `tip`."""
    base_tip = base_index.get_tip() if base_index else None
    if base_tip:
        try:
            return RuleIndex(repository, base_index, _list_rule_changes(repository, base_tip, tip))
        except GitFailed:
            pass  # The indexed commit no longer exists, as after a purge.
    return RuleIndex(repository, None, _list_rule_changes(repository, None, tip))


def _list_rule_changes(repository: Repository, old_commit: str | None, new_commit: str) -> list[FileChange]:
    changes = list_changed_files(repository, old_commit, new_commit)
    return [change for change in changes if change.path.startswith(_RULE_DIRECTORIES)]
