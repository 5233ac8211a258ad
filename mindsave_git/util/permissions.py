"""Compute and set the permissions that git's `core.sharedRepository` requests."""

import os
import stat
from contextlib import suppress

_GROUP_BITS = 0o660
_EVERYBODY_BITS = 0o664
_UNSHARED_SETTINGS = ("", "umask", "false", "no", "off")
_EVERYBODY_SETTINGS = ("all", "world", "everybody")
# Git reads these three numbers as `umask`, `group` and `all`, and any other octal number as a file mode.
_ADDED_BITS_BY_NUMBER = {0: 0, 1: _GROUP_BITS, 2: _EVERYBODY_BITS}
_PERMISSION_BITS = 0o777
_READ_BITS = 0o444
_WRITE_BITS = 0o222
_READ_TO_EXECUTE_SHIFT = 2


def share_path(path: str, setting: str) -> None:
    """Apply the `core.sharedRepository` value `setting` to `path`, and to its content if it is a directory.

    Skip a path whose mode cannot be changed: it has another owner, or the file system has no modes.
    """
    with suppress(OSError):
        mode = os.lstat(path).st_mode
        if stat.S_ISLNK(mode):
            return
        shared_mode = compute_shared_mode(mode, setting)
        if shared_mode != mode:
            os.chmod(path, stat.S_IMODE(shared_mode))
        if stat.S_ISDIR(mode):
            for name in os.listdir(path):
                share_path(os.path.join(path, name), setting)


def compute_shared_mode(mode: int, setting: str) -> int:
    """Return the `st_mode` that git gives to a file or directory that was created with `mode`."""
    requested_bits, is_exact = _parse_setting(setting)
    if not requested_bits:
        return mode
    if not mode & stat.S_IWUSR:
        requested_bits &= ~_WRITE_BITS
    if mode & stat.S_IXUSR:
        requested_bits |= _convert_read_to_execute(requested_bits)
    if is_exact:
        mode &= ~_PERMISSION_BITS
    mode |= requested_bits
    if stat.S_ISDIR(mode):
        mode |= _convert_read_to_execute(mode)
        if mode & (stat.S_IRGRP | stat.S_IWGRP):
            mode |= stat.S_ISGID
    return mode


def _parse_setting(setting: str) -> tuple[int, bool]:
    """Return the permission bits of `setting`, and whether they replace the umask instead of adding to it."""
    if setting.lower() in _UNSHARED_SETTINGS:
        return 0, False
    if setting in _EVERYBODY_SETTINGS:
        return _EVERYBODY_BITS, False
    try:
        number = int(setting, 8)
    except ValueError:
        is_group = setting.lower() in ("group", "true", "yes", "on")
        return (_GROUP_BITS if is_group else 0), False
    if number in _ADDED_BITS_BY_NUMBER:
        return _ADDED_BITS_BY_NUMBER[number], False
    if not number & stat.S_IRUSR or not number & stat.S_IWUSR:
        # Git rejects a mode that denies access to the owner.
        return 0, False
    return number & (_READ_BITS | _WRITE_BITS), True


def _convert_read_to_execute(mode: int) -> int:
    return (mode & _READ_BITS) >> _READ_TO_EXECUTE_SHIFT
