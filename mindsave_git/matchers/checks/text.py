"""The `text` check: a case-sensitive literal that added lines must not contain."""

lazy from collections.abc import Iterator

from mindsave_git.matchers.action_keys import ANY_EDIT, build_word_key
from mindsave_git.matchers.checks.occurrences import (
    LineDiff,
    Occurrence,
    OccurrenceDiff,
    list_text_edits,
    locate_new_occurrences,
)
from mindsave_git.matchers.model import RuleMatch
from mindsave_git.matchers.terms import tokenize_text
lazy from mindsave_git.analysis.edits import is_documentation_file
lazy from mindsave_git.entries.types import Check
lazy from mindsave_git.errors import BadInput
lazy from mindsave_git.matchers.model import CheckedAction


def list_keys(check: Check) -> set[str]:
    """Return the key of the longest token. Each token is complete, because a literal never matches part of a word."""
    tokens = sorted(tokenize_text(check["text"]))
    return {build_word_key(max(tokens, key=len))} if tokens else {ANY_EDIT}


def find_matches(checks: list[Check], action: CheckedAction) -> Iterator[RuleMatch]:
    diffs = [LineDiff(edit) for edit in list_text_edits(action.analysis)]
    for check in checks:
        literal = check["text"]
        if not literal.strip() or not any(literal in diff.added_text for diff in diffs):
            continue
        # Negations alone select no file, so they do not opt in to documentation.
        includes_documentation = any(not glob.startswith("!") for glob in check.get("paths", []))
        changes = []
        for diff in diffs:
            if includes_documentation or not is_documentation_file(diff.edit.path):
                old_occurrences = _list_occurrences(check, diff.old_lines)
                changes.append(OccurrenceDiff(diff, old_occurrences, _list_occurrences(check, diff.new_lines)))
        for location in locate_new_occurrences(changes):
            yield RuleMatch(location, check=check, evidence=f"adds `{location.excerpt}`")


def _list_occurrences(check: Check, lines: list[str]) -> list[Occurrence]:
    literal = check["text"]
    exemptions = [exemption for exemption in check.get("unless", []) if exemption]
    occurrences = []
    for line_number, line in enumerate(lines, start=1):
        if literal in line and not any(exemption in line for exemption in exemptions):
            occurrences += [Occurrence(line_number, [line])] * _count_literal(literal, line)
    return occurrences


def _count_literal(literal: str, line: str) -> int:
    """Count the occurrences outside longer identifiers. A literal that ends with `_`, such as `ghp_`, is a prefix."""
    needs_start_boundary = _is_identifier_character(literal[0])
    needs_end_boundary = _is_identifier_character(literal[-1]) and not literal.endswith("_")
    occurrence_count = 0
    start = line.find(literal)
    while start >= 0:
        end = start + len(literal)
        extends_before = needs_start_boundary and _is_identifier_character(line[start - 1 : start])
        extends_after = needs_end_boundary and _is_identifier_character(line[end : end + 1])
        if not extends_before and not extends_after:
            occurrence_count += 1
        start = line.find(literal, end)
    return occurrence_count


def _is_identifier_character(character: str) -> bool:
    return character == "_" or (character.isascii() and character.isalnum())


def validate_check(check: Check) -> None:
    literal = check["text"].strip()
    if not literal:
        raise BadInput("A `text` check is blank. Set `text` to the literal that added lines must not contain.")
    if len(literal) == 1 and literal.isascii() and literal.isalpha():
        raise BadInput(f"The `text` check {literal!r} is a single letter, which ordinary code contains. Lengthen it.")
    if "\n" in check["text"]:
        raise BadInput("A `text` check matches within one line. Remove the line break, or use a `code` check.")
    for exemption in check.get("unless", []):
        if exemption and exemption in check["text"]:
            raise BadInput(f"`unless` value {exemption!r} is part of `text`, so it exempts every match. Lengthen it.")
