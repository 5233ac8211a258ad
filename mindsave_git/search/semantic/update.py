"""Embed the entries that have changed since a store's vector cache was last updated."""

import itertools
import os
lazy from collections.abc import Callable, Iterable, Sequence

from filelock import FileLock, Timeout

from mindsave_git.entries.ids import parse_entry_path
from mindsave_git.errors import GitFailed
from mindsave_git.git.objects import list_changed_files
from mindsave_git.search.semantic.cache import VectorCache, VectorRecord, get_cache_path, is_cache_current
from mindsave_git.search.semantic.model import Model, ModelUnavailableError
from mindsave_git.search.semantic.passages import compute_digest, list_passages
from mindsave_git.storage.config import get_semantic_model, is_semantic_search_enabled
from mindsave_git.storage.store import Store
from mindsave_git.storage.store_set import StoreSet

type Batches = list[tuple[str, ...]]
type ProgressTracker = Callable[[Batches], Iterable[tuple[str, ...]]]

_ENTRIES_PER_BATCH = 64


def run_embedding_job(stores: StoreSet) -> None:
    """Update every cache, unless another process is doing so. `recall` and `doctor` report a missing model."""
    repository = stores.context.config_repository
    if not is_semantic_search_enabled(repository):
        return
    lock = FileLock(os.path.join(repository.state_directory, "embed.lock"), blocking=False)
    try:
        model = Model(get_semantic_model(repository))
        # The test follows the release of the lock, so it sees each write whose own job could not get the lock.
        while outdated_stores := [store for store in stores if not is_cache_current(store, model.key)]:
            with lock:
                results = [update_cache(store, model) for store in outdated_stores]
            if not all(results):
                return
    except Timeout, ModelUnavailableError:
        return


def update_cache(store: Store, model: Model, track_progress: ProgressTracker = iter) -> bool:
    """Return False if the cache is not writable. No database is open while `model` runs, so `purge` can delete it."""
    tip = store.read_tip()
    if not tip:
        return True
    path = get_cache_path(store, model.key)
    with VectorCache(path) as cache:
        if not os.access(path, os.W_OK) or not os.access(store.vector_directory, os.W_OK):
            return False
        file_id = cache.get_file_id()
        entry_ids = _list_changed_ids(store, cache, tip)
    for batch in track_progress(list(itertools.batched(entry_ids, _ENTRIES_PER_BATCH, strict=False))):
        records, removed_ids = _embed_entries(store, model, batch)
        if not records and not removed_ids:
            continue
        with VectorCache(path) as cache:
            if cache.get_file_id() != file_id:
                # A purge has deleted the cache, and `records` may encode the purged text.
                return True
            cache.write_vectors(records, removed_ids)
    with VectorCache(path) as cache:
        if cache.get_file_id() == file_id:
            cache.set_tip(tip)
    return True


def _list_changed_ids(store: Store, cache: VectorCache, tip: str) -> list[str]:
    cached_tip = cache.get_tip() or None
    try:
        changes = list_changed_files(store.repository, cached_tip, tip)
    except GitFailed:
        # The cached commit no longer exists.
        cached_tip = None
        changes = list_changed_files(store.repository, None, tip)
    entry_ids = set() if cached_tip else set(cache.list_entry_ids())
    for change in changes:
        kind_and_id = parse_entry_path(change.path)
        if kind_and_id:
            entry_ids.add(kind_and_id[1])
    return sorted(entry_ids)


def _embed_entries(store: Store, model: Model, entry_ids: Sequence[str]) -> tuple[list[VectorRecord], list[str]]:
    """Return the records of those `entry_ids` whose text has changed, and the cached ids that have no text now."""
    passages_by_id = _read_passages(store, entry_ids)
    with VectorCache(get_cache_path(store, model.key)) as cache:
        cached_digests = cache.get_digests(entry_ids)
    removed_ids = [entry_id for entry_id in cached_digests if not passages_by_id.get(entry_id)]
    changed_digests = {}
    changed_passages = []
    for entry_id, passages in passages_by_id.items():
        digest = compute_digest(passages)
        if passages and digest != cached_digests.get(entry_id):
            changed_digests[entry_id] = digest
            changed_passages += passages
    if not changed_passages:
        return [], removed_ids
    vectors = model.encode_passages(changed_passages)
    records = []
    start = 0
    for entry_id, digest in changed_digests.items():
        end = start + len(passages_by_id[entry_id])
        records.append((entry_id, digest, vectors[start:end].tobytes()))
        start = end
    return records, removed_ids


def _read_passages(store: Store, entry_ids: Sequence[str]) -> dict[str, list[str]]:
    # Reopening updates the index to the current tip.
    store.close_index()
    try:
        index = store.get_index()
        entries = index.get_entries(entry_ids) if index else []
    finally:
        store.close_index()
    return {entry["id"]: list_passages(entry) for entry in entries}
