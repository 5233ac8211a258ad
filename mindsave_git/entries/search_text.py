"""The text by which an entry is found, apart from its name."""

from mindsave_git.entries.kinds import get_entry_body, get_field
lazy from mindsave_git.entries.checks import format_check
lazy from mindsave_git.entries.types import Entry


def get_searchable_body(entry: Entry) -> str:
    """Return the body fields and the checks of `entry`, one per line."""
    lines = [get_entry_body(entry), *map(format_check, get_field(entry, "checks", ()))]
    return "\n".join(line for line in lines if line)
