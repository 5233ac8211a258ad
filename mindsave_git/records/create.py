"""Record an entry on an explicit request: `reject`, `remember`, `lesson` and `task add`."""

import os
from collections.abc import Sequence

from mindsave_git.entries.checks import has_expired
from mindsave_git.entries.kinds import (
    IDENTITY_FIELDS,
    RULE_KINDS,
    get_field,
    get_name_field,
    get_rule_owner,
)
from mindsave_git.entries.rule_fields import CHECK_FIELDS
from mindsave_git.entries.types import Entry, Failure, Fields, Kind, Scope
from mindsave_git.errors import BadInput
from mindsave_git.records.captured import replace_captured_rules
from mindsave_git.records.collection_fields import extend_collection, is_collection
from mindsave_git.records.constraint_owner import get_default_owner, resolve_constraint_owner
from mindsave_git.records.hiding import hide_entry, unhide_entry
from mindsave_git.records.lookup import find_entry
from mindsave_git.records.ordering import build_note_time_fields
from mindsave_git.records.redaction import sanitize_entry_fields
from mindsave_git.records.scopes import select_successor_scopes, select_write_id, select_write_scopes
from mindsave_git.records.similar import list_new_rules, report_similar_rules
from mindsave_git.storage.reader import EntryReader
from mindsave_git.storage.review import add_review_status, get_applicable_version
from mindsave_git.storage.store_set import StoreSet
from mindsave_git.storage.transaction import Transaction
from mindsave_git.util.clock import create_timestamp
from mindsave_git.util.redact import redact_text
from mindsave_git.util.text import format_unknown_choice, normalize_for_comparison, truncate_to_line

_TEXT_KINDS: tuple[Kind, ...] = ("constraint", "decision", "note")
_MAX_DERIVED_TITLE_LENGTH = 80
_REJECTION_ID_BYTES = 6


def record_rejection(stores: StoreSet, fields: Fields, scopes: Sequence[Scope]) -> Failure:
    """Add one rejection to the failure that `fields` name, and create the failure if necessary."""
    transaction = Transaction(stores)
    fields = transaction.sanitize_input(fields)
    if not fields["name"] or not fields["reason"]:
        raise BadInput('a rejection needs a name and a reason: git mindsave reject NAME --reason "why it fails".')
    entry_id = transaction.resolve_entry_id("failure", fields)
    rejection = create_rejection(stores, normalize_for_comparison(fields["rejected_by"]), fields["reason"])
    unhide_entry(transaction, entry_id, scopes)
    target_scopes = select_write_scopes(transaction, entry_id, fields, scopes)
    entry_id = select_write_id(transaction, "failure", entry_id, fields, target_scopes)
    for scope in target_scopes:
        updates = _compute_rejection_updates(transaction.get_copy(scope, entry_id), fields, rejection)
        transaction.set_fields(scope, "failure", entry_id, updates, is_addition=True)
    failure = _commit_entry(transaction, entry_id)
    assert failure["kind"] == "failure"
    return failure


def create_rejection(stores: StoreSet, rejecter: str, reason: str) -> Fields:
    return {
        "id": os.urandom(_REJECTION_ID_BYTES).hex(),
        "time": create_timestamp(),
        "author": stores.context.author,
        "by": rejecter,
        "reason": reason,
    }


def _compute_rejection_updates(existing: Entry | None, fields: Fields, rejection: Fields) -> Fields:
    if not existing or existing["kind"] != "failure":
        return {**fields, "rejections": [rejection]}
    updates = _merge_new_fields(existing, fields)
    updates["rejections"] = [*existing["rejections"], rejection]
    if existing["rejected_by"] == "user" and rejection["by"] in ("agent", "test") and not existing["retired"]:
        # An agent or a test does not override the user's current rejection.
        updates["rejected_by"] = "user"
        updates["reason"] = existing["reason"]
    return updates


def record_text(
    stores: StoreSet,
    text: str,
    kind_name: str | None,
    title: str | None,
    fields: Fields,
    replaced_reference: str | None,
    scopes: Sequence[Scope],
) -> Entry:
    """Record `text` as a constraint, decision or note."""
    replaced = find_entry(stores.reader, replaced_reference) if replaced_reference else None
    kind = _resolve_text_kind(kind_name, title, replaced, fields)
    if kind == "constraint":
        fields = {"required_by": get_default_owner(stores.context), **fields}
    else:
        fields = {field: value for field, value in fields.items() if field != "required_by"}
    if kind == "note":
        if replaced and not title:
            title = _get_inherited_title(stores.reader, replaced, scopes)
        title = title or _derive_title(text)
        fields = {"title": title, "content": text, **fields}
    elif title:
        fields = {"text": f"{title}: {text}", **fields}
    else:
        fields = {"text": text, **fields}
    entry = record_entry(stores, kind, fields, scopes, replaced)
    if replaced and get_field(replaced, "checks") and not get_field(entry, "checks"):
        stores.context.notices.add(
            f"{replaced['id']} had checks, and its replacement has none, so it is not enforced. "
            "To change only a rule's text, use `git mindsave edit`."
        )
    return entry


def _resolve_text_kind(kind_name: str | None, title: str | None, replaced: Entry | None, fields: Fields) -> Kind:
    check_fields = [field for field in CHECK_FIELDS if fields.get(field)]
    if kind_name:
        kind = normalize_for_comparison(kind_name)
        if kind not in _TEXT_KINDS:
            raise BadInput(format_unknown_choice(kind, "kind", _TEXT_KINDS))
        if check_fields and kind != "constraint":
            raise BadInput(f"a {kind} cannot have {check_fields[0]}. Record it as a constraint.")
        return kind
    if check_fields:
        return "constraint"
    if title:
        return "note"
    if replaced and replaced["kind"] in _TEXT_KINDS:
        return replaced["kind"]
    return "constraint"


def _get_inherited_title(reader: EntryReader, replaced: Entry, requested_scopes: Sequence[Scope]) -> str:
    """Return the title of `replaced`, or an empty string if the successor would take it to a further scope."""
    title: str = get_field(replaced, "title", "")
    for scope in select_successor_scopes(reader.context, replaced, requested_scopes):
        copies = reader.restrict_to_scopes(scope).get_entries([replaced["id"]])
        if scope != "private" and not any(get_field(entry, "title") == title for entry in copies):
            return ""
    return title


def _derive_title(text: str) -> str:
    return truncate_to_line(redact_text(text), _MAX_DERIVED_TITLE_LENGTH)


def record_entry(
    stores: StoreSet, kind: Kind, fields: Fields, scopes: Sequence[Scope], replaced: Entry | None = None
) -> Entry:
    """Record a constraint, decision, note, lesson or task, and retire `replaced`."""
    transaction = Transaction(stores)
    fields = sanitize_entry_fields(transaction, fields)
    name_field = get_name_field(kind)
    if not fields.get(name_field):
        raise BadInput(f"the {kind}'s {name_field} is empty. Give the text to remember.")
    entry_id = transaction.resolve_entry_id(kind, fields, skip_edited=True)
    if replaced:
        scopes = select_successor_scopes(stores.context, replaced, scopes)
    unhide_entry(transaction, entry_id, scopes)
    target_scopes = select_write_scopes(transaction, entry_id, fields, scopes)
    entry_id = select_write_id(transaction, kind, entry_id, fields, target_scopes)
    time_fields = build_note_time_fields(stores.reader, fields.get("category", "")) if kind == "note" else {}
    for scope in target_scopes:
        existing = transaction.get_copy(scope, entry_id)
        updates = _merge_new_fields(existing, fields) if existing else fields
        if kind == "constraint":
            updates = resolve_constraint_owner(stores.context, existing, updates)
        transaction.set_fields(scope, kind, entry_id, updates | time_fields, is_addition=True)
    if replaced and replaced["id"] != entry_id:
        _retire_replaced_entry(transaction, replaced, target_scopes, entry_id)
    new_rules = list_new_rules(transaction)
    entry = _commit_entry(transaction, entry_id)
    report_similar_rules(stores.reader, new_rules)
    return entry


def _retire_replaced_entry(
    transaction: Transaction, replaced: Entry, target_scopes: list[Scope], successor_id: str
) -> None:
    """Outside `target_scopes`, write `replaced_by` only to the private store: `successor_id` contains entry text.

    A private successor only hides `replaced` in this clone, and a project successor does so for a global copy.
    """
    for scope in replaced["scopes"]:
        if scope in target_scopes:
            updates = {"retired": True, "replaced_by": successor_id}
            transaction.set_fields(scope, replaced["kind"], replaced["id"], updates)
        elif target_scopes == ["private"] or scope == "global":
            hide_entry(transaction, replaced, successor_id)
        else:
            transaction.set_fields(scope, replaced["kind"], replaced["id"], {"retired": True})


def _merge_new_fields(existing: Entry, fields: Fields) -> Fields:
    """Return the updates for recording `existing` again: extend its lists, keep its spelling, and make it current."""
    updates: Fields = {"retired": False, "replaced_by": "", "archived": False}
    if _is_renewal(existing, fields):
        updates["expires"] = ""
    for field, value in fields.items():
        if is_collection(field, value):
            updates[field] = extend_collection(get_field(existing, field), value)
        elif value and field not in IDENTITY_FIELDS[existing["kind"]]:
            updates[field] = value
    return updates


def _is_renewal(existing: Entry, fields: Fields) -> bool:
    """Return whether `fields` record an expired rule again. Only the user renews the user's rule."""
    if (existing["kind"] != "failure" and existing["kind"] != "constraint") or not has_expired(existing):
        return False
    return get_rule_owner(existing) != "user" or "user" in (fields.get("rejected_by"), fields.get("required_by"))


def _commit_entry(transaction: Transaction, entry_id: str) -> Entry:
    if transaction.get_merged_entry(entry_id)["kind"] in RULE_KINDS:
        replace_captured_rules(transaction, [entry_id])
    transaction.commit()
    context = transaction.context
    return add_review_status(context, get_applicable_version(context, transaction.get_merged_entry(entry_id)))
