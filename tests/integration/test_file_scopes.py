"""Private and global text in the working copy, a handoff and an export stays out of other scopes."""

import os
import shutil

import pytest

from support.fields import get_field_values
from support.repositories import Clone
from support.working_copy import init_working_copy, read_working_copy, replace_file_text


def record_unshared_entries(memory):
    document = {
        "goal": "HIDDEN goal",
        "phase": "HIDDEN phase",
        "active_files": ["HIDDEN.py"],
        "failure_graph": {"HIDDEN name": {"reason": "HIDDEN\nHIDDEN", "alternatives": ["HIDDEN"]}},
    }
    memory.save(document, scope="private")
    memory.remember("HIDDEN rule", scope="global")
    memory.remember("HIDDEN\n##HIDDEN\nHIDDEN", title="HIDDEN", category="HIDDEN", scope="private")
    memory.lesson("HIDDEN error", fix="HIDDEN fix", scope="private")
    memory.add_task("HIDDEN task", details="HIDDEN details", scope="private")
    memory.handoff("HIDDEN message", scope="private")


def test_copied_working_copy_publishes_only_project_entries(repo, memory, tmp_path):
    record_unshared_entries(memory)
    memory.remember("shared rule")
    memory.start_session()
    init_working_copy(repo)
    other_clone = Clone.create(tmp_path / "other")
    other_memory = other_clone.memory
    directory = shutil.copytree(repo.path / ".ai_state", other_clone.path / ".ai_state")
    shutil.copytree(directory, directory / "archive")

    other_memory.import_(directory, scope="project")

    assert "HIDDEN" not in other_clone.read_all_objects()
    assert other_memory.show("shared rule")["scopes"] == ["project"]
    assert other_memory.show("HIDDEN task")["scopes"] == ["private"]
    assert other_memory.show("HIDDEN rule")["scopes"] == ["global"]


def test_directory_that_becomes_tracked_loses_private_entries(repo, memory):
    memory.remember("HIDDEN rule", scope="private")
    init_working_copy(repo)
    repo.run_git("add", "--force", ".ai_state")

    memory.load()

    assert b"HIDDEN" not in b"".join(read_working_copy(repo).values())


def test_edit_of_private_reason_is_not_written_to_project_copy(repo, memory):
    memory.reject("Redis", "slow")
    memory.reject("Redis", "HIDDEN audit", scope="private")
    init_working_copy(repo)

    replace_file_text(repo, "active_context.md", "HIDDEN audit", "HIDDEN audit 17")

    assert memory.show("Redis")["reason"] == "HIDDEN audit 17"
    assert "HIDDEN" not in repo.read_all_objects()


@pytest.mark.parametrize(
    ("is_terminal", "expected_lines"),
    [(True, ["- HIDDEN rule (scope: global)"]), (False, [])],
    ids=["terminal", "pipe"],
)
def test_handoff_shows_labeled_global_entry_only_on_terminal(memory, monkeypatch, is_terminal, expected_lines):
    memory.remember("HIDDEN rule", scope="global")
    monkeypatch.setattr(os, "isatty", lambda descriptor: is_terminal)

    lines = memory.handoff().splitlines()

    assert [line for line in lines if "HIDDEN" in line] == expected_lines


def test_exported_project_entry_is_not_merged_into_global_entry(repo, memory, tmp_path):
    other_memory = Clone.create(tmp_path / "other").memory
    other_memory.reject("Redis", "audit finding")
    other_memory.export("project", output=tmp_path / "export.yaml")
    memory.reject("Redis", "personal preference", scope="global")

    memory.import_(tmp_path / "export.yaml")

    assert "audit finding" not in memory.export("global", output="-")["text"]


def test_credential_typed_in_file_is_redacted_and_counted_once(repo, memory):
    init_working_copy(repo)

    replace_file_text(repo, "active_context.md", "## Rejected\n", "## Rejected\n- password: Tr0ub4dor-3x\n")

    assert get_field_values(memory.list(), "reason") == ["[REDACTED]"]
    [notice] = memory.notices
    assert notice.startswith("redacted 1 credential before storing")
