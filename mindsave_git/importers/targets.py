"""Relate a statement from a file to the stored entry that it describes."""

from collections.abc import Sequence

from mindsave_git.entries.kinds import get_field
from mindsave_git.entries.types import Entry, FieldMapping, Scope
from mindsave_git.storage.transaction import Transaction
from mindsave_git.util.text import normalize_for_comparison

# A file does not show these fields, or shows them only approximately.
_UNCOMPARED_FIELDS = ("rejected_by", "category", "tags", "created")


def is_described_by(entry: Entry, statement: FieldMapping) -> bool:
    """Return whether `entry` has each non-empty value of `statement`."""
    for field, value in statement.items():
        if value and field not in _UNCOMPARED_FIELDS and not are_equivalent(get_field(entry, field, ""), value):
            return False
    return True


def are_equivalent(first_value: object, second_value: object) -> bool:
    """Compare two strings or lists, ignoring letter case and the whitespace that Markdown does not preserve."""
    return normalize_for_comparison(str(first_value)) == normalize_for_comparison(str(second_value))


def resolve_scopes_without_global(
    transaction: Transaction, entry_id: str, requested_scopes: Sequence[Scope]
) -> list[Scope]:
    """Like `resolve_target_scopes`, but a global entry with this id does not make the global store a target."""
    scopes = transaction.resolve_target_scopes(entry_id, requested_scopes)
    if requested_scopes:
        return scopes
    return [scope for scope in scopes if scope != "global"] or [transaction.context.default_scope]
