"""`load`: assemble the restore from its sections."""

lazy from collections.abc import Sequence

from mindsave_git.entries.kinds import parse_author_name
from mindsave_git.git.refs import MEMORY_REF
from mindsave_git.restore.budget import count_line_tokens, format_item_list
from mindsave_git.restore.layout import RestoreLayout
from mindsave_git.snapshots.select import find_current_snapshot, list_other_open_snapshots
from mindsave_git.storage.config import is_initialized
from mindsave_git.storage.reader import EntryReader
from mindsave_git.storage.review import is_authored_by_user
from mindsave_git.util.text import escape_for_prompt
lazy from mindsave_git.entries.results import Restore, Verification
lazy from mindsave_git.entries.types import Snapshot
lazy from mindsave_git.errors import BadInput
lazy from mindsave_git.git.repository import Repository
lazy from mindsave_git.records.lookup import find_snapshot
lazy from mindsave_git.snapshots.drift import format_file_state, format_verification_summary, verify_snapshot

DEFAULT_TOKEN_BUDGET = 800
MIN_TOKEN_BUDGET = 100

_DRIFT_SHARE = 1 / 8
_OTHER_WORK_TOKENS = 50


def load_restore(reader: EntryReader, snapshot_reference: str | None, token_budget: int, verify: bool) -> Restore:
    """Restore the snapshot that `snapshot_reference` names, or the current one."""
    repository = reader.context.repository
    if repository and _is_plain_clone(repository):
        message = "a plain clone brings no memory. If your team has some, `git mindsave init` or `sync` fetches it."
        reader.context.notices.add(message)
    snapshot = find_snapshot(reader, snapshot_reference) if snapshot_reference else find_current_snapshot(reader)
    return render_restore(reader, snapshot, token_budget, verify)


def _is_plain_clone(repository: Repository) -> bool:
    """The state directory is no evidence of a fetch, because a user-level hook creates it."""
    if repository.refs.read_ref(MEMORY_REF) or is_initialized(repository):
        return False
    return bool(repository.config.list_remotes())


def render_restore(
    reader: EntryReader,
    snapshot: Snapshot | None,
    token_budget: int = DEFAULT_TOKEN_BUDGET,
    verify: bool = False,
    status_lines: Sequence[str] = (),
    related_note_lines: Sequence[str] = (),
) -> Restore:
    """`status_lines` and `related_note_lines` are escaped lines for the agent, which count towards `token_budget`."""
    if token_budget < MIN_TOKEN_BUDGET:
        raise BadInput(
            f"a budget of {token_budget} tokens is too small for a restore. Give at least {MIN_TOKEN_BUDGET}."
        )
    context = reader.context
    status_lines = [*status_lines, *_render_other_work(reader, snapshot)]
    verification: Verification = {"drift": []} if verify else {}
    if verify and snapshot and context.repository:
        verification = verify_snapshot(context.repository, snapshot)
        drift_budget = int(token_budget * _DRIFT_SHARE)
        status_lines.insert(0, _format_drift_line(snapshot, verification, context.branch, drift_budget))
    layout = RestoreLayout(reader, snapshot, token_budget, status_lines, related_note_lines)
    lines = layout.render_lines()
    shown_rules = layout.list_shown_rules()
    return {
        "snapshot": snapshot,
        "failures": [rule for rule in shown_rules if rule["kind"] == "failure"],
        "constraints": [rule for rule in shown_rules if rule["kind"] == "constraint"],
        "decisions": [rule for rule in shown_rules if rule["kind"] == "decision"],
        "omitted": layout.count_omitted_rules(),
        "text": "\n".join(lines),
        "tokens": count_line_tokens(lines),
        "budget": token_budget,
        **verification,
    }


def _format_drift_line(snapshot: Snapshot, verification: Verification, branch: str, token_budget: int) -> str:
    line = "No drift."
    if verification["drift"]:
        line = format_item_list("Drift:", [format_file_state(file) for file in verification["drift"]], token_budget)
    summary = format_verification_summary(snapshot, verification, branch)
    if summary:
        line += f" ({escape_for_prompt(summary)})"
    return line


def _render_other_work(reader: EntryReader, current_snapshot: Snapshot | None) -> list[str]:
    branch_labels = []
    for snapshot in list_other_open_snapshots(reader, current_snapshot):
        label = snapshot["branch"] or snapshot["scope"]
        if not is_authored_by_user(reader.context, snapshot):
            label += f" ({parse_author_name(snapshot['author'])})"
        branch_labels.append(label)
    if not branch_labels:
        return []
    heading = "Other open work, not resumed (`git mindsave snapshots list`):"
    return [format_item_list(heading, branch_labels, _OTHER_WORK_TOKENS)]
