"""Find a word that every match of an ast-grep `regex` contains, without compiling it."""

import re

_MIN_WORD_LENGTH = 3
# Flags, escapes with arguments and nested classes change what the following characters mean.
_UNSUPPORTED_SYNTAX = r"\(\?[^:]|\\[xuUpP0-9]|\[\^?\]"
# An escape, a character class, a counted repetition or one character.
_TOKEN_PATTERN = r"(?s)\\.|\[(?:\\.|[^\[\]\\])*+\]|\{[^{}]*+\}|."


def find_required_word(regex: str) -> str:
    """Return the longest mandatory word outside groups, such as `except` in `^except\\s*:`, or "" if none is known."""
    if re.search(_UNSUPPORTED_SYNTAX, regex):
        return ""
    words = [""]
    group_depth = 0
    for token in re.findall(_TOKEN_PATTERN, regex):
        if token == "[" or (token == "|" and not group_depth):
            return ""
        if token == "(":
            group_depth += 1
        elif token == ")":
            group_depth -= 1
        if token.isalpha() and not group_depth:
            words[-1] += token
            continue
        if token[0] in "?*{":
            words[-1] = words[-1][:-1]
        words.append("")
    longest_word = max(words, key=len)
    return longest_word if len(longest_word) >= _MIN_WORD_LENGTH else ""
