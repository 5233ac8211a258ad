"""Remove hidden characters and credentials from everything that a transaction stores."""

from typing import Any

from mindsave_git.entries.types import Fields
from mindsave_git.errors import BadInput
from mindsave_git.util.redact import REDACTION_MARKER, redact_credentials
from mindsave_git.util.text import format_count, sanitize_text, truncate_to_line

# Redaction would change what these fields match, so a value with a credential is refused.
_PATTERN_FIELDS = ("match", "paths")
# These are stored byte for byte, whitespace included, and a value with a credential is refused.
_VERBATIM_FIELDS = ("checks", "examples")
_REPEATED_FIELDS = ("kind", "category", "author", "branch", "agent")
# The first field can be the label of a credential that is the whole of the second.
_LABEL_AND_VALUE_FIELDS = (
    ("title", "content"),
    ("content", "title"),
    ("title", "details"),
    ("name", "reason"),
    ("error", "fix"),
)
_MAX_LABEL_LENGTH = 200


class InputSanitizer:
    def __init__(self) -> None:
        self._redacted_kinds: list[str] = []
        self._sanitized_texts: dict[str, str] = {}

    def sanitize_value(self, value: Any) -> Any:
        """Sanitize the strings in `value`, keys included. Omit None values, and empty or repeated list items."""
        if isinstance(value, str):
            return self._redact_text(sanitize_text(value))
        if isinstance(value, list | tuple):
            return _remove_empty_and_repeated([self.sanitize_value(item) for item in value])
        if isinstance(value, dict):
            return self._sanitize_fields(value)
        return value

    def sanitize_repeated_text(self, text: str) -> str:
        """Sanitize a `text` that many entries share only once."""
        if text not in self._sanitized_texts:
            self._sanitized_texts[text] = self.sanitize_value(text)
        return self._sanitized_texts[text]

    def format_notice(self) -> str:
        """Describe what has been redacted. Return an empty string if nothing has."""
        return format_redaction_notice(self._redacted_kinds) if self._redacted_kinds else ""

    def _sanitize_fields(self, fields: Fields) -> Fields:
        sanitized_fields: Fields = {}
        for field, value in fields.items():
            if value is None:
                continue
            if field in _REPEATED_FIELDS and isinstance(value, str):
                sanitized_fields[field] = self.sanitize_repeated_text(value)
            elif field in _VERBATIM_FIELDS:
                _refuse_credentials(field, value)
                sanitized_fields[field] = value
            elif field in _PATTERN_FIELDS and isinstance(value, list | tuple):
                sanitized_fields[field] = _remove_empty_and_repeated([_check_pattern(field, item) for item in value])
            else:
                sanitized_fields[self._sanitize_key(field)] = self.sanitize_value(value)
        for label_field, value_field in _LABEL_AND_VALUE_FIELDS:
            label = sanitized_fields.get(label_field)
            value = sanitized_fields.get(value_field)
            if not isinstance(label, str) or not isinstance(value, str) or len(label) > _MAX_LABEL_LENGTH:
                continue
            if len(value.split(maxsplit=1)) == 1:
                sanitized_fields[value_field] = self._redact_labeled_value(label, value)
        return sanitized_fields

    def _sanitize_key(self, key: Any) -> Any:
        is_field_name = isinstance(key, str) and key.isascii() and key.replace("_", "").isalpha() and key.islower()
        return key if is_field_name else self.sanitize_value(key)

    def _redact_text(self, text: str) -> str:
        redacted_text, credential_kinds = redact_credentials(text)
        self._redacted_kinds += credential_kinds
        return redacted_text

    def _redact_labeled_value(self, label: str, value: str) -> str:
        prefix = f"{label.rstrip(':：')}: "
        redacted_text, credential_kinds = redact_credentials(prefix + value)
        if not credential_kinds or not redacted_text.startswith(prefix):
            return value
        self._redacted_kinds += credential_kinds
        return redacted_text.removeprefix(prefix)


def format_redaction_notice(credential_kinds: list[str]) -> str:
    count = format_count(len(credential_kinds), "credential")
    return f"redacted {count} before storing ({', '.join(dict.fromkeys(credential_kinds))})."


def _refuse_credentials(field: str, value: object) -> None:
    """Raise `BadInput` if a key or a string at any depth of `value` contains a credential."""
    if isinstance(value, dict):
        value = [*value, *value.values()]
    if isinstance(value, list | tuple):
        for item in value:
            _refuse_credentials(field, item)
    if not isinstance(value, str):
        return
    # Hidden characters could split a credential.
    redacted_text, credential_kinds = redact_credentials(sanitize_text(value))
    if credential_kinds:
        raise BadInput(
            f"{field}: '{truncate_to_line(redacted_text, 200)}' contains a credential ({credential_kinds[0]}), which "
            f"cannot be stored. In place of {REDACTION_MARKER}, write a placeholder such as xxx, $VALUE in a code "
            "pattern, or only the prefix of a token. Nothing was changed."
        )


def _check_pattern(field: str, pattern: object) -> object:
    if not isinstance(pattern, str):
        return pattern
    # Matching ignores the kind and amount of whitespace.
    has_hidden_characters = sanitize_text(pattern).split() != pattern.split()
    pattern = sanitize_text(pattern)
    redacted_pattern, credential_kinds = redact_credentials(pattern)
    if credential_kinds:
        raise BadInput(
            f"the {field} pattern '{redacted_pattern[:200]}' contains a credential ({credential_kinds[0]}), which "
            "cannot be stored. Replace the credential with *. Nothing was changed."
        )
    if has_hidden_characters:
        raise BadInput(
            f"the {field} pattern '{pattern[:200]}' contains control or invisible characters, which cannot be stored. "
            "Remove them, or replace them with *. Nothing was changed."
        )
    return pattern


def _remove_empty_and_repeated(items: list[object]) -> list[object]:
    unique_items = {repr(item): item for item in items if item != ""}
    return list(unique_items.values())
