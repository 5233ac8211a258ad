"""Exit codes: 0 success, 1 finding, 2 bad input, 3 git, disk or remote failure, and 9 for a blocked commit."""

import shlex

import pytest

from support.repositories import Clone


@pytest.fixture
def clone(repo):
    repo.memory.reject("Redis", "one more service")
    repo.memory.reject("Celery", "probably too heavy", by="agent")
    repo.memory.save(goal="add a cache", files="README.md")
    return repo


@pytest.mark.parametrize(
    ("command_line", "exit_code"),
    [
        ("-h", 0),
        ("--version", 0),
        ("load --verify", 0),
        ("recall nonexistent", 0),
        ("check --command 'pip install flask'", 0),
        ("check --command 'pip install celery'", 0),
        ("check --command 'pip install redis'", 1),
        ("check --command 'pip install redis' --json", 1),
        ("nonexistent", 2),
        ("load --nonexistent", 2),
        ("reject Redux", 2),
        ("show nonexistent", 2),
        ("save nonexistent.yaml", 2),
        ("purge redis", 2),
    ],
)
def test_exit_code(clone, command_line, exit_code):
    result = clone.run_mindsave(*shlex.split(command_line), exit_code=None)
    assert result.returncode == exit_code
    assert bool(result.stderr) == (exit_code == 2)


def test_drift_exits_1_only_with_verify(clone):
    clone.write_file("README.md", "modified\n")
    clone.run_mindsave("load", exit_code=0)
    clone.run_mindsave("load", "--verify", exit_code=1)


def test_failed_doctor_check_exits_1(clone):
    clone.memory.init(agents="none")
    clone.run_mindsave("doctor", exit_code=0)
    clone.memory.uninstall()
    clone.run_mindsave("doctor", exit_code=1)


def test_project_command_outside_a_repository_exits_2(home):
    Clone(home).run_mindsave("status", exit_code=2)


def test_unreachable_remote_exits_3(clone, tmp_path):
    clone.run_git("remote", "add", "origin", tmp_path / "missing.git")
    clone.run_mindsave("sync", exit_code=3)


@pytest.mark.parametrize("payload", ["", "not JSON", "[]", '{"hook_event_name": "Unknown"}'])
@pytest.mark.parametrize("client_name", ["claude", "nonexistent"])
def test_agent_hook_always_exits_0(clone, client_name, payload):
    result = clone.run_mindsave("hook", client_name, stdin=payload, exit_code=0)
    assert result.stdout == ""


def test_pre_commit_hook_exits_9_only_for_a_blocked_change(clone):
    clone.run_mindsave("git-hook", "pre-commit", exit_code=0)
    clone.write_file("cache.py", "import redis\n")
    clone.run_git("add", "cache.py")
    clone.run_mindsave("git-hook", "pre-commit", exit_code=9)


@pytest.mark.parametrize("hook_name", ["pre-push", "reference-transaction"])
def test_publishing_hooks_exit_0_when_the_remote_is_unreachable(clone, tmp_path, hook_name):
    clone.run_git("remote", "add", "origin", tmp_path / "missing.git")
    result = clone.run_mindsave("git-hook", hook_name, "origin", stdin="0 1 refs/remotes/origin/main\n", exit_code=0)
    assert "git mindsave sync" in result.stderr
