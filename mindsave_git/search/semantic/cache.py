"""The vectors of one store for one model, in SQLite. The file can be deleted."""

import json
import os
import sqlite3
lazy from collections.abc import Iterable, Iterator

from mindsave_git.index.database import delete_database, is_corruption_error, open_database
from mindsave_git.storage.store import LOCK_TIMEOUT_SECONDS, Store

# An entry id, the digest of its passages, and one float32 vector for each passage.
type VectorRecord = tuple[str, bytes, bytes]

_SCHEMA_VERSION = 1
# AUTOINCREMENT never reuses a `sequence`, so a reader can request only the rows that it has not loaded.
_SCHEMA = """
CREATE TABLE IF NOT EXISTS meta (name TEXT PRIMARY KEY, value) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS vectors (sequence INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT UNIQUE, digest BLOB, data BLOB);
INSERT OR IGNORE INTO meta VALUES ('file_id', hex(randomblob(16))), ('revision', 0)
"""
_JSON_ITEMS = "(SELECT value FROM json_each(?))"


def get_cache_path(store: Store, model_key: str) -> str:
    return os.path.join(store.vector_directory, f"{model_key}.sqlite")


class VectorCache:
    def __init__(self, path: str) -> None:
        """Open or create `path`. Replace a file that is corrupt or has another schema version."""
        self._path = path
        try:
            self._connection = open_database(path, _SCHEMA, _SCHEMA_VERSION, LOCK_TIMEOUT_SECONDS)
        except sqlite3.Error as error:
            if not is_corruption_error(error):
                raise
            delete_database(path)
            self._connection = open_database(path, _SCHEMA, _SCHEMA_VERSION, LOCK_TIMEOUT_SECONDS)
        self._connection.execute("PRAGMA secure_delete = ON")

    def __enter__(self) -> VectorCache:
        return self

    def __exit__(self, error_type: object, error: BaseException | None, traceback: object) -> None:
        """Close the file. Delete it after a corruption error, so that the next update rebuilds it."""
        self._connection.close()
        if isinstance(error, sqlite3.Error) and is_corruption_error(error):
            delete_database(self._path)

    def get_file_id(self) -> str:
        """Return a random value that changes when the file is recreated."""
        return self._get_metadata("file_id")

    def get_revision(self) -> str:
        """Return a value that changes with each write of vectors."""
        return self._get_metadata("revision")

    def get_tip(self) -> str:
        """Return the commit whose entries are all embedded, or an empty string."""
        return self._get_metadata("tip")

    def set_tip(self, tip: str) -> None:
        self._connection.execute("REPLACE INTO meta VALUES ('tip', ?)", (tip,))

    def count_entries(self) -> int:
        return int(self._connection.execute("SELECT count(*) FROM vectors").fetchone()[0])

    def list_entry_ids(self) -> list[str]:
        return [entry_id for (entry_id,) in self._connection.execute("SELECT id FROM vectors")]

    def get_digests(self, entry_ids: Iterable[str]) -> dict[str, bytes]:
        query = f"SELECT id, digest FROM vectors WHERE id IN {_JSON_ITEMS}"
        return dict(self._connection.execute(query, (json.dumps(list(entry_ids)),)))

    def iter_rows_after(self, sequence: int) -> Iterator[tuple[int, str, bytes]]:
        """Yield the sequence number, entry id and vectors of each row that was written after `sequence`."""
        return self._connection.execute("SELECT sequence, id, data FROM vectors WHERE sequence > ?", (sequence,))

    def write_vectors(self, records: list[VectorRecord], removed_ids: list[str]) -> None:
        self._connection.execute("BEGIN IMMEDIATE")
        self._connection.execute(f"DELETE FROM vectors WHERE id IN {_JSON_ITEMS}", (json.dumps(removed_ids),))
        self._connection.executemany("REPLACE INTO vectors (id, digest, data) VALUES (?, ?, ?)", records)
        self._connection.execute("UPDATE meta SET value = value + 1 WHERE name = 'revision'")
        self._connection.execute("COMMIT")

    def _get_metadata(self, name: str) -> str:
        row = self._connection.execute("SELECT value FROM meta WHERE name = ?", (name,)).fetchone()
        return str(row[0]) if row else ""


def is_cache_current(store: Store, model_key: str) -> bool:
    """Return whether every entry of `store` is embedded. Create no file."""
    tip = store.read_tip()
    if not tip:
        return True
    path = get_cache_path(store, model_key)
    if not os.path.exists(path):
        return False
    with VectorCache(path) as cache:
        return cache.get_tip() == tip
