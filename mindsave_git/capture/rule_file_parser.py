"""Find the instructions in the Markdown text of a rule file, each with its line number."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from mindsave_git.capture.instructions import find_document_instructions
from mindsave_git.capture.rule_file_negation import GENERIC_NEGATION, find_negation, negate_item, normalize_label

# HTML is text to this parser, because rule files wrap ordinary Markdown in tags such as `<rules>`.
_block_parser = MarkdownIt("commonmark", {"html": False}).enable("table").disable(["inline", "text_join"])

_EXAMPLE_LABEL = re.compile(
    r"(?:(?:good|bad|code|usage|for) )?examples?(?: \w+){0,2}|e g|samples?|bad|good|wrong|incorrect|correct"
    r"|before|after|\w{0,4}(?:示例|例子|反例|正例)|例如|错误|正确"
)
# The heading of the instructions that `init` and `export` write.
_GENERATED_LABEL = "memory git mindsave"
_RULE_COLUMN_LABEL = re.compile(r"rules?|constraints?|conventions?|guidelines?|规则|规范|约束|要求")
_POSITIVE_COLUMN_LABEL = re.compile(r"do|do this|do instead|use|use instead|instead|prefer|preferred|推荐|改用|使用")
_COLONS = (":", "：")
_LIST_TYPES = ("bullet_list", "ordered_list")
_CODE_OR_MARKUP = re.compile(r"(`[^`]*`)|\*\*(?=[^\s/*])|(?<=[^\s/*])\*\*|\[([^\[\]]+)\]\([^()]*\)")
_ITEM_MARKER = re.compile(r"^(?:\[[ xX]\]|[•·]|\d+[、）])\s*")
_CONTINUED_LINE_END = re.compile(r"(?:[,，、(]|\b(?:an?|the|and|or|of|to|in|on|for|from|with|use|not|never))$")
_CONTINUATION_START = re.compile(r"[a-z0-9`(\"']")
_SEARCHED_PREFIX_LENGTH = 20


class Statement(NamedTuple):
    text: str
    line_number: int


def find_statements(text: str) -> list[Statement]:
    """Return the instructions in `text`, which has LF line endings. Code blocks and examples have none."""
    document = SyntaxTreeNode(_block_parser.parse(text))
    statements = []
    for passage in _iter_passages(document.children, "", is_item=False):
        for instruction in find_document_instructions(passage.text):
            offset = max(0, passage.text.find(instruction[:_SEARCHED_PREFIX_LENGTH]))
            statements.append(Statement(instruction, passage.get_line_number(offset)))
    return statements


class _Passage:
    """Text in which wrapped lines are joined."""

    def __init__(self, text: str, line_number: int) -> None:
        self.text = text
        self._first_line_number = line_number
        self._line_offsets: list[int] = []

    def append_line(self, line: str) -> None:
        self._line_offsets.append(len(self.text))
        self.text += f" {line}"

    def get_line_number(self, offset: int) -> int:
        return self._first_line_number + sum(line_offset < offset for line_offset in self._line_offsets)


def _iter_passages(nodes: list[SyntaxTreeNode], item_negation: str, *, is_item: bool) -> Iterator[_Passage]:
    """Yield the text of sibling blocks. With `is_item`, `item_negation` applies to the first one."""
    heading_negation = ""
    lead_in = ""
    for node in _skip_example_sections(nodes):
        if node.type == "heading":
            heading = _remove_markup(node.children[0].content)
            heading_negation = find_negation(heading)
            if not heading_negation:
                yield _Passage(negate_item(heading, ""), _get_line_number(node))
        elif node.type == "paragraph":
            passages = _split_paragraph(node)
            negation = item_negation if is_item and node is nodes[0] else ""
            lead_in = _find_lead_in(passages[-1].text, node)
            yield from _negate_passages(passages, negation)
            continue
        elif node.type in _LIST_TYPES and not _is_example_label(lead_in):
            negation = find_negation(lead_in) if lead_in else heading_negation
            for item in node.children:
                yield from _iter_passages(item.children, negation, is_item=True)
        elif node.type == "blockquote" and not _is_example_label(lead_in):
            yield from _iter_passages(node.children, "", is_item=False)
        elif node.type == "table":
            yield from _iter_table_passages(node)
        lead_in = ""


def _skip_example_sections(nodes: list[SyntaxTreeNode]) -> Iterator[SyntaxTreeNode]:
    """Yield the nodes that are not under an example's heading or the heading of our own instructions."""
    skipped_heading_tag = ""
    for node in nodes:
        if node.type == "heading" and (not skipped_heading_tag or node.tag <= skipped_heading_tag):
            heading = node.children[0].content
            is_skipped = _is_example_label(heading) or normalize_label(heading) == _GENERATED_LABEL
            # A level 1 heading is the title of the file, such as "Example App".
            skipped_heading_tag = node.tag if is_skipped and node.tag != "h1" else ""
        if not skipped_heading_tag:
            yield node


def _find_lead_in(text: str, paragraph: SyntaxTreeNode) -> str:
    """Return the last sentence of `text` if it introduces the next block, and otherwise ""."""
    sentence = re.split(r"\. |。", text)[-1]
    is_bold_label = paragraph.children[0].content.endswith("**")
    return sentence if text.endswith(_COLONS) or is_bold_label or find_negation(sentence) else ""


def _split_paragraph(paragraph: SyntaxTreeNode) -> list[_Passage]:
    """Split at each line that starts a new statement, because a plain-text rule file has one rule on each line."""
    passages: list[_Passage] = []
    lines = paragraph.children[0].content.split("\n")
    for line_number, source_line in enumerate(lines, _get_line_number(paragraph)):
        line = _remove_markup(source_line.strip())
        if passages and _is_continuation(passages[-1].text, line):
            passages[-1].append_line(line)
        else:
            passages.append(_Passage(_ITEM_MARKER.sub("", line), line_number))
    return passages


def _is_continuation(previous_text: str, line: str) -> bool:
    if _ITEM_MARKER.match(line) or previous_text.endswith(_COLONS):
        return False
    return bool(_CONTINUATION_START.match(line) or _CONTINUED_LINE_END.search(previous_text[-_SEARCHED_PREFIX_LENGTH:]))


def _negate_passages(passages: list[_Passage], first_negation: str) -> Iterator[_Passage]:
    """Apply `first_negation` to the first passage, and the negation of a lead-in to the passages after it."""
    lead_in = ""
    for passage in passages:
        label = re.split(r"[:：]", passage.text)[0]
        own_negation = find_negation(passage.text)
        if passage.text.endswith(_COLONS):
            lead_in = passage.text
        is_label = own_negation and (passage.text.endswith(_COLONS) or not _is_complete_sentence(passage.text))
        if is_label or _is_example_label(label) or _is_example_label(lead_in):
            continue
        negation = first_negation if passage is passages[0] else find_negation(lead_in)
        passage.text = negate_item(passage.text, negation)
        yield passage


def _is_complete_sentence(text: str) -> bool:
    """Return whether `text`, which has the form of a lead-in, is a prohibition by itself, such as "Never commit"."""
    return find_negation(text) != GENERIC_NEGATION and not re.search(r"(?i)these|following|以下|下列|如下", text)


def _iter_table_passages(table: SyntaxTreeNode) -> Iterator[_Passage]:
    """Yield the cells of the columns that have rules or prohibitions."""
    header, *rows = [node for node in table.walk() if node.type == "tr"]
    labels = _list_cell_texts(header)
    for row in rows:
        cells = list(zip(labels, _list_cell_texts(row), strict=False))
        alternatives = [text for label, text in cells if _POSITIVE_COLUMN_LABEL.fullmatch(normalize_label(label))]
        for label, text in cells:
            negation = find_negation(label)
            if not re.search(r"\w", text) or not (negation or _RULE_COLUMN_LABEL.fullmatch(normalize_label(label))):
                continue
            statement = negate_item(text, negation)
            if negation and alternatives and alternatives[0].startswith("`"):
                statement = f"{statement.rstrip('.')}; use {alternatives[0]} instead"
            yield _Passage(statement, _get_line_number(row))


def _list_cell_texts(row: SyntaxTreeNode) -> list[str]:
    return [_remove_markup(cell.children[0].content) for cell in row.children]


def _is_example_label(label: str) -> bool:
    return bool(_EXAMPLE_LABEL.fullmatch(normalize_label(label)))


def _remove_markup(text: str) -> str:
    """Remove bold markers and link targets outside inline code."""
    return _CODE_OR_MARKUP.sub(lambda match: match[1] or match[2] or "", text)


def _get_line_number(node: SyntaxTreeNode) -> int:
    return node.map[0] + 1 if node.map else 0
