"""Sharing memory between clones with plain git commands, and between machines with `sync --global`."""

from functools import partial

import pytest

from support.concurrency import run_concurrently
from support.example_restore import EXAMPLE_SNAPSHOT_LINES
from support.paths import EXAMPLE_DOCUMENT
from support.repositories import MEMORY_REF, Clone
from support.results import get_sorted_ids


def create_machine(repo, machine_name):
    """Return a view of `repo` that has its own global store."""
    return Clone(repo.path, {"MINDSAVE_HOME": str(repo.path.parent / machine_name)})


def test_git_push_and_pull_transfer_memory(team):
    ada = team.create_clone("ada")
    bo = team.create_clone("bo")
    ada.memory.save(EXAMPLE_DOCUMENT)

    push_result = ada.run_process("git", "push")
    bo.run_git("pull", "--prune")

    assert push_result.stderr == "Everything up-to-date\n"
    assert bo.memory.load()["text"].splitlines() == [
        "Task from git mindsave, saved just now by teammate Ada on main:",
        *EXAMPLE_SNAPSHOT_LINES,
        "Rejected, do not retry:",
        "- Redis (3x, user): one more service to run. Instead: cachetools [from Ada]",
        "- polling (1x, user): too slow [from Ada]",
        "Constraints:",
        "- no new services in production [from Ada]",
        "Decisions:",
        "- 缓存有效期 5 分钟 [from Ada]",
    ]


def test_init_fetches_memory_into_new_clone(team):
    ada = team.create_clone("ada")
    ada.memory.save(EXAMPLE_DOCUMENT)
    ada.run_git("push")

    bo = team.create_clone("bo")

    assert get_sorted_ids(bo.memory.list()) == get_sorted_ids(ada.memory.list())


def test_load_in_uninitialized_clone_suggests_init(team):
    bo = team.create_clone("bo", init=False)

    result = bo.run_mindsave("load")

    assert result.stdout == "Memory from git mindsave. No task is saved here.\n"
    assert "git mindsave init" in result.stderr
    assert "sync" in result.stderr


def test_concurrent_rejections_merge_counts_and_alternatives_and_use_later_reason(team):
    ada = team.create_clone("ada")
    bo = team.create_clone("bo")
    ada.memory.reject("Redux", "initial reason", instead="Context")
    ada.run_git("push")
    bo.memory.sync()
    ada.memory.reject("Redux", "earlier reason", instead="zustand")
    bo.memory.reject("redux", "later reason", instead="jotai")

    ada.run_git("push")
    push_result = bo.run_process("git", "push")
    ada.run_git("fetch")

    assert "'later reason'" in push_result.stderr
    assert "'earlier reason'" in push_result.stderr
    for clone in (ada, bo):
        failure = clone.memory.show("redux")
        assert failure["repeat_count"] == 3
        assert failure["reason"] == "later reason"
        assert sorted(failure["alternatives"]) == ["Context", "jotai", "zustand"]


def test_concurrent_pushes_lose_no_rejection(team):
    clones = [team.create_clone(user_name) for user_name in ("ada", "bo", "cy")]
    for clone in clones:
        clone.memory.reject("Redux", f"reason from {clone.path.name}")

    run_concurrently([partial(clone.run_git, "push") for clone in clones])

    new_clone = team.create_clone("di")
    assert new_clone.memory.show("redux")["repeat_count"] == 3


def test_push_recreates_deleted_remote_ref(team):
    ada = team.create_clone("ada")
    ada.memory.reject("Redux", "a reason")
    ada.run_git("push")
    team.remote.run_git("update-ref", "-d", MEMORY_REF)

    ada.run_git("fetch", "--prune")
    ada.run_git("push")

    bo = team.create_clone("bo")
    assert get_sorted_ids(bo.memory.list()) == ["redux"]


@pytest.mark.parametrize(
    ("clone_option", "expected_commit_count"),
    [("--depth=1", 1), ("--filter=blob:none", 2), ("--single-branch", 2)],
)
def test_shallow_partial_or_single_branch_clone_merges_memory(team, clone_option, expected_commit_count):
    team.remote.run_git("config", "uploadpack.allowFilter", "true")
    ada = team.create_clone("ada")
    ada.commit_file("code")
    for index in range(3):
        ada.memory.reject("Redux", f"reason {index}")
    ada.run_git("push")
    bo = team.create_clone("bo", clone_option)

    for clone in (bo, ada):
        clone.memory.reject("Redux", "another reason")
        clone.run_git("push")
    bo.run_git("fetch")

    assert bo.memory.show("redux")["repeat_count"] == 5
    assert int(bo.run_git("rev-list", "--count", "main")) == expected_commit_count


def test_global_sync_merges_rejections_from_two_machines(repo):
    repo.run_git("init", "-q", "--bare", "../personal.git")
    laptop = create_machine(repo, "laptop")
    desktop = create_machine(repo, "desktop")

    for machine in (laptop, desktop):
        machine.run_mindsave("reject", "jQuery", "--reason", "dated", "--scope", "global")
        machine.run_mindsave("sync", "--global", "../personal.git")
    laptop.run_mindsave("sync", "--global")

    assert laptop.run_json("show", "jquery")["repeat_count"] == 2
    assert desktop.run_json("show", "jquery")["repeat_count"] == 2


def test_import_of_global_export_is_idempotent(repo):
    repo.memory.reject("jQuery", "dated", scope="global")
    repo.memory.reject("jQuery", "still dated", scope="global")
    exported_yaml = repo.run_mindsave("export", "--scope", "global").stdout
    desktop = create_machine(repo, "desktop")

    first_result = desktop.run_mindsave("import", "-", "--scope", "global", stdin=exported_yaml)
    second_result = desktop.run_mindsave("import", "-", "--scope", "global", stdin=exported_yaml)

    assert first_result.stdout == "Imported 1 failure from an export of global memory.\n"
    assert second_result.stdout == "Imported nothing new from an export of global memory; 1 already known.\n"
    assert desktop.run_json("show", "jquery")["repeat_count"] == 2


def test_global_import_without_path_reads_last_export(repo):
    repo.memory.reject("jQuery", "dated", scope="global")
    repo.run_mindsave("export", "--scope", "global")

    summary = repo.run_json("import", "--scope", "global")

    assert summary["already_known"] == 1
    assert summary["added"] == {}
