"""The `command` check: a command that an action runs or adds to a script."""

from functools import cached_property
lazy from collections.abc import Iterator

from mindsave_git.analysis.ecosystems import INTERPRETERS, SHELL_PROGRAMS
from mindsave_git.analysis.invocations import Invocation
from mindsave_git.matchers import command_spellings as spellings
from mindsave_git.matchers.action_keys import ANY_COMMAND, ANY_EDIT, build_program_key, build_word_key
from mindsave_git.matchers.command_arguments import CanonicalCommand, Operand
from mindsave_git.matchers.command_pattern import (
    MAX_WORD_COUNT,
    CommandPattern,
    contains_arguments,
    expand_alternatives,
    is_assignment,
    parse_pipeline,
    split_stages,
)
from mindsave_git.matchers.model import CheckedAction, RuleMatch
from mindsave_git.matchers.terms import WILDCARD, select_index_token
from mindsave_git.matchers.wildcards import matches_wildcard
lazy from mindsave_git.analysis.arguments import list_non_options
lazy from mindsave_git.analysis.model import AnalyzedCommand
lazy from mindsave_git.entries.types import Check
lazy from mindsave_git.errors import BadInput
lazy from mindsave_git.util.text import truncate_to_line

_EVERYDAY_COMMANDS = ("ls", "pwd", "cd", "cd src", "git status", "git diff")
_UNSUPPORTED_OPERATORS = {"&&", "||", ";", "&", ">", ">>", "<"}
_SCRIPT_RUNNERS = {*SHELL_PROGRAMS, "source", ".", "python", "node"}
_MAX_QUOTED_LENGTH = 80


def list_keys(check: Check) -> set[str]:
    check_keys: set[str] = set()
    for pattern in parse_pipeline(check["command"])[-1]:
        check_keys |= _list_pattern_keys(pattern)
    return check_keys


def _list_pattern_keys(pattern: CommandPattern) -> set[str]:
    """Many rules share a program such as git, so prefer an operand of it that has no other spelling.

    A script that an edit adds has only word keys.
    """
    command = pattern.command
    words = [assignment.partition("=")[0] for assignment in pattern.assignments if not pattern.has_program]
    aliased_words = " ".join(spellings.SUBCOMMAND_ALIASES.get(command.program, {}).values()).split()
    operands = command.operands[:1] if command.scope == "git push" else command.operands
    for operand in operands:
        is_literal = operand.preceding_option is None and operand.text not in ("run", *aliased_words)
        if is_literal and "$" not in operand.text:
            words.append(operand.text)
    token = max(map(select_index_token, words), key=len, default="")
    has_literal_program = WILDCARD not in command.program and bool(select_index_token(command.program))
    if token and (command.has_subcommands or not has_literal_program):
        return {build_word_key(token)}
    if not has_literal_program:
        return {ANY_COMMAND, ANY_EDIT}
    programs = {command.program, pattern.executable_name, f"{command.program}3"}
    for alias, replacement in spellings.PROGRAM_ALIASES.items():
        if replacement.partition(" ")[0] == command.program:
            programs.add(alias)
    program_keys = set(map(build_program_key, programs))
    return program_keys | {build_word_key(select_index_token(program)) for program in programs}


def find_matches(checks: list[Check], action: CheckedAction) -> Iterator[RuleMatch]:
    matchers = [_CommandMatcher(action.analysis.commands, action), _CommandMatcher(action.analysis.script_commands)]
    for check in checks:
        pipeline = parse_pipeline(check["command"])
        for matcher in matchers:
            for command in matcher.find_commands(pipeline, check.get("unless", [])):
                verb = "adds the command" if command.location.line else "runs"
                command_text = truncate_to_line(" ".join(command.words), _MAX_QUOTED_LENGTH)
                yield RuleMatch(command.location, check=check, evidence=f"{verb} `{command_text}`")


def validate_check(check: Check) -> None:
    problem = _describe_problem(check)
    if problem:
        raise BadInput(
            f"the command check '{truncate_to_line(check['command'], _MAX_QUOTED_LENGTH)}' {problem}. "
            "Give one command or pipeline, such as 'git push --force'. Nothing was changed."
        )


def _describe_problem(check: Check) -> str:
    words = check["command"].split()
    pipeline = parse_pipeline(check["command"])
    if not all(pipeline):
        return "has an empty command"
    if len(words) > MAX_WORD_COUNT:
        return f"has more than {MAX_WORD_COUNT} words"
    for word in words:
        if word in _UNSUPPORTED_OPERATORS:
            return f"has the operator `{word}`, which cannot be matched"
    if len(pipeline) == 1 and any(map(_is_overbroad, pipeline[0])):
        return "matches everyday commands such as `ls`, `cd` or `git status`"
    if any(not exception.replace(WILDCARD, "").strip() for exception in check.get("unless", [])):
        return "has an `unless` item that allows every command"
    if "--help" in words or "--dry-run" in words or words[:2] == ["git", "mindsave"]:
        return "can match nothing, because help, dry runs and `git mindsave` are always allowed"
    return ""


def _is_overbroad(pattern: CommandPattern) -> bool:
    """Return whether `pattern` matches one of `_EVERYDAY_COMMANDS`, whatever its exceptions."""
    if pattern.assignments:
        return False
    for command in _EVERYDAY_COMMANDS:
        invocation = Invocation(command.split(), "")
        canonical_command = CanonicalCommand(invocation.program, invocation.arguments)
        if pattern.matches_program(invocation, canonical_command) and pattern.matches_arguments(canonical_command):
            return True
    return False


class _CommandMatcher:
    """Searches `commands`, which are in execution order. `action` is None if the current branch is irrelevant."""

    def __init__(self, commands: list[AnalyzedCommand], action: CheckedAction | None = None) -> None:
        self._commands = commands
        self._action = action
        self._commands_by_words_id = {id(command.words): command for command in commands}
        self._parsed_invocations: dict[int, list[tuple[Invocation, CanonicalCommand]]] = {}

    def find_commands(self, pipeline: list[list[CommandPattern]], exceptions: list[str]) -> list[AnalyzedCommand]:
        """Return the last command of each match of `pipeline`."""
        commands = []
        for command in self._commands:
            is_match = self._matches_stage(pipeline[-1], command, exceptions)
            if is_match and self._matches_upstream(pipeline[:-1], command, exceptions):
                commands.append(command)
        if commands and len(pipeline) == 1 and any(map(_is_overbroad, pipeline[0])):
            return [command for command in commands if not _is_everyday_command(command)]
        return commands

    def _matches_upstream(
        self, stages: list[list[CommandPattern]], command: AnalyzedCommand, exceptions: list[str]
    ) -> bool:
        remaining_stages = stages.copy()
        source = command.piped_from
        while remaining_stages and source:
            source_command = self._commands_by_words_id.get(id(source.words))
            if source_command and self._matches_stage(remaining_stages[-1], source_command, exceptions):
                remaining_stages.pop()
            source = source.piped_from
        return not remaining_stages

    def _matches_stage(self, patterns: list[CommandPattern], command: AnalyzedCommand, exceptions: list[str]) -> bool:
        for pattern in patterns:
            if not pattern.has_program:
                if _contains_assignments(_list_assignments(command), pattern):
                    return True
                continue
            for invocation, canonical_command in self._parse_invocations(command):
                is_match = self._matches_invocation(pattern, command, invocation, canonical_command)
                if is_match and not any(self._is_exempt(text, command, canonical_command) for text in exceptions):
                    return True
        return False

    def _matches_invocation(
        self,
        pattern: CommandPattern,
        command: AnalyzedCommand,
        invocation: Invocation,
        canonical_command: CanonicalCommand,
    ) -> bool:
        if not pattern.matches_program(invocation, canonical_command):
            return False
        if pattern.assignments and not _contains_assignments(self._list_environment(command), pattern):
            return False
        if pattern.command.program == "git" and "".join(pattern.command.arguments[:1]).startswith("-"):
            # `Invocation.arguments` omits the options that precede the subcommand.
            canonical_command = CanonicalCommand("git", invocation.words[1:])
        if pattern.command.scope == canonical_command.scope == "git push" and len(pattern.command.operands) > 1:
            self._add_implicit_branch(canonical_command, command)
        return pattern.matches_arguments(canonical_command)

    def _is_exempt(self, exception: str, command: AnalyzedCommand, canonical_command: CanonicalCommand) -> bool:
        """Return whether `exception` is one of the invocations of `command`, or is among its words."""
        invocations = self._parse_invocations(command)
        for words in expand_alternatives(split_stages(exception)[0]):
            pattern = CommandPattern(words)
            if "/" not in words[0] and WILDCARD not in words[0] and not words[0].startswith("-"):
                candidates = [pair for pair in invocations if pattern.has_program and pattern.matches_program(*pair)]
                if any(self._matches_invocation(pattern, command, *pair) for pair in candidates):
                    return True
                if candidates and not _has_wildcard_argument(words):
                    continue
                if candidates:
                    # In `npm *.test.*`, the wildcard is any argument and not the subcommand.
                    words = words[1:]
            expected_command = CanonicalCommand("", words, canonical_command.scope)
            wrapped_command = CanonicalCommand("", command.words, canonical_command.scope)
            if canonical_command.scope == "git push" and expected_command.operands:
                self._add_implicit_branch(canonical_command, command)
            if contains_arguments(canonical_command, expected_command):
                return True
            if contains_arguments(wrapped_command, expected_command):
                return True
        return False

    def _parse_invocations(self, command: AnalyzedCommand) -> list[tuple[Invocation, CanonicalCommand]]:
        """Return the invocations of `command` that have an effect, and the script that the innermost one runs."""
        if id(command) not in self._parsed_invocations:
            parsed_invocations = []
            for invocation in [*command.invocations, *_list_script_invocations(command)]:
                canonical_command = CanonicalCommand(invocation.program, invocation.arguments)
                if _is_informational(invocation, canonical_command):
                    if _runs_script_file(invocation):
                        # The script has no effect, but its interpreter is still used.
                        interpreter = Invocation([invocation.executable], "")
                        parsed_invocations.append((interpreter, CanonicalCommand(interpreter.program, [])))
                    break
                parsed_invocations.append((invocation, canonical_command))
            self._parsed_invocations[id(command)] = parsed_invocations
        return self._parsed_invocations[id(command)]

    def _list_environment(self, command: AnalyzedCommand) -> list[str]:
        """Return the assignments of `command` and of the `export` commands before it."""
        assignments = _list_assignments(command)
        for earlier_command in self._commands[: self._commands.index(command)]:
            if earlier_command.words[:1] == ["export"]:
                assignments += earlier_command.words[1:]
        return assignments

    def _add_implicit_branch(self, push: CanonicalCommand, command: AnalyzedCommand) -> None:
        """Add the remote and the branch that `push` omits, and resolve `HEAD`."""
        if len(push.operands) <= 2 and not push.has_option("--tags"):
            implicit_operands = ["origin", "HEAD"][max(len(push.operands) - 1, 0) :]
            if push.has_option("--all") or push.has_option("--mirror"):
                implicit_operands += ["main", "master"]
            for index, text in enumerate(implicit_operands, start=len(push.arguments)):
                push.operands.append(Operand(text, index))
        for operand in push.operands:
            if operand.text in ("HEAD", "@", "$"):
                operand.text = self._get_branch(command) or operand.text

    def _get_branch(self, command: AnalyzedCommand) -> str:
        """Return the branch that is checked out when `command` runs, or "" if it is unknown."""
        for earlier_command in reversed(self._commands[: self._commands.index(command)]):
            for invocation in earlier_command.invocations:
                is_switch = invocation.runs_subcommand("git", "checkout") or invocation.runs_subcommand("git", "switch")
                operands = list_non_options(invocation.arguments[1:])
                if is_switch and operands and "--" not in invocation.arguments and operands != ["."]:
                    return operands[0]
        return self._current_branch

    @cached_property
    def _current_branch(self) -> str:
        if self._action is None or self._action.run_git is None:
            return ""
        return self._action.run_git("branch", "--show-current").strip()


def _has_wildcard_argument(words: list[str]) -> bool:
    return len(words) > 1 and WILDCARD in words[1]


def _is_everyday_command(command: AnalyzedCommand) -> bool:
    """Return whether `command` is one of `_EVERYDAY_COMMANDS` with any arguments, or changes the directory."""
    for invocation in command.invocations:
        subcommand = " ".join([invocation.program, *invocation.arguments[:1]])
        if invocation.program in (*_EVERYDAY_COMMANDS, "pushd", "popd") or subcommand in _EVERYDAY_COMMANDS:
            return True
    return False


def _is_informational(invocation: Invocation, command: CanonicalCommand) -> bool:
    if invocation.is_informational() or invocation.program == "git-mindsave":
        return True
    for option in command.options:
        if "--dry-run" in option.names and option.value not in ("none", "false"):
            return True
    return command.has_subcommands and (command.arguments[-1:] == ["-h"] or command.arguments[:1] == ["help"])


def _runs_script_file(invocation: Invocation) -> bool:
    if invocation.program not in INTERPRETERS:
        return False
    operands = list_non_options(invocation.arguments)
    return bool(operands) and "." in operands[0] and "-m" not in invocation.arguments


def _list_script_invocations(command: AnalyzedCommand) -> list[Invocation]:
    """Return the invocation that is the operand of a command such as `bash deploy.sh` or `yarn jest`, if any."""
    if not command.invocations:
        return []
    invocation = command.invocations[-1]
    arguments = invocation.arguments
    if invocation.program in spellings.BUILTIN_SUBCOMMANDS:
        runner = CanonicalCommand(invocation.program, arguments)
        operands = runner.operands
        if len(operands) > 1 and operands[0].text == "run" and operands[1].text in spellings.NODE_TOOLS:
            return [Invocation(runner.arguments[operands[1].index :], "")]
    elif invocation.program in _SCRIPT_RUNNERS:
        for index, argument in enumerate(arguments):
            if argument in ("-n", "--check") or (argument.startswith("-") and argument.endswith("c")):
                break
            if not argument.startswith("-"):
                return [Invocation(arguments[index:], "")] if " " not in argument else []
    return []


def _list_assignments(command: AnalyzedCommand) -> list[str]:
    """Return the assignments that precede the innermost program, or that `command` declares."""
    argument_count = len(command.invocations[-1].words) if command.invocations else 0
    return [word for word in command.words[: len(command.words) - argument_count] if is_assignment(word)]


def _contains_assignments(assignments: list[str], pattern: CommandPattern) -> bool:
    for expected_assignment in pattern.assignments:
        if not any(matches_wildcard(expected_assignment, assignment) for assignment in assignments):
            return False
    return True
