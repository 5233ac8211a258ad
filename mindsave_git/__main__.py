"""The `git-mindsave` program: dispatch to a hook, a background job or the CLI.

Hooks run on every tool call and push, so they start without the command-line parser.
"""

import gc
import os
import sys
lazy import atexit
lazy from typing import NoReturn

from mindsave_git.util.lazy_imports import enable_lazy_imports
lazy from mindsave_git.cli.main import run_cli
lazy from mindsave_git.hooks.agent import run_agent_hook
lazy from mindsave_git.hooks.background import run_background_job
lazy from mindsave_git.hooks.git import run_git_hook

_HELP_OPTIONS = {"-h", "--help"}


def main() -> NoReturn:
    arguments = sys.argv[1:]
    command = arguments[0] if arguments else ""
    # Pydantic's plugin discovery reads the metadata of every installed package.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    if command != "mcp":
        # Every other process is short-lived, and creates few reference cycles.
        gc.disable()
        enable_lazy_imports()
    if command == "hook" and _HELP_OPTIONS.isdisjoint(arguments):
        _exit_without_finalization(run_agent_hook(arguments))
    if command == "git-hook":
        _exit_without_finalization(run_git_hook(arguments))
    if command == "background":
        _exit_normally(run_background_job(arguments))
    _prepare_standard_streams()
    exit_code = run_cli(arguments)
    if command == "mcp":
        _exit_normally(exit_code)
    atexit._run_exitfuncs()
    _exit_without_finalization(exit_code)


def _prepare_standard_streams() -> None:
    """Give the CLI three streams, and a stdout that raises `OSError` whenever output is lost.

    Python sets the stream of a closed descriptor to None. `open` reuses the lowest closed descriptor.
    """
    if not sys.stdin:
        sys.stdin = open(os.devnull)  # noqa: SIM115
    if not sys.stdout:
        # A write to a read-only descriptor fails with the same error as a write to a closed one.
        sys.stdout = open(os.open(os.devnull, os.O_RDONLY), "w")  # noqa: SIM115
    elif getattr(sys.stdout, "write_through", False):
        # With PYTHONUNBUFFERED, Python ignores a partial write.
        sys.stdout = open(sys.stdout.fileno(), "w", closefd=False)  # noqa: SIM115
    if not sys.stderr:
        sys.stderr = open(os.devnull, "w")  # noqa: SIM115


def _exit_without_finalization(exit_code: int) -> NoReturn:
    """Skip interpreter finalization, which takes 3 to 9 ms. The operation has already closed its files."""
    try:
        _flush_output_streams()
    finally:
        os._exit(exit_code)


def _exit_normally(exit_code: int) -> NoReturn:
    _flush_output_streams()
    # The garbage collections during finalization skip frozen objects. The native modules of torch would report
    # their frozen objects as leaks on stderr.
    if "torch" not in sys.modules:
        gc.freeze()
    sys.exit(exit_code)


def _flush_output_streams() -> None:
    """Discard output that cannot be written, so that finalization does not fail on it and change the exit code."""
    for stream in (sys.stdout, sys.stderr):
        if not stream:
            continue
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


if __name__ == "__main__":
    main()
