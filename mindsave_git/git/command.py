"""Run git through GitPython, without the user's hooks.

`git.Repo` is not used, because in GitPython 3.3 it refuses git versions before 2.52. Commands run as processes and not
through the methods of `git.Git`, which cannot send bytes to stdin, return stderr unformatted, or stop git's children.
"""

import os
import subprocess
from collections.abc import Callable, Container, Mapping
from typing import IO, cast

from mindsave_git.errors import GitFailed
from mindsave_git.git.gitpython import Git, GitCommandNotFound
from mindsave_git.util.process import GIT_NOT_FOUND_MESSAGE, describe_process_failure, terminate_process_tree

# A value of None removes the variable.
type Environment = dict[str, str | None]

_CONFIG_OVERRIDES = {
    # Flush writes before they are reported.
    "core.fsync": "objects,reference",
    "core.quotePath": "false",
    # Disable the hooks directory, the file system monitor hook, and (from git 2.55) config-based hooks.
    "core.hooksPath": os.devnull,
    "core.fsmonitor": "false",
    "hook.reference-transaction.enabled": "false",
    "hook.pre-push.enabled": "false",
    "hook.pre-auto-gc.enabled": "false",
    "hook.post-index-change.enabled": "false",
}
# These write nothing and run no hook as they are used here, so they do not wait for a config query.
_READ_ONLY_SUBCOMMANDS = frozenset(
    "cat-file check-ignore diff diff-index diff-tree for-each-ref ls-files ls-remote ls-tree merge-base rev-list "
    "rev-parse symbolic-ref var".split()
)
# `-c` splits its argument at the first `=`, which a hook name can contain. `--config-env` splits at the last one.
_EMPTY_VALUE_VARIABLE = "MINDSAVE_EMPTY_CONFIG_VALUE"
_DEFAULT_ENVIRONMENT: Environment = {
    # Without optional locks, `git status` does not rewrite the user's index.
    "GIT_OPTIONAL_LOCKS": "0",
    # This variable redirects `git config` to one file, and other git commands ignore it.
    "GIT_CONFIG": None,
    _EMPTY_VALUE_VARIABLE: "",
    # Otherwise glibc shrinks and regrows the heap for the zlib state of each object, which is most of a large import.
    "MALLOC_TOP_PAD_": str(2**20),
}
# These run in their own session, so that a signal to this process group cannot leave one of git's lock files behind.
_LOCKING_SUBCOMMANDS = ("update-ref", "config", "reflog")
_NON_INTERACTIVE_ENVIRONMENT = {"GIT_TERMINAL_PROMPT": "0", "GCM_INTERACTIVE": "never", "SSH_ASKPASS_REQUIRE": "never"}
# Git exits with 1 if a query has no result, and with 128 if an argument names nothing.
_QUERY_EXIT_CODES = (0, 1, 128)


class GitRunner:
    def __init__(
        self,
        cwd: str,
        environment: Mapping[str, str | None] | None = None,
        get_config_overrides: Callable[[], dict[str, str]] = dict,
    ) -> None:
        """`get_config_overrides` returns further settings for the commands that can write or run a hook."""
        self._git = Git(cwd)
        self._environment = {**_DEFAULT_ENVIRONMENT, **(environment or {})}
        self._get_config_overrides = get_config_overrides
        self._output_directory = self._environment.get("GIT_DIR") or cwd

    def run(
        self, *arguments: str, stdin: bytes = b"", exit_codes: Container[int] = (0,), timeout: float | None = None
    ) -> str:
        """Return stdout without its final newline. Raise `GitFailed` unless the exit code is in `exit_codes`."""
        stdout = self.run_binary(*arguments, stdin=stdin, exit_codes=exit_codes, timeout=timeout)
        return stdout.decode(errors="replace").removesuffix("\n")

    def query(self, *arguments: str) -> str:
        """Like `run`, but return an empty string if what `arguments` name does not exist."""
        return self.run(*arguments, exit_codes=_QUERY_EXIT_CODES)

    def run_binary(
        self, *arguments: str, stdin: bytes = b"", exit_codes: Container[int] = (0,), timeout: float | None = None
    ) -> bytes:
        """With a `timeout` in seconds, git never prompts."""
        process = self.start_process(*arguments, non_interactive=timeout is not None)
        return process.communicate(stdin, exit_codes, timeout)

    def list_write_options(self) -> list[str]:
        """Return the config options that a command which writes would be started with now."""
        return self._build_config_options("update-ref")

    def start_process(self, *arguments: str, non_interactive: bool = False, override_config: bool = True) -> GitProcess:
        subcommand = _find_subcommand(arguments)
        options = self._build_config_options(subcommand) if override_config else []
        environment = self._environment
        if non_interactive:
            environment = {**environment, **_NON_INTERACTIVE_ENVIRONMENT}
        try:
            process = self._git.execute(
                [self._git.GIT_PYTHON_GIT_EXECUTABLE, *options, *arguments],
                istream=subprocess.PIPE,
                as_process=True,
                env=environment,
                start_new_session=non_interactive or subcommand in _LOCKING_SUBCOMMANDS,
            )
        except GitCommandNotFound, PermissionError:
            raise GitFailed(GIT_NOT_FOUND_MESSAGE) from None
        return GitProcess(subcommand, process, self._output_directory)

    def _build_config_options(self, subcommand: str) -> list[str]:
        if subcommand == "config":
            # It runs no hook, and must report the user's own values.
            return []
        overrides = _CONFIG_OVERRIDES
        if subcommand not in _READ_ONLY_SUBCOMMANDS:
            overrides = overrides | self._get_config_overrides()
        options = []
        for key, value in overrides.items():
            if value:
                options += ["-c", f"{key}={value}"]
            else:
                options.append(f"--config-env={key}={_EMPTY_VALUE_VARIABLE}")
        return options


def _find_subcommand(arguments: tuple[str, ...]) -> str:
    """Return the first of `arguments` after any `-c KEY=VALUE` pairs."""
    index = 0
    while arguments[index] == "-c":
        index += 2
    return arguments[index]


class GitProcess:
    """A running git command. GitPython terminates it if this object is discarded before `communicate`."""

    def __init__(self, subcommand: str, process: Git.AutoInterrupt, output_directory: str) -> None:
        self._subcommand = subcommand
        self._process = process
        self._output_directory = output_directory

    @property
    def pid(self) -> int:
        return self._popen.pid

    @property
    def _popen(self) -> subprocess.Popen[bytes]:
        return cast("subprocess.Popen[bytes]", self._process.proc)

    def send_request(self, request: bytes, line_count: int) -> list[str]:
        """Return the `line_count` lines of the response, and leave git running. Raise `OSError` if git has exited."""
        stdin = cast("IO[bytes]", self._popen.stdin)
        stdout = cast("IO[bytes]", self._popen.stdout)
        stdin.write(request)
        stdin.flush()
        lines = [stdout.readline() for _ in range(line_count)]
        if not lines[-1].endswith(b"\n"):
            raise BrokenPipeError(f"git {self._subcommand} exited before its response")
        return [line.decode().removesuffix("\n") for line in lines]

    def close(self) -> None:
        """Close stdin and wait for the exit, whatever its code."""
        self._popen.communicate()

    def communicate(self, stdin: bytes = b"", exit_codes: Container[int] = (0,), timeout: float | None = None) -> bytes:
        """Send `stdin`, wait for the exit, and return stdout."""
        process = self._popen
        try:
            stdout, stderr = process.communicate(stdin, timeout)
        except subprocess.TimeoutExpired:
            # Git's ssh and remote helper processes must stop too.
            terminate_process_tree(process.pid)
            raise GitFailed(
                f"git {self._subcommand} timed out after {timeout:.3g} s. "
                "Increase mindsave.timeout or check the remote."
            ) from None
        if process.returncode in exit_codes:
            return stdout
        if self._subcommand == "push":
            # `push --porcelain` reports a rejected ref on stdout.
            stderr += stdout
        detail = stderr.decode(errors="replace").strip()
        command_name = f"git {self._subcommand}"
        raise GitFailed(describe_process_failure(command_name, process.returncode, detail, self._output_directory))
