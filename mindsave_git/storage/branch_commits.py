"""Find the commits of memory by their `Branch` trailer, with a cache that is extended by the new commits only."""

import json
import os
from contextlib import suppress

from mindsave_git.entries.ids import compute_digest
from mindsave_git.git.objects import Commit, encode_lines, list_commits
from mindsave_git.storage.store import Store
from mindsave_git.util.files import read_file, write_atomically

# By digest of the branch name: the space-separated ids of its commits, oldest first.
type OidsByBranch = dict[str, str]

_BRANCH_FORMAT = "--format=%H%n%(trailers:key=Branch,valueonly,unfold)%x00"


def list_branch_commits(store: Store, branch: str) -> list[Commit]:
    """Return the commits whose `Branch` trailer is `branch`, parents first. Omit merges."""
    tip = store.read_tip()
    if not tip:
        return []
    oids = _update_cache(store, tip).get(compute_digest(branch), "").split()
    if not oids:
        return []
    commits = list_commits(store.repository, "--no-walk=unsorted", "--stdin", stdin=encode_lines(oids))
    return [commit for commit in commits if commit.trailers.get("Branch") == branch]


def _update_cache(store: Store, tip: str) -> OidsByBranch:
    """Read the whole history only if the cached tip is not an ancestor of `tip`."""
    git = store.repository.git
    cached_tip, oids_by_branch = _read_cache(store)
    if cached_tip == tip:
        return oids_by_branch
    revisions = [tip]
    if cached_tip and git.query("merge-base", cached_tip, tip) == cached_tip:
        revisions.append(f"^{cached_tip}")
    else:
        oids_by_branch = {}
    options = ("--no-commit-header", "--no-merges", "--topo-order", "--reverse", _BRANCH_FORMAT)
    new_oids_by_branch: dict[str, list[str]] = {}
    for record in git.run("rev-list", *options, *revisions, "--").split("\0")[:-1]:
        oid, *branches = record.strip("\n").split("\n")
        for branch in branches:
            new_oids_by_branch.setdefault(branch, []).append(oid)
    for branch, new_oids in new_oids_by_branch.items():
        digest = compute_digest(branch)
        oids_by_branch[digest] = " ".join([*oids_by_branch.get(digest, "").split(), *new_oids])
    if not _is_shallow_clone(store):
        with suppress(OSError):
            write_atomically(store.branch_cache_path, json.dumps([tip, oids_by_branch]).encode())
    return oids_by_branch


def _is_shallow_clone(store: Store) -> bool:
    """A shallow clone has no cache, because a fetch can change the ancestors of the cached tip."""
    return os.path.exists(os.path.join(store.repository.common_directory, "shallow"))


def _read_cache(store: Store) -> tuple[str | None, OidsByBranch]:
    """Return the cached tip and its commits. A missing or corrupt file has no tip."""
    if _is_shallow_clone(store):
        return None, {}
    with suppress(OSError, ValueError):
        match json.loads(read_file(store.branch_cache_path)):
            case [str(tip), dict(oids_by_branch)]:
                return tip, oids_by_branch
    return None, {}
