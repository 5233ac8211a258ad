"""An in-memory copy of a vector cache, which is updated incrementally."""

import os

import numpy

from mindsave_git.search.semantic.cache import VectorCache
from mindsave_git.search.semantic.model import Vectors


class VectorMatrix:
    """One row for each passage. The rows of a changed or removed entry are set to zero, and match no query."""

    _file_id: str
    _revision: str
    _sequence: int

    def __init__(self, path: str, dimension_count: int) -> None:
        self._path = path
        self._dimension_count = dimension_count
        self._clear_rows()

    def load_changes(self) -> None:
        """Read what any process has written to the cache file since the last call."""
        if not os.path.exists(self._path):
            self._clear_rows()
            return
        with VectorCache(self._path) as cache:
            file_id = cache.get_file_id()
            if file_id != self._file_id:
                self._clear_rows()
                self._file_id = file_id
            revision = cache.get_revision()
            if revision == self._revision:
                return
            for sequence, entry_id, data in cache.iter_rows_after(self._sequence):
                self._put_entry(entry_id, data)
                self._sequence = sequence
            if cache.count_entries() != len(self._rows_by_id):
                for entry_id in self._rows_by_id.keys() - cache.list_entry_ids():
                    self._remove_entry(entry_id)
            self._revision = revision

    def find_nearest(self, query_vector: Vectors, min_similarity: float, passage_limit: int) -> dict[str, float]:
        """Return the cosine similarity of the entries that own the `passage_limit` nearest passages, by id."""
        # `einsum` uses one thread. The thread pool of BLAS would compete with that of torch.
        similarities = numpy.einsum("ij,j->i", self._vectors[: len(self._ids_by_row)], query_vector)
        rows = numpy.flatnonzero(similarities >= min_similarity)
        if len(rows) > passage_limit:
            rows = rows[numpy.argpartition(similarities[rows], -passage_limit)[-passage_limit:]]
        ascending_rows = rows[numpy.argsort(similarities[rows])]
        return {self._ids_by_row[row]: float(similarities[row]) for row in ascending_rows}

    def compute_similarity(self, query_vector: Vectors, entry_id: str) -> float | None:
        """Return the cosine similarity of the entry's nearest passage, or None if it has no vectors."""
        rows = self._rows_by_id.get(entry_id)
        if not rows:
            return None
        return float((self._vectors[rows] @ query_vector).max())

    def _clear_rows(self) -> None:
        self._file_id = ""
        self._revision = ""
        self._sequence = 0
        self._vectors = numpy.zeros((0, self._dimension_count), dtype=numpy.float32)
        self._ids_by_row: list[str] = []
        self._rows_by_id: dict[str, slice] = {}

    def _put_entry(self, entry_id: str, data: bytes) -> None:
        self._remove_entry(entry_id)
        entry_vectors = numpy.frombuffer(data, dtype=numpy.float32).reshape(-1, self._dimension_count)
        start = len(self._ids_by_row)
        end = start + len(entry_vectors)
        if end > len(self._vectors):
            larger_vectors = numpy.zeros((2 * end, self._dimension_count), dtype=numpy.float32)
            larger_vectors[:start] = self._vectors[:start]
            self._vectors = larger_vectors
        self._vectors[start:end] = entry_vectors
        self._ids_by_row += [entry_id] * len(entry_vectors)
        self._rows_by_id[entry_id] = slice(start, end)

    def _remove_entry(self, entry_id: str) -> None:
        rows = self._rows_by_id.pop(entry_id, None)
        if rows:
            self._vectors[rows] = 0
