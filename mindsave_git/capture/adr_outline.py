"""Split an architecture decision record (ADR) into sections. Records mark them with headings or with `Label:` lines."""

import re
from typing import NamedTuple

from mindsave_git.util.text import blank_lines

OPTION_ROLES = ("rejected", "alternatives", "options")

# A longer line is cut, which bounds the cost of every pattern that is matched against it.
_MAX_LINE_LENGTH = 1000
_MAX_SECTION_COUNT = 200
_LABEL_LEVEL = 7
_MIN_WRAPPED_LINE_LENGTH = 50
_CONTINUATION = r"[a-z`(]|\s+(?!\d+[.)] )[\w`(\"]"
_UNDERLINE_CHARACTERS = "=-~^"
_HIDDEN_TEXT = r"(?ms)<!--.*?(?:-->|\Z)|^[ \t]*+(?P<fence>```|~~~(?!~)).*?(?:^[ \t]*+(?P=fence)|\Z)"
_HEADING = r" {0,3}(#{1,6}|={1,6}(?= ))\s*(.+)"
_LABEL = r"(?:[-*+>|] +)?([^:：|]{1,40})(?:[:：|](.*))?"
_SECTION_NUMBER = r"^\W*(?:(?:\d+(?:\.\d+)*|[一二三四五六七八九十])[.、)）]? *)?"
_OPTIONS = r"(?:options?|alternatives?|approaches|solutions)"
_CHINESE_OPTIONS = r"(?:方案|选项)(?:对比|比较|分析)?"
_TITLE_PATTERNS_BY_ROLE = {
    "status": r"status|(?:决策|当前)?状态",
    "decision": r"(?:the |final )?decision(?: outcome)?|outcome|chosen (?:option|solution)|"
    r"(?:最终)?(?:决策|决定|结论)(?:结果|内容)?",
    # These sections list only the options that were not chosen.
    "rejected": rf"(?:rejected|discarded|other) {_OPTIONS}(?: considered)?|{_OPTIONS} (?:considered and )?rejected|"
    rf"(?:被|已)?(?:否决|拒绝|放弃|未采[用纳]|其他)的?(?:备选|替代)?{_CHINESE_OPTIONS}",
    # These may also list the chosen option.
    "alternatives": r"(?:considered )?alternatives?(?: options| approaches| solutions)?(?: considered)?|"
    rf"(?:考虑过?的)?(?:备选|替代){_CHINESE_OPTIONS}",
    # These list the chosen option too.
    "options": rf"(?:considered |evaluated )?options(?: considered| evaluated)?|"
    rf"(?:考虑过?的|候选|可选){_CHINESE_OPTIONS}|方案对比|选项",
    "other": r"context.*|consequences|rationale|date|deciders|references|links|related.*|notes|"
    r"背景|后果|影响|日期|参考",
}


class Section(NamedTuple):
    """`inline_text` follows the label on the line `line_index`. `role` is "" for a heading with an unknown `title`."""

    title: str
    role: str
    level: int
    line_index: int
    inline_text: str


class Outline:
    def __init__(self, text: str) -> None:
        visible_text = re.sub(_HIDDEN_TEXT, lambda match: blank_lines(match[0]), text)
        self.lines = [line[:_MAX_LINE_LENGTH].rstrip() for line in visible_text.split("\n")]
        self.sections: list[Section] = []
        self._front_matter_end = 0
        if self.lines[0] == "---" and "---" in self.lines[1:]:
            self._front_matter_end = self.lines.index("---", 1)
        self._join_wrapped_lines()
        for line_index in range(len(self.lines)):
            section = self._parse_heading(line_index) or self._parse_label(line_index)
            if section:
                self.sections.append(section)
            if len(self.sections) == _MAX_SECTION_COUNT:
                break

    def list_headings(self) -> list[Section]:
        return [section for section in self.sections if section.level < _LABEL_LEVEL]

    def find_sections(self, *roles: str) -> list[Section]:
        return [section for section in self.sections if section.role in roles]

    def get_body_range(self, section: Section) -> range:
        """Return the indexes of the lines after the title of `section`, with its subsections."""
        for later_section in self.sections:
            if later_section.line_index > section.line_index and later_section.level <= section.level:
                return range(section.line_index + 1, later_section.line_index)
        return range(section.line_index + 1, len(self.lines))

    def list_text_lines(self, section: Section) -> list[str]:
        """Return the lines of `section` that have words, without markup."""
        lines = [section.inline_text, *(self.lines[index] for index in self.get_body_range(section))]
        return [strip_markup(line) for line in lines if re.search(r"\w", line)]

    def _join_wrapped_lines(self) -> None:
        """Move each continuation line to the end of the line before it, and leave it blank."""
        for line_index in range(len(self.lines) - 1, self._front_matter_end, -1):
            previous_line = self.lines[line_index - 1]
            line = self.lines[line_index]
            is_wrapped = len(previous_line) >= _MIN_WRAPPED_LINE_LENGTH and not previous_line.startswith(("#", "|"))
            if is_wrapped and re.match(_CONTINUATION, line):
                self.lines[line_index - 1] = f"{previous_line} {line.strip()}"[:_MAX_LINE_LENGTH]
                self.lines[line_index] = ""

    def _parse_heading(self, line_index: int) -> Section | None:
        line = self.lines[line_index]
        if line_index < self._front_matter_end:
            return None
        underline = "".join(self.lines[line_index + 1 : line_index + 2])
        if match := re.fullmatch(_HEADING, line):
            level = len(match[1])
            title = strip_markup(match[2].rstrip("#"))
        elif line[:1].isalnum() and re.fullmatch(rf"([{re.escape(_UNDERLINE_CHARACTERS)}])\1\1+", underline):
            level = _UNDERLINE_CHARACTERS.index(underline[0]) + 1
            title = strip_markup(line)
        else:
            return None
        label, inline_text = [*re.split(r"[:：]", title, maxsplit=1), ""][:2]
        return Section(title, _classify_title(label), level, line_index, inline_text.strip())

    def _parse_label(self, line_index: int) -> Section | None:
        line = self.lines[line_index]
        match = re.fullmatch(_LABEL, line.replace("**", ""))
        if not match or line.startswith((" ", "\t")):
            return None
        role = _classify_title(strip_markup(match[1]))
        if not role or (line.startswith("|") and role != "status"):
            return None
        return Section(match[1], role, _LABEL_LEVEL, line_index, (match[2] or "").strip(" |"))


def _classify_title(title: str) -> str:
    normalized_title = re.sub(r"[(（].*", "", re.sub(_SECTION_NUMBER, "", title)).strip().lower()
    for role, pattern in _TITLE_PATTERNS_BY_ROLE.items():
        if re.fullmatch(pattern, normalized_title):
            return role
    return ""


def strip_markup(line: str) -> str:
    """Remove the list marker, emphasis and link targets."""
    line = re.sub(r"^\s*(?:[-*+>]\s+|\d+[.)]\s+|\d+、)", "", line)
    line = re.sub(r"\[([^\[\]]*)\]\([^()]*\)", r"\1", line)
    return re.sub(r"\*+|~~|(?<!\w)_+|(?<!_)_++(?!\w)", "", line).strip()
