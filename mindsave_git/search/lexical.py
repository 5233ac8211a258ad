"""BM25 search over several indexes, at a cost that does not grow with their size.

The ranking of FTS5 visits every match, and its scores from two databases are not comparable. So FTS5 only lists a
bounded number of rows for each term, and this module scores the best candidates among them.
"""

lazy from collections.abc import Sequence
lazy from typing import Literal

from mindsave_git.index.entry_index import EntryIndex
from mindsave_git.index.keys import NAME_TOKEN_PREFIX, SEARCHABLE_COUNTER, TOKEN_COUNTER, build_language_filter
from mindsave_git.index.tokenizer import is_single_character, tokenize_query
from mindsave_git.search.bm25 import (
    MAX_ROWS_PER_TERM,
    compute_idf,
    compute_length_norm,
    estimate_document_frequency,
    saturate_frequency,
)
lazy from mindsave_git.entries.types import Entry
lazy from mindsave_git.index.languages import Language
lazy from mindsave_git.search.translation.matching import TranslationSearch
lazy from mindsave_git.search.translation.terms import translate_query

# `cached` translates only if the translation table exists. `build` creates it, which is too slow for a hook.
type TranslationMode = Literal["off", "cached", "build"]

MAX_QUERY_TERMS = 48
_MAX_QUICK_TERMS = 8
_MIN_SCORED_ROWS = 40
_EXTRA_RERANKED_ROWS = 5
_NAME_BONUS = 0.5
# One Chinese character is less specific than a bigram.
_SINGLE_CHARACTER_WEIGHT = 0.5
_PROXIMITY_BONUS = 0.5
_PROXIMITY_WINDOW_LENGTH = 120
_MAX_OCCURRENCES_PER_TERM = 8


class LexicalMatch:
    """An entry, its BM25 score including translations, and the query terms that it has, directly or translated."""

    def __init__(self, entry: Entry, score: float, covered_terms: set[str], translated_terms: set[str]) -> None:
        self.entry = entry
        self.score = score
        self.covered_terms = covered_terms
        # The subset of `covered_terms` that the entry has only in translation.
        self.translated_terms = translated_terms


class LexicalResult:
    """The matches, best first, and the inverse document frequency of each query term that occurs in any language."""

    def __init__(self, matches: list[LexicalMatch], term_weights: dict[str, float]) -> None:
        self.matches = matches
        self.term_weights = term_weights
        # Dividing a score by this makes it comparable between queries.
        self.total_weight = sum(term_weights.values())


def search_indexes(
    indexes: list[EntryIndex],
    query: str,
    limit: int,
    filter_tokens: Sequence[str] = (),
    quick: bool = False,
    translation: TranslationMode = "off",
) -> list[tuple[float, Entry]]:
    """Return only the scores and entries of `find_lexical_matches`."""
    result = find_lexical_matches(indexes, query, limit, filter_tokens, quick, translation)
    return [(match.score, match.entry) for match in result.matches]


def find_lexical_matches(
    indexes: list[EntryIndex],
    query: str,
    limit: int,
    filter_tokens: Sequence[str] = (),
    quick: bool = False,
    translation: TranslationMode = "off",
) -> LexicalResult:
    """Return the `limit` best matches. A `quick` search uses fewer terms and scores fewer entries."""
    terms = sorted(tokenize_query(query), key=is_single_character)
    terms = terms[: _MAX_QUICK_TERMS if quick else MAX_QUERY_TERMS]
    if filter_tokens:
        indexes = [index for index in indexes if index.find_rows_with_tokens(list(filter_tokens), limit=1)]
    searches = [_IndexSearch(index, terms, filter_tokens, quick) for index in indexes]
    entry_count = sum(index.get_count(SEARCHABLE_COUNTER) for index in indexes)
    if not terms or not entry_count:
        return LexicalResult([], {})
    frequencies = {term: sum(search.estimate_document_frequency(term) for search in searches) for term in terms}
    weights = _compute_term_weights(frequencies, entry_count)
    translation_search = None
    languages = [] if translation == "off" else list_target_languages(indexes, query)
    if languages:
        translated_terms = translate_query(query, terms, languages, build=translation == "build")
        translation_search = TranslationSearch(indexes, translated_terms, frequencies, entry_count)
    average_length = sum(index.get_count(TOKEN_COUNTER) for index in indexes) / entry_count
    candidate_limit = 2 * limit if quick else max(_MIN_SCORED_ROWS, 2 * limit)
    rows = []
    for index, search in zip(indexes, searches, strict=True):
        row_ids = search.select_candidates(weights, candidate_limit)
        if translation_search:
            row_ids += translation_search.select_candidates(index, filter_tokens, candidate_limit)
        for row_id, text in index.get_search_texts(row_ids).items():
            rows.append(_ScoredRow(index, row_id, text, weights, average_length, translation_search))
    best_rows = _select_best_rows(rows, weights, limit)
    if translation_search:
        weights = translation_search.compute_term_weights() | weights
    return LexicalResult(_load_matches(best_rows, weights), weights)


def list_target_languages(indexes: list[EntryIndex], query: str) -> list[Language]:
    """Return the languages that `indexes` have and that a part of `query` is not written in."""
    languages: list[Language] = []
    if any("\u4e00" <= character <= "\u9fff" for character in query):
        languages.append("english")
    if any("a" <= character <= "z" for character in query.lower()):
        languages += ["chinese", "traditional"]
    return [language for language in languages if _has_language(indexes, language)]


def _has_language(indexes: list[EntryIndex], language: Language) -> bool:
    return any(index.get_count(build_language_filter(language)) for index in indexes)


class _ScoredRow:
    def __init__(
        self,
        index: EntryIndex,
        row_id: int,
        text: str,
        weights: dict[str, float],
        average_length: float,
        translation_search: TranslationSearch | None,
    ) -> None:
        self.index = index
        self.row_id = row_id
        self.text = text
        length_norm = compute_length_norm(text, average_length)
        self.score = _compute_bm25(text, weights, length_norm)
        self.translated_terms: set[str] = set()
        if translation_search:
            translation_score, self.translated_terms = translation_search.score_text(text, length_norm)
            self.score += translation_score


def _select_best_rows(rows: list[_ScoredRow], weights: dict[str, float], limit: int) -> list[_ScoredRow]:
    """Add the proximity bonus to the top `rows`, and return the `limit` best. Of equal rows, a later index is first."""
    # The index has no token positions, so a candidate can have the tokens of a translation but not the phrase.
    rows = [row for row in reversed(rows) if row.score]
    rows.sort(key=lambda row: (row.score, row.row_id), reverse=True)
    del rows[limit + _EXTRA_RERANKED_ROWS :]
    for row in rows:
        row.score += _PROXIMITY_BONUS * _compute_best_window_weight(row.text, weights)
    rows.sort(key=lambda row: (row.score, row.row_id), reverse=True)
    return rows[:limit]


class _IndexSearch:
    """The rows that one index has for the terms of a query."""

    def __init__(self, index: EntryIndex, terms: list[str], filter_tokens: Sequence[str], quick: bool) -> None:
        self._index = index
        self._filter_tokens = filter_tokens
        self._quick = quick
        self._rows_by_term = {term: index.find_rows_with_tokens([term], MAX_ROWS_PER_TERM) for term in terms}
        # A shared single character does not select an entry, unless the query has no other terms.
        self._significant_terms = [term for term in terms if not is_single_character(term)] or terms

    def estimate_document_frequency(self, term: str) -> float:
        return estimate_document_frequency(self._index, self._rows_by_term[term])

    def select_candidates(self, weights: dict[str, float], limit: int) -> list[int]:
        """Return the `limit` rows whose terms have the greatest total weight."""
        terms = [term for term in self._significant_terms if self._rows_by_term[term]]
        terms.sort(key=lambda term: -weights[term])
        candidate_scores: dict[int, float] = {}
        truncated_terms = set()
        for term in terms:
            row_ids = self._find_rows([term], MAX_ROWS_PER_TERM) if self._filter_tokens else self._rows_by_term[term]
            if len(row_ids) == MAX_ROWS_PER_TERM:
                truncated_terms.add(term)
            name_row_ids = []
            if not self._quick and len(row_ids) > limit:
                name_row_ids = self._find_rows([NAME_TOKEN_PREFIX + term], limit)
            # A term in the name counts twice.
            for row_id in [*{*row_ids, *name_row_ids}, *name_row_ids]:
                candidate_scores[row_id] = candidate_scores.get(row_id, 0) + weights[term]
        for conjunction in self._list_conjunctions(terms, truncated_terms):
            total_weight = sum(weights[term] for term in conjunction)
            for row_id in self._find_rows(conjunction, limit):
                candidate_scores[row_id] = max(candidate_scores.get(row_id, 0), total_weight)
        return sorted(candidate_scores, key=lambda row_id: (candidate_scores[row_id], row_id), reverse=True)[:limit]

    def _list_conjunctions(self, terms: list[str], truncated_terms: set[str]) -> list[list[str]]:
        """A truncated row list can miss entries that have several terms, so query the rarest terms together."""
        sizes = {2, 3} if self._quick else {2, 3, len(terms)}
        conjunctions = [terms[:size] for size in sizes if 1 < size <= len(terms)]
        return [conjunction for conjunction in conjunctions if not truncated_terms.isdisjoint(conjunction)]

    def _find_rows(self, tokens: list[str], limit: int) -> list[int]:
        return self._index.find_rows_with_tokens([*tokens, *self._filter_tokens], limit)


def _compute_term_weights(frequencies: dict[str, float], entry_count: int) -> dict[str, float]:
    """Return the inverse document frequency of each term that occurs."""
    weights = {}
    for term, frequency in frequencies.items():
        if not frequency:
            continue
        weights[term] = compute_idf(frequency, entry_count)
        if is_single_character(term):
            weights[term] *= _SINGLE_CHARACTER_WEIGHT
    return weights


def _compute_bm25(text: str, weights: dict[str, float], length_norm: float) -> float:
    term_scores = []
    for term, weight in weights.items():
        frequency = text.count(f" {term} ")
        if not frequency:
            continue
        term_score = saturate_frequency(frequency, length_norm)
        if f" {NAME_TOKEN_PREFIX}{term} " in text:
            term_score += _NAME_BONUS
        term_scores.append(weight * term_score)
    return sum(term_scores)


def _compute_best_window_weight(text: str, weights: dict[str, float]) -> float:
    """Return the greatest total weight of distinct terms within about one sentence."""
    occurrences = _list_occurrences(text, list(weights))
    best_weight = 0.0
    window_weight = 0.0
    window_counts: dict[str, int] = {}
    window_start = 0
    for offset, term in occurrences:
        window_counts[term] = window_counts.get(term, 0) + 1
        if window_counts[term] == 1:
            window_weight += weights[term]
        while offset - occurrences[window_start][0] > _PROXIMITY_WINDOW_LENGTH:
            _, removed_term = occurrences[window_start]
            window_counts[removed_term] -= 1
            if not window_counts[removed_term]:
                window_weight -= weights[removed_term]
            window_start += 1
        best_weight = max(best_weight, window_weight)
    return best_weight


def _list_occurrences(text: str, terms: list[str]) -> list[tuple[int, str]]:
    """Return the offsets of the first occurrences of each term, in text order."""
    occurrences = []
    for term in terms:
        offset = -1
        for _ in range(_MAX_OCCURRENCES_PER_TERM):
            offset = text.find(f" {term} ", offset + 1)
            if offset < 0:
                break
            occurrences.append((offset, term))
    return sorted(occurrences)


def _load_matches(rows: list[_ScoredRow], weights: dict[str, float]) -> list[LexicalMatch]:
    """Omit a row that another process has removed."""
    entries_by_index = {}
    for index in {row.index for row in rows}:
        entries_by_index[index] = index.get_by_row_ids([row.row_id for row in rows if row.index is index])
    matches = []
    for row in rows:
        entry = entries_by_index[row.index].get(row.row_id)
        if entry:
            direct_terms = {term for term in weights if f" {term} " in row.text}
            translated_terms = row.translated_terms.intersection(weights) - direct_terms
            matches.append(LexicalMatch(entry, row.score, direct_terms | translated_terms, translated_terms))
    return matches
