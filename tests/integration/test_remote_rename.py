"""`init` and `doctor` after `git remote rename`."""

import pytest

from support.repositories import MEMORY_REF


@pytest.mark.parametrize("is_configured", [False, True])
def test_renamed_remote_keeps_its_role_after_init(team, is_configured):
    team.remote.commit_raw_files({"mindsave.yaml": "format: 1\n"})
    clone = team.create_clone("ada")
    if is_configured:
        clone.run_git("config", "mindsave.remote", "origin")
    clone.run_git("remote", "add", "fork", "../fork.git")
    clone.run_git("remote", "rename", "origin", "github")

    clone.memory.init(agents="none")

    assert clone.memory.status()["remote"] == "github"
    assert clone.run_git("config", "remote.github.fetch") == "+refs/mindsave/*:refs/mindsave-remotes/github/*"
    memory_refs = clone.run_git("for-each-ref", "--format=%(refname)", "refs/mindsave*/**").split()
    assert memory_refs == ["refs/mindsave-remotes/github/main", MEMORY_REF]


def test_doctor_reports_a_new_remote_that_shares_the_tracking_ref_of_a_renamed_one(team):
    clone = team.create_clone("ada")
    clone.run_git("remote", "rename", "origin", "upstream")
    clone.run_git("remote", "add", "origin", team.remote.path)

    failed_checks = {check["name"]: check["fix"] for check in clone.memory.doctor() if not check["ok"]}

    assert failed_checks["remote name"] == "git mindsave init"
