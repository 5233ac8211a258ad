"""Undo one commit of memory in a new commit."""

from mindsave_git.entries.accepted import (
    ENFORCEMENT_FIELDS,
    get_accepted_fields,
    get_trunk_version,
    store_accepted_fields,
)
from mindsave_git.entries.changes import get_latest_version
from mindsave_git.entries.ids import MANIFEST_PATH
from mindsave_git.entries.kinds import get_field
from mindsave_git.entries.merge import has_entry_review, merge_entry
from mindsave_git.entries.results import Change
from mindsave_git.entries.types import Entry, Scope
from mindsave_git.records.history import list_commit_changes, read_version_pairs, resolve_memory_revision
from mindsave_git.storage.store_set import StoreSet
from mindsave_git.storage.transaction import Transaction


def revert_commit(stores: StoreSet, revision: str, scope: Scope | None) -> list[Change]:
    """Changes that later commits made are kept."""
    store, commit_oid = resolve_memory_revision(stores, revision, scope)
    transaction = Transaction(stores)
    file_changes = list_commit_changes(store, commit_oid)
    for file_change in file_changes:
        if file_change.path != MANIFEST_PATH:
            transaction.discard_invalid_file(store.scope, file_change.path)
    for before, after in read_version_pairs(store, file_changes):
        _revert_entry(transaction, store.scope, before, after)
    changes = transaction.describe_changes()
    transaction.commit(f"Revert {commit_oid[:12]}")
    return changes


def _revert_entry(transaction: Transaction, scope: Scope, before: Entry | None, after: Entry | None) -> None:
    entry = get_latest_version(before, after)
    current = transaction.get_copy(scope, entry["id"])
    reverted = merge_entry(base=after, ours=current, theirs=before)
    if not reverted and current and _needs_review(transaction, scope, current):
        # A deleted rule could not keep its trunk version.
        transaction.set_fields(scope, entry["kind"], entry["id"], {"retired": True})
    elif not reverted:
        transaction.delete_entry(scope, entry["id"])
    elif not before or (after and not current):
        # The commit created an entry that has been edited since, or edited one that has been deleted since.
        transaction.context.notices.add(f"'{entry['id']}' has changed since that commit, and was left as it is.")
    elif reverted != current:
        fields = {**reverted, "edited": (current or reverted)["edited"]}
        if current and entry["kind"] in ENFORCEMENT_FIELDS and reverted["pending"] == current["pending"]:
            if transaction.is_on_trunk and get_accepted_fields(current):
                store_accepted_fields(fields, _revert_trunk_version(before, after, current))
            else:
                # Without `pending`, the write is reviewed like any other change to the rule.
                fields = {field: value for field, value in fields.items() if value != get_field(current, field)}
                fields.pop("accepted", None)
        transaction.set_fields(scope, entry["kind"], entry["id"], fields)


def _revert_trunk_version(before: Entry, after: Entry | None, current: Entry) -> Entry:
    """Undo the commit in the trunk's version too, so that the changes of branches stay under review."""
    trunk_version = get_trunk_version(current)
    base = get_trunk_version(after) if after else None
    return merge_entry(base=base, ours=trunk_version, theirs=get_trunk_version(before)) or trunk_version


def _needs_review(transaction: Transaction, scope: Scope, entry: Entry) -> bool:
    is_project_rule = scope == "project" and entry["kind"] in ENFORCEMENT_FIELDS
    return is_project_rule and not has_entry_review(entry) and not transaction.is_on_trunk
