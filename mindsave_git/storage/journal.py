"""The clone's agent sessions and events: tool calls, blocked actions and skipped checks.

They are in SQLite and not in git, because a hook has no time for a commit and a git history cannot be bounded. They
never leave the clone.
"""

import json
import os
import time
lazy import sqlite3
lazy from collections.abc import Sequence
lazy from typing import Any, Literal

from mindsave_git.git.repository import Repository
from mindsave_git.index.database import (
    IN_MEMORY,
    close_database,
    delete_database,
    migrate_tables,
    open_database,
    passes_integrity_check,
)
from mindsave_git.storage.store import has_state
lazy from mindsave_git.index.connection_pool import ConnectionPool

MAX_EVENTS_PER_TYPE = 5000
MAX_SESSIONS = 200

# A tool call, an action that the guard blocked, an action that it could not check, a provisional rule's denial, and
# an agent session's first repeat of such an action.
type EventType = Literal["tool", "catch", "unchecked", "denial", "override"]
# `sessions.lifecycle` sets id, started_at, engine, worktree, ended and handed_over. The agent hooks add their state.
type SessionRecord = dict[str, Any]

_SCHEMA_VERSION = 1
_SCHEMA = """
CREATE TABLE IF NOT EXISTS sessions (id TEXT PRIMARY KEY, seen REAL, state TEXT);
CREATE TABLE IF NOT EXISTS events (
    type TEXT, n INTEGER, time REAL, session TEXT, subject TEXT, text TEXT, PRIMARY KEY (type, n)
) WITHOUT ROWID
"""
_EVENTS_BETWEEN_PRUNES = 100
_REQUIRED_SESSION_KEYS = {"id", "started_at", "engine", "worktree", "ended"}


class JournalEvent:
    def __init__(self, number: int, epoch_seconds: float, session_id: str, subject: str, text: str) -> None:
        """`number` counts the events of one type, from 1."""
        self.number = number
        self.epoch_seconds = epoch_seconds
        self.session_id = session_id
        self.subject = subject
        self.text = text


class SessionLifetime:
    def __init__(self, started_at: str, has_ended: bool) -> None:
        self.started_at = started_at
        self.has_ended = has_ended


class Journal:
    """A read never creates the file. In a repository that has no state yet, writes go to an in-memory database."""

    def __init__(self, repository: Repository | None, lock_timeout: float, pool: ConnectionPool | None = None) -> None:
        self._repository = repository
        self._path = os.path.join(repository.state_directory, "journal.sqlite") if repository else ""
        self._lock_timeout = lock_timeout
        self._pool = pool
        self._connection: sqlite3.Connection | None = None

    def close(self) -> None:
        if self._connection:
            close_database(self._connection, self._pool)
        self._connection = None

    def repair_database(self) -> None:
        """Delete a corrupt file. In an intact one, restore the tables and columns that are missing."""
        if not passes_integrity_check(self._path):
            delete_database(self._path)
        elif os.path.exists(self._path):
            migrate_tables(self._connect(), _SCHEMA, _SCHEMA_VERSION)

    def begin_write(self) -> None:
        """Take the write lock. Clients run hooks in parallel, and each reads a session before it writes it."""
        self._execute("BEGIN IMMEDIATE")

    def commit_write(self) -> None:
        self._connect().commit()

    def get_session(self, session_id: str) -> SessionRecord | None:
        rows = self._select("SELECT state FROM sessions WHERE id = ?", session_id)
        return _parse_session(rows[0][0]) if rows else None

    def get_session_lifetime(self, session_id: str) -> SessionLifetime | None:
        session = self.get_session(session_id)
        if not session:
            return None
        return SessionLifetime(session["started_at"], session["ended"])

    def list_sessions(self) -> list[SessionRecord]:
        """Return the sessions, most recently active first."""
        sessions = [_parse_session(state) for (state,) in self._select("SELECT state FROM sessions ORDER BY seen DESC")]
        return [session for session in sessions if session]

    def put_session(self, session: SessionRecord) -> None:
        # The session must sort as the latest even if the clock was ahead when another one was stored.
        seen_time = "max(?, (SELECT coalesce(max(seen), 0) + 0.001 FROM sessions))"
        statement = f"REPLACE INTO sessions (id, seen, state) VALUES (?, {seen_time}, ?)"
        self._execute(statement, session["id"], time.time(), json.dumps(session))

    def prune_sessions(self) -> None:
        newest_ids = "SELECT id FROM sessions ORDER BY seen DESC LIMIT ?"
        self._execute(f"DELETE FROM sessions WHERE id NOT IN ({newest_ids})", MAX_SESSIONS)

    def add_event(self, event_type: EventType, subject: str, redacted_text: str, session_id: str = "") -> None:
        statement = (
            "INSERT INTO events (type, n, time, session, subject, text) "
            "SELECT ?, coalesce(max(n), 0) + 1, ?, ?, ?, ? FROM events WHERE type = ?"
        )
        self._execute(statement, event_type, time.time(), session_id, subject, redacted_text, event_type)
        event_count = self.count_events(event_type)
        if event_count % _EVENTS_BETWEEN_PRUNES == 0:
            self._execute("DELETE FROM events WHERE type = ? AND n <= ?", event_type, event_count - MAX_EVENTS_PER_TYPE)

    def count_events(self, event_type: EventType) -> int:
        """Count every event that was added, including the pruned ones."""
        rows = self._select("SELECT coalesce(max(n), 0) FROM events WHERE type = ?", event_type)
        return int(rows[0][0]) if rows else 0

    def list_events(self, event_type: EventType, limit: int = -1, substrings: Sequence[str] = ()) -> list[JournalEvent]:
        """Return the events whose text contains all of `substrings`, newest first."""
        # SQLite tests the conditions in this order, and most rows fail the first `LIKE`.
        conditions = ["type = ?", *["text LIKE ?"] * len(substrings), "n + time IS NOT NULL", "text IS NOT NULL"]
        query = f"SELECT n, time, session, subject, text FROM events WHERE {' AND '.join(conditions)}"
        patterns = [f"%{substring}%" for substring in substrings]
        rows = self._select(f"{query} ORDER BY n DESC LIMIT ?", event_type, *patterns, limit)
        return [JournalEvent(*row) for row in rows]

    def list_session_events(self, event_type: EventType, session_id: str, subject: str) -> list[JournalEvent]:
        query = "SELECT n, time, session, subject, text FROM events WHERE type = ? AND session = ? AND subject = ?"
        return [JournalEvent(*row) for row in self._select(query, event_type, session_id, subject)]

    def delete_records_containing(self, phrase: str) -> None:
        self._execute("DELETE FROM events WHERE instr(subject || ' ' || text, ?)", phrase)
        json_escaped_phrase = json.dumps(phrase)[1:-1]
        self._execute("DELETE FROM sessions WHERE instr(state, ?)", json_escaped_phrase)

    def _select(self, query: str, *parameters: object) -> list[Any]:
        if not self._connection and not os.path.exists(self._path):
            return []
        return self._connect().execute(query, parameters).fetchall()

    def _execute(self, statement: str, *parameters: object) -> None:
        self._connect().execute(statement, parameters)

    def _connect(self) -> sqlite3.Connection:
        if not self._connection:
            path = self._path if self._repository and has_state(self._repository) else IN_MEMORY
            self._connection = open_database(
                path, _SCHEMA, _SCHEMA_VERSION, self._lock_timeout, migrate=True, pool=self._pool
            )
            self._connection.executescript("PRAGMA synchronous = OFF; PRAGMA secure_delete = ON")
        return self._connection


def _parse_session(state: str | None) -> SessionRecord | None:
    """Return None for a record that another journal version wrote in a form that this one cannot read."""
    try:
        session = json.loads(state or "")
    except ValueError:
        return None
    if isinstance(session, dict) and session.keys() >= _REQUIRED_SESSION_KEYS:
        return session
    return None
