"""The commands with which a client starts this package, from a shared settings file or from a local one."""

import json
import ntpath
import re
import shlex

from mindsave_git.util import platform_paths, posix_shell
lazy from mindsave_git.clients.event import JsonObject
lazy from mindsave_git.clients.portable_command import (
    build_portable_command,
    build_print_command,
    build_program_command,
    is_portable_command,
)

EXECUTABLE_NAME = "git-mindsave"
WINDOWS_EXECUTABLE_NAME = f"{EXECUTABLE_NAME}.exe"
# It is embedded in shell commands, so it has no character that is special inside double quotes.
UNAVAILABLE_MESSAGE = "git-mindsave is missing or does not start. Reinstall it, then run: git mindsave init"
# The git config key that lists the working trees in which `init` has run. A copy or a move of the clone retains it.
WORKTREE_CONFIG_KEY = "mindsave.worktree"
USER_LEVEL_OPTION = "--global"

_SHARED_PROGRAM = "git mindsave"
# $0 is the executable, $1 the working tree in which `init` ran, and $2 the client's workspace. The script serves the
# workspace if that belongs to the same clone, as a linked worktree or a moved clone does, and otherwise $1.
_SERVER_SCRIPT = (
    'cd "$2" 2>/dev/null; '
    f'git config --fixed-value --get {WORKTREE_CONFIG_KEY} "$1" >/dev/null 2>&1 || cd "$1" || exit; '
    f'for program in "$0" {EXECUTABLE_NAME}; do '
    '"$program" --version >/dev/null 2>&1 && exec "$program" mcp; done; '
    f'echo "{UNAVAILABLE_MESSAGE}" >&2; exit 3'
)
_PROGRAM_PATTERN = rf"(?:{_SHARED_PROGRAM}|(?:[^\s']*/)?{EXECUTABLE_NAME}|'/.*/{EXECUTABLE_NAME}')"
_WARNING_PATTERN = r"(?:echo '[^']*'|\{ git config mindsave\.initialized >/dev/null && echo '[^']*'; \} \|\| true)"
_HOOK_COMMAND_PATTERN = (
    rf"(?:{_PROGRAM_PATTERN} hook \w+(?: {USER_LEVEL_OPTION})? 2>/dev/null \|\| )+(?:true|{_WARNING_PATTERN})"
)


class LocalInstallation:
    """The absolute paths of this machine, which only a file that git does not track may contain."""

    def __init__(self, executable: str, root: str) -> None:
        """`root` is the working tree in which `init` ran, or an empty string for a user-level installation."""
        self.executable = executable
        self.root = root


def build_hook_command(client_name: str, installation: LocalInstallation | None, warning: JsonObject | None) -> str:
    """Return a shell command that always exits with 0, because Gemini CLI and Copilot treat a failure as a denial.

    If the program does not run, it prints the response `warning`, but only in a clone in which `init` has run.
    The command for a shared file or for Windows is valid in sh, PowerShell and cmd. That does not depend on
    `client_name`, because Cursor and Copilot run the hooks of Claude Code in their own shell.
    """
    arguments = f"hook {client_name}"
    if installation and not installation.root:
        arguments += f" {USER_LEVEL_OPTION}"
    if installation and not platform_paths.IS_WINDOWS:
        return _build_posix_hook_command(installation.executable, arguments, warning)
    return _build_portable_hook_command(installation, arguments, warning)


def _build_posix_hook_command(executable: str, arguments: str, warning: JsonObject | None) -> str:
    commands = [f"{program} {arguments} 2>/dev/null" for program in (shlex.quote(executable), EXECUTABLE_NAME)]
    commands.append(f"echo {shlex.quote(json.dumps(warning))}" if warning else "true")
    return " || ".join(commands)


def _build_portable_hook_command(
    installation: LocalInstallation | None, arguments: str, warning: JsonObject | None
) -> str:
    program_commands = [f"{_SHARED_PROGRAM} {arguments}"]
    if installation:
        executable = posix_shell.convert_to_shell_path(installation.executable)
        program_commands = [build_program_command(executable, arguments), f"{EXECUTABLE_NAME} {arguments}"]
    commands = [f"{command} 2>/dev/null" for command in program_commands]
    if warning:
        print_command = build_print_command(json.dumps(warning))
        if not installation:
            print_command = f"{{ git config mindsave.initialized >/dev/null && {print_command}; }}"
        commands.append(print_command)
    return build_portable_command(" || ".join([*commands, "true"]))


def build_server_command(installation: LocalInstallation | None, workspace_variable: str) -> list[str]:
    """Return the MCP server's command. The client replaces `workspace_variable`, which is empty if it has none."""
    if installation and not installation.root:
        repository_options = ["--repository", workspace_variable] if workspace_variable else []
        return [installation.executable, "mcp", *repository_options]
    if installation and platform_paths.IS_WINDOWS:
        return [installation.executable, "mcp", "--repository", workspace_variable or installation.root]
    if installation:
        return ["sh", "-c", _SERVER_SCRIPT, installation.executable, installation.root, workspace_variable or "."]
    if workspace_variable:
        # Unlike `mcp --repository`, `-C` lets git find the clone's alias, and works for a teammate with release 0.1.0.
        return ["git", "-C", workspace_variable, "mindsave", "mcp"]
    return ["git", "mindsave", "mcp"]


def is_generated_hook_command(command: object) -> bool:
    """Return whether `command` has a form that `init` writes, in this release or an earlier one."""
    if not isinstance(command, str):
        return False
    return is_portable_command(command) or bool(re.fullmatch(_HOOK_COMMAND_PATTERN, command))


def is_generated_server_command(command: list[object]) -> bool:
    """Return whether `command` has a form that `init` writes, in this release or an earlier one."""
    match command:
        case ["git", "mindsave", "mcp"] | ["git", "-C", "${workspaceFolder}", "mindsave", "mcp"]:
            return True
        case ["sh", "-c", str(script), _, _, _]:
            return WORKTREE_CONFIG_KEY in script
        case [str(executable), "mcp"] | [str(executable), "mcp", "--repository", _]:
            return ntpath.basename(executable).lower() in (EXECUTABLE_NAME, WINDOWS_EXECUTABLE_NAME)
    return False
