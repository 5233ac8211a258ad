"""Write a commit in two steps: create it without moving a ref, then move the ref by compare-and-swap."""

import os
import re
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
lazy import shutil
lazy import tempfile

from mindsave_git.errors import GitFailed, RefConflictError
from mindsave_git.git.command import GitProcess
from mindsave_git.git.objects import REGULAR_FILE_MODE, Blob
from mindsave_git.git.repository import STATE_DIRECTORY_NAME, Repository
from mindsave_git.util.files import apply_shared_permissions, create_directories, remove_file

# fast-import needs a ref to build on. The stream resets this one before it ends, so it is never written.
_SCRATCH_REF = b"refs/mindsave-scratch/build"
COMMIT_MARK = ":1"

# By path: the new content, an existing blob, or None to delete the file.
type FileUpdates = Mapping[str, bytes | Blob | None]

_VALID_IDENTITY = rb"([^<>\0]* )?<[^<>\0]*> \d{1,18} [+-](0\d{3}|1[0-3]\d\d|1400)"
_STALE_LOCK_AGE_SECONDS = 3.0
_LOCK_TIMEOUT_SECONDS = 10.0
_GIT_LOCK_MESSAGES = ("File exists", "cannot lock references")
_BARE_REPOSITORY_FILES = {"HEAD": "ref: refs/heads/main\n", "config": "[core]\n\tbare = true\n"}


def create_bare_repository(path: str) -> None:
    """Build it in a temporary directory and rename it, so that a concurrent or killed writer leaves no partial one."""
    head_path = os.path.join(path, "HEAD")
    if os.path.exists(head_path):
        return
    create_directories(os.path.dirname(path))
    temporary_directory = tempfile.mkdtemp(dir=os.path.dirname(path))
    try:
        _write_bare_repository(temporary_directory)
        apply_shared_permissions(temporary_directory)
        os.rename(temporary_directory, path)
    except OSError:
        if not os.path.exists(head_path):
            raise
    finally:
        shutil.rmtree(temporary_directory, ignore_errors=True)


def _write_bare_repository(directory: str) -> None:
    _create_subdirectories(directory)
    for name in _BARE_REPOSITORY_FILES:
        _write_repository_file(directory, name)


def repair_bare_repository(repository: Repository) -> None:
    """Restore the subdirectories of an internal `repository`, then `HEAD` and `config` until git accepts it."""
    _create_subdirectories(repository.git_directory)
    for name in _BARE_REPOSITORY_FILES:
        if not is_valid_repository(repository):
            _write_repository_file(repository.git_directory, name)


def is_valid_repository(repository: Repository) -> bool:
    return bool(repository.git.query("rev-parse", "--git-dir"))


def _create_subdirectories(directory: str) -> None:
    for name in ("objects", "refs", STATE_DIRECTORY_NAME):
        create_directories(os.path.join(directory, name))


def _write_repository_file(directory: str, name: str) -> None:
    with open(os.path.join(directory, name), "w", encoding="utf-8", newline="\n") as file:
        file.write(_BARE_REPOSITORY_FILES[name])
        file.flush()
        os.fsync(file.fileno())


def create_commit(
    repository: Repository,
    parents: Sequence[str],
    file_updates: FileUpdates,
    author: str,
    message: str,
    from_empty_tree: bool = False,
) -> str:
    """Apply `file_updates` to the tree of the first parent, or to the empty tree, and return the commit's id."""
    stream = build_commit_stream(parents, file_updates, author, message, from_empty_tree)
    return run_fast_import(repository, stream, COMMIT_MARK)


def build_commit_stream(
    parents: Sequence[str], file_updates: FileUpdates, author: str, message: str, from_empty_tree: bool = False
) -> list[bytes]:
    """Return the fast-import commands for one commit, whose mark is `COMMIT_MARK`."""
    committer_line = f"committer {author} {format_current_date()}".encode(errors="replace")
    stream = [format_commit_header(COMMIT_MARK, [committer_line], message.encode(errors="replace"), parents)]
    if from_empty_tree:
        stream.append(b"deleteall\n")
    for path, content in file_updates.items():
        stream.append(_format_file_command(path, content))
    return stream


def format_current_date() -> str:
    """Return the time in git's raw format: epoch seconds and the UTC offset."""
    return f"{int(time.time())} {time.strftime('%z')}"


def format_commit_header(mark: str, identity_lines: Sequence[bytes], message: bytes, parents: Sequence[str]) -> bytes:
    """Return a fast-import `commit` command without its file commands. A parent is an object id or a mark."""
    lines = [] if parents else [b"reset %s" % _SCRATCH_REF]
    lines += [b"commit %s" % _SCRATCH_REF, b"mark %s" % mark.encode()]
    lines += [_repair_identity_line(line) for line in identity_lines]
    lines.append(format_data_command(message).removesuffix(b"\n"))
    for parent_index, parent in enumerate(parents):
        command = "merge" if parent_index else "from"
        lines.append(f"{command} {parent}".encode())
    return b"\n".join(lines) + b"\n"


def _repair_identity_line(line: bytes) -> bytes:
    """Replace a malformed identity of a fetched commit, which fast-import would refuse."""
    command, _, identity = line.partition(b" ")
    if command == b"encoding" or re.fullmatch(_VALID_IDENTITY, identity):
        return line
    return command + b" unknown <unknown> 0 +0000"


def _format_file_command(path: str, content: bytes | Blob | None) -> bytes:
    if isinstance(content, bytes):
        return b"M %s inline %s\n" % (REGULAR_FILE_MODE.encode(), quote_path(path)) + format_data_command(content)
    if content:
        return f"M {content.mode} {content.oid} ".encode() + quote_path(path) + b"\n"
    return b"D %s\n" % quote_path(path)


def quote_path(path: str) -> bytes:
    """Quote an untrusted `path` for fast-import. A lone surrogate stands for a byte that is not UTF-8."""
    encoded_path = path.encode(errors="surrogateescape")
    return b'"%s"' % re.sub(rb'[\0-\x1f"\\]', lambda match: b"\\%03o" % match[0][0], encoded_path)


def format_data_command(content: bytes) -> bytes:
    return b"data %d\n%s\n" % (len(content), content)


def run_fast_import(repository: Repository, stream: list[bytes], mark: str) -> str:
    """Import `stream`, and return the object id of `mark`."""
    request = format_import_request(stream, mark, b"done")
    return repository.git.run("fast-import", "--quiet", "--done", stdin=request)


def format_import_request(stream: list[bytes], mark: str, flush_command: bytes) -> bytes:
    """Append the commands that print the object id of `mark`, discard the scratch ref and write the objects."""
    trailer = b"\nget-mark %s\nreset %s\n%s\n" % (mark.encode(), _SCRATCH_REF, flush_command)
    return b"".join([*stream, trailer])


def format_ref_update(ref: str, new_oid: str, old_oid: str | None) -> bytes:
    return f"update {ref} {new_oid} {old_oid or '0' * len(new_oid)}\n".encode()


def start_ref_updater(repository: Repository) -> GitProcess:
    """Start `git update-ref`. If this precedes `create_commit`, the two processes start in parallel."""
    return repository.git.start_process("update-ref", "--create-reflog", "-m", "mindsave", "--stdin")


def compare_and_swap_ref(
    repository: Repository, ref: str, new_oid: str, old_oid: str | None, ref_updater: GitProcess | None = None
) -> None:
    """Move `ref` from `old_oid` to `new_oid`. Raise `RefConflictError` if another writer moved it first."""
    request = format_ref_update(ref, new_oid, old_oid)
    deadline = time.monotonic() + _LOCK_TIMEOUT_SECONDS
    while True:
        try:
            (ref_updater or start_ref_updater(repository)).communicate(request)
            break
        except GitFailed as error:
            if repository.refs.read_ref(ref) != old_oid:
                raise RefConflictError(f"another process moved {ref}. Retry the command.") from None
            is_locked = any(message in str(error) for message in _GIT_LOCK_MESSAGES)
            if not is_locked or time.monotonic() > deadline:
                raise
            _remove_stale_lock(os.path.join(repository.refs.shared_directory, ref + ".lock"))
            ref_updater = None
    if new_oid.startswith("00"):
        # This is one write in 256. Git decides whether packing is due, and runs it detached.
        repository.git.run("gc", "--auto", "--quiet", exit_codes=(0, 1, 128, 255))


def _remove_stale_lock(lock_path: str) -> None:
    """Git holds a ref lock for milliseconds, so an old lock belongs to a killed process."""
    with suppress(FileNotFoundError):
        lock_age_seconds = abs(time.time() - os.stat(lock_path).st_mtime)
        if lock_age_seconds > _STALE_LOCK_AGE_SECONDS:
            remove_file(lock_path)
