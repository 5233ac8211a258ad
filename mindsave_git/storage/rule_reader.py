"""Read the rules for the guard when an index is stale or unusable."""

import sqlite3
from collections.abc import Callable

from mindsave_git.entries.types import Scope
from mindsave_git.errors import GitFailed
from mindsave_git.index.entry_index import EntryIndex
from mindsave_git.storage.context import Context
from mindsave_git.storage.reader import EntryReader
from mindsave_git.storage.rule_index import build_rule_index
from mindsave_git.storage.store import Store
from mindsave_git.util.text import format_count


class RuleReader(EntryReader):
    """Reads from git the rules that an index lacks. If git fails too, it adds a `check_skipped` notice."""

    def __init__(self, context: Context, stores: list[Store]) -> None:
        super().__init__(context, stores)
        self._uses_stored_indexes = True
        self._rule_indexes: dict[Scope, EntryIndex] | None = None

    def run_query[Result](self, query: Callable[[EntryReader], Result]) -> Result:
        """Run `query`. If a stored index is locked or corrupt, run it again on the rules in git alone."""
        try:
            return query(self)
        except sqlite3.Error:
            self._uses_stored_indexes = False
            self.close()
            return query(self)

    def close(self) -> None:
        for index in (self._rule_indexes or {}).values():
            index.close()
        self._rule_indexes = None

    def get_indexes(self) -> dict[Scope, EntryIndex]:
        if self._rule_indexes is None:
            rule_indexes = {store.scope: self._open_rule_index(store) for store in self._stores}
            self._rule_indexes = {scope: index for scope, index in rule_indexes.items() if index}
        return self._rule_indexes

    def _require_project_store(self) -> None:
        """`_open_rule_index` reports an unreadable store."""

    def _open_rule_index(self, store: Store) -> EntryIndex | None:
        stored_index = store.open_stored_index() if self._uses_stored_indexes else None
        try:
            tip = store.read_tip()
            if not tip or (stored_index and stored_index.get_tip() == tip):
                return stored_index if tip else None
            rule_index = build_rule_index(store.repository, stored_index, tip)
        except (OSError, GitFailed) as error:
            if store.scope == "project" and not stored_index and not self.context.low_latency:
                raise GitFailed(f"cannot read the project's rules ({error}). Run `git mindsave doctor`.") from None
            rules = "the latest rules" if stored_index else "the rules"
            message = f"not checked: {rules} in {store.scope} memory cannot be read. Run `git mindsave doctor`."
            self.context.notices.add(message, "check_skipped")
            return stored_index
        report_unreadable_failures(self.context, store.scope, rule_index)
        return rule_index


def report_unreadable_failures(context: Context, scope: Scope, index: EntryIndex) -> None:
    """Add a notice, which the guard shows in every call, if `index` lacks a failure because of a damaged object."""
    paths = [path for path in index.list_unreadable_paths() if path.startswith("failures/")]
    if paths:
        message = (
            f"not enforced: {format_count(len(paths), 'failure')} in {scope} memory with a missing or corrupt git "
            "object. Run `git mindsave doctor`."
        )
        context.notices.add(message, "store_unavailable")
