"""The `Memory` of one tool call, and the database connections that the server keeps between calls."""

import asyncio
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from mindsave_git.git.repository import Repository
from mindsave_git.index.connection_pool import ConnectionPool
from mindsave_git.memory import Memory
from mindsave_git.storage.store_set import StoreSet

_IDLE_TIMEOUT_SECONDS = 30.0


class ServerMemory(Memory):
    """Only the connections in `pool` outlive a call, so each call reads the current refs and config."""

    def __init__(self, pool: ConnectionPool | None = None, *, agent: str = "", session: str = "") -> None:
        super().__init__(agent=agent, session=session, anywhere=True)
        self.is_agent_caller = True
        # The repository that contains `path`, if this call has already found it.
        self.repository: Repository | None = None
        self._pool = pool

    def _create_store_set(self) -> StoreSet:
        return StoreSet(
            self.path, repository=self.repository, agent=self.agent, session_id=self.session, pool=self._pool
        )


class ServerConnections:
    """A connection pool that is emptied `idle_timeout_seconds` after the last call."""

    def __init__(self, idle_timeout_seconds: float = _IDLE_TIMEOUT_SECONDS) -> None:
        # Windows cannot delete an open file, so an idle connection would make `purge` leave its text in the index.
        self.pool = None if sys.platform == "win32" else ConnectionPool()
        self._idle_timeout_seconds = idle_timeout_seconds
        self._idle_timer: asyncio.TimerHandle | None = None

    @contextmanager
    def manage_call(self) -> Iterator[None]:
        """Restart the idle timer after a call. If the call raises, close the connections immediately."""
        if self._idle_timer:
            self._idle_timer.cancel()
        try:
            yield
        except BaseException:
            # The traceback can reference an unfinished cursor, which holds a read lock.
            self._close_connections()
            raise
        self._idle_timer = asyncio.get_running_loop().call_later(self._idle_timeout_seconds, self._close_connections)

    def _close_connections(self) -> None:
        if self.pool:
            self.pool.close_connections()
