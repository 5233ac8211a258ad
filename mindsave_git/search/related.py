"""Find the entries that are clearly related to a text that is not a search query, such as a prompt.

`recall` always returns its best matches. Here an entry must reach an absolute score, in which a distinctive word
counts 1, so that most texts have no result.
"""

import re
from itertools import combinations, pairwise
lazy from collections.abc import Callable, Sequence

from mindsave_git.index.keys import SEARCHABLE_COUNTER, build_partition_filter, build_partition_key
lazy from mindsave_git.entries.kinds import get_entry_body, get_entry_name
lazy from mindsave_git.entries.types import Entry, Kind
lazy from mindsave_git.index.entry_index import EntryIndex
lazy from mindsave_git.index.tokenizer import is_single_character, is_stop_token, tokenize_document
lazy from mindsave_git.search.common_terms import COMMON_TERMS, FUNCTION_CHARACTERS
lazy from mindsave_git.storage.reader import EntryReader
lazy from mindsave_git.util.tokens import is_single_token

_MIN_SCORE = 3.0
# A short text also matches with this score, if the entry has this share of its distinctive words.
_MIN_SHORT_TEXT_SCORE = 2.25
_MIN_SHORT_TEXT_SHARE = 0.4
_MIN_SHARE_OF_BEST_SCORE = 0.7
_PHRASE_BONUS = 1.0
_COMMON_TERM_WEIGHT = 0.25
_MAX_COMMON_TERM_SCORE = 0.75
# A term is distinctive if it is in at most this share of the entries, or in at most this many.
_MAX_DISTINCTIVE_SHARE = 0.04
_MAX_DISTINCTIVE_ENTRIES = 6
_MAX_IDENTIFIER_ENTRIES = 2
_MIN_IDENTIFIER_LENGTH = 4
_MAX_SNAKE_CASE_IDENTIFIERS = 4
_MIN_ASCII_TERM_LENGTH = 2
_MIN_NUMBER_LENGTH = 3
# Shared terms count only within this many consecutive terms, because two long texts share some by chance.
_WINDOW_TERM_COUNT = 50
# The request is at the start or at the end of a prompt with a pasted log.
_EDGE_LENGTH = 600
_MAX_QUERIED_TERMS = 24
_MAX_ROWS_PER_TERM = 50
_MAX_CONJUNCTION_TERMS = 4
_CONJUNCTION_SIZE = 3
_MAX_SCORED_ROWS = 16
_MAX_SCORED_TEXT_LENGTH = 8000
_ASCII_WORD = "[A-Za-z0-9_]+"


def find_related_entries(
    reader: EntryReader, text: str, kinds: Sequence[Kind], limit: int, is_eligible: Callable[[Entry], bool] = bool
) -> list[Entry]:
    """Return at most `limit` current entries of `kinds` that satisfy `is_eligible`, best first."""
    indexes = [index for index in reader.get_indexes().values() if _has_entries(index, kinds)]
    if not indexes or not text:
        return []
    query = _Query(text, indexes)
    scores: dict[str, float] = {}
    for index in indexes:
        row_scores = query.score_rows(index, kinds)
        if not row_scores:
            continue
        for row_id, entry in index.get_by_row_ids(list(row_scores)).items():
            scores[entry["id"]] = row_scores[row_id]
    if not scores:
        return []
    min_score = _MIN_SHARE_OF_BEST_SCORE * max(scores.values())
    entries = reader.get_current_entries([entry_id for entry_id, score in scores.items() if score >= min_score])
    entries.sort(key=lambda entry: (scores[entry["id"]], entry["created"]), reverse=True)
    return [entry for entry in entries if is_eligible(entry)][:limit]


def _has_entries(index: EntryIndex, kinds: Sequence[Kind]) -> bool:
    return any(index.get_count(build_partition_key(kind)) for kind in kinds)


class _Query:
    """The terms of a text, and their frequencies in the indexes."""

    def __init__(self, text: str, indexes: list[EntryIndex]) -> None:
        if len(text) > 2 * _EDGE_LENGTH:
            text = f"{text[:_EDGE_LENGTH]}\n{text[-_EDGE_LENGTH:]}"
        self._text = text
        # In lowercase, a camel-case name is one word and not several.
        tokens = tokenize_document(text.lower())
        self._terms = {token for token in set(tokens) if _is_content_term(token)}
        self._term_sequence = [token for token in tokens if token in self._terms]
        self._word_pairs = set(pairwise(tokens))
        # Snapshots and archived steps quote earlier prompts, which would make a repeated subject look common.
        self._excluded_tokens = [build_partition_filter("snapshot"), build_partition_filter("archive")]
        self._frequencies = dict.fromkeys(_select_queried_terms(self._term_sequence), 0.0)
        self._rows_by_index = {index: self._find_rows_by_term(index) for index in indexes}
        entry_count = sum(index.get_count(SEARCHABLE_COUNTER) for index in indexes)
        max_frequency = max(_MAX_DISTINCTIVE_ENTRIES, _MAX_DISTINCTIVE_SHARE * entry_count)
        self._distinctive_terms = {term for term, count in self._frequencies.items() if count <= max_frequency}
        self._distinctive_word_count = _count_words(self._distinctive_terms)

    def score_rows(self, index: EntryIndex, kinds: Sequence[Kind]) -> dict[int, float]:
        """Return the score of each row of `kinds` that reaches the threshold."""
        identifier_row_ids = self._find_snake_case_rows(index)
        row_ids = identifier_row_ids + self._select_candidates(index)
        if not row_ids:
            return {}
        filter_tokens = [f" {build_partition_filter(kind)} " for kind in kinds]
        scores = {}
        for row_id, search_text in index.get_search_texts(row_ids).items():
            if any(token in search_text for token in filter_tokens):
                scores[row_id] = self._compute_score(search_text, row_id in identifier_row_ids)
        return {row_id: score for row_id, score in scores.items() if score}

    def _find_rows_by_term(self, index: EntryIndex) -> dict[str, list[int]]:
        """Also add the entry count of each term in `index` to the frequencies. A truncated count is extrapolated."""
        rows_by_term = {}
        for term in self._frequencies:
            row_ids = index.find_rows_with_tokens([term], _MAX_ROWS_PER_TERM, self._excluded_tokens)
            rows_by_term[term] = row_ids
            frequency: float = len(row_ids)
            if frequency == _MAX_ROWS_PER_TERM:
                frequency *= max(1, index.get_count(SEARCHABLE_COUNTER) / (max(row_ids) - min(row_ids) + 1))
            self._frequencies[term] += frequency
        return rows_by_term

    def _find_snake_case_rows(self, index: EntryIndex) -> list[int]:
        """Return the rows that have a rare identifier with underscores, of which the index has only the parts."""
        if "_" not in self._text:
            return []
        identifiers = [word for word in re.findall(_ASCII_WORD, self._text) if "_" in word.strip("_")]
        row_ids = []
        for identifier in list(dict.fromkeys(identifiers))[:_MAX_SNAKE_CASE_IDENTIFIERS]:
            tokens = tokenize_document(identifier)
            candidate_ids = index.find_rows_with_tokens(tokens, _MAX_SCORED_ROWS, self._excluded_tokens)
            entries = index.get_by_row_ids(candidate_ids)
            matching_ids = [row_id for row_id, entry in entries.items() if _has_identifier(entry, identifier)]
            if len(matching_ids) <= _MAX_IDENTIFIER_ENTRIES:
                row_ids += matching_ids
        return row_ids

    def _select_candidates(self, index: EntryIndex) -> list[int]:
        """Return the rows that have the most distinctive terms, and among those the rarest terms."""
        rows_by_term = self._rows_by_index[index]
        terms = [term for term in rows_by_term if rows_by_term[term] and term in self._distinctive_terms]
        terms.sort(key=self._frequencies.__getitem__)
        ranks: dict[int, float] = {}
        for term in terms:
            for row_id in rows_by_term[term]:
                ranks[row_id] = ranks.get(row_id, 0) + 1 + 1 / self._frequencies[term]
        for conjunction in combinations(terms[:_MAX_CONJUNCTION_TERMS], _CONJUNCTION_SIZE):
            # A truncated row list can miss an entry that has all of these terms.
            if len(rows_by_term[conjunction[-1]]) == _MAX_ROWS_PER_TERM:
                for row_id in index.find_rows_with_tokens(list(conjunction), _MAX_SCORED_ROWS, self._excluded_tokens):
                    ranks[row_id] = ranks.get(row_id, 0) + _CONJUNCTION_SIZE
        return sorted(ranks, key=ranks.__getitem__, reverse=True)[:_MAX_SCORED_ROWS]

    def _compute_score(self, search_text: str, has_identifier: bool) -> float:
        """Return 0 if the entry with `search_text` is not clearly related."""
        tokens = search_text[:_MAX_SCORED_TEXT_LENGTH].split()
        entry_terms = [token for token in tokens if len(token) > 1]
        shared_terms = _select_densest_window(entry_terms, self._distinctive_terms)
        shared_terms = _select_densest_window(self._term_sequence, shared_terms)
        word_count = _count_words(shared_terms)
        common_terms = self._terms.intersection(entry_terms) - self._distinctive_terms
        score = word_count + min(_COMMON_TERM_WEIGHT * _count_words(common_terms), _MAX_COMMON_TERM_SCORE)
        if has_identifier or any(map(self._is_rare_identifier, shared_terms)):
            return max(score, 1) + _MIN_SCORE - 1
        if word_count >= _MIN_SCORE:
            return score
        if not word_count or word_count < _MIN_SHORT_TEXT_SHARE * self._distinctive_word_count:
            return 0
        if any(_is_distinctive_phrase(pair, shared_terms) for pair in self._word_pairs.intersection(pairwise(tokens))):
            score += _PHRASE_BONUS
        return score if score >= _MIN_SHORT_TEXT_SCORE else 0

    def _is_rare_identifier(self, term: str) -> bool:
        """Return whether few entries have `term`, and the text writes it as a word that is not ordinary English."""
        if self._frequencies[term] > _MAX_IDENTIFIER_ENTRIES or len(term) < _MIN_IDENTIFIER_LENGTH:
            return False
        if not term.isascii() or term.isdigit() or _is_frequent_word(term):
            return False
        words = re.findall(_ASCII_WORD, self._text)
        spellings = [word for word in words if word.lower().startswith(term[:-1])]
        return bool(spellings) and not any(_is_frequent_word(word.lower()) for word in spellings)


def _has_identifier(entry: Entry, identifier: str) -> bool:
    return identifier in re.findall(_ASCII_WORD, f"{get_entry_name(entry)} {get_entry_body(entry)}")


def _is_distinctive_phrase(pair: tuple[str, str], distinctive_terms: set[str]) -> bool:
    """Return whether the adjacent tokens in `pair` are English words, of which one is in `distinctive_terms`."""
    if distinctive_terms.isdisjoint(pair):
        return False
    return all(token.isascii() and not is_stop_token(token) for token in pair)


def _is_frequent_word(word: str) -> bool:
    """A tokenizer's vocabulary has the frequent words of prose and code, but not all of their plurals."""
    spellings = (word, word.capitalize(), word.removesuffix("s"))
    return any(is_single_token(f" {spelling}") for spelling in spellings)


def _is_content_term(term: str) -> bool:
    if is_stop_token(term):
        return False
    if term.isascii():
        return len(term) >= (_MIN_NUMBER_LENGTH if term.isdigit() else _MIN_ASCII_TERM_LENGTH)
    return len(term) > 1 and FUNCTION_CHARACTERS.isdisjoint(term)


def _select_queried_terms(term_sequence: list[str]) -> list[str]:
    """Return the distinct terms that are not common. Of too many, return the first and the last."""
    terms = [term for term in term_sequence if term not in COMMON_TERMS]
    first_terms = list(dict.fromkeys(terms))[: _MAX_QUERIED_TERMS // 2]
    return list(dict.fromkeys([*first_terms, *reversed(terms)]))[:_MAX_QUERIED_TERMS]


def _select_densest_window(term_sequence: list[str], terms: set[str]) -> set[str]:
    """Return the largest subset of `terms` that occurs within `_WINDOW_TERM_COUNT` items of `term_sequence`."""
    shared_terms = terms.intersection(term_sequence)
    if len(shared_terms) <= 1 or len(term_sequence) <= _WINDOW_TERM_COUNT:
        return shared_terms
    starts = [start for start, term in enumerate(term_sequence) if term in shared_terms]
    windows = [shared_terms.intersection(term_sequence[start : start + _WINDOW_TERM_COUNT]) for start in starts]
    return max(windows, key=len)


def _count_words(terms: set[str]) -> float:
    """Bigrams overlap, so two distinct characters of a script that uses no spaces count as one word."""
    bigrams = [term for term in terms if is_single_character(term[0])]
    return len(terms) - len(bigrams) + len(set("".join(bigrams))) / 2
