"""End a hook process before its client's timeout does."""

import _thread
import faulthandler
import os
lazy from collections.abc import Callable

_GRACE_SECONDS = 2


class Watchdog:
    def __init__(self, timeout: float, on_timeout: Callable[[], None]) -> None:
        """After `timeout` seconds, call `on_timeout` and exit with code 0. `threading` would take 1 ms to import."""
        self._cancel_lock = _thread.allocate_lock()
        self._cancel_lock.acquire()
        _thread.start_new_thread(self._wait_for_timeout, (timeout, on_timeout))
        # A Python thread cannot run while C code holds the interpreter lock. This timer can.
        faulthandler.dump_traceback_later(timeout + _GRACE_SECONDS, exit=True)

    def cancel_timeout(self) -> None:
        faulthandler.cancel_dump_traceback_later()
        self._cancel_lock.release()

    def _wait_for_timeout(self, timeout: float, on_timeout: Callable[[], None]) -> None:
        if self._cancel_lock.acquire(timeout=timeout):
            return
        try:
            on_timeout()
        finally:
            os._exit(0)
