"""Decide whether a change to a rule is displayed as a weakening. `storage.authority` decides who may make it."""

from mindsave_git.entries.kinds import get_rule_owner
from mindsave_git.entries.types import Check, CheckableRule, Entry
from mindsave_git.util.globs import can_select_more_paths


def is_rule_weakened(before: Entry | None, after: Entry | None) -> bool:
    """Return whether `after` may allow an action that `before` does not. A retirement is a separate type of change."""
    old_rule = _get_enforced_rule(before)
    if not old_rule or not after or after["retired"]:
        return False
    if after["kind"] != "failure" and after["kind"] != "constraint":
        return False
    if get_rule_owner(old_rule) == "user" and get_rule_owner(after) != "user":
        return True
    if after["expires"] and (not old_rule["expires"] or after["expires"] < old_rule["expires"]):
        return True
    if can_select_more_paths(old_rule["paths"], after["paths"]):
        return True
    if old_rule["kind"] == "failure" and after["kind"] == "failure" and set(old_rule["match"]) - set(after["match"]):
        return True
    return not all(_is_check_covered(check, after["checks"]) for check in old_rule["checks"])


def _get_enforced_rule(entry: Entry | None) -> CheckableRule | None:
    """Return `entry` if it is a current failure, or a current constraint with checks."""
    if not entry or entry["retired"]:
        return None
    if entry["kind"] == "failure" or (entry["kind"] == "constraint" and entry["checks"]):
        return entry
    return None


def _is_check_covered(old_check: Check, new_checks: list[Check]) -> bool:
    """Return whether `new_checks` has `old_check` with no additional exception and no fewer paths."""
    for new_check in new_checks:
        if _remove_exceptions(new_check) != _remove_exceptions(old_check):
            continue
        has_new_exception = set(new_check.get("unless", [])) - set(old_check.get("unless", []))
        if not has_new_exception and not can_select_more_paths(old_check.get("paths", []), new_check.get("paths", [])):
            return True
    return False


def _remove_exceptions(check: Check) -> dict[str, object]:
    return {key: value for key, value in check.items() if key not in ("unless", "paths")}
