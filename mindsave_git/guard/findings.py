"""Create findings, and record blocked actions and skipped checks in the journal."""

lazy import sqlite3

from mindsave_git.entries.captured import describe_capture, is_captured, is_provisional
from mindsave_git.entries.kinds import get_entry_name, get_field, get_rule_owner
from mindsave_git.storage.store_set import StoreSet
lazy from mindsave_git.entries.results import Finding
lazy from mindsave_git.entries.types import CheckableRule, Failure
lazy from mindsave_git.matchers.model import RuleMatch
lazy from mindsave_git.storage.journal import EventType
lazy from mindsave_git.util.redact import redact_text

_MAX_EXCERPT_LENGTH = 500
_MAX_EVENT_TEXT_LENGTH = 300


def create_finding(rule: CheckableRule, match: RuleMatch, downgrade_reason: str) -> Finding:
    """The finding is a warning if there is a `downgrade_reason`, and otherwise a block."""
    location = match.location
    return {
        "id": rule["id"],
        "kind": rule["kind"],
        "level": "warn" if downgrade_reason else "block",
        "name": get_entry_name(rule),
        "reason": get_field(rule, "reason", ""),
        "repeat_count": get_field(rule, "repeat_count", 1),
        "rejected_by": get_rule_owner(rule),
        "author": get_rejection_author(rule) if rule["kind"] == "failure" else rule["author"],
        "scope": rule["scope"],
        "alternatives": get_field(rule, "alternatives", []),
        "path": "" if location.path.endswith("/") else location.path,
        "line": location.line,
        "excerpt": location.excerpt[:_MAX_EXCERPT_LENGTH],
        "evidence": _describe_match(match),
        "only_warns_because": downgrade_reason,
        "provisional": is_provisional(rule) and not match.is_uncertain,
        "source": describe_capture(rule["captured"]) if rule["kind"] == "constraint" and is_captured(rule) else "",
    }


def get_rejection_author(failure: Failure) -> str:
    """Return the author of the latest rejection that agrees with `rejected_by`."""
    for rejection in reversed(failure["rejections"]):
        if rejection["by"] == failure["rejected_by"]:
            return rejection["author"]
    return failure["author"]


def _describe_match(match: RuleMatch) -> str:
    if match.evidence:
        return match.evidence
    if match.package_reference:
        return f"{match.package_reference.verb} {match.package_reference.package}"
    if match.term:
        return f"matches '{match.term}'"
    return "names it"


def has_blocking_finding(findings: list[Finding]) -> bool:
    return any(finding["level"] == "block" for finding in findings)


def record_blocks(stores: StoreSet, findings: list[Finding]) -> None:
    """Add one journal event for each failure that blocks."""
    excerpts_by_id = {finding["id"]: finding["excerpt"] for finding in findings if finding["level"] == "block"}
    _add_events(stores, "catch", excerpts_by_id)


def record_skipped_check(stores: StoreSet, reason: str) -> None:
    stores.context.notices.add(f"not checked: {reason}.", "check_skipped")
    _add_events(stores, "unchecked", {"guard": reason})


def _add_events(stores: StoreSet, event_type: EventType, texts_by_subject: dict[str, str]) -> None:
    if not texts_by_subject or stores.context.is_duplicate_event():
        return
    try:
        for subject, text in texts_by_subject.items():
            redacted_text = redact_text(text)[:_MAX_EVENT_TEXT_LENGTH]
            stores.journal.add_event(event_type, subject, redacted_text, stores.context.session_id)
    except sqlite3.Error:
        # The result of a check does not depend on the journal.
        return
