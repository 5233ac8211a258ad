"""Writes that a hook queues, and that a background job or the next reader commits."""

import json
from unittest.mock import patch

import pytest

from mindsave_git import queued_writes
from mindsave_git.errors import GitFailed
from mindsave_git.git.worktree import get_worktree_id
from mindsave_git.hooks.background import run_background_job
from mindsave_git.storage.store_set import StoreSet
from mindsave_git.storage.write_queue import WriteQueue
from mindsave_git.sync.purging.local import erase_journal_records
from mindsave_git.util.clock import create_timestamp
from support.agent_hooks import AgentSession
from support.repositories import Clone

INSTRUCTION = "Never use axios."


@pytest.fixture
def session(repo):
    (repo.path / ".git/mindsave").mkdir()
    return AgentSession(repo)


@pytest.fixture
def queue(repo):
    return WriteQueue(StoreSet(repo.path).context.repository)


def list_queued_kinds(queue):
    return [write.kind for write in queue.list_writes()]


def list_rule_texts(memory):
    return [rule["text"] for rule in memory.rules()]


def read_queue_text(repo):
    return "".join(path.read_text() for path in (repo.path / ".git/mindsave/queue").iterdir())


def test_hook_starts_a_job_that_commits_the_queue(session, repo, queue, monkeypatch):
    monkeypatch.delenv("MINDSAVE_BACKGROUND_COMMIT")
    monkeypatch.chdir(repo.path)
    with patch("mindsave_git.hooks.handlers.queueing.spawn_background_job") as spawn_job:
        session.send_prompt(INSTRUCTION)

    run_background_job(["background", spawn_job.call_args.args[1]])

    assert list_queued_kinds(queue) == []
    assert list_rule_texts(repo.memory) == [INSTRUCTION]


def test_snapshot_has_the_context_of_an_event_in_a_removed_worktree(session, repo, tmp_path):
    worktree = Clone(tmp_path / "worktree")
    repo.run_git("worktree", "add", "-b", "feature", str(worktree.path))
    worktree_id = get_worktree_id(StoreSet(worktree.path).context.repository)
    AgentSession(worktree).send_command_result("git commit -m parser")
    event_end_time = create_timestamp()
    repo.run_git("worktree", "remove", str(worktree.path))
    repo.write_file("unrelated.py", "")

    (snapshot,) = repo.memory.snapshots()

    assert (snapshot["branch"], snapshot["worktree"]) == ("feature", worktree_id)
    assert (snapshot["agent"], snapshot["session"]) == ("claude", "session-1")
    assert snapshot["active_files"] == []
    assert snapshot["created"] < event_end_time


def test_tool_hooks_do_not_wait_for_a_snapshot(session, queue):
    session.send_command_result("git commit -m parser")

    with queue.create_lock():
        response = session.request_response("PreToolUse.Bash", tool_input={"command": "make"})

    assert response is None
    assert list_queued_kinds(queue) == ["snapshot"]


def test_guard_reports_a_lock_timeout_for_a_queued_rule(session, queue, monkeypatch):
    monkeypatch.setattr(queued_writes, "_HOOK_LOCK_TIMEOUT_SECONDS", 0)
    session.send_prompt(INSTRUCTION)

    with queue.create_lock():
        response = session.request_response("PreToolUse.Bash", tool_input={"command": "npm install axios"})

    assert "still queued" in response["systemMessage"]


def test_write_is_not_repeated_after_an_interruption_that_follows_its_commit(session, memory):
    session.send_prompt(INSTRUCTION)
    with patch.object(queued_writes, "remove_file", side_effect=KeyboardInterrupt), pytest.raises(KeyboardInterrupt):
        memory.rules()

    assert [rule["captured"] for rule in memory.rules()] == [{"source": "prompt"}]


def test_write_is_retried_after_a_git_failure(session, memory):
    session.send_prompt(INSTRUCTION)
    with patch.object(queued_writes, "_commit_write", side_effect=GitFailed("the disk is full")):
        assert list_rule_texts(memory) == []

    assert list_rule_texts(memory) == [INSTRUCTION]


def test_invalid_write_is_logged_and_does_not_block_later_writes(session, repo, queue):
    session.send_prompt(INSTRUCTION)
    repo.write_file(".git/mindsave/queue/0.snapshot.0", "{")

    assert list_rule_texts(repo.memory) == [INSTRUCTION]
    assert list_queued_kinds(queue) == []
    assert json.loads(repo.read_hook_errors())["faults"][0][1].startswith("queued snapshot: JSONDecodeError")


def test_queued_instruction_is_redacted(session, repo):
    token = "ghp_" + "a1B2c3D4e5F6" * 3

    session.send_prompt(f"Never use the token {token} in tests.")

    assert "Never use the token" in read_queue_text(repo)
    assert token not in read_queue_text(repo)


def test_purge_erases_only_the_queued_writes_with_the_text(session, repo, queue):
    session.send_command_result("git commit -m parser")
    session.send_prompt(INSTRUCTION)
    stores = StoreSet(repo.path)

    erase_journal_records(stores, ["AXIOS"])
    stores.close()

    assert list_queued_kinds(queue) == ["snapshot"]
