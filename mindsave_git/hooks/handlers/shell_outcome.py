"""Decide whether the exit code 0 of a script proves that one of its commands ran and succeeded."""

import re

from mindsave_git.analysis.shell import SimpleCommand

# The token before a command's first word, which ends the searched text.
_PRECEDING_TOKEN = r"(&&|\|\||[;&|(`\n]|[!{](?=\s)|^)\s*[^\s;&|(`]+\Z"
_UNCONDITIONAL_TOKENS = ("", ";", "&", "&&", "|", "\n")
# The end of a compound command, whose body need not have run, or a final `&`.
_UNCERTAIN_ENDING = r"[;\n]\s*(?:fi|done|esac|\})(?![^\s;&|)])|&\s*\Z"
_TERMINATING_COMMANDS = (["exit"], ["return"])
_MAX_LOOKBEHIND_LENGTH = 500


def is_success_implied(script: str, commands: list[SimpleCommand], index: int) -> bool:
    """Return whether `commands[index]` is an unconditional part of the `&&` list with which `script` ends."""
    command = commands[index]
    if any(earlier.words[:1] in _TERMINATING_COMMANDS for earlier in commands[:index]):
        return False
    pipeline_start = command
    while pipeline_start.piped_from:
        pipeline_start = pipeline_start.piped_from
    if _get_preceding_token(script, pipeline_start) not in _UNCONDITIONAL_TOKENS:
        return False
    if re.search(_UNCERTAIN_ENDING, script[command.offset :]):
        return False
    return all(_get_preceding_token(script, later) == "&&" for later in commands[index + 1 :])


def _get_preceding_token(script: str, command: SimpleCommand) -> str | None:
    """Return an empty string at the start of `script`, and None after a reserved word such as `then`."""
    text = script[max(0, command.offset - _MAX_LOOKBEHIND_LENGTH) : command.offset]
    match = re.search(_PRECEDING_TOKEN, text)
    return match[1] if match else None
