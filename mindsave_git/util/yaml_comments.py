"""Decide whether a `#` after an unquoted YAML value is a comment, as the standard says, or part of the text."""

import re
from typing import Literal

type HashRole = Literal["comment", "text", "ambiguous"]

# Starts with the whitespace before the `#`.
_HASH_TO_LINE_END = re.compile(r"[ \t]+#[^\n]*")
_SPACED_COMMENT = re.compile(r"[ \t]#+(?:[ \t]|$)")
# `#42` or `#ff6600`.
_NUMBER_OR_COLOR = re.compile(r"#(?:\d|(?:[0-9a-fA-F]{3,4}){1,2}\b)")
_SPACED_NUMBER = re.compile(r" # \d+\b")
_NUMBER_ON_NEXT_LINE = re.compile(r"[ \t]*\n(?P<indentation> +)#\d")
# A value that ends with one of these words is an incomplete sentence.
_CONNECTING_WORDS = frozenset("a an and by contains is of or the to use using with".split())
_NUMBERED_NOUNS = frozenset("bug issue item line pr request step ticket".split())


def classify_hash(value: str, text: str, end_offset: int) -> tuple[HashRole, str]:
    """Return the role of the `#` after `value`, which ends at `end_offset` in `text`, and the text that it adds."""
    match = _HASH_TO_LINE_END.match(text, end_offset)
    if not match:
        if value and _continues_on_next_line(text, end_offset):
            return "ambiguous", ""
        return "comment", ""
    suffix = match[0]
    if _SPACED_COMMENT.match(suffix, suffix.index("#") - 1):
        if _is_incomplete_sentence(value, suffix):
            return "ambiguous", ""
        return "comment", ""
    if not _NUMBER_OR_COLOR.match(suffix.lstrip()):
        # `#general` is as likely a comment without a space as it is text.
        return "ambiguous", ""
    comment_match = _SPACED_COMMENT.search(suffix)
    if not comment_match:
        return "text", suffix.rstrip()
    added_text = suffix[: comment_match.start()].rstrip()
    if _is_incomplete_sentence(added_text, suffix[len(added_text) :]):
        return "ambiguous", ""
    return "text", added_text


def _is_incomplete_sentence(value: str, suffix: str) -> bool:
    """Recognize `lines that start with # are skipped` and `fix issue # 42`. Two spaces always start a comment."""
    words = value.rsplit(maxsplit=1)
    if not words or not suffix.startswith(" #"):
        return False
    last_word = words[-1]
    if last_word.lower() in _NUMBERED_NOUNS:
        return bool(_SPACED_NUMBER.match(suffix))
    is_single_letter = len(value) == 1
    return last_word in _CONNECTING_WORDS and not is_single_letter


def _continues_on_next_line(text: str, end_offset: int) -> bool:
    """Return whether the next line starts with a number such as `#42`, and is indented like a wrapped value."""
    match = _NUMBER_ON_NEXT_LINE.match(text, end_offset)
    if not match:
        return False
    line = text[text.rfind("\n", 0, end_offset) + 1 : end_offset]
    return len(match["indentation"]) > len(line) - len(line.lstrip())
