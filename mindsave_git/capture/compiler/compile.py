"""Compile one instruction."""

from mindsave_git.capture.compiler.alternatives import compile_preference
from mindsave_git.capture.compiler.constructs.boundaries import compile_boundary
from mindsave_git.capture.compiler.constructs.compile import compile_construct_preference
from mindsave_git.capture.compiler.constructs.conventions import compile_conventions
from mindsave_git.capture.compiler.grammar import ParsedInstruction
from mindsave_git.capture.compiler.masking import MAX_INSTRUCTION_CHARACTERS, has_digit
from mindsave_git.capture.compiler.messages import compile_message_language
from mindsave_git.capture.compiler.narrowing import narrow_checks
from mindsave_git.capture.compiler.operations import compile_listed_operations, compile_operations, narrow_push_checks
from mindsave_git.capture.compiler.path_names import is_path_name
from mindsave_git.capture.compiler.precision.refine import refine_checks
from mindsave_git.capture.compiler.preferred_forms import PreferredForms
from mindsave_git.capture.compiler.prohibitions import compile_prohibition
from mindsave_git.capture.compiler.scopes import list_location_globs, negate_globs, split_scope
from mindsave_git.capture.compiler.uncovered_names import compile_uncovered_names
from mindsave_git.capture.compiler.writable_paths import compile_writable_paths
from mindsave_git.matchers.checks.dispatch import expand_check
lazy from mindsave_git.capture.compiler.fallback import compile_from_local_evidence
lazy from mindsave_git.capture.compiler.implications import rewrite_code_implications, rewrite_path_implications
lazy from mindsave_git.capture.compiler.package_cues import (
    compile_dependency_freeze,
    compile_rejected_packages,
    compile_unknown_packages,
)
lazy from mindsave_git.capture.compiler.path_cues import compile_path_cues
lazy from mindsave_git.capture.compiler.project_facts import ProjectFacts
lazy from mindsave_git.capture.compiler.versions import compile_version_pins
lazy from mindsave_git.entries.types import Check

_MAX_CHECK_COUNT = 100


def compile_instruction(text: str, project: ProjectFacts) -> list[Check]:
    """Return the checks that `text` certainly asks for. They are not validated yet.

    A text of more than `MAX_INSTRUCTION_CHARACTERS` has no checks.
    """
    if len(text) > MAX_INSTRUCTION_CHARACTERS:
        return []
    instruction = ParsedInstruction(text)
    if checks := compile_writable_paths(text):
        return checks
    checks = _compile_parsed_instruction(instruction, text, project)
    checks = _add_operations(checks, instruction, text)
    checks = checks or _compile_implications(instruction, text, project)
    if all(is_path_name(check.get("text", "")) for check in checks):
        checks = _compile_cues(instruction, text) or checks
    name_checks = compile_uncovered_names(instruction.prohibitions, checks)
    if name_checks:
        checks += _apply_exemptions(name_checks, PreferredForms(instruction.allowed_texts, instruction.exceptions))
    if not checks:
        checks = compile_from_local_evidence(text, project)
        checks = _apply_exemptions(checks, PreferredForms(instruction.allowed_texts, instruction.exceptions))
    checks = refine_checks(narrow_checks(checks, text), text)
    return _remove_duplicates(checks)[:_MAX_CHECK_COUNT]


def _compile_cues(instruction: ParsedInstruction, text: str) -> list[Check]:
    """Return the checks for the files and packages that `text` protects or rejects by describing them."""
    preferred_forms = PreferredForms(instruction.allowed_texts, instruction.exceptions)
    checks = compile_dependency_freeze(text) or compile_path_cues(text)
    checks = checks or compile_rejected_packages(text)
    checks = checks or compile_unknown_packages(instruction.prohibitions, preferred_forms.packages)
    return _apply_exemptions(checks, preferred_forms)


def _add_operations(checks: list[Check], instruction: ParsedInstruction, text: str) -> list[Check]:
    """Return `checks` and the checks for the operations in `text`, unless `checks` already name a command."""
    for check in checks:
        if any("command" in part for part in expand_check(check)):
            return narrow_push_checks(checks, instruction, text) + compile_listed_operations(instruction, checks, text)
    preferred_forms = PreferredForms(instruction.allowed_texts, instruction.exceptions)
    operation_checks = _apply_exemptions(compile_operations(instruction, text), preferred_forms)
    return _remove_duplicates(checks + operation_checks)[:_MAX_CHECK_COUNT]


def _compile_implications(instruction: ParsedInstruction, text: str, project: ProjectFacts) -> list[Check]:
    """Return the checks for `text` if its explicit prohibitions, which are in `instruction`, have none."""
    checks = _compile_prohibitions(ParsedInstruction(text, rewrite_code_implications), project)
    # "`a.json` is broken" does not forbid the file.
    checks = [check for check in checks if "path" not in check]
    if not checks:
        checks = _compile_prohibitions(ParsedInstruction(text, rewrite_path_implications), project)
    if not checks and instruction.resolve_code_references():
        checks = [check for check in _compile_prohibitions(instruction, project) if "path" not in check]
    return checks


def _compile_prohibitions(instruction: ParsedInstruction, project: ProjectFacts) -> list[Check]:
    preferred_forms = PreferredForms(instruction.allowed_texts, instruction.exceptions)
    checks = _list_prohibition_checks(instruction, project, preferred_forms)
    return _apply_exemptions(checks, preferred_forms)


def _list_prohibition_checks(
    instruction: ParsedInstruction, project: ProjectFacts, preferred_forms: PreferredForms
) -> list[Check]:
    checks = []
    for prohibition in instruction.prohibitions:
        checks += compile_prohibition(prohibition, project, preferred_forms)
    return checks


def _compile_parsed_instruction(instruction: ParsedInstruction, text: str, project: ProjectFacts) -> list[Check]:
    preferred_forms = PreferredForms(instruction.allowed_texts, instruction.exceptions)
    checks = _list_prohibition_checks(instruction, project, preferred_forms)
    if len(instruction.prohibitions) <= 1 and all(check.keys() == {"package"} for check in checks):
        checks = compile_boundary(text) or checks
    if not checks:
        checks += _compile_preferred_constructs(instruction, text, project)
    if not checks:
        checks += compile_conventions(text)
    if not checks and has_digit(text):
        checks += compile_version_pins(text)
    # A tool that is already forbidden needs no second check as an alternative.
    decided_names = {check.get("builtin") or check.get("command", "") for check in checks}
    decided_names.update(preferred_forms.packages)
    for preference in instruction.preferences:
        checks += compile_preference(preference, decided_names)
        checks += compile_message_language(preference)
    return _apply_exemptions(checks, preferred_forms)


def _apply_exemptions(checks: list[Check], preferred_forms: PreferredForms) -> list[Check]:
    exempted_checks = []
    for check in _remove_duplicates(checks)[:_MAX_CHECK_COUNT]:
        exempted_checks += preferred_forms.exempt_from_check(check)
    return _remove_duplicates(exempted_checks)[:_MAX_CHECK_COUNT]


def _compile_preferred_constructs(instruction: ParsedInstruction, text: str, project: ProjectFacts) -> list[Check]:
    exempt_globs = negate_globs(list_location_globs(", ".join(instruction.exceptions)))
    checks = []
    for preference in instruction.preferences:
        subject, globs = split_scope(preference)
        globs += [glob for glob in exempt_globs if glob[1:] not in globs]
        for check in compile_construct_preference(subject, text, project):
            if globs:
                check["paths"] = globs
            checks.append(check)
    return checks


def _remove_duplicates(checks: list[Check]) -> list[Check]:
    return list({repr(check): check for check in checks}.values())
