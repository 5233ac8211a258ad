"""Named queries over a chosen set of stores. The copies of an entry in several stores are returned as one entry."""

lazy import sqlite3
lazy from collections.abc import Callable, Iterable, Sequence

from mindsave_git.index import keys
from mindsave_git.index.entry_index import NO_LIMIT, EntryIndex
from mindsave_git.storage.context import Context
from mindsave_git.storage.store import Store
lazy from mindsave_git.entries.merge import merge_scope_copies
lazy from mindsave_git.entries.types import (
    CaptureSource,
    CheckableRule,
    Constraint,
    Entry,
    Failure,
    Note,
    Scope,
    Snapshot,
    Task,
    TaskStatus,
)
lazy from mindsave_git.errors import GitFailed
lazy from mindsave_git.matchers.model import LookupKeys
lazy from mindsave_git.storage.coverage import merge_covering_copies
lazy from mindsave_git.storage.review import get_applicable_version
lazy from mindsave_git.util.globs import is_path_selected, list_path_prefixes


class EntryReader:
    """A `limit` applies to each store. Results are in descending index weight: rank for rules, otherwise time."""

    def __init__(self, context: Context, stores: list[Store]) -> None:
        self.context = context
        self._stores = stores

    def restrict_to_scopes(self, *scopes: Scope) -> EntryReader:
        """Return a reader that cannot see the other stores, for output that other people may read."""
        return EntryReader(self.context, [store for store in self._stores if store.scope in scopes])

    def get_indexes(self) -> dict[Scope, EntryIndex]:
        """Return the index of each store that has entries. Omit an unreadable store, with a notice."""
        indexes = {}
        for store in self._stores:
            index = self._get_store_index(store)
            if index:
                indexes[store.scope] = index
        return indexes

    def get_entries(self, entry_ids: Sequence[str]) -> list[Entry]:
        """Return the entries that exist, including retired ones."""
        return self._query_all(lambda index: index.get_entries(entry_ids))

    def get_current_entries(self, entry_ids: Sequence[str]) -> list[Entry]:
        """Return the version of each entry that applies on this branch, unless it is retired."""
        return self._query_current(lambda index: index.get_entries(entry_ids))

    def find_by_name(self, name: str, limit: int) -> list[Entry]:
        """Return the entries with this name or task label, including retired ones."""
        return self._query_all(lambda index: index.find_by_key(keys.build_name_key(name), limit))

    def find_ids_by_prefix(self, prefix: str, limit: int) -> list[str]:
        entry_ids = []
        for index in self.get_indexes().values():
            entry_ids += index.find_ids_by_prefix(prefix, limit)
        return entry_ids

    def list_entries(self, partition: keys.Partition, limit: int = NO_LIMIT) -> list[Entry]:
        """Return the current entries of a kind, or the archived entries. Use `list_retired` for retired entries."""
        return self._find_by_key(keys.build_partition_key(partition), limit)

    def list_retired(self) -> list[Entry]:
        entries = self._query_all(lambda index: index.find_by_key(keys.build_partition_key("retired")))
        return [entry for entry in entries if self._get_applicable_version(entry)["retired"]]

    def list_snapshots(self, limit: int = NO_LIMIT) -> list[Snapshot]:
        return self.find_snapshots(keys.build_partition_key("snapshot"), limit)

    def find_snapshots(self, key: str, limit: int) -> list[Snapshot]:
        """`key` is one of the snapshot keys in `index.keys`."""
        return [entry for entry in self._find_by_key(key, limit) if entry["kind"] == "snapshot"]

    def list_notes(self, limit: int = NO_LIMIT) -> list[Note]:
        return [entry for entry in self.list_entries("note", limit) if entry["kind"] == "note"]

    def find_notes_by_category(self, category: str, limit: int = NO_LIMIT) -> list[Note]:
        entries = self._find_by_key(keys.build_note_category_key(category), limit)
        return [entry for entry in entries if entry["kind"] == "note"]

    def find_tasks_by_status(self, status: TaskStatus, limit: int = NO_LIMIT) -> list[Task]:
        entries = self._find_by_key(keys.build_task_status_key(status), limit)
        return [entry for entry in entries if entry["kind"] == "task"]

    def list_failures(self, limit: int = NO_LIMIT) -> list[Failure]:
        return _select_failures(self.list_entries("failure", limit))

    def list_enforced_rules(self) -> list[Entry]:
        """Return the current failures and the constraints that have checks, with a query that `RuleReader` supports."""
        rule_keys = [keys.build_partition_key("failure"), keys.RULES_WITH_CHECKS]
        return self._query_current(lambda index: index.find_by_keys(rule_keys))

    def list_most_repeated_failures(self, limit: int) -> list[Failure]:
        return _select_failures(self._find_by_key(keys.FAILURES_BY_REPEAT_COUNT, limit))

    def list_recent_failures(self, limit: int) -> list[Failure]:
        return _select_failures(self._find_by_key(keys.FAILURES_BY_TIME, limit))

    def find_failure_candidates(self, lookup_keys: LookupKeys) -> list[Failure]:
        """Return every failure that could match an action with `lookup_keys`."""
        failure_keys = keys.build_failure_keys(lookup_keys)
        return _select_failures(self._query_current(lambda index: index.find_by_keys(failure_keys)))

    def find_rule_candidates(self, lookup_keys: LookupKeys, action_keys: set[str]) -> list[CheckableRule]:
        """Return every rule whose name, terms or checks could match an action with these keys.

        A rule that awaits review is returned as stored, even if retired. Pass it to `list_enforced_versions`.
        """
        rule_keys = keys.build_failure_keys(lookup_keys) | keys.build_check_keys(action_keys)
        entries = self._query_all(lambda index: index.find_by_keys(rule_keys))
        entries = [entry for entry in entries if not self._get_applicable_version(entry)["retired"]]
        return [entry for entry in entries if entry["kind"] == "failure" or entry["kind"] == "constraint"]

    def list_captured_rules(self, sources: Iterable[CaptureSource]) -> list[Constraint]:
        """Return the private copies of the constraints that were captured from `sources`, including retired ones."""
        capture_keys = [keys.build_capture_key(source) for source in sources]
        entries = self.restrict_to_scopes("private")._query_all(lambda index: index.find_by_keys(capture_keys))
        return [entry for entry in entries if entry["kind"] == "constraint"]

    def count_captured_rules_by_origin(self) -> dict[str, int]:
        """Count the current captured constraints in the private store. See `keys.build_capture_origin_key`."""
        index = self.get_indexes().get("private")
        return index.count_by_key_suffix(keys.CAPTURE_ORIGIN_PREFIX) if index else {}

    def list_top_captured_rules(self, origins: Iterable[str], limit: int) -> list[Constraint]:
        """Return the constraints that the private store has from `origins`. `limit` applies to each origin."""
        origin_keys = [keys.CAPTURE_ORIGIN_PREFIX + origin for origin in origins]
        entries = self._query_current(lambda index: index.find_top_by_keys(origin_keys, limit))
        return [entry for entry in entries if entry["kind"] == "constraint" and "private" in entry["scopes"]]

    def count_rules_with_checks(self) -> int:
        return self._sum_counter(keys.RULES_WITH_CHECKS)

    def count_rules_with_read_checks(self) -> int:
        return self._sum_counter(keys.RULES_WITH_READ_CHECKS)

    def find_entries_for_paths(self, paths: list[str], limit: int = 50) -> list[Entry]:
        """Return the entries whose `paths` globs match one of `paths`. `limit` applies to each path prefix."""
        path_keys: set[str] = set()
        for path in paths:
            path_keys.update(keys.build_path_key(prefix) for prefix in list_path_prefixes(path))
        if not path_keys:
            return []
        candidates = self._query_current(lambda index: index.find_top_by_keys(path_keys, limit))
        return [entry for entry in candidates if any(is_path_selected(path, entry["paths"]) for path in paths)]

    def find_advice_candidates(self, advice_keys: set[str], limit: int = 8) -> list[Constraint]:
        """Return the constraints without checks under `advice_keys`. `limit` applies to each key."""
        entries = self._query_current(lambda index: index.find_top_by_keys(advice_keys, limit))
        return [entry for entry in entries if entry["kind"] == "constraint" and not entry["checks"]]

    def count_entries(self, partition: keys.Partition) -> int:
        """An entry that is in two stores counts twice, as in the other counts."""
        return self._sum_counter(keys.build_partition_key(partition))

    def count_tasks(self, status: TaskStatus) -> int:
        return self._sum_counter(keys.build_task_status_key(status))

    def count_searchable(self) -> int:
        """Count the entries that are not retired."""
        return self._sum_counter(keys.SEARCHABLE_COUNTER)

    def _sum_counter(self, counter: str) -> int:
        indexes = self.get_indexes()
        self._require_project_store()
        return sum(index.get_count(counter) for index in indexes.values())

    def _find_by_key(self, key: str, limit: int) -> list[Entry]:
        return self._query_current(lambda index: index.find_by_key(key, limit))

    def _query_current(self, query: Callable[[EntryIndex], list[Entry]]) -> list[Entry]:
        entries = map(self._get_applicable_version, self._query_all(query))
        return [entry for entry in entries if not entry["retired"]]

    def _get_applicable_version(self, entry: Entry) -> Entry:
        return get_applicable_version(self.context, entry) if entry["pending"] else entry

    def _query_all(self, query: Callable[[EntryIndex], list[Entry]]) -> list[Entry]:
        """Run `query` on each index, and merge each result with its copies in the other stores."""
        indexes = self.get_indexes()
        self._require_project_store()
        copies_by_id: dict[str, dict[Scope, Entry]] = {}
        for scope, index in indexes.items():
            for entry in query(index):
                copies_by_id.setdefault(entry["id"], {})[scope] = entry
        for scope, index in indexes.items():
            missing_ids = [entry_id for entry_id, copies in copies_by_id.items() if scope not in copies]
            if not missing_ids:
                continue
            for entry in index.get_entries(missing_ids):
                copies_by_id[entry["id"]][scope] = entry
        return [_merge_copies(copies) for copies in copies_by_id.values()]

    def _require_project_store(self) -> None:
        """A result without the private or global store is still useful. One without the project store is wrong."""
        for store in self._stores:
            if store.scope == "project" and store.unavailable_reason:
                raise GitFailed(f"cannot read project memory ({store.unavailable_reason}). Run `git mindsave doctor`.")

    def _get_store_index(self, store: Store) -> EntryIndex | None:
        if store.unavailable_reason:
            return None
        try:
            index = store.get_index()
            if index or store.scope == "project" or store.has_usable_location:
                return index
            store.unavailable_reason = "it is not a usable repository"
        except (OSError, GitFailed, sqlite3.OperationalError) as error:
            store.unavailable_reason = str(error).partition("\n")[0] or type(error).__name__
        if store.scope != "project":
            location = f"the {store.scope} store at {store.repository.git_directory}"
            message = f"cannot reach {location} ({store.unavailable_reason}); continuing without it."
            self.context.notices.add(f"{message} See `git mindsave doctor`.", "store_unavailable")
        return None


def _select_failures(entries: Iterable[Entry]) -> list[Failure]:
    return [entry for entry in entries if entry["kind"] == "failure"]


def _merge_copies(copies: dict[Scope, Entry]) -> Entry:
    """Most entries have one copy, for which a hook need not import the coverage rules."""
    return merge_scope_copies(copies) if len(copies) == 1 else merge_covering_copies(copies)
