"""The hook commands for a client that reads a denial only from exit code 2.

A usage error and a script that Python cannot open exit with 2 too. The program therefore reports a denial with
`DENIAL_EXIT_CODE`, and the command converts that code to 2 and every other code to 0.
"""

import re
lazy import shlex

lazy from mindsave_git.clients.launch import EXECUTABLE_NAME, UNAVAILABLE_MESSAGE, USER_LEVEL_OPTION, LocalInstallation

# `EX_NOPERM` in sysexits.h. Neither git, Python nor a shell exits with it.
DENIAL_EXIT_CODE = 77

_SHARED_PROGRAM = "git mindsave"
_POSIX_DISPATCH = f"case $? in 0) exit 0;; {DENIAL_EXIT_CODE}) exit 2;; esac"
_POWERSHELL_DISPATCH = f"switch ($LASTEXITCODE) {{ 0 {{ exit 0 }} {DENIAL_EXIT_CODE} {{ exit 2 }} }}"


def build_posix_command(client_name: str, installation: LocalInstallation | None) -> str:
    """Return a command that tries each program until one responds. Only a local one warns if none does."""
    programs = [_SHARED_PROGRAM]
    if installation:
        programs = [shlex.quote(installation.executable), EXECUTABLE_NAME]
    arguments = _format_arguments(client_name, installation)
    statements = [f"{program} {arguments}; {_POSIX_DISPATCH}" for program in programs]
    return _join_statements(statements, installation)


def build_powershell_command(client_name: str, installation: LocalInstallation | None) -> str:
    """Return the equivalent of `build_posix_command` for Windows PowerShell 5.1 and later."""
    programs = [_SHARED_PROGRAM]
    if installation:
        escaped_executable = installation.executable.replace("'", "''")
        programs = [f"& '{escaped_executable}'", EXECUTABLE_NAME]
    arguments = _format_arguments(client_name, installation)
    statements = [f"try {{ {program} {arguments} }} catch {{}}; {_POWERSHELL_DISPATCH}" for program in programs]
    return _join_statements(statements, installation)


def is_exit_code_hook_command(command: object) -> bool:
    """Return whether `command` has the form that `build_posix_command` returns."""
    if not isinstance(command, str):
        return False
    executable_pattern = rf"{EXECUTABLE_NAME}(?:\.exe)?"
    program_pattern = rf"(?:{_SHARED_PROGRAM}|[^\s']*{executable_pattern}|'[^;]*{executable_pattern}')"
    statement_pattern = rf"{program_pattern} hook \w+(?: {USER_LEVEL_OPTION})?; {re.escape(_POSIX_DISPATCH)}; "
    return bool(re.fullmatch(rf"(?:{statement_pattern})+(?:echo '[^']*'; )?exit 0", command))


def _format_arguments(client_name: str, installation: LocalInstallation | None) -> str:
    if installation and not installation.root:
        return f"hook {client_name} {USER_LEVEL_OPTION}"
    return f"hook {client_name}"


def _join_statements(statements: list[str], installation: LocalInstallation | None) -> str:
    if installation:
        statements = [*statements, f"echo 'git mindsave: the guard is off: {UNAVAILABLE_MESSAGE}'"]
    return "; ".join([*statements, "exit 0"])
