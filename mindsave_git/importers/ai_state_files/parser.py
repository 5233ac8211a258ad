"""Parse one `.ai_state/` file into records. Unrecognized text becomes a note."""

from dataclasses import replace

from mindsave_git.entries.kinds import RULE_KINDS, TASK_STATUSES
from mindsave_git.entries.types import Fields
from mindsave_git.importers.ai_state_files.file_roles import get_file_role
from mindsave_git.importers.ai_state_files.headings import resolve_heading_key
from mindsave_git.importers.ai_state_files.layout import split_file
from mindsave_git.importers.ai_state_files.lessons import extract_lesson
from mindsave_git.importers.ai_state_files.records import Record, get_snapshot_record
from mindsave_git.importers.ai_state_files.rules import extract_rules
from mindsave_git.importers.ai_state_files.session import parse_session_file
from mindsave_git.importers.ai_state_files.snapshot import extract_body_fields, extract_heading_field
from mindsave_git.importers.ai_state_files.syntax import normalize_markup, remove_block_quote
from mindsave_git.importers.ai_state_files.tasks import extract_tasks
from mindsave_git.importers.annotations import SCOPE_LABEL_KEY, find_scope_label, remove_scope_label
from mindsave_git.importers.markdown_notes import MAX_NAME_LENGTH, add_section_note, get_note_title
from mindsave_git.importers.markdown_parser import Section, parse_sections
from mindsave_git.importers.placeholders import parse_filled_sections
from mindsave_git.importers.residue import is_empty_marker
from mindsave_git.importers.result import ParseResult
from mindsave_git.util.input_budget import RECORD_COST

# The heading levels in `knowledge.md`.
CATEGORY_HEADING_LEVEL = 2
NOTE_HEADING_LEVEL = 3


def parse_imported_file(text: str, file_name: str, result: ParseResult) -> list[Record]:
    """Parse a file that the working copy did not write, without its unfilled template lines.

    `result` receives the skipped input, and the note statements for informative headings that have no body.
    """
    return _FileParser(file_name, result, is_import=True).parse_text(text)


def parse_working_copy_file(text: str, file_name: str, result: ParseResult) -> list[Record]:
    """Parse a file that the working copy wrote, edited or not. `result` receives the skipped input.

    Placeholders and headings without a body are kept, because they may be the text of stored entries.
    """
    return _FileParser(file_name, result, is_import=False).parse_text(text)


def add_file_statements(text: str, file_name: str, result: ParseResult) -> None:
    """Add the statements of an imported file, which may contain generated text, the user's text, or both."""
    layout = split_file(text, file_name).merge_appended_text()
    generated_records = parse_working_copy_file(layout.generated_text, file_name, result)
    skipped_count = len(result.skipped)
    user_records = parse_imported_file(layout.user_text, file_name, result)
    if "<!--" in layout.user_text or len(result.skipped) > skipped_count:
        result.converted_texts[file_name] = result.redactor.redact_markdown(layout.user_text)
    for record in generated_records + _remove_outdated_snapshot_fields(user_records, generated_records):
        result.add_statement({**record.create_statement(), SCOPE_LABEL_KEY: record.scope_label})


def _remove_outdated_snapshot_fields(user_records: list[Record], generated_records: list[Record]) -> list[Record]:
    """The generated text has a snapshot field only if its value has changed since the user wrote it."""
    generated_fields = get_snapshot_record(generated_records).fields
    for field in generated_fields:
        get_snapshot_record(user_records).fields.pop(field, None)
    return [record for record in user_records if record.fields]


class _FileParser:
    def __init__(self, file_name: str, result: ParseResult, is_import: bool) -> None:
        self._file_name = file_name
        self._role = get_file_role(file_name)
        self._result = result
        self._is_import = is_import
        self._snapshot_fields: Fields = {}
        self._snapshot_label = ""
        # The scope label of each heading and list item that has one.
        self._labels_by_line_index: dict[int, str] = {}

    def parse_text(self, text: str) -> list[Record]:
        if self._role == "session":
            return parse_session_file(text, self._file_name, self._result)
        text = self._result.redactor.redact_markdown(normalize_markup(text))
        has_labels = bool(find_scope_label(text))
        records = []
        for section in self._split_sections(text):
            section_records = self._parse_labeled_section(section) if has_labels else self._parse_section(section)
            self._result.budget.add_cost(len(section_records) * RECORD_COST)
            records += section_records
        if self._is_import:
            self._remove_empty_snapshot_fields()
        if self._snapshot_fields:
            records.append(Record("snapshot", self._snapshot_fields, scope_label=self._snapshot_label))
        return records

    def _remove_empty_snapshot_fields(self) -> None:
        for field, value in list(self._snapshot_fields.items()):
            if isinstance(value, str) and is_empty_marker(value):
                del self._snapshot_fields[field]

    def _parse_labeled_section(self, section: Section) -> list[Record]:
        """A record gets the label of its line, else that of its section, else any label in its text."""
        body_label = find_scope_label(section.text)
        self._extract_labels(section)
        section_label = self._find_section_label(section)
        previous_value_count = self._count_snapshot_values()
        first_statement_index = len(self._result.statements)
        records = []
        for record in self._parse_section(section):
            label = self._labels_by_line_index.get(record.line_index) or section_label
            label = label or find_scope_label(*map(str, record.fields.values()))
            records.append(replace(record, scope_label=label))
        if self._count_snapshot_values() > previous_value_count:
            self._snapshot_label = self._snapshot_label or section_label or body_label
        for statement in self._result.statements[first_statement_index:]:
            statement.setdefault(SCOPE_LABEL_KEY, section_label)
        return records

    def _count_snapshot_values(self) -> int:
        return len(self._snapshot_fields) + len(self._snapshot_fields.get("active_files", ()))

    def _extract_labels(self, section: Section) -> None:
        label = find_scope_label(section.title)
        if label:
            self._labels_by_line_index[section.line_index] = label
            section.title = remove_scope_label(section.title)
        for item in section.items:
            label = find_scope_label(item.text)
            if label:
                self._labels_by_line_index[item.line_index] = label
                section.items_by_index[item.line_index] = replace(item, text=remove_scope_label(item.text))

    def _find_section_label(self, section: Section) -> str:
        """A section inherits from the enclosing ones, except from the title, whose label is that of its own text."""
        for labeled_section in (section, *reversed(section.ancestors)):
            is_applicable = labeled_section.level > 1 or (labeled_section is section and section.level == 1)
            if is_applicable and labeled_section.line_index in self._labels_by_line_index:
                return self._labels_by_line_index[labeled_section.line_index]
        return ""

    def _split_sections(self, text: str) -> list[Section]:
        if self._is_import:
            return parse_filled_sections(text, self._file_name, self._result)
        return parse_sections(text, self._result.budget)

    def _parse_section(self, section: Section) -> list[Record]:
        if self._role == "knowledge":
            return self._parse_knowledge_section(section)
        if self._role == "context" and extract_heading_field(section, self._snapshot_fields):
            return []
        records = self._extract_records(section)
        if self._has_remainder_note(section, records):
            records.append(self._create_remainder_note(section))
        elif self._is_import and not records and not resolve_heading_key(section.title):
            add_section_note(section, self._file_name, self._result)
        return records

    def _extract_records(self, section: Section) -> list[Record]:
        """Remove the recognized content from `section`, and return its tasks, rules or lesson."""
        if self._role == "errors":
            lesson = extract_lesson(section, self._file_name, self._result)
            return [lesson] if lesson else []
        heading_key = resolve_heading_key(section.title)
        if self._role == "tasks" or heading_key in TASK_STATUSES:
            return extract_tasks(section, self._file_name)
        if heading_key in RULE_KINDS:
            return extract_rules(section, heading_key)
        extract_body_fields(section, self._snapshot_fields)
        return []

    def _has_remainder_note(self, section: Section, extracted_records: list[Record]) -> bool:
        """Return whether `section` still has text, or an unknown heading that `extracted_records` do not contain."""
        if section.text:
            return True
        if not section.title or resolve_heading_key(section.title):
            return False
        if extracted_records:
            # A lesson contains its heading, as its date or in its `task`.
            return self._role != "errors"
        return not self._is_import

    def _create_remainder_note(self, section: Section) -> Record:
        """The category is the file name, so that the working copy writes the note back to the same file."""
        tags = []
        if self._is_import:
            # Only the enclosing headings say what an imported note is about.
            titles = [ancestor.title for ancestor in section.ancestors]
            tags = [title[:MAX_NAME_LENGTH] for title in titles if not resolve_heading_key(title)]
        fields = self._create_note_fields(section, category=self._file_name)
        return Record("note", {**fields, "tags": tags}, section.line_index)

    def _parse_knowledge_section(self, section: Section) -> list[Record]:
        if _is_structural_section(section):
            return []
        fields = self._create_note_fields(section, _find_note_category(section))
        return [Record("note", fields, section.line_index)]

    def _create_note_fields(self, section: Section, category: str) -> Fields:
        title = get_note_title(section, self._file_name)
        return {"title": title, "content": remove_block_quote(section.text), "category": category}


def _is_structural_section(section: Section) -> bool:
    """Return whether a section of `knowledge.md` is only the file's title, a category or an unfilled template."""
    if section.text:
        return False
    if section.is_template:
        return True
    if section.level >= NOTE_HEADING_LEVEL:
        return False
    return not section.title or section.has_children or bool(resolve_heading_key(section.title))


def _find_note_category(section: Section) -> str:
    """Return the title of the enclosing category. The heading `Notes` groups the notes that have no category."""
    for ancestor in section.ancestors:
        if ancestor.level == CATEGORY_HEADING_LEVEL and resolve_heading_key(ancestor.title) != "notes":
            return ancestor.title[:MAX_NAME_LENGTH]
    return ""
