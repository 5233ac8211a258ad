"""Apply a statement: a `kind` and some fields, from a `save` document or an import.

Applying a statement again changes nothing, and a statement never revives a retired entry.
"""

import json
from collections.abc import Sequence

from mindsave_git.entries.ids import compute_digest
from mindsave_git.entries.kinds import IDENTITY_FIELDS, TASK_STATUSES
from mindsave_git.entries.rule_fields import CHECK_FIELDS
from mindsave_git.entries.types import FieldMapping, Fields, Kind, Scope
from mindsave_git.records.collection_fields import extend_collection, is_collection, subtract_collection
from mindsave_git.records.constraint_owner import resolve_constraint_owner
from mindsave_git.records.ordering import RECORDED_TIME_FIELD
from mindsave_git.records.scopes import select_write_id, select_write_scopes
from mindsave_git.storage.context import Context
from mindsave_git.storage.transaction import Transaction
from mindsave_git.util.text import truncate_to_line

# A statement can overwrite the fields of these kinds, so they keep the digests of applied statements in `stated`.
# So does a constraint for the statements that change its enforcement.
_OVERWRITABLE_KINDS = ("failure", "task")
_MAX_STATEMENT_DIGESTS = 50
_CREATION_FIELDS = ("created", RECORDED_TIME_FIELD, "author", "branch", "archived")
# A statement can only move these fields to a later value.
_ORDERED_VALUES: dict[str, Sequence[str]] = {"rejected_by": ("agent", "test", "user"), "status": TASK_STATUSES}
_MAX_NOTE_TITLE_LENGTH = 120


def upsert_entry(transaction: Transaction, statement: Fields, scopes: Sequence[Scope] = ()) -> str:
    """Create or update the entry that `statement` describes, and return its id."""
    fields = transaction.sanitize_input(statement)
    kind = fields.pop("kind")
    statement_scope = fields.pop("scope", None)
    if not scopes and statement_scope:
        scopes = [statement_scope]
    entry_id = transaction.resolve_entry_id(kind, fields)
    if scopes or not transaction.get_copies_by_scope(entry_id):
        for scope in transaction.resolve_target_scopes(entry_id, scopes):
            existing = transaction.get_copy(scope, entry_id)
            new_fields = _select_new_fields(existing, fields) if existing else fields
            _stage_new_fields(transaction, scope, kind, entry_id, new_fields, fields)
        return entry_id
    # Without a requested scope, compare with the merged entry that the caller has read. Otherwise a caller who repeats
    # what `load` returned would copy one scope's text into another.
    merged_entry = transaction.get_merged_entry(entry_id)
    new_fields = _select_new_fields(merged_entry, fields)
    if not new_fields:
        return entry_id
    target_scopes = select_write_scopes(transaction, entry_id, new_fields, requested_scopes=())
    entry_id = select_write_id(transaction, kind, entry_id, fields, target_scopes)
    required_fields = {field: fields[field] for field in (*IDENTITY_FIELDS[kind], *_CREATION_FIELDS) if field in fields}
    for scope in target_scopes:
        is_first_copy = not transaction.get_copy(scope, entry_id)
        scope_fields = required_fields | new_fields if is_first_copy else new_fields
        _stage_new_fields(transaction, scope, kind, entry_id, scope_fields, fields)
    return entry_id


def add_default_owner(context: Context, kind: Kind, fields: Fields) -> Fields:
    """Return a copy of a new entry's `fields`. In an agent's request, a rule is the agent's by default."""
    if kind == "constraint" and fields.get("checks"):
        return resolve_constraint_owner(context, None, fields)
    if kind != "failure" or not context.is_agent_request or fields.get("rejected_by"):
        return dict(fields)
    context.notices.add(
        "a new failure without `rejected_by` is recorded as the agent's, so it only warns. "
        "If the user rejected it, give it `rejected_by: user` in `failure_graph` to make it block."
    )
    return {**fields, "rejected_by": "agent"}


def create_archived_note_statement(text: str, category: str) -> Fields:
    """Return the statement for a note that only `recall` finds."""
    title = truncate_to_line(text, _MAX_NOTE_TITLE_LENGTH)
    content = "" if title == text else text
    return {"kind": "note", "title": title, "content": content, "category": category, "archived": True}


def _compute_statement_digest(fields: Fields) -> str:
    """The digest is stored, so the keys of a statement are part of the storage format."""
    return compute_digest(json.dumps(fields, sort_keys=True))


def _select_new_fields(entry: FieldMapping, fields: Fields) -> Fields:
    """Return the values and list items in `fields` that `entry` lacks. `repeat_count` becomes the increment."""
    if entry["stated"] and _compute_statement_digest(fields) in entry["stated"]:
        # An old document that is saved again must not undo a later change.
        return {}
    ignored_fields = (*IDENTITY_FIELDS[entry["kind"]], *_CREATION_FIELDS)
    new_fields: Fields = {}
    for field, value in fields.items():
        if field in ignored_fields or not value:
            continue
        if field == "repeat_count":
            if value > entry[field]:
                new_fields[field] = value - entry[field]
        elif field == "required_by":
            # The default owner of a constraint without checks does not apply to its first checks.
            has_new_checks = bool(subtract_collection(fields.get("checks", []), entry["checks"]))
            if has_new_checks or (value == "user" and entry[field] != "user"):
                new_fields[field] = value
        elif is_collection(field, value):
            new_items = subtract_collection(value, entry[field])
            if new_items:
                new_fields[field] = new_items
        elif value != entry[field] and _can_overwrite(entry, field, value):
            new_fields[field] = value
    return new_fields


def _stage_new_fields(
    transaction: Transaction, scope: Scope, kind: Kind, entry_id: str, new_fields: Fields, statement_fields: Fields
) -> None:
    """Add `new_fields` to the copy in `scope`, or create the copy from them. Skip a retired or invalid copy."""
    existing = transaction.get_copy(scope, entry_id)
    if not new_fields or transaction.has_invalid_file(scope, kind, entry_id) or (existing and existing["retired"]):
        return
    if existing:
        updates = _compute_field_updates(existing, new_fields)
    else:
        updates = _compute_initial_fields(kind, add_default_owner(transaction.context, kind, new_fields))
    if kind == "constraint":
        updates = resolve_constraint_owner(transaction.context, existing, updates)
    if kind in _OVERWRITABLE_KINDS or not updates.keys().isdisjoint((*CHECK_FIELDS, "required_by")):
        earlier_digests = existing["stated"] if existing else []
        digest = _compute_statement_digest(statement_fields)
        updates["stated"] = [*earlier_digests, digest][-_MAX_STATEMENT_DIGESTS:]
    transaction.set_fields(scope, kind, entry_id, updates, is_addition=True)


def _compute_initial_fields(kind: Kind, new_fields: Fields) -> Fields:
    initial_fields = dict(new_fields)
    if kind == "failure":
        initial_fields["carried"] = max(1, initial_fields.pop("repeat_count", 1))
    return initial_fields


def _compute_field_updates(existing: FieldMapping, new_fields: Fields) -> Fields:
    updates: Fields = {}
    for field, value in new_fields.items():
        if field == "repeat_count":
            updates["carried"] = existing["carried"] + value
        elif is_collection(field, value):
            updates[field] = extend_collection(existing[field], value)
        else:
            updates[field] = value
    return updates


def _can_overwrite(entry: FieldMapping, field: str, value: str) -> bool:
    if field in _ORDERED_VALUES:
        ordered_values = _ORDERED_VALUES[field]
        return ordered_values.index(value) > ordered_values.index(entry[field])
    if field == "reason":
        # The reason of an earlier rejection does not replace the current one.
        return all(rejection["reason"] != value for rejection in entry["rejections"])
    if entry["kind"] in _OVERWRITABLE_KINDS or field == "expires":
        return True
    return not entry[field] and field not in entry["edited"]
