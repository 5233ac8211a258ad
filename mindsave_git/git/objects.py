"""Read commits, tree differences and blobs."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from mindsave_git.git.repository import Repository

REGULAR_FILE_MODE = "100644"

_TREE_DIFF = ("diff-tree", "-r", "-z", "--no-renames")
_COMMIT_FORMAT = "--format=%H%n%P%n%an <%ae>%n%at%n%s%n%(trailers:only,unfold)%x00"


class Blob(NamedTuple):
    path: str
    mode: str
    oid: str


class FileChange(NamedTuple):
    path: str
    old: Blob | None
    new: Blob | None


class Commit(NamedTuple):
    oid: str
    parents: list[str]
    author: str
    epoch_seconds: int
    subject: str
    trailers: dict[str, str]


def encode_lines(lines: Sequence[str]) -> bytes:
    """Encode `lines` as the input of a git command that reads one name per line."""
    return "".join(f"{line}\n" for line in lines).encode()


def get_empty_tree_oid(repository: Repository) -> str:
    return repository.git.run("hash-object", "-t", "tree", "--stdin")


def list_changed_files(
    repository: Repository, old_commit: str | None, new_commit: str, pathspecs: Sequence[str] = ()
) -> list[FileChange]:
    """Compare with the empty tree if `old_commit` is None. Git skips equal subtrees, so the cost follows the change."""
    old_tree = old_commit or get_empty_tree_oid(repository)
    fields = repository.git.run(*_TREE_DIFF, old_tree, new_commit, "--", *pathspecs).split("\0")
    return [_parse_file_change(header, path) for header, path in zip(fields[::2], fields[1::2], strict=False)]


def list_changed_files_by_commit(
    repository: Repository, commit_oids: list[str], pathspecs: Sequence[str] = ()
) -> dict[str, list[FileChange]]:
    output = repository.git.run(*_TREE_DIFF, "--root", "--stdin", "--", *pathspecs, stdin=encode_lines(commit_oids))
    fields = iter(output.split("\0"))
    changes_by_commit: dict[str, list[FileChange]] = {}
    commit_oid = ""
    for field in fields:
        if field.startswith(":"):
            changes_by_commit[commit_oid].append(_parse_file_change(field, next(fields)))
        elif field:
            commit_oid = field
            changes_by_commit[commit_oid] = []
    return changes_by_commit


def _parse_file_change(header: str, path: str) -> FileChange:
    old_mode, new_mode, old_oid, new_oid, status = header.removeprefix(":").split()
    old_blob = None if status == "A" else Blob(path, old_mode, old_oid)
    new_blob = None if status == "D" else Blob(path, new_mode, new_oid)
    return FileChange(path, old_blob, new_blob)


def read_object_sizes(repository: Repository, object_names: list[str]) -> list[int | None]:
    """Return the size of each object in bytes, or None for a missing one."""
    if not object_names:
        return []
    output = repository.git.run("cat-file", "--batch-check=%(objectsize)", "--buffer", stdin=encode_lines(object_names))
    return [int(line) if line.isdigit() else None for line in output.splitlines()]


def read_objects(repository: Repository, object_names: list[str]) -> Iterator[bytes]:
    """Yield the content of each object, which must exist."""
    request = encode_lines(object_names)
    output = repository.git.run_binary("cat-file", "--batch=%(objectsize)", "--buffer", stdin=request)
    offset = 0
    for _ in object_names:
        content_start = output.index(b"\n", offset) + 1
        content_end = content_start + int(output[offset:content_start])
        yield output[content_start:content_end]
        offset = content_end + 1


def resolve_commit(repository: Repository, revision: str) -> str | None:
    return repository.git.query("rev-parse", "-q", "--verify", "--end-of-options", f"{revision}^{{commit}}") or None


def find_blob(repository: Repository, commit: str, path: str) -> Blob | None:
    fields = repository.git.run("ls-tree", "--full-tree", commit, "--", path).split()
    if not fields:
        return None
    return Blob(path, mode=fields[0], oid=fields[2])


def find_merge_base(repository: Repository, first_commit: str, second_commit: str) -> str | None:
    return repository.git.run("merge-base", first_commit, second_commit, exit_codes=(0, 1)) or None


def is_ancestor(repository: Repository, ancestor_oid: str, descendant: str) -> bool:
    return find_merge_base(repository, ancestor_oid, descendant) == ancestor_oid


def list_commits(repository: Repository, *rev_list_arguments: str, stdin: bytes = b"") -> list[Commit]:
    """Return the commits that `git rev-list` selects, newest first."""
    output = repository.git.run("rev-list", "--no-commit-header", _COMMIT_FORMAT, *rev_list_arguments, stdin=stdin)
    return [_parse_commit(record) for record in output.split("\0")[:-1]]


def _parse_commit(record: str) -> Commit:
    oid, parents, author, epoch_seconds, subject, *trailer_lines = record.lstrip("\n").split("\n")
    trailers = {}
    for line in trailer_lines:
        key, _, value = line.partition(": ")
        if value:
            trailers[key] = value
    return Commit(oid, parents.split(), author, int(epoch_seconds or 0), subject, trailers)
