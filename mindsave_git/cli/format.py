"""Format entries and changes as lines for a terminal."""

from mindsave_git.cli.terminal import style_dim, style_id, style_text
from mindsave_git.entries.kinds import format_task_title, get_entry_name, get_field
from mindsave_git.util.text import truncate_to_line
lazy from mindsave_git.entries.results import Change
lazy from mindsave_git.entries.types import Entry

_MAX_TITLE_LENGTH = 100
# Boolean fields whose names are displayed as labels.
_LABEL_FIELDS = ("pinned", "unreviewed", "auto", "waiting", "done")
_SIGN_AND_COLOR_BY_ACTION = {
    "added": ("+", "green"),
    "revived": ("+", "green"),
    "changed": ("~", "yellow"),
    "retired": ("-", "red"),
    "removed": ("-", "red"),
}


def format_entry_title(entry: Entry) -> str:
    """Format the name, repeat count and labels of `entry`, such as `Redis (3x) [private, pinned]`."""
    name = format_task_title(entry) if entry["kind"] == "task" else get_entry_name(entry)
    title = truncate_to_line(name, _MAX_TITLE_LENGTH)
    if entry["kind"] == "failure":
        title += f" ({entry['repeat_count']}x)"
    labels = _list_labels(entry)
    if labels:
        title += style_dim(f" [{', '.join(labels)}]")
    return title


def _list_labels(entry: Entry) -> list[str]:
    labels: list[str] = []
    # A waiting snapshot is in the private store only until its branch is pushed.
    if entry["scope"] != "project" and not get_field(entry, "waiting"):
        labels.append(entry["scope"])
    labels += [field for field in _LABEL_FIELDS if get_field(entry, field)]
    return labels


def format_entry_location(entry: Entry) -> str:
    """Format the kind, id and scopes of `entry`, such as `failure redis in project and global memory`."""
    scopes = entry.get("scopes", [entry["scope"]])
    return f"{entry['kind']} {style_id(entry['id'])} in {' and '.join(scopes)} memory"


def format_changes(changes: list[Change]) -> str:
    """Format each change as one line that starts with `+`, `~` or `-`."""
    lines = []
    for change in changes:
        sign, color = _SIGN_AND_COLOR_BY_ACTION[change["action"]]
        lines.append(f"{style_text(sign, color=color)} {change['summary']}")
    return "\n".join(lines)
