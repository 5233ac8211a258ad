"""Isolation of concurrent sessions in one worktree."""

from mindsave_git import Memory


def start_session(repo, session_id):
    memory = Memory(repo.path, session=session_id)
    memory.start_session()
    return memory


def test_concurrent_sessions_load_their_own_snapshots(repo):
    first_memory = start_session(repo, "first")
    first_memory.save(goal="fix login")
    second_memory = start_session(repo, "second")
    second_memory.save(goal="write docs")

    assert first_memory.load()["snapshot"]["goal"] == "fix login"
    assert second_memory.load()["snapshot"]["goal"] == "write docs"


def test_ending_a_session_twice_does_not_end_another_session(repo):
    first_memory = start_session(repo, "first")
    second_memory = start_session(repo, "second")

    assert first_memory.end_session()["id"] == "first"
    assert first_memory.end_session()["id"] is None
    assert second_memory.end_session()["id"] == "second"
