"""Find `mindsave: allow ID` comments, which exempt their own line and the next one from a rule."""

import re
from collections import Counter

lazy from mindsave_git.analysis.model import FileEdit, SourceLocation

_WAIVER_PATTERN = r"(?i)mindsave[:：] ?allow +([\w-]{1,200})"
_DOCUMENTATION_SUFFIXES = (".md", ".mdx", ".rst", ".txt")


class Waiver:
    def __init__(self, rule_id: str, location: SourceLocation) -> None:
        self.rule_id = rule_id
        self.location = location

    def covers_location(self, location: SourceLocation) -> bool:
        return location.path == self.location.path and location.line - self.location.line in (0, 1)


def list_waivers(edits: list[FileEdit]) -> list[Waiver]:
    """Return the waivers in the new text of `edits`."""
    waivers = []
    for edit in edits:
        waivers += _parse_waivers(edit.path, edit.new_text)
    return waivers


def list_new_waivers(edits: list[FileEdit]) -> list[Waiver]:
    """Return the waivers that `edits` add outside documentation. A changed or moved waiver is not new."""
    old_waivers = []
    for edit in edits:
        old_waivers += _parse_waivers(edit.path, edit.old_text)
    old_lines = {waiver.location.excerpt for waiver in old_waivers}
    remaining_counts = Counter(waiver.rule_id for waiver in old_waivers)
    new_waivers = []
    # Pair the unchanged lines first, so that the line reported is the one that was added.
    for waiver in sorted(list_waivers(edits), key=lambda waiver: waiver.location.excerpt not in old_lines):
        remaining_counts[waiver.rule_id] -= 1
        if remaining_counts[waiver.rule_id] < 0 and not waiver.location.path.endswith(_DOCUMENTATION_SUFFIXES):
            new_waivers.append(waiver)
    return new_waivers


def _parse_waivers(path: str, text: str) -> list[Waiver]:
    if "mindsave" not in text.lower():
        return []
    waivers = []
    for line_number, line in enumerate(text.split("\n"), start=1):
        for rule_id in re.findall(_WAIVER_PATTERN, line):
            waivers.append(Waiver(rule_id.lower().rstrip("-"), SourceLocation(path, line_number, line.strip())))
    return waivers
