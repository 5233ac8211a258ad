"""Combine the lexical score of an entry with its cosine similarity to the query."""

import itertools
import sqlite3
import statistics
lazy from collections.abc import Sequence

from mindsave_git.entries.kinds import get_field
from mindsave_git.index.keys import SEARCHABLE_COUNTER, build_category_filter, build_kind_filter
from mindsave_git.index.tokenizer import is_single_character, tokenize_query
from mindsave_git.search.bm25 import compute_idf
from mindsave_git.search.lexical import MAX_QUERY_TERMS, LexicalResult, find_lexical_matches
from mindsave_git.search.semantic.cache import is_cache_current
from mindsave_git.search.semantic.model import ModelUnavailableError
from mindsave_git.search.semantic.runtime import MODEL_LOADER
from mindsave_git.storage.config import get_semantic_model
from mindsave_git.storage.reader import EntryReader
from mindsave_git.storage.store_set import StoreSet
from mindsave_git.util.process import spawn_background_job
lazy from mindsave_git.entries.types import Entry
lazy from mindsave_git.search.semantic.calibration import SimilarityScale
lazy from mindsave_git.search.semantic.matrix import VectorMatrix
lazy from mindsave_git.search.semantic.model import Vectors

_SIMILARITY_WEIGHT = 2.0
# An entry that has no term of the query needs this similarity to be a result.
_MIN_SIMILARITY = 0.2
# If no entry has a term of the query, the query is probably unrelated to all of them.
_MIN_SIMILARITY_WITHOUT_LEXICAL_MATCH = 0.25
# A weak match of words is often a coincidence, so a lexical score below 1 is raised to this power.
_WEAK_MATCH_EXPONENT = 1.5
_MIN_CANDIDATES = 20
_MAX_NEAREST_PASSAGES = 2000


def compute_hybrid_scores(
    stores: StoreSet, query: str, limit: int, filter_tokens: Sequence[str]
) -> dict[str, float] | None:
    """Return the scores of the candidates by id. Return None, with a notice, if semantic search is unavailable."""
    try:
        query_vector, matrices, scale = _load_vectors(stores, query)
    except (ModelUnavailableError, OSError, RuntimeError, ValueError, sqlite3.Error) as error:
        stores.context.notices.add(f"searched by words only: {error}", "semantic_unavailable")
        return None
    candidate_limit = max(limit, _MIN_CANDIDATES)
    indexes = list(stores.reader.get_indexes().values())
    result = find_lexical_matches(indexes, query, candidate_limit, filter_tokens, translation="build")
    entry_count = sum(index.get_count(SEARCHABLE_COUNTER) for index in indexes)
    lexical_scores = _normalize_lexical_scores(result, query, entry_count)
    min_similarity = _MIN_SIMILARITY if lexical_scores else _MIN_SIMILARITY_WITHOUT_LEXICAL_MATCH
    ranked_ids = _rank_by_similarity(matrices, query_vector, scale.convert_to_cosine(min_similarity))
    nearest_ids = _filter_entry_ids(stores.reader, ranked_ids, candidate_limit, filter_tokens)
    similarities = _compute_similarities(matrices, query_vector, [*lexical_scores, *nearest_ids])
    scores = {}
    for entry_id, cosine in similarities.items():
        scores[entry_id] = lexical_scores.get(entry_id, 0.0) + _SIMILARITY_WEIGHT * scale.convert_to_similarity(cosine)
    return scores


def _load_vectors(stores: StoreSet, query: str) -> tuple[Vectors, list[VectorMatrix], SimilarityScale]:
    """Return the vector of `query`, each store's matrix and the model's scale. Start a job if a cache is outdated."""
    loaded_model = MODEL_LOADER.get_model(get_semantic_model(stores.context.config_repository), stores)
    if not all(is_cache_current(store, loaded_model.model.key) for store in stores):
        spawn_background_job(stores.context.cwd, "embed")
    return loaded_model.model.encode_query(query), loaded_model.load_matrices(stores), loaded_model.scale


def _normalize_lexical_scores(result: LexicalResult, query: str, entry_count: int) -> dict[str, float]:
    """Divide each score by the total weight of the query, so that matching a small part of it counts for little."""
    terms = [term for term in tokenize_query(query) if not is_single_character(term)][:MAX_QUERY_TERMS]
    absent_count = sum(term not in result.term_weights for term in terms)
    total_weight = result.total_weight + absent_count * compute_idf(1, entry_count)
    scores: dict[str, float] = {}
    for match in result.matches:
        score = match.score / total_weight
        scores.setdefault(match.entry["id"], min(score, score**_WEAK_MATCH_EXPONENT))
    return scores


def _rank_by_similarity(matrices: list[VectorMatrix], query_vector: Vectors, min_similarity: float) -> list[str]:
    """Return the ids of the entries that reach `min_similarity`, most similar first."""
    similarities: dict[str, float] = {}
    for matrix in matrices:
        similarities |= matrix.find_nearest(query_vector, min_similarity, _MAX_NEAREST_PASSAGES)
    return sorted(similarities, key=similarities.__getitem__, reverse=True)


def _filter_entry_ids(
    reader: EntryReader, ranked_ids: list[str], limit: int, filter_tokens: Sequence[str]
) -> list[str]:
    """Return the first of `ranked_ids` that pass the filters, stopping at the batch that reaches `limit`."""
    if not filter_tokens:
        return ranked_ids[:limit]
    entry_ids: list[str] = []
    for batch in itertools.batched(ranked_ids, limit, strict=False):
        entry_ids += [entry["id"] for entry in reader.get_entries(batch) if _passes_filters(entry, filter_tokens)]
        if len(entry_ids) >= limit:
            break
    return entry_ids


def _passes_filters(entry: Entry, filter_tokens: Sequence[str]) -> bool:
    entry_tokens = {build_kind_filter(entry["kind"]), build_category_filter(get_field(entry, "category", ""))}
    return entry_tokens.issuperset(filter_tokens)


def _compute_similarities(
    matrices: list[VectorMatrix], query_vector: Vectors, entry_ids: list[str]
) -> dict[str, float]:
    """An entry without vectors gets the median, so that a new entry is not ranked below all others."""
    similarities: dict[str, float] = {}
    for matrix, entry_id in itertools.product(matrices, entry_ids):
        similarity = matrix.compute_similarity(query_vector, entry_id)
        if similarity is not None:
            similarities[entry_id] = max(similarity, similarities.get(entry_id, similarity))
    median_similarity = statistics.median(similarities.values() or [0.0])
    return {entry_id: similarities.get(entry_id, median_similarity) for entry_id in entry_ids}
