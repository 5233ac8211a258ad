"""The part of a hook script that `init` wrote. The user or another tool can add commands before and after it."""

import re

SCRIPT_MARKER = "# Installed by git mindsave"

_END_MARKER = "# End of git mindsave."
_INTERPRETER_LINE = "#!/bin/sh\n"
_BACKUP_REFERENCE = re.compile(r"\.before-mindsave/([a-z-]+)")
# The scripts of release 0.1.0 have no end marker. These are their last lines.
_LEGACY_LAST_LINES = {"pre-commit": "[ $? -ne 9 ]", "pre-push": "exit 0", "reference-transaction": "fi"}
_RUN_FUNCTION = re.compile(r"(?ms)^run_mindsave\(\) \{\n.*?^\}\n")


class HookScript:
    """A script that contains `SCRIPT_MARKER`, split into `prefix`, `block` and `suffix`."""

    def __init__(self, text: str) -> None:
        self.prefix, _, remainder = text.partition(SCRIPT_MARKER)
        backup_reference = _BACKUP_REFERENCE.search(remainder)
        # `detect-old-git` is the only script that runs no previous hook.
        self.hook_name = backup_reference[1] if backup_reference else "reference-transaction"
        self.is_outdated = _END_MARKER not in remainder
        last_line = _LEGACY_LAST_LINES.get(self.hook_name, "") if self.is_outdated else _END_MARKER
        end_match = re.search(rf"(?m)^{re.escape(last_line)}.*\n?", remainder)
        end_offset = end_match.end() if end_match else len(remainder)
        self.block = SCRIPT_MARKER + remainder[:end_offset]
        self.suffix = remainder[end_offset:]

    @property
    def has_other_commands(self) -> bool:
        return bool((self.prefix.removeprefix(_INTERPRETER_LINE) + self.suffix).strip())

    def replace_block(self, block: str) -> str:
        """Return the script's text with `block` in the position of the current block."""
        return self.prefix + block + self.suffix


def deactivate_block(block: str) -> str:
    """Return a block that still runs the previous hook, but not the program."""
    return _RUN_FUNCTION.sub("run_mindsave() { :; }\n", block)
