"""The stores and the journal that one operation opens."""

import os
lazy import sqlite3
lazy from collections.abc import Callable, Iterator

from mindsave_git.git.repository import Repository, find_repository
from mindsave_git.storage.config import get_global_git_directory
from mindsave_git.storage.context import Context
from mindsave_git.storage.reader import EntryReader
from mindsave_git.storage.store import Store, get_lock_timeout, has_state
from mindsave_git.storage.write_queue import WRITE_KINDS, WriteKind
lazy from mindsave_git.entries.types import Scope
lazy from mindsave_git.index.connection_pool import ConnectionPool
lazy from mindsave_git.storage.journal import Journal
lazy from mindsave_git.storage.rule_reader import RuleReader


class StoreSet:
    """Code that writes takes a `StoreSet`. Code that only reads entries takes its `reader`."""

    def __init__(
        self,
        cwd: str,
        *,
        repository: Repository | None = None,
        agent: str = "",
        session_id: str = "",
        low_latency: bool = False,
        pool: ConnectionPool | None = None,
    ) -> None:
        """`repository` defaults to the one that contains `cwd`. Without one, the set has only the global store.

        No database is opened until it is read. With a `pool`, `close` returns the connections to it.
        """
        cwd = os.path.realpath(cwd)
        repository = repository or find_repository(cwd)
        global_repository = Repository(get_global_git_directory(), is_internal=True)
        self._stores: dict[Scope, Store] = {}
        if repository:
            private_repository = Repository(os.path.join(repository.state_directory, "private.git"), is_internal=True)
            self._stores["project"] = Store("project", repository, low_latency, pool)
            self._stores["private"] = Store("private", private_repository, low_latency, pool)
        self._stores["global"] = Store("global", global_repository, low_latency, pool)
        self._pool = pool
        self._journal: Journal | None = None
        self._rule_reader: RuleReader | None = None
        self.context = Context(
            cwd,
            repository,
            global_repository,
            lambda session_id: self.journal.get_session_lifetime(session_id),
            agent=agent,
            session_id=session_id,
            low_latency=low_latency,
        )
        self.reader = EntryReader(self.context, list(self._stores.values()))
        # The queued writes that must be committed before the operation reads. Only a restore needs snapshots in a hook.
        self.required_write_kinds: tuple[WriteKind, ...] = ("rules",) if low_latency else WRITE_KINDS
        # True once the operation has changed a store or a session.
        self.has_written = False

    @property
    def journal(self) -> Journal:
        if not self._journal:
            self._journal = Journal(self.context.repository, get_lock_timeout(self.context.low_latency), self._pool)
        return self._journal

    def __iter__(self) -> Iterator[Store]:
        return iter(self._stores.values())

    def get_store(self, scope: Scope) -> Store:
        """Raise `BadInput` for the project or private scope outside a repository."""
        if scope != "global":
            self.context.require_repository()
        return self._stores[scope]

    def query_rules[Result](self, query: Callable[[EntryReader], Result]) -> Result:
        """Run one of the guard's queries on the current rules, even if an index is stale, locked or corrupt."""
        if not self._rule_reader:
            self.reader.get_indexes()
            if not any(store.is_index_stale or store.unavailable_reason for store in self):
                try:
                    return query(self.reader)
                except sqlite3.OperationalError:
                    pass  # Another process has locked an index since it was opened.
            self._rule_reader = RuleReader(self.context, list(self))
        return self._rule_reader.run_query(query)

    def has_state(self) -> bool:
        return bool(self.context.repository and has_state(self.context.repository))

    def has_stale_index(self) -> bool:
        return any(store.is_index_stale for store in self)

    def close(self) -> None:
        """Close the databases. They are opened again at the next read."""
        for store in self:
            store.close_index()
        if self._journal:
            self._journal.close()
        if self._rule_reader:
            self._rule_reader.close()
        self._rule_reader = None

    def delete_corrupt_databases(self) -> None:
        """Delete every index, because it can be rebuilt. Repair the journal."""
        self.close()
        for store in self:
            store.delete_index()
        self.journal.repair_database()
