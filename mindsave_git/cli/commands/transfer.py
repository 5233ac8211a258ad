"""The commands that transfer memory between clones, machines and tools."""

import sys

import click

from mindsave_git.cli.command import CommandGroup, CommandResult
from mindsave_git.cli.parameters import SCOPE_TYPE, add_argument, add_option, add_target_scopes_option
from mindsave_git.errors import BadInput
from mindsave_git.memory import Memory
from mindsave_git.util.text import format_count, truncate_to_line
lazy from mindsave_git.entries.results import Imported, Recovered, Synced

_MAX_LISTED_SKIP_REASONS = 20
_MAX_SKIP_REASON_LENGTH = 300
# Progress is a percentage, because the entry count is known only after the source is parsed.
_PROGRESS_STEP_COUNT = 100

group = CommandGroup()


@group.command("sync", example="sync")
@add_argument("url", required=False, help="With --global, the remote for global memory. It is needed only once.")
@add_option("--global", "is_global", is_flag=True, help="Sync global memory instead of project memory.")
@add_option(
    "--recover",
    "is_recovery",
    is_flag=True,
    help="Rebuild each damaged store from its remote, its readable objects and its index. Nothing is pushed.",
)
def sync_memory(memory: Memory, url: str | None, is_global: bool, is_recovery: bool) -> CommandResult:
    """Fetch, merge and push memory."""
    if is_recovery and (url or is_global):
        raise BadInput("--recover repairs the stores of all scopes. Give it without --global or a URL.")
    if is_recovery:
        recoveries = memory.recover()
        return CommandResult(recoveries, "\n".join(map(_format_recovery, recoveries)) or "No store is damaged.")
    if url and not is_global:
        raise BadInput("only --global takes a URL. To choose the project's remote: git config mindsave.remote NAME")
    result = memory.sync_global(url) if is_global else memory.sync()
    return CommandResult(result, _format_sync_result(result))


def _format_recovery(recovery: Recovered) -> str:
    return f"Recovered {recovery['scope']} memory: it has {format_count(recovery['entries'], 'entry')}."


def _format_sync_result(result: Synced) -> str:
    actions = []
    if result["received"]:
        actions.append("merged its memory")
    if result["published"]:
        actions.append("published ours")
    outcome = " and ".join(actions) or "already up to date"
    return f"Synced with {result['remote']}: {outcome}."


@group.command("import", example="import .mindsave --dry-run")
@add_argument(
    "path",
    required=False,
    help="A .ai_state/ or .mindsave/ directory, a file of the MCP memory server, a file from `export`, or any Markdown "
    "file; - is standard input. Default: the file that `export --scope global` wrote.",
)
@add_option("--dry-run", is_flag=True, help="Report what would be imported, and write nothing.")
@add_target_scopes_option
def import_entries(memory: Memory, path: str | None, dry_run: bool, scopes: tuple[str, ...]) -> CommandResult:
    """Import entries from another tool's files or from an export."""
    with click.progressbar(
        length=_PROGRESS_STEP_COUNT, label="Importing", file=sys.stderr, hidden=not sys.stderr.isatty()
    ) as progress_bar:

        def update_progress(completed_count: int, total_count: int) -> None:
            step_count = _PROGRESS_STEP_COUNT * completed_count // total_count - progress_bar.pos
            if step_count:
                progress_bar.update(step_count)

        result = memory.import_(path, scope=scopes, dry_run=dry_run, progress=update_progress)
    lines = [_format_import_summary(result), *_format_skip_reasons(result["skipped"])]
    return CommandResult(result, "\n".join(lines))


def _format_import_summary(result: Imported) -> str:
    verb = "Would import" if result["dry_run"] else "Imported"
    added_counts = [format_count(count, kind) for kind, count in result["added"].items()]
    added_text = ", ".join(added_counts) or "nothing new"
    clauses = [f"{verb} {added_text} from {result['format']}"]
    if result["changed"]:
        clauses.append(f"{result['changed']} updated")
    if result["already_known"]:
        clauses.append(f"{result['already_known']} already known")
    return "; ".join(clauses) + "."


def _format_skip_reasons(reasons: list[str]) -> list[str]:
    listed_reasons = reasons[:_MAX_LISTED_SKIP_REASONS]
    lines = [f"skipped: {truncate_to_line(reason, _MAX_SKIP_REASON_LENGTH)}" for reason in listed_reasons]
    omitted_count = len(reasons) - len(listed_reasons)
    if omitted_count:
        lines.append(f"and {omitted_count} more; --json lists them")
    return lines


@group.command("export", example="export --platform cursor")
@add_option(
    "--platform",
    metavar="NAME",
    help="Write the rule file of this client, named as in `init --agent`. Use `prompt` for a system prompt.",
)
@add_option("--scope", type=SCOPE_TYPE, help="Write every entry of this scope, for `import`.")
@add_option("-o", "--output", "output_path", metavar="FILE", help="The output file, or - for standard output.")
def export_entries(memory: Memory, platform: str | None, scope: str | None, output_path: str | None) -> CommandResult:
    """Write a client's rule file, or a file for `import`.

    With --scope and no --output, writes SCOPE-export.yaml in the directory of the global store, and also prints the
    content if standard output is not a terminal.
    """
    if platform and not scope:
        result = memory.export_platform(platform, output=output_path)
    elif scope and not platform:
        result = memory.export(scope, output=output_path)
    else:
        raise BadInput("give either --platform NAME or --scope global.")
    if not result["path"]:
        return CommandResult(result, result["text"])
    if scope and not output_path and not sys.stdout.isatty():
        memory.notices.append(f"wrote {result['path']}")
        return CommandResult(result, result["text"])
    return CommandResult(result, f"Wrote {result['path']}")
