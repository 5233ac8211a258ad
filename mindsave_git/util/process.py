"""Start and stop other processes, and describe their failures."""

import os
import sys
import time
lazy import select
lazy import shutil
lazy import signal
lazy import subprocess
lazy from contextlib import suppress

lazy import psutil

GIT_NOT_FOUND_MESSAGE = "git was not found. Install git 2.39 or newer and put it on PATH."

_PIPE_CHUNK_BYTES = 2**16
_MILLISECONDS_PER_SECOND = 1000
_MIN_FREE_DISK_BYTES = 2**20
_MAX_ERROR_LENGTH = 2000
# A shell or git exits with this plus the signal number if a signal killed its child.
_SIGNAL_EXIT_CODE_BASE = 128
_ADVICE_BY_SIGNAL_NAME = {
    "SIGXFSZ": "A file exceeded the size limit. Raise `ulimit -f`, and retry.",
    "SIGXCPU": "It exceeded the CPU time limit. Raise `ulimit -t`, and retry.",
    "SIGKILL": "The system may be out of memory. Free some memory, and retry.",
    "SIGBUS": "The disk may be full or failing. Check it, and retry.",
}


def spawn_background_job(cwd: str, job_name: str, *arguments: str) -> None:
    """Run a job of `hooks.background` in a detached process that outlives this one."""
    command = [sys.executable, "-P", "-m", "mindsave_git", "background", job_name, *arguments]
    if sys.platform != "win32":
        _start_detached_process(command, cwd, 0)
        return
    # With `DETACHED_PROCESS`, each git child would open a console window. This console is hidden and inherited.
    creation_flags = subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP
    try:
        _start_detached_process(command, cwd, creation_flags | subprocess.CREATE_BREAKAWAY_FROM_JOB)
    except PermissionError:
        # The job object of the parent process does not allow a breakaway.
        _start_detached_process(command, cwd, creation_flags)


def _start_detached_process(command: list[str], cwd: str, creation_flags: int) -> None:
    subprocess.Popen(
        command,
        cwd=cwd,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
        creationflags=creation_flags,
    )


def terminate_process_tree(pid: int) -> None:
    """Send SIGTERM to `pid` and its descendants. Unlike SIGKILL, it lets git remove its lock files."""
    with suppress(psutil.Error):
        root_process = psutil.Process(pid)
        for process in (*root_process.children(recursive=True), root_process):
            with suppress(psutil.Error):
                process.terminate()


def run_short_command(command: list[str], environment: dict[str, str], timeout: float) -> tuple[int, bytes, bytes]:
    """Return the exit code, stdout and stderr of `command`. Raise `TimeoutError` after `timeout` seconds.

    This avoids `subprocess` where possible, because importing it takes longer than a short git command.
    """
    if sys.platform == "win32" or not hasattr(os, "posix_spawnp"):
        return _run_with_subprocess(command, environment, timeout)
    stdout_reader, stdout_writer = os.pipe()
    stderr_reader, stderr_writer = os.pipe()
    file_actions: list[tuple[int | str, ...]] = [
        (os.POSIX_SPAWN_DUP2, stdout_writer, 1),
        (os.POSIX_SPAWN_DUP2, stderr_writer, 2),
        (os.POSIX_SPAWN_OPEN, 0, os.devnull, os.O_RDONLY, 0),
    ]
    try:
        try:
            pid = os.posix_spawnp(command[0], command, environment, file_actions=file_actions)
        finally:
            os.close(stdout_writer)
            os.close(stderr_writer)
        try:
            stdout, stderr = _read_pipes([stdout_reader, stderr_reader], timeout)
        except BaseException:
            os.kill(pid, signal.SIGKILL)
            raise
        finally:
            exit_code = _wait_for_exit(pid)
    finally:
        os.close(stdout_reader)
        os.close(stderr_reader)
    return exit_code, stdout, stderr


def _wait_for_exit(pid: int) -> int:
    """Return the exit code. Like `subprocess`, return 0 if it is lost because this process ignores SIGCHLD."""
    try:
        _, wait_status = os.waitpid(pid, 0)
    except ChildProcessError:
        return 0
    return os.waitstatus_to_exitcode(wait_status)


def _run_with_subprocess(command: list[str], environment: dict[str, str], timeout: float) -> tuple[int, bytes, bytes]:
    if sys.platform == "win32":
        # Otherwise Windows prefers a `git.exe` in the working directory, which a repository can contain.
        os.environ["NODEFAULTCURRENTDIRECTORYINEXEPATH"] = "1"
    try:
        result = subprocess.run(
            command, env=environment, stdin=subprocess.DEVNULL, capture_output=True, timeout=timeout
        )
    except subprocess.TimeoutExpired:
        raise TimeoutError from None
    return result.returncode, result.stdout, result.stderr


def _read_pipes(descriptors: list[int], timeout: float) -> list[bytes]:
    """Read each of `descriptors` to its end. Raise `TimeoutError` after `timeout` seconds."""
    if sys.platform == "win32":
        raise NotImplementedError("Windows cannot poll a pipe")
    deadline = time.monotonic() + timeout
    contents = dict.fromkeys(descriptors, b"")
    poller = select.poll()
    for descriptor in descriptors:
        poller.register(descriptor, select.POLLIN)
    open_count = len(descriptors)
    while open_count:
        remaining_seconds = max(0, deadline - time.monotonic())
        events = poller.poll(remaining_seconds * _MILLISECONDS_PER_SECOND)
        if not events:
            raise TimeoutError
        for descriptor, _ in events:
            chunk = os.read(descriptor, _PIPE_CHUNK_BYTES)
            contents[descriptor] += chunk
            if not chunk:
                poller.unregister(descriptor)
                open_count -= 1
    return list(contents.values())


def describe_process_failure(command_name: str, exit_code: int, error_output: str, directory: str) -> str:
    """Return a message that names the cause, even if `error_output` is empty. The process writes to `directory`.

    A negative `exit_code` is the number of the signal that killed the process.
    """
    detail = error_output[-_MAX_ERROR_LENGTH:]
    if detail and exit_code >= 0:
        return f"{command_name} failed: {detail}"
    signal_number = -exit_code if exit_code < 0 else exit_code - _SIGNAL_EXIT_CODE_BASE
    if signal_number in set(signal.Signals):
        signal_name = signal.Signals(signal_number).name
        advice = _ADVICE_BY_SIGNAL_NAME.get(signal_name, "Retry the command.")
        return f"{command_name} was killed by {signal_name}. {advice} {detail}".rstrip()
    summary = f"{command_name} failed with exit code {exit_code} and no message."
    if _is_disk_full(directory):
        return f"{summary} The disk that contains {directory} is full. Free some space, and retry."
    return f"{summary} Check free disk space, the disk quota and `ulimit -f`, and retry."


def _is_disk_full(directory: str) -> bool:
    try:
        return shutil.disk_usage(directory).free < _MIN_FREE_DISK_BYTES
    except OSError:
        return False
