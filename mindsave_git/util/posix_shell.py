"""Adapt paths and commands to the POSIX shell. On Windows, that shell is part of git and is usually not on PATH."""

from mindsave_git.util import platform_paths

_SCRIPT_VARIABLE = "MINDSAVE_SHELL_SCRIPT"
_ALIAS_COMMAND = f"git --config-env=alias.mindsave-shell={_SCRIPT_VARIABLE} mindsave-shell"


def convert_to_shell_path(path: str) -> str:
    """Use forward slashes on Windows, because sh searches PATH for a command name that has none."""
    return path.replace("\\", "/") if platform_paths.IS_WINDOWS else path


def wrap_shell_command(command: str) -> tuple[str, dict[str, str]]:
    """Return a command for the system's shell that runs `command` in sh, and the environment variables that it needs.

    On Windows, it is a temporary git alias. Arguments that the caller appends are passed to `command`.
    """
    if not platform_paths.IS_WINDOWS:
        return command, {}
    # Git starts a single word without a shell, and then does not exit with 127 if the program is missing.
    return _ALIAS_COMMAND, {_SCRIPT_VARIABLE: f"!true; {command}"}
