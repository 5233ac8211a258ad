"""List the file operations of shell commands, without access to the file system."""

import posixpath
lazy from collections.abc import Iterator

from mindsave_git.analysis.arguments import list_option_values
from mindsave_git.analysis.file_programs import FileOperation, build_operations, list_program_operations
from mindsave_git.util.platform_paths import convert_to_portable_path
lazy from mindsave_git.analysis.git_file_operations import list_git_operations
lazy from mindsave_git.analysis.invocations import Invocation
lazy from mindsave_git.analysis.model import AnalyzedCommand

_FIND_PLACEHOLDER = "{}"
_FIND_NAME_OPTIONS = ("-name", "-iname")
_FIND_ACTIONS = {"-delete", "-exec", "-execdir", "-ok"}
# With any other test, such as `-not` or `-mtime`, the files that `find` selects are unknown.
_SUPPORTED_FIND_OPTIONS = {*_FIND_NAME_OPTIONS, "-type", "-o", "-print", "-print0", "-depth", "-mindepth"}


def list_file_operations(commands: list[AnalyzedCommand]) -> list[FileOperation]:
    """Return the operations of `commands`, except for those of a script inside a file, which does not run yet."""
    operations = []
    previous_invocations: list[Invocation] = []
    for command in commands:
        if command.location.line:
            continue
        for operation in _list_command_operations(command, previous_invocations):
            operation.directory = posixpath.join(command.directory, operation.directory)
            operation.excerpt = command.location.excerpt
            operations.append(operation)
        previous_invocations = command.invocations
    return operations


def has_wildcard(path: str) -> bool:
    return any(character in path for character in "*?[")


def _list_command_operations(
    command: AnalyzedCommand, previous_invocations: list[Invocation]
) -> Iterator[FileOperation]:
    yield from build_operations("write", [item.target for item in command.redirections if item.targets_file])
    yield from build_operations("read", command.input_paths)
    find_invocation = None
    for invocation in command.invocations:
        if invocation.is_informational():
            return
        if invocation.program == "find":
            find_invocation = invocation
            if "-delete" in invocation.arguments:
                yield from _expand_find_operation(FileOperation("delete", _FIND_PLACEHOLDER), invocation)
        elif invocation.program == "xargs" and previous_invocations and previous_invocations[0].program == "find":
            find_invocation = previous_invocations[0]
        elif invocation.program == "patch" or invocation.runs_subcommand("git", "apply"):
            yield from build_operations("apply", [] if "--check" in invocation.arguments else command.input_paths)
        for operation in _list_invocation_operations(command, invocation, find_invocation is not None):
            if find_invocation and operation.path == _FIND_PLACEHOLDER:
                yield from _expand_find_operation(operation, find_invocation)
            else:
                yield operation


def _list_invocation_operations(
    command: AnalyzedCommand, invocation: Invocation, receives_find_results: bool
) -> list[FileOperation]:
    if receives_find_results:
        # `xargs` appends the paths, and `;` or `+` ends the command of `find -exec`.
        words = [word for word in (invocation.executable, *invocation.arguments) if word not in (";", "+")]
        if _FIND_PLACEHOLDER not in words:
            words.append(_FIND_PLACEHOLDER)
        invocation = Invocation(words, "")
    if invocation.program != "git":
        return list(list_program_operations(invocation))
    operations = list(list_git_operations(invocation))
    global_words = command.words[: len(command.words) - len(invocation.arguments)]
    directories = [convert_to_portable_path(path) for path in list_option_values(global_words, ("-C",))]
    for operation in operations:
        operation.directory = posixpath.join("", *directories)
    return operations


def _expand_find_operation(operation: FileOperation, find_invocation: Invocation) -> Iterator[FileOperation]:
    """Yield `operation` for each start directory and name pattern of `find_invocation`."""
    start_paths = []
    tests: list[str] = []
    for argument in find_invocation.arguments:
        if argument in _FIND_ACTIONS:
            break
        if tests or argument.startswith(("-", "!", "(")):
            tests.append(argument)
        else:
            start_paths.append(argument)
    is_supported = all(test in _SUPPORTED_FIND_OPTIONS for test in tests if test.startswith(("-", "!")))
    is_negated = not {"!", "-not", "-prune"}.isdisjoint(tests)
    name_patterns = [] if is_negated else list_option_values(tests, _FIND_NAME_OPTIONS)
    for start_path in start_paths or ["."]:
        for name_pattern in name_patterns or [""]:
            expanded_operation = FileOperation(operation.type, start_path, "all" if is_supported else "none")
            expanded_operation.name_pattern = name_pattern
            yield expanded_operation
