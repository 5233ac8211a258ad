"""Read entries and the manifest from git objects, which may come from an untrusted writer."""

from collections.abc import Iterable, Iterator
from itertools import chain

from mindsave_git.entries.ids import MANIFEST_PATH
from mindsave_git.entries.serialization import MAX_ENTRY_BYTES, deserialize_entry, deserialize_manifest
from mindsave_git.entries.types import Entry, Fields
from mindsave_git.errors import BadInput
from mindsave_git.git.objects import REGULAR_FILE_MODE, Blob, read_object_sizes, read_objects
from mindsave_git.git.repository import Repository
from mindsave_git.util.batches import split_into_batches

# The entries of one batch are in memory together, and are indexed with one SQL statement per table.
ENTRY_BATCH_BYTES = 64 * 2**10

_GIT_REQUEST_BYTES = 2 * 2**20

type ReadResult = tuple[Blob, Entry | BadInput]


class MissingObjectError(BadInput):
    """The repository lacks the blob of an entry. Unlike invalid content, this is local damage."""


def read_entries(repository: Repository, blobs: Iterable[Blob | None]) -> Iterator[ReadResult]:
    """Yield each blob with its entry or its error. A blob with the wrong mode or size is never read."""
    return chain.from_iterable(read_entry_batches(repository, blobs))


def read_entry_batches(repository: Repository, blobs: Iterable[Blob | None]) -> Iterator[list[ReadResult]]:
    """Like `read_entries`, but yield lists whose files total about `ENTRY_BATCH_BYTES`."""
    entry_blobs = [blob for blob in dict.fromkeys(blobs) if blob and blob.path != MANIFEST_PATH]
    sizes = read_object_sizes(repository, [blob.oid for blob in entry_blobs])
    readable_sizes: dict[Blob, int] = {}
    for blob, size in zip(entry_blobs, sizes, strict=True):
        if blob.mode != REGULAR_FILE_MODE:
            yield [(blob, BadInput(f"{blob.path!r}: a link, executable or submodule, not a regular file."))]
        elif size is None:
            yield [(blob, MissingObjectError(f"{blob.path!r}: its object is missing."))]
        elif size > MAX_ENTRY_BYTES:
            yield [(blob, BadInput(f"{blob.path!r}: over the limit of 4 MiB."))]
        else:
            readable_sizes[blob] = size
    for request in split_into_batches(readable_sizes, readable_sizes.__getitem__, _GIT_REQUEST_BYTES):
        contents = read_objects(repository, [blob.oid for blob in request])
        for batch in split_into_batches(request, readable_sizes.__getitem__, ENTRY_BATCH_BYTES):
            yield [(blob, _deserialize_blob(blob, next(contents))) for blob in batch]


def _deserialize_blob(blob: Blob, content: bytes) -> Entry | BadInput:
    try:
        return deserialize_entry(blob.path, content)
    except BadInput as error:
        return error


def read_valid_entries(repository: Repository, blobs: Iterable[Blob | None]) -> dict[Blob | None, Entry]:
    """Return the entries by blob, and omit the invalid ones."""
    return {blob: entry for blob, entry in read_entries(repository, blobs) if not isinstance(entry, BadInput)}


def read_manifest(repository: Repository, commit: str) -> Fields:
    """Raise `BadInput` unless this release may write on top of `commit`."""
    object_name = f"{commit}:{MANIFEST_PATH}"
    (size,) = read_object_sizes(repository, [object_name])
    if size is None or size > MAX_ENTRY_BYTES:
        raise BadInput(f"commit {commit[:12]} has no usable {MANIFEST_PATH}, so it is not mindsave memory.")
    return deserialize_manifest(repository.git.run_binary("cat-file", "-p", object_name))
