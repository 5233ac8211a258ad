"""The first section of a restore (L1): the snapshot and the progress of the task board."""

from mindsave_git.entries.kinds import format_task_title, get_field, parse_author_name
from mindsave_git.records.ordering import format_recorded_age
from mindsave_git.restore.budget import (
    count_line_tokens,
    escape_within_budget,
    format_item_list,
    truncate_lines_to_budget,
)
from mindsave_git.restore.format import format_field_label
from mindsave_git.snapshots.progress import find_active_task, format_task_progress
from mindsave_git.storage.context import Context
from mindsave_git.storage.reader import EntryReader
from mindsave_git.storage.review import is_authored_by_user
from mindsave_git.util.text import escape_for_prompt
from mindsave_git.util.tokens import truncate_to_tokens
lazy from mindsave_git.entries.types import Snapshot
lazy from mindsave_git.snapshots.turns import format_failing_clause

_MAX_PROGRESS_LENGTH = 2000
_MAX_AUTHOR_LENGTH = 30
_MAX_BRANCH_LENGTH = 40
_DETAIL_LABELS = {"goal": "Goal", "state": "State", "blocker": "Blocker", "failing_command": "Still failing"}
_DETAIL_LINES_BEFORE_NEXT_ACTION = 2


def render_snapshot_section(reader: EntryReader, snapshot: Snapshot | None, token_budget: int) -> list[str]:
    """The next action has the first claim on `token_budget`. The other lines share the remainder."""
    progress_lines = _render_progress(reader, snapshot)
    if not snapshot:
        progress_lines = truncate_lines_to_budget(progress_lines, token_budget // 2)
        return ["Memory from git mindsave. No task is saved here.", *progress_lines]
    title = truncate_to_tokens(_format_title(reader.context, snapshot), token_budget // 2)
    detail_lines = _format_field_lines(snapshot, _DETAIL_LABELS, token_budget) + progress_lines
    detail_tokens = count_line_tokens(detail_lines)
    token_budget -= count_line_tokens([title])

    # The details keep up to a fifth of the budget, and the files at least a quarter of what then remains.
    action_lines = _format_field_lines(snapshot, {"next_action": "Next"}, token_budget)
    action_lines = truncate_lines_to_budget(action_lines, token_budget - min(detail_tokens, token_budget // 5))
    token_budget -= count_line_tokens(action_lines)
    file_lines = []
    if snapshot["active_files"]:
        file_budget = max(token_budget // 4, token_budget - detail_tokens) - 1
        file_lines.append(format_item_list("Files:", snapshot["active_files"], file_budget))
    detail_lines = truncate_lines_to_budget(detail_lines, token_budget - count_line_tokens(file_lines))

    leading_lines = detail_lines[:_DETAIL_LINES_BEFORE_NEXT_ACTION]
    trailing_lines = detail_lines[_DETAIL_LINES_BEFORE_NEXT_ACTION:]
    return [title, *leading_lines, *action_lines, *trailing_lines, *file_lines]


def _format_field_lines(snapshot: Snapshot, labels_by_field: dict[str, str], token_budget: int) -> list[str]:
    lines = []
    for field, label in labels_by_field.items():
        text = get_field(snapshot, field)
        if field == "blocker" and snapshot["failing_command"]:
            # The command has its own line and its own age.
            text = text.removesuffix(format_failing_clause(snapshot["failing_command"])).removesuffix("; ")
        if text:
            lines.append(f"{format_field_label(snapshot, field, label)}: {escape_within_budget(text, token_budget)}")
    return lines


def _format_title(context: Context, snapshot: Snapshot) -> str:
    subject = "Finished task" if snapshot["done"] else "Task"
    verb = "auto-saved" if snapshot["auto"] else "saved"
    title = f"{subject} from git mindsave, {verb} {format_recorded_age(snapshot)}"
    if not is_authored_by_user(context, snapshot):
        title += f" by teammate {escape_for_prompt(parse_author_name(snapshot['author']), _MAX_AUTHOR_LENGTH)}"
    if snapshot["branch"]:
        title += f" on {escape_for_prompt(snapshot['branch'], _MAX_BRANCH_LENGTH)}"
    elif context.repository:
        title += f" in {snapshot['scope']} memory"
    return title + ":"


def _render_progress(reader: EntryReader, snapshot: Snapshot | None) -> list[str]:
    facts = []
    if snapshot and snapshot["phase"]:
        facts.append(f"phase {snapshot['phase']}")
    progress = format_task_progress(reader)
    if progress:
        facts.append(f"{progress} tasks done")
    task = find_active_task(reader)
    if task:
        facts.append(f"doing {format_task_title(task)}")
    if not facts:
        return []
    return [f"Progress: {escape_for_prompt('; '.join(facts), _MAX_PROGRESS_LENGTH)}"]
