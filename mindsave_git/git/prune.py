"""Delete the objects of a replaced history from the disk.

`git gc --prune=now` would also delete the user's own unreachable objects, such as a dropped stash.
"""

import os

from mindsave_git.entries.ids import MANIFEST_PATH
from mindsave_git.git.objects import encode_lines
from mindsave_git.git.owned_packs import create_repack_lock
from mindsave_git.git.packs import list_packs
from mindsave_git.git.repository import Repository
from mindsave_git.util.files import read_file, remove_file, write_atomically

# `git reflog expire` exits with 255 if one of its refs has no reflog, and still expires the others.
_REFLOG_EXIT_CODES = (0, 255)


def prune_replaced_history(repository: Repository, old_tips: list[str], refs: list[str]) -> bool:
    """Delete the objects that `old_tips` or the reflogs of `refs` reach, and the first of `refs` does not.

    Return False if another ref, reflog or kept pack still has one of them.
    """
    ref = refs[0]
    reflog_tips = repository.git.query("rev-list", "--walk-reflogs", *refs, "--").split()
    request = encode_lines([*old_tips, *reflog_tips, f"^{ref}"])
    replaced_oids = _list_reachable_objects(repository, "--ignore-missing", "--stdin", stdin=request)
    # After the reflog expires, nothing leads to these objects. Record them in case this process is killed.
    record_path = os.path.join(repository.state_directory, "purging")
    replaced_oids.update(read_file(record_path).decode().split())
    write_atomically(record_path, "\n".join(replaced_oids).encode())
    repository.git.run("reflog", "expire", "--expire=all", *refs, exit_codes=_REFLOG_EXIT_CODES)
    # Both walks must use the same commit, although another process can move `ref` between them.
    tip = repository.git.run("rev-parse", "--verify", ref)
    memory_oids = _list_reachable_objects(repository, tip)
    other_oids = _list_reachable_objects(repository, "--all", "--reflog", "--indexed-objects", f"^{tip}") - memory_oids
    reachable_oids = memory_oids | other_oids
    is_referenced_elsewhere = not replaced_oids.isdisjoint(other_oids)
    replaced_oids |= _list_abandoned_objects(repository, reachable_oids | replaced_oids, ref)
    with create_repack_lock(repository):
        is_deleted = _delete_objects(repository, replaced_oids - reachable_oids)
    remove_file(record_path)
    return is_deleted and not is_referenced_elsewhere


def _list_abandoned_objects(repository: Repository, known_oids: set[str], ref: str) -> set[str]:
    """Return the objects of memory commits outside `known_oids`, such as a fetched tip that a later fetch replaced.

    A commit with the manifest of `ref` is omitted, because a concurrent writer may be about to use it.
    """
    object_lines = repository.git.run("cat-file", "--batch-all-objects", "--batch-check=%(objecttype) %(objectname)")
    commit_oids = [line.removeprefix("commit ") for line in object_lines.splitlines() if line.startswith("commit ")]
    commit_oids = [oid for oid in commit_oids if oid not in known_oids]
    if not commit_oids:
        return set()
    request = encode_lines([f"{revision}:{MANIFEST_PATH}" for revision in (ref, *commit_oids)])
    manifest_lines = repository.git.run("cat-file", "--batch-check=%(objectname)", stdin=request).splitlines()
    current_manifest_oid, *manifest_oids = manifest_lines
    old_manifest_oids = {oid for oid in set(manifest_oids) - {current_manifest_oid} if _is_manifest(repository, oid)}
    manifest_oids_by_commit = dict(zip(commit_oids, manifest_oids, strict=True))
    abandoned_commits = [oid for oid in commit_oids if manifest_oids_by_commit[oid] in old_manifest_oids]
    if not abandoned_commits:
        return set()
    return _list_reachable_objects(repository, "--no-walk", "--stdin", stdin=encode_lines(abandoned_commits))


def _is_manifest(repository: Repository, batch_line: str) -> bool:
    """`batch_line` is an object id, or reports a missing file. The user's code can have a file of the same name."""
    return batch_line.isalnum() and repository.git.query("cat-file", "blob", batch_line).startswith("format: ")


def _list_reachable_objects(repository: Repository, *revisions: str, stdin: bytes = b"") -> set[str]:
    options = ("--objects", "--no-object-names", "--missing=allow-any")
    return set(repository.git.run("rev-list", *options, *revisions, stdin=stdin).split())


def _delete_objects(repository: Repository, unreachable_oids: set[str]) -> bool:
    """Return whether all of `unreachable_oids` are gone."""
    _delete_loose_objects(repository, unreachable_oids)
    if not _has_any_object(repository, unreachable_oids):
        return True
    if repository.git.query("config", "--local", "--type=bool", "extensions.preciousObjects") == "true":
        return False
    _filter_packs(repository, unreachable_oids)
    info_directory = os.path.join(repository.common_directory, "objects", "info")
    remove_file(os.path.join(info_directory, "commit-graph"))
    remove_file(os.path.join(info_directory, "commit-graphs", "commit-graph-chain"))
    if os.path.exists(os.path.join(info_directory, "packs")):
        repository.git.run("update-server-info")
    return not _has_any_object(repository, unreachable_oids)


def _filter_packs(repository: Repository, oids: set[str]) -> None:
    """Write each pack that has one of `oids` again without them, unless it has a `.keep` file.

    `git repack -A` would rewrite every pack, and would write and flush one loose file for each of `oids`.
    """
    for pack in list_packs(repository):
        packed_oids = [] if pack.has_keep_file else pack.list_oids()
        if not oids.isdisjoint(packed_oids):
            pack.retain_objects([oid for oid in packed_oids if oid not in oids])


def _delete_loose_objects(repository: Repository, oids: set[str]) -> None:
    for oid in oids:
        remove_file(os.path.join(repository.common_directory, "objects", oid[:2], oid[2:]))


def _has_any_object(repository: Repository, oids: set[str]) -> bool:
    all_oids = repository.git.run("cat-file", "--batch-all-objects", "--batch-check=%(objectname)").split()
    return not oids.isdisjoint(all_oids)
