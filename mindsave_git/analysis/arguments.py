"""Read options and operands from the arguments of a command."""

lazy from collections.abc import Container


def find_operand_index(arguments: list[str], value_options: Container[str], start: int = 0) -> int:
    """Return the index of the first operand from `start`, or an index past the end if there is none.

    An option starts with `-` or, as in `cargo +nightly`, with `+`. One in `value_options` consumes the next argument.
    """
    index = start
    while index < len(arguments) and arguments[index].startswith(("-", "+")):
        if arguments[index] in value_options:
            index += 1
        index += 1
    return index


def skip_options(arguments: list[str], value_options: Container[str] = ()) -> list[str]:
    """Return `arguments` from the first operand on."""
    return arguments[find_operand_index(arguments, value_options) :]


def list_option_values(arguments: list[str], option_names: Container[str]) -> list[str]:
    """Return the value of each `name=value` or `name value` option in `option_names`. A missing value is ""."""
    values = []
    for index, argument in enumerate(arguments):
        name, separator, value = argument.partition("=")
        if name not in option_names:
            continue
        if not separator and index + 1 < len(arguments):
            value = arguments[index + 1]
        values.append(value)
    return values


def find_option_value(arguments: list[str], option_names: Container[str]) -> str:
    """Return the value of the first option in `option_names`, or "" if there is none."""
    values = list_option_values(arguments, option_names)
    return values[0] if values else ""


def split_arguments(arguments: list[str], value_options: Container[str]) -> tuple[list[str], list[str]]:
    """Return the options without their separate values, and the operands. `-am` takes a value if `-m` does."""
    options = []
    operands: list[str] = []
    remaining_arguments = iter(arguments)
    for argument in remaining_arguments:
        if argument == "--":
            operands.extend(remaining_arguments)
        elif argument.startswith("-") and argument != "-":
            options.append(argument)
            if _takes_separate_value(argument, value_options):
                next(remaining_arguments, None)
        else:
            operands.append(argument)
    return options, operands


def _takes_separate_value(option: str, value_options: Container[str]) -> bool:
    if option.startswith("--"):
        return option in value_options
    for index, letter in enumerate(option[1:], start=1):
        if f"-{letter}" in value_options:
            return index == len(option) - 1
    return False


def list_non_options(arguments: list[str]) -> list[str]:
    """Return the arguments that do not start with `-`, which includes the values of options."""
    return [argument for argument in arguments if not argument.startswith("-")]
