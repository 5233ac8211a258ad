"""Find and score the entries that contain translations of a query's terms, with a bounded number of rows for each."""

lazy from collections.abc import Sequence

from mindsave_git.index.keys import build_language_filter
from mindsave_git.search.bm25 import MAX_ROWS_PER_TERM, compute_idf, estimate_document_frequency, saturate_frequency
lazy from mindsave_git.index.entry_index import EntryIndex
lazy from mindsave_git.search.translation.terms import TranslatedTerm

# The factor for each English word or Chinese character of the query. A direct match also gets a proximity bonus.
_TRANSLATION_WEIGHTS = {"chinese": 1.5, "english": 1.2}
_MAX_CONJUNCTION_TERMS = 3


class TranslationSearch:
    """The translated terms that occur in `indexes`, with their weights and rows."""

    def __init__(
        self, indexes: list[EntryIndex], terms: list[TranslatedTerm], frequencies: dict[str, float], entry_count: int
    ) -> None:
        """`frequencies` has the document frequency of each untranslated term among the `entry_count` entries."""
        self._idfs: dict[TranslatedTerm, float] = {}
        self._rows: dict[tuple[EntryIndex, TranslatedTerm], list[int]] = {}
        for term in terms:
            frequency = 0.0
            for index in indexes:
                self._rows[index, term] = _find_rows(index, [term], (), MAX_ROWS_PER_TERM)
                frequency += estimate_document_frequency(index, self._rows[index, term])
            if frequency:
                # A word that is common in the query's language is not specific in a few entries of the other one.
                frequency += min(frequencies[source_term] for source_term in term.source_terms)
                self._idfs[term] = compute_idf(frequency, entry_count)

    def compute_term_weights(self) -> dict[str, float]:
        """Return the inverse document frequency of each query term, as estimated from its best translations."""
        weights: dict[str, float] = {}
        for term, idf in self._idfs.items():
            for source_term in term.source_terms:
                weights.setdefault(source_term, idf)
        return weights

    def select_candidates(self, index: EntryIndex, filter_tokens: Sequence[str], limit: int) -> list[int]:
        """Return the `limit` rows of `index` whose translated terms have the greatest total weight."""
        terms = [term for term in self._idfs if self._rows[index, term]]
        terms.sort(key=self._get_weight, reverse=True)
        rows_by_term = {term: set(self._rows[index, term]) for term in terms}
        if filter_tokens:
            rows_by_term = {term: set(_find_rows(index, [term], filter_tokens, MAX_ROWS_PER_TERM)) for term in terms}
        for conjunction in _list_conjunctions(terms):
            if any(len(rows_by_term[term]) >= MAX_ROWS_PER_TERM for term in conjunction):
                row_ids = _find_rows(index, conjunction, filter_tokens, limit)
                for term in conjunction:
                    rows_by_term[term].update(row_ids)
        scores: dict[int, float] = {}
        counted_rows: dict[str, set[int]] = {}
        for term in terms:
            weight = self._get_weight(term)
            for scored_term in term.scored_terms:
                counted_row_ids = counted_rows.setdefault(scored_term, set())
                for row_id in rows_by_term[term] - counted_row_ids:
                    scores[row_id] = scores.get(row_id, 0) + weight
                counted_row_ids |= rows_by_term[term]
        return sorted(sorted(scores, reverse=True), key=scores.__getitem__, reverse=True)[:limit]

    def score_text(self, text: str, length_norm: float) -> tuple[float, set[str]]:
        """Return the BM25 score of the translations in the search text `text`, and the query terms that they cover.

        Each query term counts once, with its best translation, and not at all if `text` has it untranslated.
        """
        languages = [language for language in _TRANSLATION_WEIGHTS if build_language_filter(language) in text]
        scores: dict[str, float] = {}
        covered_terms: set[str] = set()
        for term in self._idfs:
            if term.language not in languages:
                continue
            frequency = sum([text.count(f" {phrase} ") for phrase in term.phrases])
            if not frequency or all(f" {source_term} " in text for source_term in term.source_terms):
                continue
            score = self._get_weight(term) * saturate_frequency(frequency, length_norm)
            for scored_term in term.scored_terms:
                scores[scored_term] = max(score, scores.get(scored_term, 0))
            covered_terms.update(term.source_terms, term.scored_terms)
        return sum(scores.values()), covered_terms

    def _get_weight(self, term: TranslatedTerm) -> float:
        return self._idfs[term] * term.confidence * _TRANSLATION_WEIGHTS[term.language]


def _list_conjunctions(terms: list[TranslatedTerm]) -> list[list[TranslatedTerm]]:
    """A truncated row list can miss entries that have several terms, so combine the first terms that do not overlap."""
    distinct_terms: list[TranslatedTerm] = []
    used_terms: set[str] = set()
    for term in terms:
        if used_terms.isdisjoint(term.scored_terms) and term.language == terms[0].language:
            distinct_terms.append(term)
            used_terms.update(term.scored_terms)
    return [distinct_terms[:size] for size in range(2, min(len(distinct_terms), _MAX_CONJUNCTION_TERMS) + 1)]


def _find_rows(index: EntryIndex, terms: list[TranslatedTerm], filter_tokens: Sequence[str], limit: int) -> list[int]:
    """Return the rows in the target language that have a translation of each of `terms`."""
    language_filter = build_language_filter(terms[0].language)
    if not index.get_count(language_filter):
        return []
    return index.find_rows_with_alternatives([term.phrases for term in terms], [language_filter, *filter_tokens], limit)
