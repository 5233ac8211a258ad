"""Edit JSON with comments by inserting and deleting spans, so that all other text stays as it is.

json-five parses the values. Its syntax tree is not used, because it has no offsets and attaches a comment to a node,
with which the comment would move or disappear. Each `keys` parameter is the path from the root to a value.
"""

import json
import re
from contextlib import suppress

import json5

type KeyPath = list[str | int]

_DECODER = json.JSONDecoder()
_DEFAULT_INDENT_UNIT = "  "
_FIRST_INDENTED_KEY = re.compile(r'\n([ \t]+)"')
_TOKEN = re.compile(r"""(?s)//[^\n]*|/\*.*?\*/|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|[{}\[\]:,]|[^\s{}\[\]:,/]+""")
_COMMENT_PREFIXES = ("//", "/*")
_SAME_LINE_COMMENT = re.compile(r"[ \t]*/[/*]")


class _Node:
    """The offsets of a value. A member's `start` is that of its key. `end` is exclusive."""

    def __init__(self, start: int, value_start: int, key: str | int) -> None:
        self.start = start
        self.value_start = value_start
        self.end = value_start
        self.key = key
        self.comma_offset: int | None = None
        self.children: list[_Node] = []


class _Scanner:
    """A position in `text`: the next `token` that is not a comment, and its `offset`."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.token = ""
        self.offset = 0
        self.move_to(0)

    def move_to(self, offset: int) -> None:
        """Select the first token from `offset` on. At the end of `text`, `token` is empty."""
        self.token = ""
        for match in _TOKEN.finditer(self.text, offset):
            if not match[0].startswith(_COMMENT_PREFIXES):
                self.token = match[0]
                self.offset = match.start()
                return

    def consume_token(self) -> int:
        """Return the end offset of the current token, and select the next one."""
        if not self.token:
            raise IndexError("the JSON text ends inside a value")
        end_offset = self.offset + len(self.token)
        self.move_to(end_offset)
        return end_offset


def parse_jsonc(text: str) -> object:
    """A blank `text` is an empty object."""
    if not text.strip():
        return {}
    try:
        return json.loads(text)
    except ValueError:
        return json5.loads(text)


def list_comments(text: str) -> list[str]:
    return [token for token in _TOKEN.findall(text) if token.startswith(_COMMENT_PREFIXES)]


def add_value(text: str, keys: KeyPath, value: object) -> str:
    """Append `value` to its container. The last key is the new member's name, or the array's length."""
    text = text if text.strip() else "{}\n"
    container = _find_node(text, keys[:-1])
    closing_offset = container.end - 1
    insertion_offset = len(text[:closing_offset].rstrip())
    label = json.dumps(keys[-1], ensure_ascii=False) + ": " if isinstance(keys[-1], str) else ""
    is_single_line = "\n" not in text[container.value_start : container.end]
    shares_line = bool(text[: container.start].rpartition("\n")[2].strip())
    if is_single_line and (container.children or shares_line):
        addition = label + json.dumps(value, ensure_ascii=False)
        if container.children:
            addition = " " + addition
    else:
        line_break = "\n" + _get_line_indent(text, container.start) + _detect_indent_unit(text)
        addition = line_break + label + _format_indented(text, value, line_break)
        if is_single_line:
            addition += "\n" + _get_line_indent(text, container.start)
    if not container.children:
        return _insert_text(text, insertion_offset, addition)
    last_child = container.children[-1]
    if last_child.comma_offset is not None:
        return _insert_text(text, insertion_offset, addition + ",")
    return _insert_text(_insert_text(text, insertion_offset, addition), last_child.end, ",")


def replace_value(text: str, keys: KeyPath, value: object) -> str:
    node = _find_node(text, keys)
    value_text = json.dumps(value, ensure_ascii=False)
    if "\n" in text[node.value_start : node.end]:
        value_text = _format_indented(text, value, "\n" + _get_line_indent(text, node.start))
    comments = _format_comments(text, node.value_start, node.end)
    return text[: node.value_start] + comments + value_text + text[node.end :]


def remove_value(text: str, keys: KeyPath) -> str:
    """Remove the member or item with one comma and the whitespace that `add_value` adds. Retain every comment."""
    container = _find_node(text, keys[:-1])
    node = _find_child(container, keys[-1])
    text_before = text[: node.start]
    text_after = text[node.end :]
    if node.comma_offset is not None:
        text_after = text[node.end : node.comma_offset] + text[node.comma_offset + 1 :]
    elif len(container.children) > 1:
        comma_offset = container.children[-2].comma_offset or 0
        text_before = text[:comma_offset] + text[comma_offset + 1 : node.start]
    comments = _format_comments(text, node.start, node.end)
    if len(container.children) == 1 and not list_comments(text[container.value_start : container.end]):
        return text_before.rstrip() + text_after.lstrip()
    is_end_of_line = text_after.lstrip(" \t").startswith("\n")
    starts_line = text_before.rstrip(" \t").endswith("\n")
    follows_bracket = not starts_line and node is container.children[0]
    if is_end_of_line:
        text_after = text_after.lstrip(" \t")
    if _SAME_LINE_COMMENT.match(text_after) or (not is_end_of_line and (starts_line or follows_bracket)):
        return text_before + comments + text_after.lstrip(" \t")
    if comments:
        return text_before + (comments.rstrip() if is_end_of_line else comments) + text_after
    return text_before.rstrip(" \t").removesuffix("\n") + text_after


def _insert_text(text: str, offset: int, addition: str) -> str:
    return text[:offset] + addition + text[offset:]


def _get_line_indent(text: str, offset: int) -> str:
    line = text[text.rfind("\n", 0, offset) + 1 : offset]
    return line.removesuffix(line.lstrip(" \t"))


def _detect_indent_unit(text: str) -> str:
    indent_match = _FIRST_INDENTED_KEY.search(text)
    return indent_match[1] if indent_match else _DEFAULT_INDENT_UNIT


def _format_indented(text: str, value: object, line_break: str) -> str:
    return json.dumps(value, indent=_detect_indent_unit(text), ensure_ascii=False).replace("\n", line_break)


def _format_comments(text: str, start: int, end: int) -> str:
    """Return the comments between the offsets, each followed by a line break and the indentation at `start`."""
    line_break = "\n" + _get_line_indent(text, start)
    return "".join(comment + line_break for comment in list_comments(text[start:end]))


def _find_node(text: str, keys: KeyPath) -> _Node:
    """`text` must be valid, and must have a value at `keys`."""
    scanner = _Scanner(text)
    node = _parse_node(scanner, scanner.offset, "", keys)
    for key in keys:
        node = _find_child(node, key)
    return node


def _find_child(container: _Node, key: str | int) -> _Node:
    """The last of duplicate keys determines the value."""
    return [child for child in container.children if child.key == key][-1]


def _parse_node(scanner: _Scanner, start: int, key: str | int, keys: KeyPath | None) -> _Node:
    """Consume one value. `keys` leads from it to the requested node, and is None if it is not on that path."""
    node = _Node(start, scanner.offset, key)
    opening_token = scanner.token
    if opening_token not in ("{", "["):
        node.end = scanner.consume_token()
        return node
    if keys is None:
        # The standard decoder skips a large container much faster, but it refuses comments.
        with suppress(ValueError):
            _, node.end = _DECODER.raw_decode(scanner.text, scanner.offset)
            scanner.move_to(node.end)
            return node
    scanner.consume_token()
    while scanner.token not in ("}", "]"):
        child_start = scanner.offset
        child_key = _parse_key(scanner) if opening_token == "{" else len(node.children)
        child_keys = keys[1:] if keys and keys[0] == child_key else None
        child = _parse_node(scanner, child_start, child_key, child_keys)
        if scanner.token == ",":
            child.comma_offset = scanner.offset
            scanner.consume_token()
        node.children.append(child)
    node.end = scanner.consume_token()
    return node


def _parse_key(scanner: _Scanner) -> str:
    """Consume a key and its colon."""
    spelling = scanner.token
    scanner.consume_token()
    scanner.consume_token()
    return str(parse_jsonc(spelling)) if spelling.startswith(('"', "'")) else spelling
