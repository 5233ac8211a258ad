"""Make a captured rule, or an agent's, a test's or an unreviewed one, the user's own."""

from mindsave_git.entries.captured import is_captured
from mindsave_git.entries.kinds import get_field, get_rule_owner
from mindsave_git.entries.types import CheckableRule, Constraint, Entry, Fields
from mindsave_git.errors import AuthorityError, BadInput
from mindsave_git.records.create import create_rejection, record_entry
from mindsave_git.records.lookup import find_entry
from mindsave_git.storage.context import Context
from mindsave_git.storage.review import add_review_status, is_unreviewed
from mindsave_git.storage.store_set import StoreSet
from mindsave_git.storage.transaction import Transaction
lazy from mindsave_git.storage.authority import format_refusal, format_user_command

_CONFIRMED_FIELDS = ("text", "category", "tags", "checks", "expires", "examples", "paths", "pinned")


def confirm_rule(stores: StoreSet, reference: str) -> CheckableRule:
    """Change each current copy of the rule, unless it is already the user's and applies here."""
    context = stores.context
    rule = _require_confirmable_rule(find_entry(stores.reader, reference))
    if not is_captured(rule) and get_rule_owner(rule) == "user" and not is_unreviewed(context, rule):
        return add_review_status(context, rule)
    if context.is_agent_request:
        user_command = format_user_command("rules", "confirm", rule["id"])
        raise AuthorityError(format_refusal(f"confirm {rule['id']} as the user's rule", user_command))
    if rule["kind"] == "constraint" and is_captured(rule):
        return _record_captured_rule(stores, rule)
    transaction = Transaction(stores)
    rejection = create_rejection(stores, "user", reason="")
    for scope, copy in transaction.get_copies_by_scope(rule["id"]).items():
        if copy["kind"] == rule["kind"] and not copy["retired"]:
            transaction.set_fields(scope, rule["kind"], rule["id"], _compute_updates(context, copy, rejection))
    transaction.commit()
    return _require_confirmable_rule(transaction.get_merged_entry(rule["id"]))


def _record_captured_rule(stores: StoreSet, rule: Constraint) -> CheckableRule:
    """Replace `rule` with a project rule."""
    fields = {field: get_field(rule, field) for field in _CONFIRMED_FIELDS}
    recorded_rule = record_entry(stores, "constraint", {**fields, "required_by": "user"}, ["project"], replaced=rule)
    assert recorded_rule["kind"] == "constraint"
    return recorded_rule


def _require_confirmable_rule(entry: Entry) -> CheckableRule:
    if entry["retired"]:
        raise BadInput(f"{entry['id']} is retired. To enforce it, record it again with `reject` or `remember`.")
    if entry["kind"] == "failure" or (entry["kind"] == "constraint" and (entry["checks"] or is_captured(entry))):
        return entry
    raise BadInput(f"{entry['id']} is a {entry['kind']} without checks, so it cannot block. Add one with `remember`.")


def _compute_updates(context: Context, copy: Entry, rejection: Fields) -> Fields:
    if copy["kind"] == "failure":
        return {"rejected_by": "user", "rejections": [*copy["rejections"], rejection]}
    updates: Fields = {"required_by": "user"}
    if is_unreviewed(context, copy):
        # A change that awaits review applies to each of its authors.
        updates["pending"] = [*copy["pending"], {"author": context.author, "branch": context.branch, "term": ""}]
    return updates
