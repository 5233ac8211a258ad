"""Choose the scopes of a write, so that text changes scope only on an explicit request."""

from collections.abc import Sequence

from mindsave_git.entries.captured import is_captured
from mindsave_git.entries.ids import derive_entry_id
from mindsave_git.entries.kinds import IDENTITY_FIELDS, get_field
from mindsave_git.entries.types import Entry, FieldMapping, Kind, Scope
from mindsave_git.records.collection_fields import is_collection, subtract_collection
from mindsave_git.records.ordering import TASK_ORDER_FIELD
from mindsave_git.storage.context import Context
from mindsave_git.storage.transaction import Transaction
from mindsave_git.util.text import normalize_for_comparison

# A caller can set these fields only to a flag, a count, a time or a keyword, or clear them. The others contain text.
NON_TEXT_FIELDS = frozenset(
    {
        "pinned",
        "retired",
        "archived",
        "status",
        "rejected_by",
        "required_by",
        "expires",
        "confidence",
        "repeat_count",
        "replaced_by",
        TASK_ORDER_FIELD,
    }
)

_PROSE_FIELDS = (
    "name",
    "reason",
    "text",
    "title",
    "content",
    "details",
    "task",
    "error",
    "root_cause",
    "fix",
    "lesson",
)
# A shorter value can be part of another text by coincidence.
_MIN_QUOTED_LENGTH = 20


def select_write_scopes(
    transaction: Transaction, entry_id: str, fields: FieldMapping, requested_scopes: Sequence[Scope]
) -> list[Scope]:
    """Return the scopes in which to store `fields`: `requested_scopes`, else those of the entry, else the default.

    In a repository and without `requested_scopes`, the result is the global scope only if the entry is current only
    there and `fields` add no text to it. It is the private scope if `fields` quote a private or global copy.
    """
    scopes = transaction.resolve_target_scopes(entry_id, requested_scopes)
    if requested_scopes or not transaction.context.repository:
        return scopes
    copies = transaction.get_copies_by_scope(entry_id)
    if scopes == ["global"] and not copies["global"]["retired"] and not _adds_text(copies["global"], fields):
        return scopes
    local_scopes: list[Scope] = [scope for scope in scopes if scope != "global"]
    if local_scopes == ["private"]:
        return local_scopes
    if _quotes_unshared_copy(copies, fields):
        transaction.context.notices.add(
            "this repeats private or global text, so it is stored in private memory. To share it, use --scope project."
        )
        return ["private"]
    return local_scopes or ["project"]


def select_successor_scopes(context: Context, replaced: Entry, requested_scopes: Sequence[Scope]) -> list[Scope]:
    """Return the scopes of the entry that replaces `replaced`. In a repository, global has to be requested."""
    if requested_scopes:
        return list(requested_scopes)
    if is_captured(replaced):
        return [context.default_scope]
    local_scopes: list[Scope] = [scope for scope in replaced["scopes"] if scope != "global"]
    return local_scopes or [context.default_scope]


def select_write_id(
    transaction: Transaction, kind: Kind, entry_id: str, fields: FieldMapping, scopes: Sequence[Scope]
) -> str:
    """Return `entry_id`, unless it would disclose the former name of a renamed global entry to the project."""
    if "project" not in scopes or list(transaction.get_copies_by_scope(entry_id)) != ["global"]:
        return entry_id
    return derive_entry_id(kind, fields)


def _adds_text(entry: Entry, fields: FieldMapping) -> bool:
    for field, value in fields.items():
        if not value or field in NON_TEXT_FIELDS or field in IDENTITY_FIELDS[entry["kind"]]:
            continue
        if is_collection(field, value):
            if subtract_collection(value, get_field(entry, field, ())):
                return True
        elif value != get_field(entry, field):
            return True
    return False


def _quotes_unshared_copy(copies: dict[Scope, Entry], fields: FieldMapping) -> bool:
    """Return whether `fields` contain prose that a current private or global copy has and the project copy lacks."""
    for scope, entry in copies.items():
        if scope == "project" or entry["retired"]:
            continue
        # Without a project copy, the caller has to repeat the identity fields to name the entry.
        shared_fields = copies.get("project") or {name: fields.get(name) for name in IDENTITY_FIELDS[entry["kind"]]}
        for field in _PROSE_FIELDS:
            unshared_text = get_field(entry, field)
            if _quotes_text(fields.get(field), unshared_text) and not _quotes_text(
                shared_fields.get(field), unshared_text
            ):
                return True
    return False


def _quotes_text(value: object, original_text: str | None) -> bool:
    if not isinstance(value, str) or not original_text:
        return False
    text = normalize_for_comparison(value)
    quotation = normalize_for_comparison(original_text)
    return text == quotation or (len(quotation) >= _MIN_QUOTED_LENGTH and quotation in text)
