"""The commands for shared files and for Windows, run in sh and in PowerShell with a stub in place of the program."""

import json
import os
import shutil
import subprocess

import pytest

from mindsave_git.clients.launch import (
    LocalInstallation,
    build_hook_command,
    build_server_command,
    is_generated_hook_command,
    is_generated_server_command,
)
from mindsave_git.util import platform_paths

WARNING = {"systemMessage": 'it\'s "off": 100% $HOME'}
PAYLOAD = '{"prompt": "不要用 Redis"}'
EXECUTABLE = "C:/Users/李 O'Neil/git-mindsave.exe"
POWERSHELL = shutil.which("pwsh")
SHELL_COMMANDS = {"sh": [shutil.which("sh"), "-c"], "pwsh": [POWERSHELL, "-NoProfile", "-NonInteractive", "-Command"]}
requires_powershell = pytest.mark.skipif(not POWERSHELL, reason="pwsh is not installed")


@pytest.fixture(autouse=True)
def simulate_windows(monkeypatch):
    monkeypatch.setattr(platform_paths, "IS_WINDOWS", True)


@pytest.fixture(params=["sh", pytest.param("pwsh", marks=requires_powershell)])
def shell_name(request):
    return request.param


def write_stub(directory):
    directory.mkdir()
    path = directory / "git-mindsave"
    path.write_bytes(b'#!/bin/sh\necho "$@"\ncat\n')
    path.chmod(0o755)
    return str(path)


def run_hook(shell_name, command, directory, search_path=os.defpath):
    environment = {
        "PATH": f"{directory / 'bin'}{os.pathsep}{search_path}",
        "HOME": str(directory),
        "POWERSHELL_TELEMETRY_OPTOUT": "1",
        "POWERSHELL_UPDATECHECK": "Off",
    }
    arguments = [*SHELL_COMMANDS[shell_name], command]
    result = subprocess.run(
        arguments, cwd=directory, env=environment, input=PAYLOAD, capture_output=True, encoding="utf-8"
    )
    return result.returncode, result.stdout.strip()


@pytest.mark.parametrize("directory_name", ["李 O'Neil (x86) & co", "李's $HOME `100%` \u201cx\u201d"])
def test_local_hook_passes_arguments_and_payload(shell_name, tmp_path, directory_name):
    command = build_hook_command("cursor", LocalInstallation(write_stub(tmp_path / directory_name), ""), WARNING)

    assert run_hook(shell_name, command, tmp_path) == (0, f"hook cursor --global\n{PAYLOAD}")


def test_shared_hook_passes_arguments_and_payload(shell_name, tmp_path):
    write_stub(tmp_path / "bin")
    command = build_hook_command("gemini", None, WARNING)

    assert run_hook(shell_name, command, tmp_path) == (0, f"hook gemini\n{PAYLOAD}")


@requires_powershell
def test_hook_reads_a_powershell_pipeline(tmp_path):
    write_stub(tmp_path / "bin")
    command = f"'{PAYLOAD}' | & {{ $input | {build_hook_command('cursor', None, None)} }}"

    assert run_hook("pwsh", command, tmp_path) == (0, f"hook cursor\n{PAYLOAD}")


def test_hook_warns_if_the_program_is_missing(shell_name, tmp_path):
    command = build_hook_command("codex", LocalInstallation("C:/$missing/git-mindsave.exe", "C:/repo"), WARNING)

    assert run_hook(shell_name, command, tmp_path) == (0, json.dumps(WARNING))


def test_hook_succeeds_if_git_is_missing(shell_name, tmp_path):
    # The `pwsh` of conda-forge is a script that calls `dirname`.
    (tmp_path / "dirname").symlink_to(shutil.which("dirname"))
    command = build_hook_command("gemini", None, WARNING)

    assert run_hook(shell_name, command, tmp_path, search_path=tmp_path) == (0, "")


@pytest.mark.parametrize("executable", [EXECUTABLE, r"C:\$tools\git-mindsave.exe"])
def test_hook_command_is_recognized(executable):
    assert is_generated_hook_command(build_hook_command("trae", LocalInstallation(executable, "C:/repo"), WARNING))


def test_extended_hook_command_belongs_to_the_user():
    assert not is_generated_hook_command(f"lint; {build_hook_command('trae', None, None)}")


@pytest.mark.parametrize(("variable", "expected"), [("", "C:/repo"), ("${workspaceFolder}", "${workspaceFolder}")])
def test_server_command_needs_no_shell(variable, expected):
    command = build_server_command(LocalInstallation(EXECUTABLE, "C:/repo"), variable)

    assert command == [EXECUTABLE, "mcp", "--repository", expected]


@pytest.mark.parametrize("executable", [EXECUTABLE, r"C:\Tools\git-mindsave.EXE"])
def test_server_command_is_recognized(executable):
    assert is_generated_server_command([executable, "mcp", "--repository", "C:/repo"])
