"""The program's behavior if its output cannot be written."""

import os

import pytest

from support.repositories import Clone

pytestmark = pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")

ERROR_TEMPLATE = "error: cannot write to standard output: {}. Any change that the command made is stored.\n"


@pytest.mark.parametrize(
    ("script", "expected_stderr"),
    [
        ("git-mindsave load --json >/dev/full", ERROR_TEMPLATE.format("No space left on device")),
        ("git-mindsave load -h >&-", ERROR_TEMPLATE.format("Bad file descriptor")),
        ("git-mindsave --version >/dev/full 2>&1", ""),
        ("ulimit -f 1; PYTHONUNBUFFERED=1 git-mindsave save -h >output", ERROR_TEMPLATE.format("File too large")),
    ],
)
def test_write_error_exits_3(repo, script, expected_stderr):
    # With the size limit, coverage could not write its data.
    environment = {"COVERAGE_PROCESS_START": "", "COVERAGE_PROCESS_CONFIG": ""} if "ulimit" in script else {}

    result = repo.run_process("sh", "-c", script, exit_code=3, env=environment)

    assert result.stderr == expected_stderr


def test_closed_pipe_is_silent(home):
    read_descriptor, write_descriptor = os.pipe()
    os.close(read_descriptor)

    process = Clone(home).start_process("git-mindsave", "--version", stdout=write_descriptor)
    os.close(write_descriptor)
    _, stderr = process.communicate()

    assert stderr == b""
    assert process.returncode == 0
