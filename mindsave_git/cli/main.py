"""Find and run a command, and convert its errors to an exit code."""

import os
import sys
lazy from collections.abc import Callable
lazy from contextlib import suppress
lazy from difflib import get_close_matches

import click

from mindsave_git import __version__
from mindsave_git.cli.command import PROGRAM_NAME, CommandGroup
from mindsave_git.cli.parameters import create_print_flag
from mindsave_git.cli.terminal import print_error
from mindsave_git.errors import BadInput, MindsaveError
lazy from mindsave_git.cli.commands import (
    clients,
    history,
    records,
    restore,
    rules,
    search,
    sessions,
    setup,
    snapshots,
    transfer,
    views,
)

_COMPLETION_VARIABLE = "_GIT_MINDSAVE_COMPLETE"
_EXIT_INTERRUPTED = 130
_MAX_HELP_WIDTH = 100
_MAX_SUMMARY_LENGTH = 70
# Python decodes each invalid byte of an argument to a lone surrogate in this range.
_FIRST_ESCAPED_BYTE = "\udc80"
_LAST_ESCAPED_BYTE = "\udcff"


class CommandSection:
    """A heading in the help, and its commands. `load_group` imports the module that defines them."""

    def __init__(self, heading: str, load_group: Callable[[], CommandGroup], command_names: list[str]) -> None:
        self.heading = heading
        self.command_names = command_names
        self.load_group = load_group

    def load_commands(self) -> dict[str, click.Command]:
        """Return the commands in the order of `command_names`."""
        group = self.load_group()
        return {name: group.commands[name] for name in self.command_names}


# The command names are listed here so that running a command imports only its own module.
COMMAND_SECTIONS = (
    CommandSection("Setup", lambda: setup.group, ["init", "status", "doctor", "uninstall", "completion"]),
    CommandSection("Snapshots", lambda: snapshots.group, ["save", "auto-snapshot", "snapshots"]),
    CommandSection("Restore", lambda: restore.group, ["load"]),
    CommandSection("Entries", lambda: records.group, ["reject", "remember", "lesson", "edit", "forget", "purge"]),
    CommandSection("Search and guard", lambda: search.group, ["recall", "check"]),
    CommandSection("Rules", lambda: rules.group, ["rules", "learn"]),
    CommandSection("Views and reports", lambda: views.group, ["list", "show", "graph", "report"]),
    CommandSection("History and review", lambda: history.group, ["log", "diff", "revert", "accept"]),
    CommandSection("Sync, import and export", lambda: transfer.group, ["sync", "import", "export"]),
    CommandSection("Tasks and sessions", lambda: sessions.group, ["task", "session", "handoff"]),
    CommandSection("Agent clients", lambda: clients.group, ["hook", "mcp"]),
)


class _RootGroup(CommandGroup):
    """A group that loads its commands from `COMMAND_SECTIONS` on demand."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        command_names = []
        for section in COMMAND_SECTIONS:
            command_names += section.command_names
        return command_names

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        for section in COMMAND_SECTIONS:
            if cmd_name in section.command_names:
                return section.load_commands()[cmd_name]
        return None

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        """Treat `help COMMAND` as `COMMAND --help`, and suggest a correction for an unknown command."""
        if args[0] == "help":
            args = [*args[1:], "--help"]
        name = args[0]
        command = self.get_command(ctx, name)
        if command:
            return name, command, args[1:]
        if not name.startswith("-") and not ctx.resilient_parsing:
            ctx.fail(_format_unknown_command(name, self.list_commands(ctx)))
        return super().resolve_command(ctx, args)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        name_width = max(len(name) for name in self.list_commands(ctx))
        for section in COMMAND_SECTIONS:
            rows = []
            for name, command in section.load_commands().items():
                rows.append((name.ljust(name_width), command.get_short_help_str(_MAX_SUMMARY_LENGTH)))
            with formatter.section(section.heading):
                formatter.write_dl(rows)


def _format_unknown_command(name: str, command_names: list[str]) -> str:
    message = f"'{name}' is not a command."
    close_matches = get_close_matches(name.lower(), command_names, n=1)
    if close_matches:
        message += f" Did you mean '{close_matches[0]}'?"
    return message


def _format_version(context: click.Context) -> str:
    return f"{PROGRAM_NAME} {__version__}"


_root_group = _RootGroup(
    PROGRAM_NAME,
    help="Git-native memory for AI coding agents.",
    epilog=f"Run `{PROGRAM_NAME} COMMAND -h` for a command's options and an example.",
    params=[create_print_flag("--version", help="Show the version.", get_text=_format_version)],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": _MAX_HELP_WIDTH},
)


def run_cli(arguments: list[str]) -> int:
    """Run the command line `arguments`, which excludes the program name, and return the exit code."""
    _configure_output_encoding()
    try:
        _validate_argument_encoding(arguments)
        exit_code = _root_group.main(arguments or ["--help"], PROGRAM_NAME, _COMPLETION_VARIABLE, standalone_mode=False)
    except click.ClickException as error:
        with suppress(OSError):
            error.show()
        return error.exit_code
    except click.Abort:
        return _EXIT_INTERRUPTED
    except MindsaveError as error:
        print_error(str(error))
        return error.exit_code
    except FileNotFoundError:
        if not _is_current_directory_deleted():
            raise
        print_error("the current directory no longer exists. Change to an existing directory.")
        return BadInput.exit_code
    return int(exit_code or 0)


def _configure_output_encoding() -> None:
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(encoding="utf-8", errors="replace", newline="\n")


def _validate_argument_encoding(arguments: list[str]) -> None:
    """Refuse an argument with undecodable bytes, which would otherwise be stored as question marks."""
    for position, argument in enumerate(arguments, 1):
        if argument.isascii():
            continue
        if any(_FIRST_ESCAPED_BYTE <= character <= _LAST_ESCAPED_BYTE for character in argument):
            encoding = sys.getfilesystemencoding()
            raise BadInput(f"argument {position} is not {encoding} text. Set LANG to match your terminal.")


def _is_current_directory_deleted() -> bool:
    """On Linux, `stat` succeeds on a deleted current directory and reports no links."""
    return not os.path.exists(os.curdir) or os.stat(os.curdir).st_nlink == 0
