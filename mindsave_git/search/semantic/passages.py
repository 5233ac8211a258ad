"""Split the text of an entry into the passages that are embedded."""

import hashlib
import json
import re

from mindsave_git.entries.kinds import STEP_CATEGORY, get_entry_name, get_field
from mindsave_git.entries.search_text import get_searchable_body
lazy from mindsave_git.entries.types import Entry

MAX_PASSAGES_PER_ENTRY = 64

# The default model reads 128 tokens, which is about this much UTF-8 in both English and Chinese.
_MAX_PASSAGE_BYTES = 400
_MAX_BYTES_PER_CHARACTER = 4
_SENTENCE_BOUNDARY = r"\n+|(?<=[.!?;])\s+|(?<=[。！？；])"
_WORD = rf"\S{{1,{_MAX_PASSAGE_BYTES // _MAX_BYTES_PER_CHARACTER}}}"


def list_passages(entry: Entry) -> list[str]:
    """Return no passages for an entry that hooks write at every turn, because each write would load the model."""
    if entry["retired"] or get_field(entry, "auto") or get_field(entry, "category") == STEP_CATEGORY:
        return []
    name = get_entry_name(entry)
    body = get_searchable_body(entry)
    # A derived title repeats the start of the body.
    text = body if body.startswith(name.rstrip("…")) else f"{name}\n{body}"
    passages: list[str] = []
    for segment in _split_segments(text[: MAX_PASSAGES_PER_ENTRY * _MAX_PASSAGE_BYTES]):
        if passages and _count_bytes(passages[-1]) + _count_bytes(segment) < _MAX_PASSAGE_BYTES:
            passages[-1] += f" {segment}"
        else:
            passages.append(segment)
    return passages[:MAX_PASSAGES_PER_ENTRY]


def compute_digest(passages: list[str]) -> bytes:
    return hashlib.sha256(json.dumps(passages).encode()).digest()


def _split_segments(text: str) -> list[str]:
    """Return the sentences of `text`. A sentence that exceeds `_MAX_PASSAGE_BYTES` is replaced by its words."""
    segments = []
    for sentence in re.split(_SENTENCE_BOUNDARY, text):
        if _count_bytes(sentence) > _MAX_PASSAGE_BYTES:
            segments += re.findall(_WORD, sentence)
        elif sentence.strip():
            segments.append(sentence.strip())
    return segments


def _count_bytes(text: str) -> int:
    return len(text.encode(errors="replace"))
