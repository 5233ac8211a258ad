"""Add to and subtract from the fields that accumulate: lists of text, `checks` and `examples`."""

from typing import Any

from mindsave_git.entries.merge import list_new_items


def is_collection(field: str, value: object) -> bool:
    return isinstance(value, list) or (field == "examples" and isinstance(value, dict))


def subtract_collection(collection: Any, removed: Any) -> Any:
    """Return the part of `collection` that is not in `removed`. Mappings in a list are compared exactly."""
    if isinstance(collection, dict):
        groups = {name: subtract_collection(items, removed.get(name, [])) for name, items in collection.items()}
        return {name: items for name, items in groups.items() if items}
    if all(isinstance(item, str) for item in (*collection, *removed)):
        return list_new_items(collection, removed)
    return [item for item in collection if item not in removed]


def extend_collection(collection: Any, added: Any) -> Any:
    """Return `collection`, followed by the part of `added` that it lacks."""
    if isinstance(collection, dict):
        return collection | {name: extend_collection(collection.get(name, []), items) for name, items in added.items()}
    return collection + subtract_collection(added, collection)
