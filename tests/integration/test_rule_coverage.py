"""Adding to a rule never weakens it, and an agent cannot weaken a constraint that has checks."""

import pytest

from mindsave_git.errors import AuthorityError
from support.agent_hooks import AgentSession
from support.fields import get_field_values
from support.review import create_agent_memory

ADDITIONS = [
    {"match": "@apply"},
    {"checks": [{"package": "daisyui"}]},
    {"paths": "src/"},
    {"paths": "!*"},
    {"expires": "2001-01-01"},
]
CONSTRAINT_TEXT = "Do not add axios"


@pytest.mark.parametrize("scope", ["project", "private", "global"])
@pytest.mark.parametrize("fields", ADDITIONS, ids=str)
def test_second_rejection_keeps_the_package_blocked(repo, fields, scope):
    repo.memory.reject("Tailwind", "conflicts with our CSS")
    create_agent_memory(repo).reject("Tailwind", "failed again", by="agent", scope=scope, **fields)
    assert get_field_values(repo.memory.check(command="npm i tailwindcss"), "level") == ["block"]


@pytest.mark.parametrize("fields", ADDITIONS[:2], ids=str)
def test_second_rejection_keeps_the_command_blocked(repo, fields):
    repo.memory.reject("git push --force", "rewrites history")
    repo.memory.reject("git push --force", "again", **fields)
    assert get_field_values(repo.memory.check(command="git push origin --force"), "level") == ["block"]


@pytest.mark.parametrize("subcommand", ["save", "import"])
def test_document_does_not_narrow_a_rule(repo, subcommand):
    repo.memory.reject("Redis", "slow")
    repo.write_file("narrow.yaml", "goal: a\nfailure_graph:\n  Redis: {paths: [docs], match: [memcached]}\n")
    repo.run_mindsave(subcommand, "narrow.yaml")
    assert get_field_values(repo.memory.check(command="pip install redis"), "level") == ["block"]


def test_rule_recorded_in_two_clones_keeps_both_coverages(team):
    first_clone = team.create_clone("ada")
    second_clone = team.create_clone("bob")
    first_clone.memory.reject("Redis", "slow")
    second_clone.memory.reject("Redis", "slow", paths="docs", match="memcached")
    first_clone.memory.sync()
    second_clone.memory.sync()
    assert get_field_values(second_clone.memory.check(command="pip install redis"), "level") == ["block"]


def test_ignored_path_is_reported(repo):
    memory = repo.memory
    memory.reject("axios", "use fetch")
    failure = memory.reject("axios", "again", paths="src/")
    assert failure["paths"] == []
    assert f"git mindsave edit {failure['id']} --set paths=GLOBS" in memory.notices[0]


def test_second_rejection_renews_an_expired_rule(repo):
    repo.memory.reject("axios", "use fetch")
    repo.memory.edit("axios", {"expires": "2001-01-01"})
    assert repo.memory.reject("axios", "again")["expires"] == ""


@pytest.mark.parametrize(
    "fields",
    [
        {"retired": True},
        {"checks": []},
        {"checks": [{"package": "axios", "paths": ["src/"]}]},
        {"expires": "2999-01-01"},
        {"required_by": "agent"},
        {"paths": ["src/"]},
    ],
    ids=str,
)
def test_agent_cannot_weaken_a_constraint_with_checks(repo, fields):
    constraint = repo.memory.remember(CONSTRAINT_TEXT, checks=[{"package": "axios"}])
    with pytest.raises(AuthorityError, match=f"git mindsave (edit|forget) {constraint['id']}"):
        create_agent_memory(repo).edit(constraint["id"], fields)


def test_agent_cannot_purge_a_constraint_with_checks(repo):
    constraint = repo.memory.remember(CONSTRAINT_TEXT, checks=[{"package": "axios"}])
    with pytest.raises(AuthorityError):
        create_agent_memory(repo).purge(constraint["id"])


def test_agent_can_retire_a_constraint_without_checks(repo):
    constraint = repo.memory.remember(CONSTRAINT_TEXT)
    assert create_agent_memory(repo).forget(constraint["id"])["retired"] is True


@pytest.mark.parametrize("command", ["git commit --no-verify", f"git mindsave forget '{CONSTRAINT_TEXT}'"])
def test_hook_denies_a_bypass_of_a_constraint_with_checks(repo, command):
    repo.memory.remember(CONSTRAINT_TEXT, checks=[{"package": "axios"}])
    response = AgentSession(repo).request_response("PreToolUse.Bash", tool_input={"command": command})
    assert response["hookSpecificOutput"]["permissionDecision"] == "deny"
