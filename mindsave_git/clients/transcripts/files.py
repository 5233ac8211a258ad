"""Find and read a client's files. A file that is missing, unreadable or damaged yields nothing."""

import glob
import json
import os
import re
import stat
lazy from collections.abc import Callable, Iterable, Iterator, Sequence
lazy from typing import BinaryIO

from mindsave_git.clients.json_fields import get_first_string, get_value
from mindsave_git.clients.transcripts.model import MemoryFile, Transcript
from mindsave_git.util.clock import parse_epoch_seconds
from mindsave_git.util.text import blank_lines
lazy from mindsave_git.clients.transcripts.model import Prompt

MAX_LINE_BYTES = 2**23
MAX_MEMORY_FILE_BYTES = 2**18

_TEXT_BLOCK_TYPES = ("", "text", "input_text")
# Clients wrap the context that they add in an element such as `<session_context>` or `<local-command-stdout>`.
_GENERATED_ELEMENT_START = r"<([a-z]+(?:[_-][a-z]+)+)[ >]"
# Front matter and the lines of an index summarize the text of a memory file.
_MEMORY_SUMMARY = r"(?m)\A---\n(?s:.*?)^---$|^[-*] \[[^\]\n]*\]\([^)\n]*\.md\).*"


def get_client_directory(variable: str, default_path: str) -> str:
    """Return the value of the environment `variable`, or else `default_path`, with `~` expanded."""
    return os.path.expanduser(os.environ.get(variable) or default_path)


def find_paths(directory: str, pattern: str) -> list[str]:
    """Return the sorted paths under `directory` that match the glob `pattern`."""
    return [os.path.join(directory, path) for path in sorted(glob.glob(pattern, root_dir=directory))]


def list_file_transcripts(paths: Iterable[str], read_prompts: Callable[[str], Iterator[Prompt]]) -> list[Transcript]:
    transcripts = []
    for path in paths:
        status = _stat_regular_file(path)
        if status:
            transcripts.append(Transcript(status.st_mtime, status.st_size, read_prompts(path)))
    return transcripts


def read_records(path: str, markers: Sequence[bytes] = (b"{",)) -> Iterator[object]:
    """Yield the record on each line of the JSON Lines file `path` that contains one of `markers`."""
    if not _stat_regular_file(path):
        return
    try:
        with open(path, "rb") as file:
            for line in _read_bounded_lines(file):
                if any(marker in line for marker in markers):
                    yield parse_record(line)
    except OSError:
        return


def _read_bounded_lines(file: BinaryIO) -> Iterator[bytes]:
    """Skip each line of more than `MAX_LINE_BYTES` without holding it in memory."""
    is_line_start = True
    while chunk := file.readline(MAX_LINE_BYTES):
        is_line_end = chunk.endswith(b"\n") or len(chunk) < MAX_LINE_BYTES
        if is_line_start and is_line_end:
            yield chunk
        is_line_start = is_line_end


def read_first_record(path: str) -> object:
    for record in read_records(path):
        return record
    return None


def parse_record(content: str | bytes) -> object:
    """Return None if `content` is not valid JSON."""
    try:
        return json.loads(content)
    except ValueError, RecursionError:
        return None


def read_small_text(path: str) -> str:
    """Return "" unless `path` is a readable UTF-8 file of at most `MAX_MEMORY_FILE_BYTES`."""
    status = _stat_regular_file(path)
    if not status or status.st_size > MAX_MEMORY_FILE_BYTES:
        return ""
    try:
        with open(path, encoding="utf-8-sig") as file:
            return file.read()
    except OSError, UnicodeDecodeError:
        return ""


def read_memory_files(directory: str, pattern: str = "*.md") -> list[MemoryFile]:
    """Read the files that match `pattern`. Blank their summaries, which would repeat each instruction."""
    memory_files = []
    for path in find_paths(directory, pattern):
        text = re.sub(_MEMORY_SUMMARY, lambda match: blank_lines(match[0]), read_small_text(path))
        if text:
            memory_files.append(MemoryFile(path, text, get_modification_time(path)))
    return memory_files


def join_user_text(content: object) -> str:
    """Join the text of a message's `content`, a string or a list of blocks, without the blocks that a client added."""
    blocks = content if isinstance(content, list) else [{"text": content}]
    texts = []
    for block in blocks:
        text = get_first_string(block, "text").strip()
        if text and get_first_string(block, "type") in _TEXT_BLOCK_TYPES and not _is_generated_markup(text):
            texts.append(text)
    return "\n\n".join(texts)


def _is_generated_markup(text: str) -> bool:
    """Return whether `text` starts with a client's element and has no text after its last element."""
    return bool(re.match(_GENERATED_ELEMENT_START, text)) and text.endswith(">")


def get_record_time(record: object, path: str) -> float:
    """Return the `timestamp` of `record`, ISO 8601 or epoch milliseconds, or else the modification time of `path`."""
    timestamp = get_value(record, "timestamp")
    try:
        if isinstance(timestamp, int | float):
            return timestamp / 1000
        return parse_epoch_seconds(str(timestamp))
    except ValueError, OverflowError:
        return get_modification_time(path)


def get_modification_time(path: str) -> float:
    status = _stat_regular_file(path)
    return status.st_mtime if status else 0


def _stat_regular_file(path: str) -> os.stat_result | None:
    try:
        status = os.stat(path)
    except OSError, ValueError:
        return None
    return status if stat.S_ISREG(status.st_mode) else None
