"""Fit lines and lists into a token budget."""

lazy from collections.abc import Sequence

from mindsave_git.util.text import escape_for_prompt
from mindsave_git.util.tokens import MAX_CHARACTERS_PER_TOKEN, estimate_token_count, truncate_to_tokens

_MAX_ITEM_LENGTH = 300
_TRUNCATION_FACTOR = 0.95


def count_line_tokens(lines: Sequence[str]) -> int:
    """Count one token for each line break."""
    return sum(estimate_token_count(line) + 1 for line in lines)


def escape_within_budget(text: str, token_budget: int) -> str:
    """Escape no more of `text` than `token_budget` could span. The result may still exceed the budget."""
    return escape_for_prompt(text, MAX_CHARACTERS_PER_TOKEN * token_budget)


def truncate_lines_to_budget(lines: list[str], token_budget: int) -> list[str]:
    """Keep short lines whole, and truncate long lines to equal shares of the remaining budget."""
    truncated_lines = {}
    for position, line in enumerate(sorted(lines, key=estimate_token_count)):
        line_budget = token_budget // (len(lines) - position) - 1
        truncated_line = truncate_to_tokens(line, line_budget)
        truncated_lines[line] = truncated_line
        if truncated_line:
            token_budget -= count_line_tokens([truncated_line])
    return [truncated_lines[line] for line in lines if truncated_lines[line]]


def truncate_middle_to_tokens(text: str, token_budget: int) -> str:
    """Keep the start and the end of `text`, because a reply starts with its result and ends with what remains."""
    text_tokens = estimate_token_count(text)
    if text_tokens <= token_budget:
        return text
    part_length = len(text) * token_budget // text_tokens // 2
    while part_length:
        truncated_text = f"{text[:part_length]} … {text[-part_length:]}"
        if estimate_token_count(truncated_text) <= token_budget:
            return truncated_text
        part_length = int(part_length * _TRUNCATION_FACTOR)
    return ""


def format_item_list(label: str, items: list[str], token_budget: int) -> str:
    """Format `<label> a, b, and 3 more`, with as many `items` as fit."""
    parts = []
    remaining_tokens = token_budget - estimate_token_count(f"{label} and {len(items)} more")
    for item in items:
        escaped_item = escape_for_prompt(item, _MAX_ITEM_LENGTH)
        remaining_tokens -= estimate_token_count(f" {escaped_item},")
        if remaining_tokens < 0:
            break
        parts.append(escaped_item)
    omitted_count = len(items) - len(parts)
    if omitted_count:
        parts.append(f"and {omitted_count} more" if parts else f"{omitted_count} more")
    return truncate_to_tokens(f"{label} {', '.join(parts)}", token_budget)
