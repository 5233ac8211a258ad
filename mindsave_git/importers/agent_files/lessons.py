"""Extract the lessons from a section of a memory bank."""

import re

from mindsave_git.entries.types import Fields
from mindsave_git.importers.agent_files.passages import Passage, list_passages, remove_passage
from mindsave_git.importers.markdown_parser import Section
from mindsave_git.importers.residue import is_empty_marker

_LABEL_PATTERNS = {
    "error": r"error|problem|issue|symptom|mistake|错误|问题|现象",
    "root_cause": r"(?:root )?cause|根因|(?:根本)?原因",
    "fix": r"fix|solution|resolution|workaround|解决(?:方案|方法)?|修复",
    "lesson": r"lesson(?: learned)?|takeaway|prevention|(?:经验)?教训",
}


def extract_lessons(section: Section) -> list[Fields]:
    """Remove the lessons from `section`: groups of `Problem:` and `Fix:` lines, or else one for each list item."""
    passages = list_passages(section)
    if any(_split_field(passage)[0] in ("error", "fix") for passage in passages):
        return _extract_labeled_lessons(section, passages)
    statements: list[Fields] = []
    for passage in passages:
        if (passage.is_item or passage.timestamp) and not is_empty_marker(passage.text):
            remove_passage(section, passage)
            text = f"{passage.introduction}: {passage.text}" if passage.introduction else passage.text
            statements.append({"kind": "lesson", "error": text})
    return statements


def _extract_labeled_lessons(section: Section, passages: list[Passage]) -> list[Fields]:
    statements: list[Fields] = []
    for passage in passages:
        field, value = _split_field(passage)
        if field == "error":
            statements.append({"kind": "lesson", "task": section.title})
        elif field and not statements and section.title:
            statements.append({"kind": "lesson", "error": section.title})
        if field and statements and field not in statements[-1]:
            statements[-1][field] = value
            remove_passage(section, passage)
    return statements


def _split_field(passage: Passage) -> tuple[str, str]:
    """Return the lesson field that the label of `passage` names, or an empty string, and the value."""
    label, value = passage.split_label()
    for field, pattern in _LABEL_PATTERNS.items():
        if re.fullmatch(pattern, label.strip(), re.IGNORECASE):
            return field, value
    return "", value
