"""Parse a Markdown file by its role. Text that becomes no other entry becomes one note per section."""

import re

from mindsave_git.entries.types import Fields
from mindsave_git.importers.agent_files.active_context import extract_snapshot
from mindsave_git.importers.agent_files.constraints import extract_constraints, parse_rule_paths
from mindsave_git.importers.agent_files.decisions import extract_decisions, find_outdated_sections
from mindsave_git.importers.agent_files.lessons import extract_lessons
from mindsave_git.importers.agent_files.passages import get_section_topic
from mindsave_git.importers.agent_files.roles import AgentFileRole
from mindsave_git.importers.ai_state_files.syntax import normalize_markup
from mindsave_git.importers.annotations import find_scope_label
from mindsave_git.importers.generated_text import remove_generated_instructions
from mindsave_git.importers.markdown_notes import add_section_note, parse_markdown_notes
from mindsave_git.importers.markdown_parser import Section, split_front_matter
from mindsave_git.importers.placeholders import parse_filled_sections
from mindsave_git.importers.residue import is_placeholder_value, remove_residue
from mindsave_git.importers.result import ParseResult
from mindsave_git.util.input_budget import RECORD_COST

# A longer file is imported as notes, whatever its role.
MAX_AGENT_FILE_LENGTH = 2**18

_DESCRIPTION = r"(?m)^description: *\S"


def parse_agent_file(text: str, source: str, role: AgentFileRole | None, result: ParseResult) -> None:
    """Add the statements of the unredacted `text`, without the instructions that `init` or `export` wrote."""
    user_text = remove_generated_instructions(text)
    if user_text != text:
        result.add_skipped("generated", f"{source}: the instructions that git mindsave wrote")
        if not split_front_matter(user_text)[1].strip():
            user_text = ""
    skipped_count = len(result.skipped)
    is_converted = len(text) <= MAX_AGENT_FILE_LENGTH
    if role and is_converted:
        _add_typed_statements(user_text, source, role, result)
    else:
        parse_markdown_notes(user_text, source, result)
    if is_converted and (role or user_text != text or "<!--" in text or len(result.skipped) > skipped_count):
        result.converted_texts[source] = result.redactor.redact_markdown(text)


def _add_typed_statements(text: str, source: str, role: AgentFileRole, result: ParseResult) -> None:
    front_matter, body = split_front_matter(result.redactor.redact_markdown(normalize_markup(text)))
    sections = parse_filled_sections(body, source, result)
    result.budget.add_cost(body.count("\n") * RECORD_COST)
    if role != "rules":
        for section in sections:
            remove_residue(section, is_placeholder_value)
    # A section with a scope label stays a note, which keeps the label.
    unlabeled_sections = [section for section in sections if not _has_scope_label(section)]
    line_counts = [len(section.lines_by_index) for section in sections]
    for statement in _extract_statements(unlabeled_sections, role, parse_rule_paths(front_matter)):
        result.add_statement(statement)
    for section, line_count in zip(sections, line_counts, strict=True):
        is_unchanged = len(section.lines_by_index) == line_count and not section.is_template
        if is_unchanged or _has_body_text(section):
            add_section_note(section, source, result)
    if front_matter and (role != "rules" or re.search(_DESCRIPTION, front_matter)):
        parse_markdown_notes(f"---\n{front_matter}\n---\n", source, result)


def _has_scope_label(section: Section) -> bool:
    return bool(find_scope_label(section.title, section.text, *(ancestor.title for ancestor in section.ancestors)))


def _has_body_text(section: Section) -> bool:
    """Return whether `section` has more than separators and the introductions of extracted lists."""
    lines = [line.strip(" *-_") for line in section.lines_by_index.values()]
    return any(line and not line.endswith((":", "：")) for line in lines)


def _extract_statements(sections: list[Section], role: AgentFileRole, paths: list[str]) -> list[Fields]:
    statements = extract_snapshot(sections) if role == "context" else []
    outdated_indexes = find_outdated_sections(sections)
    for section in sections:
        topic = get_section_topic(section)
        if role == "lessons" or topic == "lesson":
            statements += extract_lessons(section)
            continue
        is_outdated = any(scope.line_index in outdated_indexes for scope in (section, *section.ancestors))
        if not is_outdated and (role != "rules" or topic == "decision"):
            statements += extract_decisions(section, is_decision_log=role == "decisions")
        statements += extract_constraints(section, role == "rules", paths)
    return statements
