"""The text in `.ai_state/` that the user wrote, from `init` to `uninstall`."""

from mindsave_git.util.redact import REDACTION_MARKER
from support.working_copy import append_file_text, init_working_copy, read_working_copy, replace_file_text

USER_FILES = {
    "handoff.md": "\ufeff# Plan\r\n\r\n## Stage 1\r\n\r\n### 类型\r\n* Annotate the store.".encode(),
    "TODO.md": b"# Backlog\n\n* [ ] build\n* [ ] {task}\n",
    "kanban.md": b"",
    "session.lock": b'{"ai_engine": "other"}',
}


def init_with_user_files(repo):
    for file_name, content in USER_FILES.items():
        repo.write_file(f".ai_state/{file_name}", content)
    init_working_copy(repo)


def test_writes_only_append_to_existing_files(repo, memory):
    init_with_user_files(repo)

    memory.start_session()
    memory.finish_task("build")

    contents = read_working_copy(repo)
    for file_name, content in USER_FILES.items():
        assert contents[file_name].startswith(content)
    assert b"- [x] build\n" in contents["TODO.md"]
    assert contents["handoff.md"].count(b"Annotate") == 1


def test_uninstall_restores_existing_files_with_later_edits(repo, memory):
    init_with_user_files(repo)
    memory.remember("no new services", scope="private")
    replace_file_text(repo, "TODO.md", "[ ] build", "[x] build")
    append_file_text(repo, "TODO.md", "* [ ] test\n")

    memory.uninstall()

    expected_todo = b"# Backlog\n\n* [x] build\n* [ ] {task}\n\n* [ ] test\n"
    assert read_working_copy(repo) == {**USER_FILES, "TODO.md": expected_todo}


def test_uninstall_leaves_tracked_directory_unmodified(repo, memory):
    repo.commit_file(".ai_state/handoff.md", USER_FILES["handoff.md"])
    init_working_copy(repo)
    memory.add_task("build")

    memory.uninstall()

    assert repo.run_git("status", "--porcelain", "--ignored") == ""


def test_appended_sections_keep_their_heading_levels(repo, memory):
    init_working_copy(repo)
    sections = "## Stage 2\n\n### Replace the queue\n- Migrate.\n"
    append_file_text(repo, "handoff.md", sections)

    memory.add_task("build")

    text = repo.read_file(".ai_state/handoff.md")
    assert text.endswith(sections)
    assert text.count("Migrate.") == 1


def test_checkout_of_older_file_reverts_and_revives_nothing(repo, memory):
    repo.commit_file(".ai_state/active_context.md", "## Goal\nold goal\n## Constraints\n- old rule\n")
    init_working_copy(repo)
    memory.forget("old rule")
    memory.save(goal="new goal")
    entries = memory.list()

    repo.run_git("checkout", ".ai_state/active_context.md")

    assert memory.list() == entries


def test_purged_user_text_is_reported_and_not_stored_by_a_later_edit(repo, memory):
    path = repo.write_file(".ai_state/knowledge.md", "# Knowledge\n### Client\nIt is Initech\nLabs, in Austin.\n")
    init_working_copy(repo)

    memory.purge(text="initech labs")
    assert memory.notices == [f"{path} still contains the text. Remove it from that file."]

    replace_file_text(repo, "knowledge.md", "Austin", "Dallas")
    assert [note["content"] for note in memory.list(kind="note")] == [f"It is {REDACTION_MARKER}, in Dallas."]
    assert "Initech\nLabs, in Dallas." in path.read_text()
    assert "Initech" not in repo.read_file(".git/mindsave/ai_state-written.json")
