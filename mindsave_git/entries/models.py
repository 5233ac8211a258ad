"""The stored fields of each kind of entry. Field order here is key order in the YAML."""

import json
from typing import Annotated, Any

from pydantic import AfterValidator, Field, create_model

from mindsave_git.entries.check_schema import CheckList, ExampleGroups, ExpiryDate
from mindsave_git.entries.formats import CAPTURE_FIELDS, FORMAT_2_FIELDS
from mindsave_git.entries.kinds import cast_to_entry
from mindsave_git.entries.schema import (
    BoundedList,
    Confidence,
    Count,
    Line,
    LongText,
    Model,
    Name,
    NameList,
    Rejecter,
    RepositoryPath,
    RequiredText,
    TaskStatus,
    Text,
    Timestamp,
    create_field_error,
    validate_model,
)
from mindsave_git.entries.types import CaptureSource, Entry, FieldMapping, Fields, Kind, ReadFields
from mindsave_git.errors import BadInput
from mindsave_git.util.yaml_text import convert_plain_scalars


class PendingReviewModel(Model):
    author: Line = ""
    branch: Line = ""
    term: Line = ""


class RejectionModel(Model):
    id: Name
    time: Timestamp
    author: Line = ""
    by: Rejecter = "user"
    reason: Text = ""


class CaptureModel(Model):
    source: CaptureSource
    path: Line = ""
    line: Count = 0
    commit: Annotated[str, Field(pattern=r"^[0-9a-f]{0,64}$")] = ""
    repeat_count: Count = 1
    override_count: Count = 0


def _validate_capture(fields: Fields) -> Fields:
    """Return `fields` without default values."""
    return CaptureModel.model_validate(fields).model_dump(exclude_defaults=True) if fields else {}


class AcceptedFieldsModel(Model):
    """The trunk's values of the fields that a branch has changed. The guard enforces them, so they are validated."""

    name: Name = ""
    text: RequiredText = ""
    rejected_by: Rejecter = "user"
    required_by: Rejecter = "user"
    match: NameList = []
    checks: CheckList = []
    expires: ExpiryDate = ""
    paths: BoundedList[RepositoryPath] = []
    retired: bool = False


def _validate_accepted_fields(fields: Fields) -> Fields:
    """Return the known keys of `fields` in their original order, with normalized values."""
    values = AcceptedFieldsModel.model_validate(fields).model_dump()
    return {field: values[field] for field in fields if field in AcceptedFieldsModel.model_fields}


AcceptedFields = Annotated[dict[str, Any], AfterValidator(_validate_accepted_fields)]


class EntryModel(Model):
    # Pydantic deep-copies a mutable default for each entry, which takes longer than the validation. A factory does not.
    paths: BoundedList[RepositoryPath] = Field(default_factory=list)
    pinned: bool = False
    retired: bool = False
    replaced_by: Line = ""
    archived: bool = False
    author: Line = ""
    branch: Line = ""
    created: Timestamp
    # When each field last changed. The later change wins a merge.
    edited: dict[str, Timestamp] = Field(default_factory=dict)
    pending: BoundedList[PendingReviewModel] = Field(default_factory=list)
    # Digests of the applied statements, so that repeating one changes nothing.
    stated: BoundedList[Line] = Field(default_factory=list)


class SnapshotModel(EntryModel):
    goal: Text = ""
    state: Text = ""
    next_action: Text = ""
    active_files: BoundedList[RepositoryPath] = []
    blocker: Text = ""
    phase: Line = ""
    done: bool = False
    auto: bool = False
    waiting: bool = False  # A project snapshot that stays in the private store until its branch is pushed.
    files_named: bool = False  # Whether the caller gave `active_files`, so that the next snapshot inherits them.
    agent: Line = ""
    session: Line = ""
    worktree: Line = ""
    commit: Annotated[str, Field(pattern=r"^[0-9a-f]{0,64}$")] = ""
    hashes: dict[str, Line] = {}
    # Only an automatic snapshot in the private store has the remaining fields.
    last_request: Text = ""  # The user's latest request about the task.
    last_reply: Text = ""  # The agent's last reply about the task.
    side_request: Text = ""  # A later question about something else.
    failing_command: Text = ""
    field_times: dict[str, Timestamp] = {}  # When the value of each field was stated or observed.


class FailureModel(EntryModel):
    name: Name
    reason: Text = ""
    rejected_by: Rejecter = "user"
    repeat_count: Count = 0
    confidence: Confidence = "medium"
    alternatives: NameList = []
    related: NameList = []
    match: NameList = []
    checks: CheckList = []
    expires: ExpiryDate = ""
    examples: ExampleGroups = {}
    accepted: AcceptedFields = {}
    carried: Count = 0  # The part of `repeat_count` that documents stated without a rejection record.
    rejections: list[RejectionModel] = []


class TextRuleModel(EntryModel):
    text: RequiredText
    category: Line = ""
    tags: NameList = []


class ConstraintModel(TextRuleModel):
    required_by: Rejecter = "user"
    checks: CheckList = []
    expires: ExpiryDate = ""
    examples: ExampleGroups = {}
    accepted: AcceptedFields = {}
    captured: Annotated[dict[str, Any], AfterValidator(_validate_capture)] = {}


class NoteModel(EntryModel):
    title: Name
    category: Line = ""
    tags: NameList = Field(default_factory=list)
    content: LongText = ""


class LessonModel(EntryModel):
    task: Text = ""
    error: RequiredText
    root_cause: Text = ""
    fix: Text = ""
    lesson: Text = ""


class TaskModel(EntryModel):
    title: Name
    label: Line = ""
    status: TaskStatus = "todo"
    details: Text = ""


MODELS: dict[Kind, type[EntryModel]] = {
    "snapshot": SnapshotModel,
    "failure": FailureModel,
    "constraint": ConstraintModel,
    "decision": TextRuleModel,
    "note": NoteModel,
    "lesson": LessonModel,
    "task": TaskModel,
}
_COMMON_FIELDS = list(EntryModel.model_fields)
_DERIVED_FIELDS = ("repeat_count", "carried", "rejections", "accepted", "captured")


def _list_kind_fields(kind: Kind) -> list[str]:
    return [field for field in MODELS[kind].model_fields if field not in _COMMON_FIELDS]


def _list_editable_fields(kind: Kind) -> list[str]:
    kind_fields = [field for field in _list_kind_fields(kind) if field not in _DERIVED_FIELDS]
    return [*kind_fields, "paths", "pinned", "retired"]


def _collect_defaults(kind: Kind) -> Fields:
    fields = MODELS[kind].model_fields
    return {
        name: field.get_default(call_default_factory=True) for name, field in fields.items() if not field.is_required()
    }


STORED_FIELDS = {kind: ["id", "kind", *_list_kind_fields(kind), *_COMMON_FIELDS] for kind in MODELS}
EDITABLE_FIELDS = {kind: _list_editable_fields(kind) for kind in MODELS}
FIELD_DEFAULTS = {kind: _collect_defaults(kind) for kind in MODELS}


def validate_entry(fields: FieldMapping, source: str) -> Entry:
    """Return a complete entry with defaults filled in. Unknown fields are kept, after the known ones."""
    kind = fields["kind"]
    stored_fields = STORED_FIELDS[kind]
    known_values = {field: value for field, value in fields.items() if field in stored_fields and value is not None}
    validated_values = validate_model(MODELS[kind], known_values, source).model_dump()
    entry = {field: validated_values[field] for field in stored_fields}
    for field, value in fields.items():
        if field not in entry and field not in ReadFields.__optional_keys__:
            entry[field] = _validate_unknown_field(field, value, source)
    if kind == "failure":
        entry["repeat_count"] = entry["carried"] + len(entry["rejections"])
    return cast_to_entry(entry)


def rename_conflicting_fields(fields: FieldMapping) -> Fields:
    """Add the prefix `unrecognized_` to each field that has one of the later names and a value that is invalid for it.

    Earlier releases allow unknown fields with these names, and an entry that has one must stay readable.
    """
    renamed_fields = dict(fields)
    for field in (*FORMAT_2_FIELDS, *CAPTURE_FIELDS):
        if fields.get(field) is None:
            continue
        try:
            _validate_unknown_field(field, fields[field], field)
        except BadInput:
            renamed_fields[f"unrecognized_{field}"] = renamed_fields.pop(field)
    return renamed_fields


def _validate_unknown_field(field: str, value: object, source: str) -> object:
    """Code that handles every kind reads the fields of other kinds too, so those must have their usual type."""
    for model in MODELS.values():
        if field in model.model_fields:
            field_info = model.model_fields[field]
            definitions: dict[str, Any] = {field: (field_info.annotation, field_info)}
            field_model = create_model("FieldModel", **definitions)
            return validate_model(field_model, {field: value}, source).model_dump()[field]
    value = convert_plain_scalars(value)
    try:
        json.dumps({field: value}, ensure_ascii=False, allow_nan=False).encode()
    except ValueError, TypeError:
        message = "should be Unicode text, finite numbers, lists and mappings."
        raise create_field_error(message, source, (field,), None) from None
    return value


def get_content_fields(entry: FieldMapping) -> Fields:
    """Return the fields to copy when `entry` is written to another scope."""
    fields = (*_list_kind_fields(entry["kind"]), "paths", "pinned", "created", "author")
    return {field: entry[field] for field in fields if field not in ("accepted", "captured")}
