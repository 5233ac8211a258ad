"""Compile a prohibition of typographic characters."""

import re
import unicodedata

lazy from mindsave_git.capture.compiler.model import Prohibition
lazy from mindsave_git.entries.types import Check

_CHARACTERS_BY_NAME_PATTERN = {
    r"(?:curly|smart|typographic) (?:quot|apostroph)|弯引号": "\u2018\u2019\u201c\u201d",
    r"\ben[- ]dash": "\u2013",
    r"unicode arrows?|arrow (?:character|symbol)|箭头符号": "\u2192\u2190\u21d2",
    r"(?:unicode ellips|ellipsis character)": "\u2026",
}
_CHARACTER_NOUN = r"\b(?:characters?|symbols?|glyphs?)\b|字符(?!串)|符号"


def compile_characters(prohibition: Prohibition) -> list[Check]:
    """Return checks for the characters that `prohibition` names or shows. They also apply to documentation."""
    characters: list[str] = []
    for name_pattern, named_characters in _CHARACTERS_BY_NAME_PATTERN.items():
        if re.search(name_pattern, prohibition.subject, re.IGNORECASE):
            characters += named_characters
    if re.search(_CHARACTER_NOUN, prohibition.subject):
        # The clause grammar removes arrows from the subject.
        allowed_text = " ".join(prohibition.allowed_texts)
        characters += [symbol for symbol in filter(_is_symbol, prohibition.sentence) if symbol not in allowed_text]
    if prohibition.paths:
        return [{"text": character} for character in characters]
    return [{"text": character, "paths": ["*"]} for character in characters]


def _is_symbol(character: str) -> bool:
    is_punctuation = character in "\u00b7\u2022"
    return is_punctuation or ("\u00a0" < character < "\u3000" and unicodedata.category(character) in ("Sm", "So"))
