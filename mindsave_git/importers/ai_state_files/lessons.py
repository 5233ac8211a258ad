"""Parse a section with lines such as `**Error**: ...` and `**Fix**: ...` as a lesson."""

from mindsave_git.importers.ai_state_files.headings import parse_labeled_line, resolve_heading_key
from mindsave_git.importers.ai_state_files.records import Record
from mindsave_git.importers.dates import parse_timestamp
from mindsave_git.importers.markdown_parser import Section
from mindsave_git.importers.result import ParseResult

# In the order in which the working copy writes them.
LESSON_FIELDS_BY_LABEL_KEY = {
    "goal": "task",
    "error": "error",
    "root_cause": "root_cause",
    "fix": "fix",
    "lesson": "lesson",
}
# The indentation of the second and later lines of a value.
CONTINUATION_INDENT = "    "

# Some files end each lesson with a thematic break.
_LESSON_SEPARATOR = "\n\n---"


def extract_lesson(section: Section, file_name: str, result: ParseResult) -> Record | None:
    """Remove the lesson from `section` and return it. Return None if the section names no error.

    The heading is the lesson's date, or else a prefix of its `task`. An ambiguous date is reported in `result`.
    """
    preamble_lines, lines_by_field = _split_labeled_values(section)
    fields = {}
    for field in LESSON_FIELDS_BY_LABEL_KEY.values():
        value = "\n".join(lines_by_field.get(field, ()))
        fields[field] = value.strip().removesuffix(_LESSON_SEPARATOR)
    if not fields["error"]:
        return None
    section.lines_by_index = preamble_lines
    created = parse_timestamp(section.title, file_name, result)
    if created:
        fields["created"] = created
    elif section.title and not resolve_heading_key(section.title):
        fields["task"] = f"{section.title}: {fields['task']}" if fields["task"] else section.title
    return Record("lesson", fields, section.line_index)


def _split_labeled_values(section: Section) -> tuple[dict[int, str], dict[str, list[str]]]:
    """Return the lines before the first label by index, and the lines of each value. A value ends at the next label."""
    preamble_lines = {}
    lines_by_field: dict[str, list[str]] = {}
    current_field = None
    for line_index, line in section.lines_by_index.items():
        label_key, value = parse_labeled_line(line)
        if label_key in LESSON_FIELDS_BY_LABEL_KEY and line_index not in section.code_line_indexes:
            current_field = LESSON_FIELDS_BY_LABEL_KEY[label_key]
            lines_by_field.setdefault(current_field, []).append(value)
        elif current_field:
            lines_by_field[current_field].append(line.removeprefix(CONTINUATION_INDENT))
        else:
            preamble_lines[line_index] = line
    return preamble_lines, lines_by_field
