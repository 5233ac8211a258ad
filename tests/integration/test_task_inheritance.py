"""A snapshot inherits fields only from the same task."""

import pytest

from mindsave_git import Memory
from support.agent_hooks import AgentSession

TASK_FIELDS = {"state": "started", "next_action": "delete the old lexer", "blocker": "a review", "phase": "plan"}


@pytest.fixture
def session(repo):
    """A new agent session, after another session has saved a task."""
    Memory(repo.path, session="earlier").save(goal="rewrite the parser", files="lexer.py", **TASK_FIELDS)
    session = AgentSession(repo)
    session.send_event("SessionStart.startup")
    return session


def get_task_fields(snapshot):
    return {field: snapshot[field] for field in TASK_FIELDS if snapshot[field]}


def edit_file(session, path):
    session.send_event("PostToolUse.Write", tool_input={"file_path": path, "content": "x"})


def end_session(session):
    """Return the last automatic snapshot."""
    session.send_event("SessionEnd")
    return session.list_automatic_snapshots()[0]


@pytest.mark.parametrize("session_id", ["earlier", "later"])
def test_new_goal_inherits_nothing(repo, session, session_id):
    snapshot = Memory(repo.path, session=session_id).save(goal="update the changelog")["snapshot"]

    assert get_task_fields(snapshot) == {}
    assert snapshot["active_files"] == []


def test_reworded_goal_keeps_the_fields_and_the_private_scope(memory):
    memory.save(goal="rewrite the parser", scope="private", **TASK_FIELDS)

    snapshot = memory.save(goal="Rewriting parser.")["snapshot"]

    assert get_task_fields(snapshot) == TASK_FIELDS
    assert snapshot["scopes"] == ["private"]


def test_automatic_snapshot_of_an_unrelated_request_inherits_nothing(session):
    session.send_prompt("update the changelog")
    edit_file(session, "CHANGELOG.md")

    snapshot = end_session(session)

    assert snapshot["goal"] == "update the changelog"
    assert get_task_fields(snapshot) == {}
    assert snapshot["active_files"] == ["CHANGELOG.md"]
    assert session.clone.memory.auto_snapshot()["goal"] == "update the changelog"


@pytest.mark.parametrize("session_id", ["", "later"])
def test_save_without_a_goal_continues_the_restored_automatic_task(repo, session, session_id):
    session.send_prompt("update the changelog")
    edit_file(session, "CHANGELOG.md")
    end_session(session)

    snapshot = Memory(repo.path, session=session_id).save(state="half written")["snapshot"]

    assert snapshot["goal"] == "update the changelog"
    assert get_task_fields(snapshot) == {"state": "half written"}
    assert snapshot["scopes"] == ["private"]


@pytest.mark.parametrize("session_id", ["", "session-1"])
def test_save_without_a_goal_ignores_the_automatic_task_of_its_own_session(repo, session, session_id):
    session.send_prompt("update the changelog")
    edit_file(session, "CHANGELOG.md")
    session.send_prompt("done")

    snapshot = Memory(repo.path, session=session_id).save(state="half written")["snapshot"]

    assert session.list_automatic_snapshots()[0]["goal"] == "update the changelog"
    assert snapshot["goal"] == "rewrite the parser"


@pytest.mark.parametrize("prompt", ["continue with the remaining work", "now delete the lexer for good"])
def test_automatic_snapshot_of_a_related_request_continues_the_task(session, prompt):
    session.send_prompt(prompt)
    edit_file(session, "a.py")

    assert get_task_fields(end_session(session)) == TASK_FIELDS


def test_automatic_snapshot_omits_the_activity_of_an_earlier_request(session):
    session.send_prompt("update the changelog")
    edit_file(session, "CHANGELOG.md")
    session.send_event("PostToolUseFailure.Bash", tool_input={"command": "make docs"})
    session.send_prompt("add a login page")
    edit_file(session, "login.py")

    snapshot = end_session(session)

    assert snapshot["active_files"] == ["login.py"]
    assert snapshot["blocker"] == ""


def test_automatic_snapshot_omits_the_activity_before_a_saved_goal(session):
    edit_file(session, "lexer.py")
    session.send_event("PostToolUseFailure.Bash", tool_input={"command": "make"})
    Memory(session.clone.path, session="session-1").save(goal="add a login page")
    session.send_command_result("git mindsave save --goal 'add a login page'")
    session.send_prompt("make the button blue")
    edit_file(session, "login.py")

    snapshot = end_session(session)

    assert snapshot["goal"] == "add a login page"
    assert snapshot["active_files"] == ["login.py"]
    assert snapshot["blocker"] == ""


def test_save_without_a_goal_continues_an_automatic_task_without_an_explicit_snapshot(repo, memory):
    memory.remember("no new services")
    session = AgentSession(repo)
    session.send_event("SessionStart.startup")
    session.send_prompt("update the changelog")
    edit_file(session, "CHANGELOG.md")
    end_session(session)

    snapshot = memory.save(state="half written")["snapshot"]

    assert snapshot["goal"] == "update the changelog"
    assert snapshot["scopes"] == ["private"]
