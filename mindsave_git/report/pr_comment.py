"""Render memory changes as a pull request comment in Markdown."""

from collections.abc import Sequence

from mindsave_git.entries.changes import get_latest_version, list_enforcement_clauses
from mindsave_git.entries.kinds import get_entry_body, get_entry_name, get_field, parse_author_name
from mindsave_git.entries.results import Change
from mindsave_git.entries.types import Entry, Failure, Snapshot
from mindsave_git.entries.weakening import is_rule_weakened
from mindsave_git.guard.waivers import Waiver
from mindsave_git.report.graph import build_failure_graph
from mindsave_git.report.markdown import escape_markdown
from mindsave_git.report.mermaid import format_mermaid
from mindsave_git.util.text import format_count, truncate_to_line

# The workflow finds its previous comment by this first line.
_COMMENT_MARKER = "<!-- git mindsave -->"
# The workflow posts a comment that has this line, even if memory has no changes.
_WAIVERS_HEADING = "**New waivers**"
_HEADINGS = ("Weakened", "Added", "Changed", "Retired")
_HEADINGS_BY_ACTION = {
    "added": "Added",
    "revived": "Added",
    "changed": "Changed",
    "retired": "Retired",
    "removed": "Retired",
}
_REVIEW_NOTE = "Until this is merged, these only warn teammates. After that, the user's rejections block."

# GitHub's limit. The change lists leave enough for their last item, the other paragraphs and a small diagram.
_MAX_COMMENT_LENGTH = 65_536
_MAX_CHANGE_LIST_LENGTH = 45_000
_MAX_WAIVER_LIST_LENGTH = 5000
_MAX_FIELD_LENGTH = 300
_MAX_DESCRIPTION_LENGTH = 600
_MAX_AUTHOR_LENGTH = 40
_MAX_ID_LENGTH = 100
_MAX_DIAGRAM_FAILURES = 20
_MAX_DIAGRAM_ALTERNATIVES = 3
_MAX_DIAGRAM_RELATED_NAMES = 2


def render_pr_comment(changes: list[Change], branch: str | None, waivers: Sequence[Waiver] = ()) -> str:
    """`branch` is the code branch on which `changes` were recorded, or None for a range of memory commits."""
    heading = "### Memory changes"
    if branch:
        heading += f" on {_escape_field(branch)}"
    paragraphs = [f"{_COMMENT_MARKER}\n{heading}"]
    snapshot = _find_last_snapshot(changes)
    if snapshot:
        paragraphs.append(_format_snapshot(snapshot))
    listed_changes = [change for change in changes if change["kind"] != "snapshot"]
    paragraphs += _render_change_lists(listed_changes)
    paragraphs += _render_waiver_list(waivers)
    current_entries = _list_current_entries(listed_changes)
    failures = [entry for entry in current_entries if entry["kind"] == "failure"]
    closing_paragraphs = []
    if branch and any(entry["pending"] for entry in current_entries):
        closing_paragraphs.append(_REVIEW_NOTE)
    for failure_count in range(min(len(failures), _MAX_DIAGRAM_FAILURES), 0, -1):
        comment = _join_paragraphs([*paragraphs, _render_diagram(failures[:failure_count]), *closing_paragraphs])
        if _measure_length(comment) <= _MAX_COMMENT_LENGTH:
            return comment
    return _join_paragraphs(paragraphs + closing_paragraphs)


def _join_paragraphs(paragraphs: list[str]) -> str:
    return "\n\n".join(paragraphs).rstrip() + "\n"


def _measure_length(text: str) -> int:
    """Count UTF-16 code units, so that the limit holds whether an emoji counts as one character or as two."""
    return len(text.encode("utf-16-le", errors="replace")) // 2


def _escape_field(text: str, max_length: int = _MAX_FIELD_LENGTH) -> str:
    return escape_markdown(truncate_to_line(text, max_length))


def _find_last_snapshot(changes: list[Change]) -> Snapshot | None:
    for change in reversed(changes):
        entry: Entry | None = change["after"]
        if entry is not None and entry["kind"] == "snapshot":
            return entry
    return None


def _format_snapshot(snapshot: Snapshot) -> str:
    text = f"**Task:** {_escape_field(snapshot['goal'])}"
    if snapshot["state"]:
        text += f" ({_escape_field(snapshot['state'])})"
    return text


def _list_current_entries(changes: list[Change]) -> list[Entry]:
    """Return the new version of each entry that is neither removed nor retired."""
    entries = [change["after"] for change in changes if change["after"]]
    return [entry for entry in entries if not entry["retired"]]


def _render_change_lists(changes: list[Change]) -> list[str]:
    """Return a heading and a list for each type of change. Changes beyond the length limit are only counted."""
    if not changes:
        return ["No rules, failures or knowledge were changed."]
    paragraphs = []
    total_length = 0
    omitted_count = len(changes)
    for heading in _HEADINGS:
        list_items = []
        for change in changes:
            if _select_heading(change) == heading and total_length < _MAX_CHANGE_LIST_LENGTH:
                list_item = _format_list_item(change)
                list_items.append(list_item)
                total_length += _measure_length(f"{list_item}\n")
        if list_items:
            paragraphs += [f"**{heading}**", "\n".join(list_items)]
            omitted_count -= len(list_items)
    if omitted_count:
        paragraphs.append(f"And {format_count(omitted_count, 'more change')}: see `git mindsave diff`.")
    return paragraphs


def _select_heading(change: Change) -> str:
    if is_rule_weakened(change["before"], change["after"]):
        return "Weakened"
    return _HEADINGS_BY_ACTION[change["action"]]


def _render_waiver_list(waivers: Sequence[Waiver]) -> list[str]:
    """Return a heading and a list. Waivers beyond the length limit are only counted."""
    if not waivers:
        return []
    list_items = []
    total_length = 0
    for waiver in waivers:
        if total_length >= _MAX_WAIVER_LIST_LENGTH:
            break
        rule_id = _escape_field(waiver.rule_id, _MAX_ID_LENGTH)
        list_item = f"- **{rule_id}** at {_escape_field(waiver.location.path)}:{waiver.location.line}"
        list_items.append(list_item)
        total_length += _measure_length(f"{list_item}\n")
    if len(list_items) < len(waivers):
        list_items.append(f"- and {format_count(len(waivers) - len(list_items), 'more waiver')}")
    return [_WAIVERS_HEADING, "\n".join(list_items)]


def _format_list_item(change: Change) -> str:
    entry = get_latest_version(change["before"], change["after"])
    list_item = f"- {entry['kind']} **{_escape_field(get_entry_name(entry))}**"
    description = _describe_new_entry(entry) if change["action"] == "added" else _describe_modification(change)
    if description:
        list_item += f": {_escape_field(description, _MAX_DESCRIPTION_LENGTH)}"
    names = [parse_author_name(change["author"]), change["agent"]]
    attribution = " via ".join(_escape_field(name, _MAX_AUTHOR_LENGTH) for name in names if name)
    if attribution:
        list_item += f" <sub>{attribution}</sub>"
    return list_item


def _describe_new_entry(entry: Entry) -> str:
    if entry["kind"] == "failure":
        clauses = _list_failure_clauses(entry)
    else:
        clauses = [truncate_to_line(get_entry_body(entry), _MAX_FIELD_LENGTH)]
    if entry["kind"] in ("failure", "constraint"):
        clauses += list_enforcement_clauses(entry)
    elif entry["paths"]:
        clauses.append(f"in {', '.join(entry['paths'])}")
    return "; ".join(clause for clause in clauses if clause)


def _list_failure_clauses(failure: Failure) -> list[str]:
    clauses = [
        f"rejected {failure['repeat_count']}× by {failure['rejected_by']}",
        truncate_to_line(failure["reason"], _MAX_FIELD_LENGTH),
    ]
    if failure["alternatives"]:
        clauses.append(f"instead {', '.join(failure['alternatives'])}")
    if failure["match"]:
        clauses.append(f"matches {', '.join(failure['match'])}")
    return clauses


def _describe_modification(change: Change) -> str:
    description = "; ".join(change["details"])
    reason = _find_new_rejection_reason(change["before"], change["after"])
    if reason and reason not in description:
        description += f"; because: {reason}"
    return description


def _find_new_rejection_reason(before: Entry | None, after: Entry | None) -> str:
    """Return the reason of the last rejection that only `after` has, or an empty string."""
    if not before or not after or after["kind"] != "failure":
        return ""
    old_rejections = get_field(before, "rejections", [])
    for rejection in reversed(after["rejections"]):
        if rejection not in old_rejections:
            return rejection["reason"]
    return ""


def _render_diagram(failures: list[Failure]) -> str:
    truncated_failures = []
    for failure in failures:
        truncated_failure = failure.copy()
        truncated_failure["alternatives"] = failure["alternatives"][:_MAX_DIAGRAM_ALTERNATIVES]
        truncated_failure["related"] = failure["related"][:_MAX_DIAGRAM_RELATED_NAMES]
        truncated_failures.append(truncated_failure)
    return f"```mermaid\n{format_mermaid(build_failure_graph(truncated_failures))}\n```"
