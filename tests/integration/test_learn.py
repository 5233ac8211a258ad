"""Learning from rule files: by `learn`, by `init` and in the hooks."""

from unittest.mock import Mock

import pytest

from mindsave_git.capture.learn_report import format_learned_rules, summarize_learned_rules
from mindsave_git.clients.event import HookEvent
from mindsave_git.clients.registry import get_client
from mindsave_git.hooks.agent import handle_event
from mindsave_git.hooks.delivery import Delivery, InstalledHook
from mindsave_git.hooks.handlers import rule_files
from mindsave_git.operation import run_operation
from mindsave_git.storage.store_set import StoreSet
from support.agent_hooks import AgentSession
from support.repositories import Clone

CHECKED_RULE = "Never use `console.log`."
ADVICE_RULE = "Never write clever code."


def list_sources(clone):
    """Return the path and line of each current rule, by its text."""
    rules = clone.memory.list(kind="constraint")
    return {rule["text"]: (rule["captured"].get("path"), rule["captured"].get("line")) for rule in rules}


def start_session(clone):
    return AgentSession(clone).send_event("SessionStart.startup")


@pytest.mark.posix
def test_learn_reports_rules_once_and_then_changes_nothing(repo, memory):
    repo.write_file("AGENTS.md", f"# Rules\n\n- {CHECKED_RULE}\n- {ADVICE_RULE}\n")
    (repo.path / "CLAUDE.md").symlink_to("AGENTS.md")

    result = memory.learn()

    (rule,) = result["provisional"]
    assert rule["captured"] == {"source": "file", "path": "AGENTS.md", "line": 3}
    assert rule["scopes"] == ["private"]
    assert [advice["text"] for advice in result["advice"]] == [ADVICE_RULE]
    assert f"  AGENTS.md:3  {CHECKED_RULE}\n      id: {rule['id']}\n      check: " in format_learned_rules(result)
    assert memory.learn() == result | {"changed": 0}
    assert len(memory.log(scope="private")) == 1


def test_dry_run_creates_no_state(repo, memory):
    repo.write_file("AGENTS.md", CHECKED_RULE)
    assert memory.learn(dry_run=True)["changed"] == 1
    assert not (repo.path / ".git/mindsave").exists()


def test_rule_in_two_directories_has_both_globs(repo, memory):
    repo.write_file("api/AGENTS.md", ADVICE_RULE)
    repo.write_file("web/claude.md", ADVICE_RULE)
    (rule,) = memory.learn()["advice"]
    assert rule["paths"] == ["api/**", "web/**"]


def test_removed_line_deletes_its_rule_and_moved_line_updates_it(repo, memory):
    repo.write_file("AGENTS.md", f"- {CHECKED_RULE}\n- {ADVICE_RULE}\n")
    memory.learn()
    repo.write_file("AGENTS.md", f"- {ADVICE_RULE}\n")
    assert [rule["text"] for rule in memory.learn()["removed"]] == [CHECKED_RULE]
    assert list_sources(repo) == {ADVICE_RULE: ("AGENTS.md", 1)}


def test_rule_that_moves_to_another_file_is_stored_once(repo, memory):
    path = repo.write_file("CLAUDE.md", ADVICE_RULE)
    memory.learn()
    path.rename(repo.path / "AGENTS.md")
    assert memory.learn()["removed"] == []
    assert [rule["captured"]["path"] for rule in memory.list()] == ["AGENTS.md"]


def test_forgotten_rule_stays_forgotten_when_another_file_states_it(repo, memory):
    repo.write_file("AGENTS.md", ADVICE_RULE)
    memory.forget(memory.learn()["advice"][0]["id"])
    (repo.path / "AGENTS.md").rename(repo.path / "CLAUDE.md")
    assert memory.learn()["changed"] == 0


def test_file_neither_overwrites_nor_deletes_the_rule_of_a_prompt(repo, memory):
    memory.learn()
    AgentSession(repo).send_prompt(CHECKED_RULE)
    for content in (CHECKED_RULE, ""):
        repo.write_file("AGENTS.md", content)
        memory.learn()
        assert list_sources(repo) == {CHECKED_RULE: (None, None)}


def test_unreadable_file_keeps_its_rules(repo, memory):
    repo.write_file("AGENTS.md", ADVICE_RULE)
    memory.learn()
    repo.write_file("AGENTS.md", b"\xff")
    assert memory.learn()["removed"] == []
    assert "AGENTS.md, line 1: not UTF-8" in memory.notices[0]


def test_init_reports_the_enforced_rules_and_skips_its_own_instructions(repo, memory):
    repo.write_file("AGENTS.md", f"{CHECKED_RULE}\n")
    result = memory.init(agents=["codex", "cursor"])
    assert summarize_learned_rules(result["learned"])[1] == f"  AGENTS.md:1  {CHECKED_RULE}"
    assert list_sources(repo) == {CHECKED_RULE: ("AGENTS.md", 1)}


def test_init_without_rules_creates_no_private_store(repo, memory):
    assert "learned" not in memory.init(agents="gemini")
    assert not (repo.path / ".git/mindsave/private.git").exists()


def test_session_start_learns_only_in_a_clone_with_state(repo):
    repo.write_file("web/AGENTS.md", ADVICE_RULE)
    start_session(repo)
    assert not (repo.path / ".git/mindsave").exists()
    (repo.path / ".git/mindsave").mkdir()
    start_session(repo)
    assert list_sources(repo) == {ADVICE_RULE: ("web/AGENTS.md", 1)}


def test_session_start_notices_a_new_ignored_file(repo, memory):
    memory.learn()
    repo.write_file(".gitignore", ".cursor\n")
    repo.write_file(".cursor/rules/style/a.mdc", ADVICE_RULE)
    start_session(repo)
    assert list_sources(repo) == {ADVICE_RULE: (".cursor/rules/style/a.mdc", 1)}


def test_unchanged_files_are_not_read(repo, memory, monkeypatch):
    repo.write_file("AGENTS.md", ADVICE_RULE)
    memory.learn()
    learn_mock = Mock()
    monkeypatch.setattr(rule_files, "learn_rule_files", learn_mock)
    start_session(repo)
    learn_mock.assert_not_called()


def test_agent_edit_of_a_new_nested_file_is_learned(repo, memory):
    memory.learn()
    path = repo.write_file("web/AGENTS.md", ADVICE_RULE)
    AgentSession(repo).send_event("PostToolUse.Write", tool_input={"file_path": str(path), "content": ADVICE_RULE})
    assert list_sources(repo) == {ADVICE_RULE: ("web/AGENTS.md", 1)}


def test_failed_update_keeps_the_restore_and_is_retried(repo, memory, monkeypatch):
    memory.save(goal="add a cache")
    repo.write_file("AGENTS.md", ADVICE_RULE)
    event = HookEvent("start", "SessionStart")
    event.cwd = str(repo.path)
    with monkeypatch.context() as patcher:
        patcher.setattr(rule_files, "learn_rule_files", Mock(side_effect=OSError("disk full")))
        stores = StoreSet(event.cwd)
        delivery = Delivery(stores.context, event, InstalledHook("claude"))
        response = run_operation(stores, lambda stores: handle_event(stores, get_client("claude"), delivery))
    assert "add a cache" in str(response)
    assert "disk full" in repo.read_hook_errors()
    (repo.path / ".git/mindsave/faults.json").unlink()
    start_session(repo)
    assert list_sources(repo) == {ADVICE_RULE: ("AGENTS.md", 1)}


def test_rule_stays_while_another_worktree_states_it(repo, memory, tmp_path):
    worktree = Clone(tmp_path / "worktree")
    repo.run_git("worktree", "add", "-q", worktree.path)
    repo.write_file("AGENTS.md", ADVICE_RULE)
    memory.learn()
    assert worktree.memory.learn()["removed"] == []
    (repo.path / "AGENTS.md").unlink()
    assert len(memory.learn()["removed"]) == 1


def test_purged_text_is_not_learned_again_automatically(repo, memory):
    repo.write_file("AGENTS.md", "Never mention project bluebird.")
    memory.learn()
    memory.purge(text="bluebird")
    repo.write_file("AGENTS.md", "\nNever mention project bluebird.")
    start_session(repo)
    assert "bluebird" not in str(memory.list())


def test_branch_switch_replaces_the_rules(repo, memory):
    repo.run_git("switch", "-qc", "feature")
    repo.commit_file("web/AGENTS.md", ADVICE_RULE)
    repo.run_git("switch", "-q", "main")
    repo.commit_file("AGENTS.md", CHECKED_RULE)
    memory.learn()
    repo.run_git("switch", "-q", "feature")
    start_session(repo)
    assert list_sources(repo) == {ADVICE_RULE: ("web/AGENTS.md", 1)}


def test_learn_suggests_a_reverted_change_once(repo, memory):
    repo.write_file("cache.py", "import redis\n")
    repo.run_git("add", "cache.py")
    repo.run_git("commit", "-qm", "Use Redis for the session cache")
    repo.run_git("revert", "--no-edit", "HEAD")
    (suggestion,) = memory.learn()["suggestions"]
    assert suggestion["captured"]["source"] == "commit"
    assert memory.learn()["changed"] == 0


def test_first_learn_has_no_notices(repo, memory):
    repo.write_file("AGENTS.md", CHECKED_RULE)
    memory.learn()
    assert memory.notices == []


def test_report_counts_advice_and_lists_three_examples(repo, memory):
    repo.write_file("AGENTS.md", "".join(f"- Never write clever code, part {index}.\n" for index in range(5)))
    lines = format_learned_rules(memory.learn()).splitlines()
    assert lines[0] == "Advice (not enforced): 5 rules"
    assert lines[4] == "  and 2 more"
