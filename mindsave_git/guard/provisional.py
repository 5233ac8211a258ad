"""Deny an agent's action once for a provisional rule, and count the agent sessions that repeat it."""

from binascii import crc32
lazy import sqlite3

from mindsave_git.entries.captured import MAX_OVERRIDE_COUNT
from mindsave_git.guard.findings import has_blocking_finding, record_blocks
from mindsave_git.guard.policy import get_guard_mode
lazy from mindsave_git.entries.results import Finding
lazy from mindsave_git.entries.types import Capture, Fields
lazy from mindsave_git.errors import MindsaveError
lazy from mindsave_git.storage.journal import JournalEvent
lazy from mindsave_git.storage.store_set import StoreSet
lazy from mindsave_git.storage.transaction import Transaction

_MAX_FINDINGS_PER_RULE = 20


class Attempt:
    """One tool call. A client can send the same call to several hooks."""

    def __init__(self, subagent_id: str, call_id: str) -> None:
        """`subagent_id` is empty for the main agent. `call_id` is equal in every hook that receives the call."""
        self.subagent_id = subagent_id
        self.call_key = _compute_checksum(call_id)


def enforce_provisional_rules(stores: StoreSet, findings: list[Finding], attempt: Attempt) -> list[Finding]:
    """Return `findings` with a provisional one as a block, or without it if the agent has overridden its rule."""
    if get_guard_mode(stores.context) == "warn":
        return findings
    other_findings = []
    findings_by_id: dict[str, list[Finding]] = {}
    for finding in findings:
        if finding["provisional"]:
            findings_by_id.setdefault(finding["id"], []).append(finding)
        else:
            other_findings.append(finding)
    try:
        blocks, repeated_ids = _deny_first_attempts(stores, findings_by_id, attempt)
        if not blocks and not has_blocking_finding(other_findings):
            _record_overrides(stores, repeated_ids)
    except sqlite3.Error:
        # Without a record of the denial, every repeat would be denied too.
        return findings
    record_blocks(stores, blocks)
    return blocks + other_findings


def _deny_first_attempts(
    stores: StoreSet, findings_by_id: dict[str, list[Finding]], attempt: Attempt
) -> tuple[list[Finding], list[str]]:
    """Return the blocks, and the ids of the rules that the agent overrides for the first time in its session."""
    blocks: list[Finding] = []
    repeated_ids = []
    session_id = stores.context.session_id
    for rule_id, rule_findings in findings_by_id.items():
        action_keys = [_compute_action_key(finding, attempt) for finding in rule_findings[:_MAX_FINDINGS_PER_RULE]]
        if session_id and stores.journal.list_session_events("override", session_id, rule_id):
            continue
        denials = stores.journal.list_session_events("denial", session_id, rule_id)
        if any(_is_repeat(denial, action_keys, attempt) for denial in denials):
            repeated_ids.append(rule_id)
            continue
        if not stores.context.is_duplicate_event():
            stores.journal.add_event("denial", rule_id, " ".join([attempt.call_key, *action_keys]), session_id)
        blocks += [{**finding, "level": "block", "only_warns_because": ""} for finding in rule_findings]
    return blocks, repeated_ids


def _is_repeat(denial: JournalEvent, action_keys: list[str], attempt: Attempt) -> bool:
    call_key, *denied_keys = denial.text.split()
    return call_key != attempt.call_key and not set(action_keys).isdisjoint(denied_keys)


def _compute_action_key(finding: Finding, attempt: Attempt) -> str:
    """The key has no line number, because a repeated edit can differ in its other lines."""
    return _compute_checksum(ascii((attempt.subagent_id, finding["path"], finding["excerpt"].split())))


def _compute_checksum(text: str) -> str:
    return format(crc32(text.encode(errors="replace")), "x")


def _record_overrides(stores: StoreSet, rule_ids: list[str]) -> None:
    session_id = stores.context.session_id
    if not rule_ids or not session_id or stores.context.is_duplicate_event():
        return
    for rule_id in rule_ids:
        stores.journal.add_event("override", rule_id, "", session_id)
    try:
        transaction = Transaction(stores)
        for rule_id in rule_ids:
            _stage_override(transaction, rule_id)
        transaction.commit()
    except (MindsaveError, OSError) as error:
        stores.context.notices.add(f"an override of a provisional rule was not counted: {error}")


def _stage_override(transaction: Transaction, rule_id: str) -> None:
    rule = transaction.get_copy("private", rule_id)
    if not rule or rule["kind"] != "constraint":
        return
    capture: Capture = {**rule["captured"], "override_count": rule["captured"].get("override_count", 0) + 1}
    updates: Fields = {"captured": capture}
    if capture["override_count"] >= MAX_OVERRIDE_COUNT:
        updates["checks"] = []
    transaction.set_fields("private", "constraint", rule_id, updates)
