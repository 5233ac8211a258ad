"""Recognize a purged text in the working copy, whose user text a purge does not change, without storing that text."""

import os
from binascii import crc32
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from mindsave_git.git.repository import Repository
from mindsave_git.util.files import read_state_file, write_state_file
from mindsave_git.util.redact import REDACTION_MARKER
lazy from mindsave_git.sync.purging.text_records import PurgedText

# All worktrees share this file.
_FINGERPRINTS_FILE_NAME = "ai_state-purged.json"
# Few substrings of a file have the same 16 bits, and they are too few to confirm a guess without the slow hash.
_CHECKSUM_MASK = 0xFFFF
_MAX_CACHED_VERIFIERS = 64


class _Fingerprint(NamedTuple):
    """`length` and `checksum` select the substrings of a normalized text that are checked against `verifier`."""

    length: int
    checksum: int
    salt: str
    verifier: str


def record_purged_text(repository: Repository, text: str) -> None:
    """Store a fingerprint of `text`, so that `redact_purged_texts` replaces it."""
    normalized_text, _ = _normalize_text(text.strip())
    purged_text = PurgedText(normalized_text)
    checksum = _compute_checksum(normalized_text)
    fingerprint = _Fingerprint(len(normalized_text), checksum, purged_text.salt, purged_text.verifier)
    fingerprints = [*_read_fingerprints(repository), fingerprint]
    write_state_file(_get_fingerprints_path(repository), {"fingerprints": fingerprints})


def redact_purged_texts(repository: Repository, text: str) -> str:
    """Return `text` with a marker for each purged text, ignoring letter case and the amount of whitespace."""
    for fingerprint in _read_fingerprints(repository):
        for start, end in reversed(list(_iter_match_spans(text, fingerprint))):
            text = text[:start] + REDACTION_MARKER + text[end:]
    return text


def _iter_match_spans(text: str, fingerprint: _Fingerprint) -> Iterator[tuple[int, int]]:
    """Yield the start and end offsets in `text` of each match. The matches do not overlap."""
    normalized_text, source_offsets = _normalize_text(text)
    previous_end = 0
    for start in range(len(normalized_text) - fingerprint.length + 1):
        end = start + fingerprint.length
        candidate = normalized_text[start:end]
        if start < previous_end or _compute_checksum(candidate) != fingerprint.checksum:
            continue
        if _compute_verifier(candidate, fingerprint.salt) == fingerprint.verifier:
            previous_end = end
            yield source_offsets[start], source_offsets[end - 1] + 1


def _normalize_text(text: str) -> tuple[str, list[int]]:
    """Return `text` case-folded with single spaces, and the offset in `text` of each character of that result."""
    characters: list[str] = []
    source_offsets = []
    for offset, character in enumerate(text):
        replacement = " " if character.isspace() else character.casefold()
        if replacement == " " and characters[-1:] == [" "]:
            continue
        characters += replacement
        source_offsets += [offset] * len(replacement)
    return "".join(characters), source_offsets


def _compute_checksum(normalized_text: str) -> int:
    return crc32(normalized_text.encode(errors="surrogatepass")) & _CHECKSUM_MASK


@lru_cache(maxsize=_MAX_CACHED_VERIFIERS)
def _compute_verifier(normalized_text: str, salt: str) -> str:
    return PurgedText(normalized_text, salt).verifier


def _read_fingerprints(repository: Repository) -> list[_Fingerprint]:
    state = read_state_file(_get_fingerprints_path(repository))
    return [_Fingerprint(*values) for values in state.get("fingerprints", ())]


def _get_fingerprints_path(repository: Repository) -> str:
    return os.path.join(repository.state_directory, _FINGERPRINTS_FILE_NAME)
