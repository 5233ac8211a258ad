"""Write output as git does: with color and a pager only on a terminal, and with no error on a closed pipe."""

import os
import sys
lazy import shutil
lazy import subprocess
lazy from typing import TextIO

import click

from mindsave_git.errors import MindsaveError
from mindsave_git.util.text import sanitize_text
lazy from mindsave_git.git.command import GitRunner
lazy from mindsave_git.util.posix_shell import wrap_shell_command

# Git sets the same defaults for its pager.
_PAGER_ENVIRONMENT_DEFAULTS = {"LESS": "FRX", "LV": "-c"}
_EXIT_COMMAND_NOT_FOUND = 127
_ANSI_ESCAPE = "\x1b"


def print_output(text: str, *, allow_pager: bool = True) -> None:
    """Write `text` to stdout with a final newline. Write nothing if `text` is empty."""
    if not text:
        return
    if not _supports_color(sys.stdout):
        text = strip_styles(text)
    text = text.removesuffix("\n") + "\n"
    if allow_pager and _needs_pager(text) and _run_pager(text):
        return
    try:
        sys.stdout.write(text)
        sys.stdout.flush()
    except OSError as error:
        handle_output_error(error)


def handle_output_error(error: OSError) -> None:
    """Raise `MindsaveError` for a failed write to stdout, unless the reader has closed the pipe."""
    if not isinstance(error, BrokenPipeError):
        raise MindsaveError(
            f"cannot write to standard output: {error.strerror}. Any change that the command made is stored."
        ) from None


def print_notice(message: str) -> None:
    _print_labeled_message(click.style("mindsave:", fg="yellow"), message)


def print_error(message: str) -> None:
    _print_labeled_message(click.style("error:", fg="red"), message)


def style_text(text: str, *, color: str | None = None, bold: bool | None = None, dim: bool | None = None) -> str:
    """Add ANSI styles to `text` if stdout supports color."""
    if not text or not _supports_color(sys.stdout):
        return text
    return click.style(text, fg=color, bold=bold, dim=dim)


def style_dim(text: str) -> str:
    return style_text(text, dim=True)


def style_id(text: str) -> str:
    return style_text(text, color="yellow")


def strip_styles(text: str) -> str:
    """Remove ANSI styles. Text without any skips `click.unstyle`, whose first call imports several modules."""
    return click.unstyle(text) if _ANSI_ESCAPE in text else text


def _print_labeled_message(label: str, message: str) -> None:
    try:
        click.echo(f"{label} {sanitize_text(message)}", err=True, color=_supports_color(sys.stderr))
    except OSError:
        # There is no other stream for the message, and the exit code must not change.
        return


def _supports_color(stream: TextIO) -> bool:
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def _needs_pager(text: str) -> bool:
    return sys.stdout.isatty() and text.count("\n") >= shutil.get_terminal_size().lines


def _run_pager(text: str) -> bool:
    """Display `text` in git's pager. Return False if no pager is configured, or if it is not installed."""
    pager_command = GitRunner(os.getcwd()).query("var", "GIT_PAGER")
    if not pager_command:
        return False
    command, variables = wrap_shell_command(pager_command)
    environment = {**_PAGER_ENVIRONMENT_DEFAULTS, **os.environ, **variables}
    process = subprocess.run(command, shell=True, input=text.encode(errors="replace"), env=environment)
    return process.returncode != _EXIT_COMMAND_NOT_FOUND
