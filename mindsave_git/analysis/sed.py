"""Convert the scripts of an in-place `sed` command to edits."""

import re

from mindsave_git.analysis.model import FileEdit

_MAX_SCRIPT_LENGTH = 4000

_ADDRESS = r"(?:\d+|\$|/[^/]*/)?\s*"
_SUBSTITUTION = r"s(?P<delimiter>[/|#])(?P<pattern>.*?)(?<!\\)(?P=delimiter)(?P<replacement>.*?)(?<!\\)(?P=delimiter)"
# The lookbehind requires an address or a blank before the `i` or `a` command.
_INSERTION = r"(?<=.)[ia][\\ ]\s*(?P<inserted_text>.*)"
_SCRIPT_PATTERN = f"(?s){_ADDRESS}(?:{_SUBSTITUTION}|{_INSERTION})"
_WILDCARD_PATTERN = r"\.[*+]|\["


def parse_sed_edits(path: str, arguments: list[str]) -> list[FileEdit]:
    """Return an edit of `path` for each of `arguments` that is a substitute, insert or append command."""
    edits = []
    for argument in arguments:
        match = re.match(_SCRIPT_PATTERN, argument[:_MAX_SCRIPT_LENGTH])
        if not match:
            continue
        old_text = _unescape_text(match["pattern"] or "")
        new_text = _unescape_text(match["replacement"] or match["inserted_text"] or "")
        # A wildcard removes unknown text, which may be the same as the text that replaces it.
        if new_text and not re.search(_WILDCARD_PATTERN, old_text):
            edits.append(FileEdit(path, old_text, new_text))
    return edits


def _unescape_text(text: str) -> str:
    return re.sub(r"\\(.)", r"\1", text.replace("\\n", "\n"))
