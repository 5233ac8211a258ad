"""Verify the objects of a history, and move corrupt object files aside so that git can write them again."""

import glob
import hashlib
import os
import zlib
from itertools import batched

from mindsave_git.errors import GitFailed
from mindsave_git.git.objects import encode_lines, read_object_sizes
from mindsave_git.git.packs import list_packs
from mindsave_git.git.repository import Repository
from mindsave_git.util.files import create_directories, read_file
from mindsave_git.util.text import truncate_to_line

_ALGORITHMS_BY_OID_LENGTH = {40: "sha1", 64: "sha256"}
_MAX_ERROR_LENGTH = 200
_OBJECTS_PER_READ = 500


def is_object_id(text: str) -> bool:
    return len(text) in _ALGORITHMS_BY_OID_LENGTH and not text.strip("0123456789abcdef")


def find_object_error(repository: Repository, tip: str) -> str:
    """Return git's message about a missing or corrupt object that `tip` reaches, or an empty string."""
    try:
        repository.git.run("rev-list", "--objects", "--verify-objects", "--quiet", f"{tip}^{{commit}}", "--")
    except GitFailed as error:
        return truncate_to_line(str(error), _MAX_ERROR_LENGTH)
    return ""


def get_quarantine_directory(repository: Repository) -> str:
    return os.path.join(repository.state_directory, "corrupt-objects")


def quarantine_loose_objects(repository: Repository) -> int:
    """Move each loose object that does not match its id, and return their number."""
    object_directory = os.path.join(repository.common_directory, "objects")
    file_count = 0
    for relative_path in glob.glob("??/*", root_dir=object_directory):
        oid = relative_path.replace(os.sep, "")
        path = os.path.join(object_directory, relative_path)
        if is_object_id(oid) and not _has_expected_content(path, oid):
            _quarantine_file(repository, path, oid)
            file_count += 1
    return file_count


def _has_expected_content(path: str, oid: str) -> bool:
    try:
        content = zlib.decompress(read_file(path))
    except zlib.error:
        return False
    return hashlib.new(_ALGORITHMS_BY_OID_LENGTH[len(oid)], content).hexdigest() == oid


def quarantine_packs(repository: Repository) -> int:
    """Move each pack that fails verification, after copying its readable objects to a new one. Return their number."""
    pack_count = 0
    for pack in list_packs(repository):
        try:
            repository.git.run("verify-pack", pack.path)
        except GitFailed:
            readable_oids = []
            for oids in batched(pack.list_oids(), _OBJECTS_PER_READ, strict=False):
                readable_oids += _select_readable_objects(repository, list(oids))
            pack.retain_objects(readable_oids, lambda path: _quarantine_file(repository, path, os.path.basename(path)))
            pack_count += 1
    return pack_count


def _select_readable_objects(repository: Repository, oids: list[str]) -> list[str]:
    """Git stops at the first corrupt object, so bisect `oids`."""
    try:
        repository.git.run_binary("cat-file", "--batch", stdin=encode_lines(oids))
        return [oid for oid, size in zip(oids, read_object_sizes(repository, oids), strict=True) if size is not None]
    except GitFailed:
        if len(oids) == 1:
            return []
    middle_index = len(oids) // 2
    first_oids = _select_readable_objects(repository, oids[:middle_index])
    return first_oids + _select_readable_objects(repository, oids[middle_index:])


def _quarantine_file(repository: Repository, path: str, name: str) -> None:
    directory = get_quarantine_directory(repository)
    create_directories(directory)
    os.replace(path, os.path.join(directory, name))
