"""Determine what an invocation of a package manager installs and runs."""

from mindsave_git.analysis.arguments import find_operand_index, list_option_values, skip_options
from mindsave_git.analysis.ecosystems import ANY_OPERAND, PACKAGE_MANAGERS, PACKAGE_OPTIONS
lazy from mindsave_git.analysis.package_names import parse_package_specifier


class PackageManagerCommand:
    """The `packages` that `specifiers` install, and the command that the package manager then runs, if any."""

    def __init__(self, specifiers: list[str], wrapped_words: list[str]) -> None:
        self.specifiers = specifiers
        self.wrapped_words = wrapped_words
        self.packages: list[str] = []
        for specifier in specifiers:
            self.packages.extend(parse_package_specifier(specifier))


def parse_package_manager_command(program: str, arguments: list[str]) -> PackageManagerCommand:
    """Parse the `arguments` of `program`, which is `mvn` or a key of `PACKAGE_MANAGERS`."""
    if program == "mvn":
        # Maven has no install subcommand that takes packages: it names them in options.
        return PackageManagerCommand(list_option_values(arguments, PACKAGE_OPTIONS), wrapped_words=[])

    manager = PACKAGE_MANAGERS[program]
    value_options = PACKAGE_OPTIONS.union(manager.value_options)
    install_arguments = _strip_subcommand(arguments, manager.install_subcommands, value_options)
    if install_arguments is not None:
        return PackageManagerCommand(_list_operands(install_arguments, value_options), wrapped_words=[])

    run_arguments = _strip_subcommand(arguments, manager.run_subcommands, value_options)
    if not run_arguments:
        return PackageManagerCommand(specifiers=[], wrapped_words=[])
    wrapped_words = skip_options(run_arguments, value_options)
    manager_arguments = arguments[: len(arguments) - len(wrapped_words)]
    package_options = PACKAGE_OPTIONS.difference(manager.value_options)
    return _parse_run_command(manager_arguments, wrapped_words, package_options)


def _parse_run_command(
    manager_arguments: list[str], wrapped_words: list[str], package_options: set[str]
) -> PackageManagerCommand:
    """Find the packages that a runner downloads: option values, a versioned program and a project generator."""
    specifiers = list_option_values(manager_arguments, package_options)
    if not wrapped_words:
        return PackageManagerCommand(specifiers, wrapped_words)
    program, *program_arguments = wrapped_words
    if "@" in program:
        specifiers.append(program)
        # The `@` at the start of a scoped name does not introduce a version.
        program = program.rpartition("@")[0] or program
    if program.startswith("create-") or "create" in manager_arguments:
        # `npx create-next-app` and `npm create next-app` both install `next`.
        specifiers.append(program.removeprefix("create-").removesuffix("-app"))
    return PackageManagerCommand(specifiers, [program, *program_arguments])


def _strip_subcommand(arguments: list[str], subcommands: list[str], value_options: set[str]) -> list[str] | None:
    """Return the arguments after the first of `subcommands` that matches, or None if none matches."""
    for subcommand in subcommands:
        end_index = _match_subcommand(arguments, subcommand, value_options)
        if end_index is not None:
            return arguments[end_index:]
    return None


def _match_subcommand(arguments: list[str], subcommand: str, value_options: set[str]) -> int | None:
    """Return the index after the last word of `subcommand`, or None if the first operands differ from its words."""
    index = 0
    for expected_word in subcommand.split():
        index = find_operand_index(arguments, value_options, start=index)
        if index >= len(arguments) or expected_word not in (arguments[index], ANY_OPERAND):
            return None
        index += 1
    return index


def _list_operands(arguments: list[str], value_options: set[str]) -> list[str]:
    operands = []
    index = find_operand_index(arguments, value_options)
    while index < len(arguments):
        operands.append(arguments[index])
        index = find_operand_index(arguments, value_options, start=index + 1)
    return operands
