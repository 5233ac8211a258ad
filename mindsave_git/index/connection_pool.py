"""Reuse SQLite connections between the operations of a long-lived process, while their files are unchanged."""

import os
lazy import sqlite3
lazy from collections.abc import Callable


class _FileState:
    def __init__(self, path: str) -> None:
        """`inode` is None if `path` is missing. `signature` also changes with the content and the permissions."""
        self.path = path
        self.inode: tuple[int, int] | None = None
        self.signature: tuple[int, ...] = ()
        try:
            status = os.stat(path)
        except OSError:
            return
        self.inode = (status.st_dev, status.st_ino)
        self.signature = (*self.inode, status.st_size, status.st_mtime_ns, status.st_ctime_ns)


class ConnectionPool:
    """At most one idle connection for each path, with no transaction and no lock. Only one thread may use a pool."""

    def __init__(self) -> None:
        self._idle_connections: dict[str, tuple[sqlite3.Connection, _FileState]] = {}
        self._acquired_files: dict[sqlite3.Connection, _FileState] = {}

    def acquire_connection(self, path: str, connect: Callable[[], sqlite3.Connection]) -> sqlite3.Connection:
        """Return the idle connection to `path` if the file is unchanged since its release. Otherwise call `connect`."""
        file_state = _FileState(path)
        connection = self._take_idle_connection(file_state)
        if connection:
            self._acquired_files[connection] = file_state
            return connection
        connection = connect()
        if file_state.inode and _is_file_database(connection):
            self._acquired_files[connection] = file_state
        return connection

    def release_connection(self, connection: sqlite3.Connection) -> None:
        """Make `connection` idle. Close it instead if it has a transaction, or if its file was deleted or replaced."""
        acquired_state = self._acquired_files.pop(connection, None)
        if not acquired_state or connection.in_transaction or acquired_state.path in self._idle_connections:
            connection.close()
            return
        file_state = _FileState(acquired_state.path)
        if file_state.inode == acquired_state.inode:
            self._idle_connections[file_state.path] = (connection, file_state)
        else:
            connection.close()

    def close_connections(self) -> None:
        """Close the idle connections. An acquired connection is closed at its release."""
        for connection, _ in self._idle_connections.values():
            connection.close()
        self._idle_connections.clear()
        self._acquired_files.clear()

    def _take_idle_connection(self, file_state: _FileState) -> sqlite3.Connection | None:
        if file_state.path not in self._idle_connections:
            return None
        connection, released_state = self._idle_connections.pop(file_state.path)
        if released_state.signature == file_state.signature:
            return connection
        connection.close()
        return None


def _is_file_database(connection: sqlite3.Connection) -> bool:
    """An in-memory fallback must not outlive its operation, because the file can become usable."""
    _, _, file_path = connection.execute("PRAGMA database_list").fetchone()
    return bool(file_path)
