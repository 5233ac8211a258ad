"""Add, replace and remove the marked block in a Markdown file that belongs to the user."""

import re

_BEGIN_MARKER = "<!-- git mindsave: begin -->"
_END_MARKER = "<!-- git mindsave: end -->"
# The match includes the newline that separates the block from the text before it.
_BLOCK_PATTERN = re.compile(rf"(?s)\n?{_BEGIN_MARKER}\n(?:(?!{_BEGIN_MARKER}).)*?{_END_MARKER}\n?")


def set_block(text: str, content: str) -> str:
    """Replace the block in `text`, or append one. `content` ends with a newline."""
    text_before = text
    text_after = ""
    match = _BLOCK_PATTERN.search(text)
    if match:
        text_before = text[: match.start()]
        text_after = text[match.end() :]
    separator = "\n" if text_before else ""
    return f"{text_before}{separator}{_BEGIN_MARKER}\n{content}{_END_MARKER}\n{text_after}"


def remove_block(text: str) -> str:
    match = _BLOCK_PATTERN.search(text)
    if not match:
        return text
    text_before = text[: match.start()]
    text_after = text[match.end() :]
    if text_before and text_after and not text_before.endswith("\n"):
        text_before += "\n"
    return text_before + text_after


def has_block(text: str) -> bool:
    return bool(_BLOCK_PATTERN.search(text))
