"""Extract the decisions from a decision log, or from a section that lists decisions."""

import re

from mindsave_git.entries.types import Fields
from mindsave_git.importers.agent_files.passages import (
    Passage,
    list_passages,
    remove_bold_markers,
    remove_passage,
    split_timestamp,
)
from mindsave_git.importers.agent_files.topics import get_topic
from mindsave_git.importers.markdown_parser import Section
from mindsave_git.importers.residue import is_empty_marker, is_placeholder_value

_DECISION_PREFIX = r"(?i)^(?:decision|adr|dec|决策|决定)(?:内容)?[- #]*\d*\s*(?:[:：]|\s[-–—]\s)\s*"
_NOT_CURRENT_STATUS = (
    r"(?i)(?:status|状态)[\W_]{1,12}(?:superseded|deprecated|rejected|proposed|reverted|已?废弃|已?否决|已被?取代|提议)"
    r"|[(\[](?:superseded|deprecated|rejected|reverted)|^~~"
)
_UNDECIDED_ITEM = r"(?i)[?？]$|^(?:\[ \]|whether\b|consider(?:ing)?\b|need to decide\b|是否|考虑)"
_RATIONALE = r"(?im)^\W*(?:rationale|reason|context|why|理由|原因|背景)\W"


def find_outdated_sections(sections: list[Section]) -> set[int]:
    """Return the line index of each section whose status says that its decision does not apply."""
    line_indexes = set()
    for section in sections:
        lines = [section.title, *(line for line in section.lines_by_index.values() if not line.startswith(" "))]
        if not re.search(_NOT_CURRENT_STATUS, "\n".join(lines)):
            continue
        is_status_section = get_topic(section.title) == "state" and section.ancestors
        line_indexes.add(section.ancestors[-1].line_index if is_status_section else section.line_index)
    return line_indexes


def extract_decisions(section: Section, is_decision_log: bool) -> list[Fields]:
    """Remove the decisions from `section`. Their rationale stays."""
    passages = [passage for passage in list_passages(section) if not re.search(_NOT_CURRENT_STATUS, passage.text)]
    selected_passages = [passage for passage in passages if _is_labeled_decision(passage)]
    if not selected_passages:
        heading_text = _get_heading_decision(section, is_decision_log)
        if heading_text:
            return [{"kind": "decision", "text": heading_text}]
        selected_passages = [passage for passage in passages if _is_listed_decision(section, passage, is_decision_log)]
    statements: list[Fields] = []
    for passage in selected_passages:
        remove_passage(section, passage)
        text = re.sub(_DECISION_PREFIX, "", passage.text)
        if not is_empty_marker(text):
            statements.append({"kind": "decision", "text": text})
    return statements


def _is_labeled_decision(passage: Passage) -> bool:
    return bool(re.match(_DECISION_PREFIX, passage.text)) or get_topic(passage.introduction) == "decision"


def _get_heading_decision(section: Section, is_decision_log: bool) -> str:
    """Return the decision in a heading such as `Decision: use Redis`, or in one that has a rationale below it."""
    _, title = split_timestamp(remove_bold_markers(section.title))
    prefix_match = re.match(_DECISION_PREFIX, title)
    if prefix_match:
        text = title[prefix_match.end() :]
        return "" if is_placeholder_value(text) else text
    has_rationale = is_decision_log and re.search(_RATIONALE, section.text)
    return title if has_rationale and section.level > 1 and not get_topic(title) else ""


def _is_listed_decision(section: Section, passage: Passage, is_decision_log: bool) -> bool:
    label, _ = passage.split_label()
    if get_topic(label) in ("other", "state") or get_topic(passage.introduction):
        return False
    if re.search(_UNDECIDED_ITEM, passage.text):
        return False
    topic = get_topic(section.title)
    if topic == "decision":
        return passage.is_item or bool(passage.timestamp) or section.level > 1
    if topic:
        return False
    if section.ancestors and get_topic(section.ancestors[-1].title) == "decision":
        return passage.is_item
    return is_decision_log and not section.ancestors and (passage.is_item or bool(passage.timestamp))
