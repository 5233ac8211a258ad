"""Find the shell commands that would disable the guard, skip the pre-commit hook or remove a rule."""

import shlex
from itertools import pairwise
lazy from typing import Literal

from mindsave_git.analysis.analyze import list_command_lines
from mindsave_git.analysis.arguments import list_option_values
from mindsave_git.analysis.invocations import Invocation
from mindsave_git.storage.config import is_guard_disabled_by
lazy from mindsave_git.analysis.model import CommandLine

type BypassType = Literal["disable_guard", "skip_hook", "remove_entry"]
# A git config key and its value.
type Setting = tuple[str, str]

_PROGRAM_NAMES = ("git-mindsave", "mindsave_git")
_EXPORT_KEYWORDS = ("export", "declare")
_HELP_OPTIONS = {"-h", "--help"}
_KEY_VARIABLE_PREFIX = "GIT_CONFIG_KEY_"
_NON_SETTING_CONFIG_ARGUMENTS = ("get", "unset", "--get", "--get-all", "--get-regexp", "--unset", "--unset-all")
_SHARED_CONFIG_OPTIONS = {"--global", "--system"}
_MINDSAVE_VALUE_OPTIONS = ("--scope", "--text")
_COMMIT_VALUE_OPTIONS = {
    *("--message", "--file", "--author", "--date", "--template", "--trailer", "--cleanup"),
    *("--reuse-message", "--reedit-message", "--fixup", "--squash", "--pathspec-from-file"),
}
# The short options of `git commit` that require a value, and those whose optional value must be attached.
_COMMIT_VALUE_LETTERS = "mFCct"
_COMMIT_OPTIONAL_VALUE_LETTERS = "Su"
# Git accepts an unambiguous prefix of a long option. A shorter one is also a prefix of `--no-verbose`.
_NO_VERIFY_SPELLINGS = ("--no-veri", "--no-verif", "--no-verify")


class Bypass:
    """One such command. For `remove_entry`, `reference` is the entry's id, name or path as the command has it."""

    def __init__(self, bypass_type: BypassType, command_line: CommandLine, reference: str = "") -> None:
        self.type = bypass_type
        self.command = shlex.join(command_line.words)
        self.directory = command_line.directory
        self.affects_all_repositories = not _SHARED_CONFIG_OPTIONS.isdisjoint(command_line.words)
        self.reference = reference


def list_bypasses(command: str) -> list[Bypass]:
    """Raise `ShellSyntaxError` if `command` cannot be parsed."""
    bypasses = []
    variables: dict[str, str] = {}
    for command_line in list_command_lines(command):
        assigned_variables = _parse_assignments(command_line)
        variables |= assigned_variables
        if _has_disabling_setting(_list_environment_settings(variables)) and assigned_variables:
            bypasses.append(Bypass("disable_guard", command_line))
        elif command_line.program_words:
            bypasses += _list_invocation_bypasses(command_line, variables)
    return bypasses


def _parse_assignments(command_line: CommandLine) -> dict[str, str]:
    assignments = command_line.assignments
    if command_line.program_words and command_line.program_words[0] in _EXPORT_KEYWORDS:
        assignments = command_line.program_words[1:]
    return dict(_split_assignment(word) for word in assignments if "=" in word)


def _split_assignment(word: str) -> tuple[str, str]:
    name, _, value = word.partition("=")
    return name, value


def _list_environment_settings(variables: dict[str, str]) -> list[Setting]:
    """Return the settings in `GIT_CONFIG_PARAMETERS` and in each `GIT_CONFIG_KEY_n` and `GIT_CONFIG_VALUE_n`."""
    parameters = variables.get("GIT_CONFIG_PARAMETERS", "").replace("'", "")
    settings = [_split_assignment(parameter) for parameter in parameters.split()]
    for name, key in variables.items():
        if name.startswith(_KEY_VARIABLE_PREFIX):
            value_name = f"GIT_CONFIG_VALUE_{name.removeprefix(_KEY_VARIABLE_PREFIX)}"
            settings.append((key, variables.get(value_name, "")))
    return settings


def _has_disabling_setting(settings: list[Setting]) -> bool:
    return any(is_guard_disabled_by(key, value) for key, value in settings)


def _list_invocation_bypasses(command_line: CommandLine, variables: dict[str, str]) -> list[Bypass]:
    words = command_line.program_words
    invocation = Invocation(words, stdin="")
    if invocation.program in _PROGRAM_NAMES:
        return _list_mindsave_bypasses(command_line, invocation.arguments)
    if invocation.program != "git" or not invocation.arguments:
        return []
    subcommand, *arguments = invocation.arguments
    settings = _list_option_settings(words[1 : -len(invocation.arguments)], variables)
    if subcommand == "config" and not any(argument in _NON_SETTING_CONFIG_ARGUMENTS for argument in arguments):
        settings += pairwise(arguments)
    if _has_disabling_setting(settings):
        return [Bypass("disable_guard", command_line)]
    if subcommand == "mindsave":
        return _list_mindsave_bypasses(command_line, arguments)
    if subcommand == "commit" and _skips_commit_hook(arguments, settings + _list_environment_settings(variables)):
        return [Bypass("skip_hook", command_line)]
    return []


def _list_option_settings(git_options: list[str], variables: dict[str, str]) -> list[Setting]:
    """Return the settings of the `-c` and `--config-env` options that precede git's subcommand."""
    settings = [_split_assignment(value) for value in list_option_values(git_options, {"-c"})]
    for value in list_option_values(git_options, {"--config-env"}):
        key, variable_name = _split_assignment(value)
        settings.append((key, variables.get(variable_name, "")))
    return settings


def _list_mindsave_bypasses(command_line: CommandLine, arguments: list[str]) -> list[Bypass]:
    if not arguments or not _HELP_OPTIONS.isdisjoint(arguments):
        return []
    if arguments[0] == "uninstall":
        return [Bypass("disable_guard", command_line)]
    if arguments[0] not in ("forget", "purge"):
        return []
    bypasses = []
    for index, argument in enumerate(arguments[1:]):
        is_option_value = arguments[index] in _MINDSAVE_VALUE_OPTIONS
        if not is_option_value and not argument.startswith("-"):
            bypasses.append(Bypass("remove_entry", command_line, argument))
    return bypasses


def _skips_commit_hook(arguments: list[str], settings: list[Setting]) -> bool:
    options = _list_commit_options(arguments)
    if "--dry-run" in options or not _HELP_OPTIONS.isdisjoint(options):
        return False
    if any(key.lower() == "core.hookspath" for key, _ in settings):
        return True
    verify_options = [option for option in options if option in ("-n", "--verify", *_NO_VERIFY_SPELLINGS)]
    return bool(verify_options) and verify_options[-1] != "--verify"


def _list_commit_options(arguments: list[str]) -> list[str]:
    """Return the options of `git commit` without their values. `-anm text` becomes `-a`, `-n` and `-m`."""
    options = []
    expects_value = False
    for argument in arguments:
        if expects_value:
            expects_value = False
        elif argument == "--":
            break
        elif argument.startswith("--"):
            options.append(argument)
            expects_value = argument in _COMMIT_VALUE_OPTIONS
        elif argument.startswith("-"):
            letters = _strip_attached_value(argument[1:])
            options += [f"-{letter}" for letter in letters]
            expects_value = argument[1:] == letters and argument[-1] in _COMMIT_VALUE_LETTERS
    return options


def _strip_attached_value(letters: str) -> str:
    for index, letter in enumerate(letters):
        if letter in _COMMIT_VALUE_LETTERS + _COMMIT_OPTIONAL_VALUE_LETTERS:
            return letters[: index + 1]
    return letters
