"""The command classes. They add what all commands share: a `Memory`, `--json`, notices and the exit code."""

import json
lazy from collections.abc import Callable
lazy from typing import Any

import click

from mindsave_git.cli.parameters import Argument, Option, create_print_flag
from mindsave_git.cli.terminal import print_notice, print_output
from mindsave_git.clients.environment import is_agent_shell
from mindsave_git.memory import Memory

PROGRAM_NAME = "git mindsave"
JSON_PARAMETER_NAME = "as_json"

_EXIT_SUCCESS = 0
_EXIT_FINDING = 1
_HELP_OPTION = create_print_flag("-h", "--help", help="Show this help.", get_text=click.Context.get_help)


class CommandResult:
    def __init__(self, data: object, text: str | Callable[[], str], *, has_finding: bool = False) -> None:
        """`--json` prints `data` instead of `text`. Pass a function as `text` if formatting is slow.

        With `has_finding`, the command exits with code 1.
        """
        self.data = data
        self.has_finding = has_finding
        self._text = text

    def format_text(self) -> str:
        return self._text() if callable(self._text) else self._text


class BaseCommand(click.Command):
    def get_help_option(self, ctx: click.Context) -> click.Option:
        """Replace click's help option, which searches for a translation of its text on every run."""
        return _HELP_OPTION


class MemoryCommand(BaseCommand):
    """A command whose callback takes a `Memory` and the parameter values, and returns a `CommandResult`."""

    def __init__(self, *args: Any, example: str, **kwargs: Any) -> None:
        """`example` is a command line without the program name."""
        super().__init__(*args, **kwargs)
        self.example = f"{PROGRAM_NAME} {example}"
        self.params.append(Option(["--json", JSON_PARAMETER_NAME], is_flag=True, help="Print the result as JSON."))

    def format_arguments(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """Click would omit this section, because no `Argument` has help text until it is displayed."""
        rows = [parameter.get_help_record(ctx) for parameter in self.params if isinstance(parameter, Argument)]
        if rows:
            with formatter.section("Arguments"):
                formatter.write_dl(rows)

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        formatter.write(f"\nExample:\n  {self.example}\n")

    def invoke(self, ctx: click.Context) -> int:
        """Run the callback, print its result, and return the exit code."""
        parameters = dict(ctx.params)
        as_json = parameters.pop(JSON_PARAMETER_NAME)
        result = self._run_callback(parameters)
        if as_json:
            print_output(json.dumps(result.data, ensure_ascii=False), allow_pager=False)
        else:
            print_output(result.format_text())
        return _EXIT_FINDING if result.has_finding else _EXIT_SUCCESS

    def _run_callback(self, parameters: dict[str, object]) -> CommandResult:
        """Print the notices even if the callback raises an exception."""
        assert self.callback
        memory = Memory()
        memory.is_agent_caller = is_agent_shell()
        try:
            result: CommandResult = self.callback(memory, **parameters)
        finally:
            for notice in memory.notices:
                print_notice(notice)
        return result


class CommandGroup(BaseCommand, click.Group):
    """A group whose `command` decorator creates a `MemoryCommand`."""

    command_class = MemoryCommand
