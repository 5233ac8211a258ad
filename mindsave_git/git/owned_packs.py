"""Record the packs that a persistent `git fast-import` writes, and merge them without rewriting any other pack."""

import glob
import os
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress

lazy from filelock import FileLock

from mindsave_git.git.objects import encode_lines
from mindsave_git.git.repository import Repository
from mindsave_git.util.files import create_directories, read_file, remove_file

_KEEP_FILE_CONTENT = b"fast-import"
# The group needs write access in a shared repository.
_LOCK_FILE_MODE = 0o664
# A pack is not rewritten while it is this many times larger than all smaller packs together.
_GEOMETRIC_FACTOR = 2


def create_repack_lock(repository: Repository) -> FileLock:
    """Return the lock that stops a merge from copying the objects that a purge is deleting."""
    return FileLock(os.path.join(repository.state_directory, "repack.lock"), mode=_LOCK_FILE_MODE)


class OwnedPacks:
    """Each owned pack has a marker file of the same name in the state directory. A name has no extension."""

    def __init__(self, repository: Repository) -> None:
        self._repository = repository
        self._git = repository.git
        self._pack_directory = os.path.join(repository.common_directory, "objects", "pack")
        self._marker_directory = os.path.join(repository.state_directory, "packs")

    def list_all_names(self) -> set[str]:
        """Return the names of the repository's packs, owned or not."""
        file_names = _list_directory(self._pack_directory)
        return {name.removesuffix(".pack") for name in file_names if name.endswith(".pack")}

    def list_owned_names(self) -> list[str]:
        return _list_directory(self._marker_directory)

    def register_packs(self, names: set[str]) -> None:
        """Turn fast-import's `.keep` file of each of `names` into a marker, so that gc can delete the pack."""
        for name in names:
            keep_path = self._get_path(name, ".keep")
            if read_file(keep_path) == _KEEP_FILE_CONTENT:
                create_directories(self._marker_directory)
                os.replace(keep_path, os.path.join(self._marker_directory, name))

    def merge_packs(self, suspend_writer: Callable[[], AbstractContextManager[None]]) -> None:
        """Replace the small owned packs with one, and delete them inside `suspend_writer`.

        Raise `TimeoutError` if another process holds the repack lock.
        """
        if not self.list_owned_names():
            return
        with create_repack_lock(self._repository).acquire(blocking=False):
            source_names = _select_small_packs(self._read_mergeable_sizes())
            if len(source_names) < 2:
                return
            new_names = self._write_merged_pack(source_names)
            with suspend_writer():
                for name in source_names - new_names:
                    self._delete_pack(name)

    def _read_mergeable_sizes(self) -> dict[str, int]:
        """Return the bytes of each owned pack. Unregister one that is deleted, kept or in a multi-pack index."""
        index_paths = glob.glob(os.path.join(glob.escape(self._pack_directory), "multi-pack-index*"))
        index_time = max(map(os.path.getmtime, index_paths), default=0)
        sizes = {}
        for name in self.list_owned_names():
            with suppress(FileNotFoundError):
                pack_stat = os.stat(self._get_path(name, ".pack"))
                if pack_stat.st_mtime > index_time and not os.path.exists(self._get_path(name, ".keep")):
                    sizes[name] = pack_stat.st_size
            if name not in sizes:
                remove_file(os.path.join(self._marker_directory, name))
        return sizes

    def _write_merged_pack(self, source_names: set[str]) -> set[str]:
        """Return the names of the new packs, of which `pack.packSizeLimit` can cause several."""
        request_lines = [f"{name}.pack" for name in source_names]
        for name in self.list_all_names() - source_names:
            # Without the exclusions, git would traverse the whole history to find the paths of the objects.
            if os.path.exists(self._get_path(name, ".idx")) and not name.startswith("."):
                request_lines.append(f"^{name}.pack")
        options = ("-q", "--stdin-packs", "--non-empty", "--delta-base-offset", "--threads=1")
        prefix = os.path.join(self._pack_directory, "pack")
        output = self._git.run("pack-objects", *options, prefix, stdin=encode_lines(request_lines))
        new_names = {f"pack-{pack_hash}" for pack_hash in output.split()}
        for name in new_names:
            with open(os.path.join(self._marker_directory, name), "wb"):
                pass
        return new_names

    def _delete_pack(self, name: str) -> None:
        # Git ignores a pack without an index, so the index is deleted first.
        for extension in (".idx", ".pack", ".rev"):
            remove_file(self._get_path(name, extension))
        remove_file(os.path.join(self._marker_directory, name))

    def _get_path(self, name: str, extension: str) -> str:
        return os.path.join(self._pack_directory, name + extension)


def _select_small_packs(sizes: dict[str, int]) -> set[str]:
    """Return the packs to merge so that the sizes grow geometrically, which makes the pack count logarithmic."""
    names = sorted(sizes, key=sizes.__getitem__)
    selected_count = 0
    total_bytes = 0
    for pack_count, name in enumerate(names, start=1):
        if sizes[name] < _GEOMETRIC_FACTOR * total_bytes:
            selected_count = pack_count
        total_bytes += sizes[name]
    return set(names[:selected_count])


def _list_directory(directory: str) -> list[str]:
    try:
        return os.listdir(directory)
    except OSError:
        return []
