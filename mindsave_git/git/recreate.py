"""Create commits again with the same trees, but with other parents, identities or signatures."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

from mindsave_git.git.commit import format_commit_header, run_fast_import
from mindsave_git.git.objects import encode_lines, read_objects
from mindsave_git.git.repository import Repository

_EQUIVALENCE_FORMAT = "--format=%m %H %T %at %P"
_LEFT_SIDE_MARK = "<"


@dataclass(frozen=True)
class RawCommit:
    oid: str
    tree: str
    parents: tuple[str, ...]
    # Both have the form `Name <email> <epoch seconds> <UTC offset>`.
    author: str
    committer: str
    message: bytes
    is_signed: bool


def read_raw_commits(repository: Repository, tip: str, excluded_tips: list[str]) -> list[RawCommit]:
    """Return the commits that `tip` reaches and `excluded_tips` do not, parents first. Ignore a missing tip."""
    request = encode_lines([tip, *(f"^{oid}" for oid in excluded_tips)])
    options = ("--topo-order", "--reverse", "--ignore-missing", "--stdin")
    oids = repository.git.run("rev-list", *options, stdin=request).split()
    if not oids:
        return []
    return [_parse_commit(oid, content) for oid, content in zip(oids, read_objects(repository, oids), strict=True)]


def _parse_commit(oid: str, content: bytes) -> RawCommit:
    header, _, message = content.partition(b"\n\n")
    values = {}
    parents = []
    for line in header.decode(errors="replace").split("\n"):
        key, _, value = line.partition(" ")
        values[key] = value
        if key == "parent":
            parents.append(value)
    is_signed = any(key.startswith("gpgsig") for key in values)
    author = values.get("author", "")
    return RawCommit(oid, values["tree"], tuple(parents), author, values.get("committer", ""), message, is_signed)


def write_unsigned_commits(repository: Repository, commits: list[RawCommit]) -> str:
    """Write `commits` in one process, each on the new versions of its parents. Return the id of the last one."""
    stream = []
    mark_count = 0

    def append_commit(commit: RawCommit) -> str:
        nonlocal mark_count
        mark_count += 1
        mark = f":{mark_count}"
        identity_lines = [f"author {commit.author}".encode(), f"committer {commit.committer}".encode()]
        stream.append(format_commit_header(mark, identity_lines, commit.message, commit.parents))
        stream.append(f'M 040000 {commit.tree} ""\n'.encode())
        return mark

    last_mark = write_commits(commits, append_commit)
    return run_fast_import(repository, stream, last_mark)


def write_commits(commits: list[RawCommit], write_commit: Callable[[RawCommit], str]) -> str:
    """Call `write_commit` for each of `commits`, with the names that it returned for the parents. Return the last."""
    new_names: dict[str, str] = {}
    for commit in commits:
        new_names[commit.oid] = write_commit(_replace_parents(commit, new_names))
    return new_names[commits[-1].oid]


def _replace_parents(commit: RawCommit, new_names: Mapping[str, str]) -> RawCommit:
    return replace(commit, parents=tuple(new_names.get(parent, parent) for parent in commit.parents))


def select_with_descendants(commits: list[RawCommit], oids: set[str]) -> list[RawCommit]:
    """Return those of `commits` that are in `oids` or descend from one that is."""
    selected_oids = set(oids)
    for commit in commits:
        if not selected_oids.isdisjoint(commit.parents):
            selected_oids.add(commit.oid)
    return [commit for commit in commits if commit.oid in selected_oids]


def graft_history(repository: Repository, tip: str, onto_tip: str) -> str:
    """Replace each commit of `tip` that has an equivalent in `onto_tip`, and return the new tip.

    Equivalent commits have the same tree, author time and parents. Signing a commit or correcting its author creates
    one, and the two histories would otherwise have every later commit twice.
    """
    equivalent_oids = _find_equivalent_commits(repository, tip, onto_tip)
    if not equivalent_oids or tip in equivalent_oids:
        return equivalent_oids.get(tip, tip)
    commits = select_with_descendants(read_raw_commits(repository, tip, [onto_tip]), set(equivalent_oids))
    commits = [_replace_parents(commit, equivalent_oids) for commit in commits if commit.oid not in equivalent_oids]
    return write_unsigned_commits(repository, commits)


def _find_equivalent_commits(repository: Repository, tip: str, onto_tip: str) -> dict[str, str]:
    """Return the id of a commit of `onto_tip` by the id of each commit of `tip` that is equivalent to it."""
    options = ("--topo-order", "--reverse", "--left-right", "--no-commit-header", _EQUIVALENCE_FORMAT)
    lines = repository.git.run("rev-list", *options, f"{tip}...{onto_tip}").splitlines()
    rows = [line.split(" ", 4) for line in lines]
    oids_by_key = {}
    for side, oid, tree, author_time, parents in rows:
        if side != _LEFT_SIDE_MARK:
            oids_by_key[tree, author_time, *parents.split()] = oid
    equivalent_oids: dict[str, str] = {}
    for side, oid, tree, author_time, parents in rows:
        key = (tree, author_time, *(equivalent_oids.get(parent, parent) for parent in parents.split()))
        if side == _LEFT_SIDE_MARK and key in oids_by_key:
            equivalent_oids[oid] = oids_by_key[key]
    return equivalent_oids
