"""Private snapshots that are saved without a request."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from mindsave_git.entries.kinds import get_field
from mindsave_git.entries.types import Fields, Snapshot
from mindsave_git.git.worktree import get_worktree_id, list_changed_paths
from mindsave_git.index import keys
from mindsave_git.records.ordering import RECORDED_TIME_FIELD
from mindsave_git.snapshots.goals import is_related_request
from mindsave_git.snapshots.select import find_current_snapshot, is_from_current_session
from mindsave_git.snapshots.staging import (
    MAX_DETECTED_FILES,
    get_staged_snapshot,
    stage_completed_steps,
    stage_snapshot_if_changed,
)
from mindsave_git.snapshots.task_progress import TaskProgress
from mindsave_git.snapshots.turns import Turn
from mindsave_git.storage.reader import EntryReader
from mindsave_git.storage.store_set import StoreSet
from mindsave_git.storage.transaction import Transaction
from mindsave_git.util.clock import format_epoch_seconds

_MAX_AUTOMATIC_SNAPSHOTS = 20
_MAX_SCANNED_SNAPSHOTS = 200
_MAX_COMPLETED_STEPS = 2000


class SessionActivity(NamedTuple):
    """What an agent session has done since its last snapshot."""

    turns: Sequence[Turn] = ()
    has_work: bool = True  # False if the session has only exchanged messages and read files.
    is_interrupted: bool = False  # Whether a later session saves the turns.
    file_hashes: Mapping[str, str] = frozendict()  # By path, from the time at which the snapshot was queued.
    has_same_checkout: bool = True  # False if the branch or the worktree has changed since then.


def save_automatic_snapshot(stores: StoreSet, activity: SessionActivity | None = None) -> Snapshot | None:
    """Extend the user's unfinished snapshot with `activity`. Return None if there is nothing to save."""
    activity = activity or SessionActivity()
    transaction = Transaction(stores)
    latest_snapshot = find_current_snapshot(stores.reader, own_only=True)
    fields = _collect_fields(stores.reader, activity, latest_snapshot)
    if not fields:
        return None
    fields = {**transaction.sanitize_input(fields), "auto": True}
    if activity.is_interrupted:
        fields[RECORDED_TIME_FIELD] = format_epoch_seconds(activity.turns[-1].end_time)
    entry_id = stage_snapshot_if_changed(transaction, fields, ["private"], latest_snapshot, activity.file_hashes)
    for turn in activity.turns:
        stage_completed_steps(transaction, turn.completed_steps)
    _delete_excess_entries(transaction)
    transaction.commit()
    return get_staged_snapshot(transaction, entry_id)


def _collect_fields(reader: EntryReader, activity: SessionActivity, latest_snapshot: Snapshot | None) -> Fields:
    """Return no fields if the snapshot would only hide `latest_snapshot`, or would be empty."""
    base = find_current_snapshot(reader, own_only=True, explicit_only=True)
    if base and base["done"]:
        base = None
    task = _load_task(base, latest_snapshot)
    is_stated_in_session = bool(base and is_from_current_session(reader.context, base))
    previous_task_files: list[str] = []
    for turn in activity.turns:
        if task.is_side_turn(turn):
            task.add_side_turn(turn)
            continue
        returns_to_base = bool(base and not task.base and is_related_request(turn.request, base))
        if returns_to_base or task.is_replaced_by(turn, is_stated_in_session):
            previous_task_files += task.active_files
            task = TaskProgress(base if returns_to_base else None)
        task.add_turn(turn)
    has_conversation = task.conversation["last_request"] or task.conversation["last_reply"]
    if not activity.has_work and not (task.goal and has_conversation):
        return {}
    active_files = task.active_files
    has_edits = any(turn.edited_files for turn in activity.turns)
    can_detect_files = activity.has_work and activity.has_same_checkout and not has_edits
    if can_detect_files and (task.base or not active_files or not activity.turns):
        changed_paths = list_changed_paths(reader.context.require_repository())
        active_files += [path for path in changed_paths if path not in previous_task_files]
    if not activity.turns and not task.goal and not active_files:
        return {}
    return task.build_fields() | {"active_files": active_files[:MAX_DETECTED_FILES]}


def _load_task(base: Snapshot | None, latest_snapshot: Snapshot | None) -> TaskProgress:
    """Return the task of `latest_snapshot`. `base` is the user's last explicit snapshot, unless that is done."""
    if not latest_snapshot or not latest_snapshot["auto"]:
        return TaskProgress(base)
    continues_base = False
    if base:
        has_same_goal = base["goal"] in ("", latest_snapshot["goal"])
        has_same_state = latest_snapshot["state"].startswith(base["state"])
        continues_base = has_same_goal and has_same_state and base["next_action"] == latest_snapshot["next_action"]
    task = TaskProgress(base if continues_base else None)
    task.load_automatic_snapshot(latest_snapshot)
    return task


def _delete_excess_entries(transaction: Transaction) -> None:
    """Delete the oldest automatic entries, so that the user never has to clean them."""
    index = transaction.stores.get_store("private").get_index()
    if not index:
        return
    context = transaction.context
    worktree_key = keys.build_snapshot_worktree_key(get_worktree_id(context.require_repository()), context.branch)
    snapshots = index.find_by_key(worktree_key, _MAX_SCANNED_SNAPSHOTS)
    automatic_ids = [snapshot["id"] for snapshot in snapshots if get_field(snapshot, "auto")]
    # The staged snapshot is not in the index yet, and counts towards the limit.
    excess_ids = automatic_ids[_MAX_AUTOMATIC_SNAPSHOTS - 1 :]
    excess_ids += index.find_ids_by_key(keys.COMPLETED_STEPS)[:-_MAX_COMPLETED_STEPS]
    for entry_id in excess_ids:
        transaction.delete_entry("private", entry_id)
