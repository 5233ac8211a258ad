"""The line that the user adds to a hook if husky or `core.hooksPath` owns the directory, and the proof that it runs.

The user's script is never executed. Its shell only parses parts of it, with `-n`.
"""

import os
import re
import shlex
import shutil
import subprocess

from mindsave_git.git.repository import Repository
from mindsave_git.util import platform_paths, posix_shell
from mindsave_git.util.files import read_file

# The line reads no input and ends with the status of the previous command. `&& :` exempts that status from `sh -e`.
_LINE_TEMPLATE = (
    "mindsave_status=$?; if { command -v git-mindsave || git config alias.mindsave; } >/dev/null; then "
    "MINDSAVE_HOOK_CALLER=line git mindsave git-hook @ARGUMENTS@ </dev/null || [ $? -ne 9 ] || exit 1; fi; "
    '(exit "$mindsave_status") && :'
)
HOOK_LINES = {
    "pre-push": _LINE_TEMPLATE.replace("@ARGUMENTS@", 'pre-push "$@"'),
    "pre-commit": _LINE_TEMPLATE.replace("@ARGUMENTS@", "pre-commit"),
}

# Husky generates this directory, and runs the user's scripts from its parent with `sh -e`.
_HUSKY_DIRECTORY_NAME = "_"
_SHELL_NAMES = frozenset(["sh", "bash", "dash", "ash", "ksh", "zsh"])
_LEGACY_LINE = re.compile(r'mindsave git-hook (pre-push "\$@" \|\| true|pre-commit \|\| test \$\? -ne 9)')
_QUOTED_TEXT_OR_COMMENT = re.compile(r"""'[^']*'|"(?:\\.|[^"\\])*"|(?:^|\s)#.*""")
_COMMAND_START = r"(?:^|[;&|{)]|\b(?:then|else|do)\b)\s*"
_UNCONDITIONAL_EXIT = re.compile(r"^(?:[^{(]*;)?\s*exit\b(?![^;]*[})])(?!.*;\s*(?:fi|done|esac)\b)")
# `exit 0`, a bare `exit` after `&&`, and an `exec` that is not only a redirection.
_SUCCESSFUL_EXIT = re.compile(rf"{_COMMAND_START}(?:exit\s+0\b|exec\s+(?![\s\d]*[<>]))|&&\s*exit\s*(?:;|$)")


class ManagedHook:
    """A hook in `hooks_directory`, which belongs to a hook manager or is shared with other repositories."""

    def __init__(self, hooks_directory: str, name: str) -> None:
        self.name = name
        self.line = HOOK_LINES[name]
        self.executed_path = os.path.join(hooks_directory, name)
        self._is_husky = os.path.basename(hooks_directory) == _HUSKY_DIRECTORY_NAME
        # The script that the user edits.
        self.path = os.path.join(os.path.dirname(hooks_directory), name) if self._is_husky else self.executed_path
        text = os.fsdecode(read_file(self.path))
        if platform_paths.IS_WINDOWS:
            # `core.autocrlf` converts a tracked script, and the shell of Git for Windows ignores carriage returns.
            text = text.replace("\r\n", "\n")
        self._lines = text.split("\n")

    def calls_program(self) -> bool:
        return any("mindsave git-hook" in line for line in self._list_uncommented_lines())

    def has_legacy_line(self) -> bool:
        """Return whether the script has the line of release 0.1.0, which consumes stdin and masks the exit status."""
        return any(_LEGACY_LINE.search(line) for line in self._list_uncommented_lines())

    def find_problem(self) -> str | None:
        """Return why the line may not run, as a phrase that follows the script's path."""
        stripped_lines = [line.strip(" \t") for line in self._lines]
        if self.line not in stripped_lines:
            return "has a modified git mindsave line" if self.calls_program() else "does not call git mindsave"
        if not os.access(self.executed_path, os.X_OK):
            return "is not run, because husky is not installed" if self._is_husky else "is not executable"
        if self._is_husky and os.environ.get("HUSKY") == "0":
            return "is not run, because HUSKY is 0"
        shell = self._find_shell()
        if not shell:
            return "is not a script for an installed POSIX shell"
        line_index = stripped_lines.index(self.line)
        if not _is_top_level(shell, self._lines[:line_index]):
            return "has the git mindsave line inside another command, or after a syntax error"
        return self._find_early_exit(shell, line_index)

    def _list_uncommented_lines(self) -> list[str]:
        return [line for line in self._lines if not line.lstrip().startswith("#")]

    def _find_shell(self) -> str | None:
        if self._is_husky or not self._lines[0].startswith("#!"):
            return "sh"
        for word in self._lines[0].removeprefix("#!").split(" "):
            if os.path.basename(word) in _SHELL_NAMES:
                return os.path.basename(word) if platform_paths.IS_WINDOWS else shutil.which(word)
        return None

    def _find_early_exit(self, shell: str, line_index: int) -> str | None:
        """An exit that only follows a failed check is harmless, because git then stops too."""
        for index, line in enumerate(self._lines[:line_index]):
            code = _QUOTED_TEXT_OR_COMMENT.sub("_", line) if not line.lstrip().startswith("#") else ""
            always_exits = _UNCONDITIONAL_EXIT.search(code) and _is_top_level(shell, self._lines[:index])
            if always_exits or _SUCCESSFUL_EXIT.search(code):
                return f"can exit at line {index + 1}, before the git mindsave line"
        return None


def find_managed_hooks(repository: Repository) -> list[ManagedHook]:
    """Return the hooks that need a line, or an empty list if git uses the repository's own hooks directory."""
    arguments = ("rev-parse", "--path-format=absolute", "--git-path", "hooks")
    output = repository.git.start_process(*arguments, override_config=False).communicate()
    directory = os.path.realpath(os.fsdecode(output).rstrip("\n"))
    if directory == os.path.join(os.path.realpath(repository.common_directory), "hooks"):
        return []
    return [ManagedHook(directory, hook_name) for hook_name in HOOK_LINES]


def _is_top_level(shell: str, preceding_lines: list[str]) -> bool:
    """Return whether the line after `preceding_lines` starts a command of its own, outside any compound command."""
    if preceding_lines and preceding_lines[-1].endswith("\\"):
        return False
    # An unterminated here-document is valid, but it would also absorb the stray parenthesis.
    return _is_valid_script(shell, preceding_lines) and not _is_valid_script(shell, [*preceding_lines, ")"])


def _is_valid_script(shell: str, lines: list[str]) -> bool:
    script = os.fsencode("\n".join([*lines, ""]))
    command, variables = posix_shell.wrap_shell_command(shlex.join([shell, "-n"]))
    process = subprocess.run(command, shell=True, input=script, capture_output=True, env=os.environ | variables)
    return process.returncode == 0
