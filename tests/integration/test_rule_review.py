"""A change to a rule on a branch applies to teammates only after the branch is accepted."""

import pytest

from mindsave_git.errors import AuthorityError
from support.fields import get_field_values
from support.review import create_agent_memory

AXIOS_COMMAND = "npm i axios"
KY_COMMAND = "npm i ky"
WEAKENING_EDITS = [
    {"retired": True},
    {"name": "superagent"},
    {"rejected_by": "agent"},
    {"paths": ["src/"]},
    {"expires": "2001-01-01"},
    {"match": ["superagent"]},
    {"checks": [{"package": "superagent"}]},
]


def get_levels(clone, command=AXIOS_COMMAND):
    return get_field_values(clone.memory.check(command=command), "level")


def sync_all(*clones):
    for clone in (*clones, *clones[:-1]):
        clone.memory.sync()


@pytest.fixture
def author(team):
    """A clone on the branch `feature`, after it rejected axios on the trunk."""
    clone = team.create_clone("ada")
    clone.memory.reject("axios", "use fetch")
    clone.memory.sync()
    clone.run_git("switch", "-qc", "feature")
    return clone


@pytest.fixture
def teammate(team, author):
    clone = team.create_clone("bob")
    clone.memory.sync()
    return clone


@pytest.mark.parametrize("fields", WEAKENING_EDITS, ids=lambda fields: next(iter(fields)))
def test_weakening_applies_to_teammates_after_acceptance(author, teammate, fields):
    entry_id = author.memory.edit("axios", fields)["id"]
    sync_all(author, teammate)
    assert "block" not in get_levels(author)
    assert get_levels(teammate) == ["block"]
    teammate.memory.accept("feature")
    assert "block" not in get_levels(teammate)
    assert teammate.memory.show(entry_id)["accepted"] == {}


def test_first_term_warns_while_the_name_blocks(author, teammate):
    author.memory.reject("axios", "ky too", match="ky")
    sync_all(author, teammate)
    assert get_levels(teammate) == ["block"]
    assert get_levels(teammate, KY_COMMAND) == ["warn"]
    assert get_levels(author, KY_COMMAND) == ["block"]


def test_rule_retired_on_a_branch_is_listed_only_for_teammates(author, teammate):
    memory = author.memory
    entry_id = memory.forget("axios")["id"]
    assert f"teammates keep {entry_id} until feature is accepted into the trunk." in memory.notices
    sync_all(author, teammate)
    assert author.memory.list(kind="failure") == []
    assert get_field_values(teammate.memory.list(kind="failure"), "name") == ["axios"]
    assert get_field_values(teammate.memory.rules(), "enforcement") == ["block"]
    assert "axios" in teammate.run_mindsave("load").stdout


def test_acceptance_into_another_branch_keeps_the_trunk_version(author, teammate):
    author.memory.forget("axios")
    author.memory.accept("feature", into="release")
    sync_all(author, teammate)
    assert get_levels(teammate) == ["block"]
    teammate.memory.accept("release")
    assert get_levels(teammate) == []


def test_acceptance_does_not_apply_the_change_of_another_branch(author, teammate):
    author.memory.edit("axios", {"expires": "2001-01-01"})
    teammate.run_git("switch", "-qc", "other")
    teammate.memory.reject("axios", "ky too", match="ky")
    sync_all(author, teammate)
    teammate.memory.accept("other")
    assert get_levels(teammate) == ["block"]


@pytest.mark.parametrize("is_concurrent", [False, True])
def test_retirement_on_the_trunk_applies_to_everyone(author, teammate, is_concurrent):
    author.memory.forget("axios")
    if not is_concurrent:
        sync_all(author, teammate)
    teammate.memory.forget("axios")
    sync_all(author, teammate)
    assert get_levels(teammate) == []
    assert teammate.memory.show("axios")["pending"] == []


@pytest.mark.parametrize("is_concurrent", [False, True])
def test_addition_on_the_trunk_blocks_while_a_branch_change_is_pending(author, teammate, is_concurrent):
    author.memory.edit("axios", {"match": ["superagent"]})
    if not is_concurrent:
        sync_all(author, teammate)
    teammate.memory.reject("axios", "ky too", match="ky")
    sync_all(author, teammate)
    assert get_levels(teammate) == ["block"]
    assert get_levels(teammate, KY_COMMAND) == ["block"]
    assert get_levels(teammate, "npm i superagent") == ["warn"]


def test_private_copy_does_not_hide_the_trunk_version(author, teammate):
    author.memory.forget("axios")
    teammate.memory.reject("axios", "ky too", match="ky", scope="private")
    sync_all(author, teammate)
    assert get_levels(teammate) == ["block"]


def test_agent_cannot_complete_a_pending_retirement(author, teammate):
    author.memory.forget("axios")
    sync_all(author, teammate)
    agent_memory = create_agent_memory(teammate)
    with pytest.raises(AuthorityError):
        agent_memory.forget("axios")
    with pytest.raises(AuthorityError):
        agent_memory.accept("feature")


@pytest.mark.parametrize("merge_option", ["--no-ff", "--ff-only"])
def test_merged_branch_is_accepted_by_a_push(author, teammate, merge_option):
    author.memory.forget("axios")
    author.commit_file("code")
    author.run_git("switch", "-q", "main")
    author.run_git("merge", merge_option, "-m", "Merge", "feature")
    author.run_git("push", "origin", "main")
    sync_all(author, teammate)
    assert get_levels(teammate) == []


def test_merged_branch_is_accepted_by_the_fetch_job(author, teammate):
    author.memory.forget("axios")
    author.commit_file("code")
    author.run_git("push", "origin", "feature")
    sync_all(author, teammate)
    author.run_git("switch", "-q", "main")
    author.run_git("merge", "--no-ff", "-m", "Merge", "feature")
    author.run_git("push", "--no-verify", "origin", "main")
    teammate.run_git("fetch")
    teammate.run_mindsave("background", "fetch")
    assert get_levels(teammate) == []


@pytest.mark.parametrize("has_commit", [False, True])
def test_unmerged_branch_is_not_accepted(author, teammate, has_commit):
    author.memory.forget("axios")
    if has_commit:
        author.commit_file("code")
    author.run_git("push", "origin", "feature")
    teammate.run_git("fetch")
    teammate.commit_file("other")
    teammate.run_git("push", "origin", "main")
    author.run_git("fetch")
    sync_all(author, teammate)
    assert get_levels(teammate) == ["block"]


@pytest.mark.parametrize("is_added_before_the_branch", [True, False])
def test_revert_on_the_trunk_keeps_a_branchs_change_under_review(author, teammate, is_added_before_the_branch):
    entry_id = teammate.memory.remember("use uv", checks=[{"command": "pip"}])["id"]
    if is_added_before_the_branch:
        teammate.memory.remember("use uv", checks=[{"command": "poetry"}])
        commit = teammate.memory.log()[0]["commit"]
    sync_all(teammate, author)
    other_checks = author.memory.show(entry_id)["checks"][1:]
    author.memory.edit(entry_id, {"checks": [{"command": "pdm"}, *other_checks]})
    sync_all(author, teammate)
    if not is_added_before_the_branch:
        teammate.memory.remember("use uv", checks=[{"command": "poetry"}])
        commit = teammate.memory.log()[0]["commit"]

    teammate.memory.revert(commit)

    assert get_levels(teammate, "pip install x") == ["block"]
    assert get_levels(teammate, "pdm add x") == ["warn"]
    assert get_levels(teammate, "poetry add x") == []


def test_recording_returns_the_checks_that_apply_here(author, teammate):
    entry_id = teammate.memory.remember("use uv", checks=[{"command": "pip"}])["id"]
    sync_all(teammate, author)
    author.memory.edit(entry_id, {"checks": [{"command": "pdm"}]})
    sync_all(author, teammate)

    rule = teammate.memory.remember("use uv", checks=[{"command": "poetry"}])

    assert rule["checks"] == [{"command": "pip"}, {"command": "poetry"}]
