"""The facts from the task board that are displayed with a snapshot."""

from mindsave_git.records.ordering import MAX_ACTIVE_TASKS, get_task_order_time
from mindsave_git.storage.reader import EntryReader
from mindsave_git.storage.review import is_authored_by_user
lazy from mindsave_git.entries.types import Task


def find_active_task(reader: EntryReader) -> Task | None:
    """Among the tasks in DOING, prefer the user's own, then one of this branch, then the most recently changed."""
    context = reader.context

    def get_priority(task: Task) -> tuple[bool, bool, str]:
        return is_authored_by_user(context, task), task["branch"] == context.branch, get_task_order_time(task)

    return max(reader.find_tasks_by_status("doing", MAX_ACTIVE_TASKS), key=get_priority, default=None)


def format_task_progress(reader: EntryReader) -> str:
    """Return `<done>/<total>`, or an empty string if there are no tasks."""
    task_count = reader.count_entries("task")
    if not task_count:
        return ""
    return f"{reader.count_tasks('done')}/{task_count}"
