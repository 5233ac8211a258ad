"""Edits to the files of the working copy, which the next operation applies."""

from pathlib import Path

import pytest

from support.fields import get_field_values
from support.working_copy import (
    AI_STATE_FIXTURE,
    append_file_text,
    init_working_copy_from_fixture,
    read_without_stamp,
    replace_file_text,
)

TODO_TASK_LINE = "- [ ] T-005: 补充撤销接口的文档\n"


@pytest.fixture(autouse=True)
def working_copy(repo):
    init_working_copy_from_fixture(repo)


def truncate_file(path):
    path.write_text("")


def test_checkbox_edit_in_stale_copy_merges_with_concurrent_change(repo, memory):
    stale_text = repo.read_file(".ai_state/TODO.md")
    memory.add_task("added concurrently")

    repo.write_file(".ai_state/TODO.md", stale_text.replace("[ ] T-004", "[x] T-004"))

    assert memory.show("T-004")["status"] == "done"
    assert get_field_values(memory.tasks()[:2], "title") == ["补充撤销接口的文档", "added concurrently"]
    assert "[x] T-004" in repo.read_file(".ai_state/kanban.md")


def test_kanban_column_edit_updates_task_status(repo, memory):
    replace_file_text(repo, "kanban.md", TODO_TASK_LINE, "")
    replace_file_text(repo, "kanban.md", "## DOING\n", f"## DOING\n{TODO_TASK_LINE}")

    assert memory.show("T-005")["status"] == "doing"


def test_unchecked_task_in_done_column_returns_to_todo(repo, memory):
    replace_file_text(repo, "kanban.md", "[x] T-001", "[ ] T-001")

    assert memory.show("T-001")["status"] == "todo"


def test_changed_current_task_starts_task_and_retires_nothing(repo, memory):
    (repo.path / ".ai_state/session.lock").unlink()
    memory.start_session()

    replace_file_text(repo, "session.lock", "T-004", "T-005")

    assert memory.show("T-005")["status"] == "doing"
    assert memory.list(retired=True) == []


def test_snapshot_edit_keeps_other_fields(repo, memory):
    replace_file_text(repo, "active_context.md", "为 API 添加登录与令牌撤销", "add logout")

    snapshot = memory.load()["snapshot"]

    assert snapshot["goal"] == "add logout"
    assert snapshot["phase"] == "Execute"


def test_added_lesson_note_and_constraint_are_stored(repo, memory):
    append_file_text(repo, "errors.md", "## 2025-02-03 09:00\n**Error**: EADDRINUSE\n**Fix**: stop the server\n")
    append_file_text(repo, "knowledge.md", "### 限流\n每秒 100 次\n")
    replace_file_text(repo, "active_context.md", "## 关键信息\n", "## 关键信息\n- 新的约束\n")

    assert memory.show("EADDRINUSE")["fix"] == "stop the server"
    assert memory.show("限流")["content"] == "每秒 100 次"
    assert memory.show("新的约束")["kind"] == "constraint"


def test_unrecognized_section_becomes_note_and_stays_in_its_file(repo, memory):
    section_text = "## Ideas\nUnrecognized text.\n"

    append_file_text(repo, "kanban.md", section_text)

    assert memory.show("Ideas")["category"] == "kanban.md"
    assert repo.read_file(".ai_state/kanban.md").endswith(section_text)


def test_deleted_line_retires_entry(repo, memory):
    replace_file_text(repo, "TODO.md", TODO_TASK_LINE, "")

    assert get_field_values(memory.list(retired=True), "label") == ["T-005"]


def test_line_moved_to_another_file_does_not_retire_entry(repo, memory):
    done_task_line = "- [x] T-001: 设计用户表\n"

    replace_file_text(repo, "kanban.md", done_task_line, "")
    replace_file_text(repo, "handoff.md", "## TODO\n", f"## TODO\n{done_task_line}")

    assert memory.list(retired=True) == []


@pytest.mark.parametrize("clear_file", [truncate_file, Path.unlink])
def test_emptied_or_deleted_file_retires_nothing_and_is_rewritten(repo, memory, clear_file):
    entries = memory.list()

    for path in list((repo.path / ".ai_state").iterdir()):
        clear_file(path)

    assert memory.list() == entries
    assert read_without_stamp(repo, "TODO.md") == (AI_STATE_FIXTURE / "TODO.md").read_text(encoding="utf-8")


def test_replacement_of_private_line_is_private(repo, memory):
    memory.remember("the client is Initech", scope="private")

    replace_file_text(repo, "active_context.md", "the client is Initech", "we work for a firm called Initech Ltd")

    assert get_field_values(memory.recall("firm"), "scope") == ["private"]


def test_edited_entry_keeps_its_id_and_scope(repo, memory):
    entry_id = memory.remember("the client is Initech", scope="private")["id"]

    replace_file_text(repo, "active_context.md", "is Initech", "is Initech Ltd")

    assert memory.show(entry_id)["text"] == "the client is Initech Ltd"
    assert "Initech" not in repo.read_all_objects()


def test_invalid_edit_fails_doctor_check_and_is_not_overwritten(repo, memory):
    append_file_text(repo, "active_context.md", "## Files\n- ../outside.py\n")
    edited_text = repo.read_file(".ai_state/active_context.md")

    [check] = [check for check in memory.doctor() if check["name"] == ".ai_state/"]

    assert check["ok"] is False
    assert "'../outside.py' is outside the repository" in check["detail"]
    assert repo.read_file(".ai_state/active_context.md") == edited_text
