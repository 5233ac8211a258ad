"""`doctor` detects a damaged or rewritten store, and its fix restores the entries."""

import shutil

import pytest

from mindsave_git import GitFailed
from support.remotes import create_synced_clones
from support.repositories import MEMORY_REF, Clone
from support.results import get_sorted_ids
from support.storage import build_failure_path, delete_index, list_stored_paths

RECOVER_COMMAND = "git mindsave sync --recover"

requires_filter_repo = pytest.mark.skipif(not shutil.which("git-filter-repo"), reason="needs git-filter-repo")


def list_store_fixes(clone, scope):
    return [check["fix"] for check in clone.memory.doctor() if check["name"] == f"{scope} memory"]


def truncate_object(repository, revision):
    oid = repository.run_git("rev-parse", revision)
    [path] = repository.path.glob(f"**/objects/{oid[:2]}/{oid[2:]}")
    path.unlink()
    path.touch()


@pytest.fixture
def ada(team):
    """A clone with the published failure `redux` and the unpublished failure `mobx`."""
    [clone] = create_synced_clones(team, "ada")
    clone.memory.reject("MobX", "a reason")
    return clone


def test_printed_fix_recovers_a_ref_whose_commit_is_missing(ada):
    ada.write_file(f".git/{MEMORY_REF}", "1" * 40 + "\n")
    [fix] = list_store_fixes(ada, "project")

    result = ada.run_process("sh", "-c", fix)

    assert result.stdout == "Recovered project memory: it has 2 entries.\n"
    assert list_store_fixes(ada, "project") == [""]
    assert ada.run_git("fsck", "--no-dangling") == ""


def test_corrupt_published_object_is_fetched_again_without_an_index(ada):
    tip = ada.run_git("rev-parse", MEMORY_REF)
    truncate_object(ada, f"{MEMORY_REF}:{build_failure_path('redux')}")
    delete_index(ada)
    assert list_store_fixes(ada, "project") == [RECOVER_COMMAND]

    ada.memory.recover()

    assert ada.run_git("rev-parse", MEMORY_REF) == tip
    assert get_sorted_ids(ada.memory.list()) == ["mobx", "redux"]


def test_private_store_is_rebuilt_from_its_index(repo, memory):
    memory.reject("Redux", "a reason", scope="private")
    private_repository = Clone(repo.path / ".git/mindsave/private.git")
    truncate_object(private_repository, MEMORY_REF)
    (private_repository.path / "HEAD").unlink()
    assert list_store_fixes(repo, "private") == [RECOVER_COMMAND]

    memory.recover()

    assert list_store_fixes(repo, "private") == [""]
    assert memory.reject("Redux", "another reason")["repeat_count"] == 2


def test_corrupt_pack_is_replaced_without_losing_its_other_objects(ada):
    tip = ada.run_git("rev-parse", MEMORY_REF)
    published_commit = ada.run_git("rev-parse", f"{MEMORY_REF}~")
    ada.run_git("repack", "-adq", "--window=0")
    [pack_path] = ada.path.glob(".git/objects/pack/*.pack")
    index_text = ada.run_git("show-index", stdin=pack_path.with_suffix(".idx").read_bytes())
    [offset] = [int(line.split()[0]) for line in index_text.splitlines() if published_commit in line]
    content = bytearray(pack_path.read_bytes())
    content[offset + 20] ^= 0xFF
    pack_path.unlink()
    pack_path.write_bytes(content)

    ada.memory.recover()

    assert ada.run_git("rev-parse", MEMORY_REF) == tip
    assert ada.run_git("fsck", "--no-dangling") == ""


def test_deleted_ref_is_reported_by_a_read(ada):
    ada.run_git("update-ref", "-d", MEMORY_REF)
    ada.run_git("update-ref", "-d", "refs/mindsave-remotes/origin/main")
    memory = ada.memory

    memory.list()

    assert RECOVER_COMMAND in memory.notices[0]


def test_ref_that_is_not_memory_is_never_pushed(team, ada):
    team.remote.run_git("update-ref", "-d", MEMORY_REF)
    ada.run_git("update-ref", MEMORY_REF, "HEAD")

    with pytest.raises(GitFailed, match=RECOVER_COMMAND):
        ada.memory.sync()

    assert team.remote.run_git("for-each-ref", MEMORY_REF) == ""


@requires_filter_repo
@pytest.mark.parametrize(
    "options",
    [["--path", "README.md"], ["--to-subdirectory-filter", "lib"], ["--invert-paths", "--path", "failures"]],
    ids=["deleted", "moved", "emptied"],
)
def test_memory_is_recovered_after_filter_repo(team, ada, options):
    ada.run_git("filter-repo", "--force", "--quiet", *options)
    assert list_store_fixes(ada, "project") == [RECOVER_COMMAND]

    ada.memory.recover()
    ada.run_git("remote", "add", "origin", team.remote.path)
    ada.memory.sync()

    expected_paths = [build_failure_path("mobx"), build_failure_path("redux"), "mindsave.yaml"]
    assert list_stored_paths(team.remote) == sorted(expected_paths)
    assert list_store_fixes(ada, "project") == [""]


@requires_filter_repo
def test_sync_repairs_a_remote_whose_memory_was_moved_to_a_subdirectory(team, ada):
    team.remote.run_git("filter-repo", "--force", "--quiet", "--to-subdirectory-filter", "lib")

    ada.memory.sync()

    assert list_stored_paths(team.remote) == list_stored_paths(ada)
    assert get_sorted_ids(ada.memory.list()) == ["mobx", "redux"]


@pytest.mark.parametrize("has_index", [False, True])
def test_project_memory_is_published_while_the_private_store_is_damaged(ada, has_index):
    ada.run_git("switch", "-q", "-c", "feature")
    ada.memory.save(goal="a goal")
    ada.run_git("push", "-q", "--no-verify", "origin", "feature")
    private_directory = ada.path / ".git/mindsave/private.git"
    (private_directory / "HEAD").unlink()
    if not has_index:
        (private_directory / "mindsave/index.sqlite").unlink()

    ada.memory.sync()

    assert ada.memory.status()["unpublished"] == 0
