"""Store an instruction as a private, provisional rule."""

lazy from collections.abc import Sequence

from mindsave_git.capture.compiler.compile import compile_instruction
from mindsave_git.entries.captured import SUGGESTION_SOURCES, USER_SOURCES
from mindsave_git.entries.ids import ID_DIGEST_LENGTH, compute_digest, derive_entry_id
from mindsave_git.errors import BadInput
from mindsave_git.matchers.checks.dispatch import list_check_keys, validate_check
from mindsave_git.matchers.subjects import exclude_checks, list_check_subjects, list_rule_subjects
from mindsave_git.matchers.terms import tokenize_text
from mindsave_git.storage.authority import is_blocking_rule
from mindsave_git.storage.coverage import covers_paths
from mindsave_git.storage.review import is_unreviewed
lazy from mindsave_git.capture.compiler.project_facts import ProjectFacts
lazy from mindsave_git.capture.document_checks import select_document_checks
lazy from mindsave_git.entries.types import Capture, Check, Fields
lazy from mindsave_git.matchers.model import LookupKeys
lazy from mindsave_git.storage.reader import EntryReader
lazy from mindsave_git.storage.transaction import Transaction


def stage_captured_rule(
    transaction: Transaction, project: ProjectFacts, text: str, capture: Capture, paths: Sequence[str] = ()
) -> str:
    """Stage `text` with its compiled checks, restricted to the globs `paths`, and return its id.

    Return "" if the rule is already recorded, or was retired and `capture` is not a new prompt.
    Staging the same rule from the same source again changes nothing.
    """
    text = transaction.sanitize_input(text)
    entry_id = derive_captured_id(text, capture, paths)
    existing = transaction.get_copy("private", entry_id)
    if not existing or existing["kind"] != "constraint":
        fields = compile_rule_fields(transaction, project, text, capture, paths)
    elif existing["retired"]:
        is_new_prompt = capture["source"] == "prompt"
        fields = compile_rule_fields(transaction, project, text, capture, paths) if is_new_prompt else {}
    else:
        # The checks stay, because an override, a reversal or the user may have changed them.
        fields = {"captured": _merge_captures(existing["captured"], transaction.sanitize_input(capture))}
    if not fields:
        return ""
    transaction.set_fields("private", "constraint", entry_id, fields)
    return entry_id


def derive_captured_id(text: str, capture: Capture, paths: Sequence[str] = ()) -> str:
    """Return an id that no recorded rule has, so that compiled checks are never merged into a rule that blocks."""
    recorded_id = derive_entry_id("constraint", {"text": text})
    origin = "user" if capture["source"] in USER_SOURCES else f"{capture['source']} {capture.get('path', '')}"
    return recorded_id[:-ID_DIGEST_LENGTH] + compute_digest("\0".join([origin, *paths, recorded_id]))


def compile_rule_fields(
    transaction: Transaction, project: ProjectFacts, text: str, capture: Capture, paths: Sequence[str] = ()
) -> Fields:
    """Return the fields of a new rule, or no fields if recorded rules already state or block all of it."""
    checks: list[Check] = []
    rule_paths = list(paths)
    if capture["source"] not in SUGGESTION_SOURCES:
        compiled_checks = compile_instruction(text, project)
        valid_checks = list(filter(_is_valid_check, compiled_checks))
        checks = transaction.sanitize_input(valid_checks)
    if capture["source"] not in USER_SOURCES:
        checks = select_document_checks(checks, text, project, rule_paths)
    new_checks = _exclude_blocked_checks(transaction.stores.reader, checks, rule_paths)
    if not new_checks and (checks or _is_recorded(transaction, text)):
        return {}
    fields = {"text": text, "checks": new_checks, "paths": rule_paths, "captured": transaction.sanitize_input(capture)}
    return {**fields, "required_by": "agent" if new_checks else "user", "retired": False, "replaced_by": ""}


def _merge_captures(old_capture: Capture, new_capture: Capture) -> Capture:
    """A transcript has the prompts that the hook has already counted, so the counts are not added."""
    if new_capture["source"] not in USER_SOURCES or not old_capture:
        return {**old_capture, **new_capture}
    repeat_count = max(old_capture.get("repeat_count", 1), new_capture.get("repeat_count", 1))
    return {**old_capture, "repeat_count": repeat_count}


def _is_valid_check(check: Check) -> bool:
    try:
        validate_check(check)
    except BadInput:
        return False
    return True


def _is_recorded(transaction: Transaction, text: str) -> bool:
    copies = transaction.get_copies_by_scope(derive_entry_id("constraint", {"text": text}))
    return any(not entry["retired"] for entry in copies.values())


def _exclude_blocked_checks(reader: EntryReader, checks: list[Check], paths: list[str]) -> list[Check]:
    """Return the `checks` whose subjects no recorded rule of this project blocks in `paths`."""
    if not checks:
        return []
    subjects = set().union(*map(list_check_subjects, checks))
    check_keys = set().union(*map(list_check_keys, checks))
    terms = set().union(*map(tokenize_text, subjects))
    lookup_keys = LookupKeys(packages=subjects, terms=terms, names=set())
    for rule in reader.find_rule_candidates(lookup_keys, check_keys):
        # A global rule only warns in a project that already depends on its package.
        if not is_blocking_rule(rule) or rule["scopes"] == ["global"] or is_unreviewed(reader.context, rule):
            continue
        if covers_paths(rule["paths"], paths):
            checks = exclude_checks(checks, list_rule_subjects(rule))
    return checks
