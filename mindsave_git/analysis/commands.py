"""Record what a shell script would install, run or write."""

import posixpath
lazy from collections.abc import Callable

from mindsave_git.analysis import ecosystems
from mindsave_git.analysis.arguments import find_operand_index, find_option_value, list_non_options, skip_options
from mindsave_git.analysis.invocations import Invocation
from mindsave_git.analysis.model import (
    ActionAnalysis,
    AnalyzedCommand,
    CommandLine,
    FileEdit,
    PackageReference,
    SourceLocation,
    TextSpan,
)
from mindsave_git.analysis.shell import (
    MAX_NESTING_DEPTH,
    Redirection,
    ShellSyntaxError,
    SimpleCommand,
    check_nesting_depth,
    parse_script,
)
from mindsave_git.util import platform_paths
lazy from mindsave_git.analysis.model import FileReader, ReferenceVerb
lazy from mindsave_git.analysis.package_managers import parse_package_manager_command
lazy from mindsave_git.analysis.patches import parse_apply_patch, parse_diff
lazy from mindsave_git.analysis.sed import parse_sed_edits
lazy from mindsave_git.analysis.windows_shell import has_windows_syntax, translate_windows_script

# Adds edits to an analysis at a nesting depth. It is a callback because `edits` imports this module for the scripts
# inside edited files.
type EditRecorder = Callable[[list[FileEdit], ActionAnalysis, int], None]
# Converts an offset in an embedded script to a location in the file that contains the script.
type OffsetLocator = Callable[[int], SourceLocation]

_MAX_VARIABLE_WORDS = 30
_MAX_LOOP_HEADER_WORDS = 30
# The words after one of these are not a command.
_DECLARATION_KEYWORDS = {"for", "case", "select", "in", "export", "local", "alias", "declare"}
_DIRECTORY_BUILTINS = {
    **dict.fromkeys(["cd", "chdir", "set-location"], "cd"),
    **dict.fromkeys(["pushd", "push-location"], "pushd"),
    **dict.fromkeys(["popd", "pop-location"], "popd"),
}
# Git Bash needs `//c`, because it converts `/c` to a path.
_WINDOWS_SCRIPT_OPTIONS = {"-c", "-command", "/c", "//c", "/k"}
_PRINTF_STRING_FORMATS = ("%s", "%s\\n")


def record_command(
    command: str, analysis: ActionAnalysis, *, cwd: str, read_file: FileReader, record_edits: EditRecorder
) -> None:
    """Add the effects of `command` to `analysis`. Raise `ShellSyntaxError` if it cannot be parsed."""
    if platform_paths.IS_WINDOWS and has_windows_syntax(command):
        command = translate_windows_script(command)
    context = _ScriptContext(analysis, read_file, record_edits)
    _ScriptAnalyzer(context, directory_stack=[cwd], depth=0, locate_offset=None).record_script(command)


def record_embedded_script(
    script: str, analysis: ActionAnalysis, *, depth: int, locate_offset: OffsetLocator, record_edits: EditRecorder
) -> None:
    """Add the effects of a script inside a file to `analysis`. A syntax error ends the analysis of that script."""
    context = _ScriptContext(analysis, read_file=lambda path: "", record_edits=record_edits)
    try:
        _ScriptAnalyzer(context, directory_stack=[""], depth=depth, locate_offset=locate_offset).record_script(script)
    except ShellSyntaxError:
        return


class _ScriptContext:
    """The state that a script shares with the scripts that it passes to nested shells."""

    def __init__(self, analysis: ActionAnalysis, read_file: FileReader, record_edits: EditRecorder) -> None:
        self.analysis = analysis
        self.read_file = read_file
        self.record_edits = record_edits
        self._variables: dict[str, list[str]] = {}

    def define_variables(self, words: list[str]) -> None:
        """Store the variables that `words` assigns or loops over. A loop variable has all of its values at once."""
        if words[:1] == ["for"] and words[2:3] == ["in"]:
            self._variables[f"${words[1]}"] = words[3:_MAX_LOOP_HEADER_WORDS]
            return
        for word in words:
            if not _is_assignment(word) and word not in _DECLARATION_KEYWORDS:
                return
        for word in words:
            name, _, value = word.partition("=")
            self._variables[f"${name}"] = value.split()[:_MAX_VARIABLE_WORDS]

    def expand_variables(self, words: list[str]) -> list[str]:
        """Replace each word that is `$name` or starts with `$name/` with the values that the script gave `name`."""
        expanded_words: list[str] = []
        for word in words:
            variable, separator, suffix = word.partition("/")
            if variable in self._variables:
                expanded_words.extend(value + separator + suffix for value in self._variables[variable])
            else:
                expanded_words.append(word)
        return expanded_words

    def expand_redirections(self, redirections: list[Redirection]) -> list[Redirection]:
        expanded_redirections = []
        for redirection in redirections:
            for target in self.expand_variables([redirection.target]):
                expanded_redirections.append(Redirection(redirection.operator, target))
        return expanded_redirections


class _ScriptAnalyzer:
    """Analyzes one script. `locate_offset` is None unless the script is embedded in a file."""

    def __init__(
        self, context: _ScriptContext, directory_stack: list[str], depth: int, locate_offset: OffsetLocator | None
    ) -> None:
        self._context = context
        self._analysis = context.analysis
        self._directory_stack = directory_stack
        self._depth = depth
        self._locate_offset = locate_offset

    def record_script(self, script: str) -> None:
        check_nesting_depth(self._depth)
        for command in parse_script(script):
            self._context.define_variables(command.words)
            # The next command of a pipeline reads the expanded words through `piped_from`.
            command.words = self._context.expand_variables(command.words)
            stdin = command.stdin
            if not stdin and command.piped_from:
                stdin = _predict_output(command.piped_from)
            self._record_output_files(command, stdin)
            location = self._locate_command(command)
            directory = self._directory_stack[-1]
            redirections = self._context.expand_redirections(command.redirections)
            analyzed_command = AnalyzedCommand(command.words, redirections, stdin, directory, location)
            analyzed_command.input_paths = self._context.expand_variables(command.input_paths)
            analyzed_command.piped_from = command.piped_from
            self._record_wrapped_commands(analyzed_command)

    def _locate_command(self, command: SimpleCommand) -> SourceLocation:
        if self._locate_offset:
            return self._locate_offset(command.offset)
        directory_option = find_option_value(command.words, ecosystems.DIRECTORY_OPTIONS)
        directory = self._resolve_path(directory_option or ".") or "."
        return SourceLocation(f"{directory}/", 0, " ".join(command.words))

    def _resolve_path(self, path: str) -> str:
        """Return `path` relative to the repository root, which itself is ""."""
        path = platform_paths.convert_to_portable_path(path)
        resolved_path = posixpath.normpath(posixpath.join(self._directory_stack[-1], path))
        return "" if resolved_path == "." else resolved_path

    def _record_wrapped_commands(self, command: AnalyzedCommand) -> None:
        """Record each command of a chain such as `sudo env CI=1 npm install`, from the outermost one inward."""
        self._analysis.commands.append(command)
        words = command.words
        location = command.location
        for _ in range(MAX_NESTING_DEPTH):
            assignment_count = _count_leading_assignments(words)
            self._analysis.command_lines.append(CommandLine(words, assignment_count, location.path))
            if assignment_count:
                assignments = " ".join(words[:assignment_count]).replace("\n", " ")
                self._analysis.text_spans.append(TextSpan(assignments, [location]))
                words = words[assignment_count:]
            if not words or words[0] in _DECLARATION_KEYWORDS:
                return
            invocation = Invocation(words, command.stdin)
            command.invocations.append(invocation)
            words = self._record_invocation(invocation, location)

    def _record_invocation(self, invocation: Invocation, location: SourceLocation) -> list[str]:
        """Record the effects of `invocation`. Return the words of the command that it runs, if any."""
        program = invocation.program
        if program in _DIRECTORY_BUILTINS:
            self._change_directory(_DIRECTORY_BUILTINS[program], invocation.arguments)
            return []
        if program in ("apply_patch", "patch") or invocation.runs_subcommand("git", "apply"):
            self._record_patch(invocation.stdin or "".join(invocation.arguments))
        elif program == "sed":
            self._record_sed_edits(invocation.arguments)
        elif program in ecosystems.SHELL_PROGRAMS:
            self._record_nested_script(_get_shell_script(invocation), location)
        if invocation.is_informational():
            return []
        if invocation.runs_installed_program():
            self._record_package(program, "runs", location)
        command_words = [program, *invocation.arguments]
        span = TextSpan(invocation.format_searchable_text(), [location], command_words=command_words)
        self._analysis.text_spans.append(span)
        return self._unwrap_command(invocation, location)

    def _unwrap_command(self, invocation: Invocation, location: SourceLocation) -> list[str]:
        """Return the command that a wrapper, interpreter or package manager runs, and record the packages it names."""
        if invocation.program in ecosystems.INTERPRETERS:
            return self._unwrap_interpreter(invocation, location)
        if invocation.program in ecosystems.PACKAGE_MANAGERS or invocation.program == "mvn":
            manager_command = parse_package_manager_command(invocation.program, invocation.arguments)
            for package in manager_command.packages:
                self._record_package(package, "installs", location)
            return manager_command.wrapped_words
        wrapper_match = invocation.find_wrapper_operands()
        if wrapper_match is None:
            return []
        wrapper, operands = wrapper_match
        if operands and invocation.runs_subcommand("docker", "run"):
            tagged_image = operands[0].rpartition("/")[2]
            self._record_package(tagged_image.partition(":")[0], "runs", location)
        if invocation.program == "xargs":
            operands.extend(invocation.stdin.split())
        return operands[wrapper.operand_count :]

    def _unwrap_interpreter(self, invocation: Invocation, location: SourceLocation) -> list[str]:
        """Return the module command of `python -m`. Record inline code as a file that is created."""
        interpreter = ecosystems.INTERPRETERS[invocation.program]
        if module_words := _get_module_words(invocation.arguments, interpreter.module_option):
            module, *module_arguments = module_words
            self._record_package(module.partition(".")[0], "imports", location)
            # The `./` prefix prevents a second reference to the module as an installed program.
            return [f"./{module}", *module_arguments]
        code = find_option_value(invocation.arguments, interpreter.code_options) or invocation.get_script_from_stdin()
        if code:
            self._record_write(FileEdit(self._resolve_path(f"(inline){interpreter.extension}"), "", code))
        return []

    def _record_package(self, package: str, verb: ReferenceVerb, location: SourceLocation) -> None:
        self._analysis.package_references.append(PackageReference(package, verb, location))

    def _change_directory(self, builtin: str, arguments: list[str]) -> None:
        if builtin == "popd":
            if len(self._directory_stack) > 1:
                self._directory_stack.pop()
        elif arguments:
            directory = self._resolve_path(arguments[-1])
            if builtin == "cd":
                self._directory_stack.pop()
            self._directory_stack.append(directory)

    def _record_nested_script(self, script: str, location: SourceLocation) -> None:
        """Record the `script` of a shell command. In a file, all of its commands have that command's `location`."""
        locate_offset = (lambda offset: location) if self._locate_offset else None
        analyzer = _ScriptAnalyzer(self._context, self._directory_stack.copy(), self._depth + 1, locate_offset)
        analyzer.record_script(script)

    def _record_output_files(self, command: SimpleCommand, stdin: str) -> None:
        """Record the files that `command` writes through `tee` or a redirection, if the content is known."""
        if command.words[:1] == ["tee"]:
            operator = ">>" if "-a" in command.words else ">"
            redirections = [Redirection(operator, target) for target in list_non_options(command.words[1:])]
            content = stdin
        elif command.redirections:
            redirections = command.redirections
            content = _predict_output(command)
        else:
            return
        for redirection in redirections:
            if content and redirection.targets_file:
                path = self._resolve_path(redirection.target)
                old_text = self._context.read_file(path)
                new_text = f"{old_text}\n{content}" if redirection.is_append else content
                self._record_write(FileEdit(path, old_text, new_text))

    def _record_sed_edits(self, arguments: list[str]) -> None:
        if any(argument.startswith(("-i", "--in-place")) for argument in arguments):
            for edit in parse_sed_edits(self._resolve_path(arguments[-1]), arguments[:-1]):
                self._record_write(edit)

    def _record_patch(self, patch: str) -> None:
        edits = parse_diff(patch)
        edits.extend(parse_apply_patch(patch, lambda path: self._context.read_file(self._resolve_path(path))))
        for edit in edits:
            edit.path = self._resolve_path(edit.path)
        self._context.record_edits(edits, self._analysis, self._depth)

    def _record_write(self, edit: FileEdit) -> None:
        """Record `edit` unless the script is embedded: what such a script writes belongs to a different file."""
        if self._locate_offset is None:
            self._context.record_edits([edit], self._analysis, self._depth)


def _is_assignment(word: str) -> bool:
    return "=" in word and word.partition("=")[0].isidentifier()


def _count_leading_assignments(words: list[str]) -> int:
    for index, word in enumerate(words):
        if not _is_assignment(word):
            return index
    return len(words)


def _predict_output(command: SimpleCommand) -> str:
    """Return the output of `echo`, `printf` or a `cat` of standard input. Return "" for any other command."""
    if command.words in ([], ["cat"]):
        return command.stdin
    program = command.words[0]
    if program not in ("echo", "printf"):
        return ""
    operands = [operand for operand in skip_options(command.words[1:]) if operand not in _PRINTF_STRING_FORMATS]
    separator = "\n" if program == "printf" else " "
    return separator.join(operands).replace("\\n", "\n")


def _get_shell_script(invocation: Invocation) -> str:
    """Return the script that a shell or `eval` receives in its arguments or on standard input."""
    if invocation.program in ecosystems.WINDOWS_SHELL_PROGRAMS:
        return translate_windows_script(_get_windows_shell_script(invocation))
    if invocation.program == "eval":
        script = " ".join(invocation.arguments)
    else:
        script = _find_script_option_value(invocation.arguments)
    return script or invocation.get_script_from_stdin()


def _get_windows_shell_script(invocation: Invocation) -> str:
    """Return the script of PowerShell or cmd, which consists of all the arguments after `-Command` or `/c`."""
    for index, argument in enumerate(invocation.arguments):
        if argument.lower() in _WINDOWS_SCRIPT_OPTIONS:
            return " ".join(invocation.arguments[index + 1 :])
    return invocation.get_script_from_stdin()


def _find_script_option_value(arguments: list[str]) -> str:
    """Return the argument after `-c` or a combined option such as `-lc`."""
    for index, argument in enumerate(arguments[:-1]):
        if argument.startswith("-") and argument.endswith("c"):
            return arguments[index + 1]
    return ""


def _get_module_words(arguments: list[str], module_option: str | None) -> list[str]:
    """Return the arguments after `module_option`, if that option precedes the first operand."""
    leading_options = arguments[: find_operand_index(arguments, value_options=())]
    if module_option is None or module_option not in leading_options:
        return []
    return arguments[arguments.index(module_option) + 1 :]
