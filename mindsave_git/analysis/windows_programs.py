"""Translate a file command of PowerShell or cmd to the POSIX command that accesses the same files."""

from mindsave_git.analysis.ecosystems import POSIX_PROGRAMS_BY_WINDOWS_PROGRAM

_PATH_PARAMETERS = {"-path", "-literalpath", "-filepath"}
_VALUE_PARAMETERS = {
    *_PATH_PARAMETERS,
    *"""-destination -name -value -inputobject -itemtype -type -encoding -erroraction -ea -filter -include -exclude
    -totalcount -head -first -tail -last -width -delimiter""".split(),
}


def translate_file_command(program: str, arguments: list[str]) -> list[str]:
    """Return the words of the POSIX command. `program` is a key of `POSIX_PROGRAMS_BY_WINDOWS_PROGRAM`."""
    posix_program = POSIX_PROGRAMS_BY_WINDOWS_PROGRAM[program]
    parameters, operands = _split_parameters(arguments)
    if "-whatif" in parameters:
        return ["true"]
    named_paths = [value for name, value in parameters.items() if name in _PATH_PARAMETERS]
    operands = named_paths + operands
    if posix_program == "touch":
        # The second positional parameter is the content.
        operands = operands[:1]
        if "-name" in parameters:
            operands = ["/".join([*operands, parameters["-name"]])]
    if "-destination" in parameters:
        operands.append(parameters["-destination"])
    paths: list[str] = []
    for operand in operands:
        paths += filter(None, operand.split(","))
    if parameters.get("-itemtype", "").lower() == "directory":
        posix_program = "mkdir"
    return [posix_program, *paths]


def _split_parameters(arguments: list[str]) -> tuple[dict[str, str], list[str]]:
    """Return the values by lowercase parameter name, and the operands. Omit the switches of cmd, such as `/q`."""
    parameters = {}
    operands = []
    remaining_arguments = iter(arguments)
    for argument in remaining_arguments:
        name = argument.lower()
        if name in _VALUE_PARAMETERS:
            parameters[name] = next(remaining_arguments, "")
        elif name.startswith("-"):
            parameters[name] = ""
        elif not (name.startswith("/") and len(name) == len("/q")):
            operands.append(argument)
    return parameters, operands
