"""New files in the git directory get the permissions that git gives with `core.sharedRepository`."""

import os
import stat

import pytest

from mindsave_git.git.repository import find_repository
from mindsave_git.util.files import apply_shared_permissions, write_atomically
from support.repositories import MEMORY_REF

RESTRICTIVE_UMASK = 0o077


@pytest.fixture(autouse=True)
def restrictive_umask():
    previous_umask = os.umask(RESTRICTIVE_UMASK)
    yield
    os.umask(previous_umask)


@pytest.fixture
def shared_repo(repo):
    repo.run_git("config", "core.sharedRepository", "group")
    find_repository(str(repo.path))
    return repo


def get_mode(path):
    return stat.S_IMODE(path.stat().st_mode)


@pytest.mark.posix
@pytest.mark.parametrize(
    ("setting", "umask"),
    [
        ("group", 0o022),
        ("true", 0o077),
        ("1", 0o077),
        ("all", 0o077),
        ("2", 0o077),
        ("0640", 0o002),
        ("0666", 0o077),
        ("0600", 0o022),
        ("umask", 0o027),
        ("false", 0o022),
    ],
)
def test_new_file_and_directory_have_the_modes_that_git_gives(repo, setting, umask):
    os.umask(umask)
    repo.run_git("config", "core.sharedRepository", setting)
    repo.run_git("update-ref", "refs/sample/name", "HEAD")
    ref_path = repo.path / ".git/refs/sample/name"
    state_path = repo.path / ".git/mindsave/nested/state.json"
    find_repository(str(repo.path))

    write_atomically(str(state_path), b"{}")

    assert get_mode(state_path) == get_mode(ref_path)
    assert get_mode(state_path.parent) == get_mode(ref_path.parent)
    assert get_mode(repo.path / ".git/mindsave") == get_mode(ref_path.parent)


@pytest.mark.posix
def test_config_cache_is_shared(shared_repo):
    state_directory = shared_repo.path / ".git/mindsave"
    state_directory.mkdir()

    find_repository(str(shared_repo.path)).config.list_remotes()

    assert [get_mode(path) for path in state_directory.iterdir()] == [0o660]


@pytest.mark.posix
def test_git_shares_its_files_in_the_private_store(shared_repo):
    shared_repo.memory.remember("a rule", scope="private")

    assert get_mode(shared_repo.path / ".git/mindsave/private.git" / MEMORY_REF) == 0o660


@pytest.mark.posix
@pytest.mark.parametrize(
    ("path", "mode", "expected_mode"),
    [(".git/hooks/pre-push", 0o755, 0o775), (".git/export.json", 0o600, 0o600), ("worktree-file", None, 0o600)],
)
def test_explicit_mode_and_location_limit_the_sharing(shared_repo, path, mode, expected_mode):
    write_atomically(str(shared_repo.path / path), b"", mode)

    assert get_mode(shared_repo.path / path) == expected_mode


@pytest.mark.posix
def test_directory_content_is_shared_without_following_links(shared_repo):
    file_path = shared_repo.write_file(".git/directory/nested/file", "")
    target_path = shared_repo.write_file("target", "")
    (file_path.parent / "link").symlink_to(target_path)

    apply_shared_permissions(str(shared_repo.path / ".git/directory"))

    assert get_mode(file_path.parent) == 0o2770
    assert get_mode(file_path) == 0o660
    assert get_mode(target_path) == 0o600
