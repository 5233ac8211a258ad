"""Import the data file of the reference MCP memory server, which has one entity or relation per line."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from mindsave_git.entries.types import Fields
from mindsave_git.errors import BadInput
from mindsave_git.importers.redaction import Redactor
from mindsave_git.importers.result import ParseResult, SkipReason
from mindsave_git.util.input_budget import RECORD_COST
from mindsave_git.util.text import normalize_for_comparison

_MAX_LISTED_KEYS = 6


@dataclass(frozen=True)
class _JsonRecord:
    value: object
    location: str  # `line 3` or `item 3`.
    skip_reason: SkipReason  # Reported if `value` is neither an entity nor a relation.


@dataclass(frozen=True, slots=True)
class _Fact:
    value: object  # An observation, or the target of a relation.
    relation_type: str = ""


@dataclass(slots=True)
class _Entity:
    entity_type: str | None = None  # None if the entity occurs only as the source of a relation.
    facts: list[_Fact] = field(default_factory=list)


def parse_mcp_memory(text: str, source: str) -> ParseResult:
    """Return a note for each entity, with its observations and its outgoing relations."""
    result = ParseResult("the MCP memory server's file")
    result.budget.add_lines(text)
    result.budget.add_json_text(text)
    entities_by_name: dict[str, _Entity] = {}
    for record in _parse_records(text, source, result):
        result.budget.add_cost(RECORD_COST)
        if not _merge_record(record.value, entities_by_name):
            description = _describe_value(record.value)
            message = f"{source}, {record.location}: neither an entity nor a relation; it {description}"
            result.add_skipped(record.skip_reason, message)
    if not entities_by_name:
        cause = result.skipped[0].message if result.skipped else f"{source} contains no entities"
        raise BadInput(
            f"{cause}. This is not the schema of the MCP memory server, whose lines have "
            '"type": "entity" or "relation". Convert it to Markdown and import that.'
        )
    for name, entity in entities_by_name.items():
        result.add_statement(_create_note_statement(name, entity, result.redactor))
    return result


def _parse_records(text: str, source: str, result: ParseResult) -> Iterable[_JsonRecord]:
    """Parse one JSON document, or else JSON Lines."""
    document = _parse_json(text)
    if document is None:
        return _parse_json_lines(text, source, result)
    values = _list_document_values(document)
    return (_JsonRecord(value, f"item {number}", "invalid_input") for number, value in enumerate(values, 1))


def _parse_json_lines(text: str, source: str, result: ParseResult) -> Iterator[_JsonRecord]:
    for line_number, line in enumerate(text.split("\n"), 1):
        if not line.strip():
            continue
        value = _parse_json(line.rstrip(", "))
        if value is not None:
            yield _JsonRecord(value, f"line {line_number}", "parse_error")
        else:
            result.add_skipped("parse_error", f"{source}, line {line_number}: not valid JSON")


def _parse_json(text: str) -> object:
    """Return None if `text` is not valid JSON."""
    try:
        return json.loads(text)
    except ValueError, RecursionError:
        return None


def _list_document_values(document: object) -> list[object]:
    """Accept an array of records, the output of the server's `read_graph` tool, or a single record."""
    if isinstance(document, list):
        return document
    if isinstance(document, dict) and isinstance(document.get("entities"), list):
        entities = _add_record_type(document["entities"], "entity")
        relations = _add_record_type(document.get("relations"), "relation")
        return entities + relations
    return [document]


def _add_record_type(values: object, record_type: str) -> list[object]:
    if not isinstance(values, list):
        return []
    return [{"type": record_type, **value} if isinstance(value, dict) else value for value in values]


def _merge_record(value: object, entities_by_name: dict[str, _Entity]) -> bool:
    """Add `value` to its entity. Return False if it is neither an entity nor a relation."""
    if not isinstance(value, dict):
        return False
    value = {re.sub(r"[\s_-]", "", key).lower(): item for key, item in value.items()}
    record_type = normalize_for_comparison(str(value.get("type", "")))
    observations = value.get("observations") or []
    if isinstance(observations, str):
        observations = [observations]
    if record_type == "entity" and value.get("name") and isinstance(observations, list):
        entity = entities_by_name.setdefault(str(value["name"]), _Entity())
        entity.entity_type = str(value.get("entitytype") or "")
        entity.facts += map(_Fact, observations)
        return True
    if record_type == "relation" and value.get("from") and value.get("to"):
        entity = entities_by_name.setdefault(str(value["from"]), _Entity())
        entity.facts.append(_Fact(value["to"], str(value.get("relationtype") or "relates to")))
        return True
    return False


def _describe_value(value: object) -> str:
    if not isinstance(value, dict):
        return "is not an object"
    keys = list(value)[:_MAX_LISTED_KEYS]
    return f"has the keys {', '.join(keys)}"


def _create_note_statement(name: str, entity: _Entity, redactor: Redactor) -> Fields:
    title = redactor.redact_text(name)
    category = redactor.redact_text(entity.entity_type or "")
    content = "\n".join(f"- {_format_fact(fact, title, category, redactor)}" for fact in entity.facts)
    statement = {"kind": "note", "title": title, "content": content}
    if entity.entity_type is not None:
        statement["category"] = category
    return statement


def _format_fact(fact: _Fact, entity_name: str, entity_type: str, redactor: Redactor) -> str:
    """The relation type labels a target. The entity's name labels an observation, and its type a one-word one."""
    if not fact.relation_type:
        observation = str(redactor.redact_data(fact.value, entity_name))
        if entity_type and len(observation.split(maxsplit=1)) == 1:
            return redactor.redact_labeled_value(entity_type, observation)
        return observation
    relation_type = redactor.redact_text(fact.relation_type)
    return f"{relation_type} → {redactor.redact_data(fact.value, relation_type)}"
