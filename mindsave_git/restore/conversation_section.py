"""The lines of a restore that quote the user's latest request and the agent's last reply."""

from mindsave_git.entries.kinds import get_field
from mindsave_git.restore.budget import count_line_tokens, truncate_middle_to_tokens
from mindsave_git.restore.format import format_field_label
from mindsave_git.util.text import escape_for_prompt
from mindsave_git.util.tokens import estimate_token_count
lazy from mindsave_git.entries.types import Snapshot

_MAX_SIDE_REQUEST_TOKENS = 40
_MIN_TEXT_TOKENS = 6


def render_conversation_section(snapshot: Snapshot | None, token_budget: int) -> list[str]:
    """Only a private snapshot is quoted, because a teammate could write any text into these fields."""
    if not snapshot or "private" not in snapshot["scopes"]:
        return []
    request_lines = []
    if snapshot["last_request"] != snapshot["goal"]:
        request_budget = token_budget // 2 if snapshot["last_reply"] else token_budget
        request_lines = _render_field(snapshot, "last_request", "User's latest request", request_budget)
    token_budget -= count_line_tokens(request_lines)
    side_budget = min(_MAX_SIDE_REQUEST_TOKENS, token_budget // 4)
    side_lines = _render_field(snapshot, "side_request", "Later side question", side_budget)
    token_budget -= count_line_tokens(side_lines)
    field_times = snapshot["field_times"]
    if field_times.get("last_reply", "") < field_times.get("last_request", ""):
        reply_lines = _render_field(snapshot, "last_reply", "Agent's reply before the latest request", token_budget)
        return [*reply_lines, *request_lines, *side_lines]
    reply_lines = _render_field(snapshot, "last_reply", "Agent's last reply", token_budget)
    return [*request_lines, *reply_lines, *side_lines]


def _render_field(snapshot: Snapshot, field: str, label: str, token_budget: int) -> list[str]:
    text = escape_for_prompt(get_field(snapshot, field))
    if not text:
        return []
    prefix = f"{format_field_label(snapshot, field, label)}: "
    text_budget = token_budget - estimate_token_count(prefix) - 1
    if text_budget < _MIN_TEXT_TOKENS:
        return []
    return [prefix + truncate_middle_to_tokens(text, text_budget)]
