"""Apply the instructions and reversals of a prompt to the captured rules."""

lazy from collections.abc import Sequence

from mindsave_git.capture.compiler.project_facts import ProjectFacts
from mindsave_git.capture.reversals import Polarity, are_opposite, list_permitted_subjects, mentions_any_subject
from mindsave_git.capture.rules import compile_rule_fields, derive_captured_id
from mindsave_git.entries.captured import USER_SOURCES
from mindsave_git.entries.kinds import get_modified_time
from mindsave_git.matchers.subjects import (
    exclude_checks,
    list_rule_subjects,
)
from mindsave_git.records.captured import (
    list_current_captured_rules,
    list_staged_captured_rules,
    restates_text,
    stage_remaining_checks,
)
from mindsave_git.storage.transaction import Transaction
lazy from mindsave_git.entries.types import Capture, Constraint, Fields
lazy from mindsave_git.storage.store_set import StoreSet

MAX_PROMPT_RULES = 200


def capture_prompt_rules(stores: StoreSet, instructions: Sequence[str], reversals: Sequence[str]) -> None:
    """Store `instructions` and apply `reversals` in one private commit."""
    transaction = Transaction(stores)
    project = ProjectFacts(stores.context)
    stored_count = 0
    for subject in reversals:
        _stage_reversal(transaction, project, subject)
    for instruction in instructions:
        rule = _stage_instruction(transaction, project, transaction.sanitize_input(instruction))
        if rule:
            stored_count += 1
            _retire_opposite_rules(transaction, rule)
    _delete_excess_rules(transaction, stored_count)
    transaction.commit()


def _list_staged_rules(transaction: Transaction) -> list[Constraint]:
    return list_staged_captured_rules(transaction, list_current_captured_rules(transaction.stores.reader))


def _stage_reversal(transaction: Transaction, project: ProjectFacts, subject: str) -> None:
    """Remove the checks for `subject`, and retire the user's advice that names it."""
    subjects = list_permitted_subjects(subject, project)
    for rule in _list_staged_rules(transaction):
        checks = exclude_checks(rule["checks"], subjects)
        is_user_advice = not rule["checks"] and rule["captured"]["source"] in USER_SOURCES
        if checks != rule["checks"] or (is_user_advice and mentions_any_subject(rule["text"], subjects)):
            stage_remaining_checks(transaction, rule, checks)


def _stage_instruction(transaction: Transaction, project: ProjectFacts, text: str) -> Constraint | None:
    """Store `text`, or count it as a repeat of an earlier rule. Return None if recorded rules already cover it."""
    capture: Capture = {"source": "prompt"}
    fields = compile_rule_fields(transaction, project, text, capture)
    if not fields:
        return None
    entry_id = derive_captured_id(text, capture)
    for rule in _list_staged_rules(transaction):
        if rule["id"] == entry_id or _is_repeat(fields, rule):
            entry_id = rule["id"]
            # The new capture has no overrides, and `fields` restore the checks that overrides had removed.
            capture["repeat_count"] = rule["captured"].get("repeat_count", 1) + 1
            fields |= {"text": rule["text"], "captured": capture}
            break
    transaction.set_fields("private", "constraint", entry_id, fields)
    staged_rule = transaction.get_copy("private", entry_id)
    assert staged_rule and staged_rule["kind"] == "constraint"
    return staged_rule


def _is_repeat(fields: Fields, rule: Constraint) -> bool:
    if rule["captured"]["source"] not in USER_SOURCES or fields["paths"] != rule["paths"]:
        return False
    if fields["checks"] or rule["checks"]:
        return sorted(map(repr, fields["checks"])) == sorted(map(repr, rule["checks"]))
    return restates_text(fields["text"], rule["text"]) and restates_text(rule["text"], fields["text"])


def _retire_opposite_rules(transaction: Transaction, new_rule: Constraint) -> None:
    """Retire each rule that `new_rule` inverts, as "use npm, not pnpm" inverts "use pnpm, not npm"."""
    polarity = Polarity(new_rule["text"])
    subjects = list_rule_subjects(new_rule)
    for rule in _list_staged_rules(transaction):
        if rule["paths"] != new_rule["paths"]:
            continue
        is_negated = polarity.is_negation_of(Polarity(rule["text"]))
        if is_negated or are_opposite(rule["text"], list_rule_subjects(rule), new_rule["text"], subjects):
            stage_remaining_checks(transaction, rule, [], new_rule["id"])


def _delete_excess_rules(transaction: Transaction, new_count: int) -> None:
    """Delete retired rules first, then advice, then the least repeated and oldest rules."""

    def get_retention_rank(rule: Constraint) -> tuple[bool, bool, int, str]:
        repeat_count = rule["captured"].get("repeat_count", 1)
        return not rule["retired"], bool(rule["checks"]), repeat_count, get_modified_time(rule)

    staged_ids = {change.entry["id"] for change in transaction.list_staged_changes()}
    rules = transaction.stores.reader.list_captured_rules(["prompt"])
    unchanged_rules = sorted((rule for rule in rules if rule["id"] not in staged_ids), key=get_retention_rank)
    excess_count = len(unchanged_rules) + new_count - MAX_PROMPT_RULES
    for rule in unchanged_rules[: max(0, excess_count)]:
        transaction.delete_entry("private", rule["id"])
