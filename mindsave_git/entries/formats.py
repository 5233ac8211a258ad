"""The versions of the storage format, and the lowest version that can hold an entry.

A store keeps format 1 until it needs format 2, because a release that knows only format 1 cannot change it after that.
"""

from mindsave_git.entries.types import FieldMapping

INITIAL_FORMAT = 1
CHECKS_FORMAT = 2
LATEST_FORMAT = CHECKS_FORMAT

_OPTIONAL_RULE_FIELDS = ("checks", "expires", "examples", "accepted")
FORMAT_2_FIELDS = (*_OPTIONAL_RULE_FIELDS, "required_by")
# Only private entries have these. A release that ignores them enforces nothing more, so they need no new format.
SESSION_FIELDS = ("last_request", "last_reply", "side_request", "failing_command", "field_times")
CAPTURE_FIELDS = ("captured", *SESSION_FIELDS)


def compute_required_format(entry: FieldMapping, previous_entry: FieldMapping | None = None) -> int:
    """Format 1 can store a path that starts with `!`, so such a path counts only if `previous_entry` lacks it."""
    previous_paths = previous_entry["paths"] if previous_entry else ()
    if any(path.startswith("!") and path not in previous_paths for path in entry["paths"]):
        return CHECKS_FORMAT
    if entry["kind"] == "constraint" and entry.get("required_by", "user") != "user":
        return CHECKS_FORMAT
    if entry["kind"] in ("failure", "constraint") and any(entry.get(field) for field in _OPTIONAL_RULE_FIELDS):
        return CHECKS_FORMAT
    return INITIAL_FORMAT
