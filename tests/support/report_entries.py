"""Complete entries for the tests of the report package, built without a store."""

from mindsave_git.entries.ids import derive_entry_id
from mindsave_git.entries.models import validate_entry


def build_entry(kind, **fields):
    fields = {"kind": kind, "author": "Ada <ada@example.com>", "created": "2027-01-01T00:00:00Z", **fields}
    return validate_entry({"id": derive_entry_id(kind, fields), **fields}, "the test entry")


def build_failure(name, repeat_count=1, **fields):
    return build_entry("failure", name=name, carried=repeat_count, repeat_count=repeat_count, **fields)
