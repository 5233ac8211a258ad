"""Record a purged text without storing it, and recover it in a clone that still has it.

A hash that a clone could test against every substring would be as cheap to test for someone who guesses the text. So a
record has a slow, salted hash, and the few positions at which a history that contains the text has it.
"""

import hashlib
import os
from collections.abc import Callable, Iterator

from mindsave_git.git.rewrite import ExportedCommit
from mindsave_git.sync.purging.records import Locator, TextRecord
from mindsave_git.sync.purging.text_filter import TextFilter
from mindsave_git.sync.purging.text_pattern import (
    MARKERS,
    MIN_TEXT_LENGTH,
    TextPattern,
    decode_losslessly,
    iter_file_values,
)
from mindsave_git.sync.purging.versions import iter_versions, read_creation_time

# These parameters are part of the storage format. One hash needs 32 MiB of memory.
_SCRYPT_PARAMETERS = frozendict(n=2**15, r=8, p=1, maxmem=2**26, dklen=48)
_SALT_BYTES = 16
_VERIFIER_BYTES = 16
# A line of the manifest has at most 2,000 characters.
_MAX_LOCATORS = 30


class PurgedText:
    """A text with its hash under one salt."""

    def __init__(self, text: str, salt: str = "") -> None:
        self.salt = salt or os.urandom(_SALT_BYTES).hex()
        password = " ".join(text.lower().split()).encode(errors="surrogatepass")
        digest = hashlib.scrypt(password, salt=bytes.fromhex(self.salt), **_SCRYPT_PARAMETERS)
        self.verifier = digest[:_VERIFIER_BYTES].hex()
        self.filter = TextFilter(text, id_key=digest[_VERIFIER_BYTES:])

    def create_record(self, commits: list[ExportedCommit], time: str) -> TextRecord:
        """The record has no locators if `commits` do not contain the text."""
        return TextRecord(time, self.salt, self.verifier, _select_locators(commits, self.filter.pattern))


def _select_locators(commits: list[ExportedCommit], pattern: TextPattern) -> tuple[Locator, ...]:
    """Put first the commits that introduce the text, because a clone that has any later one also has one of those."""
    first_locators = []
    further_locators: list[Locator] = []
    oids_with_text: set[str] = set()
    for commit in commits:
        is_inherited = not oids_with_text.isdisjoint(commit.parents)
        locators = []
        if not is_inherited or len(further_locators) < _MAX_LOCATORS:
            locators = list(_iter_locators(commit, pattern))
        if locators and not is_inherited:
            first_locators.append(locators[0])
        further_locators += locators
        if locators or is_inherited:
            oids_with_text.add(commit.oid)
    return tuple(dict.fromkeys(first_locators + further_locators))[:_MAX_LOCATORS]


def _iter_locators(commit: ExportedCommit, pattern: TextPattern) -> Iterator[Locator]:
    for anchor, value in _iter_anchored_values(commit, lambda _, content: pattern.may_be_in_file(content)):
        match = pattern.find_match(value)
        if match:
            yield Locator(anchor, match.start(), match.end(), len(value))


def _iter_anchored_values(
    commit: ExportedCommit, should_parse: Callable[[str, bytes], bool]
) -> Iterator[tuple[str, str]]:
    """Yield an anchor with each value. A file's anchor is its `created` field, or else the commit's author time."""
    for _, path, content in iter_versions([commit]):
        anchor = read_creation_time(content) or commit.author_time
        if should_parse(anchor, content):
            for value in iter_file_values(content):
                yield anchor, value
        yield anchor, path
    yield commit.author_time, decode_losslessly(commit.message)


def recover_text(
    commits: list[ExportedCommit], record: TextRecord, is_eligible: Callable[[str], bool] = lambda oid: True
) -> PurgedText | None:
    """Return the text of `record` if it is at a recorded position in a commit whose id `is_eligible` accepts."""
    locators_by_anchor: dict[str, list[Locator]] = {}
    for locator in record.locators[:_MAX_LOCATORS]:
        locators_by_anchor.setdefault(locator.anchor, []).append(locator)
    tested_candidates = set()
    for commit in commits:
        for anchor, value in _iter_anchored_values(commit, lambda anchor, _: anchor in locators_by_anchor):
            for candidate in _list_candidates(value, locators_by_anchor.get(anchor, [])):
                if candidate in tested_candidates or not is_eligible(commit.oid):
                    continue
                tested_candidates.add(candidate)
                purged_text = PurgedText(candidate, record.salt)
                if purged_text.verifier == record.verifier:
                    return purged_text
    return None


def _list_candidates(value: str, locators: list[Locator]) -> list[str]:
    """Return the substrings of `value` that `locators` may describe."""
    candidates = []
    for locator in locators:
        shift = len(value) - locator.value_length
        if value.startswith(MARKERS, locator.start) or value.endswith(MARKERS, 0, locator.end + shift):
            continue
        if not shift:
            candidates.append(value[locator.start : locator.end])
        elif any(marker in value for marker in MARKERS):
            # Another purge has changed the length of `value`, before or after the text.
            candidates.append(value[locator.start : locator.end])
            candidates.append(value[max(0, locator.start + shift) : locator.end + shift])
    return [candidate for candidate in candidates if len(candidate.strip()) >= MIN_TEXT_LENGTH]
