"""`Repository.get_relative_path` on file systems that do and do not distinguish the spellings of a name."""

import os
import unicodedata

import pytest

from mindsave_git.git.repository import Repository

COMPOSED_NAME = "caf\u00e9"
DECOMPOSED_NAME = "cafe\u0301"


@pytest.fixture
def repository(tmp_path):
    root = tmp_path / COMPOSED_NAME / "Project"
    (root / ".git").mkdir(parents=True)
    (root / "src" / DECOMPOSED_NAME).mkdir(parents=True)
    (root / "src/App.py").touch()
    return Repository(str(root / ".git"), str(root))


@pytest.fixture
def insensitive_file_system(monkeypatch):
    """Make `lstat` and `listdir` ignore letter case and normalization, as APFS does."""
    real_lstat = os.lstat
    real_listdir = os.listdir

    def fold_name(name):
        return unicodedata.normalize("NFD", name).casefold()

    def resolve_path(path):
        resolved_path = "/"
        for name in os.fspath(path).split("/")[1:]:
            stored_names = {fold_name(stored_name): stored_name for stored_name in real_listdir(resolved_path)}
            resolved_path = os.path.join(resolved_path, stored_names.get(fold_name(name), name))
        return resolved_path

    monkeypatch.setattr(os, "lstat", lambda path: real_lstat(resolve_path(path)))
    monkeypatch.setattr(os, "listdir", lambda path: real_listdir(resolve_path(path)))


@pytest.mark.parametrize(
    ("path", "expected_path"),
    [
        ("../PROJECT/src/App.py", "src/App.py"),
        ("../project", ""),
        ("SRC/app.PY", "src/App.py"),
        ("SRC/New.py", "src/New.py"),
        (".GIT/config", ".git/config"),
        (f"../../{DECOMPOSED_NAME}/Project/src", "src"),
        (f"src/{DECOMPOSED_NAME.upper()}/file", f"src/{COMPOSED_NAME}/file"),
        ("../Project2/src", None),
        ("..", None),
    ],
)
def test_other_spelling_resolves_on_insensitive_file_system(repository, insensitive_file_system, path, expected_path):
    assert repository.get_relative_path(path, repository.root) == expected_path


@pytest.mark.parametrize(
    ("path", "expected_path"),
    [
        ("../PROJECT/src/App.py", None),
        (f"../../{DECOMPOSED_NAME}/Project/src", None),
        ("SRC/app.PY", "SRC/app.PY"),
        (f"src/{DECOMPOSED_NAME}", f"src/{DECOMPOSED_NAME}"),
    ],
)
def test_other_spelling_is_distinct_on_sensitive_file_system(repository, path, expected_path):
    if os.path.exists(os.path.join(repository.root, "SRC")):
        pytest.skip("the file system ignores letter case")
    os.mkdir(os.path.join(repository.root, "SRC"))
    os.mkdir(os.path.join(repository.root, "../PROJECT"))

    assert repository.get_relative_path(path, repository.root) == expected_path
