"""Order a new entry after its predecessors, even if one of them was recorded while a clock was ahead."""

lazy from collections.abc import Iterable

from mindsave_git.entries.kinds import get_field, get_modified_time
from mindsave_git.util.clock import (
    create_timestamp,
    format_age,
    format_epoch_seconds,
    get_elapsed_seconds,
    is_supported_timestamp,
    parse_epoch_seconds,
)
lazy from mindsave_git.entries.types import Entry, Fields, Task
lazy from mindsave_git.storage.reader import EntryReader

# The clock's time at creation. It is stored only if `created` had to be later.
RECORDED_TIME_FIELD = "recorded"
# The time by which a task ranks among those in DOING. It is stored only if it had to be later than the clock's time.
TASK_ORDER_FIELD = "order_time"
MAX_ACTIVE_TASKS = 20

# The handoff shows only the newest note of this category.
_ORDERED_NOTE_CATEGORY = "handoff.md"
# The index stores times as floats, which cannot represent a microsecond far in the future.
_MIN_STEP_SECONDS = 0.001
_MAX_JITTER_SECONDS = 0.1
# Clocks that differ by less are considered correct when an age is displayed.
_CLOCK_TOLERANCE_SECONDS = 300


def build_time_fields(predecessors: Iterable[Entry]) -> Fields:
    """Return the `created` field of an entry that follows `predecessors`, and `recorded` if that is in the future."""
    current_time = create_timestamp()
    created = _compute_following_time(current_time, map(get_modified_time, predecessors))
    if created == current_time:
        return {"created": created}
    return {"created": created, RECORDED_TIME_FIELD: current_time}


def build_note_time_fields(reader: EntryReader, category: str) -> Fields:
    """Return the fields that make a note the newest of `category`, or no fields if the current time does that."""
    if category != _ORDERED_NOTE_CATEGORY:
        return {}
    time_fields = build_time_fields(reader.find_notes_by_category(category, limit=1))
    return time_fields if RECORDED_TIME_FIELD in time_fields else {}


def build_task_order_fields(reader: EntryReader, task_id: str) -> Fields:
    """Return the fields that make a task the latest in DOING, or no fields if the current time does that."""
    other_tasks = [task for task in reader.find_tasks_by_status("doing", MAX_ACTIVE_TASKS) if task["id"] != task_id]
    current_time = create_timestamp()
    order_time = _compute_following_time(current_time, map(get_task_order_time, other_tasks))
    return {} if order_time == current_time else {TASK_ORDER_FIELD: order_time}


def _compute_following_time(current_time: str, predecessor_times: Iterable[str]) -> str:
    """Return `current_time`, or a time just after the latest of `predecessor_times` if that is not earlier.

    A snapshot's id is derived from its time, so the step varies: two writers can have the same predecessor.
    """
    step_seconds = _MIN_STEP_SECONDS + parse_epoch_seconds(current_time) % _MAX_JITTER_SECONDS
    following_time = current_time
    for predecessor_time in predecessor_times:
        if predecessor_time < current_time:
            continue
        timestamp = format_epoch_seconds(parse_epoch_seconds(predecessor_time) + step_seconds)
        if is_supported_timestamp(timestamp):
            following_time = max(following_time, timestamp)
    return following_time


def get_recorded_time(entry: Entry) -> str:
    """Return the clock's time at the creation of `entry`. Use it for ages, and `created` for order."""
    return _get_optional_timestamp(entry, RECORDED_TIME_FIELD) or entry["created"]


def get_task_order_time(task: Task) -> str:
    return max(get_modified_time(task), _get_optional_timestamp(task, TASK_ORDER_FIELD))


def _get_optional_timestamp(entry: Entry, field: str) -> str:
    """Return an empty string if `field` is missing or invalid. The entry models do not validate it."""
    value = get_field(entry, field)
    if not isinstance(value, str) or not is_supported_timestamp(value):
        return ""
    try:
        return format_epoch_seconds(parse_epoch_seconds(value))
    except ValueError, OverflowError:
        return ""


def is_future_time(timestamp: str) -> bool:
    return get_elapsed_seconds(timestamp) < 0


def format_recorded_age(entry: Entry) -> str:
    return _format_past_age(get_recorded_time(entry))


def format_modified_age(entry: Entry) -> str:
    modified_time = get_modified_time(entry)
    if modified_time == entry["created"]:
        return format_recorded_age(entry)
    return _format_past_age(modified_time)


def _format_past_age(timestamp: str) -> str:
    if get_elapsed_seconds(timestamp) < -_CLOCK_TOLERANCE_SECONDS:
        return "at an unknown time"
    return format_age(timestamp)
