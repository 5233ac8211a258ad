"""Encode edited text with the byte order mark and the line endings of the content that it replaces."""

import codecs
from difflib import SequenceMatcher


def encode_like(text: str, old_content: bytes) -> bytes:
    """`text` has LF line endings. An unchanged line keeps its ending, and any other gets the most frequent one."""
    byte_order_mark = codecs.BOM_UTF8 if old_content.startswith(codecs.BOM_UTF8) else b""
    if b"\r" not in old_content:
        return byte_order_mark + text.encode()
    old_lines = old_content.removeprefix(byte_order_mark).splitlines(keepends=True)
    normalized_lines = [line.replace(b"\r\n", b"\n").replace(b"\r", b"\n") for line in old_lines]
    lines = text.encode().splitlines(keepends=True)
    matching_blocks = SequenceMatcher(None, normalized_lines, lines, autojunk=False).get_matching_blocks()
    if 2 * old_content.count(b"\r\n") >= old_content.count(b"\n"):
        lines = [line.replace(b"\n", b"\r\n") for line in lines]
    for old_index, new_index, line_count in matching_blocks:
        lines[new_index : new_index + line_count] = old_lines[old_index : old_index + line_count]
    return byte_order_mark + b"".join(lines)
