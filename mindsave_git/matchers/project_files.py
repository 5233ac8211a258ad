"""Read a file that a check needs in addition to the action."""

import os

_MAX_TEXT_FILE_BYTES = 2**20


def read_text_file(path: str) -> str:
    """Return at most the first 1 MiB of `path`, or "" unless it is a readable regular file."""
    if not os.path.isfile(path):
        return ""
    try:
        with open(path, "rb") as file:
            return file.read(_MAX_TEXT_FILE_BYTES).decode(errors="replace")
    except OSError:
        return ""
