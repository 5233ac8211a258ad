"""Decide whether a match applies, and whether it blocks or only warns."""

import os
from functools import cached_property

from mindsave_git.entries.captured import is_provisional
from mindsave_git.entries.kinds import get_rule_owner
from mindsave_git.matchers.rules import is_in_rule_paths
from mindsave_git.storage.config import GUARD_MODES, get_guard_setting
from mindsave_git.storage.context import Context
from mindsave_git.util.platform_paths import convert_to_portable_path
lazy from mindsave_git.entries.types import CheckableRule
lazy from mindsave_git.guard.project import ProjectDependencies, is_local_module
lazy from mindsave_git.matchers.breadth import describe_overbroad_term
lazy from mindsave_git.matchers.model import RuleMatch
lazy from mindsave_git.storage.review import is_unreviewed
lazy from mindsave_git.util.globs import list_included_globs

_EXISTING_DEPENDENCY_REASON = "it is a global rejection, and this project already depends on it"


def get_guard_mode(context: Context) -> str:
    """Return `mindsave.guard`. An invalid value adds a notice, and callers treat it as `block`."""
    mode = get_guard_setting(context.config_repository)
    if mode not in GUARD_MODES:
        context.notices.add(f"mindsave.guard is '{mode}'; it should be block, warn or off. Treating it as block.")
    return mode


def _has_absolute_glob(match: RuleMatch) -> bool:
    """Return whether `match` is of a `path` check for a glob such as `/tmp` or `~/.ssh`."""
    return bool(match.check and convert_to_portable_path(match.check.get("path", "")).startswith(("/", "~/")))


class Policy:
    def __init__(self, context: Context, old_texts: dict[str, str]) -> None:
        """`old_texts` has the content of each edited file before the action."""
        self._context = context
        self._old_texts = old_texts

    @cached_property
    def _dependencies(self) -> ProjectDependencies:
        return ProjectDependencies(self._context, self._old_texts)

    def is_applicable(self, rule: CheckableRule, match: RuleMatch) -> bool:
        location = match.location
        path = self._resolve_path(location.path)
        if path is None:
            # Outside the repository, no rule with included paths applies, and no rule applies to lines of a file.
            is_in_scope = "global" in rule["scopes"] or ("private" in rule["scopes"] and _has_absolute_glob(match))
            return is_in_scope and not list_included_globs(rule["paths"]) and not location.line
        if not is_in_rule_paths(rule, match.check, path):
            return False
        reference = match.package_reference
        if reference and reference.verb == "imports":
            return not is_local_module(self._context.root, path, reference.package, location.excerpt)
        return True

    def get_downgrade_reason(self, rule: CheckableRule, match: RuleMatch) -> str:
        """Return why `match` only warns, or an empty string if it blocks."""
        is_edit_in_paths = bool(match.location.line and rule["paths"] and list_included_globs(rule["paths"]))
        reason = self.get_term_downgrade_reason(rule, match.term, is_edit_in_paths)
        if reason or not match.check:
            return reason
        if match.is_uncertain:
            return "a tool may have generated this change"
        reference = match.package_reference
        if reference and rule["scopes"] == ["global"] and self._dependencies.has_package(reference.package):
            return _EXISTING_DEPENDENCY_REASON
        return ""

    def get_term_downgrade_reason(self, rule: CheckableRule, term: str, is_edit_in_paths: bool) -> str:
        """`term` is "" for the rule's name and checks. An overbroad term blocks only edits in the rule's own paths."""
        if is_provisional(rule):
            return f"it is provisional, until the user runs `git mindsave rules confirm {rule['id']}`"
        if get_rule_owner(rule) != "user":
            return "the user has not rejected it" if rule["kind"] == "failure" else "the user has not confirmed it"
        if rule["pending"] and self._is_unreviewed(rule, term):
            return "it is unreviewed, from a teammate's branch"
        if rule["scopes"] == ["global"] and rule["kind"] == "failure" and self._dependencies.has_package_of(rule):
            return _EXISTING_DEPENDENCY_REASON
        if get_guard_mode(self._context) == "warn":
            return "mindsave.guard is warn"
        if term and not is_edit_in_paths:
            problem = describe_overbroad_term(term)
            return f"its match term {problem}" if problem else ""
        return ""

    def _is_unreviewed(self, rule: CheckableRule, term: str) -> bool:
        if rule.get("unreviewed"):
            return True
        return is_unreviewed(self._context, rule) or is_unreviewed(self._context, rule, term)

    def _resolve_path(self, path: str) -> str | None:
        """Return `path` relative to the root, or None if it is outside the repository. Keep a trailing slash."""
        repository = self._context.repository
        if not repository:
            return path
        relative_path = repository.get_relative_path(os.path.expanduser(path), self._context.root)
        if relative_path is None:
            # A symbolic link in the project can lead out of it.
            return None if convert_to_portable_path(path).startswith(("/", "../", "~")) else path
        return f"{relative_path or '.'}/" if path.endswith("/") else relative_path
