"""`import`: store the statements of a source, in one commit per scope. Importing it again changes nothing."""

import gc
import os
import stat
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from mindsave_git.entries.ids import build_entry_path, derive_entry_id, parse_entry_path
from mindsave_git.entries.kinds import SNAPSHOT_TEXT_FIELDS, get_entry_name, get_field, get_name_field
from mindsave_git.entries.merge import merge_entry
from mindsave_git.entries.models import validate_entry
from mindsave_git.entries.results import Imported
from mindsave_git.entries.serialization import MAX_ENTRY_BYTES
from mindsave_git.entries.types import Entry, Fields, Scope
from mindsave_git.errors import BadInput
from mindsave_git.git.repository import Repository
from mindsave_git.git.worktree import get_worktree_id
from mindsave_git.importers.annotations import SCOPE_LABEL_KEY
from mindsave_git.importers.detect import parse_source
from mindsave_git.importers.export import get_default_export_path
from mindsave_git.importers.result import ParseResult
from mindsave_git.importers.superseded_notes import retire_superseded_notes
from mindsave_git.importers.targets import is_described_by, resolve_scopes_without_global
from mindsave_git.index.keys import build_name_key
from mindsave_git.records.upsert import add_default_owner, upsert_entry
from mindsave_git.snapshots.sharing import build_shared_snapshot_fields, remove_project_details
from mindsave_git.snapshots.staging import stage_snapshot
from mindsave_git.storage.context import Context
from mindsave_git.storage.reader import EntryReader
from mindsave_git.storage.sanitizer import format_redaction_notice
from mindsave_git.storage.store_set import StoreSet
from mindsave_git.storage.transaction import Transaction
from mindsave_git.util.input_budget import compute_entry_cost
from mindsave_git.util.redact import redact_text
from mindsave_git.util.text import format_count, truncate_to_line
from mindsave_git.util.user_files import STANDARD_STREAM

# Receives the number of completed steps and the total number of steps.
type ProgressCallback = Callable[[int, int], None]

_STDIN_DESCRIPTOR = 0
_MAX_REPORTED_NAME_LENGTH = 60
_MAX_COMPARED_SNAPSHOTS = 1000
# Each statement is staged, and its entry is then indexed.
_STEPS_PER_STATEMENT = 2


class _ProgressCounter:
    def __init__(self, callback: ProgressCallback, total_step_count: int) -> None:
        self._callback = callback
        self._total_step_count = total_step_count
        self._completed_step_count = 0

    def complete_step(self) -> None:
        # An entry is indexed once per scope, so there can be more steps than the total.
        self._completed_step_count = min(self._completed_step_count + 1, self._total_step_count)
        self._callback(self._completed_step_count, self._total_step_count)


def import_source(
    stores: StoreSet, path: str | None, scopes: Sequence[Scope], dry_run: bool, progress: ProgressCallback
) -> Imported:
    """Import `path`. If it is None, import the last global export, or else a pipe on standard input."""
    with _pause_garbage_collection():
        result = parse_source(path or _find_default_source())
        return import_statements(stores, result, scopes, dry_run, progress)


@contextmanager
def _pause_garbage_collection() -> Iterator[None]:
    """An import retains nearly every object that it creates, so each collection would scan them in vain."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def import_statements(
    stores: StoreSet,
    result: ParseResult,
    scopes: Sequence[Scope] = (),
    dry_run: bool = False,
    progress: ProgressCallback = lambda completed_step_count, total_step_count: None,
) -> Imported:
    """Consume the statements of `result`, and add the invalid ones to `result.skipped`."""
    for _ in range(len(set(scopes)) - 1):
        # Each further scope stores every entry once more.
        result.budget.add_cost(sum(map(compute_entry_cost, result.statements)))
    transaction = Transaction(stores)
    progress_counter = _ProgressCounter(progress, _STEPS_PER_STATEMENT * len(result.statements))
    entry_ids = _stage_statements(transaction, result, scopes, progress_counter)
    if not entry_ids and any(skipped.reason == "parse_error" for skipped in result.skipped):
        raise BadInput(f"nothing could be imported. {result.skipped[0].message}")
    retire_superseded_notes(transaction, result, entry_ids, scopes)
    changes_by_id = {change.entry["id"]: change for change in transaction.list_staged_changes()}
    added_counts = Counter[str](change.entry["kind"] for change in changes_by_id.values() if not change.before)
    if dry_run:
        transaction.check_authority()
    else:
        transaction.commit(f"Import {result.format_name}", progress_counter.complete_step)
        if result.redactor.credential_kinds:
            stores.context.notices.add(format_redaction_notice(result.redactor.credential_kinds))
    progress(1, 1)
    return {
        "format": result.format_name,
        "added": dict(added_counts),
        "changed": len(changes_by_id) - added_counts.total(),
        "already_known": len(entry_ids - changes_by_id.keys()),
        "skipped": [skipped.message for skipped in result.skipped],
        "dry_run": dry_run,
    }


def _find_default_source() -> str:
    export_path = get_default_export_path("global")
    if os.path.exists(export_path):
        return export_path
    if stat.S_ISFIFO(os.fstat(_STDIN_DESCRIPTOR).st_mode):
        return STANDARD_STREAM
    raise BadInput(
        f"there is no {export_path}. Name a path to import, or run `git mindsave export --scope global` first."
    )


def _stage_statements(
    transaction: Transaction, result: ParseResult, requested_scopes: Sequence[Scope], progress_counter: _ProgressCounter
) -> set[str]:
    """Return the ids of the entries that the valid statements describe, whether or not they changed."""
    entry_ids = set()
    # Popping frees each statement once it is staged, which lowers the peak memory of a 100,000-entry import.
    result.statements.reverse()
    while result.statements:
        statement = result.statements.pop()
        try:
            entry_ids.add(_stage_statement(transaction, statement, requested_scopes))
        except BadInput as error:
            name = str(statement.get(get_name_field(statement["kind"]), ""))
            result.add_error(error, f"'{truncate_to_line(name, _MAX_REPORTED_NAME_LENGTH)}': ")
        progress_counter.complete_step()
    return entry_ids


def _stage_statement(transaction: Transaction, statement: Fields, requested_scopes: Sequence[Scope]) -> str:
    if any(isinstance(value, str) and len(value) > MAX_ENTRY_BYTES for value in statement.values()):
        raise BadInput(f"the entry is over the limit of {MAX_ENTRY_BYTES // 2**20} MiB. Split it up.")
    declared_scope = statement.pop("scope", None)
    scope_label = statement.pop(SCOPE_LABEL_KEY, "")
    is_archived = statement.get("archived") is True
    if scope_label:
        global_id = _find_global_entry_id(transaction, statement)
        if global_id:
            return global_id
        scopes = _select_labeled_scopes(transaction.context, requested_scopes, scope_label)
    else:
        scopes = _select_scopes(transaction.context, requested_scopes, declared_scope, is_archived)
    if "id" in statement:
        return _stage_exported_entry(transaction, statement, scopes, declared_scope)
    if statement["kind"] == "snapshot":
        return _stage_imported_snapshot(transaction, transaction.sanitize_input(statement), scopes)
    return upsert_entry(transaction, statement, scopes)


def _find_global_entry_id(transaction: Transaction, statement: Fields) -> str | None:
    """Return the id of the global entry that already has the content of `statement`."""
    entry_id = transaction.resolve_entry_id(statement["kind"], statement)
    entry = transaction.get_copy("global", entry_id)
    if entry and is_described_by(entry, statement):
        return entry_id
    return None


def _select_labeled_scopes(context: Context, requested_scopes: Sequence[Scope], scope_label: str) -> Sequence[Scope]:
    """A labeled entry is mixed with project entries, so a request for the whole source does not publish it."""
    if scope_label == "global" and "global" in requested_scopes:
        return ["global"]
    context.require_repository()
    context.notices.add("the entries with a label such as (scope: private) were imported into private memory.")
    return ["private"]


def _select_scopes(
    context: Context, requested_scopes: Sequence[Scope], declared_scope: object, is_archived: bool
) -> Sequence[Scope]:
    """The `declared_scope` in a source can make an entry private, but only the caller can make it global."""
    if is_archived and context.repository and "global" not in requested_scopes:
        return ["private"]
    if requested_scopes or declared_scope not in ("private", "global"):
        return requested_scopes
    if declared_scope == "global":
        context.notices.add(
            "global entries were imported into private memory. To use them in every project, add --scope global."
        )
    context.require_repository()
    return ["private"]


def _stage_exported_entry(
    transaction: Transaction, fields: Fields, scopes: Sequence[Scope], source_scope: object
) -> str:
    """Merge a complete entry with its stored copies as `sync` does, so that each rejection counts once."""
    entry = _sanitize_exported_entry(transaction, add_default_owner(transaction.context, fields["kind"], fields))
    kind = entry["kind"]
    for scope in resolve_scopes_without_global(transaction, entry["id"], scopes):
        existing = transaction.get_copy(scope, entry["id"])
        if existing and (existing["retired"] or existing["kind"] != kind):
            continue
        copy = entry if scope == source_scope else _remove_local_details(transaction.context, entry, scope)
        transaction.put_merged_entry(scope, merge_entry(None, existing, copy) or copy)
    return entry["id"]


def _remove_local_details(context: Context, entry: Entry, scope: Scope) -> Entry:
    """A snapshot that changes scope loses what a snapshot saved in `scope` would not have."""
    if entry["kind"] != "snapshot" or scope == "private":
        return entry
    if scope == "global":
        return validate_entry(remove_project_details(entry), "the entry")
    return validate_entry(build_shared_snapshot_fields(context.require_repository(), entry), "the entry")


def _sanitize_exported_entry(transaction: Transaction, fields: Fields) -> Entry:
    """Derive the id again if it is invalid, or if it may contain a credential from the entry's name."""
    fields.pop("scopes", None)
    # Validation accepts no free text in `kind` and `created`.
    unsanitized_fields = {field: fields.pop(field) for field in ("id", "kind", "created") if field in fields}
    entry = validate_entry(transaction.sanitize_input(fields) | unsanitized_fields, "the entry")
    kind = entry["kind"]
    derived_id = derive_entry_id(kind, entry)
    if entry["id"] == derived_id:
        return entry
    is_name_altered = get_entry_name(entry) != fields.get(get_name_field(kind), "")
    is_valid_id = parse_entry_path(build_entry_path(kind, entry["id"])) and redact_text(entry["id"]) == entry["id"]
    if is_name_altered or not is_valid_id:
        entry["id"] = derived_id
    return entry


def _stage_imported_snapshot(transaction: Transaction, fields: Fields, scopes: Sequence[Scope]) -> str:
    """Record no file hashes, because the files may have changed since the snapshot was taken."""
    existing_id = _find_equal_snapshot_id(transaction.stores.reader, fields)
    if existing_id:
        return existing_id
    context = transaction.context
    fields = {"author": context.author, **fields}
    repository = context.repository
    if repository:
        fields["active_files"] = _select_repository_paths(context, repository, fields.get("active_files", []))
        fields["files_named"] = bool(fields["active_files"])
        fields["commit"] = repository.refs.head_commit
        fields["worktree"] = get_worktree_id(repository)
    return stage_snapshot(transaction, fields, scopes or [context.default_scope])


def _find_equal_snapshot_id(reader: EntryReader, fields: Fields) -> str | None:
    """Return the id of a snapshot that has the same text as `fields` in any one store, even if it is retired."""
    goal_key = build_name_key(fields.get("goal", ""))
    for index in reader.get_indexes().values():
        for entry in index.find_by_key(goal_key, _MAX_COMPARED_SNAPSHOTS):
            if entry["kind"] != "snapshot":
                continue
            if all(get_field(entry, field) == fields.get(field, "") for field in SNAPSHOT_TEXT_FIELDS):
                return entry["id"]
    return None


def _select_repository_paths(context: Context, repository: Repository, paths: list[str]) -> list[str]:
    """Return `paths` relative to the root. Omit those outside the repository, with a notice."""
    relative_paths = []
    for path in paths:
        relative_path = repository.get_relative_path(path.replace("\\", "/"), repository.root or "")
        if relative_path:
            relative_paths.append(relative_path)
    omitted_count = len(paths) - len(relative_paths)
    if omitted_count:
        context.notices.add(f"omitted {format_count(omitted_count, 'active file')} outside this repository.")
    return relative_paths
