"""Inside the network namespace: read `RunOptions` from stdin, run the client, and print the model's requests."""

import fcntl
import json
import os
import shutil
import signal
import socket
import struct
import subprocess
import sys
import sysconfig
import threading
from pathlib import Path

from support.agent_driver.clients import CLIENT_CLASSES
from support.agent_driver.mock_model import MockModelServer
from support.agent_driver.options import RunOptions

_SIOCSIFFLAGS = 0x8914
# IFF_UP, IFF_LOOPBACK and IFF_RUNNING.
_LOOPBACK_FLAGS = 0x1 | 0x8 | 0x40


def enable_loopback_interface():
    with socket.socket() as control_socket:
        fcntl.ioctl(control_socket, _SIOCSIFFLAGS, struct.pack("16sH22x", b"lo", _LOOPBACK_FLAGS))


def prepare_environment(home_directory):
    """Return the variables that every client gets. Nothing is inherited."""
    program_directories = [os.path.dirname(shutil.which(program)) for program in ("node", "git")]
    search_path = os.pathsep.join([sysconfig.get_path("scripts"), *program_directories, os.defpath])
    temporary_directory = home_directory / "tmp"
    temporary_directory.mkdir(mode=0o700, exist_ok=True)
    # Codex runs commands in a login shell, whose system profile can reset PATH.
    (home_directory / ".bash_profile").write_text('export PATH="$AGENT_PATH"\n')
    return {
        "HOME": str(home_directory),
        "LANG": "C.UTF-8",
        "SHELL": shutil.which("bash"),
        **dict.fromkeys(("PATH", "AGENT_PATH"), search_path),
        **dict.fromkeys(("TMPDIR", "XDG_RUNTIME_DIR", "CLAUDE_CODE_TMPDIR"), str(temporary_directory)),
    }


def run_client_process(client, options):
    """Return the exit code. At the timeout, kill the client's process group and raise `TimeoutExpired`."""
    program = Path(options.clients_directory, "node_modules", ".bin", options.client_name)
    client.write_settings()
    process = subprocess.Popen(
        [program, *client.build_arguments()],
        cwd=options.working_directory,
        env=client.build_environment() | prepare_environment(Path(options.home_directory)),
        stdin=subprocess.DEVNULL,
        stdout=sys.stderr,
        start_new_session=True,
    )
    try:
        return process.wait(options.timeout_seconds)
    finally:
        if process.poll() is None:
            os.killpg(process.pid, signal.SIGKILL)
            process.wait()


def main():
    options = RunOptions(**json.load(sys.stdin))
    enable_loopback_interface()
    server = MockModelServer(options.steps)
    client = CLIENT_CLASSES[options.client_name](options, server.url)
    server.api = client.api_class(client.build_tool_call)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    exit_code = run_client_process(client, options)
    json.dump(server.turn_requests, sys.stdout)
    return exit_code


if __name__ == "__main__":
    sys.exit(main())
