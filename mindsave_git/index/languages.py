"""Detect the languages of a tokenized text, so that a search translates only into languages that a store has."""

from itertools import filterfalse
lazy from typing import Literal

# `traditional` is Chinese in traditional characters. Such a text is also `chinese`.
type Language = Literal["english", "chinese", "traditional"]

# Chinese text has English identifiers, so it also counts as English only if it has enough of them.
_MAX_CHINESE_CHARACTERS_PER_ENGLISH_WORD = 2
# This encoding has only simplified characters.
_SIMPLIFIED_ENCODING = "gb2312"


def is_chinese_character(token: str) -> bool:
    return len(token) == 1 and "\u4e00" <= token <= "\u9fff"


def detect_languages(tokens: list[str]) -> list[Language]:
    """Return the languages of the text from which `tokenize_document` produced `tokens`."""
    characters = "".join(filter(is_chinese_character, filterfalse(str.isascii, tokens)))
    english_word_count = sum(map(str.isalpha, filter(str.isascii, tokens)))
    languages: list[Language] = []
    if english_word_count * _MAX_CHINESE_CHARACTERS_PER_ENGLISH_WORD > len(characters):
        languages.append("english")
    if characters:
        languages.append("chinese")
        if b"?" in characters.encode(_SIMPLIFIED_ENCODING, errors="replace"):
            languages.append("traditional")
    return languages
