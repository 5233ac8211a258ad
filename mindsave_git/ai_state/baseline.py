"""Determine what an edited file showed before the edit. An editor may have loaded it any number of writes ago."""

from dataclasses import dataclass, field

from mindsave_git.ai_state.checksums import list_checksums, remove_suffixes
from mindsave_git.ai_state.state import get_state_path
from mindsave_git.git.repository import Repository
from mindsave_git.importers.ai_state_files.layout import Stamp
from mindsave_git.importers.ai_state_files.records import Record
from mindsave_git.util.files import read_state_file, write_state_file

APPLIED_BUFFERS_FILE_NAME = "ai_state-applied.json"

_MAX_APPLIED_BUFFERS = 100


@dataclass(frozen=True)
class Baseline:
    # A record with one of these checksums is not an edit.
    checksums: set[str] = field(default_factory=set)
    # The file certainly showed these, so their absence is a deletion.
    removable_checksums: set[str] = field(default_factory=set)
    # Whether an edited record may change a stored entry. Otherwise it can only add one.
    allows_changes: bool = False
    # Whether every other record is certainly an edit, and not part of an unknown older version.
    is_complete: bool = False


def create_stamp_baseline(stamp: Stamp, applied_checksums: set[str] | None) -> Baseline:
    """`applied_checksums` are those of the last saved buffer with this `stamp`. Its edits are not applied again."""
    checksums = remove_suffixes(stamp.checksums)
    if applied_checksums is None:
        return Baseline(checksums, checksums, allows_changes=True, is_complete=True)
    return Baseline(checksums | applied_checksums, checksums & applied_checksums, allows_changes=True, is_complete=True)


def estimate_baseline(new_records: list[Record], records_by_version: list[list[Record]], is_legacy: bool) -> Baseline:
    """Return the baseline of a generated file without a stamp. `records_by_version` is ordered newest first.

    `is_legacy` says that the latest version had no stamp either, so the file may be that version with a line deleted.
    """
    new_checksums = remove_suffixes(list_checksums(new_records, "generated"))
    version_checksums = [remove_suffixes(list_checksums(records, "generated")) for records in records_by_version]
    latest_distance, *older_distances = [len(new_checksums ^ checksums) for checksums in version_checksums]
    if any(distance <= latest_distance for distance in older_distances):
        return Baseline(set().union(*version_checksums), allows_changes=True)
    removable_checksums = version_checksums[0] if is_legacy else set()
    return Baseline(version_checksums[0], removable_checksums, allows_changes=True, is_complete=is_legacy)


class AppliedBuffers:
    """The checksums of the text that was last saved with each stamp. An editor that does not reload saves it again."""

    def __init__(self, repository: Repository) -> None:
        self._path = get_state_path(repository, APPLIED_BUFFERS_FILE_NAME)
        self._checksums_by_key: dict[str, list[str]] = read_state_file(self._path)

    def get_checksums(self, file_name: str, stamp: Stamp) -> set[str] | None:
        checksums = self._checksums_by_key.get(_build_key(file_name, stamp))
        return None if checksums is None else set(checksums)

    def record_checksums(self, file_name: str, stamp: Stamp, checksums: set[str]) -> None:
        key = _build_key(file_name, stamp)
        self._checksums_by_key.pop(key, None)
        self._checksums_by_key[key] = sorted(checksums)
        latest_items = list(self._checksums_by_key.items())[-_MAX_APPLIED_BUFFERS:]
        write_state_file(self._path, dict(latest_items))


def _build_key(file_name: str, stamp: Stamp) -> str:
    return f"{file_name} {stamp.origin} {stamp.revision}"
