"""The entries of one store in SQLite, as of one commit. Git is the source of truth, so the file can be deleted."""

import json
lazy import sqlite3
lazy from collections import Counter
lazy from collections.abc import Iterable, Sequence

from mindsave_git.index.database import (
    IN_MEMORY,
    UnusableDatabaseError,
    is_busy_error,
    is_corruption_error,
    open_database,
)
from mindsave_git.index.keys import COUNTED_PREFIXES, LANGUAGE_TOKEN_PREFIX, SEARCHABLE_COUNTER, TOKEN_COUNTER
lazy from mindsave_git.entries.types import Entry, Kind
lazy from mindsave_git.index.rows import build_search_text, compute_key_weights
lazy from mindsave_git.util.text import replace_surrogates

# Raise this when the schema, `keys`, `rows`, `tokenizer` or the lookup keys of `matchers` change.
SCHEMA_VERSION = 8
NO_LIMIT = -1

# The column `n` is an entry's row id in every table.
_SCHEMA = """
CREATE TABLE IF NOT EXISTS meta (name TEXT PRIMARY KEY, value) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS entries (n INTEGER PRIMARY KEY, id TEXT UNIQUE, body TEXT);
CREATE TABLE IF NOT EXISTS keys (key TEXT, weight REAL, n INTEGER, PRIMARY KEY (key, weight, n)) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS counts (key TEXT PRIMARY KEY, count INTEGER) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS problems (path TEXT PRIMARY KEY, message TEXT, is_unreadable INTEGER) WITHOUT ROWID;
CREATE VIRTUAL TABLE IF NOT EXISTS search USING fts5(words, detail=none, columnsize=0, tokenize="ascii tokenchars '+#'")
"""
_TABLES = ("meta", "entries", "keys", "counts", "problems", "search")
# A list parameter is passed as one JSON array.
_JSON_ITEMS = "(SELECT value FROM json_each(?))"
_LAST_CHARACTER = "\U0010ffff"
_MAX_LISTED_FILE_ERRORS = 1000

# The key, the weight and the row id.
type _KeyRow = tuple[str, float, int]


class EntryIndex:
    def __init__(self, path: str, lock_timeout: float) -> None:
        self._path = path
        self._connection = open_database(path, _SCHEMA, SCHEMA_VERSION, lock_timeout)
        self._counter_deltas: dict[str, int] = {}
        # The counters are read together, and kept until the next write.
        self._counts: dict[str, int] | None = None

    def close(self) -> None:
        self._connection.close()

    def get_tip(self) -> str | None:
        """Return the commit whose entries are indexed."""
        row = self._connection.execute("SELECT value FROM meta WHERE name = 'tip'").fetchone()
        return row[0] if row else None

    def get_entries(self, entry_ids: Iterable[str]) -> list[Entry]:
        return self._load_entries(f"SELECT body FROM entries WHERE id IN {_JSON_ITEMS}", json.dumps(list(entry_ids)))

    def has_any_entry(self, entry_ids: Iterable[str]) -> bool:
        query = f"SELECT 1 FROM entries WHERE id IN {_JSON_ITEMS} LIMIT 1"
        return bool(self._connection.execute(query, (json.dumps(list(entry_ids)),)).fetchone())

    def get_entry_kind(self, entry_id: str) -> Kind | None:
        row = self._connection.execute(
            "SELECT json_extract(body, '$.kind') FROM entries WHERE id = ?", (entry_id,)
        ).fetchone()
        return row[0] if row else None

    def get_by_row_ids(self, row_ids: list[int]) -> dict[int, Entry]:
        rows = self._connection.execute(f"SELECT n, body FROM entries WHERE n IN {_JSON_ITEMS}", (json.dumps(row_ids),))
        return {row_id: json.loads(body) for row_id, body in rows}

    def find_by_key(self, key: str, limit: int = NO_LIMIT) -> list[Entry]:
        """Return the entries under `key`, by descending weight."""
        query = "SELECT body FROM keys JOIN entries USING (n) WHERE key = ? ORDER BY weight DESC LIMIT ?"
        return self._load_entries(query, key, limit)

    def find_by_keys(self, keys: Iterable[str]) -> list[Entry]:
        query = f"SELECT body FROM entries WHERE n IN (SELECT n FROM keys WHERE key IN {_JSON_ITEMS})"
        return self._load_entries(query, json.dumps(list(keys)))

    def find_top_by_keys(self, keys: Iterable[str], limit_per_key: int) -> list[Entry]:
        top_row_ids = "SELECT n FROM keys WHERE key = requested.value ORDER BY weight DESC LIMIT ?"
        query = f"SELECT body FROM json_each(?) requested, entries WHERE n IN ({top_row_ids})"
        return self._load_entries(query, json.dumps(list(keys)), limit_per_key)

    def find_ids_by_key(self, key: str) -> list[str]:
        """Return the ids under `key`, by ascending weight."""
        query = "SELECT id FROM keys JOIN entries USING (n) WHERE key = ? ORDER BY weight"
        return [entry_id for (entry_id,) in self._connection.execute(query, (key,))]

    def find_ids_by_prefix(self, prefix: str, limit: int) -> list[str]:
        query = "SELECT id FROM entries WHERE id >= ? AND id < ? LIMIT ?"
        rows = self._connection.execute(query, (prefix, prefix + _LAST_CHARACTER, limit))
        return [entry_id for (entry_id,) in rows]

    def count_by_key_suffix(self, prefix: str) -> dict[str, int]:
        """Count the entries under each key that starts with `prefix`, by the remainder of the key."""
        query = "SELECT key, count(*) FROM keys WHERE key >= ? AND key < ? GROUP BY key"
        rows = self._connection.execute(query, (prefix, prefix + _LAST_CHARACTER))
        return {key.removeprefix(prefix): count for key, count in rows}

    def get_count(self, counter: str) -> int:
        """`counter` is a key with one of `COUNTED_PREFIXES`, a language filter, or a `_COUNTER` of `keys`."""
        if self._counts is None:
            self._counts = dict(self._connection.execute("SELECT key, count FROM counts"))
        return self._counts.get(counter, 0)

    def get_file_errors(self) -> dict[str, str]:
        """Return the error message of each file in the tree that is not a valid entry, by path."""
        return dict(self._connection.execute("SELECT path, message FROM problems LIMIT ?", (_MAX_LISTED_FILE_ERRORS,)))

    def list_unreadable_paths(self) -> list[str]:
        """Return the paths of the file errors whose cause is a missing or corrupt git object."""
        return [path for (path,) in self._connection.execute("SELECT path FROM problems WHERE is_unreadable")]

    def find_rows_with_tokens(self, tokens: list[str], limit: int, excluded_tokens: Iterable[str] = ()) -> list[int]:
        """Return the row ids of the entries that have all `tokens` and no `excluded_tokens`, latest indexed first."""
        exclusions = "".join(f' NOT "{token}"' for token in excluded_tokens)
        return self._find_matching_rows(_quote_tokens(tokens) + exclusions, limit)

    def find_rows_with_alternatives(self, groups: list[list[str]], tokens: list[str], limit: int) -> list[int]:
        """Like `find_rows_with_tokens`, but also require all tokens of one phrase from each of `groups`."""
        conditions = [_quote_tokens([token]) for token in tokens]
        for phrases in groups:
            conditions.append(" OR ".join(_quote_tokens(phrase.split()) for phrase in phrases))
        return self._find_matching_rows(" AND ".join(f"({condition})" for condition in conditions), limit)

    def _find_matching_rows(self, expression: str, limit: int) -> list[int]:
        matching_rows = "SELECT rowid n FROM search WHERE search MATCH ? ORDER BY 1 DESC LIMIT ?"
        cursor = self._connection.execute(f"SELECT json_group_array(n) FROM ({matching_rows})", (expression, limit))
        row_ids: list[int] = json.loads(cursor.fetchone()[0])
        return row_ids

    def get_search_texts(self, row_ids: list[int]) -> dict[int, str]:
        query = f"SELECT rowid, words FROM search WHERE rowid IN {_JSON_ITEMS}"
        return dict(self._connection.execute(query, (json.dumps(row_ids),)))

    def _load_entries(self, query: str, *parameters: object) -> list[Entry]:
        bodies = [body for (body,) in self._connection.execute(query, parameters)]
        try:
            entries: list[Entry] = json.loads(f"[{','.join(bodies)}]")
        except ValueError, TypeError:
            raise UnusableDatabaseError(f"{self._path} has a corrupt row") from None
        return entries

    def begin_write(self) -> None:
        """Take the write lock. It also serializes writers to the store, and is released if its process dies."""
        try:
            self._connection.executescript("PRAGMA synchronous = NORMAL; PRAGMA cache_size = -65536; BEGIN IMMEDIATE")
            # A read-only file fails only at an actual write.
            self._connection.execute("DELETE FROM meta WHERE name = ''")
        except sqlite3.OperationalError as error:
            if is_busy_error(error) or is_corruption_error(error):
                raise
            self._switch_to_in_memory_copy()
            self._connection.execute("BEGIN")

    def _switch_to_in_memory_copy(self) -> None:
        self._counter_deltas = {}
        self._connection.rollback()
        in_memory_connection = sqlite3.connect(IN_MEMORY, isolation_level=None)
        self._connection.backup(in_memory_connection)
        self._connection.close()
        self._connection = in_memory_connection

    def commit_write(self) -> None:
        statement = "INSERT INTO counts VALUES (?, ?) ON CONFLICT DO UPDATE SET count = count + excluded.count"
        self._connection.executemany(statement, self._counter_deltas.items())
        self._counter_deltas = {}
        self._counts = None
        self._connection.execute("COMMIT")

    def set_tip(self, tip: str | None) -> None:
        self._connection.execute("REPLACE INTO meta VALUES ('tip', ?)", (tip,))

    def set_file_error(self, path: str, message: str, is_unreadable: bool = False) -> None:
        row = (path, replace_surrogates(message), is_unreadable)
        self._connection.execute("REPLACE INTO problems VALUES (?, ?, ?)", row)

    def clear_file_error(self, path: str) -> None:
        self._connection.execute("DELETE FROM problems WHERE path = ?", (path,))

    def clear_tables(self) -> None:
        for table in _TABLES:
            self._connection.execute(f"DELETE FROM {table}")

    def put_entry(self, entry: Entry) -> None:
        self.remove_entry(entry["id"])
        self.insert_entries([entry])

    def insert_entries(self, entries: Sequence[Entry]) -> None:
        """Add `entries` in order, with one statement per table. Their ids must be distinct and not yet indexed."""
        (first_row_id,) = self._connection.execute("SELECT coalesce(max(n), 0) + 1 FROM entries").fetchone()
        encoder = json.JSONEncoder(ensure_ascii=False, check_circular=False, separators=(",", ":"))
        entry_rows = [
            (row_id, entry["id"], encoder.encode(entry)) for row_id, entry in enumerate(entries, first_row_id)
        ]
        search_texts = list(map(build_search_text, entries))
        key_rows = []
        for row_id, entry in enumerate(entries, first_row_id):
            key_rows += _build_key_rows(entry, row_id)
        self._connection.executemany("INSERT INTO entries VALUES (?, ?, ?)", entry_rows)
        self._connection.executemany("INSERT INTO keys VALUES (?, ?, ?)", key_rows)
        search_rows = enumerate(search_texts, first_row_id)
        self._connection.executemany("INSERT INTO search (rowid, words) VALUES (?, ?)", search_rows)
        self._update_counters(key_rows, search_texts, sign=1)

    def remove_entry(self, entry_id: str, kind: Kind | None = None) -> None:
        """Remove the entry if it exists and, when `kind` is given, is of that kind."""
        row = self._connection.execute("SELECT n, body FROM entries WHERE id = ?", (entry_id,)).fetchone()
        if not row:
            return
        row_id, body = row
        entry = json.loads(body)
        if kind not in (None, entry["kind"]):
            return
        key_rows = _build_key_rows(entry, row_id)
        self._update_counters(key_rows, [self.get_search_texts([row_id])[row_id]], sign=-1)
        self._connection.executemany("DELETE FROM keys WHERE key = ? AND weight = ? AND n = ?", key_rows)
        self._connection.execute("DELETE FROM search WHERE rowid = ?", (row_id,))
        self._connection.execute("DELETE FROM entries WHERE n = ?", (row_id,))

    def _update_counters(self, key_rows: list[_KeyRow], search_texts: list[str], sign: int) -> None:
        amounts = Counter(key for key, _, _ in key_rows if key.startswith(COUNTED_PREFIXES))
        amounts[SEARCHABLE_COUNTER] = sum(map(bool, search_texts))
        amounts[TOKEN_COUNTER] = sum(search_text.count(" ") for search_text in search_texts)
        for search_text in search_texts:
            for language in search_text.split(f" {LANGUAGE_TOKEN_PREFIX}")[1:]:
                amounts[LANGUAGE_TOKEN_PREFIX + language.strip()] += 1
        for counter, amount in amounts.items():
            self._counter_deltas[counter] = self._counter_deltas.get(counter, 0) + sign * amount


def _build_key_rows(entry: Entry, row_id: int) -> list[_KeyRow]:
    return [(key, weight, row_id) for key, weight in compute_key_weights(entry).items()]


def _quote_tokens(tokens: list[str]) -> str:
    """Return the FTS5 expression that requires all of `tokens`."""
    return " ".join(f'"{token}"' for token in tokens)
