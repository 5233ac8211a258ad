"""Compute the stored form of a write to a rule: what it must keep matching, and what awaits review."""

from mindsave_git.entries.accepted import (
    ENFORCEMENT_FIELDS,
    build_field_term,
    get_accepted_fields,
    get_trunk_version,
    store_accepted_fields,
)
from mindsave_git.entries.kinds import cast_to_entry, get_field
from mindsave_git.entries.merge import has_entry_review
from mindsave_git.entries.types import Entry, FieldMapping, Fields, PendingReview
from mindsave_git.storage.context import Context
from mindsave_git.storage.coverage import OWNER_FIELDS, compute_coverage_updates
from mindsave_git.storage.review import compute_pending_reviews

_IGNORED_UPDATE_NOTICES = {
    "paths": "keeps applying to all of its paths. To narrow it, use `git mindsave edit {id} --set paths=GLOBS`.",
    "expires": "does not expire earlier. To change that, use `git mindsave edit {id} --set expires=DATE`.",
}


def preserve_coverage(context: Context, before: Entry, after: Entry, written_fields: FieldMapping) -> Entry:
    """Return `after`, which adds to `before`, with the values that keep it from enforcing less."""
    if before["kind"] != "failure" and before["kind"] != "constraint":
        return after
    updates = compute_coverage_updates(before, after)
    for field, notice in _IGNORED_UPDATE_NOTICES.items():
        if field in updates and written_fields.get(field):
            context.notices.add(f"{after['id']} {notice.format(id=after['id'])}")
    return cast_to_entry({**after, **updates})


def apply_review(
    context: Context,
    before: Entry | None,
    after: Entry,
    written_fields: FieldMapping,
    *,
    is_on_trunk: bool,
    is_addition: bool,
) -> Entry:
    """Return the project entry `after` with its `pending` and `accepted` fields updated for this write."""
    if not before or not _has_trunk_version(before, after, is_on_trunk):
        return cast_to_entry({**after, "pending": compute_pending_reviews(context, before, after, is_on_trunk)})
    entry: Fields = dict(after)
    if not is_on_trunk:
        _add_branch_reviews(context, before, entry, written_fields)
    elif is_addition:
        _apply_trunk_addition(before, entry, written_fields)
    else:
        accepted_fields = get_accepted_fields(before)
        store_accepted_fields(
            entry, {field: accepted_fields[field] for field in accepted_fields.keys() - written_fields.keys()}
        )
    return cast_to_entry(entry)


def _has_trunk_version(before: Entry, after: Entry, is_on_trunk: bool) -> bool:
    """Return whether teammates need the trunk's version of the rule. If not, a review covers the whole entry."""
    if get_accepted_fields(before):
        return True
    if is_on_trunk or before["kind"] not in ENFORCEMENT_FIELDS or before["retired"] or has_entry_review(before):
        return False
    owner_field = OWNER_FIELDS[before["kind"]]
    is_escalated = get_field(before, owner_field) != "user" and get_field(after, owner_field) == "user"
    return not is_escalated


def _add_branch_reviews(context: Context, before: Entry, entry: Fields, written_fields: FieldMapping) -> None:
    changed_fields = [field for field in ENFORCEMENT_FIELDS[entry["kind"]] if entry[field] != get_field(before, field)]
    if written_fields.get("retired") and "retired" not in changed_fields:
        # Another branch has retired the rule too.
        changed_fields.append("retired")
    terms = []
    for field in changed_fields:
        if field == "match" and _only_extends_terms(before, entry):
            terms += [term for term in entry["match"] if term not in get_field(before, "match")]
        else:
            terms.append(build_field_term(field))
    reviews: list[PendingReview] = [
        {"author": context.author, "branch": context.branch, "term": term} for term in terms
    ]
    entry["pending"] = entry["pending"] + [review for review in reviews if review not in entry["pending"]]
    store_accepted_fields(entry, get_trunk_version(before))
    if "retired" in changed_fields and entry["retired"] and entry["accepted"]:
        context.notices.add(f"teammates keep {entry['id']} until {context.branch} is accepted into the trunk.")


def _only_extends_terms(before: Entry, entry: Fields) -> bool:
    """Such a change needs no trunk version, because each new term has its own review."""
    old_terms = get_field(before, "match")
    return bool(old_terms) and set(old_terms) <= set(entry["match"]) and "match" not in get_accepted_fields(before)


def _apply_trunk_addition(before: Entry, entry: Fields, written_fields: FieldMapping) -> None:
    """Add to the trunk's version what `entry` adds to `before`, and keep the changes of branches under review."""
    old_version = get_trunk_version(before)
    new_version: Fields = dict(old_version)
    for field in ENFORCEMENT_FIELDS[entry["kind"]]:
        old_value = get_field(before, field)
        if isinstance(old_value, list):
            known_items = old_value + new_version[field]
            new_version[field] = new_version[field] + [item for item in entry[field] if item not in known_items]
        elif entry[field] != old_value or written_fields.get(field) == entry[field]:
            new_version[field] = entry[field]
    new_version |= compute_coverage_updates(old_version, cast_to_entry(new_version))
    for field in ("match", "checks"):
        if field in entry and field not in get_accepted_fields(before):
            entry[field] = new_version[field]
    store_accepted_fields(entry, new_version)
