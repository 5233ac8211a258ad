"""Merge the statements of a directory, because several of its files describe the same snapshot and the same tasks."""

from mindsave_git.entries.kinds import TASK_STATUSES
from mindsave_git.entries.types import Fields
from mindsave_git.util.text import normalize_for_comparison

# Differing values of these fields are concatenated. Any other field keeps its first non-empty value.
_CONCATENATED_FIELDS = ("details", "goal", "state", "next_action", "blocker")
# The length limit of a text field in `entries.schema`.
_MAX_TEXT_LENGTH = 100_000
# Normalizing a longer text for each appended value would take quadratic time.
_MAX_NORMALIZED_LENGTH = 4000


def merge_statements(statements: list[Fields]) -> list[Fields]:
    """Merge the undated snapshots into one, and the tasks by title. This modifies the items of `statements`."""
    _resolve_task_titles([statement for statement in statements if statement["kind"] == "task"])
    statements_by_key: dict[tuple[str, str] | int, Fields] = {}
    for index, statement in enumerate(statements):
        if statement["kind"] == "task" and not statement["title"]:
            continue
        key = _get_merge_key(statement) or index
        if key in statements_by_key:
            _merge_fields(statements_by_key[key], statement)
        else:
            statements_by_key[key] = statement
    return list(statements_by_key.values())


def _resolve_task_titles(tasks: list[Fields]) -> None:
    """Give a task that has only a label the title of another task with that label, or else an empty title."""
    titles_by_label = {}
    for task in tasks:
        if task["label"] and task.get("title"):
            titles_by_label[normalize_for_comparison(task["label"])] = task["title"]
    for task in tasks:
        if not task.get("title"):
            task["title"] = titles_by_label.get(normalize_for_comparison(task["label"]), "")


def _get_merge_key(statement: Fields) -> tuple[str, str] | None:
    """Return None for a statement that is never merged."""
    if statement["kind"] == "task":
        return "task", normalize_for_comparison(statement["title"])
    if statement["kind"] == "snapshot" and "created" not in statement:
        return "snapshot", ""
    return None


def _merge_fields(target: Fields, statement: Fields) -> None:
    for field, value in statement.items():
        if not target.get(field):
            target[field] = value
        elif field == "status":
            target[field] = max(target[field], value, key=TASK_STATUSES.index)
        elif field in _CONCATENATED_FIELDS and _should_append(target[field], value):
            target[field] += f"\n{value}"


def _should_append(text: str, value: str) -> bool:
    """Return False if `text` contains `value`, or is already so long that its entry will be reported as invalid."""
    if len(text) > _MAX_TEXT_LENGTH or value in text:
        return False
    if len(text) > _MAX_NORMALIZED_LENGTH:
        return True
    return normalize_for_comparison(value) not in normalize_for_comparison(text)
