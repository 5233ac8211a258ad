"""Cascade's hook commands exit with 2 for a denial, and with 0 for every other result."""

import os
import shutil
import subprocess

import pytest

from mindsave_git.clients.exit_code_launch import (
    DENIAL_EXIT_CODE,
    build_posix_command,
    build_powershell_command,
    is_exit_code_hook_command,
)
from mindsave_git.clients.launch import LocalInstallation

pytestmark = pytest.mark.skipif(os.name == "nt", reason="the stub program is a POSIX script")


@pytest.fixture(params=[("sh", build_posix_command), ("pwsh", build_powershell_command)], ids=["sh", "pwsh"])
def run_hook_command(request, tmp_path):
    """Return a function that runs the command with a stub program, or with none if `script` is None."""
    shell_name, build_command = request.param
    shell_path = shutil.which(shell_name)
    if not shell_path:
        pytest.skip(f"needs {shell_name}")

    def run_with_stub(script):
        executable = tmp_path / "user's bin/git-mindsave"
        if script is not None:
            executable.parent.mkdir()
            executable.write_text(f"#!/bin/sh\n{script}\n")
            executable.chmod(0o755)
        command = build_command("windsurf", LocalInstallation(str(executable), "/repo"))
        environment = os.environ | {"PATH": os.defpath}
        arguments = [shell_path, "-c", command]
        return subprocess.run(arguments, input="payload\n", env=environment, capture_output=True, text=True)

    return run_with_stub


def test_denial_exits_with_2_and_its_reason(run_hook_command):
    process = run_hook_command(f'read -r line; echo "$line" >&2; exit {DENIAL_EXIT_CODE}')

    assert process.returncode == 2
    assert process.stderr == "payload\n"


@pytest.mark.parametrize("script", [None, "exit 2"])
def test_missing_program_or_usage_error_exits_with_0_and_a_warning(run_hook_command, script):
    process = run_hook_command(script)

    assert process.returncode == 0
    assert process.stdout.startswith("git mindsave: the guard is off: ")


@pytest.mark.parametrize("executable", ["/bin/git-mindsave", "/user's bin/git-mindsave", r"C:\bin\git-mindsave.exe"])
@pytest.mark.parametrize("root", ["/repo", ""])
def test_local_command_is_recognized(executable, root):
    assert is_exit_code_hook_command(build_posix_command("windsurf", LocalInstallation(executable, root)))


def test_shared_command_is_recognized_unless_it_was_edited():
    command = build_posix_command("windsurf", None)

    assert is_exit_code_hook_command(command)
    assert not is_exit_code_hook_command(f"./audit.sh; {command}")
