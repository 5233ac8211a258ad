"""Review status. An entry that a teammate recorded on another branch only warns until that branch is accepted."""

from mindsave_git.entries.accepted import create_version, get_accepted_fields, list_field_reviews
from mindsave_git.entries.kinds import IDENTITY_FIELDS, get_field, parse_author_email
from mindsave_git.entries.merge import has_entry_review
from mindsave_git.git.refs import DETACHED_HEAD
from mindsave_git.storage.context import Context
lazy from mindsave_git.entries.types import CheckableRule, Entry, Fields, PendingReview
lazy from mindsave_git.util.globs import can_select_more_paths

# The `term` of a review record that covers the whole entry.
_WHOLE_ENTRY = ""


def is_current_user(context: Context, author: str) -> bool:
    return parse_author_email(author) == parse_author_email(context.author)


def is_authored_by_user(context: Context, entry: Entry) -> bool:
    """An entry without an author counts as the user's."""
    return not entry["author"] or is_current_user(context, entry["author"])


def is_unreviewed(context: Context, entry: Entry, term: str = _WHOLE_ENTRY) -> bool:
    """Return whether `entry`, or its match `term`, awaits review and is from neither this user nor this branch."""
    reviews = [review for review in entry["pending"] if review["term"] == term]
    return bool(reviews) and not any(_is_own_review(context, review) for review in reviews)


def _is_own_review(context: Context, review: PendingReview) -> bool:
    if is_current_user(context, review["author"]):
        return True
    return review["branch"] == context.branch and context.branch != DETACHED_HEAD


def add_review_status[E: Entry](context: Context, entry: E) -> E:
    """Set `unreviewed` in `entry`, and return it."""
    entry["unreviewed"] = is_unreviewed(context, entry)
    return entry


def list_enforced_versions(context: Context, rule: CheckableRule) -> list[CheckableRule]:
    """Return the versions of `rule` to match here, each with `unreviewed` set. A version can be retired.

    If a teammate's branch has changed `rule`, the version without that change comes first, and the changed one warns.
    """
    current_version = add_review_status(context, rule.copy())
    applicable_version = get_applicable_version(context, rule)
    if applicable_version is rule:
        return [current_version]
    assert applicable_version["kind"] == "failure" or applicable_version["kind"] == "constraint"
    current_version["unreviewed"] = True
    return [add_review_status(context, applicable_version), current_version]


def get_applicable_version(context: Context, entry: Entry) -> Entry:
    """Return `entry` with the trunk's value of each field that only a teammate's branch has changed."""
    trunk_fields: Fields = {}
    for field, value in get_accepted_fields(entry).items():
        # If the project copy is retired, the merged entry lacks its other values too.
        reviews = list_field_reviews(entry, field) or list_field_reviews(entry, "retired")
        if reviews and not any(_is_own_review(context, review) for review in reviews):
            trunk_fields[field] = value
    return create_version(entry, trunk_fields) if trunk_fields else entry


def compute_pending_reviews(
    context: Context, before: Entry | None, after: Entry, is_on_trunk: bool
) -> list[PendingReview]:
    """Return the `pending` field of a project entry that a write changes from `before` to `after`."""
    reviews = after["pending"]
    if after["kind"] in ("snapshot", "task") or after["retired"]:
        return reviews
    if is_on_trunk:
        if before and len(get_field(after, "rejections", ())) > len(get_field(before, "rejections", ())):
            # A new rejection on the trunk confirms the entry, but not its pending match terms.
            return [review for review in reviews if review["term"]]
        return reviews
    reviews = list(reviews)
    for term in _list_terms_to_review(before, after):
        review: PendingReview = {"author": context.author, "branch": context.branch, "term": term}
        if review not in after["pending"]:
            reviews.append(review)
    return reviews


def _list_terms_to_review(before: Entry | None, after: Entry) -> list[str]:
    if not before or _requires_review(before, after):
        return [_WHOLE_ENTRY]
    if has_entry_review(after) and get_field(before, "rejections") != get_field(after, "rejections"):
        # Rejecting an unreviewed entry again makes it block for this user and branch too.
        return [_WHOLE_ENTRY]
    return [term for term in get_field(after, "match", ()) if term not in get_field(before, "match", ())]


def _requires_review(before: Entry, after: Entry) -> bool:
    """Return whether the change revives, escalates, widens or renames the entry."""
    if before["retired"]:
        return True
    for owner_field in ("rejected_by", "required_by"):
        if get_field(after, owner_field) == "user" and get_field(before, owner_field) != "user":
            return True
    if can_select_more_paths(after["paths"], before["paths"]):
        return True
    return any(get_field(before, field) != get_field(after, field) for field in IDENTITY_FIELDS[after["kind"]])
