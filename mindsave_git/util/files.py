"""Read, create, replace and fingerprint small files."""

import errno
import json
import os
import stat
import sys
import time
lazy import shutil
lazy from collections.abc import Callable
lazy from contextlib import suppress
lazy from typing import Any

lazy from mindsave_git.util.permissions import share_path

_MISSING_FILE_ERRORS = (errno.ENOENT, errno.ENOTDIR, errno.ELOOP, errno.ENAMETOOLONG)
# About one second in total.
_RETRY_DELAYS_SECONDS = (0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.3)
# A ref file or a gitfile contains one object id or one path.
_MAX_POINTER_FILE_BYTES = 8192

# By git directory: a function that returns its `core.sharedRepository`. It is called only when a file is created.
_sharing_readers: dict[str, Callable[[], str]] = {}


def read_file(path: str) -> bytes:
    """Return the content of `path`, or empty bytes if it is not a file."""
    try:
        return _retry_sharing_violation(lambda: _read_bytes(path))
    except FileNotFoundError, NotADirectoryError, IsADirectoryError:
        return b""
    except OSError as error:
        if _is_invalid_windows_name(error):
            return b""
        raise


def _read_bytes(path: str, max_bytes: int = -1) -> bytes:
    try:
        with open(path, "rb", buffering=0) as file:
            return file.read(max_bytes)
    except PermissionError:
        # Windows reports a directory with this error.
        if os.path.isdir(path):
            return b""
        raise


def _is_invalid_windows_name(error: OSError) -> bool:
    """Return whether `error` is for a name that no file can have, such as one with `*` or `?`."""
    return sys.platform == "win32" and error.errno == errno.EINVAL


def _retry_sharing_violation[Result](operation: Callable[[], Result]) -> Result:
    """Call `operation`. On Windows, retry a `PermissionError`, which occurs while another process has the file open."""
    if sys.platform == "win32":
        for delay_seconds in _RETRY_DELAYS_SECONDS:
            try:
                return operation()
            except PermissionError:
                time.sleep(delay_seconds)
    return operation()


def read_regular_file(path: str) -> bytes | None:
    """Return at most `_MAX_POINTER_FILE_BYTES` of `path`, or None if it is not a regular file.

    `path` may be any text, and may name a FIFO or a device, which `read_file` would wait for.
    """
    try:
        if not stat.S_ISREG(os.stat(path).st_mode):
            return None
        return _retry_sharing_violation(lambda: _read_bytes(path, _MAX_POINTER_FILE_BYTES))
    except ValueError:
        return None
    except OSError as error:
        if error.errno in _MISSING_FILE_ERRORS or _is_invalid_windows_name(error):
            return None
        raise


def read_stripped_text(*path_components: str) -> str:
    """Return the stripped text of a one-line file such as git's HEAD, or an empty string if it is missing."""
    content = read_file(os.path.join(*path_components))
    return content.decode(errors="replace").strip()


def read_state_file(path: str) -> dict[str, Any]:
    """Return the JSON object in `path`. State files can be regenerated, so a missing or corrupt one is empty."""
    try:
        return dict(json.loads(read_file(path) or b"{}"))
    except ValueError, TypeError:
        return {}


def write_state_file(path: str, state: object, *, flush: bool = True) -> None:
    write_atomically(path, json.dumps(state).encode(), flush=flush)


def write_atomically(path: str, content: bytes, mode: int | None = None, *, flush: bool = True) -> None:
    """Replace the file by rename. Follow a symbolic link, and keep the file's mode unless `mode` is given.

    With `flush`, the content is on disk on return. Without it, a crash can leave an empty file, which suits a cache.
    """
    create_directories(os.path.dirname(os.path.abspath(path)))
    real_path = os.path.realpath(path)
    create_directories(os.path.dirname(real_path))
    temporary_path = f"{real_path}.{os.urandom(4).hex()}.tmp"
    try:
        with open(temporary_path, "xb") as file:
            _set_replacement_permissions(temporary_path, path, mode)
            file.write(content)
            if flush:
                file.flush()
                os.fsync(file.fileno())
        _retry_sharing_violation(lambda: os.replace(temporary_path, real_path))
    except OSError as error:
        # A failed write has no file name, and the other errors name the temporary file.
        raise OSError(error.errno, error.strerror, path) from None
    finally:
        remove_file(temporary_path)
    if flush:
        _flush_directory(os.path.dirname(real_path))


def _set_replacement_permissions(temporary_path: str, path: str, mode: int | None) -> None:
    """Give `temporary_path` the permissions that `path` must have. An owner-only `mode` is never widened."""
    if not mode and os.path.exists(path):
        os.chmod(temporary_path, os.stat(path).st_mode)
        return
    if mode:
        os.chmod(temporary_path, mode)
        if not mode & (stat.S_IRWXG | stat.S_IRWXO):
            return
    sharing_setting = find_sharing_setting(path)
    if sharing_setting:
        share_path(temporary_path, sharing_setting)


def _flush_directory(directory: str) -> None:
    """Make a rename durable. If the system cannot, a crash restores the complete previous file."""
    with suppress(OSError):
        descriptor = os.open(directory, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def create_directories(path: str) -> None:
    """Create `path` and its missing parents. In a git directory, they follow `core.sharedRepository`."""
    path = os.path.abspath(path)
    if os.path.isdir(path):
        return
    parent = os.path.dirname(path)
    if parent != path and not os.path.exists(parent):
        create_directories(parent)
    try:
        os.mkdir(path)
    except FileExistsError:
        if os.path.isdir(path):
            return
        raise
    apply_shared_permissions(path)


def apply_shared_permissions(path: str) -> None:
    """Apply `core.sharedRepository` to a new file, or to a new directory and its content.

    Do nothing unless `path` is in the git directory of a `Repository` that has the setting.
    """
    sharing_setting = find_sharing_setting(path)
    if sharing_setting:
        share_path(path, sharing_setting)


def register_git_directory(git_directory: str, read_sharing_setting: Callable[[], str]) -> None:
    """Make new files in `git_directory` follow the `core.sharedRepository` that `read_sharing_setting` returns."""
    _sharing_readers[git_directory] = read_sharing_setting


def find_sharing_setting(path: str) -> str:
    """Return `core.sharedRepository` of the registered git directory that contains `path`, or an empty string."""
    directory = os.path.abspath(path)
    while directory not in _sharing_readers:
        parent = os.path.dirname(directory)
        if parent == directory:
            return ""
        directory = parent
    return _sharing_readers[directory]()


def remove_file(path: str) -> None:
    """Remove `path` if it exists."""
    try:
        _retry_sharing_violation(lambda: _unlink_file(path))
    except FileNotFoundError:
        return


def _unlink_file(path: str) -> None:
    try:
        os.remove(path)
    except PermissionError:
        if sys.platform != "win32":
            raise
        # Windows does not delete a read-only file, such as a git object.
        os.chmod(path, stat.S_IWRITE, follow_symlinks=False)
        os.remove(path)


def remove_directory_tree(path: str) -> None:
    """Remove `path` with its content, read-only files included. Skip what cannot be removed."""

    def retry_removal(function: object, failed_path: str, error: BaseException) -> None:
        if function is os.unlink:
            with suppress(OSError):
                remove_file(failed_path)

    shutil.rmtree(path, onexc=retry_removal)


def get_stat_signature(path: str) -> str:
    """Return a string that changes when the file does, or an empty string if the file is missing."""
    try:
        status = os.stat(path)
    except OSError:
        return ""
    return f"{status.st_ino}:{status.st_mtime_ns}:{status.st_size}"
