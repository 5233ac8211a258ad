"""Retire captured rules, or remove some of their checks, when a recorded rule or a reversal supersedes them."""

lazy from collections.abc import Iterable

from mindsave_git.entries.captured import CAPTURE_SOURCES
from mindsave_git.entries.kinds import get_entry_name, get_field, get_rule_owner
lazy from mindsave_git.entries.types import Check, CheckableRule, Constraint, Entry, Fields
lazy from mindsave_git.matchers.advice import list_distinctive_words
lazy from mindsave_git.matchers.examples import find_example_match
lazy from mindsave_git.matchers.subjects import exclude_checks, list_rule_subjects, mentions_subject, normalize_subject
lazy from mindsave_git.records.rule_comparison import changes_meaning, has_negation, parse_clauses
lazy from mindsave_git.storage.coverage import covers_paths
lazy from mindsave_git.storage.reader import EntryReader
lazy from mindsave_git.storage.transaction import Transaction
lazy from mindsave_git.util.clock import get_elapsed_seconds
lazy from mindsave_git.util.text import normalize_for_comparison

_MIN_RESTATED_WORD_SHARE = 0.7
_MIN_RESTATED_WORD_COUNT = 2
_MAX_TRANSLATION_DELAY_SECONDS = 120


def list_current_captured_rules(reader: EntryReader) -> list[Constraint]:
    return [rule for rule in reader.list_captured_rules(CAPTURE_SOURCES) if not rule["retired"]]


def list_staged_captured_rules(transaction: Transaction, stored_rules: list[Constraint]) -> list[Constraint]:
    """Return the `stored_rules` that are still current, with the staged changes applied."""
    rules = [transaction.get_copy("private", rule["id"]) for rule in stored_rules]
    return [rule for rule in rules if rule and rule["kind"] == "constraint" and not rule["retired"]]


def stage_remaining_checks(
    transaction: Transaction, rule: Constraint, checks: list[Check], successor_id: str = ""
) -> None:
    """Reduce the captured `rule` to `checks`, or retire it if there are none. A retired rule is not learned again."""
    updates: Fields = {"checks": checks} if checks else {"retired": True, "replaced_by": successor_id}
    transaction.set_fields("private", "constraint", rule["id"], updates)


def replace_captured_rules(transaction: Transaction, recorded_ids: Iterable[str]) -> None:
    """Remove what the staged rules with `recorded_ids` now state or enforce from the captured rules."""
    captured_rules = list_current_captured_rules(transaction.stores.reader)
    if not captured_rules:
        return
    enforceable_rules: list[CheckableRule] = []
    for recorded_id in dict.fromkeys(recorded_ids):
        if not transaction.get_copies_by_scope(recorded_id):
            continue
        recorded_rule = transaction.get_merged_entry(recorded_id)
        if recorded_rule["retired"] or recorded_rule["kind"] not in ("failure", "constraint", "decision"):
            continue
        for captured_rule in list_staged_captured_rules(transaction, captured_rules):
            _replace_captured_rule(transaction, captured_rule, recorded_rule)
        if recorded_rule["kind"] == "failure" or recorded_rule["kind"] == "constraint":
            enforceable_rules.append(recorded_rule)
    if len(enforceable_rules) == 1:
        _replace_translated_advice(transaction, captured_rules, enforceable_rules[0])


def _replace_captured_rule(transaction: Transaction, captured_rule: Constraint, recorded_rule: Entry) -> None:
    if not captured_rule["checks"]:
        if _restates_advice(recorded_rule, captured_rule["text"]):
            stage_remaining_checks(transaction, captured_rule, [], recorded_rule["id"])
        return
    if recorded_rule["kind"] != "failure" and recorded_rule["kind"] != "constraint":
        return
    # A rule that only warns would enforce less than the provisional one.
    if get_rule_owner(recorded_rule) != "user":
        return
    uncovered_checks = _list_uncovered_checks(captured_rule, recorded_rule)
    # An agent that records the rule of the latest prompt can add a restriction that the compiler did not derive.
    can_restrict = transaction.context.is_agent_request and _is_from_recent_prompt(captured_rule)
    checks = []
    for check in captured_rule["checks"]:
        globs = check.get("paths") or captured_rule["paths"]
        is_covered = (can_restrict and not globs) or _applies_permanently(recorded_rule, globs)
        if check in uncovered_checks or not is_covered:
            checks.append(check)
    if checks != captured_rule["checks"]:
        stage_remaining_checks(transaction, captured_rule, checks, recorded_rule["id"])


def _applies_permanently(rule: CheckableRule, globs: list[str]) -> bool:
    """Return whether `rule` never expires and applies to the paths in `globs`, with or without their `**/` prefix."""
    if rule["expires"]:
        return False
    root_globs = [glob.removeprefix("**/") for glob in globs]

    def covers_globs(rule_globs: list[str]) -> bool:
        return covers_paths(rule_globs, globs) or covers_paths(rule_globs, root_globs)

    if rule["checks"] and not any(covers_globs(check.get("paths", [])) for check in rule["checks"]):
        return False
    return covers_globs(rule["paths"])


def _replace_translated_advice(transaction: Transaction, stored_rules: list[Constraint], recorded_rule: Entry) -> None:
    """Texts in different languages share no words. Assume a translation if only one rule was just captured."""
    recent_rules = [rule for rule in stored_rules if _is_from_recent_prompt(rule)]
    if len(recent_rules) != 1 or not transaction.context.is_agent_request:
        return
    for rule in list_staged_captured_rules(transaction, recent_rules):
        is_other_language = _has_chinese_text(rule["text"]) != _has_chinese_text(get_entry_name(recorded_rule))
        if not is_other_language or rule["checks"] or get_field(recorded_rule, "rejected_by", "user") != "user":
            continue
        is_prohibition = recorded_rule["kind"] == "failure" or _is_prohibition(get_entry_name(recorded_rule))
        if is_prohibition == _is_prohibition(rule["text"]):
            stage_remaining_checks(transaction, rule, [], recorded_rule["id"])


def _is_prohibition(text: str) -> bool:
    return has_negation(parse_clauses(text))


def _is_from_recent_prompt(rule: Constraint) -> bool:
    age_seconds = get_elapsed_seconds(rule["created"])
    return rule["captured"]["source"] == "prompt" and 0 <= age_seconds < _MAX_TRANSLATION_DELAY_SECONDS


def _has_chinese_text(text: str) -> bool:
    return any("\u4e00" <= character <= "\u9fff" for character in text)


def _list_uncovered_checks(captured_rule: Constraint, recorded_rule: CheckableRule) -> list[Check]:
    checks = exclude_checks(captured_rule["checks"], list_rule_subjects(recorded_rule))
    for example in recorded_rule["examples"].get("violations", []):
        checks = [check for check in checks if not find_example_match({**captured_rule, "checks": [check]}, example)]
    has_other_checks = checks == captured_rule["checks"] and bool(recorded_rule["checks"])
    if has_other_checks and restates_text(get_entry_name(recorded_rule), captured_rule["text"]):
        return []
    return checks


def _restates_advice(recorded_rule: Entry, advice_text: str) -> bool:
    name = get_entry_name(recorded_rule)
    if recorded_rule["kind"] == "failure" and mentions_subject(advice_text, normalize_subject(name)):
        return _is_prohibition(advice_text) and _shares_most_words(f"{name} {recorded_rule['reason']}", advice_text)
    if recorded_rule["kind"] == "failure":
        return restates_text(f"never {name}", advice_text)
    return restates_text(name, advice_text)


def restates_text(text: str, original_text: str) -> bool:
    """Return whether `text` has most words of `original_text`, and neither negates nor substitutes any."""
    if normalize_for_comparison(text) == normalize_for_comparison(original_text):
        return True
    if not _shares_most_words(text, original_text):
        return False
    return not changes_meaning(parse_clauses(text), parse_clauses(original_text))


def _shares_most_words(text: str, original_text: str) -> bool:
    original_words = set(list_distinctive_words(original_text))
    shared_count = len(original_words.intersection(list_distinctive_words(text)))
    return shared_count >= max(_MIN_RESTATED_WORD_COUNT, _MIN_RESTATED_WORD_SHARE * len(original_words))
