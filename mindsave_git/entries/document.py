"""Parse the document that `save` takes."""

import re
from typing import Annotated, Any

from pydantic import BeforeValidator, ConfigDict, TypeAdapter

from mindsave_git.entries.kinds import SNAPSHOT_TEXT_FIELDS
from mindsave_git.entries.rule_fields import CheckFieldsModel, OwnedCheckFieldsModel, rename_owner_key
from mindsave_git.entries.schema import (
    BoundedList,
    Confidence,
    Count,
    Line,
    Model,
    Name,
    Rejecter,
    Scope,
    Text,
    create_field_error,
    validate_model,
)
from mindsave_git.entries.types import Fields
from mindsave_git.errors import BadInput
from mindsave_git.util.input_budget import ENTRY_COST, InputBudget, compute_value_cost
from mindsave_git.util.text import format_unknown_choice, normalize_for_comparison
from mindsave_git.util.yaml_text import KeyPath, LineNumbers, parse_user_yaml
lazy from mindsave_git.util.redact import redact_text

MAX_DOCUMENT_BYTES = 32 * 2**20
SNAPSHOT_KEYS = (*SNAPSHOT_TEXT_FIELDS, "active_files", "done")

_CODE_FENCE = r"(?s)\s*```\w*(\n.*\n)```\s*"
_REASON_SEPARATOR = r"\s?[—–]+\s?| --? |: |："
_NEGATION_PREFIX = r"(?i)^(?:no |(?:never|do not|don['’]t) use |avoid |(?:不要|禁止|别|不)使?用\s*)"
_TEXT_ADAPTER: TypeAdapter[str] = TypeAdapter(Text, config=ConfigDict(defer_build=True))


class DocumentFailureModel(CheckFieldsModel):
    rejected_by: Rejecter | None = None
    reason: Text | None = None
    repeat_count: Count | None = None
    confidence: Confidence | None = None
    scope: Scope | None = None
    related: BoundedList[Name] | None = None
    alternatives: BoundedList[Name] | None = None
    match: BoundedList[Name] | None = None
    paths: BoundedList[Name] | None = None
    pinned: bool | None = None


class DocumentConstraintModel(OwnedCheckFieldsModel):
    text: Text
    paths: BoundedList[Name] | None = None


def _wrap_constraint_text(value: object) -> object:
    """Convert a constraint that is not a mapping to one, after validating it as text."""
    if isinstance(value, dict):
        return value
    return {"text": _TEXT_ADAPTER.validate_python(value)}


class DocumentSnapshotModel(Model):
    goal: Text | None = None
    state: Text | None = None
    next_action: Text | None = None
    active_files: BoundedList[Name] | None = None
    blocker: Text | None = None
    phase: Line | None = None
    done: bool | None = None


class DocumentModel(DocumentSnapshotModel):
    constraints: list[Annotated[DocumentConstraintModel, BeforeValidator(_wrap_constraint_text)]] | None = None
    decisions: list[Text] | None = None
    failure_graph: dict[Name, DocumentFailureModel] | None = None
    excluded_paths: list[Text] | None = None
    completed_steps: list[Text] | None = None


def parse_document(content: str | Fields, source: str) -> Fields:
    """Return the validated keys that `content` sets. `source` names the document in errors."""
    line_numbers: LineNumbers = {}
    budget = InputBudget()
    data = parse_document_text(content, source, budget, line_numbers) if isinstance(content, str) else content
    return validate_document(data, source, budget, line_numbers)


def validate_document(data: Any, source: str, budget: InputBudget, line_numbers: LineNumbers) -> Fields:
    data = _normalize_keys(data or {}, DocumentModel, source, (), line_numbers)
    _add_entry_costs(data, budget)
    if isinstance(data, dict) and isinstance(data.get("failure_graph"), dict):
        failures = {}
        for name, fields in data["failure_graph"].items():
            key_path = ("failure_graph", name)
            failures[name] = _normalize_keys(fields or {}, DocumentFailureModel, source, key_path, line_numbers)
        data["failure_graph"] = failures
    if isinstance(data, dict) and isinstance(data.get("constraints"), list):
        data["constraints"] = [
            _normalize_constraint(item, source, ("constraints", index), line_numbers)
            for index, item in enumerate(data["constraints"])
        ]
    return validate_model(_select_model(data), data, source, line_numbers).model_dump(exclude_none=True)


def _select_model(data: object) -> type[Model]:
    """Return the smallest model that has every key of `data`. Building the models of rules takes about 3 ms."""
    if isinstance(data, dict) and data.keys() <= DocumentSnapshotModel.model_fields.keys():
        return DocumentSnapshotModel
    return DocumentModel


def _normalize_constraint(item: object, source: str, key_path: KeyPath, line_numbers: LineNumbers) -> object:
    if not isinstance(item, dict):
        return item
    if not any(convert_to_snake_case(str(key)) == "text" for key in item):
        # YAML parses an unquoted `use pnpm: never npm` as a mapping.
        message = "should be text (put quotes around text that contains ': '), or a mapping with the key `text`."
        raise create_field_error(message, source, key_path, line_numbers)
    fields = {("by" if key == "required_by" else key): value for key, value in item.items()}
    fields = _normalize_keys(fields, DocumentConstraintModel, source, key_path, line_numbers)
    if isinstance(fields.get("paths"), str):
        fields["paths"] = [fields["paths"]]
    return fields


def _add_entry_costs(data: object, budget: InputBudget) -> None:
    """Add the cost of each entry that `data` describes, before validation copies it."""
    if not isinstance(data, dict):
        return
    for value in data.values():
        if isinstance(value, dict):
            value = list(value.items())
        if not isinstance(value, list):
            continue
        for item in value:
            budget.add_cost(ENTRY_COST + compute_value_cost(item))


def parse_document_text(text: str, source: str, budget: InputBudget, line_numbers: LineNumbers) -> Any:
    budget.add_lines(text)
    # Models often wrap the document in a Markdown code fence.
    fence_match = re.fullmatch(_CODE_FENCE, text)
    if fence_match:
        text = fence_match[1]
    data = parse_user_yaml(text, source, budget, line_numbers)
    if isinstance(data, str) and "：" in data:
        raise BadInput(f"{source}: keys are followed by a full-width colon (：). Use ': ' instead.")
    return data


def _normalize_keys(data: Any, model: type[Model], source: str, key_path: KeyPath, line_numbers: LineNumbers) -> Any:
    """Accept `Next Action` for `next_action`. Refuse an unknown key, because its value would be lost."""
    if not isinstance(data, dict):
        return data
    normalized = {}
    for key, value in data.items():
        field = convert_to_snake_case(str(key))
        if "：" in str(key):
            message = "the key is followed by a full-width colon (：). Use ': ' instead."
        elif field not in model.model_fields:
            message = format_unknown_choice(str(key), "key", list(model.model_fields))
        elif field in normalized:
            message = f"the key '{field}' is given twice. Keep one."
        else:
            normalized[field] = value
            continue
        raise create_field_error(message, source, (*key_path, str(key)), line_numbers)
    return normalized


def convert_to_snake_case(key: str) -> str:
    key = re.sub(r"(?<=[a-z])(?=[A-Z])", "_", key)
    return re.sub(r"[ -]", "_", normalize_for_comparison(key))


def list_rule_statements(document: Fields) -> list[Fields]:
    """Return the `kind` and fields of each failure, constraint and decision in `document`."""
    statements = []
    for name, fields in document.get("failure_graph", {}).items():
        statement = {"kind": "failure", "name": name, **fields}
        if "reason" in fields:
            statement["reason"] = retain_credential_label(name, fields["reason"])
        statements.append(statement)
    for line in filter(str.strip, document.get("excluded_paths", ())):
        statements.append({"kind": "failure", **parse_excluded_path(line)})
    for fields in document.get("constraints", ()):
        if fields["text"].strip() or fields.get("checks"):
            statements.append({"kind": "constraint", **rename_owner_key(fields)})
    for text in filter(str.strip, document.get("decisions", ())):
        statements.append({"kind": "decision", "text": text})
    return statements


def parse_excluded_path(line: str) -> Fields:
    """Parse `no polling — too slow` into a failure's `name` and, if there is one, its `reason`."""
    line = line.strip()
    parts = re.split(_REASON_SEPARATOR, line, maxsplit=1)
    name = re.sub(_NEGATION_PREFIX, "", parts[0]).strip()
    fields = {"name": name or line}
    if len(parts) > 1:
        fields["reason"] = retain_credential_label(parts[0], parts[1].strip())
    return fields


def retain_credential_label(name: str, reason: str) -> str:
    """Return `reason`, with `name` before it if `name` labels a credential that is not detected otherwise."""
    labeled_reason = f"{name}: {reason}"
    redacted_text = redact_text(labeled_reason)
    if redacted_text == labeled_reason or redacted_text == f"{redact_text(name)}: {redact_text(reason)}":
        return reason
    return labeled_reason
