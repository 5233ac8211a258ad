"""Timestamps: fixed-width ISO 8601 strings in UTC, so that text order is time order."""

import itertools
import time
from _thread import get_ident
from datetime import UTC, datetime
lazy from collections.abc import Iterator

from mindsave_git.util.text import format_count

SECONDS_PER_HOUR = 3600
SECONDS_PER_DAY = 24 * SECONDS_PER_HOUR
SECONDS_PER_YEAR = 365 * SECONDS_PER_DAY

_MAX_CLOCK_SKEW_SECONDS = 60
_SECONDS_PER_UNIT = {
    "year": SECONDS_PER_YEAR,
    "month": 30 * SECONDS_PER_DAY,
    "day": SECONDS_PER_DAY,
    "hour": SECONDS_PER_HOUR,
    "minute": 60,
}

_last_epoch_microseconds = 0
# By thread id: the epoch microseconds that replace the clock while `TimestampOverride` is active.
_override_counters: dict[int, Iterator[int]] = {}


class TimestampOverride:
    """A context manager in which this thread's `create_timestamp` counts up from `epoch_microseconds`."""

    def __init__(self, epoch_microseconds: int) -> None:
        self._epoch_microseconds = epoch_microseconds

    def __enter__(self) -> None:
        _override_counters[get_ident()] = itertools.count(self._epoch_microseconds)

    def __exit__(self, *exception_info: object) -> None:
        del _override_counters[get_ident()]


def create_timestamp() -> str:
    """Return the current time. It increases strictly within a process, so entries keep their write order."""
    global _last_epoch_microseconds
    override_counter = _override_counters.get(get_ident())
    if override_counter:
        return format_epoch_seconds(next(override_counter) / 1e6)
    _last_epoch_microseconds = max(_last_epoch_microseconds + 1, time.time_ns() // 1000)
    return format_epoch_seconds(_last_epoch_microseconds / 1e6)


def format_epoch_seconds(epoch_seconds: float) -> str:
    return format_timestamp(datetime.fromtimestamp(epoch_seconds, UTC))


def format_timestamp(value: datetime) -> str:
    """Format `value` in UTC. A naive `value` is taken to be in UTC."""
    if value.tzinfo:
        value = value.astimezone(UTC).replace(tzinfo=None)
    return value.isoformat(timespec="microseconds") + "Z"


def is_supported_timestamp(timestamp: str) -> bool:
    """Return whether the year is from 1970 to 2999. Far outside that range, conversion to local time overflows."""
    return "1970" <= timestamp < "3000"


def parse_epoch_seconds(timestamp: str) -> float:
    return datetime.fromisoformat(timestamp).timestamp()


def get_elapsed_seconds(timestamp: str) -> float:
    return time.time() - parse_epoch_seconds(timestamp)


def is_future_timestamp(timestamp: str) -> bool:
    """Return whether `timestamp` is further ahead than synchronized clocks differ."""
    return get_elapsed_seconds(timestamp) < -_MAX_CLOCK_SKEW_SECONDS


def format_age(timestamp: str) -> str:
    """Format the time since `timestamp` in its largest whole unit, such as `3 days ago`."""
    elapsed_seconds = get_elapsed_seconds(timestamp)
    for unit, unit_seconds in _SECONDS_PER_UNIT.items():
        if elapsed_seconds >= unit_seconds:
            unit_count = int(elapsed_seconds // unit_seconds)
            return f"{format_count(unit_count, unit)} ago"
    return "just now"
