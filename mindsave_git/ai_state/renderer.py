"""Render the files of the working copy. They list only the latest entries, so they stay readable in a large store."""

import json
import textwrap
from collections.abc import Callable, Iterable
from datetime import datetime

from mindsave_git.ai_state.context_sections import add_context_sections
from mindsave_git.ai_state.page import (
    MAX_ENTRY_LENGTH,
    MAX_FILE_LENGTH,
    Page,
    format_heading,
    format_list_item,
    get_scope_label,
    sort_oldest_first,
)
from mindsave_git.ai_state.state import (
    CONTEXT_FILE_NAME,
    ERRORS_FILE_NAME,
    FILE_NAMES,
    HANDOFF_FILE_NAME,
    KANBAN_FILE_NAME,
    KNOWLEDGE_FILE_NAME,
    TODO_FILE_NAME,
)
from mindsave_git.ai_state.versions import FileVersion
from mindsave_git.entries.kinds import CANDIDATE_CATEGORY, TASK_STATUSES, cast_to_entry, format_task_title, get_field
from mindsave_git.entries.types import Entry, Fields, Lesson, Note, Task, TaskStatus
from mindsave_git.importers.ai_state_files.headings import resolve_heading_key
from mindsave_git.importers.ai_state_files.lessons import CONTINUATION_INDENT, LESSON_FIELDS_BY_LABEL_KEY
from mindsave_git.importers.ai_state_files.parser import NOTE_HEADING_LEVEL
from mindsave_git.importers.ai_state_files.session import PHASE_KEY, SCOPE_KEY_SUFFIX, TASK_KEY
from mindsave_git.sessions.lifecycle import list_resumable_sessions
from mindsave_git.snapshots.progress import find_active_task
from mindsave_git.snapshots.select import find_current_snapshot
from mindsave_git.storage.reader import EntryReader
from mindsave_git.storage.store_set import StoreSet
from mindsave_git.util.text import truncate_to_line

_MAX_LISTED_ENTRIES = 60
# A note whose category is a file name appears in that file. A candidate appears in no file.
_NON_KNOWLEDGE_CATEGORIES = (CANDIDATE_CATEGORY, *map(str.lower, FILE_NAMES))


def render_markdown_file(
    reader: EntryReader, file_name: str, language: str, user_statements: list[Fields] | None = None
) -> FileVersion:
    """Render any file except `session.lock`. It ends with the notes that hold its unrecognized text."""
    page = Page(language, user_statements)
    _RENDERERS_BY_FILE_NAME[file_name](page, reader)
    for note in sort_oldest_first(reader.find_notes_by_category(file_name, _MAX_LISTED_ENTRIES)):
        if not page.has_entry(note["id"]):
            page.add_note(note, level=2)
    return page.create_version()


def render_session_file(stores: StoreSet, language: str) -> FileVersion:
    """Render `session.lock`. Its text is empty if no session is open."""
    page = Page(language)
    sessions = list_resumable_sessions(stores)
    if not sessions:
        return page.create_version()
    session = sessions[0]
    values = {
        "session_id": session["id"],
        "started_at": session["started_at"],
        "ai_engine": session["engine"],
        PHASE_KEY: "",
        TASK_KEY: "",
    }
    snapshot = find_current_snapshot(stores.reader)
    if snapshot:
        page.set_snapshot_id(snapshot["id"])
        _set_session_value(values, PHASE_KEY, snapshot["phase"], snapshot)
    task = find_active_task(stores.reader)
    if task:
        _set_session_value(values, TASK_KEY, task["label"] or task["title"], task)
    page.add_block(json.dumps(values, ensure_ascii=False, indent=2))
    return page.create_version()


def _set_session_value(values: dict[str, str], key: str, value: str, entry: Entry) -> None:
    values[key] = value
    scope_label = get_scope_label(entry)
    if value and scope_label:
        values[key + SCOPE_KEY_SUFFIX] = scope_label


def _render_context_file(page: Page, reader: EntryReader) -> None:
    page.add_title("context")
    add_context_sections(page, reader)


def _render_handoff_file(page: Page, reader: EntryReader) -> None:
    notes = reader.find_notes_by_category(HANDOFF_FILE_NAME, _MAX_LISTED_ENTRIES)
    message_notes = [note for note in notes if resolve_heading_key(note["title"]) == "handoff"]
    if message_notes:
        page.add_note(message_notes[0], level=1)
    if not page.text:
        # There is no message, or it exceeds the length limit.
        page.add_title("handoff")
    add_context_sections(page, reader)
    _add_task_columns(page, reader, ("doing", "todo"), include_details=True)


def _render_todo_file(page: Page, reader: EntryReader) -> None:
    page.add_title("todo")
    if not page.has_user_text:
        page.add_block("")
    tasks = []
    for status in TASK_STATUSES:
        tasks += _list_latest_tasks(page, reader, status)
    for task in sort_oldest_first(tasks):
        # This file does not distinguish DOING from TODO.
        if task["status"] != "doing" or not page.is_in_user_text(cast_to_entry({**task, "status": "todo"})):
            page.add_entry(task, _format_task(task, include_details=True))


def _render_kanban_file(page: Page, reader: EntryReader) -> None:
    page.add_title("kanban")
    _add_task_columns(page, reader, TASK_STATUSES, include_details=False)


def _render_errors_file(page: Page, reader: EntryReader) -> None:
    page.add_title("errors")
    lessons = [entry for entry in reader.list_entries("lesson", _MAX_LISTED_ENTRIES) if entry["kind"] == "lesson"]
    _count_unlisted_entries(page, len(lessons), reader.count_entries("lesson"))
    for lesson in sort_oldest_first(lessons):
        page.add_entry(lesson, _format_lesson(page, lesson))


def _render_knowledge_file(page: Page, reader: EntryReader) -> None:
    page.add_title("knowledge")
    notes_by_category = _select_knowledge_notes(page, reader)
    for category in sorted(notes_by_category):
        title = truncate_to_line(category) or page.get_label("notes")
        notes = sort_oldest_first(notes_by_category[category])
        is_unshared_category = category and all(map(get_scope_label, notes))
        page.add_heading(title, get_scope_label(notes[0]) if is_unshared_category else "")
        for note in notes:
            page.add_note(note, NOTE_HEADING_LEVEL)


_RENDERERS_BY_FILE_NAME: dict[str, Callable[[Page, EntryReader], None]] = {
    CONTEXT_FILE_NAME: _render_context_file,
    TODO_FILE_NAME: _render_todo_file,
    KANBAN_FILE_NAME: _render_kanban_file,
    ERRORS_FILE_NAME: _render_errors_file,
    KNOWLEDGE_FILE_NAME: _render_knowledge_file,
    HANDOFF_FILE_NAME: _render_handoff_file,
}


def _select_knowledge_notes(page: Page, reader: EntryReader) -> dict[str, list[Note]]:
    """Group the notes by category. Select the newest first, so that the length limit does not omit a whole category."""
    notes = reader.list_notes(_MAX_LISTED_ENTRIES)
    _count_unlisted_entries(page, len(notes), reader.count_entries("note"))
    notes_by_category: dict[str, list[Note]] = {}
    remaining_length = MAX_FILE_LENGTH
    for note in notes:
        if note["category"].lower() in _NON_KNOWLEDGE_CATEGORIES or page.is_in_user_text(note):
            continue
        if len(note["content"]) < min(remaining_length, MAX_ENTRY_LENGTH):
            notes_by_category.setdefault(note["category"], []).append(note)
            remaining_length -= len(note["content"])
        else:
            page.omitted_count += 1
    return notes_by_category


def _add_task_columns(page: Page, reader: EntryReader, statuses: Iterable[TaskStatus], include_details: bool) -> None:
    for status in statuses:
        page.add_heading(page.get_label(status))
        for task in sort_oldest_first(_list_latest_tasks(page, reader, status)):
            page.add_entry(task, _format_task(task, include_details))


def _list_latest_tasks(page: Page, reader: EntryReader, status: TaskStatus) -> list[Task]:
    tasks = reader.find_tasks_by_status(status, _MAX_LISTED_ENTRIES)
    _count_unlisted_entries(page, len(tasks), reader.count_tasks(status))
    return tasks


def _count_unlisted_entries(page: Page, listed_count: int, stored_count: int) -> None:
    """`stored_count` includes the copies in several stores, so use it only if the list has reached its limit."""
    if listed_count >= _MAX_LISTED_ENTRIES:
        page.omitted_count += stored_count - listed_count


def _format_task(task: Task, include_details: bool) -> str:
    checkbox = "[x]" if task["status"] == "done" else "[ ]"
    title = truncate_to_line(format_task_title(task))
    details = task["details"] if include_details else ""
    return format_list_item(f"{checkbox} {title}", details)


def _format_lesson(page: Page, lesson: Lesson) -> str:
    local_time = datetime.fromisoformat(lesson["created"]).astimezone()
    lines = [format_heading(f"{local_time:%Y-%m-%d %H:%M}")]
    for label_key, field in LESSON_FIELDS_BY_LABEL_KEY.items():
        value = textwrap.indent(get_field(lesson, field), CONTINUATION_INDENT).lstrip()
        if value:
            lines.append(f"**{page.get_label(label_key)}**: {value}")
    return "\n".join(lines)
