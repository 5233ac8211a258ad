"""Git commands run without the user's hooks, report their failures, and read config and status correctly."""

import pytest

from mindsave_git import GitFailed
from mindsave_git.git.repository import find_repository
from mindsave_git.git.worktree import list_changed_paths
from support.git_features import CONFIG_HOOKS_VERSION, require_git_version

FAILING_HOOK_SCRIPT = '#!/bin/sh\ntouch "$HOME/hook-ran"\nexit 1\n'


def open_repository(clone):
    return find_repository(str(clone.path))


def write_to_all_scopes(clone):
    for scope in ("project", "private", "global"):
        clone.memory.remember(f"a {scope} rule", scope=scope)


@pytest.mark.parametrize("hook_name", ["check", "name=with.delimiters"])
def test_config_based_hook_does_not_run_on_write_or_sync(team, home, hook_name):
    require_git_version(CONFIG_HOOKS_VERSION)
    clone = team.create_clone("ada", init=False)
    script_path = clone.write_file("../hook", FAILING_HOOK_SCRIPT, mode=0o755)
    clone.run_git("config", "--global", f"hook.{hook_name}.command", script_path)
    for event in ("reference-transaction", "pre-push", "pre-auto-gc"):
        clone.run_git("config", "--global", "--add", f"hook.{hook_name}.event", event)
    team.remote.run_git("config", f"hook.{hook_name}.enabled", "false")

    write_to_all_scopes(clone)
    clone.memory.sync()

    assert not (home / "hook-ran").exists()


def test_config_based_hook_without_command_does_not_fail_a_write(repo):
    require_git_version(CONFIG_HOOKS_VERSION)
    repo.run_git("config", "--global", "hook.incomplete.event", "pre-commit")

    write_to_all_scopes(repo)

    assert len(repo.memory.list()) == 3


def test_hook_of_a_local_remote_still_runs(team, home):
    clone = team.create_clone("ada", init=False)
    team.remote.write_file("hooks/reference-transaction", FAILING_HOOK_SCRIPT, mode=0o755)

    with pytest.raises(GitFailed):
        open_repository(clone).git.run("push", "origin", "HEAD:refs/heads/other")

    assert (home / "hook-ran").exists()


def test_fsmonitor_hook_does_not_run_on_save(repo, home):
    script_path = repo.write_file(".git/monitor", FAILING_HOOK_SCRIPT, mode=0o755)
    repo.run_git("config", "core.fsmonitor", f"'{script_path}'")

    repo.memory.save({"goal": "a goal"})

    assert not (home / "hook-ran").exists()


@pytest.mark.parametrize(
    ("script", "expected_message"),
    [
        ("kill -XFSZ $PPID", "git fail was killed by SIGXFSZ. A file exceeded the size limit."),
        ("kill -KILL $PPID", "git fail was killed by SIGKILL. The system may be out of memory."),
        ("exit 153", "git fail was killed by SIGXFSZ. A file exceeded the size limit."),
        ("exit 128", "git fail failed with exit code 128 and no message. Check free disk space"),
        ("echo cause >&2; exit 1", "git fail failed: cause"),
    ],
)
def test_failure_message_names_the_cause(repo, script, expected_message):
    with pytest.raises(GitFailed) as error:
        open_repository(repo).git.run("-c", f"alias.fail=!ulimit -c 0; {script}", "fail")

    assert str(error.value).startswith(expected_message)


def test_get_values_returns_all_values_in_order(repo):
    refspecs = ["+refs/heads/*:refs/remotes/origin/*", "+refs/notes/*:refs/notes/*"]
    for refspec in refspecs:
        repo.run_git("config", "--add", "remote.origin.fetch", refspec)
    (repo.path / ".git/mindsave").mkdir()

    queried_values = open_repository(repo).config.get_values("remote.origin.fetch")
    cached_values = open_repository(repo).config.get_values("remote.origin.fetch")

    assert queried_values == refspecs
    assert cached_values == refspecs


def test_push_url_is_blank_and_absent_from_the_cache(repo):
    repo.run_git("config", "remote.origin.pushurl", "https://ada:secret@example.invalid/project")
    state_directory = repo.path / ".git/mindsave"
    state_directory.mkdir()

    values = open_repository(repo).config.get_values("remote.origin.pushurl")

    (cache_path,) = state_directory.iterdir()
    assert values == [""]
    assert "secret" not in cache_path.read_text()


def test_git_config_variable_does_not_hide_settings(repo, monkeypatch):
    repo.run_git("config", "mindsave.guard", "warn")
    monkeypatch.setenv("GIT_CONFIG", "/dev/null")

    assert open_repository(repo).config.get_value("mindsave.guard") == "warn"


def test_list_changed_paths_can_omit_untracked_files(repo):
    repo.write_file("README.md", "modified\n")
    repo.write_file("untracked", "")
    repository = open_repository(repo)

    assert list_changed_paths(repository) == ["README.md", "untracked"]
    assert list_changed_paths(repository, include_untracked=False) == ["README.md"]
