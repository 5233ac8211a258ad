"""Match the records of an edited file with those of an earlier version, to find what was added, changed or removed."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from typing import NamedTuple

from mindsave_git.entries.kinds import IDENTITY_FIELDS, get_name_field
from mindsave_git.importers.ai_state_files.records import Record
from mindsave_git.util.text import normalize_for_comparison

# Receives an old and a new record of the same kind.
type ScoreFunction = Callable[[Record, Record], float]

# With more unmatched pairs than this, changed records are not searched for, and count as removed and added.
MAX_COMPARED_PAIRS = 40_000

_MIN_MATCH_SCORE = 0.6
_MAX_COMPARED_TEXT_LENGTH = 300


class ChangedRecord(NamedTuple):
    old: Record
    new: Record


@dataclass
class FileEdits:
    old_record_count: int
    added: list[Record]
    removed: list[Record]
    changed: list[ChangedRecord] = field(default_factory=list)

    @property
    def edit_count(self) -> int:
        return len(self.added) + len(self.changed) + len(self.removed)

    @property
    def is_mostly_removed(self) -> bool:
        """Whether more than half of the old records are gone, as in a file that was emptied or replaced."""
        return 2 * len(self.removed) > self.old_record_count


def compute_edits(old_records: list[Record], new_records: list[Record]) -> FileEdits:
    """Match equal records first, then records with an equal field, then records with similar text."""
    added_records = _subtract_records(new_records, old_records)
    edits = FileEdits(len(old_records), added_records, removed=_subtract_records(old_records, new_records))
    for compute_score in (_count_equal_fields, _compute_text_similarity):
        if len(edits.added) * len(edits.removed) <= MAX_COMPARED_PAIRS:
            _match_changed_records(edits, compute_score)
    return edits


def _subtract_records(records: list[Record], other_records: list[Record]) -> list[Record]:
    """Return the multiset difference, in the order of `records`."""
    other_counts = Counter(record.serialize_content() for record in other_records)
    remaining_records = []
    for record in records:
        content = record.serialize_content()
        other_counts[content] -= 1
        if other_counts[content] < 0:
            remaining_records.append(record)
    return remaining_records


def _match_changed_records(edits: FileEdits, compute_score: ScoreFunction) -> None:
    """Move each added record that matches a removed record, and that removed record, to `edits.changed`."""
    unmatched_records = []
    for new_record in edits.added:
        match_index = _find_best_match(edits.removed, new_record, compute_score)
        if match_index is None:
            unmatched_records.append(new_record)
        else:
            old_record = edits.removed.pop(match_index)
            edits.changed.append(ChangedRecord(old_record, new_record))
    edits.added = unmatched_records


def _find_best_match(old_records: list[Record], new_record: Record, compute_score: ScoreFunction) -> int | None:
    """Return the index of the first old record with the highest score, or None if no score is high enough."""
    best_index = None
    best_score = 0.0
    for index, old_record in enumerate(old_records):
        if old_record.kind != new_record.kind:
            continue
        score = compute_score(old_record, new_record)
        if score >= _MIN_MATCH_SCORE and score > best_score:
            best_index = index
            best_score = score
    return best_index


def _count_equal_fields(old_record: Record, new_record: Record) -> float:
    """Count the non-empty identifying fields that are equal."""
    equal_count = 0
    for field_name in ("label", "content", "created", get_name_field(old_record.kind)):
        old_value = old_record.fields.get(field_name, "")
        new_value = new_record.fields.get(field_name, "")
        if old_value and normalize_for_comparison(old_value) == normalize_for_comparison(new_value):
            equal_count += 1
    return equal_count


def _compute_text_similarity(old_record: Record, new_record: Record) -> float:
    """Return a ratio from 0 to 1. A failure with another name, or a task with another label, is another entry."""
    if old_record.kind == "failure":
        return 0
    if old_record.fields.get("label") and new_record.fields.get("label"):
        return 0
    matcher = SequenceMatcher(a=_get_identity_text(old_record), b=_get_identity_text(new_record), autojunk=False)
    return matcher.ratio()


def _get_identity_text(record: Record) -> str:
    values = [record.fields.get(field_name, "") for field_name in IDENTITY_FIELDS[record.kind]]
    return " ".join(values)[:_MAX_COMPARED_TEXT_LENGTH]
