"""Hide a project or global entry in one clone, with a retired copy in the private store."""

from collections.abc import Sequence

from mindsave_git.entries.models import get_content_fields
from mindsave_git.entries.types import Entry, Fields, Scope
from mindsave_git.storage.transaction import Transaction

# The `stated` field of a private copy that exists only to hide an entry.
_TOMBSTONE_MARKER = ["hidden"]


def hide_entry(transaction: Transaction, entry: Entry, successor_id: str = "") -> None:
    fields: Fields = {}
    if not transaction.get_copy("private", entry["id"]):
        fields = {**get_content_fields(entry), "stated": _TOMBSTONE_MARKER}
    fields["retired"] = True
    if successor_id:
        fields["replaced_by"] = successor_id
    transaction.set_fields("private", entry["kind"], entry["id"], fields)


def unhide_entry(transaction: Transaction, entry_id: str, requested_scopes: Sequence[Scope]) -> None:
    """Undo `hide_entry` before the entry is recorded again, unless that write goes to the private store."""
    copies = transaction.get_copies_by_scope(entry_id)
    private_copy = copies.pop("private", None)
    if not copies or not private_copy or not private_copy["retired"] or "private" in requested_scopes:
        return
    if private_copy["stated"] == _TOMBSTONE_MARKER:
        transaction.delete_entry("private", entry_id)
    else:
        transaction.set_fields("private", private_copy["kind"], entry_id, {"retired": False})
