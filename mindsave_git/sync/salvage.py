"""Collect what is still readable in a damaged store, and commit it to an intact history."""

from contextlib import suppress

from mindsave_git.entries.formats import INITIAL_FORMAT, compute_required_format
from mindsave_git.entries.ids import ENTRY_PATH_PATTERN, MANIFEST_PATH, build_entry_path
from mindsave_git.entries.serialization import deserialize_entry, serialize_entry, serialize_manifest
from mindsave_git.entries.types import Fields
from mindsave_git.errors import BadInput
from mindsave_git.git.commit import create_commit
from mindsave_git.git.integrity import find_object_error, is_object_id
from mindsave_git.git.objects import REGULAR_FILE_MODE, list_changed_files, read_object_sizes, read_objects
from mindsave_git.git.refs import MEMORY_REF
from mindsave_git.git.repository import Repository
from mindsave_git.storage.commit import format_commit_message
from mindsave_git.storage.context import Context
from mindsave_git.storage.store import Store
from mindsave_git.storage.sync_state import SyncState
from mindsave_git.sync.damage import list_invalid_ref_files, read_stored_index
from mindsave_git.sync.manifests import find_valid_manifest, restore_moved_history
from mindsave_git.util.files import read_stripped_text

_MAX_REFLOG_CANDIDATES = 50
_ENTRY_PATH_DEPTH = 3


class Salvage:
    """Reads the tip, the reflog and the index of `store` when it is created, before a repair changes them."""

    def __init__(self, context: Context, store: Store) -> None:
        self._context = context
        self._store = store
        self._repository = store.repository
        self._index_tip, entries = read_stored_index(store)
        self._index_files = {}
        for entry in entries:
            self._index_files[build_entry_path(entry["kind"], entry["id"])] = serialize_entry(entry)
        # An invalid ref file hides an older packed value, which is not the tip.
        tip = "" if MEMORY_REF in list_invalid_ref_files(self._repository) else store.read_tip() or ""
        self._tip_files = _read_entry_files(self._repository, tip) if tip else {}
        tip_manifest = find_valid_manifest(self._repository, tip) if tip else None
        self._manifest: Fields = tip_manifest or {"format": INITIAL_FORMAT, "purged": []}
        candidates = [tip, *_read_reflog(self._repository), self._index_tip or "", store.read_tip() or ""]
        candidates += reversed(SyncState(self._repository).merged_tips)
        self._base_candidates = [oid for oid in dict.fromkeys(candidates) if is_object_id(oid)]

    def create_intact_tip(self) -> str | None:
        """Return the latest intact commit, with the newer readable files added. Return None if there are neither."""
        base = self._find_intact_base()
        files = dict(self._tip_files)
        if not base or not self._contains_indexed_commit(base):
            files = self._index_files | files
        format_version = max(self._manifest["format"], _compute_files_format(files))
        if not base:
            if not files:
                return None
            manifest = {**self._manifest, "format": format_version}
            return self._commit_files([], files | {MANIFEST_PATH: serialize_manifest(manifest)})
        base_manifest = find_valid_manifest(self._repository, base)
        if base_manifest and base_manifest["format"] < format_version:
            files[MANIFEST_PATH] = serialize_manifest({**base_manifest, "format": format_version})
        new_tip = self._commit_files([base], files)
        return new_tip if list_changed_files(self._repository, base, new_tip) else base

    def _find_intact_base(self) -> str | None:
        """A commit that lacks a purge record of the damaged tip is not used, because it has the purged text."""
        for candidate in self._base_candidates:
            if find_object_error(self._repository, candidate):
                continue
            with suppress(BadInput):
                base = restore_moved_history(self._repository, candidate)
                manifest = find_valid_manifest(self._repository, base)
                if manifest and set(manifest["purged"]) >= set(self._manifest["purged"]):
                    return base
        return None

    def _contains_indexed_commit(self, base: str) -> bool:
        return not self._index_tip or self._repository.git.query("merge-base", self._index_tip, base) == self._index_tip

    def _commit_files(self, parents: list[str], files: dict[str, bytes]) -> str:
        message = format_commit_message(self._context, self._store.scope, "Recover entries from a damaged store")
        return create_commit(self._repository, parents, files, self._context.author, message)


def _compute_files_format(files: dict[str, bytes]) -> int:
    """Return the lowest format that can hold the valid entries in `files`."""
    format_version = INITIAL_FORMAT
    for path, content in files.items():
        with suppress(BadInput):
            format_version = max(format_version, compute_required_format(deserialize_entry(path, content)))
    return format_version


def _read_reflog(repository: Repository) -> list[str]:
    """Return the former tips, newest first. The file is read directly, because git refuses it for a damaged ref."""
    lines = read_stripped_text(repository.refs.shared_directory, "logs", MEMORY_REF).splitlines()
    tips = [line.partition(" ")[2].partition(" ")[0] for line in reversed(lines)]
    tips = tips or repository.git.query("rev-list", "--walk-reflogs", MEMORY_REF, "--").split()
    return tips[:_MAX_REFLOG_CANDIDATES]


def _read_entry_files(repository: Repository, tip: str) -> dict[str, bytes]:
    """Return the readable entry files of `tip` by their path, without any directory that they were moved to."""
    oids_by_path = {}
    for line in repository.git.query("ls-tree", "-r", "-z", "--full-tree", tip).split("\0")[:-1]:
        header, _, full_path = line.partition("\t")
        mode, _, oid = header.split()
        path = "/".join(full_path.split("/")[-_ENTRY_PATH_DEPTH:])
        if mode == REGULAR_FILE_MODE and ENTRY_PATH_PATTERN.fullmatch(path):
            oids_by_path[path] = oid
    sizes = read_object_sizes(repository, list(oids_by_path.values()))
    paths = [path for path, size in zip(oids_by_path, sizes, strict=True) if size is not None]
    return dict(zip(paths, read_objects(repository, [oids_by_path[path] for path in paths]), strict=False))
