"""Find the commit messages, pull request text and new branch names in commands."""

import posixpath
lazy from collections.abc import Container, Iterator

from mindsave_git.analysis.arguments import list_non_options
from mindsave_git.analysis.model import Message
lazy from mindsave_git.analysis.invocations import Invocation
lazy from mindsave_git.analysis.model import AnalyzedCommand, FileReader

_GIT_DESCRIPTIONS = {"commit": "the commit message", "tag": "the tag message", "merge": "the merge message"}
_GIT_TEXT_OPTIONS = {"-m", "--message", "--trailer"}
_GIT_FILE_OPTIONS = {"-F", "--file"}
_REQUEST_SUBCOMMANDS = {"create", "new", "edit", "update", "comment", "note", "review", "merge"}
_REQUEST_TEXT_OPTIONS = {
    "gh": {"-t", "--title", "-b", "--body", "--subject"},
    "glab": {"-t", "--title", "-d", "--description", "-m", "--message", "--squash-message"},
}
_REQUEST_FILE_OPTIONS = {"-F", "--body-file"}
_BRANCH_OPTIONS = {
    "checkout": {"-b", "-B", "--orphan"},
    "switch": {"-c", "-C", "--create", "--force-create", "--orphan"},
    "worktree": {"-b", "-B"},
}
_BRANCH_RENAME_OPTIONS = {"-m", "-M", "--move", "-c", "-C", "--copy"}
_BRANCH_CREATE_OPTIONS = {"-f", "--force", "-t", "--track", "--no-track", "-q", "--quiet"}
_STDIN_PATHS = ("-", "/dev/stdin")


def find_messages(commands: list[AnalyzedCommand], read_file: FileReader) -> Iterator[tuple[Message, AnalyzedCommand]]:
    """Yield each message with its command. `read_file` takes a path relative to the root, or an absolute one."""
    for index, command in enumerate(commands):
        for invocation in command.invocations:
            if invocation.program not in ("git", "gh", "glab") or invocation.is_informational():
                continue
            for message in _MessageReader(commands, index, read_file).list_messages(invocation):
                yield message, command


class _MessageReader:
    """Reads the messages of the command at `index`. The commands before it can produce their text."""

    def __init__(self, commands: list[AnalyzedCommand], index: int, read_file: FileReader) -> None:
        self._commands = commands
        self._index = index
        self._command = commands[index]
        self._read_file = read_file

    def list_messages(self, invocation: Invocation) -> list[Message]:
        arguments = invocation.arguments
        if invocation.program != "git":
            operands = list_non_options(arguments)
            if {"pr", "mr"}.isdisjoint(operands[:2]) or _REQUEST_SUBCOMMANDS.isdisjoint(operands[:3]):
                return []
            texts = self._list_texts(arguments, _REQUEST_TEXT_OPTIONS[invocation.program], _REQUEST_FILE_OPTIONS)
            return [Message(text, "the pull request text") for text in texts]
        subcommand = "".join(arguments[:1])
        if subcommand not in _GIT_DESCRIPTIONS:
            return [Message(name, "the branch name") for name in _list_new_branches(subcommand, arguments[1:])]
        texts = self._list_texts(arguments, _GIT_TEXT_OPTIONS, _GIT_FILE_OPTIONS)
        # Git writes the trailer `key=value` as `key: value`.
        texts += [trailer.replace("=", ": ", 1) for trailer in _list_values(arguments, {"--trailer"})]
        if "--signoff" in arguments or (subcommand == "commit" and "-s" in arguments):
            texts.append("Signed-off-by:")
        return [Message(text, _GIT_DESCRIPTIONS[subcommand]) for text in texts]

    def _list_texts(self, arguments: list[str], text_options: set[str], file_options: set[str]) -> list[str]:
        texts = _list_values(arguments, text_options | file_options, text_options)
        paths = _list_values(arguments, text_options | file_options, file_options)
        reads_stdin = any(path in _STDIN_PATHS for path in paths)
        texts += self._list_variable_values(texts)
        # The parser replaces a command substitution with `$`.
        if any("$" in text for text in texts) or (reads_stdin and not self._command.stdin):
            texts += self._list_substituted_texts()
        if reads_stdin:
            texts.append(self._command.stdin)
        return texts + [self._read_path(path, self._command) for path in paths if path not in _STDIN_PATHS]

    def _list_variable_values(self, texts: list[str]) -> list[str]:
        """Return the values of the variables that `texts` use. An expanded variable leaves only its first word."""
        values = []
        for command in self._commands[: self._index]:
            if command.invocations:
                continue
            for word in command.words:
                name, _, value = word.partition("=")
                first_word = "".join(value.split(maxsplit=1)[:1])
                if value and any(text == first_word or f"${name}" in text for text in texts):
                    values.append(value)
        return values

    def _list_substituted_texts(self) -> list[str]:
        """Return the output of the `cat`, `echo` and `printf` commands that directly precede the command."""
        texts = []
        for command in reversed(self._commands[: self._index]):
            if command.redirections:
                break
            if command.words[:1] == ["cat"]:
                texts.append(command.stdin)
                texts += [self._read_path(path, command) for path in list_non_options(command.words[1:])]
            elif command.words[:1] in (["echo"], ["printf"]):
                texts.append("\n".join(command.words[1:]).replace("\\n", "\n"))
            elif command.invocations and not command.invocations[0].runs_subcommand("git", "add"):
                break
        return texts

    def _read_path(self, path: str, command: AnalyzedCommand) -> str:
        return self._read_file(posixpath.normpath(posixpath.join(command.directory, path)))


def _list_new_branches(subcommand: str, arguments: list[str]) -> list[str]:
    if subcommand != "branch":
        return _list_values(arguments, _BRANCH_OPTIONS.get(subcommand, set()))
    operands = list_non_options(arguments)
    options = set(arguments).difference(operands)
    if options & _BRANCH_RENAME_OPTIONS:
        return operands[-1:]
    return operands[:1] if options <= _BRANCH_CREATE_OPTIONS else []


def _list_values(arguments: list[str], value_options: set[str], selected_options: Container[str] = ()) -> list[str]:
    """Return the values of `selected_options`, by default of all `value_options`, also in `-am text` and `-mtext`."""
    values = []
    remaining_arguments = iter(arguments)
    for argument in remaining_arguments:
        name, value = _split_option(argument, value_options)
        if name not in value_options:
            continue
        value = value or next(remaining_arguments, "")
        if name in (selected_options or value_options):
            values.append(value)
    return values


def _split_option(argument: str, value_options: set[str]) -> tuple[str, str]:
    """Return the name of the option in `argument` that can have a value, and the attached value."""
    if argument.startswith("--"):
        name, _, value = argument.partition("=")
        return name, value
    if argument.startswith("-"):
        for index, letter in enumerate(argument):
            if f"-{letter}" in value_options:
                return f"-{letter}", argument[index + 1 :]
    return "", ""
