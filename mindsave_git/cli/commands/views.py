"""The commands that display entries."""

import sys

from mindsave_git.cli.command import CommandGroup, CommandResult
from mindsave_git.cli.format import format_entry_title
from mindsave_git.cli.parameters import (
    POSITIVE_INTEGER_TYPE,
    SCOPE_TYPE,
    add_entry_argument,
    add_kind_filter_option,
    add_option,
    add_scope_filter_option,
)
from mindsave_git.cli.table import Row, format_table
from mindsave_git.cli.terminal import style_dim, style_id
from mindsave_git.entries.kinds import parse_scopes
from mindsave_git.memory import Memory
from mindsave_git.operation import run_operation
from mindsave_git.records.ordering import format_modified_age
from mindsave_git.storage.store_set import StoreSet
from mindsave_git.util.text import sanitize_text
lazy from mindsave_git.entries.types import Entry, Scope
lazy from mindsave_git.report.mermaid import render_scoped_graph
lazy from mindsave_git.util.user_files import STANDARD_STREAM, write_output_text
lazy from mindsave_git.util.yaml_text import dump_yaml

# `show` prints these fields only with `--json`.
_METADATA_FIELDS = ("scopes", "edited", "stated", "carried", "hashes", "worktree", "files_named")
_DEFAULT_GRAPH_DEPTH = 2
_DEFAULT_REPORT_PATH = "mindsave-report.html"

_add_extra_scopes_option = add_option(
    "--scope", "extra_scopes", multiple=True, type=SCOPE_TYPE, help="Also include this scope. Repeatable."
)

group = CommandGroup()


@group.command("list", example="list --kind failure")
@add_kind_filter_option
@add_scope_filter_option
@add_option("--retired", is_flag=True, help="List the retired entries instead.")
def list_entries(memory: Memory, kind: str | None, scope: str | None, retired: bool) -> CommandResult:
    """List the current entries."""
    entries = memory.list(kind=kind, scope=scope, retired=retired)
    if not entries:
        return CommandResult(entries, "No entries.")
    return CommandResult(entries, lambda: format_table([_build_entry_row(entry) for entry in entries]))


def _build_entry_row(entry: Entry) -> Row:
    age = format_modified_age(entry)
    return entry["kind"], style_id(entry["id"]), style_dim(age), format_entry_title(entry)


@group.command("show", example="show tailwind")
@add_entry_argument()
@add_option("--at", "revision", metavar="REV", help="Show the entry's version at this memory commit.")
@add_scope_filter_option
def show_entry(memory: Memory, reference: str, revision: str | None, scope: str | None) -> CommandResult:
    """Show the fields of one entry."""
    entry = memory.show(reference, at=revision, scope=scope)
    return CommandResult(entry, lambda: _format_entry_yaml(entry))


def _format_entry_yaml(entry: Entry) -> str:
    fields = {name: value for name, value in entry.items() if value and name not in _METADATA_FIELDS}
    return sanitize_text(dump_yaml(fields))


@group.command("graph", example="graph tailwind")
@add_entry_argument(kind="failure", required=False, help="Print only the nodes near this failure or alternative.")
@add_option(
    "--depth",
    default=_DEFAULT_GRAPH_DEPTH,
    type=POSITIVE_INTEGER_TYPE,
    metavar="N",
    help=f"The maximum distance from ID, in edges. Default: {_DEFAULT_GRAPH_DEPTH}.",
)
@_add_extra_scopes_option
def print_failure_graph(
    memory: Memory, reference: str | None, depth: int, extra_scopes: tuple[str, ...]
) -> CommandResult:
    """Print the failure graph in Mermaid syntax.

    On a terminal, the graph covers all scopes. Otherwise it contains only project memory unless you add scopes with
    --scope.
    """
    if sys.stdout.isatty() and not extra_scopes:
        diagram = memory.graph(reference, depth=depth)
    else:
        diagram = _render_scoped_graph(memory, reference, depth, parse_scopes(["project", *extra_scopes]))
    return CommandResult({"mermaid": diagram}, diagram)


def _render_scoped_graph(memory: Memory, reference: str | None, depth: int, scopes: list[Scope]) -> str:
    stores = StoreSet(memory.path)
    stores.context.require_repository()
    try:
        return run_operation(stores, lambda stores: render_scoped_graph(stores.reader, scopes, reference, depth))
    finally:
        memory.notices = stores.context.notices.get_messages()


@group.command("report", example="report -o memory.html")
@add_option(
    "-o",
    "--output",
    "output_path",
    metavar="FILE",
    default=_DEFAULT_REPORT_PATH,
    help=f"The output file, or - for standard output. Default: {_DEFAULT_REPORT_PATH}.",
)
@_add_extra_scopes_option
def write_report(memory: Memory, output_path: str, extra_scopes: tuple[str, ...]) -> CommandResult:
    """Write memory as a single HTML page that works offline.

    The page contains only project memory unless you add scopes with --scope.
    """
    html = memory.report(scope=extra_scopes)
    if output_path == STANDARD_STREAM:
        return CommandResult({"html": html}, html)
    write_output_text(output_path, html)
    scopes = dict.fromkeys(["project", *extra_scopes])
    return CommandResult({"path": output_path}, f"Wrote {output_path}, with {' and '.join(scopes)} memory.")
