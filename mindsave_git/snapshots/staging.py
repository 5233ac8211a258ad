"""Stage a snapshot in a transaction."""

from collections.abc import Mapping, Sequence

from mindsave_git.entries.formats import SESSION_FIELDS
from mindsave_git.entries.ids import derive_entry_id
from mindsave_git.entries.kinds import SNAPSHOT_TEXT_FIELDS, STEP_CATEGORY, get_modified_time
from mindsave_git.entries.types import Fields, Scope, Snapshot
from mindsave_git.git.repository import Repository
from mindsave_git.git.worktree import compute_file_hash, get_worktree_id, list_changed_paths
from mindsave_git.records.ordering import build_time_fields
from mindsave_git.records.upsert import create_archived_note_statement, upsert_entry
from mindsave_git.snapshots.select import find_current_snapshot
from mindsave_git.snapshots.sharing import remove_project_details, replace_local_ids, select_tracked_paths
from mindsave_git.storage.reader import EntryReader
from mindsave_git.storage.sync_state import is_branch_published
from mindsave_git.storage.transaction import Transaction

MAX_DETECTED_FILES = 50

_MAX_PREDECESSORS = 4
_MAX_PREDECESSOR_TIME = "2999-12"
_COMPARED_FIELDS = (
    *SNAPSHOT_TEXT_FIELDS,
    "active_files",
    "hashes",
    "commit",
    "branch",
    "done",
    "auto",
    *SESSION_FIELDS,
)


def stage_snapshot_if_changed(
    transaction: Transaction,
    fields: Fields,
    scopes: Sequence[Scope],
    latest_snapshot: Snapshot | None,
    known_hashes: Mapping[str, str] = frozendict(),
) -> str:
    """Add the author and code state to `fields`. Return the new id, or that of an equal `latest_snapshot`."""
    context = transaction.context
    fields = fields | {
        "author": context.author,
        "agent": context.agent,
        "session": context.session_id,
        "branch": context.branch,
    }
    repository = context.repository
    if repository:
        if "active_files" not in fields:
            fields["active_files"] = transaction.sanitize_input(_detect_active_files(repository, scopes))
        fields["hashes"] = {
            path: known_hashes[path] if path in known_hashes else compute_file_hash(repository, path)
            for path in fields["active_files"]
        }
        fields["commit"] = repository.refs.head_commit
        fields["worktree"] = get_worktree_id(repository)
    if set(scopes) == {"global"}:
        fields = remove_project_details(fields)
    if latest_snapshot and _is_unchanged(latest_snapshot, fields, scopes):
        return latest_snapshot["id"]
    return _stage_copies(transaction, fields, scopes)


def _detect_active_files(repository: Repository, scopes: Sequence[Scope]) -> list[str]:
    changed_paths = list_changed_paths(repository)[:MAX_DETECTED_FILES]
    if "project" in scopes:
        return select_tracked_paths(repository, changed_paths, repository.refs.current_branch)
    return changed_paths


def _is_unchanged(snapshot: Snapshot, fields: Fields, scopes: Sequence[Scope]) -> bool:
    snapshot_scopes = {"project"} if snapshot["waiting"] else set(snapshot["scopes"])
    if set(scopes) != snapshot_scopes:
        return False
    # An omitted field equals an empty one.
    return all((fields.get(field) or None) == (snapshot.get(field) or None) for field in _COMPARED_FIELDS)


def stage_snapshot(transaction: Transaction, fields: Fields, scopes: Sequence[Scope]) -> str:
    """Stage an imported snapshot and return its id. A dry run also calls this, so it creates no state directory."""
    if "project" in scopes and not transaction.stores.has_state():
        fields = {**fields, "worktree": ""}
    return _stage_copies(transaction, fields, scopes)


def _stage_copies(transaction: Transaction, fields: Fields, scopes: Sequence[Scope]) -> str:
    """Stage `fields` and return the id. A project snapshot waits in the private store until its branch is pushed.

    Unless `fields` has a `created` time, the snapshot is ordered after all others.
    """
    context = transaction.context
    if "created" not in fields:
        fields = _build_time_fields(transaction.stores.reader) | fields
    entry_id = derive_entry_id("snapshot", fields)
    is_waiting = False
    if "project" in scopes:
        repository = context.require_repository()
        fields = replace_local_ids(repository, fields)
        is_waiting = not is_branch_published(repository, context.branch)
    for scope in scopes:
        if scope == "global":
            transaction.set_fields(scope, "snapshot", entry_id, {**remove_project_details(fields), "waiting": False})
        elif is_waiting:
            transaction.set_fields("private", "snapshot", entry_id, {**fields, "waiting": True})
        else:
            transaction.set_fields(scope, "snapshot", entry_id, {**fields, "waiting": False})
    return entry_id


def _build_time_fields(reader: EntryReader) -> Fields:
    """Follow the newest snapshots. Skip those so late that the user's own would run out of supported timestamps."""
    newest_snapshots = reader.list_snapshots(_MAX_PREDECESSORS)
    predecessors = [snapshot for snapshot in newest_snapshots if get_modified_time(snapshot) < _MAX_PREDECESSOR_TIME]
    if len(predecessors) < len(newest_snapshots):
        own_snapshot = find_current_snapshot(reader, own_only=True)
        if own_snapshot:
            predecessors.append(own_snapshot)
    return build_time_fields(predecessors)


def stage_completed_steps(transaction: Transaction, steps: Sequence[str]) -> None:
    """Stage each step as an archived note that is never shared."""
    scope: Scope = "private" if transaction.context.repository else "global"
    for step in filter(str.strip, steps):
        statement = create_archived_note_statement(transaction.sanitize_input(step), STEP_CATEGORY)
        upsert_entry(transaction, statement, [scope])


def get_staged_snapshot(transaction: Transaction, entry_id: str) -> Snapshot:
    snapshot = transaction.get_merged_entry(entry_id)
    assert snapshot["kind"] == "snapshot"
    return snapshot
