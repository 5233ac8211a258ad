"""Persistent git processes keep the guarantees of a commit, bound their resources and exit with their parent."""

import os
import shutil
import signal
import sys
import time

import psutil
import pytest

from mindsave_git.errors import RefConflictError
from mindsave_git.git import persistent_writer, writer
from mindsave_git.git.owned_packs import create_repack_lock
from mindsave_git.git.repository import find_repository
from support.repositories import MEMORY_REF, Clone

pytestmark = pytest.mark.posix

WAIT_TIMEOUT_SECONDS = 20
WRITER_SCRIPT = """
import os, sys
from mindsave_git.git.repository import find_repository
from mindsave_git.git.writer import WRITER_POOL, append_commit
WRITER_POOL.enable()
print(append_commit(find_repository(os.getcwd()), None, {"a": b"a"}, "Ada <ada@example.com>", "Add a"), flush=True)
sys.stdin.read()
"""


@pytest.fixture(autouse=True)
def pool(monkeypatch):
    pool = writer.WriterPool()
    pool.is_enabled = True
    monkeypatch.setattr(writer, "WRITER_POOL", pool)
    monkeypatch.setattr(persistent_writer, "POLL_INTERVAL_SECONDS", WAIT_TIMEOUT_SECONDS)
    yield pool
    pool.close()


def commit_file(clone, name, tip=None):
    repository = find_repository(str(clone.path))
    tip = tip or repository.refs.read_ref(MEMORY_REF)
    return writer.append_commit(repository, tip, {name: name.encode()}, "Ada <ada@example.com>", f"Add {name}\n")


def list_verified_files(clone):
    clone.run_git("fsck", "--strict")
    return clone.run_git("ls-tree", "--name-only", MEMORY_REF).split()


def list_pack_files(clone, pattern="*.pack"):
    return set((clone.path / ".git/objects/pack").glob(pattern))


def find_git_children(clone, parent_pid=None):
    """Return the persistent processes in `clone` by subcommand."""
    children = {}
    for child in psutil.Process(parent_pid).children():
        if has_exited(child):
            continue
        for subcommand in ("fast-import", "update-ref"):
            if subcommand in child.cmdline() and child.cwd() == str(clone.path):
                children[subcommand] = child
    return children


def has_exited(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def wait_for_exit(processes):
    assert processes
    deadline = time.monotonic() + WAIT_TIMEOUT_SECONDS
    while not all(has_exited(process) for process in processes):
        assert time.monotonic() < deadline
        time.sleep(0.005)


@pytest.mark.parametrize("object_format", ["sha1", "sha256"])
def test_consecutive_commits_reuse_the_processes(tmp_path, object_format):
    repo = Clone.create(tmp_path / "repo", f"--object-format={object_format}")
    commit_file(repo, "a")
    children = find_git_children(repo)

    commit_file(repo, "b")

    assert len(children) == 2
    assert find_git_children(repo) == children
    assert list_verified_files(repo) == ["a", "b"]
    assert list_pack_files(repo, "*.keep") == set()
    assert repo.run_git("for-each-ref", "--format=%(refname)").split() == ["refs/heads/main", MEMORY_REF]


def test_commit_of_another_process_causes_conflict_and_is_preserved(repo):
    stale_tip = commit_file(repo, "a")
    repo.commit_raw_files({"b": "b"})

    with pytest.raises(RefConflictError):
        commit_file(repo, "c", stale_tip)
    commit_file(repo, "d")

    assert list_verified_files(repo) == ["a", "b", "d"]


def test_config_change_applies_to_the_next_commit(repo):
    commit_file(repo, "a")
    repo.run_git("config", "core.sharedRepository", "0660")

    commit_file(repo, "b")

    assert (repo.path / ".git" / MEMORY_REF).stat().st_mode & 0o777 == 0o660


def test_commit_succeeds_after_gc(repo):
    commit_file(repo, "a")
    repo.run_git("gc", "-q", "--prune=now")

    commit_file(repo, "b")

    assert list_verified_files(repo) == ["a", "b"]


def test_commit_succeeds_after_prune_deletes_the_temporary_pack(repo):
    commit_file(repo, "a")
    repo.run_git("prune", "--expire=now")

    commit_file(repo, "b")

    assert list_verified_files(repo) == ["a", "b"]
    assert list(repo.path.glob(".git/fast_import_crash_*")) == []


def test_recreated_repository_receives_all_objects(repo):
    commit_file(repo, "a")
    shutil.rmtree(repo.path)
    Clone.create(repo.path)

    commit_file(repo, "a")

    assert list_verified_files(repo) == ["a"]


def test_stale_ref_lock_is_removed(repo):
    commit_file(repo, "a")
    lock_path = repo.write_file(f".git/{MEMORY_REF}.lock", "")
    os.utime(lock_path, (0, 0))

    commit_file(repo, "b")

    assert list_verified_files(repo) == ["a", "b"]


@pytest.mark.parametrize("subcommand", ["fast-import", "update-ref"])
def test_commit_succeeds_after_child_is_killed(repo, subcommand):
    commit_file(repo, "a")
    child = find_git_children(repo)[subcommand]
    child.kill()
    wait_for_exit([child])

    commit_file(repo, "b")

    assert list_verified_files(repo) == ["a", "b"]
    assert list_pack_files(repo, "*.keep") == set()


def test_purge_stops_the_processes_and_its_objects_do_not_return(repo, pool, monkeypatch):
    monkeypatch.setattr(persistent_writer, "POLL_INTERVAL_SECONDS", 0.02)
    entry_id = repo.memory.remember("the password is zebra")["id"]
    children = find_git_children(repo)
    # As in another process, the purge does not use the pool.
    pool.is_enabled = False

    repo.memory.purge(entry_id)
    wait_for_exit(children.values())
    pool.is_enabled = True
    repo.memory.remember("another note")
    pool.close()

    assert "zebra" not in repo.read_all_objects()


def test_merge_replaces_only_owned_packs(repo, pool):
    repo.run_git("repack", "-adq")
    user_packs = list_pack_files(repo)
    for name in "abcd":
        commit_file(repo, name)

    pool.close()

    assert user_packs < list_pack_files(repo)
    assert len(list_pack_files(repo)) == 2
    assert list_verified_files(repo) == ["a", "b", "c", "d"]


def test_merge_starts_at_the_pack_threshold(repo, monkeypatch):
    monkeypatch.setattr(persistent_writer, "MERGE_THRESHOLD_PACKS", 2)
    commit_file(repo, "a")
    commit_file(repo, "b")
    children = find_git_children(repo)

    commit_file(repo, "c")
    wait_for_exit(children.values())
    commit_file(repo, "d")

    assert len(list_pack_files(repo)) == 2
    assert list_verified_files(repo) == ["a", "b", "c", "d"]


def test_merge_preserves_packs_of_a_multi_pack_index(repo, pool):
    commit_file(repo, "a")
    commit_file(repo, "b")
    repo.run_git("multi-pack-index", "write")
    indexed_packs = list_pack_files(repo)

    pool.close()

    assert list_pack_files(repo) == indexed_packs


def test_pack_count_is_limited_while_the_repack_lock_is_held(repo, pool, monkeypatch):
    monkeypatch.setattr(persistent_writer, "MAX_OWNED_PACKS", 2)

    with create_repack_lock(find_repository(str(repo.path))):
        for name in "abc":
            commit_file(repo, name)
        pool.close()

    assert len(list_pack_files(repo)) == 2
    assert list_verified_files(repo) == ["a", "b", "c"]


def test_idle_processes_exit(repo, monkeypatch):
    monkeypatch.setattr(persistent_writer, "POLL_INTERVAL_SECONDS", 0.01)
    commit_file(repo, "a")
    children = find_git_children(repo)

    monkeypatch.setattr(time, "monotonic", lambda clock=time.monotonic: clock() + persistent_writer.MAX_SESSION_SECONDS)

    wait_for_exit(children.values())


@pytest.mark.parametrize("is_killed", [False, True])
def test_processes_exit_with_their_parent(repo, is_killed):
    parent = repo.start_process(sys.executable, "-c", WRITER_SCRIPT, start_new_session=True)
    parent.stdout.readline()
    children = find_git_children(repo, parent.pid)

    if is_killed:
        os.killpg(parent.pid, signal.SIGKILL)
    parent.communicate()
    wait_for_exit(children.values())

    assert list_verified_files(repo) == ["a"]
    assert list_pack_files(repo, "tmp_*") == set()
