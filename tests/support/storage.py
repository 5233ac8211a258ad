"""Direct access to the stored files that docs/format.md specifies."""

import hashlib

from support.repositories import MEMORY_REF


def build_entry_path(kind, entry_id):
    """Return the path of an entry in the memory tree, computed independently of the package."""
    shard = hashlib.sha256(entry_id.encode()).hexdigest()[:2]
    return f"{kind}s/{shard}/{entry_id}.yaml"


def build_failure_path(failure_id):
    return build_entry_path("failure", failure_id)


def list_stored_paths(clone):
    return clone.run_git("-c", "core.quotePath=false", "ls-tree", "-r", "--name-only", MEMORY_REF).splitlines()


def read_stored_file(clone, path):
    """Return the content of `path` in the memory tree, without its final newline."""
    return clone.run_git("show", f"{MEMORY_REF}:{path}")


def read_all_bytes(clone):
    """Return the content of every git object and every file in `clone`, concatenated."""
    object_bytes = clone.read_all_objects().encode()
    file_bytes = b"".join(clone.read_all_files().values())
    return object_bytes + file_bytes


def delete_index(clone):
    """Delete the project index, so that the next read parses the stored files."""
    (clone.path / ".git/mindsave/index.sqlite").unlink()
