"""Index and search for match terms: literal text in which `*` matches any text on the same line.

A term is searched for with `str.find` and never compiled to a regular expression, so no term can cause backtracking.
"""

import re

WILDCARD = "*"

_TOKEN_PATTERN = r"[a-z0-9]+|[^\x00-\x7f]"
_LOWERCASE_LETTERS = frozenset("abcdefghijklmnopqrstuvwxyz")
_IDENTIFIER_CHARACTERS = _LOWERCASE_LETTERS.union("ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-")


def tokenize_text(text: str) -> set[str]:
    """Return the ASCII words and the individual non-ASCII characters of `text`, in lowercase."""
    return set(re.findall(_TOKEN_PATTERN, text.lower()))


def select_index_token(term: str) -> str:
    """Return the longest token that every text matching `term` contains, or "" if there is none."""
    matches = re.finditer(_TOKEN_PATTERN, term.lower())
    complete_tokens = [match[0] for match in matches if _is_complete_token(match)]
    return max(complete_tokens, key=len, default="")


def _is_complete_token(match: re.Match[str]) -> bool:
    """Return False if a wildcard lets the token match part of a longer word."""
    term = match.string
    if WILDCARD not in term or not match[0].isascii():
        return True
    preceding_text = term[: match.start()]
    following_text = term[match.end() :]
    if preceding_text.endswith(WILDCARD) or following_text.startswith(WILDCARD):
        return False
    return bool(following_text)


class _Literal:
    """The text between wildcards, and the characters that must not precede or follow an occurrence of it."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.forbidden_before: frozenset[str] = frozenset()
        self.forbidden_after: frozenset[str] = frozenset()

    def find_end_offset(self, line: str, lowercase_line: str, offset: int) -> int | None:
        """Return the end of the first permitted occurrence at or after `offset`, or None if there is none."""
        while True:
            start = lowercase_line.find(self.text, offset)
            if start < 0:
                return None
            offset = start + len(self.text)
            if start > 0 and line[start - 1] in self.forbidden_before:
                continue
            if line[offset : offset + 1] not in self.forbidden_after:
                return offset


class TermPattern:
    """A parsed match term. It ignores letter case and does not match part of a longer identifier."""

    def __init__(self, term: str) -> None:
        term = " ".join(term.lower().split())
        literal_texts = [text for text in term.split(WILDCARD) if text]
        self._longest_literal_text = max(literal_texts, key=len, default="")
        self._literals = [_Literal(text) for text in literal_texts]
        if term[:1] in _IDENTIFIER_CHARACTERS:
            self._literals[0].forbidden_before = _IDENTIFIER_CHARACTERS
        if term[-1:] in _IDENTIFIER_CHARACTERS:
            # A wildcard signals an intentionally inexact term: `*token` also matches `TOKEN_KEY` and `tokenValue`.
            self._literals[-1].forbidden_after = _LOWERCASE_LETTERS if WILDCARD in term else _IDENTIFIER_CHARACTERS

    def find_matching_lines(self, text: str) -> list[int]:
        """Return the zero-based indexes of the lines of `text` that contain the term."""
        if not self._literals:
            return []
        lowercase_text = text.lower()
        if len(lowercase_text) != len(text):
            # The lowercase form of a character such as `İ` is longer, so the offsets of the two texts would differ.
            text = lowercase_text
        line_indexes: list[int] = []
        line_index = 0
        offset = 0
        while True:
            literal_offset = lowercase_text.find(self._longest_literal_text, offset)
            if literal_offset < 0:
                return line_indexes
            line_start = lowercase_text.rfind("\n", 0, literal_offset) + 1
            line_end = lowercase_text.find("\n", literal_offset)
            if line_end < 0:
                line_end = len(text)
            line_index += lowercase_text.count("\n", offset, line_start)
            if self._matches_line(text[line_start:line_end], lowercase_text[line_start:line_end]):
                line_indexes.append(line_index)
            offset = line_end

    def _matches_line(self, line: str, lowercase_line: str) -> bool:
        offset = 0
        for literal in self._literals:
            end_offset = literal.find_end_offset(line, lowercase_line, offset)
            if end_offset is None:
                return False
            offset = end_offset
        return True
