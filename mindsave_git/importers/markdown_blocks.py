"""Find the top-level blocks of a Markdown text. Tokens are large, so only a window of lines is parsed at a time."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.token import Token

from mindsave_git.entries.serialization import MAX_ENTRY_BYTES
from mindsave_git.util.input_budget import MARKDOWN_STEP_COST, InputBudget, InputTooLargeError

MIN_WINDOW_LINE_COUNT = 256

# A token takes about 500 bytes.
_MAX_WINDOW_TOKEN_COUNT = 300_000
_BUDGET_KEY = "budget"
_PLAIN_HEADING = re.compile(r"(#{1,6}) ([^#\0]*)")


class Block(NamedTuple):
    line_indexes: range
    is_list_item: bool = False
    is_code: bool = False
    heading_level: int = 0
    heading_text: str = ""


def _count_parser_step(state: StateBlock, start_line: int, end_line: int, silent: bool) -> bool:
    """A block rule that never matches. The parser tries it first, wherever a block can start or end."""
    state.env[_BUDGET_KEY].add_cost(MARKDOWN_STEP_COST)
    if len(state.tokens) > _MAX_WINDOW_TOKEN_COUNT:
        raise InputTooLargeError(f"a list item or block quote has more than {_MAX_WINDOW_TOKEN_COUNT:,} elements")
    return False


_block_parser = MarkdownIt("commonmark").disable(["inline", "reference", "text_join"])
_block_parser.block.ruler.before("code", "count", _count_parser_step, {"alt": ["paragraph", "blockquote", "list"]})


def iter_blocks(lines: list[str], budget: InputBudget) -> Iterator[Block]:
    """Yield the top-level headings and list items, and the code blocks at any level, in order."""
    window_start = 0
    window_line_count = MIN_WINDOW_LINE_COUNT
    while window_start < len(lines):
        window_end = window_start + window_line_count
        headings = _find_plain_headings(lines[window_start:window_end], window_start)
        if headings is not None and window_end >= len(lines):
            yield from headings
            return
        if headings and len(headings) > 1:
            yield from headings[:-1]
            window_start = headings[-1].line_indexes.start
            continue
        tokens = _parse_window(lines[window_start:window_end], budget)
        if window_end >= len(lines):
            yield from _convert_tokens(tokens, window_start)
            return
        # The last block may continue after the window, so the next window starts with it.
        token_index, line_offset = _find_last_block_start(tokens)
        if not line_offset:
            _check_block_length(lines[window_start:window_end], window_start)
            window_line_count *= 2
            continue
        yield from _convert_tokens(tokens[:token_index], window_start)
        window_start += line_offset
        window_line_count = MIN_WINDOW_LINE_COUNT


def _find_plain_headings(lines: list[str], line_offset: int) -> list[Block] | None:
    """Return the headings if `lines` has only headings and paragraphs, and otherwise None. This avoids the parser."""
    headings = []
    for line_index, line in enumerate(lines, line_offset):
        if not line or line[0].isalpha():
            continue
        match = _PLAIN_HEADING.fullmatch(line)
        if not match:
            return None
        line_indexes = range(line_index, line_index + 1)
        headings.append(Block(line_indexes, heading_level=len(match[1]), heading_text=match[2].strip()))
    return headings


def _check_block_length(block_lines: list[str], line_index: int) -> None:
    if sum(map(len, block_lines)) + len(block_lines) > MAX_ENTRY_BYTES:
        raise InputTooLargeError(f"the block at line {line_index + 1} exceeds {MAX_ENTRY_BYTES // 2**20} MiB")


def _parse_window(lines: list[str], budget: InputBudget) -> list[Token]:
    text = "\n".join(lines)
    # The parser scans each line once, and once more for each block quote that contains it.
    budget.add_cost(len(lines) + 2 * text.count(">"))
    return _block_parser.parse(text, {_BUDGET_KEY: budget})


def _find_last_block_start(tokens: list[Token]) -> tuple[int, int]:
    """Return the token index and the line of the last top-level block or list item. Without one, both are 0."""
    for token_index in reversed(range(len(tokens))):
        token = tokens[token_index]
        if token.map and (token.level == 0 or _is_top_level_item(token)):
            return token_index, token.map[0]
    return 0, 0


def _is_top_level_item(token: Token) -> bool:
    return token.type == "list_item_open" and token.level == 1


def _convert_tokens(tokens: list[Token], line_offset: int) -> Iterator[Block]:
    for token_index, token in enumerate(tokens):
        if not token.map:
            continue
        line_indexes = range(line_offset + token.map[0], line_offset + token.map[1])
        if token.type == "heading_open" and token.level == 0:
            heading_level = int(token.tag.removeprefix("h"))
            yield Block(line_indexes, heading_level=heading_level, heading_text=tokens[token_index + 1].content)
        elif _is_top_level_item(token):
            yield Block(line_indexes, is_list_item=True)
        elif token.type in ("fence", "code_block"):
            yield Block(line_indexes, is_code=True)
