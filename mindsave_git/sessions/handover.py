"""Save the turns that a session left in the journal, because its client stopped without an end event."""

lazy import sqlite3

from mindsave_git.storage.store_set import StoreSet
lazy from mindsave_git.errors import MindsaveError
lazy from mindsave_git.records.ordering import get_recorded_time, is_future_time
lazy from mindsave_git.snapshots.automatic import SessionActivity, save_automatic_snapshot
lazy from mindsave_git.snapshots.select import find_current_snapshot
lazy from mindsave_git.snapshots.turns import Turn
lazy from mindsave_git.storage.journal import SessionRecord
lazy from mindsave_git.storage.reader import EntryReader
lazy from mindsave_git.util.clock import parse_epoch_seconds


def save_interrupted_turns(stores: StoreSet) -> None:
    """Save a snapshot for the latest session of this worktree and branch that has unsaved turns.

    A failure becomes a notice, because the restore is still useful.
    """
    if not stores.context.repository or not stores.has_state():
        return
    try:
        session = _find_unsaved_session(stores)
        if session and not _is_superseded(stores.reader, session):
            _save_session(stores, session)
    except (MindsaveError, OSError, sqlite3.OperationalError) as error:
        stores.context.notices.add(f"the latest turns of the previous session were not saved: {error}")


def _find_unsaved_session(stores: StoreSet) -> SessionRecord | None:
    git_directory = stores.context.require_repository().git_directory
    for session in stores.journal.list_sessions():
        is_same_checkout = session["worktree"] == git_directory and session.get("branch") == stores.context.branch
        if is_same_checkout and _has_unsaved_turns(session):
            # The caller's own session is not interrupted if it has only received a request.
            is_own_request = session["id"] == stores.context.session_id and not Turn(session["turn_log"][-1]).reply
            return None if is_own_request and not session.get("unsaved") else session
    return None


def _has_unsaved_turns(session: SessionRecord) -> bool:
    return bool(session.get("unsaved_turns") or session.get("unsaved")) and bool(session.get("turn_log"))


def _is_superseded(reader: EntryReader, session: SessionRecord) -> bool:
    """Return whether the user has a snapshot that is more recent than the last turn of `session`."""
    snapshot = find_current_snapshot(reader, own_only=True)
    if not snapshot or is_future_time(get_recorded_time(snapshot)):
        return False
    return parse_epoch_seconds(get_recorded_time(snapshot)) > Turn(session["turn_log"][-1]).end_time


def _save_session(stores: StoreSet, session: SessionRecord) -> None:
    """Save under the id and agent of `session`. Its record stays unchanged if that fails, or if it has a new event."""
    turns = [Turn(record) for record in session["turn_log"]]
    activity = SessionActivity(turns, bool(session.get("unsaved")), is_interrupted=True)
    context = stores.context
    own_session_id = context.session_id
    own_agent = context.agent
    context.session_id = session["id"]
    context.agent = session["engine"]
    try:
        save_automatic_snapshot(stores, activity)
    finally:
        context.session_id = own_session_id
        context.agent = own_agent
    stores.journal.begin_write()
    if stores.journal.get_session(session["id"]) == session:
        turn_log = [turns[-1].create_remainder().build_record()]
        stores.journal.put_session({**session, "turn_log": turn_log, "unsaved_turns": False, "unsaved": False})
    stores.journal.commit_write()
