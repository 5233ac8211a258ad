"""`init`, `doctor` and `uninstall` as commands, and the agent hooks that `init` installs."""

import json

from mindsave_git.clients.registry import CLIENT_NAMES
from support.installation import MINIMAL_PATH, USER_SETTINGS
from support.paths import EXAMPLE_DOCUMENT
from support.repositories import Clone
from support.results import get_additional_context

SESSION_START_PAYLOAD = '{"hook_event_name": "SessionStart"}'


def read_files_outside_state(clone):
    return {path: content for path, content in clone.read_all_files().items() if not path.startswith(".git/mindsave/")}


def install_gemini_hook(clone):
    """Return the shell command of the installed session start hook."""
    clone.run_mindsave("init", "--agent", "gemini")
    settings = json.loads(clone.read_file(".gemini/settings.json"))
    return settings["hooks"]["SessionStart"][0]["hooks"][0]["command"]


def run_on_minimal_path(clone, command):
    return clone.run_process("sh", "-c", command, stdin=SESSION_START_PAYLOAD, env=MINIMAL_PATH)


def test_init_is_idempotent_and_uninstall_restores_every_byte(team):
    clone = team.create_clone("ada", init=False)
    clone.memory.save(EXAMPLE_DOCUMENT)
    for path, text in USER_SETTINGS.items():
        clone.write_file(path, text)
    original_files = read_files_outside_state(clone)
    original_status = clone.run_git("status", "--porcelain", "-uall")
    init_arguments = ["init", "--ai-state", *(f"--agent={name}" for name in CLIENT_NAMES)]

    clone.run_mindsave(*init_arguments)
    installed_files = read_files_outside_state(clone)
    assert clone.run_git("status", "--porcelain", "-uall") == original_status

    assert clone.run_json(*init_arguments)["files"] == []
    assert read_files_outside_state(clone) == installed_files
    assert [check for check in clone.run_json("doctor") if not check["ok"]] == []

    clone.run_mindsave("uninstall")
    assert read_files_outside_state(clone) == original_files
    assert clone.memory.show("redis")["repeat_count"] == 3


def test_invalid_settings_file_is_unchanged_and_reported(repo):
    repo.write_file(".mcp.json", "{oops")

    init_result = repo.run_mindsave("init", "--agent", "claude")
    checks = repo.run_json("doctor", exit_code=1)

    assert "Claude Code: .mcp.json cannot be parsed" in init_result.stdout
    assert repo.read_file(".mcp.json") == "{oops"
    assert [check["fix"] for check in checks if not check["ok"]] == ["git mindsave init --agent claude"]


def test_hook_in_an_untracked_file_runs_on_a_minimal_path(repo):
    command = install_gemini_hook(repo)
    repo.memory.remember("a rule")

    response = json.loads(run_on_minimal_path(repo, command).stdout)

    assert get_additional_context(response).splitlines()[-1] == "- a rule"


def test_hook_in_a_tracked_file_runs_through_the_git_alias(repo):
    repo.commit_file(".gemini/settings.json", "{}")
    command = install_gemini_hook(repo)
    repo.memory.remember("a rule")

    response = json.loads(run_on_minimal_path(repo, command).stdout)

    assert "; git mindsave hook gemini 2>/dev/null || " in command
    assert get_additional_context(response).splitlines()[-1] == "- a rule"


def test_hook_in_a_tracked_file_is_silent_without_the_program(repo, tmp_path):
    repo.commit_file(".gemini/settings.json", "{}")
    command = install_gemini_hook(repo)

    result = run_on_minimal_path(Clone.create(tmp_path / "teammate"), command)

    assert result.stdout == ""
    assert result.stderr == ""
