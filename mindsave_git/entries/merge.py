"""Three-way merge of an entry, field by field. A conflict is resolved by a fixed rule and never stops the merge.

Sync, a write that lost a race, revert, and reading an entry from several scopes all use these rules.
"""

lazy from collections.abc import Iterable, Mapping
lazy from typing import Any

from mindsave_git.entries.kinds import SCOPES, cast_to_entry
from mindsave_git.util.text import normalize_for_comparison, truncate_to_line
lazy from mindsave_git.entries.accepted import ENFORCEMENT_FIELDS, get_accepted_fields, store_accepted_fields
lazy from mindsave_git.entries.conflicts import select_id_owner
lazy from mindsave_git.entries.types import Entry, FieldMapping, Fields, Scope
lazy from mindsave_git.util.clock import is_future_timestamp

# In a conflict these keep the value of the older version, and the conflict is not reported.
_METADATA_FIELDS = ("edited", "created", "author", "branch", "repeat_count", "accepted")


def merge_entry(
    base: Entry | None, ours: Entry | None, theirs: Entry | None, conflicts: list[str] | None = None
) -> Entry | None:
    """None stands for an absent entry. `conflicts` receives a message for each value that a later one replaced."""
    if ours in (base, theirs):
        return theirs
    if theirs == base:
        return ours
    if ours is None or theirs is None:
        # A modification wins over a deletion.
        return ours or theirs
    return _merge_fields(base or {}, ours, theirs, [] if conflicts is None else conflicts)


def merge_scope_copies(copies: Mapping[Scope, Entry]) -> Entry:
    """Merge the copies of one entry. The result's `scope` and `scopes` name the stores in which it is current."""
    if len({entry["kind"] for entry in copies.values()}) > 1:
        owner = select_id_owner(list(copies.values()))
        copies = {scope: entry for scope, entry in copies.items() if entry["kind"] == owner["kind"]}
    scopes = [scope for scope in SCOPES if scope in copies]
    if "private" in copies and copies["private"]["retired"]:
        # A retired private copy hides the entry in this clone.
        scopes = ["private"]
    scopes = [scope for scope in scopes if not copies[scope]["retired"]] or scopes
    entry = copies[scopes[0]]
    for scope in scopes[1:]:
        merged_entry = _merge_fields({}, entry, copies[scope], [])
        entry = _apply_later_expiry(merged_entry, entry, copies[scope])
    return add_scopes(entry, scopes)


def add_scopes(entry: FieldMapping, scopes: list[Scope]) -> Entry:
    """Return a copy of `entry` with `scope` and `scopes` set."""
    return cast_to_entry({"id": entry["id"], "kind": entry["kind"], "scope": scopes[0], **entry, "scopes": scopes})


def list_new_items(items: Iterable[str], existing_items: Iterable[str]) -> list[str]:
    """Return the `items` that are not in `existing_items`, ignoring letter case, character width and whitespace."""
    normalized_items = {normalize_for_comparison(item) for item in existing_items}
    return [item for item in items if normalize_for_comparison(item) not in normalized_items]


def _merge_fields(base: FieldMapping, ours: FieldMapping, theirs: FieldMapping, conflicts: list[str]) -> Entry:
    # Order the sides by content, so that both clones compute the same result.
    older, newer = sorted((ours, theirs), key=lambda entry: (entry["created"], entry["author"]))
    merged: Fields = {}
    for field in {**older, **newer}:
        value = _merge_field(field, base, older, newer, conflicts)
        if value is not None or (field in older and field in newer):
            merged[field] = value
    merged["edited"] = _merge_edit_times(base.get("edited", {}), older["edited"], newer["edited"])
    if _is_accepted_by_either_side(base, ours, theirs):
        merged["pending"] = [review for review in merged["pending"] if review["term"]]
    if merged["kind"] == "failure":
        _merge_rejections(merged, base, older, newer)
    if merged["kind"] == "constraint":
        _merge_constraint_owner(merged, base, older, newer)
    if get_accepted_fields(older) or get_accepted_fields(newer):
        _merge_trunk_versions(merged, base, older, newer)
    return cast_to_entry(merged)


def _merge_trunk_versions(merged: Fields, base: FieldMapping, older: FieldMapping, newer: FieldMapping) -> None:
    """Set `accepted` from a merge of the sides without the changes that await review."""
    trunk_base, trunk_older, trunk_newer = ({**entry, **get_accepted_fields(entry)} for entry in (base, older, newer))
    trunk_fields = {}
    for field in ENFORCEMENT_FIELDS[merged["kind"]]:
        trunk_fields[field] = _merge_field(field, trunk_base, trunk_older, trunk_newer, [])
    store_accepted_fields(merged, trunk_fields)


def _merge_owner(field: str, merged: Fields, base: FieldMapping, older: FieldMapping, newer: FieldMapping) -> None:
    """A rule that either side made the user's is the user's in `merged`."""
    if base.get(field) != "user" and "user" in (older[field], newer[field]):
        merged[field] = "user"


def _merge_constraint_owner(merged: Fields, base: FieldMapping, older: FieldMapping, newer: FieldMapping) -> None:
    """A version without checks has only the default `required_by`, which does not claim another version's checks."""
    if bool(older["checks"]) != bool(newer["checks"]):
        merged["required_by"] = older["required_by"] if older["checks"] else newer["required_by"]
    else:
        _merge_owner("required_by", merged, base if base.get("checks") else {}, older, newer)


def _select_later_expiry(first_date: str, second_date: str) -> str:
    """An empty date means that the rule never expires."""
    if first_date and second_date:
        return max(first_date, second_date)
    return ""


def _apply_later_expiry(merged: Entry, first_copy: FieldMapping, second_copy: FieldMapping) -> Entry:
    """A copy in one scope must not end the rule of another scope early."""
    if merged["kind"] == "failure" or merged["kind"] == "constraint":
        merged["expires"] = _select_later_expiry(first_copy["expires"], second_copy["expires"])
    return merged


def _merge_field(field: str, base: FieldMapping, older: FieldMapping, newer: FieldMapping, conflicts: list[str]) -> Any:
    base_value = base.get(field)
    older_value = older.get(field)
    newer_value = newer.get(field)
    if older_value == newer_value or (base and newer_value == base_value):
        return older_value
    if base and older_value == base_value:
        return newer_value
    if isinstance(older_value, list) and isinstance(newer_value, list):
        base_items = base_value if isinstance(base_value, list) else []
        return _merge_lists(base_items, older_value, newer_value)
    if field == "examples":
        return _merge_examples(base_value or {}, older_value or {}, newer_value or {})
    if field == "expires" and not base and older["created"] != newer["created"]:
        # The sides recorded the rule independently, and recording a rule again never weakens it.
        return _select_later_expiry(older_value or "", newer_value or "")
    if field == "carried":
        return max(older[field], newer[field])
    if field in _METADATA_FIELDS:
        return older_value
    return _resolve_conflict(field, older, newer, conflicts)


def _merge_lists(base_items: list[Any], older_items: list[Any], newer_items: list[Any]) -> list[Any]:
    """Merge as sets: keep an item unless one side removed it from `base_items`."""
    base_keys = {repr(item) for item in base_items}
    common_keys = {repr(item) for item in older_items} & {repr(item) for item in newer_items}
    items_by_key = {repr(item): item for item in older_items + newer_items}
    return [item for key, item in items_by_key.items() if key not in base_keys or key in common_keys]


def _merge_examples(base: FieldMapping, older: FieldMapping, newer: FieldMapping) -> Fields:
    merged_groups = {}
    for group in ("violations", "allowed"):
        examples = _merge_lists(base.get(group, []), older.get(group, []), newer.get(group, []))
        if examples:
            merged_groups[group] = examples
    return merged_groups


def _resolve_conflict(field: str, older: FieldMapping, newer: FieldMapping, conflicts: list[str]) -> Any:
    """Return the value of `field` that was edited last."""

    def has_explicit_value(entry: FieldMapping) -> bool:
        return field in entry["edited"] or bool(entry.get(field))

    def get_precedence(entry: FieldMapping) -> tuple[bool, bool, str, str]:
        # An empty field with no timestamp in `edited` sorts below any non-empty value.
        edit_time = entry["edited"].get(field, entry["created"])
        return has_explicit_value(entry), *_get_time_precedence(edit_time), repr(entry.get(field))

    loser, winner = sorted((older, newer), key=get_precedence)
    kept_text = truncate_to_line(str(winner.get(field)), 200)
    dropped_text = truncate_to_line(str(loser.get(field)), 200)
    if has_explicit_value(loser) and kept_text.casefold() != dropped_text.casefold():
        conflicts.append(
            f"{older['id']}: both sides changed {field}; kept the later '{kept_text}' over '{dropped_text}'"
        )
    return winner.get(field)


def _get_time_precedence(timestamp: str) -> tuple[bool, str]:
    """A future time comes from a clock that was ahead, so it sorts below every past time."""
    return not is_future_timestamp(timestamp), timestamp


def _merge_edit_times(
    base_times: dict[str, str], older_times: dict[str, str], newer_times: dict[str, str]
) -> dict[str, str]:
    """A time that one side has set replaces the time in `base_times`, even if it is earlier."""
    merged_times = {}
    for field in sorted(older_times.keys() | newer_times.keys()):
        timestamps = [times[field] for times in (older_times, newer_times) if field in times]
        new_timestamps = [timestamp for timestamp in timestamps if timestamp != base_times.get(field)]
        merged_times[field] = max(new_timestamps or timestamps, key=_get_time_precedence)
    return merged_times


def _is_accepted_by_either_side(base: FieldMapping, ours: FieldMapping, theirs: FieldMapping) -> bool:
    if base and not has_entry_review(base):
        return False
    return not has_entry_review(ours) or not has_entry_review(theirs)


def has_entry_review(entry: FieldMapping) -> bool:
    """Return whether the whole entry awaits review, and not only one of its match terms."""
    return any(not review["term"] for review in entry["pending"])


def _merge_rejections(merged: Fields, base: FieldMapping, older: FieldMapping, newer: FieldMapping) -> None:
    """Update the failure fields of `merged` that depend on its rejection records."""
    rejections_by_id = {rejection["id"]: rejection for rejection in merged["rejections"]}
    merged["rejections"] = sorted(rejections_by_id.values(), key=lambda rejection: (rejection["time"], rejection["id"]))
    merged["repeat_count"] = merged["carried"] + len(rejections_by_id)
    _merge_owner("rejected_by", merged, base, older, newer)
    if older["retired"] == newer["retired"]:
        return
    # A rejection that the retiring side had not seen revives the entry.
    retired_side = older if older["retired"] else newer
    seen_ids = {rejection["id"] for rejection in retired_side["rejections"]}
    if rejections_by_id.keys() - seen_ids:
        merged["retired"] = False
        merged["replaced_by"] = ""
