"""Evaluate the rules on an analyzed action."""

from mindsave_git.matchers.action import ActionMatcher
from mindsave_git.storage.store_set import StoreSet
lazy from mindsave_git.analysis.model import ActionAnalysis
lazy from mindsave_git.entries.checks import has_expired
lazy from mindsave_git.entries.results import Finding
lazy from mindsave_git.entries.types import CheckableRule
lazy from mindsave_git.guard.findings import create_finding, has_blocking_finding, record_blocks, record_skipped_check
lazy from mindsave_git.guard.policy import Policy, get_guard_mode
lazy from mindsave_git.guard.waivers import list_new_waivers, list_waivers
lazy from mindsave_git.matchers.action_keys import list_action_keys
lazy from mindsave_git.matchers.model import CheckedAction, RuleMatch
lazy from mindsave_git.matchers.rules import find_rule_matches
lazy from mindsave_git.storage.reader import EntryReader
lazy from mindsave_git.storage.review import list_enforced_versions


def evaluate_rules(stores: StoreSet, analysis: ActionAnalysis) -> list[Finding]:
    """Return the findings of all rules, and record the blocks in the journal."""
    matcher = ActionMatcher(analysis)
    rules = stores.query_rules(lambda reader: _find_candidates(reader, analysis, matcher))
    findings = find_rule_violations(stores, analysis, matcher, rules) if rules else []
    if not analysis.is_commit and _may_have_waivers(analysis):
        findings = _find_added_waivers(stores, analysis) + findings
    if not findings or get_guard_mode(stores.context) == "off":
        return []
    record_blocks(stores, findings)
    return findings


def find_rule_violations(
    stores: StoreSet, analysis: ActionAnalysis, matcher: ActionMatcher, rules: list[CheckableRule]
) -> list[Finding]:
    """Return one finding for each rule and line, blocks first. `matcher` is that of `analysis`."""
    policy = Policy(stores.context, analysis.old_texts)
    waivers = list_waivers(analysis.edits) if _may_have_waivers(analysis) else []
    findings_by_location: dict[tuple[str, str, int], Finding] = {}
    enforced_rules = _list_enforced_rules(stores, rules)
    action = _create_action(stores, analysis)
    for rule, match in find_rule_matches(enforced_rules, action, matcher):
        key = (rule["id"], match.location.path, match.location.line)
        is_blocked = key in findings_by_location and has_blocking_finding([findings_by_location[key]])
        is_waived = any(waiver.rule_id == rule["id"] and waiver.covers_location(match.location) for waiver in waivers)
        if not is_blocked and not is_waived and policy.is_applicable(rule, match):
            findings_by_location[key] = create_finding(rule, match, policy.get_downgrade_reason(rule, match))
    findings = findings_by_location.values()
    return sorted(findings, key=lambda finding: (finding["level"], finding["path"], finding["line"]))


def _find_candidates(reader: EntryReader, analysis: ActionAnalysis, matcher: ActionMatcher) -> list[CheckableRule]:
    check_keys: set[str] = set()
    if reader.count_rules_with_checks():
        check_keys = list_action_keys(analysis, matcher.lookup_keys.packages)
    return reader.find_rule_candidates(matcher.lookup_keys, check_keys)


def _list_enforced_rules(stores: StoreSet, rules: list[CheckableRule]) -> list[CheckableRule]:
    versions = []
    for rule in rules:
        versions += list_enforced_versions(stores.context, rule) if rule["pending"] else [rule]
    return [rule for rule in versions if not rule["retired"] and not (rule["expires"] and has_expired(rule))]


def _create_action(stores: StoreSet, analysis: ActionAnalysis) -> CheckedAction:
    def report_skipped(reason: str) -> None:
        record_skipped_check(stores, reason)

    repository = stores.context.repository
    if not repository or not repository.root:
        return CheckedAction(analysis, report_skipped)
    # Reading `repository.git` imports GitPython, so defer it until a check runs git.
    return CheckedAction(analysis, report_skipped, repository.root, lambda *arguments: repository.git.query(*arguments))


def _may_have_waivers(analysis: ActionAnalysis) -> bool:
    return any("mindsave" in edit.new_text.lower() for edit in analysis.edits)


def _find_added_waivers(stores: StoreSet, analysis: ActionAnalysis) -> list[Finding]:
    """Return a block for each waiver of a blocking rule that an agent's action adds. Only a person may add one."""
    waivers = list_new_waivers(analysis.edits)
    if not waivers:
        return []
    entries = stores.query_rules(lambda reader: reader.get_entries([waiver.rule_id for waiver in waivers]))
    rules = [entry for entry in entries if entry["kind"] == "failure" or entry["kind"] == "constraint"]
    policy = Policy(stores.context, analysis.old_texts)
    findings = []
    for rule in _list_enforced_rules(stores, rules):
        for waiver in waivers:
            if waiver.rule_id != rule["id"]:
                continue
            match = RuleMatch(waiver.location, evidence="adds a waiver, which only the user may do")
            if policy.is_applicable(rule, match) and not policy.get_downgrade_reason(rule, match):
                findings.append(create_finding(rule, match, downgrade_reason=""))
    return findings
