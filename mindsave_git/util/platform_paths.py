"""Convert between the spellings of a Windows path. On other systems, each function returns its argument.

Analysis and matching use the portable spelling, which is that of Git Bash (`/c/src/app`), so that an absolute path
starts with a slash on every system. File system calls need the native spelling.
"""

import os
import sys
lazy import re
lazy from urllib.parse import unquote

IS_WINDOWS = sys.platform == "win32"

# `C:`, `/c:` (the path of a file URI), `/c` (Git Bash) or `/cygdrive/c`, each as a whole component.
_DRIVE_PATTERN = r"(?:/?([A-Za-z]):|(?:/cygdrive)?/([A-Za-z]))(?:/|\Z)"


def convert_to_native_path(path: str) -> str:
    """Return `path` with a drive prefix such as `C:` if it names a drive, and with the separator of the system."""
    if not IS_WINDOWS:
        return path
    drive_letter, remainder = _split_drive_letter(path)
    if drive_letter:
        remainder = f"{drive_letter.upper()}:/{remainder}"
    return remainder.replace("/", os.sep)


def convert_to_portable_path(path: str) -> str:
    """Return `path` with slashes, and with a prefix such as `/c` if it names a drive."""
    if not IS_WINDOWS:
        return path
    drive_letter, remainder = _split_drive_letter(path)
    if drive_letter:
        return f"/{drive_letter.lower()}/{remainder}"
    return remainder


def _split_drive_letter(path: str) -> tuple[str, str]:
    """Return the drive letter or "", and the remaining components with slashes. `path` can be a file URI."""
    if path.startswith("file:///"):
        path = unquote(path.removeprefix("file://"))
    elif path.startswith("file://"):
        path = unquote(path.removeprefix("file:"))
    path = path.replace("\\", "/")
    if path.startswith("//?/UNC/"):
        path = "//" + path.removeprefix("//?/UNC/")
    path = path.removeprefix("//?/")
    match = re.match(_DRIVE_PATTERN, path)
    if not match:
        return "", path
    return match[1] or match[2], path[match.end() :]
