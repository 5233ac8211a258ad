"""What the readers of every client return."""

from collections.abc import Iterator
from typing import NamedTuple


class Prompt(NamedTuple):
    text: str
    # The client's working directory when the user sent the prompt.
    directory: str
    # A resumed or forked session copies earlier prompts with their `message_id`. It is "" if the client has none.
    message_id: str
    epoch_seconds: float


class Transcript(NamedTuple):
    """One session. It is read only when `prompts` is iterated, oldest first."""

    modified_epoch_seconds: float
    size_bytes: int
    prompts: Iterator[Prompt]


class MemoryFile(NamedTuple):
    path: str
    text: str
    modified_epoch_seconds: float
