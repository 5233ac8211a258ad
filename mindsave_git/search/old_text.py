"""Find an exact word in the text that the index omits: retired entries, earlier reasons and old versions."""

lazy from collections.abc import Iterator

from mindsave_git.entries.kinds import get_entry_name, get_field
from mindsave_git.entries.search_text import get_searchable_body
from mindsave_git.storage.reader import EntryReader
lazy from mindsave_git.entries.merge import add_scopes
lazy from mindsave_git.entries.types import Entry
lazy from mindsave_git.git.objects import Blob, read_object_sizes, read_objects
lazy from mindsave_git.git.refs import MEMORY_REF
lazy from mindsave_git.storage.entry_files import read_valid_entries
lazy from mindsave_git.storage.store import Store
lazy from mindsave_git.storage.store_set import StoreSet

ALL_COMMITS = -1

_OLD_BLOB_DIFF = ("diff-tree", "--stdin", "--no-commit-id", "-m", "-r", "-z", "--no-renames", "--diff-filter=DM")


class OldMatch:
    def __init__(self, entry: Entry, source: str, text: str) -> None:
        """`source` says where `entry` has the word, and `text` is the text that contains it."""
        self.entry = entry
        self.source = source
        self.text = text


def find_old_matches(stores: StoreSet, word: str, max_commits: int) -> list[OldMatch]:
    """Return one match for each entry. Search the latest `max_commits` commits of each store for old versions."""
    matches_by_id: dict[str, OldMatch] = {}
    lowercase_word = word.lower()
    for match in _iter_current_texts(stores.reader):
        if lowercase_word in match.text.lower():
            matches_by_id.setdefault(match.entry["id"], match)
    for scope in stores.reader.get_indexes() if max_commits else ():
        for entry in _find_old_versions(stores.get_store(scope), lowercase_word, max_commits):
            text = _join_texts(entry)
            if lowercase_word in text.lower():
                matches_by_id.setdefault(entry["id"], OldMatch(add_scopes(entry, [scope]), "old version", text))
    return list(matches_by_id.values())


def _iter_current_texts(reader: EntryReader) -> Iterator[OldMatch]:
    for entry in reader.list_retired():
        yield OldMatch(entry, "retired", _join_texts(entry))
    for failure in reader.list_failures():
        for rejection in failure["rejections"]:
            if rejection["reason"] != failure["reason"]:
                yield OldMatch(failure, "earlier reason", rejection["reason"])


def _join_texts(entry: Entry) -> str:
    reasons = [rejection["reason"] for rejection in get_field(entry, "rejections", ())]
    return "\n".join(dict.fromkeys([get_entry_name(entry), *get_searchable_body(entry).split("\n"), *reasons]))


def _find_old_versions(store: Store, lowercase_word: str, max_commits: int) -> list[Entry]:
    """Return the replaced and deleted versions whose file contains `lowercase_word`, newest first."""
    repository = store.repository
    commit_lines = repository.git.run_binary("rev-list", f"--max-count={max_commits}", MEMORY_REF, "--")
    fields = repository.git.run(*_OLD_BLOB_DIFF, stdin=commit_lines).split("\0")
    blobs = []
    for header, path in zip(fields[::2], fields[1::2], strict=False):
        old_mode, _, old_oid, _, _ = header.removeprefix(":").split()
        blobs.append(Blob(path, old_mode, old_oid))
    blobs = list(dict.fromkeys(blobs))
    sizes = read_object_sizes(repository, [blob.oid for blob in blobs])
    blobs = [blob for blob, size in zip(blobs, sizes, strict=True) if size]
    matching_blobs = []
    for blob, content in zip(blobs, read_objects(repository, [blob.oid for blob in blobs]), strict=False):
        if lowercase_word in content.decode(errors="replace").lower():
            matching_blobs.append(blob)
    return list(read_valid_entries(repository, matching_blobs).values())
