"""Write a pack file again without some of its objects."""

import glob
import os
from collections.abc import Callable

from mindsave_git.git.objects import encode_lines
from mindsave_git.git.repository import Repository
from mindsave_git.util.files import read_file, remove_file, write_atomically

_PROMISOR_SUFFIX = ".promisor"


class Pack:
    def __init__(self, repository: Repository, path: str) -> None:
        self.path = path
        self._repository = repository
        self._base_path = path.removesuffix(".pack")

    @property
    def is_promisor(self) -> bool:
        """Whether the pack was fetched into a partial clone."""
        return os.path.exists(self._base_path + _PROMISOR_SUFFIX)

    @property
    def has_keep_file(self) -> bool:
        return os.path.exists(f"{self._base_path}.keep")

    def list_oids(self) -> list[str]:
        """Return the ids by ascending offset, or no ids if the pack's index file is unreadable."""
        index_content = read_file(f"{self._base_path}.idx")
        lines = self._repository.git.run("show-index", stdin=index_content, exit_codes=(0, 128)).splitlines()
        oids_by_offset = {}
        for line in lines:
            offset, oid, *_ = line.split()
            oids_by_offset[int(offset)] = oid
        return [oids_by_offset[offset] for offset in sorted(oids_by_offset)]

    def retain_objects(self, oids: list[str], discard_file: Callable[[str], None] = remove_file) -> None:
        """Write a new pack with `oids`, then pass each file of this one to `discard_file`."""
        directory = os.path.dirname(self.path)
        new_prefix = os.path.join(directory, "pack")
        pack_hashes = []
        if oids:
            arguments = ("pack-objects", "-q", "--delta-base-offset", new_prefix)
            pack_hashes = self._repository.git.run(*arguments, stdin=encode_lines(oids)).split()
        new_base_paths = [f"{new_prefix}-{pack_hash}" for pack_hash in pack_hashes]
        if self._base_path in new_base_paths:
            return
        if self.is_promisor:
            for base_path in new_base_paths:
                write_atomically(base_path + _PROMISOR_SUFFIX, b"")
        remove_file(os.path.join(directory, "multi-pack-index"))
        remove_file(os.path.join(directory, "multi-pack-index.d", "multi-pack-index-chain"))
        # Discard the pack first. Without its index file, the next run could not find the objects in it.
        discard_file(self.path)
        for path in sorted(glob.glob(f"{glob.escape(self._base_path)}.*")):
            discard_file(path)


def list_packs(repository: Repository) -> list[Pack]:
    directory = os.path.join(repository.common_directory, "objects", "pack")
    return [Pack(repository, path) for path in glob.glob(os.path.join(glob.escape(directory), "*.pack"))]
