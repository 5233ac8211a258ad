"""The generated hook and MCP server commands, with a stub in place of the program."""

import json
import subprocess

import pytest

from mindsave_git.clients.launch import (
    UNAVAILABLE_MESSAGE,
    WORKTREE_CONFIG_KEY,
    LocalInstallation,
    build_hook_command,
    build_server_command,
    is_generated_hook_command,
)

WARNING = {"systemMessage": "the guard is off"}
BROKEN_PROGRAM = "#!/missing/python\n"


def write_program(directory, text):
    directory.mkdir()
    path = directory / "git-mindsave"
    path.write_text(text)
    path.chmod(0o755)
    return str(path)


def run_command(command, cwd, tmp_path):
    environment = {"PATH": f"{tmp_path}/bin:/usr/bin:/bin"}
    return subprocess.run(command, cwd=cwd, env=environment, input="payload", capture_output=True, text=True)


def create_clone(path, config_key, value):
    subprocess.run(["git", "init", "-q", path], check=True)
    subprocess.run(["git", "-C", path, "config", config_key, value], check=True)


def test_hook_falls_back_to_path_with_its_payload(tmp_path):
    installation = LocalInstallation(write_program(tmp_path / "old bin", BROKEN_PROGRAM), "")
    write_program(tmp_path / "bin", "#!/bin/sh\ncat\n")

    result = run_command(["sh", "-c", build_hook_command("claude", installation, WARNING)], tmp_path, tmp_path)

    assert result.stdout == "payload"


@pytest.mark.parametrize("installation", [None, LocalInstallation("/missing/git-mindsave", "")])
def test_hook_warns_in_an_initialized_clone_without_the_program(tmp_path, installation):
    create_clone(tmp_path, "mindsave.initialized", "true")

    result = run_command(["sh", "-c", build_hook_command("claude", installation, WARNING)], tmp_path, tmp_path)

    assert (result.returncode, json.loads(result.stdout), result.stderr) == (0, WARNING, "")


@pytest.mark.parametrize("executable", [None, "/bin/git-mindsave", "/it's 我的/git-mindsave"])
@pytest.mark.parametrize("warning", [None, WARNING])
def test_generated_hook_command_is_recognized(executable, warning):
    installation = LocalInstallation(executable, "") if executable else None

    assert is_generated_hook_command(build_hook_command("claude", installation, warning))


@pytest.mark.parametrize(
    ("cwd", "workspace", "expected"),
    [
        ("home", "", "clone"),
        ("unrelated", "", "clone"),
        ("copy", "", "copy"),
        ("home", "../copy", "copy"),
        ("home", "${workspaceFolder}", "clone"),
    ],
)
def test_server_serves_the_workspace_only_if_it_belongs_to_the_clone(tmp_path, cwd, workspace, expected):
    root = str(tmp_path / "clone")
    for name in ("clone", "copy"):
        create_clone(tmp_path / name, WORKTREE_CONFIG_KEY, root)
    create_clone(tmp_path / "unrelated", WORKTREE_CONFIG_KEY, "/other")
    write_program(tmp_path / "bin", "#!/bin/sh\npwd\n")
    command = build_server_command(LocalInstallation("/missing/git-mindsave", root), workspace)

    assert run_command(command, tmp_path / cwd, tmp_path).stdout == f"{tmp_path / expected}\n"


def test_server_reports_a_missing_program(tmp_path):
    command = build_server_command(LocalInstallation("/missing/git-mindsave", str(tmp_path)), "")

    assert run_command(command, tmp_path, tmp_path).stderr == f"{UNAVAILABLE_MESSAGE}\n"
