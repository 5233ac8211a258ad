"""A clone as release 0.1.0 left it, used with the current program. scripts/make_upgrade_fixture.py records it."""

import json
import shutil
import sqlite3
import tarfile
from contextlib import closing

import pytest

from support.paths import FIXTURE_DIRECTORY
from support.repositories import MEMORY_REF, Clone

RECORDED = json.loads((FIXTURE_DIRECTORY / "clone-0.1.0.json").read_text(encoding="utf-8"))
HOOK_SETTINGS = {
    "claude": (".claude/settings.local.json", "PreToolUse", "Bash"),
    "codex": (".codex/hooks.json", "PreToolUse", "Bash"),
    "codebuddy": (".codebuddy/settings.local.json", "PreToolUse", "Bash"),
    "gemini": (".gemini/settings.json", "BeforeTool", "run_shell_command"),
}


@pytest.fixture
def old_program(tmp_path):
    """The path that the recorded hooks run. After an upgrade in place, the current program is there."""
    program = tmp_path / "venv/bin/git-mindsave"
    program.parent.mkdir(parents=True)
    program.symlink_to(shutil.which("git-mindsave"))
    return program


@pytest.fixture
def clone(tmp_path, old_program):
    """Extract the clone, its remote and the home directory, and replace the recorded root with `tmp_path`."""
    with tarfile.open(FIXTURE_DIRECTORY / "clone-0.1.0.tar.xz") as archive:
        archive.extractall(tmp_path, filter="data")
    clone = Clone(tmp_path / "clone")
    old_root = RECORDED["root"]
    for name, content in clone.read_all_files().items():
        if old_root.encode() in content and not name.endswith(".sqlite"):
            clone.write_file(name, content.replace(old_root.encode(), bytes(tmp_path)))
    with closing(sqlite3.connect(clone.path / ".git/mindsave/journal.sqlite", autocommit=True)) as journal:
        journal.execute("UPDATE sessions SET state = replace(state, ?, ?)", (old_root, str(tmp_path)))
    return clone


def assert_entries_unchanged(clone):
    for expected in RECORDED["entries"]:
        memory = clone.memory
        entry = memory.show(expected["id"])
        assert {field: entry[field] for field in expected} == expected
        assert memory.notices == []


def run_installed_agent_hook(clone, client_name, command):
    """Run the command line that is in the client's settings, as the client does before a shell tool."""
    settings_path, event_name, tool_name = HOOK_SETTINGS[client_name]
    settings = json.loads(clone.read_file(settings_path).replace("// our theme", ""))
    (hook_group,) = settings["hooks"][event_name]
    (hook,) = hook_group["hooks"]
    payload = {"hook_event_name": event_name, "tool_name": tool_name, "tool_input": {"command": command}}
    payload |= {"session_id": "new-session", "cwd": str(clone.path)}
    return clone.run_process("sh", "-c", hook["command"], stdin=json.dumps(payload)).stdout


def assert_hooks_guard(clone, home):
    for client_name in HOOK_SETTINGS:
        assert run_installed_agent_hook(clone, client_name, "pip install cachetools") == ""
        project_response = run_installed_agent_hook(clone, client_name, "pip install redis")
        assert '"deny"' in project_response
        assert "one more service to run" in project_response
        global_response = run_installed_agent_hook(clone, client_name, "npm install moment")
        assert '"deny"' in global_response
    clone.commit_file("allowed.py", "import cachetools\n")
    blocked_commit = clone.commit_file("blocked.py", "import redis\n", exit_code=1)
    assert "one more service to run" in blocked_commit.stderr
    assert (home / "user-hook.log").read_text() == "pre-commit\n" * 2
    assert clone.read_hook_errors() == ""


def assert_hooks_publish(clone):
    remote = Clone(clone.path.parent / "remote.git")
    clone.run_git("push", "origin", "feature")
    assert remote.run_git("rev-parse", MEMORY_REF) == clone.run_git("rev-parse", MEMORY_REF)
    assert "too much ceremony" in remote.read_all_objects()
    assert "goal: add a settings page" in remote.read_all_objects()
    assert "staging host" not in remote.read_all_objects()


def test_every_entry_and_commit_reads_back_unchanged(clone):
    assert {entry["scope"] for entry in RECORDED["entries"]} == {"project", "private", "global"}
    assert_entries_unchanged(clone)
    assert clone.memory.log() == RECORDED["log"]


def test_entries_read_back_unchanged_without_the_indexes(clone, tmp_path):
    index_paths = list(tmp_path.rglob("index.sqlite"))
    assert len(index_paths) == 3
    for index_path in index_paths:
        index_path.unlink()
    assert_entries_unchanged(clone)


def test_journal_keeps_the_session_the_tool_log_and_the_block_count(clone):
    status = clone.memory.status()
    assert status["repeats_stopped"] == 1
    assert status["waiting"] == ["feature"]
    assert [entry["category"] for entry in clone.memory.recall("make benchmark")] == ["tool log"]
    assert clone.memory.start_session()["id"] == "old-session"


def test_edit_to_the_old_working_copy_is_applied(clone):
    kanban = clone.read_file(".ai_state/kanban.md")
    clone.write_file(".ai_state/kanban.md", kanban.replace("## TODO\n", "## TODO\n- document the cache\n"))
    tasks = [(task["status"], task["title"]) for task in clone.memory.tasks()]
    assert tasks == [("todo", "document the cache"), ("doing", "invalidate on update")]
    assert_entries_unchanged(clone)


def test_old_hooks_guard(clone, home):
    assert_hooks_guard(clone, home)


def test_old_hooks_publish(clone):
    assert_hooks_publish(clone)


def test_init_updates_the_hooks_and_settings(clone, old_program, home):
    old_program.unlink()
    clone.run_mindsave("init")
    assert [name for name, content in clone.read_all_files().items() if bytes(old_program) in content] == []
    assert_entries_unchanged(clone)
    assert [check for check in clone.run_json("doctor", exit_code=None) if not check["ok"]] == []
    assert_hooks_guard(clone, home)
    assert_hooks_publish(clone)


@pytest.mark.parametrize("runs_init_first", [False, True])
def test_uninstall_restores_the_clone(clone, runs_init_first):
    if runs_init_first:
        clone.run_mindsave("init")
    assert clone.run_json("uninstall")["left_to_you"] == []
    assert {name: clone.read_file(name) for name in RECORDED["user_files"]} == RECORDED["user_files"]
    assert clone.run_git("status", "--porcelain", "--ignored") == ""
    assert [path.name for path in (clone.path / ".git").glob("hooks*/*")] == ["pre-commit"]
    assert_entries_unchanged(clone)
