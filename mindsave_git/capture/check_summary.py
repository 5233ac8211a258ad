"""Summarize compiled checks in one line, without their definitions and exemptions."""

import re

from mindsave_git.entries.checks import get_check_type
lazy from mindsave_git.entries.types import Check

_MAX_LISTED_CHECKS = 4


def summarize_checks(checks: list[Check]) -> str:
    """Return unescaped text such as `builtin pip, command poetry`."""
    summaries = list(dict.fromkeys(map(_summarize_check, checks)))
    text = ", ".join(summaries[:_MAX_LISTED_CHECKS])
    omitted_count = len(summaries) - _MAX_LISTED_CHECKS
    return f"{text} and {omitted_count} more" if omitted_count > 0 else text


def _summarize_check(check: Check) -> str:
    check_type = get_check_type(check)
    value = check.get(check_type)
    if isinstance(value, dict):
        return f"code {_find_code_name(value) or 'pattern'}"
    return f"{check_type} {value}"


def _find_code_name(rule: object) -> str:
    """Return the first `pattern` of an ast-grep `rule`, or the dotted name in its first `regex`, or ""."""
    children = rule if isinstance(rule, list) else []
    if isinstance(rule, dict):
        if isinstance(rule.get("pattern"), str):
            return str(rule["pattern"])
        if "regex" in rule:
            return ".".join(re.findall(r"\w+", re.sub(r"\\[a-zA-Z]", " ", str(rule["regex"]))))
        children = [child for key, child in rule.items() if key != "not"]
    for child in children:
        name = _find_code_name(child)
        if name:
            return name
    return ""
