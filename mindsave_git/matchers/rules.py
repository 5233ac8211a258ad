"""Match an action against rules: their names, their match terms and their checks."""

lazy from collections.abc import Iterator

lazy from mindsave_git.entries.types import Check, CheckableRule
lazy from mindsave_git.matchers.action import ActionMatcher
lazy from mindsave_git.matchers.checks.dispatch import expand_check, find_check_matches
lazy from mindsave_git.matchers.model import CheckedAction, RuleMatch
lazy from mindsave_git.util.globs import is_path_selected, list_included_globs


def find_rule_matches(
    rules: list[CheckableRule], action: CheckedAction, matcher: ActionMatcher
) -> Iterator[tuple[CheckableRule, RuleMatch]]:
    """Yield every match, wherever it is. `matcher` is that of the action's analysis."""
    checks = []
    rules_by_check_id = {}
    for rule in rules:
        if rule["kind"] == "failure":
            yield from ((rule, match) for match in matcher.find_matches(rule))
        for check in _list_expanded_checks(rule):
            if _can_match_action(rule, check, action):
                checks.append(check)
                rules_by_check_id[id(check)] = rule
    if checks:
        yield from ((rules_by_check_id[id(match.check)], match) for match in find_check_matches(checks, action))


def is_in_rule_paths(rule: CheckableRule, check: Check | None, path: str) -> bool:
    """Return whether the `paths` of both `rule` and `check` select `path`, which is relative to the root."""
    check_globs = check.get("paths", []) if check else []
    return all(is_path_selected(path, globs) for globs in (rule["paths"], check_globs) if globs)


def _list_expanded_checks(rule: CheckableRule) -> list[Check]:
    """Return copies, because two versions of a rule can share a check. Each inherits the rule's included paths."""
    checks = []
    for check in rule["checks"]:
        checks += [expanded_check.copy() for expanded_check in expand_check(check)]
    if checks and rule["paths"] and list_included_globs(rule["paths"]):
        for check in checks:
            check.setdefault("paths", rule["paths"])
    return checks


def _can_match_action(rule: CheckableRule, check: Check, action: CheckedAction) -> bool:
    """Return False for a `code` check whose paths have no edit, so that it does not start the parser."""
    if "code" not in check:
        return True
    paths = [edit.path for edit in action.analysis.edits]
    return any(path.startswith(("/", "../", "~")) or is_in_rule_paths(rule, check, path) for path in paths)
