"""Run code with an offset system clock."""

import time
from contextlib import contextmanager
from unittest.mock import patch


@contextmanager
def offset_clock(offset_seconds):
    """Timestamps increase strictly within a process, so the last one is reset as if the code ran in a new process."""
    get_time = time.time
    get_time_ns = time.time_ns
    with (
        patch("time.time", lambda: get_time() + offset_seconds),
        patch("time.time_ns", lambda: get_time_ns() + offset_seconds * 10**9),
        patch("mindsave_git.util.clock._last_epoch_microseconds", 0),
    ):
        yield
