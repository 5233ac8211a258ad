"""A journal of another schema version keeps its sessions and events."""

import sqlite3
from contextlib import closing

import pytest


@pytest.mark.parametrize(
    "statement",
    [
        "PRAGMA user_version = 99",
        "PRAGMA user_version = 0",
        "PRAGMA user_version = 2; ALTER TABLE events ADD COLUMN future; ALTER TABLE sessions ADD COLUMN future",
        "PRAGMA user_version = 2; ALTER TABLE events DROP COLUMN session",
        "ALTER TABLE events DROP COLUMN session",
        "PRAGMA user_version = 2; INSERT INTO sessions VALUES ('other', 9e9, '{\"format\": 2}')",
    ],
)
def test_journal_is_migrated_with_its_records(repo, memory, statement):
    memory.reject("Redis", "one more service")
    memory.check(command="pip install redis")
    session_id = memory.start_session()["id"]
    with closing(sqlite3.connect(repo.path / ".git/mindsave/journal.sqlite")) as connection:
        connection.executescript(statement)

    memory.snapshot_stats()
    memory.check(command="pip install redis")

    assert memory.status()["repeats_stopped"] == 2
    assert memory.start_session()["id"] == session_id
