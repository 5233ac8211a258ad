"""Parse an edited file into its edits, relative to what it showed when the editor loaded it."""

from collections import Counter
from dataclasses import dataclass

from mindsave_git.ai_state.baseline import Baseline, create_stamp_baseline, estimate_baseline
from mindsave_git.ai_state.checksums import (
    FilePart,
    compute_checksum,
    list_checksums,
    reconstruct_records,
    remove_suffixes,
    select_unshared_checksums,
    split_snapshots,
)
from mindsave_git.ai_state.edits import FileEdits, compute_edits
from mindsave_git.ai_state.versions import FileVersion, get_version_stamp, parse_version
from mindsave_git.importers.ai_state_files.layout import FileLayout, Stamp
from mindsave_git.importers.ai_state_files.parser import parse_imported_file, parse_working_copy_file
from mindsave_git.importers.ai_state_files.records import Record, get_snapshot_record
from mindsave_git.importers.result import ParseResult, SkippedInput

type RecordsByPart = dict[FilePart, list[Record]]


@dataclass(frozen=True)
class SnapshotEdit:
    old: Record
    new: Record
    # The fields and active files, one per record, that were certainly deleted.
    deleted_values: list[Record]


@dataclass(frozen=True)
class EditedFile:
    name: str
    stamp: Stamp | None
    baseline: Baseline
    checksums: set[str]
    # The edits to entries other than the snapshot. Each removed record was certainly deleted.
    edits: FileEdits
    snapshot_edits: list[SnapshotEdit]
    # The generated records of the latest version. Any other old record may be outdated.
    latest_records: list[Record]
    # The old records that the file lacks, whether or not they were certainly deleted.
    missing_records: list[Record]
    # The checksums of the baseline whose records are edited or deleted, and are no longer known.
    unknown_checksums: set[str]
    # Those of the credentials that the edits added.
    credential_kinds: list[str]
    skipped_inputs: list[SkippedInput]

    @property
    def lacks_unknown_unshared_entry(self) -> bool:
        if not self.stamp:
            return False
        return not self.unknown_checksums.isdisjoint(select_unshared_checksums(self.stamp.checksums))


def parse_edited_file(
    layout: FileLayout,
    file_name: str,
    versions: list[FileVersion],
    is_foreign: bool,
    applied_checksums: set[str] | None = None,
) -> EditedFile:
    """`versions` is ordered newest first. A file that `is_foreign` comes from git or another clone. It only adds."""
    result = ParseResult(file_name)
    new_records: RecordsByPart = {
        "generated": parse_working_copy_file(layout.generated_text, file_name, result),
        "user": parse_imported_file(layout.user_text, file_name, result),
    }
    known = _KnownRecords(file_name, versions, layout.stamp)
    baseline = _select_baseline(layout, new_records, known, is_foreign, applied_checksums)
    comparison = _Comparison(baseline)
    for part, records in new_records.items():
        comparison.compare_part(part, known.records[part] if baseline.allows_changes else [], records)
    added_credential_kinds = Counter(result.redactor.credential_kinds) - Counter(known.credential_kinds)
    return EditedFile(
        name=file_name,
        stamp=layout.stamp,
        baseline=baseline,
        checksums=comparison.new_checksums,
        edits=comparison.edits,
        snapshot_edits=comparison.snapshot_edits,
        latest_records=known.records_by_version[0] if versions else [],
        missing_records=comparison.missing_records,
        unknown_checksums=baseline.removable_checksums - comparison.old_checksums,
        credential_kinds=list(added_credential_kinds.elements()),
        skipped_inputs=[skipped for skipped in result.skipped if skipped.reason != "unfilled_template"],
    )


class _KnownRecords:
    """The records of the recent versions. Those of the version with `stamp` are first, because their ids are exact."""

    def __init__(self, file_name: str, versions: list[FileVersion], stamp: Stamp | None) -> None:
        self.latest_stamp = get_version_stamp(versions[0]) if versions else None
        self.records_by_version = [parse_version(version, file_name, ParseResult("")) for version in versions]
        self.records: RecordsByPart = {"generated": [], "user": []}
        self.credential_kinds: list[str] = []
        if not versions:
            return
        stamps = [get_version_stamp(version) for version in versions]
        base_version = versions[stamps.index(stamp) if stamp in stamps else 0]
        result = ParseResult("")
        self.records["generated"] += parse_version(base_version, file_name, result)
        for records in self.records_by_version:
            self.records["generated"] += records
        self.records["user"] += parse_imported_file(versions[0].get("user_text", ""), file_name, result)
        self.credential_kinds = result.redactor.credential_kinds + versions[0].get("user_credential_kinds", [])


def _select_baseline(
    layout: FileLayout,
    new_records: RecordsByPart,
    known: _KnownRecords,
    is_foreign: bool,
    applied_checksums: set[str] | None,
) -> Baseline:
    if layout.stamp and not is_foreign:
        is_stale = layout.stamp != known.latest_stamp
        return create_stamp_baseline(layout.stamp, applied_checksums if is_stale else None)
    if is_foreign or layout.is_marked or layout.user_text or not known.records_by_version:
        return Baseline(remove_suffixes(list_checksums(known.records["user"], "user")))
    return estimate_baseline(new_records["generated"], known.records_by_version, is_legacy=not known.latest_stamp)


class _Comparison:
    """Collects the edits of both parts of a file."""

    def __init__(self, baseline: Baseline) -> None:
        self._baseline = baseline
        self.edits = FileEdits(old_record_count=0, added=[], removed=[])
        self.snapshot_edits: list[SnapshotEdit] = []
        self.missing_records: list[Record] = []
        self.old_checksums: set[str] = set()
        self.new_checksums: set[str] = set()

    def compare_part(self, part: FilePart, known_records: list[Record], new_records: list[Record]) -> None:
        old_records = reconstruct_records(self._baseline.checksums, known_records, new_records, part)
        self.old_checksums |= remove_suffixes(list_checksums(old_records, part))
        self.new_checksums |= remove_suffixes(list_checksums(new_records, part))
        # With several versions of an entry in the baseline, an edit is compared with the one that the stamp lists.
        old_records.sort(key=lambda record: not self._is_removable(record, part))
        edits = compute_edits(_select_entries(old_records), _select_entries(new_records))
        self.edits.old_record_count += len(old_records)
        self.edits.added += edits.added
        self.edits.changed += edits.changed
        self.edits.removed += [record for record in edits.removed if self._is_removable(record, part)]
        self.missing_records += edits.removed
        self._compare_snapshots(part, get_snapshot_record(old_records), get_snapshot_record(new_records))

    def _compare_snapshots(self, part: FilePart, old_snapshot: Record, new_snapshot: Record) -> None:
        if old_snapshot == new_snapshot:
            return
        deleted_values = []
        for record in split_snapshots([old_snapshot]):
            if self._is_removable(record, part) and compute_checksum(record, part) not in self.new_checksums:
                deleted_values.append(record)
        self.snapshot_edits.append(SnapshotEdit(old_snapshot, new_snapshot, deleted_values))

    def _is_removable(self, record: Record, part: FilePart) -> bool:
        return compute_checksum(record, part) in self._baseline.removable_checksums


def _select_entries(records: list[Record]) -> list[Record]:
    """Return the distinct `records` other than the snapshot."""
    records_by_content = {record.serialize_content(): record for record in records if record.kind != "snapshot"}
    return list(records_by_content.values())
