"""`write_atomically` reports success only for content that is on disk."""

import errno
import os

import pytest

from mindsave_git.util.files import write_atomically


@pytest.mark.posix
def test_content_is_flushed_before_the_rename_and_the_directory_after_it(home, monkeypatch):
    path = home / "file"
    path.write_bytes(b"old")
    contents_at_flush = []
    monkeypatch.setattr(os, "fsync", lambda _descriptor: contents_at_flush.append(path.read_bytes()))

    write_atomically(str(path), b"new")

    assert contents_at_flush == [b"old", b"new"]


def test_delayed_write_error_keeps_the_previous_file(tmp_path, monkeypatch):
    def raise_disk_full(_descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    path = tmp_path / "directory/file"
    write_atomically(str(path), b"old")
    monkeypatch.setattr(os, "fsync", raise_disk_full)

    with pytest.raises(OSError, match="No space left") as error:
        write_atomically(str(path), b"new")

    assert error.value.filename == str(path)
    assert path.read_bytes() == b"old"
    assert list(path.parent.iterdir()) == [path]
