"""Open a SQLite file that may be missing, corrupt, of another schema version, or on a read-only disk.

`sqlite3` re-exports `_sqlite3` and adds date adapters, which take a twentieth of a hook's run time to import. So hook
code imports `sqlite3` lazily, for its exception types, and connects through this module.
"""

import _sqlite3
import os
lazy import sqlite3
lazy from contextlib import closing, suppress

from mindsave_git.util.files import apply_shared_permissions, create_directories, remove_file
lazy from mindsave_git.index.connection_pool import ConnectionPool

IN_MEMORY = ":memory:"

# The SQL is constant, so SQLITE_ERROR (no such table) and SQLITE_CONSTRAINT also mean that the file is corrupt.
_CORRUPTION_CODES = (_sqlite3.SQLITE_CORRUPT, _sqlite3.SQLITE_NOTADB, _sqlite3.SQLITE_ERROR, _sqlite3.SQLITE_CONSTRAINT)
_PRIMARY_CODE_MASK = 0xFF


class UnusableDatabaseError(_sqlite3.DatabaseError):
    """The file has another schema version, or a row that cannot be decoded."""


def open_database(
    path: str,
    schema: str,
    schema_version: int,
    lock_timeout: float,
    migrate: bool = False,
    pool: ConnectionPool | None = None,
) -> sqlite3.Connection:
    """Open or create `path`, and fall back to an in-memory database if it cannot be written.

    Raise a corruption error if the caller should delete the file, and a busy error after `lock_timeout` seconds.
    Another schema version counts as corruption, unless `migrate` is set. Pass the same `pool` to `close_database`.
    """
    if pool:
        return pool.acquire_connection(path, lambda: open_database(path, schema, schema_version, lock_timeout, migrate))
    if path == IN_MEMORY or not _prepare_directory(path):
        return _create_in_memory_database(schema)
    is_new = not os.path.exists(path)
    connection = _sqlite3.connect(path, timeout=lock_timeout, isolation_level=None)
    if is_new:
        apply_shared_permissions(path)
    try:
        _initialize_schema(connection, schema, schema_version, migrate)
    except sqlite3.Error as error:
        connection.close()
        can_delete = os.access(os.path.dirname(path), os.W_OK)
        if is_busy_error(error) or (is_corruption_error(error) and can_delete):
            raise
        return _create_in_memory_database(schema)
    return connection


def close_database(connection: sqlite3.Connection, pool: ConnectionPool | None) -> None:
    """Roll back an open transaction, and close `connection` or return it to `pool`."""
    if pool:
        pool.release_connection(connection)
    else:
        connection.close()


def _prepare_directory(path: str) -> bool:
    """Create the parent directory, and return whether `path` exists or can be created."""
    directory = os.path.dirname(path)
    try:
        create_directories(directory)
    except OSError:
        return False
    return os.access(directory, os.W_OK) or os.path.exists(path)


def _initialize_schema(connection: sqlite3.Connection, schema: str, schema_version: int, migrate: bool) -> None:
    (file_version,) = connection.execute("PRAGMA user_version").fetchone()
    if file_version == schema_version:
        return
    if migrate:
        migrate_tables(connection, schema, schema_version)
    elif file_version == 0:
        connection.executescript(f"BEGIN IMMEDIATE; {schema}; PRAGMA user_version = {schema_version}; COMMIT")
    else:
        raise UnusableDatabaseError(f"the database has schema version {file_version}, expected {schema_version}")


def migrate_tables(connection: sqlite3.Connection, schema: str, schema_version: int) -> None:
    """Make each table of `schema` have all of its columns, and keep the rows. Further tables and columns are kept."""
    with closing(_create_in_memory_database(schema)) as template:
        tables = [name for (name,) in template.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
        columns_by_table = {table: _list_columns(template, table) for table in tables}
    connection.executescript(f"BEGIN IMMEDIATE; {schema};")
    for table, columns in columns_by_table.items():
        for column in columns - _list_columns(connection, table):
            connection.execute(f"ALTER TABLE {table} ADD COLUMN {column}")
    connection.execute(f"PRAGMA user_version = {schema_version}")
    connection.execute("COMMIT")


def _list_columns(connection: sqlite3.Connection, table: str) -> set[str]:
    return {name for (name,) in connection.execute("SELECT name FROM pragma_table_info(?)", (table,))}


def _create_in_memory_database(schema: str) -> sqlite3.Connection:
    connection = _sqlite3.connect(IN_MEMORY, isolation_level=None)
    connection.executescript(schema)
    return connection


def _get_primary_code(error: sqlite3.Error) -> int | None:
    """Return None if the error came from Python and not from SQLite."""
    if not hasattr(error, "sqlite_errorcode"):
        return None
    return error.sqlite_errorcode & _PRIMARY_CODE_MASK


def is_busy_error(error: sqlite3.Error) -> bool:
    return _get_primary_code(error) == sqlite3.SQLITE_BUSY


def is_corruption_error(error: sqlite3.Error) -> bool:
    """Return whether deleting the file would fix `error`."""
    code = _get_primary_code(error)
    if code is None:
        # The sqlite3 module raises `OperationalError` without a code for a value that is not UTF-8.
        return isinstance(error, UnusableDatabaseError | sqlite3.OperationalError)
    return code in _CORRUPTION_CODES


def passes_integrity_check(path: str) -> bool:
    """A missing, locked or unreadable file passes, because deleting it would not help."""
    if not os.path.exists(path):
        return True
    with closing(_sqlite3.connect(path)) as connection:
        try:
            (result,) = connection.execute("PRAGMA quick_check").fetchone()
        except sqlite3.Error as error:
            return not is_corruption_error(error)
    return bool(result == "ok")


def delete_database(path: str) -> None:
    for file_path in (path + "-journal", path):
        with suppress(OSError):
            remove_file(file_path)
