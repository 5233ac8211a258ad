"""Read and write the server's pipes in the event loop. The SDK would hand each read, write and flush to a thread."""

import io
import os
import select
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import anyio

_STDIN_DESCRIPTOR = 0
_STDOUT_DESCRIPTOR = 1
_STDERR_DESCRIPTOR = 2
_READ_SIZE_BYTES = 65536


class PipeStream(anyio.AsyncFile[str]):
    """The methods of a UTF-8 text file that the SDK's transport calls, on the blocking pipe or socket `descriptor`."""

    def __init__(self, descriptor: int) -> None:
        super().__init__(io.StringIO())
        self._descriptor = descriptor
        self._unread_bytes = bytearray()

    async def readline(self) -> str:
        """Return the next line with its terminator, or an empty string at the end of the input."""
        line_length = self._unread_bytes.find(b"\n") + 1
        while not line_length:
            await anyio.wait_readable(self._descriptor)
            chunk = os.read(self._descriptor, _READ_SIZE_BYTES)
            chunk_offset = len(self._unread_bytes)
            self._unread_bytes += chunk
            if not chunk:
                line_length = chunk_offset
                break
            line_length = self._unread_bytes.find(b"\n", chunk_offset) + 1
        line = self._unread_bytes[:line_length]
        del self._unread_bytes[:line_length]
        return line.decode(errors="replace")

    async def write(self, text: str) -> int:
        """A writable pipe accepts `PIPE_BUF` bytes without blocking, so a slow client cannot block the event loop."""
        unwritten_bytes = memoryview(text.encode())
        while unwritten_bytes:
            await anyio.wait_writable(self._descriptor)
            byte_count = os.write(self._descriptor, unwritten_bytes[: select.PIPE_BUF])
            unwritten_bytes = unwritten_bytes[byte_count:]
        return len(text)

    async def flush(self) -> None:
        """Do nothing, because `write` has no buffer."""


@contextmanager
def open_standard_pipes() -> Iterator[tuple[PipeStream | None, PipeStream | None]]:
    """Yield standard input and output. Both are None, which selects the SDK's streams, unless they can be polled.

    Like the SDK, redirect descriptors 0 and 1, so that a library or a child process cannot corrupt the protocol.
    """
    if not _can_poll_standard_streams():
        yield None, None
        return
    with (
        open(os.devnull, "rb") as null_device,
        _redirect_descriptor(_STDIN_DESCRIPTOR, null_device.fileno()) as input_descriptor,
        _redirect_descriptor(_STDOUT_DESCRIPTOR, _STDERR_DESCRIPTOR) as output_descriptor,
    ):
        yield PipeStream(input_descriptor), PipeStream(output_descriptor)


def _can_poll_standard_streams() -> bool:
    """Windows cannot poll a pipe, and `epoll` refuses a regular file."""
    if sys.platform == "win32":
        return False
    file_modes = [os.fstat(descriptor).st_mode for descriptor in (_STDIN_DESCRIPTOR, _STDOUT_DESCRIPTOR)]
    return all(stat.S_ISFIFO(mode) or stat.S_ISSOCK(mode) for mode in file_modes)


@contextmanager
def _redirect_descriptor(descriptor: int, target_descriptor: int) -> Iterator[int]:
    """Point `descriptor` at `target_descriptor`, and yield a duplicate of the original."""
    original_descriptor = os.dup(descriptor)
    os.dup2(target_descriptor, descriptor)
    try:
        yield original_descriptor
    finally:
        os.dup2(original_descriptor, descriptor)
        os.close(original_descriptor)
