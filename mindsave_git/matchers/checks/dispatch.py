"""Pass each check to the module of its type. A module is imported only if a check needs it.

Each module has three functions:

- `list_keys(check)` returns keys of which at least one is among the `action_keys` of every action that matches.
- `find_matches(checks, action)` yields the matches of all `checks`, each with its `check` and `evidence` set.
- `validate_check(check)` raises `BadInput` if the check is invalid, can match nothing, or matches everyday work.

A stored check was not always validated, so the first two must accept any check that the schema accepts.
"""

from importlib import import_module
lazy from collections.abc import Iterator
lazy from types import ModuleType

from mindsave_git.entries.checks import get_check_type
lazy from mindsave_git.entries.types import Check
lazy from mindsave_git.matchers.checks.catalog import load_builtin_checks, validate_builtin_name
lazy from mindsave_git.matchers.model import CheckedAction, RuleMatch
lazy from mindsave_git.util.globs import list_included_globs


def expand_check(check: Check) -> list[Check]:
    """Return the definition of a built-in check, nothing for an unknown type, and otherwise `check` itself."""
    if "builtin" in check:
        return _expand_builtin(check)
    return [check] if get_check_type(check) else []


def _expand_builtin(check: Check) -> list[Check]:
    """Return the definition with the `paths` of `check`, whose included globs replace those of the definition."""
    expanded_checks = load_builtin_checks(check["builtin"])
    globs = check.get("paths", [])
    if not globs:
        return expanded_checks
    for expanded_check in expanded_checks:
        default_globs = expanded_check.get("paths", [])
        if list_included_globs(globs):
            default_globs = [glob for glob in default_globs if glob.startswith("!")]
        expanded_check["paths"] = [*default_globs, *globs]
    return expanded_checks


def list_check_keys(check: Check) -> set[str]:
    check_keys: set[str] = set()
    for expanded_check in expand_check(check):
        check_keys |= _load_matcher(get_check_type(expanded_check)).list_keys(expanded_check)
    return check_keys


def find_check_matches(expanded_checks: list[Check], action: CheckedAction) -> Iterator[RuleMatch]:
    checks_by_type: dict[str, list[Check]] = {}
    for check in expanded_checks:
        checks_by_type.setdefault(get_check_type(check), []).append(check)
    for check_type, checks in checks_by_type.items():
        yield from _load_matcher(check_type).find_matches(checks, action)


def validate_check(check: Check) -> None:
    if "builtin" in check:
        validate_builtin_name(check["builtin"])
    else:
        _load_matcher(get_check_type(check)).validate_check(check)


def _load_matcher(check_type: str) -> ModuleType:
    return import_module(f"{__package__}.{check_type}")
