"""Locate this installation's executable, and render the shell templates in `git-hooks/`."""

import os
import re
import shlex
import shutil
import sys
import sysconfig

from mindsave_git.clients.launch import EXECUTABLE_NAME, UNAVAILABLE_MESSAGE, WINDOWS_EXECUTABLE_NAME
from mindsave_git.util import platform_paths, posix_shell
from mindsave_git.util.files import read_file

HOOK_NAMES = ("pre-push", "pre-commit", "reference-transaction")

_PACKAGE_DIRECTORY = os.path.normpath(os.path.join(__file__, "..", "..", ".."))
_INCLUDE_LINE = re.compile(r"@INCLUDE ([a-z-]+)@\n")
_RECORDED_PROGRAM = re.compile(rf"for mindsave_program in (.*) {EXECUTABLE_NAME}; do")


def find_executable() -> str:
    """Return an absolute path if possible, because an editor or a git client may run with a minimal PATH."""
    if platform_paths.IS_WINDOWS:
        return posix_shell.convert_to_shell_path(_find_windows_executable())
    if os.path.basename(sys.argv[0]).startswith(EXECUTABLE_NAME):
        return os.path.abspath(sys.argv[0])
    installed_path = shutil.which(EXECUTABLE_NAME, path=sysconfig.get_path("scripts"))
    return installed_path or shutil.which(EXECUTABLE_NAME) or EXECUTABLE_NAME


def render_template(name: str, caller: str) -> str:
    """Return the template `name` with its includes. The program receives `caller` in `MINDSAVE_HOOK_CALLER`."""
    text = _INCLUDE_LINE.sub(lambda match: _read_template(match[1]), _read_template(name))
    text = text.replace("@CALLER@", caller).replace("@UNAVAILABLE_MESSAGE@", UNAVAILABLE_MESSAGE)
    return text.replace("@PROGRAM@", shlex.quote(find_executable()))


def parse_recorded_program(rendered_text: str) -> str | None:
    """Return the path of the executable that a rendered template tries first."""
    match = _RECORDED_PROGRAM.search(rendered_text)
    return "".join(shlex.split(match[1])) if match else None


def _find_windows_executable() -> str:
    """A launcher removes `.exe` from `sys.argv[0]`. `shutil.which` would prefer a file in the working directory."""
    directories = [sysconfig.get_path("scripts"), *filter(os.path.isabs, os.get_exec_path())]
    if os.path.basename(sys.argv[0]).lower().startswith(EXECUTABLE_NAME):
        directories.insert(0, os.path.dirname(os.path.abspath(sys.argv[0])))
    for directory in directories:
        path = os.path.join(directory, WINDOWS_EXECUTABLE_NAME)
        if os.path.isfile(path):
            return path
    return EXECUTABLE_NAME


def _read_template(name: str) -> str:
    """`git-hooks/` is inside the package in a wheel, and next to it in a source checkout."""
    content = read_file(os.path.join(_PACKAGE_DIRECTORY, "git-hooks", name))
    content = content or read_file(os.path.join(_PACKAGE_DIRECTORY, "..", "git-hooks", name))
    return content.decode().replace("\r\n", "\n")
