"""Split a section into passages: list items and paragraphs, each of which can become one entry."""

import re
from typing import NamedTuple

from mindsave_git.importers.agent_files.topics import get_topic
from mindsave_git.importers.markdown_parser import Section

# A longer passage stays in its note.
MAX_PASSAGE_LENGTH = 600

_ITEM_START = r"\s*(?:[-*+]|\d+[.)])\s+"
_NON_PROSE_LINE = r"\s*(?:[|><]|!\[|[-*_=]{3,}\s*$|$)"
_TIMESTAMP = r"^[\[(]?(?P<timestamp>\d{4}[-/]\d\d[-/]\d\d(?:[ T]\d{1,2}:\d\d(?::\d\d)?)?)[\])]?\s*[-–—:：]*\s*"
_LABEL = r"(?P<label>[^:：`.。,，]{1,40})(?::\s|：)\s*(?P<value>.+)"
_BOLD_HEADING = r"\*\*[^*.。!]{1,40}\*\*"
_SENTENCE_END = (".", "。", "!", "！", ":", "：", "**")


class Passage(NamedTuple):
    line_indexes: list[int]
    text: str  # On one line, without list markers, bold markers and a leading timestamp.
    timestamp: str
    is_item: bool
    introduction: str  # The preceding line that ends with a colon, such as `Never do this:`, without the colon.

    def split_label(self) -> tuple[str, str]:
        """Split `Label: value`. Without a label, return an empty string and the text."""
        match = re.fullmatch(_LABEL, self.text)
        return (match["label"], match["value"]) if match else ("", self.text)


def list_passages(section: Section) -> list[Passage]:
    """Omit the passages that introduce or contain code, because they are incomplete without it."""
    passages = []
    introduction = ""
    previous_line_index = 0
    for line_indexes in _group_lines(section):
        lines = [section.lines_by_index[line_index] for line_index in line_indexes]
        is_item = bool(re.match(_ITEM_START, lines[0]))
        if not section.code_line_indexes.isdisjoint(line_indexes) or sum(map(len, lines)) > MAX_PASSAGE_LENGTH:
            continue
        if not section.code_line_indexes.isdisjoint(range(previous_line_index, line_indexes[0])):
            introduction = ""
        previous_line_index = line_indexes[0]
        timestamp, text = split_timestamp(_join_lines(lines))
        if text.endswith((":", "：")) or re.fullmatch(_BOLD_HEADING, "".join(lines).strip()):
            # A list item does not introduce its siblings.
            introduction = introduction if is_item else text.rstrip(":： ")
            continue
        if text:
            passages.append(Passage(line_indexes, text, timestamp, is_item, introduction))
        if not is_item:
            introduction = ""
    return passages


def split_timestamp(text: str) -> tuple[str, str]:
    """Return the timestamp at the start of `text`, or an empty string, and the text after it."""
    match = re.match(_TIMESTAMP, text)
    return (match["timestamp"], text[match.end() :]) if match else ("", text)


def _group_lines(section: Section) -> list[list[int]]:
    """A list item includes its nested lines. A line that does not end a sentence continues on the next one."""
    item_starts = {}
    for item in section.items:
        item_starts.update(dict.fromkeys(item.line_indexes, item.line_index))
    groups: dict[int, list[int]] = {}
    paragraph_start = None
    for line_index, line in section.lines_by_index.items():
        if line_index in item_starts:
            groups.setdefault(item_starts[line_index], []).append(line_index)
            paragraph_start = None
        elif line_index in section.code_line_indexes or re.match(_NON_PROSE_LINE, line):
            paragraph_start = None
        else:
            if paragraph_start is None or line.startswith("**") or re.match(_TIMESTAMP, line):
                paragraph_start = line_index
            groups.setdefault(paragraph_start, []).append(line_index)
            if line.rstrip().endswith(_SENTENCE_END):
                paragraph_start = None
    return list(groups.values())


def _join_lines(lines: list[str]) -> str:
    text = ""
    for line in lines:
        marker_match = re.match(_ITEM_START, line)
        content = remove_bold_markers(line[marker_match.end() :] if marker_match else line).strip()
        if not content:
            continue
        if text and marker_match and not text.endswith(_SENTENCE_END):
            text += ";"
        text = f"{text} {content}".lstrip()
    return text


def remove_bold_markers(text: str) -> str:
    """Keep the asterisks of code spans and globs."""
    return re.sub(r"(`[^`]*`)|(?<![/*])\*\*(?![/\s*])([^*]+)\*\*", lambda match: match[1] or match[2], text)


def remove_passage(section: Section, passage: Passage) -> None:
    for line_index in passage.line_indexes:
        section.lines_by_index.pop(line_index, None)
        section.items_by_index.pop(line_index, None)


def get_section_topic(section: Section) -> str:
    """Return the topic of the nearest heading that has one."""
    for enclosing_section in (section, *reversed(section.ancestors)):
        topic = get_topic(enclosing_section.title)
        if topic:
            return topic
    return ""
