"""List the rules with how each is enforced, where it came from and how often it blocked an action."""

import os
from collections import Counter
from typing import cast

from mindsave_git.entries.captured import (
    MAX_OVERRIDE_COUNT,
    SUGGESTION_SOURCES,
    describe_capture,
    is_captured,
    is_provisional,
)
from mindsave_git.entries.checks import has_expired
from mindsave_git.entries.kinds import get_field, parse_author_name
from mindsave_git.entries.results import Enforcement, EnforcementFields, RuleStatus
from mindsave_git.entries.types import CheckableRule, Constraint
from mindsave_git.guard.findings import get_rejection_author
from mindsave_git.guard.messages import REJECTER_LABELS
from mindsave_git.guard.policy import Policy, get_guard_mode
from mindsave_git.matchers.mentions import get_command_program
from mindsave_git.matchers.package import has_package_name
from mindsave_git.records.lookup import list_entries
from mindsave_git.storage.context import Context
from mindsave_git.storage.store_set import StoreSet
from mindsave_git.util.globs import get_literal_prefix, list_included_globs

_ENFORCEMENT_ORDER = ("block", "provisional", "warn", "advice")


class _RuleInspector:
    def __init__(self, stores: StoreSet) -> None:
        self._context = stores.context
        self._policy = Policy(stores.context, old_texts={})
        self._guard_mode = get_guard_mode(stores.context)
        self._block_counts = Counter(event.subject for event in stores.journal.list_events("catch"))

    def get_status(self, rule: CheckableRule) -> RuleStatus:
        enforcement, reason = self._get_enforcement(rule)
        fields: EnforcementFields = {
            "enforcement": enforcement,
            "enforcement_reason": reason,
            "source": _describe_source(rule),
            "block_count": self._block_counts[rule["id"]],
            "missing_paths": _list_missing_paths(self._context, rule),
        }
        return cast("RuleStatus", {**rule, **fields})

    def _get_enforcement(self, rule: CheckableRule) -> tuple[Enforcement, str]:
        """Return the enforcement, and the reason if the rule does not block."""
        if has_expired(rule):
            return "advice", f"it expired after {rule['expires']}"
        terms = list(get_field(rule, "match", ()))
        if not terms and not rule["checks"]:
            if rule["kind"] == "constraint":
                return "advice", _describe_overrides(rule)
            if not has_package_name(rule) and not get_command_program(rule["name"]):
                return "advice", "its name is not a known form of package or command; add a check"
        if self._guard_mode == "off":
            return "advice", "mindsave.guard is off"
        if is_provisional(rule):
            return ("warn", "mindsave.guard is warn") if self._guard_mode == "warn" else ("provisional", "")
        # The rule blocks if any one of its terms does. "" stands for its checks or its name.
        if rule["checks"] or not terms:
            terms.append("")
        reasons = [self._get_term_downgrade_reason(rule, term) for term in terms]
        if all(reasons):
            return "warn", reasons[0]
        return "block", ""

    def _get_term_downgrade_reason(self, rule: CheckableRule, term: str) -> str:
        is_edit_in_paths = bool(list_included_globs(rule["paths"]))
        return self._policy.get_term_downgrade_reason(rule, term, is_edit_in_paths)


def list_rule_statuses(stores: StoreSet) -> list[RuleStatus]:
    """Return the current failures and constraints: those that block first, then oldest first."""
    inspector = _RuleInspector(stores)
    statuses = []
    for entry in list_entries(stores.reader, "failure") + list_entries(stores.reader, "constraint"):
        if entry["kind"] == "failure" or entry["kind"] == "constraint":
            statuses.append(inspector.get_status(entry))
    return sorted(statuses, key=lambda status: _ENFORCEMENT_ORDER.index(status["enforcement"]))


def _describe_overrides(rule: Constraint) -> str:
    override_count = rule["captured"].get("override_count", 0)
    return f"{override_count} agent sessions overrode it" if override_count >= MAX_OVERRIDE_COUNT else ""


def _describe_source(rule: CheckableRule) -> str:
    if rule["kind"] == "constraint" and is_captured(rule):
        verb = "suggested by" if rule["captured"]["source"] in SUGGESTION_SOURCES else "captured from"
        return f"{verb} {describe_capture(rule['captured'])}"
    if rule["kind"] == "failure":
        source = f"rejected by {REJECTER_LABELS[rule['rejected_by']]}"
        author = get_rejection_author(rule)
    else:
        source = f"required by {REJECTER_LABELS[rule['required_by']]}" if rule["checks"] else "recorded"
        author = rule["author"]
    return f"{source} ({parse_author_name(author)})" if author else source


def _list_missing_paths(context: Context, rule: CheckableRule) -> list[str]:
    """Return the globs whose leading directories, or whose file, the working tree lacks."""
    if not context.repository or not context.repository.root or rule["scopes"] == ["global"]:
        return []
    globs = list_included_globs(rule["paths"])
    # A check that forbids creating a file is expected to have no file.
    path_checks = [check for check in rule["checks"] if "path" in check and check.get("actions") != ["create"]]
    globs += [check["path"] for check in path_checks if "/" in check["path"]]
    return [glob for glob in globs if not os.path.lexists(os.path.join(context.root, get_literal_prefix(glob)))]
