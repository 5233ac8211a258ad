"""The BM25 formulas, for row lists of bounded length."""

import math

from mindsave_git.index.keys import SEARCHABLE_COUNTER
lazy from mindsave_git.index.entry_index import EntryIndex

MAX_ROWS_PER_TERM = 200

_K1 = 1.2
_B = 0.75


def estimate_document_frequency(index: EntryIndex, row_ids: list[int]) -> float:
    """Count the entries with a term. If its `row_ids` are truncated, extrapolate from their density."""
    if len(row_ids) < MAX_ROWS_PER_TERM:
        return len(row_ids)
    row_id_span = max(row_ids) - min(row_ids) + 1
    return max(len(row_ids), index.get_count(SEARCHABLE_COUNTER) * len(row_ids) / row_id_span)


def compute_idf(document_frequency: float, entry_count: int) -> float:
    return math.log(1 + (max(entry_count - document_frequency, 0) + 0.5) / (document_frequency + 0.5))


def compute_length_norm(text: str, average_length: float) -> float:
    return _K1 * (1 - _B + _B * text.count(" ") / average_length)


def saturate_frequency(term_frequency: int, length_norm: float) -> float:
    return term_frequency * (_K1 + 1) / (term_frequency + length_norm)
