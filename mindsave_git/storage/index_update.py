"""Update an index to a commit from the tree difference, so that the cost follows the size of the change."""

import posixpath

from mindsave_git.entries.ids import MANIFEST_PATH, build_entry_path, is_unknown_kind_path, parse_entry_path
from mindsave_git.errors import BadInput, GitFailed
from mindsave_git.git.objects import FileChange, find_blob, list_changed_files
from mindsave_git.git.repository import Repository
from mindsave_git.index.entry_index import EntryIndex
lazy from mindsave_git.entries.conflicts import select_id_owner
lazy from mindsave_git.entries.types import Entry
lazy from mindsave_git.storage.entry_files import MissingObjectError, read_entry_batches, read_manifest

MAX_INLINE_INDEX_CHANGES = 500


def update_index(repository: Repository, index: EntryIndex, tip: str | None, low_latency: bool) -> bool:
    """Return False, and change nothing, if `low_latency` is set and the difference has too many files."""
    if not tip:
        index.clear_tables()
        return True
    indexed_tip = index.get_tip()
    try:
        changes = list_changed_files(repository, indexed_tip, tip)
    except GitFailed:
        # The indexed commit no longer exists.
        indexed_tip = None
        changes = list_changed_files(repository, None, tip)
    if low_latency and len(changes) > MAX_INLINE_INDEX_CHANGES:
        return False
    if not indexed_tip:
        index.clear_tables()
    apply_file_changes(repository, index, changes + _list_released_files(repository, index, changes, tip))
    if not indexed_tip or any(change.path == MANIFEST_PATH for change in changes):
        _check_manifest(repository, index, tip)
    index.set_tip(tip)
    return True


def apply_file_changes(repository: Repository, index: EntryIndex, changes: list[FileChange]) -> None:
    """Apply `changes` to `index`. A file that cannot be indexed gets a file error, and affects no other entry."""
    for change in changes:
        if not change.old:
            continue
        index.clear_file_error(change.path)
        kind_and_id = parse_entry_path(change.path)
        if kind_and_id:
            kind, entry_id = kind_and_id
            index.remove_entry(entry_id, kind)
    # A later release may define further kinds. Their files are kept, but not read.
    blobs = [change.new for change in changes if change.new and not is_unknown_kind_path(change.path)]
    for batch in read_entry_batches(repository, blobs):
        entries = []
        for blob, entry in batch:
            if isinstance(entry, BadInput):
                index.set_file_error(blob.path, str(entry), is_unreadable=isinstance(entry, MissingObjectError))
            else:
                entries.append(entry)
        add_entries_to_index(index, entries)


def add_entries_to_index(index: EntryIndex, entries: list[Entry]) -> None:
    """Add or replace `entries` in order. If every id is new and distinct, insert them together."""
    entry_ids = {entry["id"] for entry in entries}
    if len(entry_ids) == len(entries) and not index.has_any_entry(entry_ids):
        index.insert_entries(entries)
        return
    for entry in entries:
        _add_entry_to_index(index, entry)


def _add_entry_to_index(index: EntryIndex, entry: Entry) -> None:
    """If an entry of another kind has the same id, index the owner of the id and record an error for the other file."""
    if index.get_entry_kind(entry["id"]) in (None, entry["kind"]):
        index.put_entry(entry)
        return
    (indexed_entry,) = index.get_entries([entry["id"]])
    owner = select_id_owner([entry, indexed_entry])
    other_entry = indexed_entry if owner is entry else entry
    path = build_entry_path(other_entry["kind"], other_entry["id"])
    index.set_file_error(path, f"{path}: its id belongs to a {owner['kind']}.")
    index.put_entry(owner)


def _list_released_files(
    repository: Repository, index: EntryIndex, changes: list[FileChange], tip: str
) -> list[FileChange]:
    """Return the files with an error whose id was used by one of `changes`, so that they are read again."""
    changed_names = {posixpath.basename(change.path) for change in changes if change.old}
    changed_paths = {change.path for change in changes}
    released_files = []
    for path in index.get_file_errors():
        if posixpath.basename(path) in changed_names and path not in changed_paths and parse_entry_path(path):
            blob = find_blob(repository, tip, path)
            released_files.append(FileChange(path, blob, blob))
    return released_files


def _check_manifest(repository: Repository, index: EntryIndex, tip: str) -> None:
    try:
        read_manifest(repository, tip)
    except BadInput as error:
        index.set_file_error(MANIFEST_PATH, str(error))
