"""Apply purge records to a history."""

from dataclasses import dataclass, field

from mindsave_git.errors import BadInput
from mindsave_git.git.repository import Repository
from mindsave_git.git.rewrite import ExportedCommit, export_history, import_history
from mindsave_git.storage.entry_files import read_manifest
from mindsave_git.sync.purging.entry_filter import remove_entry
from mindsave_git.sync.purging.records import EntryRecord, PurgeRecord, TextRecord, parse_records, sort_records
from mindsave_git.sync.purging.text_records import PurgedText, recover_text

type PurgedTexts = dict[TextRecord, PurgedText]


@dataclass
class FilterResult:
    removed_count: int = 0
    redacted_paths: set[str] = field(default_factory=set)


def apply_records(commits: list[ExportedCommit], records: list[PurgeRecord], texts: PurgedTexts) -> FilterResult:
    """Modify `commits`. A text that is not in `texts` is recovered from `commits` if possible, and added."""
    # An earlier record can remove the position of a later one, or change the value to what that one describes.
    _recover_texts(commits, records, texts)
    result = FilterResult()
    for record in sort_records(records):
        if isinstance(record, EntryRecord):
            result.removed_count += remove_entry(commits, record)
            continue
        if result.removed_count or result.redacted_paths:
            _recover_texts(commits, [record], texts)
        if record in texts:
            result.redacted_paths |= texts[record].filter.redact_history(commits)
    return result


def _recover_texts(commits: list[ExportedCommit], records: list[PurgeRecord], texts: PurgedTexts) -> None:
    for record in records:
        if isinstance(record, TextRecord) and record not in texts:
            purged_text = recover_text(commits, record)
            if purged_text:
                texts[record] = purged_text


class MergeFilter:
    """Filters both sides of a merge, so that a commit with purged content never becomes an ancestor of the result."""

    def __init__(self, repository: Repository, record_lines: list[str]) -> None:
        """`record_lines` is the union of the `purged` lists of both sides."""
        self.texts: PurgedTexts = {}
        self._repository = repository
        self._records = parse_records(record_lines)

    def filter_side(self, tip: str, own_lines: list[str], other_tip: str | None) -> tuple[str, FilterResult]:
        """Return the new tip of a history whose manifest has `own_lines`, and what was removed from it."""
        own_records = set(parse_records(own_lines))
        records = [record for record in self._records if record not in own_records]
        records += self._find_ignored_records(tip, other_tip, own_records)
        if not records:
            return tip, FilterResult()
        commits = export_history(self._repository, tip)
        result = apply_records(commits, records, self.texts)
        return import_history(self._repository, commits), result

    def _find_ignored_records(self, tip: str, other_tip: str | None, own_records: set[PurgeRecord]) -> list[TextRecord]:
        """Return the text records that `tip` has and violates. Release 0.1.0 copies them without applying them."""
        text_records = [record for record in self._records if isinstance(record, TextRecord) and record in own_records]
        if not text_records:
            return []
        unshared_commits = export_history(self._repository, tip, other_tip)
        ignored_records = []
        for record in text_records:
            purged_text = self._recover_unpurged_text(unshared_commits, record)
            if purged_text:
                self.texts[record] = purged_text
                ignored_records.append(record)
        return ignored_records

    def _recover_unpurged_text(self, commits: list[ExportedCommit], record: TextRecord) -> PurgedText | None:
        """Ignore the commits that have `record`, because their author stored the text again after the purge."""

        def lacks_record(oid: str) -> bool:
            try:
                return record not in parse_records(read_manifest(self._repository, oid)["purged"])
            except BadInput:
                return True

        return recover_text(commits, record, lacks_record)
