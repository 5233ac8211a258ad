"""Which memory a push sends, and to which remote."""

import pytest

from support.results import get_sorted_ids

CORRECTION_PAYLOAD = {"hook_event_name": "UserPromptSubmit", "session_id": "s", "prompt": "no, don't use HIDDEN"}
# The update hook of a remote that rejects the branch `feature`.
REJECT_FEATURE_HOOK = """#!/bin/sh
test "$1" != refs/heads/feature
"""


@pytest.mark.parametrize("push_arguments", [["origin", "main"], ["--all"], ["--mirror"]], ids=" ".join)
def test_push_sends_no_private_or_global_text(team, push_arguments):
    ada = team.create_clone("ada")
    ada.memory.remember("HIDDEN private", scope="private")
    ada.memory.reject("HIDDEN global", "a reason", scope="global")
    ada.memory.save({"goal": "shared goal", "completed_steps": ["HIDDEN step"]})
    ada.run_hook("claude", CORRECTION_PAYLOAD)
    ada.run_git("switch", "-qc", "unpushed")
    ada.memory.save(goal="HIDDEN branch")
    ada.memory.auto_snapshot()
    ada.run_git("switch", "-q", "main")
    ada.run_git("branch", "-qD", "unpushed")

    ada.run_git("push", *push_arguments)

    remote_objects = team.remote.read_all_objects()
    assert "shared goal" in remote_objects
    assert "hidden" not in remote_objects.lower()


def test_snapshot_is_private_until_first_push_of_its_branch(team):
    ada = team.create_clone("ada")
    ada.run_git("switch", "-qc", "feature")

    result = ada.run_mindsave("save", "--goal", "feature goal")

    [snapshot] = ada.memory.snapshots()
    assert result.stdout == f"Saved snapshot {snapshot['id']}. It waits in private memory until feature is pushed.\n"
    assert ada.run_json("status")["waiting"] == ["feature"]

    ada.run_git("push", "origin", "feature")

    assert "feature goal" in team.remote.read_all_objects()
    assert ada.run_json("status")["waiting"] == []


def test_snapshot_stays_private_when_remote_rejects_its_branch(team):
    ada = team.create_clone("ada")
    team.remote.write_file("hooks/update", REJECT_FEATURE_HOOK, 0o755)
    ada.run_git("switch", "-qc", "feature")
    ada.memory.save(goal="feature goal")

    ada.run_git("push", "origin", "feature", exit_code=1)
    ada.memory.sync()

    assert "feature goal" not in team.remote.read_all_objects()
    assert ada.memory.status()["waiting"] == ["feature"]


@pytest.mark.parametrize("push_arguments", [["--dry-run"], ["-vn"], ["other", "main"]], ids=" ".join)
def test_dry_run_or_push_to_other_remote_sends_no_memory(team, push_arguments):
    ada = team.create_clone("ada")
    ada.run_git("init", "-q", "--bare", "../other.git")
    ada.run_git("remote", "add", "other", "../other.git")
    ada.memory.reject("Redux", "a reason")

    ada.run_git("push", *push_arguments)

    assert ada.run_git("ls-remote", "origin", "*mindsave*") == ""
    assert ada.run_git("ls-remote", "other", "*mindsave*") == ""


def test_fork_fetches_from_read_only_upstream_and_never_pushes_to_it(team):
    ada = team.create_clone("ada")
    ada.memory.reject("Redux", "a reason")
    ada.run_git("push")
    bo = team.create_clone("bo", "--origin=upstream", init=False)
    bo.run_git("init", "-q", "--bare", "../fork.git")
    bo.run_git("remote", "add", "origin", "../fork.git")
    bo.run_git("config", "mindsave.readRemotes", "upstream")
    bo.memory.init(agents="none")
    bo.memory.reject("MobX", "a reason")

    bo.memory.sync()

    assert get_sorted_ids(bo.memory.list()) == ["mobx", "redux"]
    assert "MobX" not in team.remote.read_all_objects()
