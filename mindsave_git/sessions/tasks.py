"""The task board."""

import re
lazy from collections.abc import Sequence

from mindsave_git.entries.kinds import TASK_STATUSES
from mindsave_git.storage.reader import EntryReader
from mindsave_git.storage.store_set import StoreSet
lazy from mindsave_git.entries.ids import derive_entry_id
lazy from mindsave_git.entries.types import Entry, Fields, Scope, Task, TaskStatus
lazy from mindsave_git.records.create import record_entry
lazy from mindsave_git.records.edit import update_entry
lazy from mindsave_git.records.lookup import find_task, list_entries
lazy from mindsave_git.storage.transaction import Transaction

# A label such as `T-4` or `任务1.2`, optionally in Markdown emphasis, then a colon and the title.
_LABELED_TITLE = (
    r"(?s)[*`]{0,2}(?P<label>[^\W\d_]{1,8}[-－]?\d{1,6}(?:\.\d+)?)[*`]{0,2}\s*[:：][*]{0,2}\s*(?P<title>.+)"
)


def parse_task_title(text: str) -> Fields:
    """Parse `T-004: revoke tokens` into a `label` and a `title`. Without a label, return only the `title`."""
    match = re.fullmatch(_LABELED_TITLE, text.strip())
    if not match:
        return {"title": text.strip()}
    return match.groupdict()


def add_task(stores: StoreSet, text: str, details: str, scopes: Sequence[Scope]) -> Task:
    """An archived or retired task with the same title returns to TODO."""
    fields = {**parse_task_title(text), "details": details}
    existing_tasks = stores.reader.get_entries([derive_entry_id("task", fields)])
    if any(task["archived"] or task["retired"] for task in existing_tasks):
        fields["status"] = "todo"
    return _narrow_to_task(record_entry(stores, "task", fields, scopes))


def set_task_status(stores: StoreSet, reference: str, status: TaskStatus, scopes: Sequence[Scope]) -> Task:
    """`reference` is an id, a label, a title, or a label and a title."""
    task = find_task(stores.reader, parse_task_title(reference).get("label", reference))
    updates: Fields = {"status": status}
    if status != "done":
        updates["archived"] = False
    return _narrow_to_task(update_entry(Transaction(stores), task, updates, scopes))


def list_tasks(reader: EntryReader) -> list[Task]:
    """Return the tasks in TODO, then DOING, then DONE."""
    tasks = [entry for entry in list_entries(reader, "task") if entry["kind"] == "task"]
    return sorted(tasks, key=lambda task: TASK_STATUSES.index(task["status"]))


def archive_finished_tasks(stores: StoreSet) -> list[str]:
    """Archive the project and private tasks in DONE, and return their ids."""
    tasks = [task for task in stores.reader.find_tasks_by_status("done") if task["scope"] != "global"]
    if not tasks:
        return []
    transaction = Transaction(stores)
    for task in tasks:
        for scope in task["scopes"]:
            transaction.set_fields(scope, "task", task["id"], {"archived": True})
    transaction.commit("Archive finished tasks")
    return [task["id"] for task in tasks]


def _narrow_to_task(entry: Entry) -> Task:
    assert entry["kind"] == "task"
    return entry
