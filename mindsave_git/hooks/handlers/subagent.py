"""At the start of a subagent: give it the rules and the goal, without starting a session."""

from mindsave_git.restore.layout import RestoreLayout
from mindsave_git.restore.render import DEFAULT_TOKEN_BUDGET
from mindsave_git.snapshots.select import find_current_snapshot
from mindsave_git.util.text import escape_for_prompt
lazy from mindsave_git.storage.reader import EntryReader

_MAX_GOAL_LENGTH = 200
_HEADING = "git mindsave: this project's memory also applies to your task."


def render_subagent_context(reader: EntryReader) -> list[str]:
    """Return one message, or none if there is no rule and no goal."""
    snapshot = find_current_snapshot(reader)
    lines = RestoreLayout(reader, snapshot, DEFAULT_TOKEN_BUDGET, (), ()).render_rule_lines()
    if snapshot and snapshot["goal"] and not snapshot["done"]:
        lines.insert(0, f"Goal of the main agent: {escape_for_prompt(snapshot['goal'], _MAX_GOAL_LENGTH)}")
    if not lines:
        return []
    return ["\n".join([_HEADING, *lines])]
