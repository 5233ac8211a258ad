"""One timeout that several git commands share."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

_MIN_TIMEOUT_SECONDS = 0.1


class Deadline:
    def __init__(self, timeout: float | None) -> None:
        """`timeout` limits the total seconds of the measured commands. Without it, they may prompt the user."""
        self._remaining_seconds = timeout

    @property
    def has_timeout(self) -> bool:
        return self._remaining_seconds is not None

    @property
    def has_expired(self) -> bool:
        return self._remaining_seconds is not None and self._remaining_seconds <= 0

    @contextmanager
    def measure_command(self) -> Iterator[float | None]:
        """Yield the timeout for one command, and subtract the time that it takes."""
        if self._remaining_seconds is None:
            yield None
            return
        start_time = time.monotonic()
        try:
            yield max(_MIN_TIMEOUT_SECONDS, self._remaining_seconds)
        finally:
            self._remaining_seconds -= time.monotonic() - start_time
