"""Read and write the files that the user names, and report failures as `BadInput`."""

import os
import sys
lazy from typing import BinaryIO

from mindsave_git.errors import BadInput
from mindsave_git.util.files import write_atomically
from mindsave_git.util.text import decode_text, strip_ansi_and_nbsp

STANDARD_STREAM = "-"

_STDOUT_DESCRIPTOR = 1
_CHUNK_BYTES = 2**16


def read_input_text(path: str, max_bytes: int) -> str:
    """Return the text of `path`, or of standard input if `path` is `-`."""
    source = "standard input" if path == STANDARD_STREAM else path
    try:
        with _open_input(path) as file:
            content = _read_limited(file, max_bytes)
    except OSError as error:
        raise BadInput(f"cannot read {source}: {error.strerror}. Check the path.") from None
    if content is None:
        raise BadInput(f"{source} is over the limit of {max_bytes // 2**20} MiB. Split it up.")
    return strip_ansi_and_nbsp(decode_text(content, source))


def _read_limited(file: BinaryIO, max_bytes: int) -> bytes | None:
    """Return None if `file` exceeds `max_bytes`. Read in chunks, because `read(size)` allocates `size` bytes."""
    if os.fstat(file.fileno()).st_size > max_bytes:
        return None
    chunks = []
    byte_count = 0
    while chunk := file.read(_CHUNK_BYTES):
        byte_count += len(chunk)
        if byte_count > max_bytes:
            return None
        chunks.append(chunk)
        if len(chunk) < _CHUNK_BYTES:
            # On a terminal, another read would wait for a second end of file.
            break
    return b"".join(chunks)


def _open_input(path: str) -> BinaryIO:
    if path == STANDARD_STREAM:
        return open(sys.stdin.fileno(), "rb", closefd=False)
    return open(path, "rb")


def is_stdout_shared() -> bool:
    """Return whether standard output may reach a tracked file. The target of a pipe or redirection is unknown."""
    return not os.isatty(_STDOUT_DESCRIPTOR)


def write_output_text(path: str, text: str, mode: int | None = None) -> None:
    if os.path.exists(path) and not os.path.isfile(path):
        raise BadInput(f"cannot write {path}: it is not a regular file. Name a file, or - for standard output.")
    try:
        write_atomically(path, text.encode(errors="replace"), mode)
    except OSError as error:
        raise BadInput(f"cannot write {path}: {error.strerror}. Name another path.") from None
