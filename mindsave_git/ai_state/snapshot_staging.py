"""Stage the edits to the snapshot in a file, as a copy of the current snapshot with only the edited values changed."""

from mindsave_git.ai_state.parser import EditedFile, SnapshotEdit
from mindsave_git.entries.kinds import SNAPSHOT_TEXT_FIELDS, get_field
from mindsave_git.entries.types import Fields, Scope, Snapshot
from mindsave_git.importers.annotations import UNPUSHED_LABEL
from mindsave_git.importers.targets import are_equivalent
from mindsave_git.snapshots.save import normalize_repository_path, stage_explicit_snapshot
from mindsave_git.snapshots.select import find_current_snapshot, is_shared_snapshot
from mindsave_git.storage.context import Context
from mindsave_git.storage.reader import EntryReader
from mindsave_git.storage.transaction import Transaction

_FILES_FIELD = "active_files"
_RENDERED_FIELDS = (*SNAPSHOT_TEXT_FIELDS, _FILES_FIELD)
_MAX_COMPARED_SNAPSHOTS = 1000


def stage_snapshot_edits(transaction: Transaction, edited_file: EditedFile, force_private: bool) -> None:
    """An edit of an unshared snapshot stays private."""
    if not edited_file.snapshot_edits:
        return
    reader = transaction.stores.reader
    is_unshared = any(_is_unshared(reader, edit, edited_file) for edit in edited_file.snapshot_edits)
    snapshot = find_current_snapshot(reader, predicate=bool if is_unshared else is_shared_snapshot)
    current_fields = _select_rendered_fields(snapshot)
    fields = dict(current_fields)
    for edit in edited_file.snapshot_edits:
        added_values = _compute_added_values(transaction.context, edit)
        if not edited_file.baseline.is_complete:
            added_values = _remove_earlier_values(reader, added_values)
        if edit.new.fields and not edited_file.edits.is_mostly_removed:
            _remove_deleted_values(fields, edit)
        added_paths = added_values.pop(_FILES_FIELD, [])
        fields |= transaction.sanitize_input(added_values)
        if added_paths:
            fields[_FILES_FIELD] = transaction.sanitize_input(fields.get(_FILES_FIELD, []) + added_paths)
    if fields == current_fields or not any(fields.values()):
        return
    if snapshot and not snapshot["files_named"] and fields.get(_FILES_FIELD) == snapshot["active_files"]:
        # Git reported these files, and the edit must not turn them into files that the user has named.
        del fields[_FILES_FIELD]
    scope: Scope = "private" if is_unshared or force_private else "project"
    stage_explicit_snapshot(transaction, fields, [scope], inherit=False)


def _is_unshared(reader: EntryReader, edit: SnapshotEdit, edited_file: EditedFile) -> bool:
    labels = {edit.old.scope_label, edit.new.scope_label} - {""}
    if edited_file.baseline.allows_changes:
        # The edited snapshot waits for the same push.
        labels.discard(UNPUSHED_LABEL)
    entries = reader.get_entries([edit.old.entry_id])
    return bool(labels) or any(entry["kind"] == "snapshot" and not is_shared_snapshot(entry) for entry in entries)


def _select_rendered_fields(snapshot: Snapshot | None) -> Fields:
    if not snapshot:
        return {}
    return {field: get_field(snapshot, field) for field in _RENDERED_FIELDS if get_field(snapshot, field)}


def _compute_added_values(context: Context, edit: SnapshotEdit) -> Fields:
    """Return the text fields that have a new value, and the new active files."""
    values = {field: value for field, value in edit.new.fields.items() if value != edit.old.fields.get(field)}
    if _FILES_FIELD in values:
        old_paths = set(edit.old.fields.get(_FILES_FIELD, ()))
        new_paths = [path for path in values[_FILES_FIELD] if path not in old_paths]
        values[_FILES_FIELD] = [normalize_repository_path(context, path, context.root) for path in new_paths]
    return values


def _remove_earlier_values(reader: EntryReader, values: Fields) -> Fields:
    """Omit the values of earlier snapshots. In a file of unknown age, they are probably outdated."""
    new_values = dict(values)
    # A phase or a list of files can recur, so these two count as outdated only together with another field.
    compared_fields = [field for field in values if field not in ("phase", _FILES_FIELD)]
    for snapshot in reader.list_snapshots(_MAX_COMPARED_SNAPSHOTS):
        if not any(are_equivalent(get_field(snapshot, field), values[field]) for field in compared_fields):
            continue
        for field, value in values.items():
            if are_equivalent(get_field(snapshot, field), value):
                new_values.pop(field, None)
    return new_values


def _remove_deleted_values(fields: Fields, edit: SnapshotEdit) -> None:
    """A field that has changed since the file showed it keeps its value."""
    for record in edit.deleted_values:
        [(field, value)] = record.fields.items()
        if field == _FILES_FIELD:
            fields[field] = [path for path in fields.get(field, ()) if path not in value]
        elif are_equivalent(fields.get(field, ""), value):
            fields[field] = ""
