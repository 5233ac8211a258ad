"""Remotes that reject the memory ref, time out, do not exist, or contain invalid memory."""

from support.repositories import MEMORY_REF
from support.results import get_sorted_ids
from support.storage import build_failure_path, read_stored_file

MIB = 2**20
SYMLINK_MODE = "120000"
# Update hooks for the remote. The first argument is the name of the pushed ref.
ACCEPT_ONLY_BRANCHES_HOOK = """#!/bin/sh
case "$1" in
    refs/heads/*) ;;
    *) exit 1;;
esac
"""
HANG_ON_MEMORY_REF_HOOK = """#!/bin/sh
case "$1" in
    refs/mindsave/*) sleep 600;;
esac
"""


def create_clone_with_unpushed_changes(team):
    """Return a clone with one unpushed memory commit and one unpushed code commit."""
    clone = team.create_clone("ada")
    clone.memory.reject("Redux", "a reason")
    clone.commit_file("code")
    return clone


def commit_invalid_files(clone, symlink_target):
    """Commit the valid failure `redux` to the memory ref, and seven files that a reader must not accept."""
    clone.memory.reject("Redux", "a reason")
    valid_yaml = read_stored_file(clone, build_failure_path("redux"))
    explicit_scope_yaml = valid_yaml.replace("id: redux", "id: explicit-scope") + "\nscope: global"
    invalid_time_yaml = valid_yaml.replace("id: redux", "id: invalid-time")
    invalid_time_yaml = invalid_time_yaml.replace("created: '2", "created: '0")
    clone.commit_raw_files(
        {
            build_failure_path("syntax-error"): "a: [",
            build_failure_path("aliases"): "a: &a [x, x]\nb: [*a, *a]",
            build_failure_path("oversized"): "x" * (5 * MIB),
            build_failure_path("explicit-scope"): explicit_scope_yaml,
            build_failure_path("invalid-time"): invalid_time_yaml,
            "hooks/pre-push": "not an entry path",
        }
    )
    symlink_target.write_text(valid_yaml.replace("id: redux", "id: symlink"), encoding="utf-8")
    clone.commit_raw_files({build_failure_path("symlink"): str(symlink_target)}, mode=SYMLINK_MODE)


def test_rejected_ref_push_warns_and_suggests_branch_mode(team):
    team.remote.write_file("hooks/update", ACCEPT_ONLY_BRANCHES_HOOK, 0o755)
    ada = create_clone_with_unpushed_changes(team)

    result = ada.run_process("git", "push", "-q")

    [warning] = result.stderr.splitlines()
    assert MEMORY_REF in warning
    assert "git mindsave init --branch-mode" in warning
    assert team.remote.run_git("rev-parse", "main") == ada.run_git("rev-parse", "main")


def test_branch_mode_shares_memory_after_ref_push_was_rejected(team):
    team.remote.write_file("hooks/update", ACCEPT_ONLY_BRANCHES_HOOK, 0o755)
    ada = create_clone_with_unpushed_changes(team)
    ada.run_git("push")

    ada.run_mindsave("init", "--branch-mode", "--agent", "none")
    ada.run_git("push")
    bo = team.create_clone("bo")
    bo.memory.reject("Redux", "another reason")
    bo.run_git("push")
    ada.run_git("fetch")

    assert ada.memory.show("redux")["repeat_count"] == 2


def test_memory_push_timeout_warns_and_code_push_succeeds(team):
    team.remote.write_file("hooks/update", HANG_ON_MEMORY_REF_HOOK, 0o755)
    ada = create_clone_with_unpushed_changes(team)
    ada.run_git("config", "mindsave.timeout", "1")

    result = ada.run_process("git", "push")

    assert team.remote.run_git("rev-parse", "main") == ada.run_git("rev-parse", "main")
    status = ada.run_json("status")
    assert status["unpublished"] == 1
    assert "git push" in status["last_error"]
    assert "time" in status["last_error"]
    assert status["last_error"] in result.stderr
    assert "git mindsave sync" in result.stderr


def test_sync_with_missing_remote_exits_3_and_records_error(team, tmp_path):
    ada = team.create_clone("ada")
    missing_path = str(tmp_path / "missing.git")
    ada.run_git("remote", "set-url", "origin", missing_path)

    result = ada.run_mindsave("sync", exit_code=3)

    assert missing_path in result.stderr
    assert missing_path in ada.run_json("status")["last_error"]


def test_invalid_fetched_files_are_reported_and_skipped(team, home, tmp_path):
    ada = team.create_clone("ada")
    eve = team.create_clone("eve")
    commit_invalid_files(eve, symlink_target=tmp_path / "outside.yaml")
    eve.run_git("push", "--no-verify", "origin", MEMORY_REF)
    ada.run_git("fetch")

    result = ada.run_mindsave("list")

    assert result.stdout == "failure  redux  just now  Redux (1x)\n"
    assert "hooks/pre-push" in result.stderr
    assert build_failure_path("symlink") in result.stderr
    assert "git mindsave doctor" in result.stderr
    assert get_sorted_ids(ada.memory.list()) == ["redux"]
    assert not (home / ".mindsave").exists()


def test_remote_with_newer_format_is_not_modified_and_local_writes_continue(team):
    ada = team.create_clone("ada")
    eve = team.create_clone("eve")
    eve.commit_raw_files({"mindsave.yaml": "format: 3\n"})
    eve.run_git("push", "--no-verify", "origin", MEMORY_REF)
    ada.memory.reject("Redux", "a reason")

    result = ada.run_process("git", "push")

    assert "format 3" in result.stderr
    assert "Upgrade git mindsave" in result.stderr
    assert team.remote.run_git("rev-parse", MEMORY_REF) == eve.run_git("rev-parse", MEMORY_REF)

    failure = ada.memory.reject("Redux", "another reason")

    assert failure["repeat_count"] == 2
