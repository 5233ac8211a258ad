"""Classify one invocation of a program by its name and arguments."""

import posixpath

from mindsave_git.analysis import ecosystems
from mindsave_git.analysis.arguments import find_option_value, list_non_options, skip_options

_GIT_VALUE_OPTIONS = {"-C", "-c", "--git-dir", "--work-tree"}
_NO_EFFECT_OPTIONS = {"--help", "--dry-run"}
_INFORMATIONAL_SOLE_ARGUMENTS = {"-v", "-V", "-h", "version", "help"}
# For these programs, `-v` selects verbose output and not the version.
_VERBOSE_OPTION_PROGRAMS = {"pytest", "py.test", "unittest", "tox", "nox", "ctest", "mypy", "pyinstaller"}
_BUILD_TOOL_WRAPPER_SCRIPTS = {"gradlew", "mvnw"}
_INTERPRETER_CODE_OPTIONS = {"-m", "-c", "-e"}
_FILE_OPERATION_PROGRAMS = {"rm", "mv", "apply_patch", "patch"}
# A package manager's subcommand can be its second operand, as in `uv pip uninstall`.
_MAX_SUBCOMMAND_WORDS = 2


class Invocation:
    """A program with its arguments and its standard input, as far as that is known.

    `executable` is the first word as written, and `program` is its normalized name. For git, `arguments` starts at the
    subcommand.
    """

    def __init__(self, words: list[str], stdin: str) -> None:
        self.words = words
        self.executable = words[0]
        self.program = _normalize_program_name(words[0])
        self.arguments = words[1:]
        self.stdin = stdin
        if self.program == "git":
            self.arguments = skip_options(self.arguments, _GIT_VALUE_OPTIONS)

    def runs_subcommand(self, program: str, subcommand: str) -> bool:
        return self.program == program and self.arguments[:1] == [subcommand]

    def is_informational(self) -> bool:
        """Return whether this is a request for help or a version, a lookup, a dry run or a `git mindsave` command."""
        if not self.arguments:
            return False
        if self.program == "command":
            return self.arguments[0] in ("-v", "-V")
        if len(self.arguments) == 1 and self.arguments[0] in _INFORMATIONAL_SOLE_ARGUMENTS:
            return self.arguments[0] != "-v" or self.program not in _VERBOSE_OPTION_PROGRAMS
        if self.arguments[-1] == "--version" or not _NO_EFFECT_OPTIONS.isdisjoint(self.arguments):
            return True
        return self.runs_subcommand("git", "mindsave")

    def runs_installed_program(self) -> bool:
        """Return whether the program comes from a package. A project's own script or a system command does not."""
        if self.program in ecosystems.SYSTEM_COMMANDS:
            return False
        if "/" not in self.executable or self.program in _BUILD_TOOL_WRAPPER_SCRIPTS:
            return True
        return posixpath.dirname(self.executable).endswith(("/bin", "/.bin"))

    def get_script_from_stdin(self) -> str:
        """Return the standard input of a shell or an interpreter, or "" if an operand names a script file."""
        if list_non_options(self.arguments):
            return ""
        return self.stdin

    def find_wrapper_operands(self) -> tuple[ecosystems.Wrapper, list[str]] | None:
        """Return the longest matching item of `WRAPPERS`, if any, with its own operands followed by its command."""
        for word_count in range(ecosystems.MAX_WRAPPER_SUBCOMMAND_WORDS, -1, -1):
            name = " ".join([self.program, *self.arguments[:word_count]])
            if wrapper := ecosystems.WRAPPERS.get(name):
                return wrapper, _list_wrapper_operands(wrapper, self.arguments[word_count:])
        return None

    def format_searchable_text(self) -> str:
        """Return the part of the command that match terms apply to, on one line."""
        if self.program in ecosystems.NON_EXECUTING_PROGRAMS:
            return self.program
        words = [self.program]
        if self._has_non_executing_operands():
            # A term can match the command itself (`git commit --no-verify`), but not what the command names.
            if self.program == "git":
                words.append(self.arguments[0])
            words.extend(argument for argument in self.arguments if argument.startswith("-") and " " not in argument)
        else:
            words.extend(_remove_prose_values(self.arguments))
            if self.program != "git" and self.program not in ecosystems.INTERPRETERS:
                words.append(self.stdin)
        text = " ".join(words)
        return " ".join(text.split())

    def _has_non_executing_operands(self) -> bool:
        """Return whether the operands are only names, or are a command or code that is analyzed separately."""
        if self.program == "git":
            return bool(self.arguments) and self.arguments[0] in ecosystems.NON_EXECUTING_GIT_SUBCOMMANDS
        if self.program in ecosystems.PACKAGE_MANAGERS:
            subcommand_words = list_non_options(self.arguments)[:_MAX_SUBCOMMAND_WORDS]
            return not ecosystems.NON_EXECUTING_SUBCOMMANDS.isdisjoint(subcommand_words)
        if self.program in ecosystems.INTERPRETERS:
            return not _INTERPRETER_CODE_OPTIONS.isdisjoint(self.arguments)
        return (
            self.program in ecosystems.WRAPPERS
            or self.program in ecosystems.SHELL_PROGRAMS
            or self.program in _FILE_OPERATION_PROGRAMS
        )


def _list_wrapper_operands(wrapper: ecosystems.Wrapper, arguments: list[str]) -> list[str]:
    """Return the wrapper's own operands, followed by the words of the command. A script becomes `sh -c SCRIPT`."""
    if wrapper.command_markers:
        marker_indexes = [index for index, word in enumerate(arguments) if word in wrapper.command_markers]
        marker_index = min(marker_indexes, default=len(arguments))
        operands = arguments[marker_index + 1 :]
        script = find_option_value(arguments[:marker_index], wrapper.script_options)
    else:
        operands = skip_options(arguments, wrapper.value_options)
        command_words = operands[wrapper.operand_count :]
        script = find_option_value(command_words, wrapper.script_options) if _starts_with_option(command_words) else ""
    if script:
        return [*operands[: wrapper.operand_count], "sh", "-c", script]
    return operands


def _starts_with_option(words: list[str]) -> bool:
    return bool(words) and words[0].startswith("-")


def _remove_prose_values(arguments: list[str]) -> list[str]:
    """Return `arguments` without the values of `PROSE_OPTIONS` that have several words."""
    remaining_arguments = []
    previous_argument = ""
    for argument in arguments:
        option_name = argument.partition("=")[0]
        has_several_words = " " in argument
        if has_several_words and option_name in ecosystems.PROSE_OPTIONS:
            remaining_arguments.append(option_name)
        elif not has_several_words or previous_argument not in ecosystems.PROSE_OPTIONS:
            remaining_arguments.append(argument)
        previous_argument = argument
    return remaining_arguments


def _normalize_program_name(executable: str) -> str:
    """Remove the directory, the Windows extension and a Python version: `bin/Python3.15.exe` becomes `python`."""
    name = executable.replace("\\", "/").rpartition("/")[2].lower()
    name = name.removesuffix(".exe").removesuffix(".cmd").removesuffix(".bat")
    if name.startswith(("python", "pip")):
        return name.rstrip("0123456789.")
    return name
