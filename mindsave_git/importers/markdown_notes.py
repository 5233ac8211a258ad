"""Import any Markdown as one note per section."""

import re

from mindsave_git.entries.types import Fields
from mindsave_git.importers.annotations import (
    SCOPE_LABEL_KEY,
    find_scope_label,
    remove_generated_comments,
    remove_scope_label,
)
from mindsave_git.importers.markdown_parser import Section, split_front_matter
from mindsave_git.importers.placeholders import parse_filled_sections
from mindsave_git.importers.result import ParseResult
from mindsave_git.util.input_budget import MARKDOWN_STEP_COST, NOTE_COST, compute_value_cost

# The length limit of a title, a tag and a category in `entries.schema`.
MAX_NAME_LENGTH = 2000

_STEPS_PER_ITEM = 5
_MAX_TOPIC_WORD_COUNT = 3
# UTF-8 needs two continuation bytes for each Chinese character, so this allows eight characters.
_MAX_TOPIC_CONTINUATION_BYTES = 16


def parse_markdown_notes(text: str, source: str, result: ParseResult) -> None:
    """Add a note for each section of the unredacted `text`. Front matter becomes a code block in the first note."""
    result.budget.check_expected_cost(_estimate_cost(text))
    front_matter, body = split_front_matter(result.redactor.redact_markdown(remove_generated_comments(text)))
    if front_matter:
        body = f"```yaml\n{front_matter}\n```\n{body}"
    sections = parse_filled_sections(body, source, result)
    sections.reverse()
    while sections:
        # Popping frees the lines of each section once its note exists.
        add_section_note(sections.pop(), source, result)


def _estimate_cost(text: str) -> int:
    """Count the most common markup, so that a file far over the limit is refused before it is parsed."""
    heading_count = text.count("\n#")
    item_count = text.count("\n- ") + text.count("\n* ")
    return compute_value_cost(text) + heading_count * NOTE_COST + item_count * _STEPS_PER_ITEM * MARKDOWN_STEP_COST


def add_section_note(section: Section, source: str, result: ParseResult) -> None:
    """Add `section` as a note, unless it has no text and its heading only names a topic."""
    content = section.text
    if not content and not _has_informative_heading(section):
        return
    title = get_note_title(section, source)
    tags = [ancestor.title[:MAX_NAME_LENGTH] for ancestor in section.ancestors if ancestor.title]
    statement: Fields = {"kind": "note", "title": title, "content": content, "category": source, "tags": tags}
    scope_label = find_scope_label(section.title, content, *tags)
    if scope_label:
        statement[SCOPE_LABEL_KEY] = scope_label
        statement["title"] = remove_scope_label(title) or source
        statement["tags"] = [remove_scope_label(tag) for tag in tags]
    result.add_statement(statement)


def get_note_title(section: Section, source: str) -> str:
    """Return the heading, or `source` for a section without one."""
    return section.title[:MAX_NAME_LENGTH] or source


def _has_informative_heading(section: Section) -> bool:
    """Return whether the heading of a leaf section is a sentence or a `label: value` pair."""
    if section.is_template or section.has_children:
        return False
    title = section.title
    if len(title.split()) > _MAX_TOPIC_WORD_COUNT:
        return True
    if len(title.encode()) - len(title) > _MAX_TOPIC_CONTINUATION_BYTES:
        return True
    return bool(re.search(r"[:：]\s*\S", title))
