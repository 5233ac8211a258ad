"""Parse and emit YAML in which every scalar is a string, so that `no`, `1.10` and `2025-01-01` are not converted."""

import json
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import yaml
from yaml._yaml import CParser

from mindsave_git.errors import BadInput, ParseError
lazy from mindsave_git.util.input_budget import InputBudget
lazy from mindsave_git.util.yaml_comments import classify_hash

MAX_NESTING_DEPTH = 20

# The mapping keys and list indexes that lead from the root of a document to a value.
type KeyPath = tuple[str | int, ...]
type LineNumbers = dict[KeyPath, int]

_STRING_TAG = "tag:yaml.org,2002:str"
_NULL_SCALARS = ("", "~", "null")
_JSON_LITERAL = r"true|false|-?(0|[1-9]\d{0,8})(\.\d{0,3}[1-9])?"
# These keys take a boolean, a number or a keyword, so a `#` after the value is always a comment.
_KEYWORD_KEYS = ("done", "pinned", "repeat_count", "confidence", "rejected_by", "scope")
# Each takes about 200 bytes. An error in a later value names its key, but no line.
_MAX_RECORDED_LINE_NUMBERS = 200_000
# Unless they are escaped, the parser normalizes these line breaks, and `import` replaces the no-break space.
_ESCAPED_CHARACTERS = "\x85\u2028\u2029\xa0"
_UNLIMITED_WIDTH = 1_000_000
_MAX_CACHED_SCALAR_LENGTH = 100
_TOO_DEEP = f"nested more than {MAX_NESTING_DEPTH} levels deep. Flatten it"

_MAPPING_START_EVENT = yaml.MappingStartEvent(anchor=None, tag=None, implicit=True)
_MAPPING_END_EVENT = yaml.MappingEndEvent()
_SEQUENCE_START_EVENT = yaml.SequenceStartEvent(anchor=None, tag=None, implicit=True)
_SEQUENCE_END_EVENT = yaml.SequenceEndEvent()

_resolver = yaml.resolver.Resolver()


class PlainScalar(str):
    """An unquoted scalar. Under an unknown key, it may stand for a number or a boolean."""

    __slots__ = ()


def parse_yaml(text: str, source: str) -> Any:
    """Parse YAML or JSON by the standard, in which every ` #` starts a comment. `source` names the input in errors."""
    return _YamlParser(text, source).parse_document()


def parse_user_yaml(
    text: str, source: str, budget: InputBudget | None = None, line_numbers: LineNumbers | None = None
) -> Any:
    """Parse YAML or JSON that a person or a model wrote. Keep `issue #42` whole, and refuse an ambiguous ` #`.

    `line_numbers` receives the line of each key and item.
    """
    # libyaml does not count a byte order mark in its offsets.
    return _UserYamlParser(text.removeprefix("\ufeff"), source, budget or InputBudget(), line_numbers).parse_document()


def _build_mapping(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    mapping = dict(pairs)
    if len(mapping) < len(pairs):
        raise ValueError("duplicate key")
    return mapping


def _check_nesting_depth(value: object, source: str, depth: int) -> None:
    if depth > MAX_NESTING_DEPTH:
        raise BadInput(f"{source}: {_TOO_DEEP}.")
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list):
        for child in value:
            _check_nesting_depth(child, source, depth + 1)


class _YamlParser:
    """Builds a document from parser events, and refuses aliases, tags, duplicate keys and deep nesting."""

    def __init__(self, text: str, source: str) -> None:
        self._text = text
        self._source = source
        self._events: Iterator[Any] = iter(())

    def parse_document(self) -> Any:
        if self._text.lstrip().startswith("{"):
            try:
                return self._parse_json()
            except ValueError, RecursionError:
                pass  # The YAML parser accepts it as a flow mapping, or reports the line of the error.
        try:
            return self._parse_stream()
        except yaml.MarkedYAMLError as error:
            line_number = error.problem_mark.line + 1 if error.problem_mark else 1
            raise ParseError(
                f"{self._source}, line {line_number}: not valid YAML or JSON ({error.problem}). "
                "Indent with spaces, use plain ':' after keys, and put quotes around text that contains ': ' or ' #'."
            ) from None
        except yaml.YAMLError, UnicodeError:
            raise BadInput(f"{self._source}: contains control characters. Remove them and try again.") from None

    def _parse_json(self) -> Any:
        document = json.loads(
            self._text, parse_int=PlainScalar, parse_float=PlainScalar, object_pairs_hook=_build_mapping
        )
        _check_nesting_depth(document, self._source, 0)
        return document

    def _parse_stream(self) -> Any:
        self._events = iter(CParser(self._text).get_event, None)
        document = None
        for event in self._events:
            if not isinstance(event, yaml.DocumentStartEvent):
                continue
            value = self._parse_value(next(self._events), ())
            if value is None:
                continue
            if document is not None:
                raise self._create_error(event, "a second document starts here. Keep one per file")
            document = value
        return document

    def _parse_value(self, event: Any, key_path: KeyPath) -> Any:
        self._visit_node(event, key_path)
        if isinstance(event, yaml.AliasEvent):
            reason = f"aliases (*{event.anchor}) are not supported. Write the value out, or quote it"
            raise self._create_error(event, reason)
        if event.anchor or event.tag:
            reason = "anchors, aliases and tags are not supported. Quote text that starts with & or !"
            raise self._create_error(event, reason)
        if isinstance(event, yaml.ScalarEvent):
            return self._parse_scalar(event, key_path)
        if len(key_path) >= MAX_NESTING_DEPTH:
            raise self._create_error(event, _TOO_DEEP)
        if isinstance(event, yaml.SequenceStartEvent):
            return [self._parse_value(item, (*key_path, index)) for index, item in enumerate(self._iter_children())]
        return self._parse_mapping(key_path)

    def _parse_mapping(self, key_path: KeyPath) -> dict[str, Any]:
        mapping: dict[str, Any] = {}
        for key_event in self._events:
            if not isinstance(key_event, yaml.ScalarEvent):
                if isinstance(key_event, yaml.MappingEndEvent):
                    break
                reason = "a key must be plain text; aliases, lists and mappings are not supported"
                raise self._create_error(key_event, reason)
            key = key_event.value
            if key in mapping:
                raise self._create_error(key_event, f"the key '{key[:60]}' is given twice. Keep one")
            value_path = (*key_path, key)
            self._visit_node(key_event, value_path)
            mapping[key] = self._parse_value(next(self._events), value_path)
        return mapping

    def _visit_node(self, event: Any, key_path: KeyPath) -> None:
        """Called for each key, and then for each value. A subclass can override it."""

    def _parse_scalar(self, event: Any, key_path: KeyPath) -> str | None:
        if event.style:
            return str(event.value)
        if event.value in _NULL_SCALARS and not _is_list_item(key_path):
            return None
        return PlainScalar(event.value)

    def _iter_children(self) -> Iterator[Any]:
        for event in self._events:
            if isinstance(event, yaml.CollectionEndEvent):
                return
            yield event

    def _create_error(self, event: Any, reason: str) -> ParseError:
        return ParseError(f"{self._source}, line {_get_line_number(event)}: {reason}.")


class _UserYamlParser(_YamlParser):
    def __init__(self, text: str, source: str, budget: InputBudget, line_numbers: LineNumbers | None) -> None:
        super().__init__(text, source)
        self._budget = budget
        self._line_numbers = line_numbers
        self._has_hash = "#" in text

    def _parse_json(self) -> Any:
        self._budget.add_json_text(self._text)
        return super()._parse_json()

    def _visit_node(self, event: Any, key_path: KeyPath) -> None:
        self._budget.add_data_values(1)
        if self._line_numbers is not None and len(self._line_numbers) < _MAX_RECORDED_LINE_NUMBERS:
            self._line_numbers.setdefault(key_path, _get_line_number(event))

    def _parse_scalar(self, event: Any, key_path: KeyPath) -> str | None:
        if event.style or not self._has_hash or _is_keyword_value(event.value, key_path):
            return super()._parse_scalar(event, key_path)
        role, added_text = classify_hash(event.value, self._text, event.end_mark.index)
        if role == "comment":
            return super()._parse_scalar(event, key_path)
        if role == "text":
            return (str(event.value) + added_text).strip()
        raise ParseError(
            f"{self._source}, line {event.end_mark.line + 1}: the '#' could be text or the start of a comment. "
            "Put quotes around the whole value, or write a comment with two spaces before the '#' and one after it."
        )


def _is_list_item(key_path: KeyPath) -> bool:
    return bool(key_path) and isinstance(key_path[-1], int)


def _is_keyword_value(value: str, key_path: KeyPath) -> bool:
    return bool(value and key_path) and key_path[-1] in _KEYWORD_KEYS


def _get_line_number(event: Any) -> int:
    return int(event.start_mark.line) + 1


def convert_plain_scalars(value: Any) -> Any:
    """Convert plain scalars that spell a number or a boolean, so that `3` is written back without quotes."""
    if isinstance(value, dict):
        return {key: convert_plain_scalars(item) for key, item in value.items()}
    if isinstance(value, list):
        return [convert_plain_scalars(item) for item in value]
    if isinstance(value, PlainScalar) and re.fullmatch(_JSON_LITERAL, value, re.ASCII):
        return json.loads(value)
    return value


def dump_yaml(value: object) -> str:
    """Emit canonical YAML: keys in insertion order, one list item per line, and unescaped Unicode."""
    events: list[yaml.Event] = [yaml.StreamStartEvent(), yaml.DocumentStartEvent()]
    _append_events(events, value)
    events += [yaml.DocumentEndEvent(), yaml.StreamEndEvent()]
    text: str = yaml.emit(events, Dumper=yaml.CSafeDumper, allow_unicode=True, width=_UNLIMITED_WIDTH)
    if "\\U" in text:
        # libyaml escapes emoji and rare Han characters. The slower Python emitter does not.
        text = yaml.emit(events, Dumper=yaml.SafeDumper, allow_unicode=True, width=_UNLIMITED_WIDTH)
    # A no-break space occurs only in a double-quoted scalar, in which the emitters leave it unescaped.
    return text.replace("\xa0", "\\_")


def _append_events(events: list[yaml.Event], value: object) -> None:
    if isinstance(value, str) and len(value) <= _MAX_CACHED_SCALAR_LENGTH:
        events.append(_get_cached_scalar_event(value))
    elif isinstance(value, dict):
        events.append(_MAPPING_START_EVENT)
        for key, item in value.items():
            events.append(_get_cached_scalar_event(key))
            _append_events(events, item)
        events.append(_MAPPING_END_EVENT)
    elif isinstance(value, list):
        events.append(_SEQUENCE_START_EVENT)
        for item in value:
            _append_events(events, item)
        events.append(_SEQUENCE_END_EVENT)
    else:
        events.append(_create_scalar_event(value))


def _create_scalar_event(value: object) -> yaml.ScalarEvent:
    if not isinstance(value, str):
        return yaml.ScalarEvent(anchor=None, tag=None, implicit=(True, True), value=json.dumps(value))
    can_omit_quotes = _resolver.resolve(yaml.ScalarNode, value, (True, False)) == _STRING_TAG
    style = "|" if "\n" in value else None
    if not value.isascii() and any(character in value for character in _ESCAPED_CHARACTERS):
        style = '"'
    return yaml.ScalarEvent(anchor=None, tag=None, implicit=(can_omit_quotes, True), value=str(value), style=style)


# Entries repeat their keys, and short values such as the kind and the author.
_get_cached_scalar_event = lru_cache(typed=True)(_create_scalar_event)
