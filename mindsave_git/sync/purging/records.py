"""The lines of the manifest's `purged` list.

Release 0.1.0 reads the first word of a line as the hash of an id, and keeps the whole line through its merges.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple

from mindsave_git.entries.ids import compute_digest
from mindsave_git.sync.purging.versions import normalize_timestamp
from mindsave_git.util.clock import create_timestamp, format_epoch_seconds, is_supported_timestamp, parse_epoch_seconds

# Stands for the `created` field of a file that has no valid one.
UNKNOWN_CREATION_TIME = "-"

_ID_HASH_LENGTH = 32
_TIME_STEP_SECONDS = 0.001
_ENTRY_RECORD = re.compile(r"([0-9a-f]{32})(?: (\S+)(?: ([a-z]+) (\S+))?)?(?: .*)?")
_TEXT_RECORD = re.compile(r"text (\S+) ([0-9a-f]{32}) ([0-9a-f]{32})(.*)")
_LOCATOR = re.compile(r" ([^\s,]+),(\d{1,9}),(\d{1,9}),(\d{1,9})")


class EntryRecord(NamedTuple):
    """Purges the entry of one `kind`, id and `created` time. Release 0.1.0 wrote neither `kind` nor `created`."""

    id_hash: str
    time: str
    kind: str
    created: str

    def format_line(self) -> str:
        return " ".join(self)


class Locator(NamedTuple):
    """The position of a purged text in a value of `value_length` characters. `anchor` selects the file or commit."""

    anchor: str
    start: int
    end: int
    value_length: int


class TextRecord(NamedTuple):
    """Purges a text. A clone reads the text from its own history at one of `locators`, and checks it by `verifier`."""

    time: str
    salt: str
    verifier: str
    locators: tuple[Locator, ...]

    def format_line(self) -> str:
        locators = [",".join(map(str, locator)) for locator in self.locators]
        return " ".join(["text", self.time, self.salt, self.verifier, *locators])


type PurgeRecord = EntryRecord | TextRecord


def compute_id_hash(entry_id: str) -> str:
    return compute_digest(entry_id, _ID_HASH_LENGTH)


def parse_records(lines: Iterable[str]) -> list[PurgeRecord]:
    """Return the records in the order in which they apply. Omit a line of an unknown form."""
    records: list[PurgeRecord] = []
    for line in sorted(lines):
        entry_match = _ENTRY_RECORD.fullmatch(line)
        text_match = _TEXT_RECORD.fullmatch(line)
        if entry_match:
            id_hash, time, kind, created = entry_match.groups("")
            records.append(EntryRecord(id_hash, normalize_timestamp(time), kind, created))
        elif text_match:
            time, salt, verifier, locator_text = text_match.groups()
            locators = [Locator(anchor, *map(int, numbers)) for anchor, *numbers in _LOCATOR.findall(locator_text)]
            records.append(TextRecord(normalize_timestamp(time), salt, verifier, tuple(locators)))
    return sort_records(records)


def sort_records(records: Iterable[PurgeRecord]) -> list[PurgeRecord]:
    """Order by time. In one purge the entry comes first, because redacting its text could change its id."""
    return sorted(records, key=lambda record: (record.time, isinstance(record, TextRecord)))


def create_later_timestamp(timestamps: Iterable[str]) -> str:
    """Return the current time, or a time after all of `timestamps` if another clock was ahead."""
    current_time = create_timestamp()
    latest_time = max(timestamps, default="")
    if latest_time < current_time:
        return current_time
    later_time = format_epoch_seconds(parse_epoch_seconds(latest_time) + _TIME_STEP_SECONDS)
    return later_time if is_supported_timestamp(later_time) else latest_time
