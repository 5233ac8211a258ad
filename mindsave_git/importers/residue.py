"""Recognize what a template leaves behind: comments, prompts in brackets, boilerplate and empty-list markers."""

import re
import unicodedata
from collections.abc import Callable

from mindsave_git.importers.markdown_parser import Section

_MAX_RESIDUE_LENGTH = 300
_LIST_PREFIX = r"^[\s>]*(?:(?:[-*+]|\d+[.)])(?:\s+|$))?(?:\[[ x]\]\s)?"
_DECORATION = " \t*_()[].。!"
_EMPTY_MARKER = (
    r"(?:none|nothing|n/a|tbd|tba|empty)(?: (?:yet|currently|so far|for now|at (?:this time|the moment|present)"
    r"|identified|known|recorded|noted))*|(?:currently|so far) none"
    r"|to be (?:determined|defined|filled(?: in)?|added|documented|decided|updated)"
    r"|no (?:(?:known|current|active|open|major) )?(?:blockers|issues|decisions|entries|items|tasks|lessons)"
    r"(?: (?:yet|currently|identified|recorded|at this time))*"
    r"|(?:目前|当前|暂时)?(?:暂无|无|没有)(?:阻塞项?|问题|内容|记录)?|待补充|待填写|待定|待更新|待添加|初始为空"
)
_BRACKETED_PROMPT = (
    r"\[(?:(?:describe|list|add|insert|enter|explain|brief|briefly|what|why|how|which|your|to be|additional"
    r"|e\.g\.|placeholder|todo|tbd)\b|请|描述|列出|填写|在此|简要|待)[^\[\]]*\]\.?"
    r"|\[[a-z]+(?: [a-z/]+)* (?:\d|name|title|description|here|considered|decision)\]"
    r"|\[(?:date|name|title|description)\]"
)
_BOILERPLATE = (
    r"this file (?:tracks the project's (?:current status|progress)|records architectural and implementation decisions"
    r"|documents recurring patterns and standards|provides a high-level overview of the project)[^.]*\.?"
    r"(?: (?:initially it is based|this file is intended)[^\n]*)?"
    r"|it is optional, but recommended to be updated as the project evolves\."
    r"|[\[\]\dymdhs: -]+ - log of updates made[a-z ]*\.?|\[?yyyy-mm-dd[hms: ]*\]?(?: - (?:\[[^\]]*\]|decision:.*))?"
)
# `[Feature / Bug fix]` or `{{DATE}}`, but not a list such as `[a, b]` or a timestamp.
_PLACEHOLDER_VALUE = r"`?(?:\[[^\W\d][^\[\],]*\]|\{\{\w+\}\})`?"
_LABEL = r"^[^:]{1,30}:"
_ELLIPSIS = r"\.{3,}|。{3,}"
# A code span is matched so that a comment inside it is kept.
_CODE_SPAN_OR_COMMENT = r"(?s)(?P<code>`[^`\n]*`)|<!--(?:(?!<!--).)*?-->"
_CANDIDATE_LINE = re.compile(
    r"(?i)[\[［…。无没待空]|\.\.\.|\b(?:no|none|nothing|n/a|tb[da]|empty|to be|this file|optional|log of|yyyy)\b"
    r"|^\s*(?:[-*+]|\d+\.)\s*$"
)


def is_empty_marker(text: str) -> bool:
    """Return whether `text` only says that there is nothing, as `None`, `N/A` and `暂无` do."""
    normalized_text = unicodedata.normalize("NFKC", text[:_MAX_RESIDUE_LENGTH]).casefold()
    return bool(re.fullmatch(_EMPTY_MARKER, normalized_text.strip(_DECORATION)))


def is_residue_line(line: str) -> bool:
    """Return whether `line` is a bare list marker, an ellipsis, boilerplate or a prompt in brackets."""
    if len(line) > _MAX_RESIDUE_LENGTH or not _CANDIDATE_LINE.search(line):
        return False
    text = _remove_markup(line)
    if not text or re.fullmatch(_BOILERPLATE, text):
        return True
    value = re.sub(_LABEL, "", text).strip()
    return any(re.fullmatch(f"{_BRACKETED_PROMPT}|{_ELLIPSIS}", part) for part in (text, value))


def is_placeholder_value(line: str) -> bool:
    """Return whether `line` is `[any text]` or `Label: [any text]`. Only in a memory bank is that always unfilled."""
    value = re.sub(_LABEL, "", _remove_markup(line[:_MAX_RESIDUE_LENGTH])).strip()
    return bool(re.fullmatch(_PLACEHOLDER_VALUE, value)) or is_residue_line(line)


def _remove_markup(line: str) -> str:
    text = unicodedata.normalize("NFKC", line).casefold()
    return re.sub(_LIST_PREFIX, "", text).replace("**", "").strip(" \t_*")


def remove_residue(section: Section, is_residue: Callable[[str], bool] = is_residue_line) -> None:
    """Remove the residue lines outside code blocks, and the empty markers if `section` has no other text."""
    original_line_count = len(section.lines_by_index)
    prose_lines = {
        index: line for index, line in section.lines_by_index.items() if index not in section.code_line_indexes
    }
    for line_index, line in prose_lines.items():
        item = section.items_by_index.get(line_index)
        if is_residue(line) and (not item or all(map(is_residue, item.details.splitlines()))):
            del section.lines_by_index[line_index]
            section.items_by_index.pop(line_index, None)
    text = section.text
    if text and not section.code_line_indexes and all(map(_is_empty_marker_line, text.split("\n"))):
        section.lines_by_index = {}
        section.items_by_index = {}
    if len(section.lines_by_index) < original_line_count:
        section.is_template = True


def _is_empty_marker_line(line: str) -> bool:
    return not line.strip() or is_empty_marker(re.sub(_LIST_PREFIX, "", line))


def remove_comments(text: str, code_line_indexes: set[int]) -> str:
    """Remove the HTML comments outside code. Line indexes do not change."""
    line_index = 0
    counted_offset = 0

    def replace_comment(match: re.Match[str]) -> str:
        nonlocal line_index, counted_offset
        line_index += text.count("\n", counted_offset, match.start())
        counted_offset = match.start()
        if match["code"] or line_index in code_line_indexes:
            return match[0]
        return "\n" * match[0].count("\n")

    return re.sub(_CODE_SPAN_OR_COMMENT, replace_comment, text)
