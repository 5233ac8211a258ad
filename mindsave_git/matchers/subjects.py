"""Reduce a check or a rule to the things that it forbids, so that differently written rules can be compared."""

import json
import re

from mindsave_git.entries.checks import get_check_type
from mindsave_git.entries.kinds import get_field
from mindsave_git.matchers.checks.dispatch import expand_check
from mindsave_git.matchers.package import get_name_keys
from mindsave_git.util.text import normalize_for_comparison
lazy from mindsave_git.entries.types import Check, CheckableRule

# The argument list of a call pattern, a trailing wildcard of a glob, or the opening parenthesis of a literal call.
_SUBJECT_SUFFIX_PATTERN = r"(?:\(\$*\w*\)?|/\**)$"


def list_check_subjects(check: Check) -> set[str]:
    """A built-in check has its name and the subjects of its definition."""
    check_type = get_check_type(check)
    value = get_field(check, check_type, "")
    if check_type == "builtin":
        return {value}.union(*map(list_check_subjects, expand_check(check)))
    if check_type == "package" and value != "*":
        return {normalize_subject(value), *get_name_keys(value)}
    if check_type == "command":
        return set(map(normalize_subject, _expand_last_alternatives(value)))
    return {normalize_subject(value if isinstance(value, str) else json.dumps(value, sort_keys=True))}


def list_rule_subjects(rule: CheckableRule) -> set[str]:
    subjects = set().union(*map(list_check_subjects, rule["checks"]))
    if rule["kind"] == "failure":
        subjects.update(map(normalize_subject, rule["match"]))
        if not subjects:
            subjects = {normalize_subject(rule["name"]), *get_name_keys(rule["name"])}
    return subjects


def exclude_checks(checks: list[Check], subjects: set[str]) -> list[Check]:
    """Return the `checks` that have none of `subjects`."""
    return [check for check in checks if subjects.isdisjoint(list_check_subjects(check))]


def normalize_subject(text: str) -> str:
    subject = normalize_for_comparison(text).strip("`").removeprefix("**/")
    return re.sub(_SUBJECT_SUFFIX_PATTERN, "", subject)


def mentions_subject(text: str, subject: str) -> bool:
    """Return whether `text` has the normalized `subject`, other than as a part of a longer ASCII name."""
    pattern = rf"(?a)(?<![\w-]){re.escape(subject)}(?![\w-])"
    return bool(subject and re.search(pattern, normalize_for_comparison(text)))


def _expand_last_alternatives(command: str) -> list[str]:
    """Return `git push -f` and `git push --force` for `git push -f|--force`."""
    leading_words, separator, last_word = command.rpartition(" ")
    return [leading_words + separator + alternative for alternative in last_word.split("|")]
