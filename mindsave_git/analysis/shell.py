"""Split a shell script into the simple commands that it would run, without expanding or executing anything.

The parser is hand-written because it runs before every shell tool call: importing tree-sitter-bash would add 19 ms to
a hook that takes about 25 ms.
"""

import re

MAX_NESTING_DEPTH = 20

# A run of characters that have no special meaning, either inside or outside double quotes.
_LITERAL_PATTERN = r"""[^\s'"\\$`;&|()<>]+"""
_QUOTING_CHARACTERS = "'\"\\$`"
_ESCAPABLE_IN_DOUBLE_QUOTES = '"\\$`\n'

_HERE_STRING_OPERATOR = "<<<"
_HERE_DOCUMENT_OPERATORS = {"<<", "<<-"}
_OUTPUT_OPERATORS = {">", ">>", ">|", "&>", "&>>"}
_REDIRECTION_OPERATORS = {_HERE_STRING_OPERATOR, *_HERE_DOCUMENT_OPERATORS, *_OUTPUT_OPERATORS, "<", "<&", ">&"}
_CONTROL_OPERATORS = {"&", "&&", "|", "||", ";", ";;", "(", ")", "\n"}
_OPERATORS = _REDIRECTION_OPERATORS | _CONTROL_OPERATORS

# Reserved words that are dropped from the start of a command.
_RESERVED_WORDS = {"if", "then", "elif", "else", "fi", "do", "done", "while", "until", "!", "{", "}", "esac"}


class ShellSyntaxError(ValueError):
    """A script has an unclosed quote or bracket, or is nested too deeply."""


class Redirection:
    """An output redirection such as `>> target`. The file descriptor number, if any, is not stored."""

    def __init__(self, operator: str, target: str) -> None:
        self.operator = operator
        self.target = target

    @property
    def is_append(self) -> bool:
        return self.operator.endswith(">>")

    @property
    def targets_file(self) -> bool:
        """False for a device such as `/dev/null`."""
        return not self.target.startswith("/dev/")


class SimpleCommand:
    """A command with its quotes removed. `words` is empty for a command that consists only of redirections.

    `offset` is the end of the first word in the script, `piped_from` is the previous command of the pipeline, and
    `stdin` is the content of a here-document or here-string. `redirections` omits input redirections and descriptor
    duplications such as `2>&1`. `input_paths` has the operands of `<`.
    """

    def __init__(self, offset: int, piped_from: SimpleCommand | None = None) -> None:
        self.offset = offset
        self.piped_from = piped_from
        self.words: list[str] = []
        self.stdin = ""
        self.redirections: list[Redirection] = []
        self.input_paths: list[str] = []

    @property
    def redirects_to_file(self) -> bool:
        return any(redirection.targets_file for redirection in self.redirections)


def parse_script(script: str) -> list[SimpleCommand]:
    """Return the commands of `script`, without calls to the functions that it defines.

    A substituted command precedes the command that contains it, where the substitution is replaced by `$`. The
    commands of a subshell are enclosed in synthetic `pushd .` and `popd .` commands, which limit the scope of a `cd`.
    """
    parser = _Parser(script)
    parser.parse_command_list(depth=0)
    commands = []
    for command in parser.commands:
        if not command.words or command.words[0] not in parser.function_names:
            commands.append(command)
    return commands


def check_nesting_depth(depth: int) -> None:
    """Raise `ShellSyntaxError` if `depth` exceeds `MAX_NESTING_DEPTH`."""
    if depth > MAX_NESTING_DEPTH:
        raise ShellSyntaxError(f"nested more than {MAX_NESTING_DEPTH} levels deep")


class _Parser:
    """A recursive descent parser. A `depth` parameter is the number of enclosing parentheses."""

    def __init__(self, script: str) -> None:
        self.commands: list[SimpleCommand] = []
        self.function_names: set[str] = set()
        self._script = script
        self._offset = 0
        self._pending_here_documents: list[tuple[SimpleCommand, str]] = []
        self._match_literal = re.compile(_LITERAL_PATTERN).match

    def parse_command_list(self, depth: int) -> None:
        """Parse up to the closing parenthesis, or to the end of the script if `depth` is 0."""
        check_nesting_depth(depth)
        command = SimpleCommand(self._offset)
        open_case_count = 0
        while character := self._skip_to_token():
            if character not in _OPERATORS:
                word = self._read_word(depth)
                if word == "case" and not command.words:
                    open_case_count += 1
                elif word == "esac" and not command.words:
                    open_case_count -= 1
                command = self._add_word(command, word)
                continue
            operator = self._read_operator()
            if operator == ")" and depth > 0 and open_case_count == 0:
                self._finish_command(command)
                return
            command = self._apply_operator(command, operator, depth)
        if depth > 0:
            raise ShellSyntaxError("a '(' is never closed")
        self._finish_command(command)

    def _add_word(self, command: SimpleCommand, word: str) -> SimpleCommand:
        """Add `word` to `command` unless it is only syntax. Return the command that the next token belongs to."""
        if command.words == ["function"]:
            self.function_names.add(word)
            return SimpleCommand(self._offset)
        is_file_descriptor = word.isdigit() and self._script.startswith((">", "<"), self._offset)
        if is_file_descriptor:
            return command
        if not command.words:
            if word in _RESERVED_WORDS:
                return command
            command.offset = self._offset
        command.words.append(word)
        return command

    def _apply_operator(self, command: SimpleCommand, operator: str, depth: int) -> SimpleCommand:
        """Parse what `operator` introduces. Return the command that the next token belongs to."""
        if operator in _REDIRECTION_OPERATORS:
            self._parse_redirection(command, operator, depth)
            return command
        if operator == "(":
            return self._parse_parentheses(command, depth)
        if operator == ")":
            self._discard_case_pattern(command)
            return SimpleCommand(self._offset)
        self._finish_command(command)
        if operator == "|":
            return SimpleCommand(self._offset, piped_from=command)
        if operator == "\n" and self._pending_here_documents:
            self._read_here_documents()
        return SimpleCommand(self._offset)

    def _finish_command(self, command: SimpleCommand) -> None:
        if command.words or command.redirections or command.input_paths:
            self.commands.append(command)

    def _parse_parentheses(self, command: SimpleCommand, depth: int) -> SimpleCommand:
        """Parse an array, a function header, a process substitution or a subshell after its `(`."""
        is_array = bool(command.words) and command.words[-1].endswith("=")
        if is_array:
            self._read_until(")")
        elif self._consume_prefix(")"):
            self.function_names.update(command.words)
            return SimpleCommand(self._offset)
        elif command.words:
            self.parse_command_list(depth + 1)
        else:
            self._add_subshell_marker("pushd")
            self.parse_command_list(depth + 1)
            self._add_subshell_marker("popd")
        return command

    def _add_subshell_marker(self, builtin: str) -> None:
        marker = SimpleCommand(self._offset)
        marker.words = [builtin, "."]
        self.commands.append(marker)

    def _discard_case_pattern(self, last_alternative: SimpleCommand) -> None:
        """Remove the alternatives of a pattern such as `a|b)`, which were parsed as a pipeline."""
        alternative = last_alternative.piped_from
        while self.commands and self.commands[-1] is alternative:
            alternative = self.commands.pop().piped_from

    def _parse_redirection(self, command: SimpleCommand, operator: str, depth: int) -> None:
        self._skip_to_token()
        operand = self._read_word(depth)
        if operator == _HERE_STRING_OPERATOR:
            command.stdin = operand
        elif operator in _HERE_DOCUMENT_OPERATORS:
            self._pending_here_documents.append((command, operand))
        elif operator in _OUTPUT_OPERATORS and operand:
            command.redirections.append(Redirection(operator, operand))
        elif operator == "<" and operand:
            command.input_paths.append(operand)

    def _read_here_documents(self) -> None:
        """Read the body of each here-document that the previous line opened."""
        for command, delimiter in self._pending_here_documents:
            lines = []
            while self._offset < len(self._script):
                line_end = self._find_line_end()
                line = self._script[self._offset : line_end]
                self._offset = line_end + 1
                if line.strip() == delimiter:
                    break
                lines.append(line + "\n")
            command.stdin = "".join(lines)
        self._pending_here_documents = []

    def _read_operator(self) -> str:
        """Read the longest operator. Every prefix of an operator is itself an operator."""
        start = self._offset
        end = start + 1
        while end < len(self._script) and self._script[start : end + 1] in _OPERATORS:
            end += 1
        self._offset = end
        return self._script[start:end]

    def _read_word(self, depth: int) -> str:
        """Read one word and remove its quotes and escapes."""
        parts = []
        in_double_quotes = False
        while self._offset < len(self._script):
            if literal := self._match_literal(self._script, self._offset):
                parts.append(literal[0])
                self._offset = literal.end()
                continue
            character = self._script[self._offset]
            if not in_double_quotes and character not in _QUOTING_CHARACTERS:
                break
            self._offset += 1
            if character == '"':
                in_double_quotes = not in_double_quotes
            elif character == "'" and not in_double_quotes:
                parts.append(self._read_until("'"))
            elif character == "\\":
                parts.append(self._read_escape(in_double_quotes))
            elif character == "`":
                self._parse_backtick_substitution()
                parts.append("$")
            elif character == "$":
                parts.append(self._read_expansion(depth, in_double_quotes))
            else:
                parts.append(character)
        if in_double_quotes:
            raise ShellSyntaxError('a closing " is missing')
        return "".join(parts)

    def _read_escape(self, in_double_quotes: bool) -> str:
        """Read the character after a backslash and return the text that the pair produces."""
        character = self._script[self._offset : self._offset + 1]
        self._offset += 1
        if character == "\n":
            return ""
        if in_double_quotes and character not in _ESCAPABLE_IN_DOUBLE_QUOTES:
            return "\\" + character
        return character

    def _parse_backtick_substitution(self) -> None:
        start = self._offset
        for command in parse_script(self._read_until("`")):
            command.offset += start
            self.commands.append(command)

    def _read_expansion(self, depth: int, in_double_quotes: bool) -> str:
        """Read what follows a `$`. Return `$name` for `${name}`, the content of `$'...'`, and otherwise `$`."""
        opener = self._script[self._offset : self._offset + 1]
        if opener == "{":
            self._offset += 1
            return "$" + self._read_until("}")
        if opener == "'" and not in_double_quotes:
            self._offset += 1
            return self._read_until("'").replace("\\n", "\n")
        if opener == "(":
            self._offset += 1
            is_arithmetic = self._consume_prefix("(")
            if is_arithmetic:
                self._read_until("))")
            else:
                self.parse_command_list(depth + 1)
        return "$"

    def _skip_to_token(self) -> str:
        """Skip blanks, comments and line continuations. Return the next character, or "" at the end of the script."""
        while self._offset < len(self._script):
            character = self._script[self._offset]
            if character == "#":
                self._offset = self._find_line_end()
            elif character.isspace() and character != "\n":
                self._offset += 1
            elif character != "\\" or not self._consume_prefix("\\\n"):
                return character
        return ""

    def _consume_prefix(self, prefix: str) -> bool:
        """Skip `prefix` if the unread text starts with it, and return whether it does."""
        if not self._script.startswith(prefix, self._offset):
            return False
        self._offset += len(prefix)
        return True

    def _read_until(self, delimiter: str) -> str:
        """Return the text before the next `delimiter`, and skip both."""
        end = self._script.find(delimiter, self._offset)
        if end < 0:
            raise ShellSyntaxError(f"a closing {delimiter} is missing")
        content = self._script[self._offset : end]
        self._offset = end + len(delimiter)
        return content

    def _find_line_end(self) -> int:
        line_end = self._script.find("\n", self._offset)
        if line_end < 0:
            return len(self._script)
        return line_end
