"""Parse the text of a `command` check, and compare it with one command."""

import re
from itertools import islice, product

from mindsave_git.analysis.ecosystems import NON_EXECUTING_PROGRAMS
from mindsave_git.analysis.invocations import Invocation
from mindsave_git.matchers.command_arguments import CanonicalCommand
from mindsave_git.matchers.terms import WILDCARD
from mindsave_git.matchers.wildcards import matches_wildcard
lazy from mindsave_git.matchers.command_arguments import Operand, Option

MAX_ALTERNATIVE_COUNT = 64
MAX_WORD_COUNT = 40

_WORD_PATTERN = r"""(?:"[^"]*"|'[^']*'|\S)+"""


class CommandPattern:
    """One simple command of a check, without alternatives. If it starts with an option, its program is `*`."""

    def __init__(self, words: list[str]) -> None:
        self.words = words
        self.assignments: list[str] = []
        for word in words:
            if not is_assignment(word):
                break
            self.assignments.append(word)
        program_words = words[len(self.assignments) :]
        self.has_program = bool(program_words)
        if not program_words or program_words[0].startswith("-"):
            program_words = [WILDCARD, *program_words]
        self.executable_name = program_words[0].rpartition("/")[2].lower()
        self._arguments = program_words[1:]
        self.command = CanonicalCommand(Invocation(program_words, "").program, self._arguments)

    def matches_program(self, invocation: Invocation, command: CanonicalCommand) -> bool:
        """Ignore the version in a program's name, unless the pattern has a specific one such as `python3.14`."""
        if self.executable_name.startswith(("python3.", "python2", "pip3.")):
            return matches_wildcard(self.executable_name, invocation.executable.rpartition("/")[2])
        if self.command.program == WILDCARD:
            return command.program not in NON_EXECUTING_PROGRAMS
        if self.command.program == command.program:
            return True
        names = (invocation.program, invocation.executable.rpartition("/")[2])
        return any(matches_wildcard(self.command.program, name) for name in names)

    def matches_arguments(self, command: CanonicalCommand) -> bool:
        expected_command = self.command
        if WILDCARD in expected_command.program:
            expected_command = CanonicalCommand(command.program, self._arguments, command.scope)
        return contains_arguments(command, expected_command)


def split_stages(text: str) -> list[list[str]]:
    """Return the words of each command of the pipeline `text`, without their quotes."""
    stages: list[list[str]] = [[]]
    for word in re.findall(_WORD_PATTERN, text)[:MAX_WORD_COUNT]:
        if word == "|":
            stages.append([])
        else:
            stages[-1].append(word.replace('"', "").replace("'", ""))
    return stages


def expand_alternatives(words: list[str]) -> list[list[str]]:
    """Return each combination of the alternatives in words such as `main|master`. An empty word is omitted."""
    alternatives = [word.strip("()").split("|") if "|" in word else [word] for word in words]
    combinations = islice(product(*alternatives), MAX_ALTERNATIVE_COUNT)
    word_lists = [list(filter(None, combination)) for combination in combinations]
    return [word_list for word_list in word_lists if word_list]


def parse_pipeline(text: str) -> list[list[CommandPattern]]:
    """Return the alternative patterns for each command of the pipeline `text`."""
    return [list(map(CommandPattern, expand_alternatives(words))) for words in split_stages(text)]


def is_assignment(word: str) -> bool:
    return "=" in word and word.partition("=")[0].isidentifier()


def contains_arguments(command: CanonicalCommand, expected_command: CanonicalCommand) -> bool:
    """Return whether `command` has the options of `expected_command` in any order, and its operands in order."""
    if not all(_contains_option(command, option) for option in expected_command.options):
        return False
    last_index = -1
    for expected_operand in expected_command.operands:
        if expected_operand.text == WILDCARD or _is_option_value(command, expected_operand):
            continue
        is_subcommand = expected_operand.index == 0 and expected_command.has_subcommands
        operand = _find_operand(command, expected_operand.text, last_index, is_subcommand)
        if operand is None:
            return False
        last_index = operand.index
    requires_argument = expected_command.arguments[-1:] == [WILDCARD] and not expected_command.options
    return not requires_argument or last_index < len(command.arguments) - 1


def _contains_option(command: CanonicalCommand, expected_option: Option) -> bool:
    if WILDCARD in expected_option.spelling:
        return any(_matches_option_name(option, expected_option.spelling) for option in command.options)
    if not all(map(command.has_option, expected_option.names)):
        return False
    if expected_option.is_value_certain and expected_option.value is not None:
        return _has_option_value(command, expected_option, expected_option.value)
    return True


def _matches_option_name(option: Option, pattern: str) -> bool:
    return any(matches_wildcard(pattern, name) for name in (option.spelling, *option.names))


def _is_option_value(command: CanonicalCommand, expected_operand: Operand) -> bool:
    expected_option = expected_operand.preceding_option
    if expected_option is None or command.scope == "git push":
        return False
    return _has_option_value(command, expected_option, expected_operand.text)


def _has_option_value(command: CanonicalCommand, expected_option: Option, expected_value: str) -> bool:
    for option in command.options:
        is_same_option = option.names[-1:] == expected_option.names[-1:]
        if is_same_option and option.value is not None and _matches_operand(expected_value, option.value):
            return True
    return False


def _find_operand(command: CanonicalCommand, pattern: str, last_index: int, is_subcommand: bool) -> Operand | None:
    """Return the first match after `last_index`. Only options, their values and a toolchain precede a subcommand."""
    for operand in command.operands:
        if operand.index <= last_index:
            continue
        if _matches_operand(pattern, operand.text):
            return operand
        if is_subcommand and operand.preceding_option is None and not operand.text.startswith("+"):
            return None
    return None


def _matches_operand(pattern: str, operand: str) -> bool:
    """Ignore letter case, the spelling of a path, the directory of a file name and the version of a package."""
    is_directory = pattern.endswith("/") and pattern != "/"
    pattern = _normalize_operand(pattern)
    operand = _normalize_operand(operand)
    if matches_wildcard(pattern, operand):
        return True
    if is_directory:
        return matches_wildcard(f"{pattern}/*", operand)
    if "." in pattern.rstrip(".") and matches_wildcard(f"*/{pattern}", operand):
        return True
    return operand.startswith((f"{pattern}@", f"{pattern}=", f"{pattern}>="))


def _normalize_operand(operand: str) -> str:
    path = operand.lower().replace("$home", "~")
    path = path.removeprefix("./") or path
    return path.rstrip("/") or path
