"""Record the rewritten histories whose old objects are erased after the push, or after its failure."""

import os

from mindsave_git.git.repository import Repository
from mindsave_git.util.files import read_file, remove_file, write_atomically


def read_deferred_erasures(repository: Repository) -> dict[str, str]:
    """Return the rewritten tip for each old tip whose objects are not yet erased."""
    oids = read_file(_get_record_path(repository)).decode(errors="replace").split()
    return dict(zip(oids[::2], oids[1::2], strict=False))


def record_deferred_erasure(repository: Repository, old_tip: str, new_tip: str) -> None:
    path = _get_record_path(repository)
    write_atomically(path, read_file(path) + f"{old_tip} {new_tip}\n".encode())


def clear_deferred_erasures(repository: Repository) -> None:
    remove_file(_get_record_path(repository))


def find_rewritten_tip(repository: Repository, remote_tip: str, local_tip: str | None) -> str | None:
    """Return an ancestor of `local_tip` that a purge derived from a history with `remote_tip`, or None.

    That ancestor already has the filtered content of `remote_tip`. If the purge left `remote_tip` unchanged, return it.
    """
    for old_tip, new_tip in read_deferred_erasures(repository).items():
        if _has_ancestor(repository, old_tip, remote_tip) and _has_ancestor(repository, local_tip, new_tip):
            return remote_tip if _has_ancestor(repository, new_tip, remote_tip) else new_tip
    return None


def _has_ancestor(repository: Repository, tip: str | None, ancestor_oid: str) -> bool:
    """Return False if one of the commits no longer exists."""
    return tip is not None and repository.git.query("merge-base", tip, ancestor_oid) == ancestor_oid


def _get_record_path(repository: Repository) -> str:
    return os.path.join(repository.state_directory, "deferred-erasures")
