"""Extract a snapshot from the active context of a memory bank."""

import re
from typing import NamedTuple

from mindsave_git.entries.types import Fields
from mindsave_git.importers.agent_files.passages import Passage, get_section_topic, list_passages, remove_passage
from mindsave_git.importers.agent_files.topics import get_topic
from mindsave_git.importers.markdown_parser import Section
from mindsave_git.importers.residue import is_empty_marker

# Further passages stay in the section's note, so that the restore has tokens left for the rules.
_MAX_PASSAGE_COUNTS = {"goal": 2, "state": 3, "next_action": 3, "blocker": 3}
_MAX_FIELD_LENGTH = 300
_MAX_LABEL_WORD_COUNT = 3
_COMPLETED_PREFIX = r"(?i)\[x\]|[✅✔☑✓]|~~"


class _Candidate(NamedTuple):
    section: Section
    passage: Passage
    text: str


def extract_snapshot(sections: list[Section]) -> list[Fields]:
    """Remove the passages that become the goal, state, next action and blocker. Return at most one statement."""
    fields: Fields = {}
    for field, candidates in _collect_candidates(sections).items():
        texts = []
        for candidate in _select_candidates(field, candidates):
            remove_passage(candidate.section, candidate.passage)
            texts.append(candidate.text)
        if texts:
            fields[field] = "; ".join([*(text.rstrip(".。") for text in texts[:-1]), texts[-1]])
    return [{"kind": "snapshot", **fields}] if fields else []


def _collect_candidates(sections: list[Section]) -> dict[str, list[_Candidate]]:
    candidates_by_field: dict[str, list[_Candidate]] = {field: [] for field in _MAX_PASSAGE_COUNTS}
    for section in sections:
        section_topic = get_section_topic(section)
        for passage in list_passages(section):
            field, text = _classify_passage(passage, section_topic)
            if field not in candidates_by_field:
                continue
            if is_empty_marker(text):
                remove_passage(section, passage)
            elif field == "state" or not re.match(_COMPLETED_PREFIX, text):
                candidates_by_field[field].append(_Candidate(section, passage, text.removeprefix("[ ] ")))
    return candidates_by_field


def _classify_passage(passage: Passage, section_topic: str) -> tuple[str, str]:
    """Return the topic of `passage` and its text, without a label that only names the topic."""
    if get_topic(passage.introduction) == "other":
        return "other", passage.text
    label, value = passage.split_label()
    label_topic = get_topic(label) if len(label.split()) <= _MAX_LABEL_WORD_COUNT else ""
    if label_topic:
        return label_topic, value
    return get_topic(passage.introduction) or section_topic, passage.text


def _select_candidates(field: str, candidates: list[_Candidate]) -> list[_Candidate]:
    """In a log with timestamps, prefer the latest entries. Only the latest goal of a log is current."""
    candidates = sorted(candidates, key=lambda candidate: candidate.passage.timestamp, reverse=True)
    if field == "goal" and candidates and candidates[0].passage.timestamp:
        return candidates[:1]
    selected_candidates = candidates[:1]
    for candidate in candidates[1 : _MAX_PASSAGE_COUNTS[field]]:
        total_length = sum(len(selected.text) for selected in (*selected_candidates, candidate))
        if total_length > _MAX_FIELD_LENGTH or candidate.section is not candidates[0].section:
            break
        selected_candidates.append(candidate)
    return selected_candidates
