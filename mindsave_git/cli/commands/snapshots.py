"""The commands that save and maintain snapshots."""

import os
import stat
lazy from pathlib import Path

from mindsave_git.cli.command import CommandGroup, CommandResult
from mindsave_git.cli.format import format_changes, format_entry_location, format_entry_title
from mindsave_git.cli.parameters import add_argument, add_option, add_target_scopes_option
from mindsave_git.cli.table import Row, format_table
from mindsave_git.cli.terminal import style_id
from mindsave_git.entries.kinds import parse_author_name
from mindsave_git.git.refs import DETACHED_HEAD
from mindsave_git.memory import Memory
from mindsave_git.records.ordering import format_recorded_age
from mindsave_git.util.text import format_count, truncate_to_line
lazy from mindsave_git.entries.document import MAX_DOCUMENT_BYTES
lazy from mindsave_git.entries.results import Saved
lazy from mindsave_git.entries.types import Snapshot
lazy from mindsave_git.guard.messages import describe_enforcement
lazy from mindsave_git.util.user_files import STANDARD_STREAM, read_input_text

_MAX_LISTED_CHANGES = 20
_STDIN_DESCRIPTOR = 0
_LAYER_DESCRIPTIONS = {
    "L1": "snapshots",
    "L2": "failures, constraints, decisions",
    "knowledge": "notes, lessons, tasks",
    "L3": "steps and the tool log",
}

group = CommandGroup()
_snapshots_group = CommandGroup("snapshots", help="List, count or delete snapshots.")
group.add_command(_snapshots_group)


@group.command("save", example='save --goal "add a cache" --next "write the eviction test"')
@add_argument(
    "document_path",
    metavar="[FILE|-]",
    required=False,
    help="A YAML or JSON document, which can also contain rules; - is standard input.",
)
@add_option("--goal", help="The goal of the work.")
@add_option("--state", help="The current state of the work.")
@add_option("--next", "next_action", help="The next action.")
@add_option("--blocker", help="What blocks the work. An empty string clears the field.")
@add_option("--phase", help="The phase of the work, such as plan, execute or review.")
@add_option(
    "--file",
    "active_files",
    multiple=True,
    metavar="PATH",
    help="An active file. Repeatable. Default: the changed files; a project snapshot omits untracked ones.",
)
@add_option("--done", is_flag=True, help="Mark the work as finished.")
@add_target_scopes_option
def save_snapshot(
    memory: Memory,
    document_path: str | None,
    goal: str | None,
    state: str | None,
    next_action: str | None,
    blocker: str | None,
    phase: str | None,
    active_files: tuple[str, ...],
    done: bool,
    scopes: tuple[str, ...],
) -> CommandResult:
    """Save a snapshot of the work in progress.

    With options and no FILE, the omitted fields keep their values from the last snapshot, unless the goal is new.
    """
    has_text_option = any(value is not None for value in (goal, state, next_action, blocker, phase))
    has_field_option = has_text_option or bool(active_files) or done
    document: Path | str | None = None
    if document_path:
        document = Path(document_path)
    elif document_path is None and not has_field_option:
        document = _read_redirected_input()
    result = memory.save(
        document,
        goal=goal,
        state=state,
        next_action=next_action,
        blocker=blocker,
        phase=phase,
        files=active_files,
        done=done,
        scope=scopes,
    )
    return CommandResult(result, _format_save_result(result))


def _read_redirected_input() -> str | None:
    """Return the text of standard input if it is a pipe or a file and is not empty."""
    mode = os.fstat(_STDIN_DESCRIPTOR).st_mode
    if not stat.S_ISFIFO(mode) and not stat.S_ISREG(mode):
        return None
    return read_input_text(STANDARD_STREAM, MAX_DOCUMENT_BYTES) or None


def _format_save_result(result: Saved) -> str:
    if not result["changes"]:
        return "Nothing has changed since the last save."
    lines = []
    if result["snapshot"]:
        lines.append(_format_saved_snapshot(result["snapshot"]))
    rule_changes = [change for change in result["changes"] if change["kind"] not in ("snapshot", "note")]
    if rule_changes:
        lines.append(format_changes(rule_changes[:_MAX_LISTED_CHANGES]))
    if len(rule_changes) > _MAX_LISTED_CHANGES:
        lines.append(f"and {len(rule_changes) - _MAX_LISTED_CHANGES} more")
    lines += [f"{rule['id']}: {describe_enforcement(rule)}" for rule in result["rules"][:_MAX_LISTED_CHANGES]]
    return "\n".join(lines) or "Saved."


def _format_saved_snapshot(snapshot: Snapshot) -> str:
    if not snapshot["waiting"]:
        return f"Saved {format_entry_location(snapshot)}."
    is_detached_head = snapshot["branch"] == DETACHED_HEAD
    condition = "it is saved on a pushed branch" if is_detached_head else f"{snapshot['branch']} is pushed"
    return f"Saved snapshot {style_id(snapshot['id'])}. It waits in private memory until {condition}."


@group.command("auto-snapshot", example="auto-snapshot")
def save_automatic_snapshot(memory: Memory) -> CommandResult:
    """Save a private snapshot of the last goal and changed files."""
    snapshot = memory.auto_snapshot()
    if not snapshot:
        return CommandResult(None, "Nothing to save: no goal is stated and no file has changed.")
    return CommandResult(snapshot, _format_saved_snapshot(snapshot))


@_snapshots_group.command("list", example="snapshots list")
def list_snapshots(memory: Memory) -> CommandResult:
    """List the snapshots, newest first."""
    snapshots = memory.snapshots()
    if not snapshots:
        return CommandResult(snapshots, "No snapshots yet. Take one with `git mindsave save`.")
    return CommandResult(snapshots, lambda: _format_snapshot_table(snapshots))


@_snapshots_group.command("stats", example="snapshots stats")
def show_layer_stats(memory: Memory) -> CommandResult:
    """Count the entries and tokens in each layer."""
    stats_by_layer = memory.snapshot_stats()
    rows = [("layer", "entries", "tokens", "")]
    for layer, stats in stats_by_layer.items():
        rows.append((layer, str(stats["entries"]), str(stats["tokens"]), _LAYER_DESCRIPTIONS[layer]))
    return CommandResult(stats_by_layer, format_table(rows))


@_snapshots_group.command("clean", example="snapshots clean --dry-run")
@add_option("--dry-run", is_flag=True, help="List the snapshots without deleting them.")
def clean_snapshots(memory: Memory, dry_run: bool) -> CommandResult:
    """Delete old snapshots.

    For each author and branch, keeps the newest 20 snapshots and deletes those of work that finished more than 30 days
    ago. Never deletes the last unfinished snapshot of an author and branch.
    """
    snapshots = memory.clean_snapshots(dry_run=dry_run)
    count_text = format_count(len(snapshots), "snapshot")
    if not dry_run:
        return CommandResult(snapshots, f"Dropped {count_text}.")
    text = f"Would drop {count_text}."
    if snapshots:
        text = f"{_format_snapshot_table(snapshots)}\n{text}"
    return CommandResult(snapshots, text)


def _format_snapshot_table(snapshots: list[Snapshot]) -> str:
    return format_table([_build_snapshot_row(snapshot) for snapshot in snapshots])


def _build_snapshot_row(snapshot: Snapshot) -> Row:
    return (
        style_id(snapshot["id"]),
        format_recorded_age(snapshot),
        truncate_to_line(snapshot["branch"]),
        truncate_to_line(parse_author_name(snapshot["author"])),
        format_entry_title(snapshot),
    )
