"""The trunk's version of a rule that a branch has changed.

`accepted` has the trunk's value of each changed field, and `pending` has a review with the term `field:NAME` for it.
"""

lazy from mindsave_git.entries.kinds import cast_to_entry
lazy from mindsave_git.entries.types import Entry, FieldMapping, Fields, Kind, PendingReview

# The fields that decide which actions a rule blocks.
ENFORCEMENT_FIELDS: dict[Kind, tuple[str, ...]] = {
    "failure": ("name", "rejected_by", "match", "checks", "expires", "paths", "retired"),
    "constraint": ("text", "required_by", "checks", "expires", "paths", "retired"),
}
_FIELD_TERM_PREFIX = "field:"


def build_field_term(field: str) -> str:
    """Return the `term` of a review that covers a change to `field`."""
    return _FIELD_TERM_PREFIX + field


def list_field_reviews(entry: FieldMapping, field: str) -> list[PendingReview]:
    return [review for review in entry["pending"] if review["term"] == build_field_term(field)]


def get_accepted_fields(entry: FieldMapping) -> Fields:
    """Return the enforcement fields in `accepted`. A stored mapping can have other keys, and values of a wrong type."""
    accepted = entry.get("accepted")
    if not accepted:
        return {}
    fields = ENFORCEMENT_FIELDS.get(entry["kind"], ())
    return {field: accepted[field] for field in fields if _is_valid_value(field, accepted.get(field), entry[field])}


def _is_valid_value(field: str, value: object, current_value: object) -> bool:
    if isinstance(value, list) and isinstance(current_value, list):
        item_type = dict if field == "checks" else str
        return all(isinstance(item, item_type) for item in value)
    return isinstance(value, type(current_value))


def create_version(entry: FieldMapping, fields: FieldMapping) -> Entry:
    """Return a copy of `entry` with the values in `fields`, and without `accepted` values or their reviews."""
    version = {**entry, **fields, "accepted": {}}
    store_accepted_fields(version, {})
    if not version["retired"]:
        version["replaced_by"] = ""
    return cast_to_entry(version)


def get_trunk_version(entry: Entry) -> Entry:
    accepted_fields = get_accepted_fields(entry)
    return create_version(entry, accepted_fields) if accepted_fields else entry


def store_accepted_fields(entry: Fields, trunk_fields: FieldMapping) -> None:
    """Set `accepted` to the `trunk_fields` that differ in `entry` and have a review. Remove the other field reviews."""
    accepted = {}
    for field in ENFORCEMENT_FIELDS[entry["kind"]]:
        reviews = list_field_reviews(entry, field)
        if reviews and trunk_fields.get(field, entry[field]) != entry[field]:
            accepted[field] = trunk_fields[field]
        else:
            entry["pending"] = [review for review in entry["pending"] if review not in reviews]
    entry["accepted"] = accepted
