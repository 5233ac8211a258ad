"""The files that the working copy writes, and those that it must not write."""

import pytest

from mindsave_git import BadInput
from support.paths import EXAMPLE_DOCUMENT
from support.repositories import Clone
from support.working_copy import (
    append_file_text,
    init_working_copy,
    read_without_stamp,
    read_working_copy,
    replace_file_text,
)

MARKDOWN_FILE_NAMES = {"active_context.md", "TODO.md", "kanban.md", "errors.md", "knowledge.md", "handoff.md"}


def test_session_file_exists_only_during_session(repo, memory):
    init_working_copy(repo)

    memory.start_session()
    assert read_working_copy(repo).keys() == {*MARKDOWN_FILE_NAMES, "session.lock"}

    memory.end_session()
    assert read_working_copy(repo).keys() == MARKDOWN_FILE_NAMES


def test_write_updates_files(repo, memory):
    init_working_copy(repo)

    memory.save(EXAMPLE_DOCUMENT)

    assert "- **Redis**: one more service to run\n" in repo.read_file(".ai_state/active_context.md")


def test_files_are_excluded_from_git_status(repo, memory):
    init_working_copy(repo)
    memory.start_session()
    memory.save(EXAMPLE_DOCUMENT)

    assert repo.run_git("status", "--porcelain") == ""


def test_headings_are_chinese_in_chinese_locale(repo, monkeypatch):
    monkeypatch.setenv("LANG", "zh_CN.UTF-8")

    init_working_copy(repo)

    assert read_without_stamp(repo, "errors.md") == "# 错误记录\n"


def test_file_lists_latest_60_entries_and_counts_the_others(repo, memory):
    titles = [f"task {number}" for number in range(62)]
    task_path = repo.write_file("state/kanban.md", "".join(f"- [ ] {title}\n" for title in titles))
    memory.import_(task_path.parent)
    expected_items = "".join(f"- [ ] {title}\n" for title in titles[2:])
    expected_comment = "<!-- mindsave: 2 more; see `git mindsave list` or `recall` -->"

    init_working_copy(repo)

    assert read_without_stamp(repo, "TODO.md") == f"# TODO\n\n{expected_items}\n{expected_comment}\n"


def test_tracked_directory_gets_only_project_memory(repo, memory):
    repo.commit_file(".ai_state/knowledge.md", "# Knowledge\n### Old\ntext\n")
    init_working_copy(repo)

    memory.remember("HIDDEN", title="HIDDEN", scope=["private", "global"])
    memory.save(goal="HIDDEN", scope="private")

    assert b"HIDDEN" not in b"".join(read_working_copy(repo).values())


def test_file_that_initial_import_skipped_is_not_overwritten(repo):
    content = "- [ ] 新任务".encode("gbk")
    repo.write_file(".ai_state/TODO.md", content)
    repo.write_file(".ai_state/knowledge.md", "### Old\ntext\n")

    init_working_copy(repo)

    assert read_working_copy(repo)["TODO.md"] == content


def test_session_file_of_another_agent_is_not_removed(repo, memory):
    init_working_copy(repo)
    repo.write_file(".ai_state/session.lock", '{"ai_engine": "other"}')

    memory.add_task("build")

    assert repo.read_file(".ai_state/session.lock") == '{"ai_engine": "other"}'


@pytest.mark.posix
def test_symbolic_link_is_neither_read_nor_written(repo, memory):
    init_working_copy(repo)
    target_path = repo.write_file("target.md", "- [ ] linked task\n")
    link_path = repo.path / ".ai_state/TODO.md"
    link_path.unlink()
    link_path.symlink_to(target_path)

    task = memory.add_task("build")

    assert memory.tasks() == [task]
    assert repo.read_file("target.md") == "- [ ] linked task\n"


def test_init_refuses_regular_file_named_ai_state(repo):
    repo.write_file(".ai_state", "text")

    with pytest.raises(BadInput, match="not a directory"):
        init_working_copy(repo)


def test_uninstall_keeps_only_files_with_unapplied_edits(repo, memory):
    init_working_copy(repo)
    repo.write_file(".ai_state/TODO.md", b"\xff")
    append_file_text(repo, "kanban.md", "- [ ] build\n")

    memory.uninstall()

    assert read_working_copy(repo) == {"TODO.md": b"\xff"}


def test_purge_removes_text_from_version_history(repo, memory):
    init_working_copy(repo)
    entry = memory.remember("the client is Initech")

    memory.purge(entry["id"])

    assert "Initech" not in repo.read_file(".git/mindsave/ai_state-written.json")


def test_purge_in_another_worktree_removes_text_from_version_history(repo, memory, tmp_path):
    init_working_copy(repo)
    entry = memory.remember("the client is Initech")
    repo.run_git("worktree", "add", "--detach", tmp_path / "worktree")
    Clone(tmp_path / "worktree").memory.purge(entry["id"])

    memory.load()

    assert "Initech" not in repo.read_file(".git/mindsave/ai_state-written.json")


def test_uninstall_reports_the_working_copy_of_another_worktree(repo, tmp_path):
    init_working_copy(repo)
    repo.run_git("worktree", "add", "--detach", tmp_path / "worktree")

    result = Clone(tmp_path / "worktree").memory.uninstall()

    assert result["left_to_you"] == [
        f"The worktree {repo.path} still has .ai_state/. Run `git mindsave uninstall` there."
    ]


def commit_working_copy(repo):
    repo.run_git("add", "--force", ".ai_state")
    repo.run_git("commit", "--no-verify", "-m", "Update the working copy")


def test_checked_out_files_are_rewritten_only_when_project_memory_changes(repo, memory):
    init_working_copy(repo)
    commit_working_copy(repo)
    repo.run_git("switch", "--create", "feature")
    memory.add_task("build")
    commit_working_copy(repo)
    repo.run_git("switch", "-")

    memory.load()
    memory.remember("a private rule", scope="private")
    assert repo.run_git("status", "--porcelain") == ""

    memory.add_task("test")
    assert read_without_stamp(repo, "TODO.md") == "# TODO\n\n- [ ] build\n- [ ] test\n"


def test_read_removes_private_entries_from_committed_files(repo, memory):
    init_working_copy(repo)
    memory.start_session()
    memory.save(goal="HIDDEN", phase="HIDDEN", scope="private")
    commit_working_copy(repo)

    memory.load()

    assert b"HIDDEN" not in b"".join(read_working_copy(repo).values())


def test_edit_of_an_outdated_checked_out_file_keeps_later_entries(repo, memory):
    init_working_copy(repo)
    memory.add_task("build")
    commit_working_copy(repo)
    memory.add_task("test")
    repo.run_git("restore", ".ai_state")
    memory.load()

    replace_file_text(repo, "TODO.md", "[ ] build", "[x] build")

    assert {task["title"]: task["status"] for task in memory.tasks()} == {"build": "done", "test": "todo"}
