"""The option and argument classes, and the parameters that several commands share."""

lazy from collections.abc import Callable
lazy from typing import Any

import click

from mindsave_git.cli.terminal import print_output
from mindsave_git.entries.kinds import KINDS, SCOPES
from mindsave_git.storage.store_set import StoreSet
lazy from mindsave_git.entries.types import Kind
lazy from mindsave_git.records.lookup import list_id_completions

# Help text, or a function that returns it if building the text needs a slow import.
type HelpSource = str | Callable[[], str]
type Callback = Callable[..., Any]
type Decorator = Callable[[Callback], Callback]


class _DeferredHelpParameter(click.Parameter):
    """A parameter that sets its help only to display it. Click's constructor would import `inspect` to dedent it."""

    def __init__(self, *args: Any, help: HelpSource, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._help_source = help

    def resolve_help(self) -> None:
        self.help = self._help_source() if callable(self._help_source) else self._help_source


class Option(_DeferredHelpParameter, click.Option):
    def get_help_record(self, ctx: click.Context) -> tuple[str, str] | None:
        self.resolve_help()
        return super().get_help_record(ctx)


class Argument(_DeferredHelpParameter, click.Argument):
    def get_help_record(self, ctx: click.Context) -> tuple[str, str]:
        self.resolve_help()
        return super().get_help_record(ctx)


def add_option(*declarations: str, help: HelpSource, **attributes: Any) -> Decorator:
    return click.option(*declarations, cls=Option, help=help, **attributes)


def add_argument(name: str, *, help: HelpSource, **attributes: Any) -> Decorator:
    return click.argument(name, cls=Argument, help=help, **attributes)


def add_entry_argument(
    name: str = "reference",
    *,
    help: str = "The entry's id or name.",
    kind: Kind | None = None,
    required: bool = True,
) -> Decorator:
    """Add an `ID` argument. The shell completes it with the ids of the entries of `kind`, or of all entries."""

    def complete_entry_id(context: click.Context, parameter: click.Parameter, prefix: str) -> list[str]:
        stores = StoreSet(".", low_latency=True)
        try:
            return list_id_completions(stores.reader, prefix, kind)
        finally:
            stores.close()

    metavar = "ID" if required else "[ID]"
    return add_argument(name, metavar=metavar, required=required, shell_complete=complete_entry_id, help=help)


def create_choice_type(*choices: str) -> click.Choice[str]:
    return click.Choice(choices, case_sensitive=False)


def create_print_flag(*declarations: str, help: str, get_text: Callable[[click.Context], str]) -> Option:
    """Return a flag that prints the result of `get_text` and exits, before the other parameters are validated."""

    def print_and_exit(context: click.Context, parameter: click.Parameter, is_set: bool) -> None:
        if is_set and not context.resilient_parsing:
            print_output(get_text(context), allow_pager=False)
            context.exit()

    return Option(declarations, is_flag=True, is_eager=True, expose_value=False, callback=print_and_exit, help=help)


POSITIVE_INTEGER_TYPE = click.IntRange(min=1)
SCOPE_TYPE = create_choice_type(*SCOPES)

add_target_scopes_option = add_option(
    "--scope",
    "scopes",
    multiple=True,
    type=SCOPE_TYPE,
    help="The scope to write to. Repeatable. Default: the entry's scopes, or else project. New text is"
    " never global by default.",
)
add_scope_filter_option = add_option("--scope", type=SCOPE_TYPE, help="Use only this scope.")
add_kind_filter_option = add_option("--kind", type=create_choice_type(*KINDS), help="Show only entries of this kind.")
