"""Listing, confirming and replaying rules."""

import pytest

from mindsave_git import BadInput
from support.fields import get_field_values
from support.review import create_branch_author, get_redux_finding_levels


def get_enforcements(memory):
    return [(rule.get("name") or rule["text"], rule["enforcement"]) for rule in memory.rules()]


def test_rules_are_listed_by_enforcement(memory):
    memory.remember("keep functions short")
    memory.remember("use SQLite", kind="decision")
    memory.reject("polling for updates", "too slow")
    memory.reject("lodash", "large", by="agent")
    memory.reject("Tailwind", "conflicts")
    memory.reject("git push --force", "overwrites commits")
    memory.reject("tokens in storage", "XSS", match="localStorage.setItem(")
    memory.reject("jQuery", "dated")
    memory.forget("jQuery")

    assert get_enforcements(memory) == [
        ("Tailwind", "block"),
        ("git push --force", "block"),
        ("tokens in storage", "block"),
        ("lodash", "warn"),
        ("polling for updates", "advice"),
        ("keep functions short", "advice"),
    ]


@pytest.mark.parametrize(("guard_mode", "expected_enforcement"), [("warn", "warn"), ("off", "advice")])
def test_guard_mode_changes_the_enforcement(repo, memory, guard_mode, expected_enforcement):
    memory.reject("Tailwind", "conflicts")
    repo.run_git("config", "mindsave.guard", guard_mode)

    [rule] = memory.rules()

    assert rule["enforcement"] == expected_enforcement
    assert rule["enforcement_reason"] == f"mindsave.guard is {guard_mode}"


def test_command_line_shows_source_block_count_and_missing_paths(repo, memory):
    repo.write_file("web/app.js", "")
    memory.reject("Tailwind", "conflicts", paths=["web/**", "admin/**/*.js", "!legacy"])
    memory.check(command="cd web && npm i tailwindcss")
    memory.check(command="cd web && npm i tailwindcss")

    assert repo.run_mindsave("rules").stdout.splitlines() == [
        "block        tailwind  Tailwind",
        "             rejected by the user (Ada); blocked 2 times; missing paths: admin/**/*.js",
    ]


def test_confirmed_rejection_blocks_and_confirming_again_changes_nothing(memory):
    memory.reject("lodash", "large", by="agent")

    confirmed_failure = memory.confirm_rule("lodash")

    assert get_field_values(memory.check(command="npm i lodash"), "level") == ["block"]
    assert confirmed_failure["reason"] == "large"
    assert memory.confirm_rule("lodash") == confirmed_failure


def test_confirming_copies_no_text_between_scopes(memory):
    memory.reject("lodash", "large", by="agent")
    memory.reject("lodash", "a private reason", by="agent", scope="private")

    memory.confirm_rule("lodash")

    project_copy = memory.show("lodash", scope="project")
    assert project_copy["rejected_by"] == "user"
    assert "private reason" not in str(project_copy)


def test_confirmed_unreviewed_rejection_blocks(team):
    create_branch_author(team)
    teammate = team.create_clone("bo")
    assert ("Redux", "warn") in get_enforcements(teammate.memory)

    teammate.memory.confirm_rule("Redux")

    assert get_redux_finding_levels(teammate) == ["block"]


def test_agent_cannot_confirm_its_own_rejection(memory):
    memory.reject("lodash", "large", by="agent")
    memory.is_agent_caller = True

    with pytest.raises(BadInput, match="git mindsave rules confirm lodash"):
        memory.confirm_rule("lodash")


def test_retired_failure_cannot_be_confirmed(memory):
    memory.reject("lodash", "large", by="agent")
    memory.forget("lodash")

    with pytest.raises(BadInput, match="lodash is retired"):
        memory.confirm_rule("lodash")


def test_replay_finds_added_uses_in_recent_commits_and_records_no_block(repo, memory):
    repo.commit_file("old.js", "import 'lodash';\n")
    repo.commit_file("文档/new.js", "// lodash\nimport 'lodash';\n")
    commit = repo.run_git("rev-parse", "HEAD")
    repo.commit_file("README.md", "import 'lodash';\n")
    memory.reject("lodash", "large")

    result = memory.test_rule("lodash", limit=2)

    assert result["commit_count"] == 2
    locations = [(finding["commit"], finding["path"], finding["line"]) for finding in result["findings"]]
    assert locations == [(commit, "文档/new.js", 2)]
    assert get_field_values(memory.test_rule("lodash")["findings"], "path") == ["文档/new.js", "old.js"]
    assert get_field_values(memory.rules(), "block_count") == [0]


def test_replay_prints_each_line_and_a_summary(repo, memory):
    repo.commit_file("a.js", "import 'lodash';\n")
    memory.reject("lodash", "large")

    assert repo.run_mindsave("rules", "test", "lodash", "-n", "1").stdout.splitlines() == [
        f"{repo.run_git('rev-parse', 'HEAD')[:10]}  a.js:1  import 'lodash';",
        "lodash matches 1 line in the last 1 commit.",
    ]


def test_replay_on_an_unborn_branch_checks_no_commit(repo, memory):
    memory.reject("lodash", "large")
    repo.run_git("switch", "-q", "--orphan", "empty")

    assert memory.test_rule("lodash") == {"id": "lodash", "commit_count": 0, "findings": []}


def test_replay_refuses_a_constraint(memory):
    constraint = memory.remember("keep functions short")

    with pytest.raises(BadInput, match="is a constraint, which the guard does not check"):
        memory.test_rule(constraint["id"])
