"""Remove the unfilled lines of a Markdown template, such as `- {task description}`."""

import re

from mindsave_git.importers.markdown_parser import Section, parse_sections
from mindsave_git.importers.residue import remove_comments, remove_residue
from mindsave_git.importers.result import ParseResult
from mindsave_git.util.input_budget import MARKDOWN_STEP_COST
from mindsave_git.util.text import format_count

_MAX_PLACEHOLDER_LINE_LENGTH = 500
_OPENING_BRACKET = re.compile("[{｛(（]")
# Block quote markers, a list marker and a checkbox.
_LINE_PREFIX = r"^[\s>]*(?:[-*+]|\d+[.)])?\s*(?:\[.\])?\s*"
# `{description}`, but not code such as `${name}`, `{{name}}`, `{"key": 1}` or `{key: 1}`.
_PLACEHOLDER = r"""(?<![$`{])\{(?![\s"'{]|\w+\s*:(?a:(?<=\w:)))[^{}=;\n]{1,120}\}"""
_PLACEHOLDER_TOKEN = "\0"
_LEADING_LABEL = r"^[^\0:：]{1,30}[:：]"
_EMPTY_SECTION_MARKER = (
    r"(?i)[(（](?:初始为空|暂无|待补充|待填写|empty|none yet|nothing yet|to be filled|tbd)[^()（）]{0,80}[)）]"
)


def parse_filled_sections(text: str, source: str, result: ParseResult) -> list[Section]:
    """Return the sections of `text` without unfilled lines, and report their count in `result`."""
    sections = parse_sections(text, result.budget)
    if "<!--" in text:
        code_line_indexes = set[int]().union(*(section.code_line_indexes for section in sections))
        sections = parse_sections(remove_comments(text, code_line_indexes), result.budget)
    removed_line_count = 0
    for section in sections:
        bracket_line_count = sum(map(_has_opening_bracket, section.lines_by_index.values()))
        if bracket_line_count:
            result.budget.add_cost(bracket_line_count * MARKDOWN_STEP_COST)
            removed_line_count += _remove_placeholders(section)
        removed_line_count += _remove_residue_lines(section)
    if removed_line_count:
        message = f"{source}: {format_count(removed_line_count, 'line')} of unfilled template"
        result.add_skipped("unfilled_template", message)
    return sections


def _remove_residue_lines(section: Section) -> int:
    """Return the number of removed lines that have text."""
    original_lines = list(section.lines_by_index.values())
    remove_residue(section)
    return sum(map(bool, original_lines)) - sum(map(bool, section.lines_by_index.values()))


def _remove_placeholders(section: Section) -> int:
    """Return the number of removed lines."""
    original_line_count = len(section.lines_by_index)
    _remove_unfilled_items(section)
    _remove_unfilled_lines(section)
    if len(section.lines_by_index) == original_line_count:
        return 0
    for template_section in (section, *section.ancestors):
        template_section.is_template = True
    if _has_only_block_quotes(section):
        # In a template, block quotes are the instructions for filling it in.
        section.lines_by_index = {}
    return original_line_count - len(section.lines_by_index)


def _remove_unfilled_items(section: Section) -> None:
    """Remove each list item that starts with a placeholder, unless its details are filled in."""
    unfilled_items = [item for item in section.items if is_placeholder_line(section.lines_by_index[item.line_index])]
    for item in unfilled_items:
        if not item.details or "{" in item.details:
            section.remove_item(item)


def _remove_unfilled_lines(section: Section) -> None:
    for line_index, line in list(section.lines_by_index.items()):
        if line_index not in section.code_line_indexes and is_placeholder_line(line):
            del section.lines_by_index[line_index]
            section.items_by_index.pop(line_index, None)


def _has_only_block_quotes(section: Section) -> bool:
    return all(line.lstrip().startswith(">") for line in section.lines_by_index.values() if line.strip())


def _has_opening_bracket(line: str) -> bool:
    return bool(_OPENING_BRACKET.search(line))


def is_placeholder_line(line: str) -> bool:
    """Return whether `line` is `{slot}`, `Label: {slot}`, `{slot} text {slot}` or a marker such as `(none yet)`."""
    if len(line) > _MAX_PLACEHOLDER_LINE_LENGTH:
        return False
    if not _has_opening_bracket(line):
        return False
    text = line.replace("｛", "{").replace("｝", "}")
    text = re.sub(_LINE_PREFIX, "", text).strip()
    masked_text, placeholder_count = re.subn(_PLACEHOLDER, _PLACEHOLDER_TOKEN, text)
    if not placeholder_count:
        return bool(re.fullmatch(_EMPTY_SECTION_MARKER, text.strip("_*")))
    value = re.sub(_LEADING_LABEL, "", masked_text)
    if "/" in value:
        # A path pattern such as `src/{module}/` is content.
        return False
    has_words = re.search(r"[^\W_]", value)
    if not has_words:
        return True
    return placeholder_count > 1 and masked_text.startswith(_PLACEHOLDER_TOKEN)
