"""Inspect the `git push` process that runs a hook, because git does not tell the hook its options."""

import ntpath
import os
from contextlib import suppress

import psutil

_OPTIONS_WITH_VALUE = ("-o", "--push-option", "--repo", "--receive-pack", "--exec", "--recurse-submodules")


class PushArguments:
    """The arguments of `git push`, where a long option can be abbreviated and the last option wins."""

    def __init__(self, arguments: list[str]) -> None:
        self._options: list[str] = []
        operands: list[str] = []
        remaining_arguments = iter(arguments)
        for argument in remaining_arguments:
            if argument == "--":
                operands += remaining_arguments
            elif argument in _OPTIONS_WITH_VALUE:
                next(remaining_arguments, None)
            elif argument.startswith("-"):
                self._options.append(argument)
            else:
                operands.append(argument)
        self.refspecs = operands[1:]
        self.is_dry_run = self._is_enabled("dr", "n")
        self.is_deletion = self._is_enabled("de", "d")
        self.is_mirror = self._is_enabled("m")
        self.prunes = self._is_enabled("pru")
        self.includes_branches = self._is_enabled("al") or self._is_enabled("b")
        self.includes_tags = self._is_enabled("ta")

    def _is_enabled(self, abbreviation: str, short_flag: str | None = None) -> bool:
        """`abbreviation` is the shortest unambiguous prefix of the long option."""
        is_enabled = False
        for option in self._options:
            if option.startswith(f"--{abbreviation}") or short_flag in _list_short_flags(option):
                is_enabled = True
            elif option.startswith(f"--no-{abbreviation}"):
                is_enabled = False
        return is_enabled


class PushProcess:
    def __init__(self, process: psutil.Process, arguments: list[str]) -> None:
        self._process = process
        self.pid = process.pid
        self.arguments = PushArguments(arguments)

    def terminate_push(self, repository_directory: str) -> None:
        """Send SIGTERM to the process, unless it belongs to another directory than `repository_directory`."""
        with suppress(psutil.Error, OSError):
            if os.path.samefile(self._process.cwd(), repository_directory):
                self._process.terminate()


def find_push_process() -> PushProcess | None:
    """Return the nearest ancestor process that is `git push` or `git-push`, or None if none is visible."""
    try:
        ancestors = psutil.Process().parents()
    except psutil.Error, OSError:
        return None
    for process in ancestors:
        try:
            command_line = process.cmdline()
        except psutil.Error, OSError:
            continue
        program_name = ntpath.basename(command_line[0]).lower().removesuffix(".exe") if command_line else ""
        if not program_name.startswith("git"):
            continue
        if "push" in command_line and "git-hook" not in command_line:
            return PushProcess(process, command_line[command_line.index("push") + 1 :])
        if program_name.endswith("-push"):
            return PushProcess(process, command_line[1:])
    return None


def _list_short_flags(option: str) -> list[str]:
    """Short flags can be combined. The text after `o` is the value of `-o`."""
    if option.startswith("--"):
        return []
    flags, _, _ = option.removeprefix("-").partition("o")
    return list(flags)
