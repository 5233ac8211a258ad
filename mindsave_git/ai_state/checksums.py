"""The checksums in a file's stamp: one for each entry, snapshot field and active file that the file shows."""

from binascii import crc32
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from typing import Literal

from mindsave_git.entries.kinds import TASK_STATUSES
from mindsave_git.entries.types import Fields
from mindsave_git.importers.ai_state_files.records import Record, TaskRecord, get_snapshot_record

# The two parts of a file can show different versions of an entry, so a checksum also covers the part.
type FilePart = Literal["generated", "user"]

# Ends the checksum of a private or global entry.
_UNSHARED_SUFFIX = "p"


def compute_checksum(record: Record, part: FilePart) -> str:
    """Ignore the date of a lesson, because it is displayed in the local time zone."""
    fields = {field: value for field, value in record.fields.items() if field != "created"}
    text = part + replace(record, fields=fields).serialize_content()
    return f"{crc32(text.encode()):08x}"


def list_checksums(records: list[Record], part: FilePart) -> list[str]:
    """Return the checksums of `records` as a stamp lists them."""
    checksums = []
    for record in split_snapshots(records):
        is_unshared_entry = record.scope_label and record.kind != "snapshot"
        suffix = _UNSHARED_SUFFIX if is_unshared_entry else ""
        checksums.append(compute_checksum(record, part) + suffix)
    return list(dict.fromkeys(checksums))


def remove_suffixes(checksums: Iterable[str]) -> set[str]:
    return {checksum.removesuffix(_UNSHARED_SUFFIX) for checksum in checksums}


def select_unshared_checksums(checksums: Iterable[str]) -> set[str]:
    return remove_suffixes(checksum for checksum in checksums if checksum.endswith(_UNSHARED_SUFFIX))


def split_snapshots(records: Iterable[Record]) -> Iterator[Record]:
    """Yield `records`, with one record for each field and each active file in place of a snapshot."""
    for record in records:
        if record.kind != "snapshot":
            yield record
            continue
        for field, value in record.fields.items():
            if isinstance(value, list):
                yield from (replace(record, fields={field: [item]}) for item in value)
            else:
                yield replace(record, fields={field: value})


def reconstruct_records(
    checksums: Collection[str], known_records: list[Record], new_records: list[Record], part: FilePart
) -> list[Record]:
    """Return the records that have one of `checksums`, as far as they are known.

    An unedited record is in `new_records`. An edited or deleted one may be in `known_records`, from recent versions.
    """
    edited_records = [record for record in new_records if compute_checksum(record, part) not in checksums]
    candidates = [*known_records, *new_records, *_list_status_variants(edited_records)]
    records_by_checksum: dict[str, Record] = {}
    for record in split_snapshots(candidates):
        checksum = compute_checksum(record, part)
        if checksum in checksums:
            records_by_checksum.setdefault(checksum, record)
    return _join_snapshot(list(records_by_checksum.values()), get_snapshot_record(new_records))


def _list_status_variants(records: list[Record]) -> Iterator[Record]:
    """Yield each task in `records` as it may have been before its checkbox or column was edited."""
    for record in records:
        if not isinstance(record, TaskRecord):
            continue
        for column in (None, *TASK_STATUSES):
            yield replace(record, column=column, is_checked=False)
            yield replace(record, column=column, is_checked=True)


def _join_snapshot(records: list[Record], new_snapshot: Record) -> list[Record]:
    """Invert `split_snapshots`. Of several values for a field, prefer that of `new_snapshot`, then the first."""
    field_records = [record for record in records if record.kind == "snapshot"]
    if not field_records:
        return records
    fields: Fields = {}
    for record in field_records:
        [(field, value)] = record.fields.items()
        if isinstance(value, list):
            fields.setdefault(field, []).extend(value)
        elif field not in fields or value == new_snapshot.fields.get(field):
            fields[field] = value
    entry_records = [record for record in records if record.kind != "snapshot"]
    return [*entry_records, replace(field_records[0], fields=fields)]
