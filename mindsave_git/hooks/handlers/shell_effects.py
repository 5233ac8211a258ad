"""Classify a shell script that an agent has run. In doubt, the result causes one more automatic snapshot."""

import os
import re
lazy from typing import Literal

from mindsave_git.analysis.shell import ShellSyntaxError, SimpleCommand, parse_script
lazy from mindsave_git.analysis.arguments import find_operand_index, find_option_value, skip_options
lazy from mindsave_git.analysis.ecosystems import WRAPPERS
lazy from mindsave_git.analysis.invocations import Invocation
lazy from mindsave_git.hooks.handlers.shell_outcome import is_success_implied

# `change` is any other command that can change files.
type EffectType = Literal["save", "commit", "task_done", "change"]

_READ_ONLY_PROGRAMS = frozenset(
    "cd ls cat head tail less grep rg find fd tree wc pwd echo which stat file diff sort jq nl date".split()
)
_READ_ONLY_GIT_SUBCOMMANDS = ("status", "log", "diff", "show", "blame", "grep", "branch", "ls-files", "mindsave")
_GIT_OPTIONS_WITH_VALUE = ("-c", "-C")
_NO_EFFECT_OPTIONS = frozenset(["-h", "--help", "--dry-run"])
_WRAPPER_PROGRAMS = ("env", "command", "exec", "time", "timeout", "nice", "nohup")
_PYTHON_RUNNERS = ("uv", "poetry", "pdm", "hatch", "pipenv")
# The line that each command prints if it succeeds.
_SUCCESS_OUTPUTS = {
    "save": r"(?m)^(?:Output: )?(?:Saved snapshot \S+|Nothing has changed since the last save)",
    "commit": r"(?m)^(?:Output: )?\[.+ [0-9a-f]{7,}\] ",
    "task_done": r"(?m)^(?:Output: )?DONE +\S+-[0-9a-f]{10} ",
}
_SUBSHELL_MARKERS = (["pushd", "."], ["popd", "."])
# This bounds the time for which the journal stays locked.
_MAX_PARSED_LENGTH = 20_000


def is_read_only_script(script: str) -> bool:
    """Return whether `script` is known to change no file. A script with a syntax error is not."""
    try:
        commands = parse_script(script[:_MAX_PARSED_LENGTH])
    except ShellSyntaxError:
        return False
    return all(_is_read_only_command(command) for command in commands)


class ScriptEffect:
    def __init__(self, effect_type: EffectType, directory: str) -> None:
        """`directory` is where the command ran, relative to the initial directory of the script."""
        self.type = effect_type
        self.directory = directory


def list_script_effects(script: str, output: str) -> list[ScriptEffect]:
    """Return the effects of a script that exited with code 0, in order.

    A save, a commit or a task completion counts only if the exit code or the `output` proves that it succeeded.
    """
    parsed_script = script[:_MAX_PARSED_LENGTH]
    try:
        commands = [command for command in parse_script(parsed_script) if command.words not in _SUBSHELL_MARKERS]
    except ShellSyntaxError:
        return [ScriptEffect("change", "")]
    effects = []
    directory = ""
    for index, command in enumerate(commands):
        words = _unwrap_command(command.words)
        if words[:1] == ["cd"]:
            directory = os.path.join(directory, os.path.expanduser(words[-1]))
        effect_type = _classify_command(words)
        if not effect_type:
            if not _is_read_only_command(command):
                effects.append(ScriptEffect("change", directory))
            continue
        is_proven_by_exit_code = script == parsed_script and is_success_implied(script, commands, index)
        if is_proven_by_exit_code or re.search(_SUCCESS_OUTPUTS[effect_type], output):
            effects.append(ScriptEffect(effect_type, os.path.join(directory, _get_git_directory_option(words))))
    return effects


def _unwrap_command(words: list[str]) -> list[str]:
    """Remove assignments and wrappers such as `timeout 10` or `uv run` from the start of `words`."""
    while words:
        if "=" in words[0]:
            words = words[1:]
        elif words[0] in _PYTHON_RUNNERS and words[1:2] == ["run"]:
            words = skip_options(words[2:])
        elif words[0] in _WRAPPER_PROGRAMS:
            wrapper = WRAPPERS[words[0]]
            words = skip_options(words[1:], wrapper.value_options)[wrapper.operand_count :]
        else:
            break
    return words


def _classify_command(words: list[str]) -> EffectType | None:
    """Return None unless `words` run `git commit`, `git mindsave save` or `git mindsave task done`."""
    if not words or not _NO_EFFECT_OPTIONS.isdisjoint(words):
        return None
    invocation = Invocation(words, stdin="")
    arguments = invocation.arguments
    if invocation.runs_subcommand("git", "commit"):
        return "commit"
    if invocation.runs_subcommand("git", "mindsave"):
        arguments = arguments[1:]
    elif invocation.program != "git-mindsave":
        return None
    if arguments[:1] == ["save"]:
        return "save"
    return "task_done" if arguments[:2] == ["task", "done"] else None


def _get_git_directory_option(words: list[str]) -> str:
    """Return the value of `-C` before the subcommand, or an empty string."""
    git_options = words[1 : find_operand_index(words, _GIT_OPTIONS_WITH_VALUE, start=1)]
    return os.path.expanduser(find_option_value(git_options, ["-C"]))


def _is_read_only_command(command: SimpleCommand) -> bool:
    if command.redirects_to_file:
        return False
    words = command.words
    if not words or words in _SUBSHELL_MARKERS:
        return True
    if words[0] in _READ_ONLY_PROGRAMS or words[:2] == ["sed", "-n"]:
        return True
    return _get_git_subcommand(words) in _READ_ONLY_GIT_SUBCOMMANDS


def _get_git_subcommand(words: list[str]) -> str:
    """Return an empty string if `words` is not a git command."""
    if words[:1] != ["git"]:
        return ""
    arguments = iter(words[1:])
    for argument in arguments:
        if not argument.startswith("-"):
            return argument
        if argument in _GIT_OPTIONS_WITH_VALUE:
            next(arguments, None)
    return ""
