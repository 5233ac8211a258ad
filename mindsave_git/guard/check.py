"""Check a command, edits, a diff or a plan against the rules."""

lazy from collections.abc import Sequence

from mindsave_git.analysis.analyze import analyze_command, analyze_edits
from mindsave_git.guard.evaluate import evaluate_rules
from mindsave_git.storage.store_set import StoreSet
lazy from mindsave_git.analysis.edits import is_source_file
lazy from mindsave_git.analysis.model import MAX_COMMAND_LENGTH, ActionAnalysis, FileAccess, FileEdit, Message
lazy from mindsave_git.analysis.patches import list_binary_paths, parse_diff, subtract_parent
lazy from mindsave_git.analysis.shell import ShellSyntaxError
lazy from mindsave_git.entries.checks import has_expired
lazy from mindsave_git.entries.results import Finding
lazy from mindsave_git.entries.types import Failure, PathAction
lazy from mindsave_git.errors import BadInput
lazy from mindsave_git.git.messages import list_range_messages
lazy from mindsave_git.git.worktree import (
    list_merge_heads,
    list_range_changes,
    list_staged_changes,
    read_range_diff,
    read_staged_diff,
)
lazy from mindsave_git.guard.findings import create_finding, record_skipped_check
lazy from mindsave_git.guard.policy import get_guard_mode
lazy from mindsave_git.guard.project import MAX_FILE_BYTES, read_project_file
lazy from mindsave_git.matchers.model import LookupKeys
lazy from mindsave_git.matchers.plan import PlanMatcher
lazy from mindsave_git.storage.context import Context

MAX_PLAN_LENGTH = 2**20

_ACTIONS_BY_STATUS: dict[str, PathAction] = {"A": "create", "D": "delete"}


def has_rules(stores: StoreSet) -> bool:
    """Return whether there is anything to check against. Callers use it to skip the analysis of an action."""
    return stores.query_rules(
        lambda reader: reader.count_entries("failure") > 0 or reader.count_rules_with_checks() > 0
    )


def check_subject(
    stores: StoreSet, plan: str | None, command: str | None, staged: bool, revision_range: str | None
) -> list[Finding]:
    """Check the one subject that is given."""
    subject_count = sum([plan is not None, command is not None, staged, revision_range is not None])
    if subject_count != 1:
        raise BadInput("give one thing to check: a plan's text, --command CMD, --staged or --range A..B.")
    if plan is not None:
        return check_plan(stores, plan)
    if command is not None:
        return check_command(stores, command)
    if revision_range is not None:
        return _check_range(stores, revision_range)
    return check_staged_changes(stores)


def check_command(stores: StoreSet, command: str) -> list[Finding]:
    context = stores.context
    if len(command) > MAX_COMMAND_LENGTH:
        record_skipped_check(stores, "a command could not be parsed (longer than 1 MiB)")
        return []
    try:
        analysis = analyze_command(
            command, _get_command_directory(context), lambda path: read_project_file(context, path)
        )
    except ShellSyntaxError as error:
        record_skipped_check(stores, f"a command could not be parsed ({error})")
        return []
    return evaluate_rules(stores, analysis)


def _get_command_directory(context: Context) -> str:
    """Return the working directory relative to the root, or absolute if it is outside the repository."""
    if not context.repository:
        return ""
    relative_cwd = context.repository.get_relative_path(context.cwd)
    return context.cwd if relative_cwd is None else relative_cwd


def check_edits(stores: StoreSet, edits: list[FileEdit], file_accesses: Sequence[FileAccess] = ()) -> list[Finding]:
    """Check an agent's tool call. Each path is relative to the root, or absolute if it is outside the repository."""
    analysis = _analyze_readable_edits(stores, edits)
    analysis.file_accesses += file_accesses
    return evaluate_rules(stores, analysis)


def check_file_accesses(stores: StoreSet, file_accesses: Sequence[FileAccess]) -> list[Finding]:
    analysis = ActionAnalysis()
    analysis.file_accesses += file_accesses
    return evaluate_rules(stores, analysis)


def _analyze_readable_edits(stores: StoreSet, edits: list[FileEdit]) -> ActionAnalysis:
    for edit in edits:
        is_unreadable = "\0" in edit.new_text or len(edit.new_text) > MAX_FILE_BYTES
        if is_unreadable and is_source_file(edit.path):
            record_skipped_check(stores, f"{edit.path} is binary or over 4 MiB")
    return analyze_edits([edit for edit in edits if len(edit.new_text) <= MAX_FILE_BYTES])


def analyze_commit(stores: StoreSet, edits: list[FileEdit]) -> ActionAnalysis:
    """Analyze `edits` that are staged or committed."""
    analysis = _analyze_readable_edits(stores, edits)
    analysis.is_commit = True
    return analysis


def check_staged_changes(stores: StoreSet) -> list[Finding]:
    """During a merge, report only what is in none of the parents: the other changes are already committed."""
    repository = stores.context.require_repository()
    if not has_rules(stores):
        return []
    merge_heads = list_merge_heads(repository)
    edits = _parse_checked_diff(stores, read_staged_diff(repository))
    for merge_head in merge_heads:
        edits = subtract_parent(edits, parse_diff(read_staged_diff(repository, merge_head)))
    analysis = analyze_commit(stores, edits)
    if _has_checks(stores):
        changes = list_staged_changes(repository)
        for merge_head in merge_heads:
            changed_paths = {path for _, path in list_staged_changes(repository, merge_head)}
            changes = [(status, path) for status, path in changes if path in changed_paths]
        analysis.file_accesses += _build_file_accesses(changes)
    return evaluate_rules(stores, analysis)


def _check_range(stores: StoreSet, revision_range: str) -> list[Finding]:
    repository = stores.context.require_repository()
    diff = read_range_diff(repository, revision_range)
    analysis = analyze_diff(stores, diff)
    analysis.file_accesses += _build_file_accesses(list_range_changes(repository, revision_range))
    for commit, text in list_range_messages(repository, revision_range):
        analysis.messages.append(Message(text, f"the message of commit {commit}"))
    return evaluate_rules(stores, analysis)


def _has_checks(stores: StoreSet) -> bool:
    return stores.query_rules(lambda reader: reader.count_rules_with_checks() > 0)


def _build_file_accesses(changes: list[tuple[str, str]]) -> list[FileAccess]:
    """`changes` has git's status letter and the path of each file."""
    return [FileAccess(path, _ACTIONS_BY_STATUS.get(status, "modify")) for status, path in changes]


def analyze_diff(stores: StoreSet, diff: str) -> ActionAnalysis:
    edits = _parse_checked_diff(stores, diff)
    return analyze_commit(stores, edits)


def _parse_checked_diff(stores: StoreSet, diff: str) -> list[FileEdit]:
    for path in list_binary_paths(diff):
        if is_source_file(path):
            record_skipped_check(stores, f"git treats {path} as binary")
    return parse_diff(diff)


def check_plan(stores: StoreSet, text: str) -> list[Finding]:
    """Return one warning for each failure that `text` proposes. A plan is never blocked."""
    if len(text) > MAX_PLAN_LENGTH:
        raise BadInput("the plan is over the limit of 1 MiB. Check it in parts.")
    matcher = PlanMatcher(text)
    findings = []
    for failure in _find_failure_candidates(stores, matcher.lookup_keys):
        first_match = next(matcher.find_matches(failure), None)
        if first_match and not has_expired(failure):
            findings.append(create_finding(failure, first_match, downgrade_reason="it is only proposed"))
    if not findings or get_guard_mode(stores.context) == "off":
        return []
    return findings


def _find_failure_candidates(stores: StoreSet, lookup_keys: LookupKeys) -> list[Failure]:
    return stores.query_rules(lambda reader: reader.find_failure_candidates(lookup_keys))
