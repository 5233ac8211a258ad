"""File and process operations under the simulated behavior of Windows."""

import errno
import os
import stat
import subprocess
from types import SimpleNamespace
from unittest.mock import DEFAULT, Mock

import pytest

from mindsave_git.util import files, platform_paths, process
from mindsave_git.util.platform_paths import convert_to_native_path, convert_to_portable_path

ACCESS_DENIED = PermissionError(errno.EACCES, "Access is denied")


@pytest.fixture(autouse=True)
def simulate_windows(monkeypatch):
    monkeypatch.setattr(platform_paths, "IS_WINDOWS", True)
    monkeypatch.setattr(files, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(files, "time", Mock())


@pytest.mark.parametrize(
    "path",
    [
        r"C:\my app\a.py",
        "c:/my app/a.py",
        "/c/my app/a.py",
        "/c:/my app/a.py",
        "/cygdrive/c/my app/a.py",
        r"\\?\C:\my app\a.py",
        "file:///c%3A/my%20app/a.py",
    ],
)
def test_spellings_of_a_drive_are_equivalent(path):
    assert convert_to_portable_path(path) == "/c/my app/a.py"
    assert convert_to_native_path(path) == os.sep.join(["C:", "my app", "a.py"])


@pytest.mark.parametrize(
    ("path", "expected"),
    [(r"src\a.py", "src/a.py"), (r"\\?\UNC\host\share", "//host/share"), ("/code/a", "/code/a"), ("", "")],
)
def test_path_without_a_drive_gets_slashes(path, expected):
    assert convert_to_portable_path(path) == expected


def test_other_systems_keep_a_backslash(monkeypatch):
    monkeypatch.setattr(platform_paths, "IS_WINDOWS", False)
    assert convert_to_portable_path(r"C:\a") == r"C:\a"


def test_replacement_is_retried_while_the_file_is_open(home, monkeypatch):
    replace = Mock(wraps=os.replace, side_effect=[ACCESS_DENIED, ACCESS_DENIED, DEFAULT])
    monkeypatch.setattr(os, "replace", replace)
    files.write_atomically(str(home / "state"), b"a\n")
    assert (home / "state").read_bytes() == b"a\n"


def test_retries_are_bounded(home, monkeypatch):
    monkeypatch.setattr(os, "replace", Mock(side_effect=ACCESS_DENIED))
    with pytest.raises(PermissionError):
        files.write_atomically(str(home / "state"), b"")
    assert list(home.glob("state*")) == []


@pytest.mark.parametrize("error", [ACCESS_DENIED, OSError(errno.EINVAL, "Invalid argument")])
def test_directory_and_invalid_name_are_read_as_empty(home, monkeypatch, error):
    monkeypatch.setattr(files, "open", Mock(side_effect=error), raising=False)
    assert files.read_file(str(home)) == b""


@pytest.mark.posix
def test_read_only_file_is_removed(home, monkeypatch):
    path = home / "object"
    path.touch(stat.S_IREAD)

    def remove_writable_file(file_path):
        if not os.stat(file_path).st_mode & stat.S_IWRITE:
            raise ACCESS_DENIED
        os.unlink(file_path)

    monkeypatch.setattr(os, "remove", remove_writable_file)
    files.remove_file(str(path))
    assert not path.exists()


def test_directory_tree_with_a_read_only_file_is_removed(home):
    (home / "objects/ab").mkdir(parents=True)
    (home / "objects/ab/cd").touch(stat.S_IREAD)
    files.remove_directory_tree(str(home / "objects"))
    assert not (home / "objects").exists()


def test_background_job_starts_without_a_window_if_breakaway_is_denied(monkeypatch):
    flags = {"CREATE_NO_WINDOW": 1, "CREATE_NEW_PROCESS_GROUP": 2, "CREATE_BREAKAWAY_FROM_JOB": 4}
    popen = Mock(side_effect=[ACCESS_DENIED, None])
    monkeypatch.setattr(process, "sys", SimpleNamespace(platform="win32", executable="python.exe"))
    monkeypatch.setattr(process, "subprocess", SimpleNamespace(Popen=popen, DEVNULL=subprocess.DEVNULL, **flags))
    process.spawn_background_job(".", "sync")
    assert [call.kwargs["creationflags"] for call in popen.call_args_list] == [7, 3]
