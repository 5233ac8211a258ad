"""Mark the entries that were recorded on a branch as reviewed, or pass their review to the branch it merged into."""

from mindsave_git.entries.accepted import build_field_term, get_accepted_fields, store_accepted_fields
from mindsave_git.entries.types import Entry, Fields, PendingReview
from mindsave_git.index.keys import build_pending_review_key
from mindsave_git.storage.config import get_trunk_branch
from mindsave_git.storage.store_set import StoreSet
from mindsave_git.storage.transaction import Transaction


def accept_branch(stores: StoreSet, branch: str, base_branch: str | None) -> list[Entry]:
    """Accept the entries of `branch`. If `base_branch` is not the trunk, they await the review of `base_branch`."""
    if base_branch == get_trunk_branch(stores.context.require_repository()):
        base_branch = None
    return accept_entries(stores, list_pending_entries(stores, branch), branch, base_branch)


def list_pending_entries(stores: StoreSet, branch: str) -> list[Entry]:
    index = stores.get_store("project").get_index()
    return index.find_by_key(build_pending_review_key(branch)) if index else []


def accept_entries(stores: StoreSet, entries: list[Entry], branch: str, base_branch: str | None) -> list[Entry]:
    """Remove the reviews of `branch` from the project `entries`, or move them to `base_branch`."""
    transaction = Transaction(stores)
    for entry in entries:
        if base_branch:
            reviews = _move_branch_reviews(entry["pending"], branch, base_branch)
        else:
            reviews = _remove_branch_reviews(entry["pending"], branch)
        fields: Fields = {**entry, "pending": reviews}
        accepted_fields = get_accepted_fields(entry)
        if accepted_fields:
            store_accepted_fields(fields, accepted_fields)
        updates: Fields = {field: fields[field] for field in ("pending", "accepted") if field in fields}
        transaction.set_fields("project", entry["kind"], entry["id"], updates)
    destination = f" into {base_branch}" if base_branch else ""
    transaction.commit(transaction.sanitize_input(f"Accept what was learned on {branch}{destination}"))
    return [transaction.get_merged_entry(entry["id"]) for entry in entries]


def _remove_branch_reviews(reviews: list[PendingReview], branch: str) -> list[PendingReview]:
    """If `branch` recorded the whole entry or retired it, also remove the same review of other branches."""
    branch_terms = {review["term"] for review in reviews if review["branch"] == branch}
    settled_terms = branch_terms & {"", build_field_term("retired")}
    return [review for review in reviews if review["branch"] != branch and review["term"] not in settled_terms]


def _move_branch_reviews(reviews: list[PendingReview], branch: str, base_branch: str) -> list[PendingReview]:
    moved_reviews: list[PendingReview] = []
    for review in reviews:
        moved_review = review.copy()
        if review["branch"] == branch:
            moved_review["branch"] = base_branch
        if moved_review not in moved_reviews:
            moved_reviews.append(moved_review)
    return moved_reviews
