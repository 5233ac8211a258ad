"""Import the document that `save` takes."""

import re

from mindsave_git.entries.document import (
    SNAPSHOT_KEYS,
    DocumentFailureModel,
    convert_to_snake_case,
    list_rule_statements,
    parse_document,
    parse_document_text,
    validate_document,
)
from mindsave_git.entries.kinds import STEP_CATEGORY
from mindsave_git.entries.types import Fields
from mindsave_git.errors import BadInput
from mindsave_git.importers.result import ParseResult
from mindsave_git.records.upsert import create_archived_note_statement
from mindsave_git.util.input_budget import InputBudget
from mindsave_git.util.yaml_text import LineNumbers

# A top-level `goal` or `failure_graph` key, in YAML or JSON.
_IDENTIFYING_KEY = r"""(?mi)^\{?[ \t]*+["']?(?:goal|failure[_ -]?graph)["']?[ \t]*+[:：]"""
_RULE_LIST_KEY = r"""(?mi)^\{?[ \t]{0,4}["']?(?:constraints|decisions|excluded_paths|completed_steps)["']?:"""
_DATA_EXTENSIONS = (".yaml", ".yml", ".json")
_MAX_DETECTION_LENGTH = 100_000


def is_save_document(text: str, source: str) -> bool:
    """Return whether `text` has an identifying key, or is a YAML or JSON file with a list of rules."""
    if re.search(_IDENTIFYING_KEY, text[:_MAX_DETECTION_LENGTH]):
        return True
    has_data_extension = source.lower().endswith(_DATA_EXTENSIONS)
    return has_data_extension and bool(re.search(_RULE_LIST_KEY, text[:_MAX_DETECTION_LENGTH]))


def parse_save_document(text: str, source: str) -> ParseResult:
    result = ParseResult("a save document")
    line_numbers: LineNumbers = {}
    data = parse_document_text(text, source, result.budget, line_numbers)
    if not isinstance(data, dict):
        raise BadInput(f"{source}: should be a mapping of 'key: value' lines.")
    _remove_unknown_failure_keys(data, source, result)
    _add_statements(validate_document(data, source, InputBudget(), line_numbers), result, created=None)
    return result


def add_document_statements(data: Fields, source: str, result: ParseResult, created: str | None = None) -> None:
    """Validate `data`, and add its snapshot, rules and completed steps. `created` is the snapshot's timestamp."""
    _remove_unknown_failure_keys(data, source, result)
    _add_statements(parse_document(data, source), result, created)


def _add_statements(document: Fields, result: ParseResult, created: str | None) -> None:
    snapshot_fields = {key: document[key] for key in SNAPSHOT_KEYS if key in document}
    if snapshot_fields:
        if created:
            snapshot_fields["created"] = created
        result.add_statement(result.redactor.redact_statement({"kind": "snapshot", **snapshot_fields}))
    for statement in list_rule_statements(document):
        result.add_statement(result.redactor.redact_statement(statement))
    for step in filter(str.strip, document.get("completed_steps", ())):
        result.add_statement(create_archived_note_statement(result.redactor.redact_text(step), STEP_CATEGORY))


def _remove_unknown_failure_keys(data: Fields, source: str, result: ParseResult) -> None:
    """Report and remove the keys for which `save` would refuse the document, because other tools write more keys."""
    failure_graph = data.get("failure_graph")
    if not isinstance(failure_graph, dict):
        return
    for name, fields in failure_graph.items():
        if not isinstance(fields, dict):
            continue
        unknown_keys = [key for key in fields if convert_to_snake_case(key) not in DocumentFailureModel.model_fields]
        if unknown_keys:
            result.add_skipped("unknown_field", f"{source}: {', '.join(unknown_keys)} of the failure {name}")
        for key in unknown_keys:
            del fields[key]
