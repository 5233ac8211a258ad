"""Select the compiled checks that a document explicitly asks for and that the project does not contradict."""

import re
lazy from collections.abc import Sequence

from mindsave_git.capture.compiler.compile import compile_instruction
from mindsave_git.capture.document_directives import Directive, find_directives
from mindsave_git.capture.project_usage import load_project_usage
from mindsave_git.entries.checks import get_check_type
from mindsave_git.matchers.checks.dispatch import expand_check
from mindsave_git.matchers.subjects import list_check_subjects
lazy from mindsave_git.capture.compiler.project_facts import ProjectFacts
lazy from mindsave_git.entries.types import Check

# Punctuation or one ordinary word, either of which has too many other uses.
_AMBIGUOUS_LITERAL = re.compile(r"[\W_]+|[A-Za-z][a-z]*", re.ASCII)
_REPLACEMENT_EXAMPLE = re.compile(r"(?i)\b(?:e\.g\.|for example),? (?:use|write|prefer)\b")
# A rule about a part of a file, or about one kind of change to it.
_PARTIAL_FILE = re.compile(r"`[^` ]+`(?:'s| (?:for|versions?|fields?|sections?|entries|keys?|scripts|settings))\b")
# "No new `x`" expects existing matches.
_NEW_USE = re.compile(r"(?i)\b(?:no|add|adding|introduce|introducing) new `")
_INDIRECT_USE = re.compile(r"(?i)\bdirectly\b|直接")
# In "never print tokens", `print` is a verb and not the function.
_PRINT_VERB = re.compile(r"(?i)(?:\b(?:not|never|n't|or)|,) print(?:,| (?!statements?|calls?|debug|in\b|to stdout)\w)")


def select_document_checks(checks: list[Check], text: str, project: ProjectFacts, paths: Sequence[str]) -> list[Check]:
    """Return those of `checks`, which were compiled from all of `text`, that can be enforced without confirmation.

    Each directive is compiled alone only to identify its subjects, because other sentences may add exemptions.
    """
    if not checks:
        return []
    usage = load_project_usage(project)
    directives_by_subject: dict[str, Directive] = {}
    for directive in find_directives(text):
        for check in compile_instruction(directive.text, project):
            if _is_stated(check, directive):
                directives_by_subject[_identify_check(check)] = directive
    selected_checks = []
    contradicted_subjects: set[str] = set()
    for check in checks:
        source_directive = directives_by_subject.get(_identify_check(check))
        if not source_directive or not usage.has_files_for(check):
            continue
        if _is_guessed(check, source_directive) and usage.is_common(check, paths):
            contradicted_subjects |= list_check_subjects(check)
        else:
            selected_checks.append(check)
    # The variants of a contradicted check for other languages are wrong too.
    return [
        check
        for check in selected_checks
        if "code" not in check or contradicted_subjects.isdisjoint(list_check_subjects(check))
    ]


def _identify_check(check: Check) -> str:
    """Return the type and the value of `check`, without its options."""
    check_type = get_check_type(check)
    return f"{check_type} {check.get(check_type)}"


def _is_stated(check: Check, directive: Directive) -> bool:
    """Return False for a check whose subject is probably an example, or is forbidden only for one purpose."""
    if "text" in check:
        return directive.is_prohibition and not directive.has_purpose and _is_banned_literal(check["text"], directive)
    if "code" in check:
        return not directive.has_purpose
    if "path" in check:
        return directive.is_prohibition and not _PARTIAL_FILE.search(directive.text)
    if "command" in check and directive.is_prohibition:
        return f"`{check['command']}` for " not in directive.text
    if check.get("builtin", "").endswith("-print") and _PRINT_VERB.search(directive.text):
        return False
    if directive.has_purpose and not directive.is_prohibition:
        return not any("code" in definition or "text" in definition for definition in expand_check(check))
    return True


def _is_banned_literal(literal: str, directive: Directive) -> bool:
    """Return whether `directive` has `literal` verbatim, before any example of a replacement."""
    prohibition = _REPLACEMENT_EXAMPLE.split(directive.text)[0]
    is_quoted = re.search(r"[`\"“]", prohibition) or not prohibition.isascii()
    return bool(is_quoted) and literal in prohibition and not _AMBIGUOUS_LITERAL.fullmatch(literal)


def _is_guessed(check: Check, directive: Directive) -> bool:
    """Return whether existing matches disprove `check`. A built-in check or a banned package may have legacy uses."""
    if "package" in check:
        return bool(_INDIRECT_USE.search(directive.text))
    if _NEW_USE.search(directive.text):
        return False
    return "text" in check or "code" in check
