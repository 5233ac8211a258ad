"""Describe the difference between two versions of an entry."""

from mindsave_git.entries.checks import format_check
from mindsave_git.entries.kinds import get_entry_name, get_field
from mindsave_git.entries.results import Change
from mindsave_git.entries.types import Check, Entry
from mindsave_git.entries.weakening import is_rule_weakened
from mindsave_git.util.text import truncate_to_line

# These fields are metadata, or have a description of their own.
_UNLISTED_FIELDS = {
    "edited",
    "stated",
    "pending",
    "rejections",
    "carried",
    "repeat_count",
    "retired",
    "replaced_by",
    "accepted",
    "checks",
    "examples",
}
_ITEM_NOUNS = {"alternatives": "alternative", "paths": "path", "tags": "tag", "match": "match term"}
_MAX_CHECK_LENGTH = 200


def get_latest_version(before: Entry | None, after: Entry | None) -> Entry:
    """Return `after`, or `before` if the entry was deleted. At least one must exist."""
    entry = after or before
    assert entry
    return entry


def describe_change(before: Entry | None, after: Entry | None) -> Change:
    entry = get_latest_version(before, after)
    action = _classify_change(before, after)
    details = []
    if action == "removed":
        details.append(f"{entry['kind']} removed")
    elif action == "added":
        details += _describe_new_entry(entry)
        details += list_enforcement_clauses(entry)
    elif action != "changed":
        details.append(action)
    if is_rule_weakened(before, after):
        details.append("WEAKENED")
    if before and after:
        details += _describe_differences(before, after)
    name = truncate_to_line(get_entry_name(entry), 80) or entry["id"]
    return {
        "id": entry["id"],
        "kind": entry["kind"],
        "action": action,
        "author": "" if before else entry["author"],
        "agent": "",
        "summary": f"{name}: {'; '.join(details) or 'bookkeeping updated'}",
        "details": details,
        "before": before,
        "after": after,
    }


def list_enforcement_clauses(entry: Entry) -> list[str]:
    """Return the clauses that describe the owner of a constraint, and the checks, paths and expiry of a rule."""
    if entry["kind"] != "failure" and entry["kind"] != "constraint":
        return []
    clauses = []
    if entry["kind"] == "constraint" and entry["required_by"] != "user":
        clauses.append(f"required by {entry['required_by']}")
    clauses += [f"check {_format_check_line(check)}" for check in entry["checks"]]
    if entry["paths"]:
        clauses.append(f"in {truncate_to_line(', '.join(entry['paths']), 200)}")
    if entry["expires"]:
        clauses.append(f"expires {truncate_to_line(entry['expires'], 40)}")
    return clauses


def _format_check_line(check: Check) -> str:
    return truncate_to_line(format_check(check), _MAX_CHECK_LENGTH)


def _classify_change(before: Entry | None, after: Entry | None) -> str:
    if not after:
        return "removed"
    if before and before["retired"] == after["retired"]:
        return "changed"
    if after["retired"]:
        return "retired"
    if before:
        return "revived"
    return "added"


def _describe_new_entry(entry: Entry) -> list[str]:
    if entry["kind"] != "failure":
        return ["archived" if entry["archived"] else f"new {entry['kind']}"]
    rejection = f"rejected by {entry['rejected_by']}"
    if entry["reason"]:
        rejection += f", {truncate_to_line(entry['reason'], 200)}"
    details = [rejection]
    if entry["alternatives"]:
        details.append(f"instead {truncate_to_line(', '.join(entry['alternatives']), 200)}")
    return details


def _describe_differences(before: Entry, after: Entry) -> list[str]:
    details = _describe_check_changes(get_field(before, "checks", []), get_field(after, "checks", []))
    if get_field(before, "examples") != get_field(after, "examples"):
        details.append("examples updated")
    old_count = get_field(before, "repeat_count", 0)
    if after["kind"] == "failure" and after["repeat_count"] != old_count:
        direction = "rejected again" if after["repeat_count"] > old_count else "count lowered"
        details.append(f"{direction}, {old_count} to {after['repeat_count']}")
    if after["replaced_by"] and not before["replaced_by"]:
        details.append("replaced by a newer entry")
    if before["pending"] and not after["pending"]:
        details.append("accepted")
    for field in dict.fromkeys([*before, *after]):
        old_value = before.get(field)
        new_value = after.get(field)
        if old_value != new_value and field not in _UNLISTED_FIELDS:
            details += _describe_field_change(field, old_value, new_value)
    return details


def _describe_check_changes(old_checks: list[Check], new_checks: list[Check]) -> list[str]:
    """List the removed checks first, so that a truncated description has them."""
    details = [f"dropped check {_format_check_line(check)}" for check in old_checks if check not in new_checks]
    details += [f"new check {_format_check_line(check)}" for check in new_checks if check not in old_checks]
    return details


def _describe_field_change(field: str, old_value: object, new_value: object) -> list[str]:
    if isinstance(old_value, list) and isinstance(new_value, list):
        noun = _ITEM_NOUNS.get(field, field)
        added = [f"new {noun} {truncate_to_line(str(item), 80)}" for item in new_value if item not in old_value]
        dropped = [f"dropped {noun} {truncate_to_line(str(item), 80)}" for item in old_value if item not in new_value]
        return added + dropped
    if isinstance(new_value, bool):
        return [field if new_value else f"no longer {field}"]
    detail = f"{truncate_to_line(field, 40)} now '{truncate_to_line(str(new_value or ''), 120)}'"
    if old_value:
        detail += f", was '{truncate_to_line(str(old_value), 120)}'"
    return [detail]
