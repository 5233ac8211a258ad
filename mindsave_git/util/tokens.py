"""An upper estimate of the token count of a text in the o200k and cl100k tokenizers.

tiktoken takes 25 ms to import and needs a download. This module splits text much as those tokenizers do, and covers
each word with pieces that are one token in both (vocabulary.txt, from scripts/make_vocabulary.py). Unknown text costs
one token per byte, which no tokenizer exceeds.
"""

import os
import re
from functools import cache, lru_cache

# No piece in the vocabulary is longer, so N tokens span at most N times this many characters.
MAX_CHARACTERS_PER_TOKEN = 17

_VOCABULARY_PATH = os.path.join(os.path.dirname(os.path.dirname(__file__)), "restore", "vocabulary.txt")
_MAX_NON_ASCII_PIECE_LENGTH = 4
_NON_ASCII_LINE_COUNT = 64
# The vocabulary line of the two-byte UTF-8 prefixes that are one token, in hex.
_BYTE_PREFIX_LINE_KEY = b"~ "
_SEGMENT = r" ?[A-Z]?[a-z]+| ?[A-Z]+(?![a-z])|[0-9]{1,3}| ?[^\x00-\x7f]+|(?s:.)"
# Pairs of punctuation that `_SEGMENT` splits although they are one token.
_MERGED_PUNCTUATION = r"(?<=\w)(?:\)[:.,]|[.:)]\n)(?![^\w\s-])|(?<=[\w:,.]) [(`](?=\w)"


# A restore measures each line several times.
@lru_cache(maxsize=256)
def estimate_token_count(text: str) -> int:
    token_count = sum(map(_estimate_segment, re.findall(_SEGMENT, text)))
    return token_count - len(re.findall(_MERGED_PUNCTUATION, text))


def truncate_to_tokens(text: str, token_budget: int) -> str:
    """Return `text`, or its longest prefix that fits `token_budget` with an ellipsis."""
    text = text[: max(0, token_budget) * MAX_CHARACTERS_PER_TOKEN + 1]
    if estimate_token_count(text) <= token_budget:
        return text
    low = 0
    high = len(text)
    while high - low > 1:
        middle = (low + high) // 2
        if estimate_token_count(text[:middle] + "…") <= token_budget:
            low = middle
        else:
            high = middle
    return text[:low] + "…" if low else ""


@cache
def _load_vocabulary() -> dict[bytes, bytes]:
    """Return the lines by their two-byte key. A line lists pieces between spaces; `_` stands for a leading space."""
    with open(_VOCABULARY_PATH, "rb") as file:
        return {line[:2]: line for line in file.read().split(b"\n")}


def is_single_token(piece: str) -> bool:
    word = piece.lstrip(" ")
    line_key = word[:2].lower() if word.isascii() else f"{ord(word[0]) % _NON_ASCII_LINE_COUNT:02}"
    line = _load_vocabulary().get(line_key.encode(), b"")
    return f" {piece.replace(' ', '_')} ".encode(errors="replace") in line


@cache
def _estimate_segment(segment: str) -> int:
    if segment.isascii() and (len(segment.strip()) <= 1 or segment.isdigit()):
        return 1
    if is_single_token(segment):
        return 1
    # A tokenizer merges by rank and not from the left, so add a margin to the greedy count.
    if segment.isascii():
        token_count = _count_greedy_tokens(segment, MAX_CHARACTERS_PER_TOKEN)
        return min(len(segment), token_count + (token_count + 1) // 3)
    token_count = _count_greedy_tokens(segment, _MAX_NON_ASCII_PIECE_LENGTH)
    is_cjk = "\u3000" <= segment.lstrip(" ")[0] <= "\uffef"
    if not is_cjk:
        token_count += (token_count + 2) // 4
    if segment.startswith(" "):
        token_count += 1
    return min(len(segment.encode(errors="replace")), token_count)


def _count_greedy_tokens(segment: str, max_piece_length: int) -> int:
    """Cover `segment` from the left with the longest pieces in the vocabulary."""
    token_count = 0
    offset = 0
    while offset < len(segment):
        length = min(len(segment) - offset, max_piece_length)
        while length > 1 and not is_single_token(segment[offset : offset + length]):
            length -= 1
        token_count += 1 if length > 1 else _estimate_character(segment[offset])
        offset += length
    return token_count


@cache
def _estimate_character(character: str) -> int:
    if character.isascii() or is_single_token(character):
        return 1
    encoded_character = character.encode(errors="replace")
    if f" {encoded_character[:2].hex()} ".encode() in _load_vocabulary()[_BYTE_PREFIX_LINE_KEY]:
        return 2
    return len(encoded_character)
