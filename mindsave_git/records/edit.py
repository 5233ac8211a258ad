"""Change or retire an existing entry: `edit` and `forget`."""

from collections.abc import Sequence

from mindsave_git.entries.captured import is_captured
from mindsave_git.entries.ids import MANIFEST_PATH, parse_entry_path
from mindsave_git.entries.kinds import cast_to_entry, get_field
from mindsave_git.entries.models import EDITABLE_FIELDS, FIELD_DEFAULTS, get_content_fields
from mindsave_git.entries.rule_fields import CHECK_FIELDS, normalize_check_fields
from mindsave_git.entries.types import Entry, FieldMapping, Fields, Kind, Scope
from mindsave_git.errors import BadInput
from mindsave_git.records.collection_fields import is_collection, subtract_collection
from mindsave_git.records.constraint_owner import get_default_owner
from mindsave_git.records.hiding import hide_entry, unhide_entry
from mindsave_git.records.lookup import find_entry
from mindsave_git.records.ordering import build_task_order_fields
from mindsave_git.records.redaction import sanitize_updates
from mindsave_git.records.scopes import NON_TEXT_FIELDS, select_write_scopes
from mindsave_git.storage.store_set import StoreSet
from mindsave_git.storage.transaction import Transaction
from mindsave_git.util.text import format_unknown_choice, normalize_for_comparison
from mindsave_git.util.yaml_text import parse_user_yaml

_FALSE_SPELLINGS = ("false", "no", "0", "off")


def edit_entry(stores: StoreSet, reference: str, fields: FieldMapping, scopes: Sequence[Scope]) -> Entry:
    entry = find_entry(stores.reader, reference)
    if entry["kind"] == "snapshot" and fields.keys() != {"retired"}:
        raise BadInput("a snapshot cannot be changed. Save a new one: git mindsave save --goal/--state/--next TEXT.")
    transaction = Transaction(stores)
    updates = sanitize_updates(transaction, entry, _parse_updates(entry["kind"], fields))
    if entry["kind"] == "constraint" and updates.get("checks") and not entry["checks"]:
        updates.setdefault("required_by", get_default_owner(stores.context))
    is_revival = normalize_for_comparison(str(updates.get("retired"))) in _FALSE_SPELLINGS
    if is_revival:
        updates["replaced_by"] = ""
        unhide_entry(transaction, entry["id"], scopes)
    return update_entry(transaction, entry, updates, scopes)


def update_entry(transaction: Transaction, entry: Entry, updates: Fields, scopes: Sequence[Scope]) -> Entry:
    """Commit `updates` to `scopes`, or else to the entry's copies. Copy `entry` to a requested scope that lacks it."""
    if entry["kind"] == "task" and updates.get("status") == "doing":
        updates = updates | build_task_order_fields(transaction.stores.reader, entry["id"])
    if scopes:
        for scope in transaction.resolve_target_scopes(entry["id"], scopes):
            _stage_copy_updates(transaction, scope, entry, updates)
    else:
        stage_entry_updates(transaction, entry["id"], updates)
    transaction.commit()
    return transaction.get_merged_entry(entry["id"])


def stage_entry_updates(transaction: Transaction, entry_id: str, updates: Fields) -> None:
    """Stage `updates` for an existing entry. If it is current in several scopes, no text moves between them."""
    entry = transaction.get_merged_entry(entry_id)
    if len(entry["scopes"]) == 1:
        _stage_copy_updates(transaction, entry["scope"], entry, updates)
        return
    copies = transaction.get_copies_by_scope(entry_id)
    text_scopes = select_write_scopes(transaction, entry_id, updates, requested_scopes=())
    non_text_updates = {field: value for field, value in updates.items() if field in NON_TEXT_FIELDS}
    for scope in dict.fromkeys([*entry["scopes"], *text_scopes]):
        scope_updates = non_text_updates
        if scope in text_scopes:
            scope_updates = _remove_unshared_items(copies, updates) if scope == "project" else updates
        _stage_copy_updates(transaction, scope, entry, scope_updates)
    has_text_change = any(
        value != get_field(entry, field) for field, value in updates.items() if field not in NON_TEXT_FIELDS
    )
    if has_text_change and "global" in entry["scopes"]:
        transaction.context.notices.add("the global copy keeps its text. To change it too, use --scope global.")


def _stage_copy_updates(transaction: Transaction, scope: Scope, entry: Entry, updates: Fields) -> None:
    """If `scope` has no copy, create one from `entry`."""
    if not transaction.get_copy(scope, entry["id"]):
        if entry["kind"] == "snapshot" and scope != "private":
            raise BadInput(
                f"a snapshot cannot be copied to {scope} scope. Save a new one: git mindsave save --scope {scope}."
            )
        if is_captured(entry):
            raise BadInput(
                f"a captured rule cannot be copied to {scope} scope. Share it: git mindsave rules confirm {entry['id']}"
            )
        updates = get_content_fields(entry) | updates
    transaction.set_fields(scope, entry["kind"], entry["id"], updates)


def _remove_unshared_items(copies: dict[Scope, Entry], updates: Fields) -> Fields:
    """Remove the list items that only a private or global copy has. An editor returns them with the other items."""
    shared_updates = dict(updates)
    for field, value in updates.items():
        if not is_collection(field, value) or not is_collection(field, get_field(copies["project"], field)):
            continue
        for entry in copies.values():
            unshared_items = subtract_collection(get_field(entry, field), get_field(copies["project"], field))
            shared_updates[field] = subtract_collection(shared_updates[field], unshared_items)
    return shared_updates


def _parse_updates(kind: Kind, fields: FieldMapping) -> Fields:
    """Accept `Root Cause` for `root_cause`, and text for a list or mapping."""
    updates = {}
    for name, value in fields.items():
        field = normalize_for_comparison(name).replace("-", "_").replace(" ", "_")
        if field not in EDITABLE_FIELDS[kind]:
            hint = format_unknown_choice(field, "field", EDITABLE_FIELDS[kind])
            raise BadInput(f"a {kind} has no such field to set: {hint}")
        updates[field] = _parse_text_value(kind, field, value) if isinstance(value, str) else value
    check_fields = {field: value for field, value in updates.items() if field in CHECK_FIELDS}
    return updates | normalize_check_fields(check_fields, kind)


def _parse_text_value(kind: Kind, field: str, text: str) -> object:
    if field in ("checks", "examples"):
        return parse_user_yaml(text, field) or FIELD_DEFAULTS[kind][field]
    if isinstance(FIELD_DEFAULTS[kind].get(field), list):
        return _parse_list(field, text)
    return text


def _parse_list(field: str, text: str) -> object:
    """Parse `[a, b]` or `a, b`."""
    if text.startswith("["):
        return parse_user_yaml(text, field)
    return text.replace("，", ",").split(",")


def retire_entry(stores: StoreSet, reference: str, scopes: Sequence[Scope]) -> Entry:
    """Retire the entry, hide it in this clone, or delete its file if that is invalid."""
    transaction = Transaction(stores)
    deleted_file = _delete_invalid_file(transaction, reference)
    if deleted_file:
        return deleted_file
    entry = find_entry(stores.reader, reference)
    entry_id = entry["id"]
    for scope in transaction.resolve_target_scopes(entry_id, scopes):
        if transaction.get_copy(scope, entry_id):
            transaction.set_fields(scope, entry["kind"], entry_id, {"retired": True})
        elif scope == "private":
            hide_entry(transaction, entry)
        else:
            raise BadInput(f"'{entry_id}' is not in {scope} scope. To hide it here, use --scope private.")
    transaction.commit()
    if not scopes and "global" in entry["scopes"]:
        message = "it is now retired in all your projects. `forget --scope private` would hide it in this one only."
        stores.context.notices.add(message)
    return transaction.get_merged_entry(entry_id)


def _delete_invalid_file(transaction: Transaction, reference: str) -> Entry | None:
    """If `reference` is the path or id of an invalid file, delete it. The result has only the fields that are known."""
    for scope, index in transaction.stores.reader.get_indexes().items():
        for path in index.get_file_errors():
            kind, entry_id = parse_entry_path(path) or ("file", path)
            if reference in (path, entry_id) and path != MANIFEST_PATH:
                transaction.discard_invalid_file(scope, path)
                transaction.commit(f"Drop the unreadable {path}")
                return cast_to_entry({"id": entry_id, "kind": kind, "scope": scope, "retired": True})
    return None
