"""Validate a rule when it is recorded, and count the lines of the project that its new checks match."""

import os
lazy from collections.abc import Iterable

from mindsave_git.entries.kinds import get_field
lazy from mindsave_git.analysis.model import ActionAnalysis, FileEdit
lazy from mindsave_git.entries.checks import format_check
lazy from mindsave_git.entries.types import CheckableRule, Entry
lazy from mindsave_git.errors import BadInput
lazy from mindsave_git.git.repository import Repository
lazy from mindsave_git.git.worktree import list_files
lazy from mindsave_git.matchers.action import ActionMatcher
lazy from mindsave_git.matchers.breadth import validate_term
lazy from mindsave_git.matchers.checks.dispatch import expand_check, validate_check
lazy from mindsave_git.matchers.examples import validate_examples
lazy from mindsave_git.matchers.model import CheckedAction
lazy from mindsave_git.matchers.rules import find_rule_matches, is_in_rule_paths
lazy from mindsave_git.util.braces import MAX_COMBINATIONS, count_combinations
lazy from mindsave_git.util.files import read_file
lazy from mindsave_git.util.text import format_count, truncate_to_line

_MATCHING_FIELDS = ("checks", "examples", "match", "paths")
_MAX_QUOTED_LENGTH = 120
# The count is for orientation, so it reads a bounded part of a large project.
_MAX_SCANNED_BYTES = 2 * 2**20
_MAX_SCANNED_FILE_BYTES = 2**18
_MAX_SCANNED_FILES = 500
_MAX_COUNTED_RULES = 20


def validate_rule(rule: CheckableRule, stored_copies: Iterable[Entry]) -> None:
    """Raise `BadInput` for an invalid rule. What a stored copy has is accepted, so that it can be edited and copied."""
    stored_terms: list[str] = []
    stored_checks: list[object] = []
    stored_globs: list[str] = []
    is_stored = False
    for copy in stored_copies:
        stored_terms += get_field(copy, "match", ())
        stored_checks += get_field(copy, "checks", ())
        stored_globs += copy["paths"]
        is_stored |= all(get_field(copy, field) == get_field(rule, field) for field in _MATCHING_FIELDS)
    for term in get_field(rule, "match", ()):
        if term not in stored_terms:
            validate_term(term)
    _validate_globs([glob for glob in rule["paths"] if glob not in stored_globs])
    for check in rule["checks"]:
        if check in stored_checks:
            continue
        _validate_globs(check.get("paths", []))
        if "path" in check:
            _validate_globs([check["path"], *check.get("unless", [])])
        try:
            validate_check(check)
        except BadInput as error:
            raise BadInput(f"check `{truncate_to_line(format_check(check), _MAX_QUOTED_LENGTH)}`: {error}") from None
    if rule["examples"] and not is_stored:
        validate_examples(rule)


def _validate_globs(globs: list[str]) -> None:
    for glob in globs:
        if count_combinations(glob) > MAX_COMBINATIONS:
            raise BadInput(
                f"the braces in '{truncate_to_line(glob, _MAX_QUOTED_LENGTH)}' have more than {MAX_COMBINATIONS} "
                "combinations. Split it into several globs. Nothing was changed."
            )


def describe_existing_matches(repository: Repository, rules: list[CheckableRule]) -> list[str]:
    """Return, for each rule with a `code` or `text` check, how many lines of the tracked files it matches."""
    rules = [rule for rule in rules if _has_content_check(rule)][:_MAX_COUNTED_RULES]
    if not rules or not repository.root:
        return []
    paths = [path for path in list_files(repository) if any(is_in_rule_paths(rule, None, path) for rule in rules)]
    analysis = ActionAnalysis()
    analysis.edits, is_complete = _read_files_as_edits(repository.root, paths)
    skip_reasons: list[str] = []
    action = CheckedAction(analysis, skip_reasons.append)
    locations_by_id: dict[str, set[tuple[str, int]]] = {rule["id"]: set() for rule in rules}
    for rule, match in find_rule_matches(rules, action, ActionMatcher(analysis)):
        if match.location.line and is_in_rule_paths(rule, match.check, match.location.path):
            locations_by_id[rule["id"]].add((match.location.path, match.location.line))
    qualifier = "" if is_complete and not skip_reasons else "at least "
    return [
        f"{rule_id} matches {qualifier}{format_count(len(locations), 'existing line')}; only new lines are checked."
        for rule_id, locations in locations_by_id.items()
        if locations or not qualifier
    ]


def _has_content_check(rule: CheckableRule) -> bool:
    for check in rule["checks"]:
        if any("code" in expanded_check or "text" in expanded_check for expanded_check in expand_check(check)):
            return True
    return False


def _read_files_as_edits(root: str, paths: list[str]) -> tuple[list[FileEdit], bool]:
    """Return an edit that creates each file, and whether no limit was reached."""
    edits: list[FileEdit] = []
    total_bytes = 0
    is_complete = True
    for path in paths:
        absolute_path = os.path.join(root, path)
        if os.path.islink(absolute_path) or not os.path.isfile(absolute_path) or not os.access(absolute_path, os.R_OK):
            continue
        if total_bytes > _MAX_SCANNED_BYTES or len(edits) >= _MAX_SCANNED_FILES:
            return edits, False
        if os.path.getsize(absolute_path) > _MAX_SCANNED_FILE_BYTES:
            is_complete = False
            continue
        content = read_file(absolute_path)
        if b"\0" not in content:
            total_bytes += len(content)
            edits.append(FileEdit(path, "", content.decode(errors="replace")))
    return edits, is_complete
