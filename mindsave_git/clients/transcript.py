"""Read records from the end of a JSON Lines transcript, at a cost that does not depend on its size."""

import json
import os
lazy from collections.abc import Callable, Iterator, Sequence

SHORT_TAIL_BYTES = 2**16
LONG_TAIL_BYTES = 2**20

_MAX_PARSED_LINES = 20


def find_latest_count(path: str, markers: Sequence[bytes], get_count: Callable[[object], int]) -> int:
    """Return the first non-zero result of `get_count` on the latest records that contain a marker, or 0."""
    for record in read_latest_records(path, markers):
        count = get_count(record)
        if count:
            return count
    return 0


def read_latest_records(
    path: str, markers: Sequence[bytes], tail_sizes: Sequence[int] = (SHORT_TAIL_BYTES, LONG_TAIL_BYTES)
) -> Iterator[object]:
    """Yield the records whose line contains one of `markers`, newest first, from each of `tail_sizes` in turn."""
    if not os.path.isfile(path):
        return
    for tail_size in tail_sizes:
        with open(path, "rb") as file:
            file_size = os.fstat(file.fileno()).st_size
            file.seek(max(0, file_size - tail_size))
            tail = file.read(tail_size)
        yield from _parse_marked_lines(tail, markers)
        if file_size <= tail_size:
            return


def _parse_marked_lines(tail: bytes, markers: Sequence[bytes]) -> Iterator[object]:
    line_start = len(tail)
    for _ in range(_MAX_PARSED_LINES):
        marker_offset = max(tail.rfind(marker, 0, line_start) for marker in markers)
        if marker_offset < 0:
            return
        line_start = tail.rfind(b"\n", 0, marker_offset) + 1
        line, _, _ = tail[line_start:].partition(b"\n")
        try:
            yield json.loads(line)
        except ValueError, RecursionError:
            # The line starts before `tail`, or the client is still writing it.
            continue
