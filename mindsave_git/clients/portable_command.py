"""Wrap a POSIX script in one command that sh, PowerShell and cmd all accept.

The script is a temporary git alias, so git runs it in its own sh, which Git for Windows includes. It is inside double
quotes, the only quotes that the three shells share.
"""

import os
import re
import shlex

# Git exports the two variables to an alias in a linked worktree.
_COMMAND_PREFIX = 'git -c "alias.mindsave-hook=!unset GIT_DIR GIT_WORK_TREE; '
# `exit 0` covers a failure of git itself. cmd passes the last three words to the script as arguments.
_COMMAND_SUFFIX = '" mindsave-hook ; exit 0'
# At least one of the shells interprets these inside double quotes. PowerShell also accepts typographic quotes.
_SPECIAL_CHARACTERS = frozenset('"$`%\\\n\u201c\u201d\u201e')
_ESCAPED_BYTE_PATTERN = rb"[^\w .,:/{}<>&-]"


def build_portable_command(script: str) -> str:
    """`script` must ignore its arguments, and contain none of `_SPECIAL_CHARACTERS` other than single backslashes."""
    return _COMMAND_PREFIX + script + _COMMAND_SUFFIX


def is_portable_command(command: str) -> bool:
    return bool(re.fullmatch(f'{re.escape(_COMMAND_PREFIX)}[^"]*{re.escape(_COMMAND_SUFFIX)}', command))


def build_print_command(text: str) -> str:
    """Return a command for a portable script that prints `text`. Special bytes become octal escapes."""
    escaped_text = re.sub(_ESCAPED_BYTE_PATTERN, lambda match: b"\\%03o" % ord(match[0]), os.fsencode(text))
    return f"printf '{escaped_text.decode()}'"


def build_program_command(path: str, arguments: str) -> str:
    """Return a command for a portable script that runs the program at `path`. `arguments` is not quoted."""
    if _SPECIAL_CHARACTERS.isdisjoint(path):
        escaped_path = path.replace("'", r"'\''")
        return f"'{escaped_path}' {arguments}"
    # A second shell reads the unescaped command from its stdin, so descriptor 3 carries the original stdin.
    print_command = build_print_command(f"{shlex.quote(path)} {arguments} <&3")
    return f"{{ {print_command} | sh; }} 3<&0"
