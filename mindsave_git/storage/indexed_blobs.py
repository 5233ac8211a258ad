"""Read the current versions of many files from the index, which is much faster than parsing their YAML."""

from mindsave_git.entries.ids import ENTRY_PATH_PATTERN, build_entry_path
from mindsave_git.entries.types import Entry
from mindsave_git.git.objects import Blob, list_changed_files
from mindsave_git.storage.store import Store

# Listing the tree of a store with 100,000 entries takes as long as parsing about this many files.
_MIN_BLOB_COUNT = 2000


def read_indexed_entries(store: Store, blobs: list[Blob]) -> dict[Blob | None, Entry]:
    """Return the entries of those `blobs` that are in the indexed commit. Return none for a short list."""
    index = store.get_index() if len(blobs) >= _MIN_BLOB_COUNT else None
    indexed_tip = index.get_tip() if index else None
    if not index or not indexed_tip:
        return {}
    indexed_blobs = {change.new for change in list_changed_files(store.repository, None, indexed_tip)}
    blobs_by_path = {blob.path: blob for blob in blobs if blob in indexed_blobs}
    entry_ids = [match["id"] for match in map(ENTRY_PATH_PATTERN.fullmatch, blobs_by_path) if match]
    entries_by_blob: dict[Blob | None, Entry] = {}
    for entry in index.get_entries(entry_ids):
        path = build_entry_path(entry["kind"], entry["id"])
        if path in blobs_by_path:
            entries_by_blob[blobs_by_path[path]] = entry
    # Another process may have updated the index between the queries.
    return entries_by_blob if index.get_tip() == indexed_tip else {}
