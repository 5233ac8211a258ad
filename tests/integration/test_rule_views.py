"""Checks, expiry, paths and owners in the restore, the report, the search and the history."""

import pytest

from mindsave_git.memory import Memory


def record_constraint(memory, text, **fields):
    return memory.edit(memory.remember(text)["id"], fields)


def test_restore_omits_expired_rules_without_counting_them(memory):
    record_constraint(memory, "freeze the API", expires="2020-01-01")
    memory.edit(memory.reject("Redis", "one more service")["id"], {"expires": "2020-01-01"})
    record_constraint(memory, "no globals", expires="2099-01-01")

    assert memory.load()["text"].splitlines()[1:] == ["Constraints:", "- no globals"]


def test_restore_has_the_owner_and_excluded_paths_but_no_checks(memory):
    checks = [{"text": "@ts-ignore"}]
    record_constraint(memory, "fix types", checks=checks, paths=["src/**", "!src/old/**"], required_by="agent")

    assert memory.load()["text"].splitlines()[-1] == "- fix types [by agent] (in src/** except src/old/**)"


def test_report_has_escaped_checks_and_the_expiry(memory):
    record_constraint(memory, "no inline scripts", checks=[{"text": "<script>"}], expires="2020-01-01")

    html = memory.report()

    assert "<p><b>Check</b> <code>text &lt;script&gt;</code></p>" in html
    assert "<p><b>Expired</b> 2020-01-01</p>" in html


def test_recall_finds_a_rule_by_its_check(memory):
    record_constraint(memory, "use native dates", checks=[{"package": "moment"}])

    assert [entry["snippet"] for entry in memory.recall("moment")] == ["package moment"]


@pytest.mark.parametrize(("variable", "expected_agent"), [("CODEX_SESSION_ID", "codex"), ("CURSOR_AGENT", "cursor")])
def test_log_shows_the_agent_whose_shell_made_the_change(repo, variable, expected_agent):
    repo.run_process("git-mindsave", "remember", "no globals", env={variable: "1"})

    assert f"Ada via {expected_agent}" in repo.run_process("git-mindsave", "log").stdout


@pytest.mark.parametrize(("client_name", "expected_agent"), [("zed", "zed"), ("", "unnamed agent")])
def test_branch_diff_has_the_mcp_client_that_made_the_change(repo, client_name, expected_agent):
    repo.run_git("switch", "-qc", "feature")
    agent_memory = Memory(repo.path, agent=client_name)
    agent_memory.is_agent_caller = True
    agent_memory.reject("Redis", "one more service")

    assert [change["agent"] for change in repo.memory.diff(branch="feature")] == [expected_agent]
