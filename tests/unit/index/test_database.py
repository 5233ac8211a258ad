"""The classification of SQLite errors, which decides whether a file is deleted."""

import sqlite3
from contextlib import closing

import pytest

from mindsave_git.index.database import is_busy_error, is_corruption_error, open_database, passes_integrity_check

SCHEMA = "CREATE TABLE IF NOT EXISTS items (value TEXT)"


@pytest.fixture
def path(tmp_path):
    return str(tmp_path / "test.sqlite")


@pytest.fixture
def connection(path):
    with closing(open_database(path, SCHEMA, schema_version=1, lock_timeout=0)) as connection:
        yield connection


def capture_error(function, *arguments):
    with pytest.raises(sqlite3.Error) as error_info:
        function(*arguments)
    return error_info.value


def test_file_that_is_not_a_database_is_corrupt(path):
    with open(path, "wb") as file:
        file.write(b"not a database" * 100)

    assert is_corruption_error(capture_error(open_database, path, SCHEMA, 1, 0))
    assert not passes_integrity_check(path)


def test_other_schema_version_counts_as_corrupt(path, connection):
    assert is_corruption_error(capture_error(open_database, path, SCHEMA, 2, 0))


def test_missing_table_counts_as_corrupt(connection):
    assert is_corruption_error(capture_error(connection.execute, "SELECT * FROM missing"))


def test_value_that_is_not_utf_8_counts_as_corrupt(connection):
    error = capture_error(lambda: connection.execute("SELECT CAST(x'ff' AS TEXT)").fetchall())

    assert is_corruption_error(error)


def test_locked_database_is_busy_and_not_corrupt(path, connection):
    connection.execute("BEGIN EXCLUSIVE")

    error = capture_error(open_database, path, SCHEMA, 1, 0)

    assert is_busy_error(error)
    assert not is_corruption_error(error)


def test_full_database_is_not_corrupt(connection):
    connection.execute("PRAGMA max_page_count = 2")

    assert not is_corruption_error(capture_error(connection.execute, "INSERT INTO items VALUES (zeroblob(100000))"))


def test_use_after_close_is_not_corruption(connection):
    connection.close()

    assert not is_corruption_error(capture_error(connection.execute, "SELECT 1"))
