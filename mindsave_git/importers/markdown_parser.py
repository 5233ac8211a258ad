"""Split Markdown into sections and top-level list items, and keep their source text."""

import re
import textwrap
from dataclasses import dataclass, field

from mindsave_git.importers.markdown_blocks import iter_blocks
from mindsave_git.util.input_budget import MARKDOWN_STEP_COST, InputBudget

_FRONT_MATTER = r"(?s)\s*---[ \t]*\n(?P<front_matter>.*?)\n---[ \t]*(?:\n|\Z)"
_LIST_MARKER = r"^\s*(?:[-*+]|\d+[.)])"


@dataclass(frozen=True, slots=True)
class ListItem:
    line_indexes: range
    text: str  # The first line, without the list marker.
    details: str  # The other lines, dedented.

    @property
    def line_index(self) -> int:
        return self.line_indexes.start

    @property
    def full_text(self) -> str:
        return f"{self.text}\n{self.details}".strip()


@dataclass(slots=True)
class Section:
    """A heading and the lines up to the next heading. A parser removes the lines and items that it consumes."""

    title: str
    level: int
    line_index: int
    ancestors: list[Section]  # The enclosing sections, outermost first.
    lines_by_index: dict[int, str] = field(default_factory=dict)
    items_by_index: dict[int, ListItem] = field(default_factory=dict)
    code_line_indexes: set[int] = field(default_factory=set)
    has_children: bool = False
    is_template: bool = False  # Whether placeholders were removed from this section or from a descendant.

    @property
    def items(self) -> list[ListItem]:
        """A copy, so that a caller can remove items while it iterates."""
        return list(self.items_by_index.values())

    @property
    def text(self) -> str:
        """The lines that no parser has consumed."""
        return "\n".join(self.lines_by_index.values()).strip("\n").rstrip()

    def remove_item(self, item: ListItem) -> None:
        del self.items_by_index[item.line_index]
        for line_index in item.line_indexes:
            self.lines_by_index.pop(line_index, None)


def split_front_matter(text: str) -> tuple[str, str]:
    """Return the front matter, which is empty if `text` has none, and the body."""
    match = re.match(_FRONT_MATTER, text)
    if not match:
        return "", text
    return match["front_matter"], text[match.end() :]


def parse_sections(text: str, budget: InputBudget | None = None) -> list[Section]:
    """Return the sections in order. The first has level 0 and no title, and holds the text before any heading.

    `text` must have LF line endings.
    """
    lines = text.split("\n")
    budget = budget or InputBudget()
    section = Section(title="", level=0, line_index=0, ancestors=[])
    sections = [section]
    body_start = 0
    for block in iter_blocks(lines, budget):
        start = block.line_indexes.start
        if block.heading_level:
            budget.add_section()
            section.lines_by_index = dict(enumerate(lines[body_start:start], body_start))
            section = _create_section(block.heading_text, block.heading_level, start, section)
            sections.append(section)
            body_start = block.line_indexes.stop
        elif block.is_list_item:
            budget.add_cost(MARKDOWN_STEP_COST)
            section.items_by_index[start] = _create_list_item(lines, start, block.line_indexes.stop)
        elif block.is_code:
            section.code_line_indexes.update(block.line_indexes)
    section.lines_by_index = dict(enumerate(lines[body_start:], body_start))
    return sections


def _create_section(heading_text: str, level: int, line_index: int, previous_section: Section) -> Section:
    open_sections = [*previous_section.ancestors, previous_section]
    ancestors = [section for section in open_sections if 0 < section.level < level]
    for ancestor in ancestors:
        ancestor.has_children = True
    title = " ".join(heading_text.split())
    return Section(title, level, line_index, ancestors)


def _create_list_item(lines: list[str], start: int, end: int) -> ListItem:
    text = re.sub(_LIST_MARKER, "", lines[start])
    details = textwrap.dedent("\n".join(lines[start + 1 : end]))
    return ListItem(range(start, end), text.strip(), details.strip())


def is_valid_section_body(text: str) -> bool:
    """Return whether `text` has no heading, and no unclosed block that would contain the heading after it."""
    if text[:1].isalpha() and text.isprintable():
        # One line that starts with a letter is a paragraph. Importing the Markdown parser takes about 30 ms.
        return True
    sections = parse_sections(f"{text}\n\n# end")
    return [section.title for section in sections] == ["", "end"]
