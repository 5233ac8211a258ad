"""Import the snapshots and tool logs in MindSave's `.mindsave/` directory. Its index file is unreliable and unused."""

import json
import re

from mindsave_git.entries.document import DocumentModel, convert_to_snake_case
from mindsave_git.entries.kinds import STEP_CATEGORY
from mindsave_git.entries.types import Fields
from mindsave_git.errors import ParseError
from mindsave_git.importers.dates import parse_timestamp
from mindsave_git.importers.markdown_notes import add_section_note
from mindsave_git.importers.markdown_parser import Section, split_front_matter
from mindsave_git.importers.placeholders import parse_filled_sections
from mindsave_git.importers.redaction import Redactor
from mindsave_git.importers.result import ParseResult
from mindsave_git.importers.save_document import add_document_statements
from mindsave_git.records.upsert import create_archived_note_statement
from mindsave_git.util.yaml_text import dump_yaml, parse_user_yaml

# Front matter keys that are either converted to snapshot fields or not worth a note.
_METADATA_KEYS = ("snapshot_id", "created_at", "version", "status", "auto_trigger", "task_goal", "next_steps")
_TOP_LEVEL_KEY = r"""(?m)^["']?([\w -]{1,40})["']?[:：]"""
_MAX_DETECTION_LENGTH = 100_000
_STEPS_HEADING = "completed steps"
_ARCHIVED_HEADINGS = (_STEPS_HEADING, "file changes", "file change summary", "recent tool calls")
_TOOL_CALL_CATEGORY = "tool call"


def is_mindsave_snapshot(text: str) -> bool:
    front_matter, _ = split_front_matter(text)
    keys = {convert_to_snake_case(key) for key in re.findall(_TOP_LEVEL_KEY, front_matter[:_MAX_DETECTION_LENGTH])}
    return "snapshot_id" in keys or "task_goal" in keys or {"goal", "next_action"} <= keys


def parse_mindsave_snapshot(text: str, source: str, result: ParseResult) -> None:
    """Add the front matter as a `save` document, and the sections of the body as notes."""
    front_matter, body = split_front_matter(text)
    _parse_front_matter(front_matter, source, result)
    for section in parse_filled_sections(result.redactor.redact_markdown(body), source, result):
        _parse_body_section(section, source, result)


def _parse_front_matter(front_matter: str, source: str, result: ParseResult) -> None:
    # The newline replaces the opening `---`, so that errors have the line numbers of the file.
    mapping = parse_user_yaml(f"\n{front_matter}", source, result.budget)
    if not isinstance(mapping, dict):
        raise ParseError(f"{source}, line 2: the front matter should be 'key: value' lines. Put ': ' after each key.")
    values = {_normalize_key(key): value for key, value in mapping.items()}
    document = _convert_version_1_keys(values)
    for key in DocumentModel.model_fields:
        if key in values:
            document[key] = values.pop(key)
    created = parse_timestamp(str(values.get("created_at") or ""), source, result)
    add_document_statements(document, source, result, created)
    unknown_values = {key: value for key, value in values.items() if key not in _METADATA_KEYS}
    if unknown_values:
        title = f"Other fields of {source}"
        content = dump_yaml(result.redactor.redact_data(unknown_values))
        result.add_statement({"kind": "note", "title": title, "content": content, "category": source})


def _normalize_key(key: str) -> str:
    """Accept `Next Action` for `next_action`. An unknown key becomes text in a note, so its words are not joined."""
    field = convert_to_snake_case(key)
    is_known = field in DocumentModel.model_fields or field in _METADATA_KEYS
    return field if is_known else key.lower()


def _convert_version_1_keys(values: Fields) -> Fields:
    """Return the document keys that correspond to `task_goal`, `next_steps` and `status`."""
    next_action = values.get("next_steps")
    if isinstance(next_action, list):
        next_action = "; ".join(map(str, next_action))
    is_done = str(values.get("status")).lower() in ("completed", "done")
    document = {"goal": values.get("task_goal"), "next_action": next_action, "done": is_done}
    return {key: value for key, value in document.items() if value}


def _parse_body_section(section: Section, source: str, result: ParseResult) -> None:
    heading = section.title.lower()
    if heading == _STEPS_HEADING:
        for item in section.items:
            section.remove_item(item)
            result.add_statement(create_archived_note_statement(item.full_text, STEP_CATEGORY))
    if heading in _ARCHIVED_HEADINGS and section.text:
        statement = create_archived_note_statement(section.title, category=heading)
        result.add_statement({**statement, "content": section.text})
    else:
        add_section_note(section, source, result)


def is_tool_log_path(relative_path: str) -> bool:
    return relative_path.lower().endswith(".jsonl") and "tool_logs/" in relative_path


def parse_tool_log(text: str, source: str, result: ParseResult) -> None:
    """Add an archived note for each JSON line."""
    result.budget.add_lines(text)
    result.budget.add_json_text(text)
    for line_number, line in enumerate(text.split("\n"), 1):
        if not line.strip():
            continue
        summary = _summarize_tool_call(line, result.redactor)
        if summary is None:
            result.add_skipped("parse_error", f"{source}, line {line_number}: not a JSON object")
        elif summary:
            result.add_statement(create_archived_note_statement(summary, _TOOL_CALL_CATEGORY))


def _summarize_tool_call(line: str, redactor: Redactor) -> str | None:
    """Join the values other than the timestamp. Return None if `line` is not a JSON object."""
    try:
        tool_call = json.loads(line)
        if not isinstance(tool_call, dict):
            return None
        tool_call.pop("timestamp", None)
        return " ".join(map(str, redactor.redact_data(tool_call).values()))
    except ValueError, RecursionError:
        return None
