"""Compile one prohibition, by passing its subject to the compiler of each check type."""

from itertools import takewhile

from mindsave_git.capture.compiler.command_checks import compile_commands, compile_conditional_commands
from mindsave_git.capture.compiler.commands import find_commands
from mindsave_git.capture.compiler.conditions import split_condition
from mindsave_git.capture.compiler.constructs.compile import compile_constructs
from mindsave_git.capture.compiler.constructs.layers import find_layer_globs
from mindsave_git.capture.compiler.known_programs import PROGRAMS, SUBCOMMANDS
from mindsave_git.capture.compiler.lexicon import INSTRUMENT_PREPOSITIONS
from mindsave_git.capture.compiler.masking import has_digit
from mindsave_git.capture.compiler.messages import compile_messages, is_about_messages
from mindsave_git.capture.compiler.model import Prohibition
from mindsave_git.capture.compiler.new_dependencies import forbids_manifest_additions, forbids_new_dependencies
from mindsave_git.capture.compiler.packages import compile_identifier_packages, compile_packages
from mindsave_git.capture.compiler.paths import compile_file_prohibition, compile_paths, list_named_globs
from mindsave_git.capture.compiler.preferred_forms import PreferredForms
from mindsave_git.capture.compiler.scopes import convert_to_scope_glob, list_location_globs
from mindsave_git.capture.compiler.tokens import Token, split_tokens
from mindsave_git.entries.checks import get_check_type
from mindsave_git.matchers.checks.dispatch import expand_check
lazy from mindsave_git.capture.compiler.project_facts import ProjectFacts
lazy from mindsave_git.capture.compiler.versions import compile_version_limits
lazy from mindsave_git.entries.types import Check

# After these verbs, the named code may be added.
_REMOVAL_VERBS = ("remov", "delet", "删", "移除")
_FILE_ONLY_VERB_CLASSES = ("edit", "touch", "delete", "read", "commit")


def compile_prohibition(
    prohibition: Prohibition, project: ProjectFacts, preferred_forms: PreferredForms
) -> list[Check]:
    subject, condition = split_condition(prohibition.subject)
    if condition:
        return compile_conditional_commands(subject, condition)
    prohibition.paths += find_layer_globs(prohibition)
    prohibition.paths = prohibition.paths or _list_pronoun_globs(prohibition.sentence)
    if forbids_manifest_additions(prohibition):
        return [{"package": "*"}]
    if file_checks := compile_file_prohibition(prohibition):
        return file_checks
    checks, remaining_subject = compile_constructs(prohibition, project)
    if message_checks := _compile_message_prohibition(prohibition, checks):
        return message_checks
    if _mistakes_command_for_code(checks, subject, remaining_subject):
        checks = []
        remaining_subject = subject
    if subject.lower().startswith(_REMOVAL_VERBS):
        checks = [check for check in checks if not _has_check_type(check, "code", "text")]
    has_constructs = bool(checks)
    remaining_subject = split_condition(remaining_subject)[0]
    tokens = split_tokens(remaining_subject)
    version_checks = []
    if has_digit(prohibition.sentence):
        version_checks = compile_version_limits(remaining_subject, prohibition.sentence)
    if checks and all("text" in check for check in checks):
        checks += compile_identifier_packages(split_tokens(subject), preferred_forms.packages)
    checks += version_checks or compile_packages(tokens, preferred_forms.packages)
    for check in checks:
        _restrict_to_paths(check, prohibition.paths, preferred_forms)
    if not version_checks:
        checks += compile_commands(_remove_instruments(tokens) if has_constructs else tokens, prohibition)
    if not checks and forbids_new_dependencies(tokens):
        checks.append({"package": "*"})
    if has_constructs:
        tokens = _restore_file_verb(subject, remaining_subject)
    return checks + compile_paths(tokens, prohibition)


def _list_pronoun_globs(sentence: str) -> list[str]:
    """Return the directory with which `sentence` starts if it continues like "keep X out of it"."""
    first_word = sentence.partition(" ")[0]
    if "/" not in first_word or not sentence.rstrip(". ").endswith((" out of it", " out of there")):
        return []
    return (
        []
        if " stay out of " in sentence.lower() or " keep out of " in sentence.lower()
        else list_location_globs(first_word)
    )


def _compile_message_prohibition(prohibition: Prohibition, construct_checks: list[Check]) -> list[Check]:
    """Return nothing unless the instruction is about messages, where a literal is not source code."""
    if not is_about_messages(prohibition.sentence):
        return []
    builtin_checks = [check for check in construct_checks if "builtin" in check]
    message_checks = compile_messages(split_tokens(prohibition.subject), prohibition.subject, prohibition.sentence)
    if any(check["builtin"] in ("git-co-author", "git-ai-attribution") for check in builtin_checks):
        # These definitions are more precise than a product's name alone.
        message_checks = [
            check for check in message_checks if " " in check["message"] or not check["message"].isascii()
        ]
    if message_checks or is_about_messages(f"{prohibition.topic} {prohibition.subject}"):
        return builtin_checks + message_checks
    return []


def _mistakes_command_for_code(construct_checks: list[Check], subject: str, remaining_subject: str) -> bool:
    """Return whether the code that `construct_checks` match is a subcommand, such as `fetch` in "git fetch"."""
    if any("builtin" in check for check in construct_checks):
        return False
    tokens = split_tokens(subject)
    for index, end_index, _ in find_commands(tokens):
        if end_index > index + 1 and tokens[index].word in PROGRAMS and tokens[index + 1].text not in remaining_subject:
            return tokens[index + 1].text in SUBCOMMANDS
    return False


def _restore_file_verb(subject: str, remaining_subject: str) -> list[Token]:
    """Return the tokens of `remaining_subject` after the verb of `subject`, or nothing if that is not about files.

    A built-in check can cover the verb and only the first of several paths.
    """
    if not list_named_globs(split_tokens(remaining_subject)):
        return []
    for token in split_tokens(subject):
        if token.is_verb and token.verb_class in _FILE_ONLY_VERB_CLASSES:
            return split_tokens(f"{token.text} {remaining_subject.removeprefix(token.text)}")
    return []


def _remove_instruments(tokens: list[Token]) -> list[Token]:
    """Return the tokens before "with", because "install globally with npm" does not forbid `npm`."""
    return list(takewhile(lambda token: token.word not in INSTRUMENT_PREPOSITIONS, tokens))


def _has_check_type(check: Check, *check_types: str) -> bool:
    return any(get_check_type(part) in check_types for part in expand_check(check))


def _restrict_to_paths(check: Check, globs: list[str], preferred_forms: PreferredForms) -> None:
    """Restrict `check` to `globs`. The file that the instruction prefers, such as a wrapper module, is exempt."""
    if _has_check_type(check, "command", "message"):
        return
    if not _has_check_type(check, "path"):
        preferred_globs = [convert_to_scope_glob(glob) for glob in preferred_forms.globs if not glob.startswith("*.")]
        globs = globs + [f"!{glob}" for glob in preferred_globs if glob not in globs]
    if globs:
        check["paths"] = list(dict.fromkeys([*check.get("paths", []), *globs]))
