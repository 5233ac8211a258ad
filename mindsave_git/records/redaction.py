"""Redact a value whose label is not in the same input, or is the entry's category."""

from mindsave_git.entries.kinds import get_name_field
from mindsave_git.entries.types import Entry, Fields
from mindsave_git.storage.transaction import Transaction


def sanitize_updates(transaction: Transaction, entry: Entry, updates: Fields) -> Fields:
    """Sanitize `updates` together with the stored name and category of `entry`, which can label a credential."""
    label_fields = (get_name_field(entry["kind"]), "category")
    labels = {field: value for field, value in entry.items() if field in label_fields}
    fields = sanitize_entry_fields(transaction, labels | updates)
    return {field: value for field, value in fields.items() if field in updates}


def sanitize_entry_fields(transaction: Transaction, fields: Fields) -> Fields:
    """Sanitize `fields`. A category such as `password` labels a one-word `content` and its derived title."""
    sanitized_fields: Fields = transaction.sanitize_input(fields)
    category = sanitized_fields.get("category")
    content = sanitized_fields.get("content")
    if not category or not isinstance(content, str) or len(content.split(maxsplit=1)) != 1:
        return sanitized_fields
    labeled_fields = transaction.sanitize_input({"title": category, "content": content})
    sanitized_fields["content"] = labeled_fields["content"]
    if sanitized_fields.get("title") == content:
        sanitized_fields["title"] = labeled_fields["content"]
    return sanitized_fields
