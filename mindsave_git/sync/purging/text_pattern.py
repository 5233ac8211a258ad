"""Find and replace a text in the values of a file, ignoring letter case and the amount of whitespace."""

import re
from collections.abc import Iterator

from mindsave_git.entries.models import STORED_FIELDS
from mindsave_git.entries.types import Check, Example, Examples, Fields
from mindsave_git.sync.purging.versions import parse_fields
from mindsave_git.util.redact import REDACTION_MARKER
from mindsave_git.util.text import normalize_for_comparison

MIN_TEXT_LENGTH = 4
# The second marker is shorter than any text. It is used where the first could exceed the limit of a field.
MARKERS = (REDACTION_MARKER, "***")

_MAX_LINE_FIELD_LENGTH = 2000
_ELLIPSIS = "…"
# Identities, times, counts and keywords. Replacing a part of one would make the entry invalid or change its owner.
_STRUCTURAL_KEYS = frozenset(
    "id kind author created edited time by rejected_by confidence status repeat_count carried commit stated".split()
) | {"required_by", "expires", "actions"}
_NESTED_FIELD_NAMES = frozenset(
    ["term", *Check.__optional_keys__, *Example.__optional_keys__, *Examples.__optional_keys__]
)
_FIELD_NAMES = _NESTED_FIELD_NAMES.union(*STORED_FIELDS.values())


class TextPattern:
    def __init__(self, text: str) -> None:
        self.text = text
        self._regex = re.compile(r"\s+".join(map(re.escape, text.split())), re.IGNORECASE)
        self._slug = _join_words(text)
        # `bytes.lower` changes only ASCII letters, so other letters that have a case cannot be compared as bytes.
        words = re.findall(r"\w+", text)
        comparable_words = [word for word in words if word.isascii() or word.lower() == word.upper()]
        self._required_words = [word.lower().encode() for word in comparable_words]

    def find_match(self, value: str) -> re.Match[str] | None:
        return self._regex.search(value)

    def list_spellings(self, value: str) -> set[str]:
        return set(self._regex.findall(value))

    def is_in_id(self, entry_id: str) -> bool:
        """An id contains the words of a text with hyphens between them."""
        return len(self._slug) >= MIN_TEXT_LENGTH and self._slug in _join_words(entry_id)

    def may_be_in_file(self, content: bytes) -> bool:
        """Return False for most files without parsing them. A double-quoted scalar can escape any character."""
        lowercase_content = content.lower()
        return b"\\" in content or all(word in lowercase_content for word in self._required_words)

    def is_in_file(self, content: bytes) -> bool:
        return self.may_be_in_file(content) and any(self.find_match(value) for value in iter_file_values(content))

    def redact_string(self, value: str) -> str:
        redacted_value = self._regex.sub(MARKERS[0], value)
        if len(redacted_value) > max(len(value), _MAX_LINE_FIELD_LENGTH):
            return self._regex.sub(MARKERS[1], value)
        return redacted_value

    def redact_bytes(self, content: bytes) -> bytes:
        return self.redact_string(decode_losslessly(content)).encode(errors="surrogateescape")

    def redact_fields(self, fields: Fields) -> Fields:
        redacted_fields = {}
        for key, value in fields.items():
            if key in _STRUCTURAL_KEYS:
                redacted_fields[key] = value
            else:
                redacted_key = key if key in _FIELD_NAMES else self.redact_string(key)
                redacted_fields[redacted_key] = self._redact_value(value)
        return redacted_fields

    def _redact_value(self, value: object) -> object:
        if isinstance(value, dict):
            return self.redact_fields(value)
        if isinstance(value, list):
            return [self._redact_value(item) for item in value]
        if isinstance(value, str):
            return self._redact_truncated_end(self.redact_string(value))
        if _is_number(value) and self.find_match(str(value)):
            return self.redact_string(str(value))
        return value

    def _redact_truncated_end(self, value: str) -> str:
        """A derived title can end in the middle of the text."""
        if not value.endswith(_ELLIPSIS):
            return value
        start_of_value = value.removesuffix(_ELLIPSIS)
        line = " ".join(self.text.split())
        for length in range(min(len(line), len(start_of_value)), MIN_TEXT_LENGTH - 1, -1):
            if start_of_value[-length:].lower() == line[:length].lower():
                return start_of_value[:-length] + MARKERS[1]
        return value


def iter_file_values(content: bytes) -> Iterator[str]:
    """Yield the values that `TextPattern` can redact: the whole text of an invalid file, else strings and comments."""
    fields = parse_fields(content)
    if not fields:
        yield decode_losslessly(content)
        return
    yield from iter_values(fields)
    yield from re.findall(r"(?m)(?:^| )#.*", decode_losslessly(content))


def iter_values(value: object) -> Iterator[str]:
    if isinstance(value, dict):
        for key, item in value.items():
            if key in _STRUCTURAL_KEYS:
                continue
            if key not in _FIELD_NAMES:
                yield key
            yield from iter_values(item)
    elif isinstance(value, list):
        for item in value:
            yield from iter_values(item)
    elif isinstance(value, str) or _is_number(value):
        yield str(value)


def decode_losslessly(content: bytes) -> str:
    return content.decode(errors="surrogateescape")


def _is_number(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


def _join_words(text: str) -> str:
    return "-".join(re.findall(r"[^\W_]+", normalize_for_comparison(text)))
