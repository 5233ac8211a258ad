"""Select the words that could be a secret which has no known format."""

import re

_WORD = r"[A-Za-z0-9][\w!#$%&*+.^~-]*"
_SENTENCE_PUNCTUATION = ".!"
_MIN_MIXED_WORD_LENGTH = 8
_MIN_ALPHABETIC_WORD_LENGTH = 16


def list_secret_words(text: str) -> list[str]:
    words = [word.rstrip(_SENTENCE_PUNCTUATION) for word in re.findall(_WORD, text, re.ASCII)]
    return [word for word in words if _looks_like_secret(word)]


def _looks_like_secret(word: str) -> bool:
    """Accept letters mixed with digits, a long number and a very long word, but no date or version number."""
    if word.isalpha():
        return len(word) >= _MIN_ALPHABETIC_WORD_LENGTH
    has_letter = any(character.isalpha() for character in word)
    has_digit = any(character.isdigit() for character in word)
    return len(word) >= _MIN_MIXED_WORD_LENGTH and (word.isdigit() or (has_letter and has_digit))
