"""The line for a managed hook: its behavior in a shell, and the proof that a script reaches it."""

import subprocess

import pytest

from mindsave_git.hooks.installation.managed_hooks import HOOK_LINES, ManagedHook

LINE = HOOK_LINES["pre-push"]
NESTED = "has the git mindsave line inside another command, or after a syntax error"


def write_executable(path, text, mode=0o755):
    path.parent.mkdir(exist_ok=True)
    path.write_text(text)
    path.chmod(mode)


def run_script(tmp_path, script, program_exit_code):
    """Run `script` as husky does. Unless `program_exit_code` is None, PATH has a program that consumes its input."""
    if program_exit_code is not None:
        write_executable(tmp_path / "git-mindsave", f"#!/bin/sh\ncat >/dev/null\nexit {program_exit_code}\n")
    command = ["sh", "-euc", script.replace("LINE", LINE)]
    environment = {"PATH": f"{tmp_path}:/usr/bin:/bin"}
    return subprocess.run(command, input="refs\n", capture_output=True, text=True, env=environment)


@pytest.mark.parametrize("program_exit_code", [0, 1, None])
@pytest.mark.parametrize(
    ("script", "expected_exit_code", "expected_output"),
    [("LINE\ncat", 0, "refs\n"), ("set +e; (exit 7)\nLINE", 7, ""), ("false && true\nLINE\necho $?", 0, "1\n")],
)
def test_line_preserves_input_and_status(tmp_path, program_exit_code, script, expected_exit_code, expected_output):
    result = run_script(tmp_path, script, program_exit_code)

    assert (result.returncode, result.stdout, result.stderr) == (expected_exit_code, expected_output, "")


def test_line_stops_the_script_after_a_block(tmp_path):
    assert run_script(tmp_path, "set +e\nLINE\ntrue", program_exit_code=9).returncode == 1


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("LINE\nexit 0", None),
        ("check || exit 1\nif ! check; then\n  exit 1\nfi\nLINE", None),
        ("check || { echo failed; exit 1; }\nif a; then b; exit 1; fi\nLINE", None),
        ("echo 'done; exit 0' # exit 0\nexec >&2\nexec 1>&2\nLINE", None),
        ("# LINE", "does not call git mindsave"),
        ("false && LINE", "has a modified git mindsave line"),
        ("exit $status\nLINE", "can exit at line 2, before the git mindsave line"),
        ("check; exit\nLINE", "can exit at line 2, before the git mindsave line"),
        ("exec check\nLINE", "can exit at line 2, before the git mindsave line"),
        ('[ -z "$files" ] && exit 0\nLINE', "can exit at line 2, before the git mindsave line"),
        ("if false; then\nLINE\nfi", NESTED),
        ("unused() {\nLINE\n}", NESTED),
        ("cat <<END\nLINE\nEND", NESTED),
        ("false &&\nLINE", NESTED),
        ("echo \\\nLINE", NESTED),
    ],
)
def test_reachability_of_the_line(tmp_path, script, expected):
    write_executable(tmp_path / "pre-push", f"#!/usr/bin/env sh\n{script.replace('LINE', LINE)}\n")

    assert ManagedHook(str(tmp_path), "pre-push").find_problem() == expected


@pytest.mark.parametrize(
    ("first_line", "mode", "expected"),
    [
        ("#!/bin/sh", 0o644, "is not executable"),
        ("#!/usr/bin/env python3", 0o755, "is not a script for an installed POSIX shell"),
    ],
)
def test_script_that_git_cannot_run_as_shell_is_reported(tmp_path, first_line, mode, expected):
    write_executable(tmp_path / "pre-push", f"{first_line}\n{LINE}\n", mode)

    assert ManagedHook(str(tmp_path), "pre-push").find_problem() == expected


def test_husky_script_needs_only_its_generated_wrapper_to_be_executable(tmp_path):
    (tmp_path / "pre-push").write_text(LINE)
    hook = ManagedHook(str(tmp_path / "_"), "pre-push")
    assert hook.find_problem() == "is not run, because husky is not installed"

    write_executable(tmp_path / "_/pre-push", "")

    assert hook.find_problem() is None


def test_proof_does_not_run_the_script(tmp_path):
    write_executable(tmp_path / "pre-push", f"#!/bin/sh\ntouch {tmp_path}/side-effect\n{LINE}\n")

    ManagedHook(str(tmp_path), "pre-push").find_problem()

    assert not (tmp_path / "side-effect").exists()
