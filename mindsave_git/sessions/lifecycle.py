"""Start and end sessions. A session is a row in the journal and not a lock, so a crash loses and blocks nothing."""

import os

from mindsave_git.storage.reader import EntryReader
from mindsave_git.storage.store_set import StoreSet
from mindsave_git.util.files import create_directories
from mindsave_git.util.text import escape_for_prompt
lazy from mindsave_git.entries.results import Restore, Session, SessionEnded
lazy from mindsave_git.entries.types import Note, Snapshot, Task
lazy from mindsave_git.restore.format import format_entry_line
lazy from mindsave_git.restore.render import render_restore
lazy from mindsave_git.search.related import find_related_entries
lazy from mindsave_git.sessions.handover import save_interrupted_turns
lazy from mindsave_git.sessions.tasks import archive_finished_tasks
lazy from mindsave_git.snapshots.progress import find_active_task
lazy from mindsave_git.snapshots.select import find_current_snapshot
lazy from mindsave_git.storage.journal import SessionRecord
lazy from mindsave_git.util.clock import create_timestamp, format_age

_SESSION_ID_BYTES = 16
_MAX_RELATED_NOTES = 3
_MAX_NOTE_LENGTH = 200
_MAX_QUERY_PART_LENGTH = 200
_MAX_UNSAVED_FILES = 5
_RELATED_PREFIX = "Related "


def get_or_create_session(stores: StoreSet, session_id: str) -> SessionRecord:
    """Return the stored record, or a new one that is not stored yet."""
    session = stores.journal.get_session(session_id)
    if session:
        return session
    return {
        "id": session_id,
        "started_at": create_timestamp(),
        "engine": stores.context.agent,
        "worktree": stores.context.require_repository().git_directory,
        "ended": False,
    }


def list_open_sessions(stores: StoreSet) -> list[SessionRecord]:
    """Return the sessions of this worktree that have not ended, most recently active first."""
    git_directory = stores.context.require_repository().git_directory
    sessions = stores.journal.list_sessions()
    return [session for session in sessions if not session["ended"] and session["worktree"] == git_directory]


def list_resumable_sessions(stores: StoreSet) -> list[SessionRecord]:
    """Return the open sessions that no later session has taken over."""
    return [session for session in list_open_sessions(stores) if not session.get("handed_over")]


def start_session(stores: StoreSet, create_state: bool = False) -> Session:
    """Start or resume a session, and render its restore. A caller without a session id resumes an interrupted one.

    In a repository without state, the session is recorded only with `create_state`.
    """
    context = stores.context
    if create_state:
        create_directories(context.require_repository().state_directory)
    session: SessionRecord = {"id": "", "started_at": create_timestamp(), "engine": context.agent}
    resumed_session = None
    if stores.has_state():
        save_interrupted_turns(stores)
        session, resumed_session = _record_session_start(stores)
    snapshot = find_current_snapshot(stores.reader)
    task = find_active_task(stores.reader)
    notes = _find_related_notes(stores.reader, snapshot, task)
    note_lines = [f"{_RELATED_PREFIX}{format_entry_line(context, note, _MAX_NOTE_LENGTH)}" for note in notes]
    status_lines = []
    if resumed_session and resumed_session["id"] != context.session_id:
        status_lines.append(_format_interruption(resumed_session))
    restore = render_restore(
        stores.reader, snapshot, verify=bool(snapshot), status_lines=status_lines, related_note_lines=note_lines
    )
    if session["id"]:
        _record_restored_entries(stores, session, restore, notes)
    return {
        "id": session["id"],
        "started_at": session["started_at"],
        "engine": session["engine"],
        "phase": snapshot["phase"] if snapshot else "",
        "current_task": task,
        "resumed": bool(resumed_session),
        "notes": notes,
        "text": restore["text"],
    }


def _record_session_start(stores: StoreSet) -> tuple[SessionRecord, SessionRecord | None]:
    """Return the current session, and the session that it resumes or takes over."""
    journal = stores.journal
    journal.begin_write()
    session_id = stores.context.session_id
    resumed_session = journal.get_session(session_id) if session_id else None
    if not resumed_session:
        resumable_sessions = list_resumable_sessions(stores)
        if resumable_sessions:
            resumed_session = resumable_sessions[0]
            journal.put_session({**resumed_session, "handed_over": bool(session_id)})
    if not session_id:
        session_id = resumed_session["id"] if resumed_session else os.urandom(_SESSION_ID_BYTES).hex()
    session = get_or_create_session(stores, session_id)
    journal.put_session({**session, "ended": False, "handed_over": False})
    journal.prune_sessions()
    journal.commit_write()
    stores.has_written = True
    return session, resumed_session


def _record_restored_entries(stores: StoreSet, session: SessionRecord, restore: Restore, notes: list[Note]) -> None:
    """Store the ids of the constraints and the `notes` in `restore`, so that the prompt hook does not repeat them."""
    note_count = sum(line.startswith(f"{_RELATED_PREFIX}note ") for line in restore["text"].split("\n"))
    entry_ids = [constraint["id"] for constraint in restore["constraints"]]
    entry_ids += [note["id"] for note in notes[:note_count]]
    if entry_ids == session.get("restored", []):
        return
    stores.journal.begin_write()
    stores.journal.put_session({**get_or_create_session(stores, session["id"]), "restored": entry_ids})
    stores.journal.commit_write()


def _format_interruption(session: SessionRecord) -> str:
    agent = escape_for_prompt(session["engine"], 20) or "last"
    line = f"The {agent} session from {format_age(session['started_at'])} was interrupted, or still runs."
    if session.get("unsaved") and session.get("files"):
        unsaved_files = ", ".join(session["files"][-_MAX_UNSAVED_FILES:])
        line += f" Its unsaved edits: {escape_for_prompt(unsaved_files, 200)}"
    return line


def _find_related_notes(reader: EntryReader, snapshot: Snapshot | None, task: Task | None) -> list[Note]:
    """Return the notes that are clearly related to the task and the snapshot."""
    query_parts = []
    if task:
        query_parts.append(task["title"])
    if snapshot:
        query_parts += [snapshot["goal"], snapshot["next_action"]]
    query = " ".join(part[:_MAX_QUERY_PART_LENGTH] for part in query_parts).strip()
    entries = find_related_entries(reader, query, ["note"], _MAX_RELATED_NOTES)
    return [entry for entry in entries if entry["kind"] == "note"]


def end_session(stores: StoreSet) -> SessionEnded:
    """End the caller's session, or the latest one if the caller has no session id. Archive the finished tasks."""
    ended_id = None
    for session in list_open_sessions(stores):
        if stores.context.session_id in ("", session["id"]):
            stores.journal.put_session({**session, "ended": True})
            stores.has_written = True
            ended_id = session["id"]
            break
    return {"id": ended_id, "archived": archive_finished_tasks(stores)}
