"""The `session start` and `session end` commands."""

from support.fields import get_field_values


def test_start_resumes_session_that_was_not_ended(repo):
    first_session = repo.run_json("session", "start")

    second_session = repo.run_json("session", "start")

    assert first_session["resumed"] is False
    assert second_session["resumed"] is True
    assert second_session["id"] == first_session["id"]


def test_start_after_end_creates_new_session(repo):
    first_session = repo.run_json("session", "start")
    repo.run_mindsave("session", "end")

    second_session = repo.run_json("session", "start")

    assert second_session["resumed"] is False
    assert second_session["id"] != first_session["id"]


def test_resumed_session_has_current_task_and_three_newest_related_notes(repo, memory):
    memory.add_task("revoke tokens")
    memory.start_task("revoke tokens")
    for index, scope in enumerate(["project", "project", "project", "project", "global"]):
        memory.remember("how to revoke tokens", title=f"note {index}", scope=scope)
    memory.start_session()

    session = repo.run_json("session", "start")

    assert session["current_task"]["title"] == "revoke tokens"
    assert get_field_values(session["notes"], "title") == ["note 4", "note 3", "note 2"]
    assert get_field_values(session["notes"], "scope") == ["global", "project", "project"]


def test_end_archives_finished_tasks_and_preserves_other_entries(repo, memory):
    memory.add_task("write schema")
    memory.finish_task("write schema")
    memory.add_task("revoke tokens")
    memory.start_task("revoke tokens")
    memory.lesson("an error", fix="a fix")
    memory.start_session()

    result = repo.run_mindsave("session", "end")

    assert result.stdout == "Session ended; 1 finished task archived.\n"
    assert get_field_values(memory.tasks(), "title") == ["revoke tokens"]
    assert get_field_values(memory.recall("schema"), "title") == ["write schema"]
    assert get_field_values(memory.list(kind="lesson"), "error") == ["an error"]
