"""Start the installed program as git and the agent clients do, to test that it works."""

import json
import subprocess

from mindsave_git.hooks.installation.resources import find_executable

_VERSION_TIMEOUT_SECONDS = 20
_INITIALIZE_REQUEST = {
    "jsonrpc": "2.0",
    "id": 1,
    "method": "initialize",
    "params": {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "doctor", "version": "1"}},
}


def can_run_program(program: list[str], cwd: str) -> bool:
    """Return whether the command `program` prints this package's name for `--version`."""
    try:
        result = subprocess.run(
            [*program, "--version"],
            cwd=cwd,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=_VERSION_TIMEOUT_SECONDS,
        )
    except OSError, subprocess.TimeoutExpired:
        return False
    return result.stdout.startswith(b"git mindsave")


def can_start_mcp_server(cwd: str) -> bool:
    """Return whether the server responds to an `initialize` request. Its stdin stays open until then."""
    command = [find_executable(), "mcp"]
    try:
        with subprocess.Popen(command, cwd=cwd, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
            assert server.stdin
            assert server.stdout
            server.stdin.write(json.dumps(_INITIALIZE_REQUEST).encode() + b"\n")
            server.stdin.flush()
            response = server.stdout.readline()
    except OSError:
        return False
    return b'"serverInfo"' in response
