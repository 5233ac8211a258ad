"""Parse the list items of a section as tasks."""

import re

from mindsave_git.entries.kinds import TASK_STATUSES
from mindsave_git.entries.types import TaskStatus
from mindsave_git.importers.ai_state_files.headings import resolve_heading_key
from mindsave_git.importers.ai_state_files.records import Record, TaskRecord
from mindsave_git.importers.markdown_notes import MAX_NAME_LENGTH
from mindsave_git.importers.markdown_parser import ListItem, Section
from mindsave_git.sessions.tasks import parse_task_title

_CHECKBOX_ITEM = r"[\[【［]\s?(?P<mark>[ xX✓✔√ｘＸ~/>-]?)\s?[\]】］]\s*(?P<text>.*)"
_CHECKED_MARKS = frozenset("xX✓✔√ｘＸ")
_IN_PROGRESS_MARKS = frozenset("~/>-")


def extract_tasks(section: Section, file_name: str) -> list[Record]:
    """Remove the tasks from `section` and return them. Only directly below a column heading is a checkbox optional."""
    column = _find_column(section, file_name)
    is_column_section = section.level > 1 and resolve_heading_key(section.title) in TASK_STATUSES
    tasks: list[Record] = []
    for item in section.items:
        task = _parse_task(item, column, requires_checkbox=not is_column_section)
        if task:
            section.remove_item(item)
            tasks.append(task)
    return tasks


def _find_column(section: Section, file_name: str) -> TaskStatus | None:
    """Return the status that the innermost column heading names, or else a file name such as `doing.md`."""
    titles = [ancestor.title for ancestor in reversed(section.ancestors)]
    file_stem = file_name.rpartition(".")[0]
    for title in (section.title, *titles, file_stem):
        heading_key = resolve_heading_key(title)
        if heading_key in TASK_STATUSES:
            return heading_key
    return None


def _parse_task(item: ListItem, column: TaskStatus | None, requires_checkbox: bool) -> TaskRecord | None:
    mark = ""
    text = item.text
    checkbox_match = re.fullmatch(_CHECKBOX_ITEM, item.text)
    if checkbox_match:
        mark = checkbox_match["mark"]
        text = checkbox_match["text"]
    elif requires_checkbox:
        return None
    if not text or len(text) > MAX_NAME_LENGTH:
        return None
    if mark in _IN_PROGRESS_MARKS:
        column = "doing"
    fields = {"label": "", **parse_task_title(text), "details": item.details}
    return TaskRecord(fields=fields, line_index=item.line_index, is_checked=mark in _CHECKED_MARKS, column=column)
