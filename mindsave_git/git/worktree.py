"""Queries about the user's code. None of them changes the index, HEAD or a file."""

import os
from binascii import crc32

from mindsave_git.git.repository import Repository, find_repository
from mindsave_git.util.files import read_stripped_text
lazy from mindsave_git.errors import BadInput
lazy from mindsave_git.git.objects import find_merge_base, get_empty_tree_oid, resolve_commit

# The context covers whole files, because the meaning of a line depends on the comment, string or section around it.
_DIFF_OPTIONS = (
    *("--no-color", "--no-ext-diff", "--no-textconv", "--no-relative", "-M", "-U1000000"),
    *("--src-prefix=a/", "--dst-prefix=b/"),
)
_CHUNK_BYTES = 2**20
_MAX_GIT_COUNT = 2**31 - 1


def compute_file_hash(repository: Repository, path: str) -> str:
    """Return `<CRC-32>-<length>` without carriage returns, or an empty string if `path` is missing.

    Line endings differ between checkouts of one commit. CRC-32 detects an accidental change without loading OpenSSL.
    """
    absolute_path = os.path.join(repository.base_directory, path)
    checksum = 0
    length = 0
    if os.path.islink(absolute_path):
        checksum = crc32(os.fsencode(os.readlink(absolute_path)))
    elif not os.path.exists(absolute_path) or repository.get_relative_path(absolute_path) is None:
        return ""
    elif os.path.isfile(absolute_path) and os.access(absolute_path, os.R_OK):
        with open(absolute_path, "rb") as file:
            while chunk := file.read(_CHUNK_BYTES):
                content = chunk.replace(b"\r", b"")
                checksum = crc32(content, checksum)
                length += len(content)
    return f"{checksum:08x}-{length}"


def get_worktree_id(repository: Repository) -> str:
    """Identify the working tree without publishing its path or the host name."""
    if repository.worktree_id_override:
        return repository.worktree_id_override
    host_name = os.uname().nodename if hasattr(os, "uname") else os.environ.get("COMPUTERNAME", "")
    checksum = crc32(os.fsencode(f"{host_name}:{repository.git_directory}"))
    return f"w{checksum:08x}"


def list_worktree_roots(repository: Repository) -> list[str]:
    """Return the path of each registered worktree, which may have been deleted."""
    attributes = repository.git.query("worktree", "list", "--porcelain", "-z").split("\0")
    return [attribute.removeprefix("worktree ") for attribute in attributes if attribute.startswith("worktree ")]


def list_changed_paths(repository: Repository, *, include_untracked: bool = True) -> list[str]:
    """Return the modified and staged files. With `include_untracked`, the untracked files follow them."""
    if not repository.root:
        return []
    untracked_mode = "all" if include_untracked else "no"
    options = ("--porcelain", "-z", f"--untracked-files={untracked_mode}", "--no-renames", "--ignore-submodules")
    records = repository.git.run("status", *options).split("\0")
    # Each record is two status letters, a space and the path.
    return list(dict.fromkeys(record[3:] for record in records if record))


def list_files(repository: Repository, *pathspecs: str, include_untracked: bool = False) -> list[str]:
    options = ["-z", "--cached"]
    if include_untracked:
        options += ["--others", "--exclude-standard"]
    return repository.git.run("ls-files", *options, "--", *pathspecs).split("\0")[:-1]


def is_ignored(repository: Repository, path: str) -> bool:
    return bool(repository.git.query("check-ignore", "--", path))


def is_trackable(path: str) -> bool:
    """Return whether `git add` would add `path`, in whichever repository contains it."""
    real_path = os.path.realpath(path)
    try:
        repository = find_repository(os.path.dirname(real_path))
    except BadInput:
        # The repository cannot be queried, but its owner could still commit the file.
        return True
    if not repository or not repository.root:
        return False
    relative_path = repository.get_relative_path(real_path)
    if not relative_path or relative_path.startswith(".git/"):
        return False
    return not is_ignored(repository, relative_path)


def count_commits_since(repository: Repository, commit: str) -> int | None:
    """Return None if this clone does not have `commit`."""
    head_commit = repository.refs.head_commit
    if commit == head_commit or not head_commit:
        return 0
    revision_range = f"{commit}..HEAD" if commit else "HEAD"
    count = repository.git.query("rev-list", "--count", revision_range, "--")
    return int(count) if count else None


def find_renames_since(repository: Repository, commit: str) -> tuple[dict[str, str], list[str]]:
    """Return the renames that git detects from `commit` to the working tree, and the other new or changed paths."""
    base = commit or get_empty_tree_oid(repository)
    output = repository.git.query("diff-index", "-z", "--name-status", "-M", "--diff-filter=AR", base, "--")
    fields = iter(output.split("\0")[:-1])
    new_paths_by_old_path = {}
    added_paths = []
    for status in fields:
        path = next(fields)
        if status.startswith("R"):
            new_paths_by_old_path[path] = next(fields)
        else:
            added_paths.append(path)
    return new_paths_by_old_path, added_paths + list_changed_paths(repository)


def read_staged_diff(repository: Repository, base_commit: str | None = None) -> str:
    """Compare the index with `base_commit`, or with HEAD."""
    revisions = [base_commit] if base_commit else []
    return repository.git.run("diff", *_DIFF_OPTIONS, "--cached", *revisions, "--")


def list_merge_heads(repository: Repository) -> list[str]:
    """Return the commits that a merge in progress brings in."""
    return read_stripped_text(repository.git_directory, "MERGE_HEAD").split()


def read_range_diff(repository: Repository, revision_range: str) -> str:
    return repository.git.run("diff", *_DIFF_OPTIONS, *_resolve_range(repository, revision_range), "--")


def list_staged_changes(repository: Repository, base: str | None = None) -> list[tuple[str, str]]:
    """Return the status letter and the path of each file that differs between the index and `base`, or HEAD."""
    revisions = [base] if base else []
    return _list_changes(repository, "--cached", *revisions)


def list_range_changes(repository: Repository, revision_range: str) -> list[tuple[str, str]]:
    """Return the status letter and the path of each file that `revision_range` changes."""
    return _list_changes(repository, *_resolve_range(repository, revision_range))


def _list_changes(repository: Repository, *diff_arguments: str) -> list[tuple[str, str]]:
    """A rename is listed as a deletion and an addition."""
    output = repository.git.run("diff", "--name-status", "-z", "--no-renames", "--no-relative", *diff_arguments, "--")
    fields = output.split("\0")[:-1]
    return list(zip(fields[::2], fields[1::2], strict=True))


def _resolve_range(repository: Repository, revision_range: str) -> tuple[str, str]:
    """Return the two revisions to compare. As in a pull request, `A..B` compares B with its merge base with A."""
    start, end = split_revision_range(revision_range)
    start = start or "HEAD"
    end = end or "HEAD"
    for revision in (start, end):
        if not resolve_commit(repository, revision):
            raise BadInput(f"'{revision}' is not a commit here. Give a range such as main..HEAD, and fetch it first.")
    base = find_merge_base(repository, start, end) or start
    return base, end


def list_recent_commits(repository: Repository, limit: int) -> list[str]:
    """Return the commits of HEAD that are not merges, newest first."""
    if not resolve_commit(repository, "HEAD"):
        return []
    return repository.git.run(
        "rev-list", "--no-merges", f"--max-count={min(limit, _MAX_GIT_COUNT)}", "HEAD", "--"
    ).split()


def read_commit_diff(repository: Repository, commit: str) -> str:
    return repository.git.run("diff-tree", "--root", "--no-commit-id", "-r", *_DIFF_OPTIONS, commit, "--")


def split_revision_range(revision_range: str) -> tuple[str, str]:
    """Split `A..B` or `A...B`. An omitted end is an empty string."""
    start, _, end = revision_range.replace("...", "..").partition("..")
    return start, end
