"""The guard holds when an index or a store is unusable, and tells the user when a check cannot run."""

import io
import json
import os
import shutil
import sqlite3
from contextlib import closing, redirect_stdout
from unittest.mock import patch

import pytest

from mindsave_git import GitFailed
from mindsave_git.hooks.agent import run_agent_hook
from mindsave_git.index.entry_index import EntryIndex
from support.repositories import MEMORY_REF, Clone
from support.storage import build_failure_path, delete_index

INDEX_PATH = ".git/mindsave/index.sqlite"


@pytest.fixture(autouse=True)
def skip_every_inline_index_update(monkeypatch):
    """A hook then treats one changed file as it would thousands, and starts no background job."""
    monkeypatch.setattr("mindsave_git.storage.index_update.MAX_INLINE_INDEX_CHANGES", 0)
    monkeypatch.setattr("mindsave_git.operation.spawn_background_job", lambda *arguments: None)


@pytest.fixture
def project(repo):
    repo.memory.reject("Redis", "one more service")
    return repo


def send_tool_call(cwd, tool_name, **tool_input):
    return send_event(cwd, "PreToolUse", tool_name=tool_name, tool_input=tool_input)


def send_event(cwd, event_name, **fields):
    payload = {"hook_event_name": event_name, "session_id": "session-1", "cwd": str(cwd), **fields}
    stdin = io.TextIOWrapper(io.BytesIO(json.dumps(payload).encode()))
    with patch("sys.stdin", stdin), redirect_stdout(io.StringIO()) as stdout:
        run_agent_hook(["hook", "claude"])
    return json.loads(stdout.getvalue() or "{}")


def is_denial(response):
    return response.get("hookSpecificOutput", {}).get("permissionDecision") == "deny"


def is_install_denied(cwd, package):
    return is_denial(send_tool_call(cwd, "Bash", command=f"pip install {package}"))


def truncate_tip_object(git_directory):
    tip = (git_directory / MEMORY_REF).read_text().strip()
    object_path = git_directory / "objects" / tip[:2] / tip[2:]
    object_path.chmod(0o644)
    object_path.write_bytes(b"")


@pytest.mark.parametrize("index_content", [None, b"", b"not a database" * 100], ids=["missing", "empty", "corrupt"])
def test_command_is_denied_without_a_usable_index(project, index_content):
    delete_index(project)
    if index_content is not None:
        project.write_file(INDEX_PATH, index_content)

    assert is_install_denied(project.path, "redis")
    assert send_tool_call(project.path, "Bash", command="pip install flask") == {}


def test_stale_index_is_combined_with_the_rules_that_changed(project):
    project.memory.reject("Celery", "too heavy")
    stale_index = (project.path / INDEX_PATH).read_bytes()
    project.memory.forget("celery")
    project.memory.reject("Django", "too large")
    project.write_file(INDEX_PATH, stale_index)

    assert is_install_denied(project.path, "redis")
    assert is_install_denied(project.path, "django")
    assert not is_install_denied(project.path, "celery")


def test_command_is_denied_after_a_purge(project):
    project.memory.reject("Celery", "too heavy")
    project.memory.purge("celery")

    assert is_install_denied(project.path, "redis")
    assert not is_install_denied(project.path, "celery")


def test_command_is_denied_while_another_process_locks_the_index(project):
    with closing(sqlite3.connect(project.path / INDEX_PATH, autocommit=True)) as connection:
        connection.execute("BEGIN EXCLUSIVE")

        assert is_install_denied(project.path, "redis")


def test_rules_are_read_when_the_index_update_cannot_be_committed(project, monkeypatch):
    commit_write = EntryIndex.commit_write

    def commit_only_in_memory(index):
        if os.path.exists(index._path):
            raise sqlite3.OperationalError("database or disk is full")
        commit_write(index)

    delete_index(project)
    monkeypatch.setattr(EntryIndex, "commit_write", commit_only_in_memory)

    assert is_install_denied(project.path, "redis")
    assert [failure["id"] for failure in project.memory.list()] == ["redis"]


@pytest.mark.posix
@pytest.mark.parametrize("scope", ["private", "global"])
def test_damaged_store_is_reported_and_the_project_keeps_working(project, home, scope):
    memory = project.memory
    memory.remember("a personal rule", scope=scope)
    git_directory = project.path / ".git/mindsave/private.git" if scope == "private" else home / ".mindsave/global.git"
    truncate_tip_object(git_directory)
    (git_directory / "mindsave/index.sqlite").unlink()

    assert is_install_denied(project.path, "redis")
    assert f"the {scope} store" in send_tool_call(project.path, "Bash", command="ls")["systemMessage"]
    assert memory.remember("a project rule")["scopes"] == ["project"]
    assert "a project rule" in memory.load()["text"]
    assert memory.check(command="pip install redis")[0]["level"] == "block"
    with pytest.raises(GitFailed):
        memory.remember("another personal rule", scope=scope)


def test_last_indexed_rules_apply_when_the_project_tip_is_missing(project):
    project.write_file(f".git/{MEMORY_REF}", "1" * 40 + "\n")

    assert is_install_denied(project.path, "redis")
    assert "the latest rules in project memory" in send_tool_call(project.path, "Bash", command="ls")["systemMessage"]


@pytest.mark.posix
def test_unreadable_project_store_fails_a_read_and_warns_in_the_hook(project):
    truncate_tip_object(project.path / ".git")
    delete_index(project)

    response = send_tool_call(project.path, "Bash", command="pip install redis")

    assert list(response) == ["systemMessage"]
    assert "not checked: the rules in project memory cannot be read" in response["systemMessage"]
    with pytest.raises(GitFailed, match="git mindsave doctor"):
        project.memory.check(command="pip install redis")
    with pytest.raises(GitFailed, match="git mindsave doctor"):
        project.memory.list()


def test_error_in_a_step_before_the_check_does_not_skip_it(project, monkeypatch):
    def fail_refresh(stores):
        raise RuntimeError("a defect")

    monkeypatch.setattr("mindsave_git.operation._refresh_stores", fail_refresh)

    assert is_install_denied(project.path, "redis")


def test_error_in_the_check_is_shown_to_the_user(project, monkeypatch):
    def fail_analysis(*arguments):
        raise RuntimeError("a defect")

    monkeypatch.setattr("mindsave_git.guard.check.analyze_command", fail_analysis)

    response = send_tool_call(project.path, "Bash", command="pip install redis")

    assert response == {"systemMessage": "git mindsave: not checked: the guard failed (a defect)."}


def test_unparsable_command_is_shown_to_the_user(project):
    response = send_tool_call(project.path, "Bash", command="pip install 'redis")

    assert list(response) == ["systemMessage"]
    assert response["systemMessage"].startswith("git mindsave: not checked: a command could not be parsed")


def test_only_a_source_file_that_git_treats_as_binary_is_reported(project):
    project.write_file(".gitattributes", "*.py -diff\n")
    project.write_file("cache.py", "import redis\n")
    project.write_file("logo.png", b"\x89PNG\0")
    project.run_git("add", ".")
    memory = project.memory

    memory.check(staged=True)

    assert memory.notices == ["not checked: git treats cache.py as binary."]


def test_term_in_a_multiline_assignment_is_matched(project):
    project.memory.reject("debug mode", "slow", match="verbose")

    assert is_denial(send_tool_call(project.path, "Bash", command="FLAGS='a\nverbose' make"))


def test_invalid_rule_file_is_shown_to_the_user_at_session_start(project):
    project.commit_raw_files({build_failure_path("celery"): "name: [unclosed"})

    response = project.run_hook("claude", {"hook_event_name": "SessionStart", "session_id": "session-1"})

    assert "celery.yaml" in response["systemMessage"]


@pytest.mark.parametrize("is_repository", [False, True])
def test_edit_of_a_project_file_is_denied_from_another_directory(project, tmp_path, is_repository):
    other_directory = tmp_path / "other"
    if is_repository:
        Clone.create(other_directory)
    other_directory.mkdir(exist_ok=True)

    response = send_tool_call(other_directory, "Write", file_path=f"{project.path}/new/a.py", content="import redis")

    assert is_denial(response)
    assert send_tool_call(other_directory, "Write", file_path="a.py", content="import redis") == {}


def test_command_from_outside_is_denied_only_if_it_acts_in_the_project(project, tmp_path, monkeypatch):
    monkeypatch.setenv("CLAUDE_PROJECT_DIR", str(project.path))

    assert is_denial(send_tool_call(tmp_path, "Bash", command=f"cd '{project.path}' && pip install redis"))
    assert is_denial(send_tool_call(tmp_path, "Bash", command=f"echo 'import redis' > '{project.path.name}/a.py'"))
    assert not is_install_denied(tmp_path, "redis")


def test_command_in_a_nested_repository_is_denied_if_the_client_started_in_the_project(project, monkeypatch):
    nested = Clone.create(project.path / "vendor/library")
    monkeypatch.chdir(project.path)

    assert is_install_denied(nested.path, "redis")


def test_command_in_a_submodule_is_denied(project, tmp_path):
    library = Clone.create(tmp_path / "library")
    project.run_git("-c", "protocol.file.allow=always", "submodule", "add", "-q", library.path, "vendor/library")

    assert is_install_denied(project.path / "vendor/library", "redis")


def test_submodule_with_its_own_git_directory_gets_the_rules_for_commands_and_prompts(project):
    library = Clone.create(project.path / "vendor/library")
    project.run_git("submodule", "add", "-q", "./vendor/library", "vendor/library")

    response = send_event(library.path, "UserPromptSubmit", prompt="let's use Redis for the cache")

    assert "Redis" in response["hookSpecificOutput"]["additionalContext"]
    assert is_install_denied(library.path, "redis")


@pytest.mark.parametrize(
    "command", ["cd '{}' && pip install redis", "npm --prefix '{}' install redis", "echo 'import redis' > '{}/a.py'"]
)
def test_command_that_enters_the_project_is_denied_without_a_project_directory(project, tmp_path, command):
    assert is_denial(send_tool_call(tmp_path, "Bash", command=command.format(project.path.name)))


def find_failure_object(project, failure_id):
    oid = project.run_git("rev-parse", f"{MEMORY_REF}:{build_failure_path(failure_id)}")
    return project.path / ".git/objects" / oid[:2] / oid[2:]


@pytest.mark.parametrize("is_truncated", [False, True], ids=["missing", "truncated"])
def test_damaged_failure_object_is_reported_and_the_other_rules_apply(project, is_truncated):
    project.memory.reject("Celery", "too heavy")
    object_path = find_failure_object(project, "celery")
    content = object_path.read_bytes()
    object_path.unlink()
    if is_truncated:
        object_path.write_bytes(content[:-20])
    delete_index(project)

    response = send_tool_call(project.path, "Bash", command="pip install celery")

    assert "not enforced: 1 failure in project memory" in response["systemMessage"]
    assert is_install_denied(project.path, "redis")


def test_missing_object_in_a_current_index_is_reported_until_doctor_finds_it_restored(project, tmp_path, monkeypatch):
    monkeypatch.setattr("mindsave_git.storage.index_update.MAX_INLINE_INDEX_CHANGES", 500)
    object_path = find_failure_object(project, "redis")
    backup_path = object_path.rename(tmp_path / "object")
    delete_index(project)

    assert "not enforced: 1 failure" in send_tool_call(project.path, "Bash", command="ls")["systemMessage"]

    backup_path.rename(object_path)
    project.memory.doctor()

    assert is_install_denied(project.path, "redis")


def test_missing_private_ref_is_shown_to_the_user(project):
    project.memory.reject("Celery", "too heavy", scope="private")
    (project.path / ".git/mindsave/private.git" / MEMORY_REF).unlink()

    assert "no private rule is enforced" in send_tool_call(project.path, "Bash", command="ls")["systemMessage"]


def test_global_store_without_a_refs_directory_or_an_index_is_shown_to_the_user(project, home):
    project.memory.reject("Celery", "too heavy", scope="global")
    shutil.rmtree(home / ".mindsave/global.git/refs")
    shutil.rmtree(home / ".mindsave/global.git/mindsave")

    assert "cannot reach the global store" in send_tool_call(project.path, "Bash", command="ls")["systemMessage"]


@pytest.mark.posix
def test_log_omits_a_damaged_private_store_with_a_notice(project):
    memory = project.memory
    memory.remember("a personal rule", scope="private")
    truncate_tip_object(project.path / ".git/mindsave/private.git")

    assert [item["scope"] for item in memory.log()] == ["project"]
    assert "the history of private memory cannot be read. See `git mindsave doctor`." in memory.notices


@pytest.mark.parametrize(
    ("path", "side_text", "main_text", "merged_text", "added_text"),
    [
        ("a.py", "import redis\n", "import os\n", "import os\nimport redis\n", "import os\nimport celery\n"),
        (
            "package.json",
            '{"dependencies": {\n"redis": "4"\n}}\n',
            '{"dependencies": {\n"zod": "3"\n}}\n',
            '{"dependencies": {\n"redis": "4",\n"zod": "3"\n}}\n',
            '{"dependencies": {\n"redis": "4",\n"celery": "3"\n}}\n',
        ),
    ],
)
def test_merge_is_checked_for_what_no_parent_has(project, path, side_text, main_text, merged_text, added_text):
    project.memory.reject("Celery", "too heavy")
    project.run_git("switch", "-qc", "side")
    project.commit_file("only_on_side.py", "import celery\n")
    project.commit_file(path, side_text)
    project.run_git("switch", "-q", "main")
    project.commit_file(path, main_text)
    project.run_git("merge", "side", exit_code=1)

    project.write_file(path, merged_text)
    project.run_git("add", path)
    assert project.memory.check(staged=True) == []

    project.write_file(path, added_text)
    project.run_git("add", path)
    assert [(finding["id"], finding["path"]) for finding in project.memory.check(staged=True)] == [("celery", path)]
