"""Redact imported text while each credential is still next to its label. A parser would separate the two."""

import re
from collections.abc import Iterator
from typing import Any

from mindsave_git.entries.serialization import MAX_ENTRY_BYTES
from mindsave_git.errors import BadInput
from mindsave_git.util.input_budget import REDACTION_COST, InputBudget
from mindsave_git.util.redact import redact_credentials
from mindsave_git.util.yaml_text import MAX_NESTING_DEPTH

# Redaction would change what these fields match.
_PATTERN_FIELDS = ("match", "paths", "checks", "examples")
_MAX_CHUNK_LENGTH = 2**20
_HEADING_START = re.compile(r"\n(?=#{1,6}[ \t])")
# An ATX heading, a setext heading or a line that ends with a colon, and then the first line with text.
_LABEL_AND_NEXT_LINE = re.compile(
    r"(?m)^(?:#{1,6}[ \t](?P<heading>.{1,200})|(?P<line>.{1,200}+)(?:(?<=[:：])|(?<=[:：]\*\*)|\n(?:={3,}|-{3,})))\n"
    r"(?=\s{0,200}+(?:```\w{0,20}\s{1,200}+|[-*+>] )?[`*]{0,2}(?P<value>[!-~]{4}.{0,4000}))"
)
_LABEL_MARKUP = " \t*`#>+-:："


class Redactor:
    def __init__(self, budget: InputBudget) -> None:
        self._budget = budget
        # The kind of each credential that has been replaced.
        self.credential_kinds: list[str] = []

    def redact_text(self, text: str) -> str:
        if len(text) > MAX_ENTRY_BYTES:
            raise BadInput(f"a line or value is over the limit of {MAX_ENTRY_BYTES // 2**20} MiB. Split it up.")
        self._budget.add_cost(REDACTION_COST)
        redacted_text, credential_kinds = redact_credentials(text)
        self.credential_kinds += credential_kinds
        return redacted_text

    def redact_labeled_value(self, label: str, value: str) -> str:
        """Return `value` as it is redacted in `label: value`. `label` must already be redacted."""
        prefix = f"{label.strip(_LABEL_MARKUP)}: "
        previous_count = len(self.credential_kinds)
        redacted_text = self.redact_text(prefix + value)
        if redacted_text.startswith(prefix):
            return redacted_text.removeprefix(prefix)
        del self.credential_kinds[previous_count:]
        return self.redact_text(value)

    def redact_data(self, value: Any, key: str = "", depth: int = 0) -> Any:
        """Redact parsed YAML or JSON. The `key` of a value is its label."""
        if depth > MAX_NESTING_DEPTH:
            raise BadInput(f"a value is nested more than {MAX_NESTING_DEPTH} levels deep. Flatten it.")
        if isinstance(value, str):
            redacted_value = self.redact_labeled_value(key, value)
            # An unchanged value keeps its type, which may be `PlainScalar`.
            return value if redacted_value == value else redacted_value
        if isinstance(value, list):
            return [self.redact_data(item, key, depth + 1) for item in value]
        if not isinstance(value, dict):
            return value
        mapping = {}
        for item_key, item in value.items():
            redacted_key = self.redact_text(item_key)
            mapping[redacted_key] = self.redact_data(item, redacted_key, depth + 1)
        return mapping

    def redact_statement(self, statement: dict[str, Any]) -> dict[str, Any]:
        return {
            field: value if field in ("kind", *_PATTERN_FIELDS) else self._redact_field(value)
            for field, value in statement.items()
        }

    def redact_markdown(self, text: str) -> str:
        """Redact one section at a time, so that a private key without an end marker does not erase the others."""
        self._budget.add_lines(text)
        return "\n".join(map(self._redact_section, _split_at_headings(text)))

    def _redact_field(self, value: object) -> object:
        if isinstance(value, list):
            return [self.redact_text(item) for item in value]
        return self.redact_text(value) if isinstance(value, str) else value

    def _redact_section(self, text: str) -> str:
        return self._redact_values_below_labels(self.redact_text(text))

    def _redact_values_below_labels(self, text: str) -> str:
        segments = []
        offset = 0
        for match in _LABEL_AND_NEXT_LINE.finditer(text):
            if match.start("value") < offset or _starts_with_plain_word(match["value"]):
                continue
            segments.append(text[offset : match.start("value")])
            segments.append(self.redact_labeled_value(match["heading"] or match["line"], match["value"]))
            offset = match.end("value")
        return "".join(segments) + text[offset:]


def _starts_with_plain_word(line: str) -> bool:
    """Return whether `line` reads as a sentence, which describes its heading and is not a value."""
    first_word, _, other_words = line.partition(" ")
    return bool(other_words) and first_word.isalpha() and (first_word.islower() or first_word.istitle())


def _split_at_headings(text: str) -> Iterator[str]:
    """Yield the sections of `text`, without the newlines between them. Split a long section at a line break."""
    start = 0
    while True:
        search_end = start + _MAX_CHUNK_LENGTH
        match = _HEADING_START.search(text, start, search_end)
        end = match.start() if match else text.find("\n", search_end)
        if end < 0:
            yield text[start:]
            return
        yield text[start:end]
        start = end + 1
