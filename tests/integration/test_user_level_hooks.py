"""A user-level hook, alone and together with a project-level hook."""

import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from mindsave_git.clients.event import HookEvent
from mindsave_git.clients.rule_text import read_rule_text
from mindsave_git.hooks import delivery
from mindsave_git.hooks.delivery import Delivery, InstalledHook, prune_claims
from mindsave_git.storage.store_set import StoreSet
from support.agent_hooks import load_payload, send_payload
from support.results import get_additional_context

PROJECT_LEVEL = ()
USER_LEVEL = ("--global",)
RULE_HEADING = "## Memory: git mindsave"


def send_event(repo, fixture_name, options=USER_LEVEL, client_name="claude", **overrides):
    return send_payload(repo, client_name, load_payload(client_name, fixture_name, repo.path, **overrides), *options)


def request_context(repo, fixture_name, options=USER_LEVEL, **overrides):
    return get_additional_context(send_event(repo, fixture_name, options, **overrides))


def is_denied(repo, command, options=USER_LEVEL):
    response = send_event(repo, "PreToolUse.Bash", options, tool_input={"command": command}, tool_use_id=None)
    return "permissionDecision" in str(response)


def count_events(repo, event_type):
    with closing(StoreSet(str(repo.path))) as stores:
        return stores.journal.count_events(event_type)


def claim_stop_event(repo, is_user_level):
    context = StoreSet(str(repo.path)).context
    return Delivery(context, HookEvent("stop", "Stop"), InstalledHook("claude", is_user_level)).claim


@pytest.fixture
def global_rule(memory):
    memory.reject("Redis", reason="one more service", by="user", scope="global")


@pytest.fixture
def claim_directory(repo):
    (repo.path / ".git/mindsave").mkdir()
    return repo.path / ".git/mindsave/claims"


def test_session_without_init_writes_only_to_the_state_directory(repo, global_rule):
    repo.write_file("AGENTS.md", "- Never use moment.\n")
    files_before = repo.read_all_files()

    restore = request_context(repo, "SessionStart.startup")
    send_event(repo, "UserPromptSubmit", prompt="Add a cache. Never use lodash.")
    send_event(repo, "PostToolUse.Write")
    send_event(repo, "SessionEnd")

    assert "Redis" in restore
    assert {path: content for path, content in repo.read_all_files().items() if ".git/mindsave/" not in str(path)} == {
        path: content for path, content in files_before.items() if ".git/mindsave/" not in str(path)
    }
    assert [snapshot["scope"] for snapshot in repo.memory.snapshots()] == ["private"]
    assert is_denied(repo, "npm install lodash")
    assert is_denied(repo, "npm install moment")


def test_excluded_repository_gets_no_restore_and_no_state(repo, global_rule):
    repo.run_git("config", "mindsave.globalHooks", "false")

    assert send_event(repo, "SessionStart.startup") is None
    assert not (repo.path / ".git/mindsave").exists()


def test_agent_cannot_exclude_the_repository(repo, global_rule):
    assert is_denied(repo, "git config mindsave.globalHooks false")


def test_invalid_repository_gets_no_response(repo):
    (repo.path / ".git").rename(repo.path / "moved")
    repo.write_file(".git", "invalid\n")

    assert send_event(repo, "SessionStart.startup") is None


def test_global_rule_applies_outside_a_repository(repo, global_rule):
    (repo.path / ".git").rename(repo.path / "moved")

    assert is_denied(repo, "pip install redis")


@pytest.mark.parametrize("levels", [(PROJECT_LEVEL, USER_LEVEL), (USER_LEVEL, PROJECT_LEVEL)])
def test_two_hooks_add_one_restore_and_one_rule(repo, global_rule, levels):
    text = "".join(request_context(repo, "SessionStart.startup", options) for options in levels)

    assert text.count("Redis") == 1
    assert text.count(RULE_HEADING) == 1


def test_rule_is_omitted_if_the_client_loads_the_project_copy(repo):
    repo.write_file(".claude/rules/mindsave.md", read_rule_text())

    assert RULE_HEADING not in request_context(repo, "SessionStart.startup")


def test_both_hooks_deny_and_one_counts_the_block(repo, global_rule):
    assert is_denied(repo, "pip install redis", USER_LEVEL)
    assert is_denied(repo, "pip install redis", PROJECT_LEVEL)
    assert count_events(repo, "catch") == 1


def test_provisional_rule_denies_in_both_hooks_and_allows_the_repeat(repo):
    send_event(repo, "UserPromptSubmit", prompt="Never use lodash.")
    levels = [USER_LEVEL, PROJECT_LEVEL, PROJECT_LEVEL, USER_LEVEL]

    denials = [is_denied(repo, "npm install lodash", options) for options in levels]

    assert denials == [True, True, False, False]
    assert count_events(repo, "override") == 1


def test_parallel_hooks_claim_each_repeat_once(repo, claim_directory):
    def count_own_claims(is_user_level):
        return sum(not claim_stop_event(repo, is_user_level).is_duplicate for _ in range(20))

    with ThreadPoolExecutor() as executor:
        assert sum(executor.map(count_own_claims, [False, True])) == 20


def test_expired_claim_of_another_hook_is_ignored(repo, claim_directory, monkeypatch):
    claim_stop_event(repo, is_user_level=False)
    monkeypatch.setattr(delivery, "CLAIM_LIFETIME_SECONDS", -1)

    assert not claim_stop_event(repo, is_user_level=True).is_duplicate


def test_pruning_deletes_only_fully_expired_checksums(claim_directory):
    claim_directory.mkdir()
    for name in ("a.1", "b.1"):
        (claim_directory / name).touch()
        os.utime(claim_directory / name, (0, 0))
    (claim_directory / "b.2").touch()

    prune_claims(str(claim_directory))

    assert sorted(os.listdir(claim_directory)) == ["b.1", "b.2"]


@pytest.mark.parametrize(
    "fixture_names",
    [
        ["PreCompact.auto"],
        ["PostCompact.auto"],
        ["PreCompact.auto", "SessionStart.compact", "PostCompact.auto"],
        ["PreCompact.auto", "PostCompact.auto", "SessionStart.compact"],
    ],
)
def test_compaction_is_followed_by_one_restore(repo, global_rule, fixture_names):
    event_names = [*fixture_names, "PostToolUse.Bash", "UserPromptSubmit"]

    text = "".join(request_context(repo, name) for name in event_names)

    assert text.count("Redis") == 1


def test_gemini_gets_the_restore_at_the_first_prompt(repo, global_rule):
    names = ["SessionStart.startup", "BeforeAgent", "BeforeAgent"]

    texts = [request_context(repo, name, client_name="gemini") for name in names]

    assert ["Redis" in text for text in texts] == [False, True, False]


@pytest.mark.parametrize("first_event", ["SubagentStart", "PostToolUse.Bash.subagent"])
def test_subagent_gets_the_rules_once(repo, global_rule, first_event):
    assert "Redis" in request_context(repo, first_event, agent_id="child")
    assert request_context(repo, "PostToolUse.Bash.subagent", agent_id="child") == ""


def test_subagent_events_leave_the_parent_session_unchanged(repo, global_rule):
    send_event(repo, "PreCompact.auto")

    for name in ("SessionStart.startup", "UserPromptSubmit", "Stop", "SessionEnd"):
        send_event(repo, name, agent_id="child")

    with closing(StoreSet(str(repo.path))) as stores:
        session = stores.journal.get_session("session-1")
    assert not session["ended"]
    assert session["turns"] == 0
    assert session["restore_due"]
