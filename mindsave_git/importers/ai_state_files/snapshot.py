"""Collect the fields of a snapshot from the sections of a context file. The first value of a text field wins."""

import re

from mindsave_git.entries.kinds import SNAPSHOT_TEXT_FIELDS
from mindsave_git.entries.types import Fields
from mindsave_git.importers.ai_state_files.headings import parse_labeled_line, resolve_heading_key
from mindsave_git.importers.ai_state_files.syntax import remove_block_quote
from mindsave_git.importers.markdown_parser import Section
from mindsave_git.util.text import normalize_for_comparison

_FILE_PATH = r"`[^`]+`|\S+"
_TASK_PROGRESS = r"\d+ ?/ ?\d+"


def extract_heading_field(section: Section, snapshot_fields: Fields) -> bool:
    """Return True, and set the field, if `section` is only a heading such as `## Focus: fix the dialog`."""
    label_key, value = parse_labeled_line(section.title)
    if not _is_unset_text_field(label_key, snapshot_fields) or not value or section.text:
        return False
    snapshot_fields[label_key] = value
    return True


def extract_body_fields(section: Section, snapshot_fields: Fields) -> None:
    """Move the values in the body of `section` to `snapshot_fields`."""
    heading_key = resolve_heading_key(section.title)
    if _is_unset_text_field(heading_key, snapshot_fields) and section.text and section.level > 1:
        snapshot_fields[heading_key] = remove_block_quote(section.text)
        section.lines_by_index = {}
    elif heading_key in ("progress", "active_files"):
        _extract_item_fields(section, snapshot_fields, has_file_paths=heading_key == "active_files")


def _extract_item_fields(section: Section, snapshot_fields: Fields, has_file_paths: bool) -> None:
    single_line_items = [item for item in section.items if not item.details]
    for item in single_line_items:
        label_key, value = parse_labeled_line(item.text)
        if has_file_paths and re.fullmatch(_FILE_PATH, item.text):
            snapshot_fields.setdefault("active_files", []).append(item.text.strip("`"))
            section.remove_item(item)
        elif _is_unset_text_field(label_key, snapshot_fields):
            snapshot_fields[label_key] = value
            section.remove_item(item)
        elif label_key == "done" and re.fullmatch(_TASK_PROGRESS, normalize_for_comparison(value)):
            # A count such as `Done: 3/5` is derived from the tasks, so it is not stored.
            section.remove_item(item)


def _is_unset_text_field(key: str, snapshot_fields: Fields) -> bool:
    return key in SNAPSHOT_TEXT_FIELDS and key not in snapshot_fields
