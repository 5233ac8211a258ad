"""Field types with their limits, and validation errors that name the field and its line."""

from datetime import datetime
from typing import Annotated

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from mindsave_git.entries import types
from mindsave_git.errors import BadInput, ParseError
from mindsave_git.util.clock import format_timestamp, is_supported_timestamp
from mindsave_git.util.text import normalize_for_comparison, truncate_to_line
from mindsave_git.util.yaml_text import KeyPath, LineNumbers

_MESSAGES_BY_ERROR_TYPE = {
    "string_type": "should be text (put quotes around text that contains ': ' or starts with a bracket)",
    "list_type": "should be a list, with one '- item' per line",
    "dict_type": "should be a mapping of 'key: value' lines",
    "model_type": "should be a mapping of 'key: value' lines",
    "string_too_short": "should not be empty",
    "missing": "is required",
}


def _normalize_timestamp(text: str) -> str:
    try:
        timestamp = format_timestamp(datetime.fromisoformat(text))
    except ValueError, OverflowError:
        timestamp = ""
    if not is_supported_timestamp(timestamp):
        raise ValueError("should be a time such as 2027-01-04T18:30:00Z")
    return timestamp


def _check_repository_path(path: str) -> str:
    is_absolute = path.startswith(("/", "\\")) or path[1:2] == ":"
    has_parent_component = ".." in path.replace("\\", "/").split("/")
    if is_absolute or has_parent_component or "\0" in path:
        raise ValueError("should be a path inside the repository, relative to its root")
    return path


def _normalize_keyword(value: object) -> object:
    if isinstance(value, str):
        return normalize_for_comparison(value)
    return value


def _normalize_count(value: object) -> object:
    """Convert a boolean to text so that it is refused. Pydantic would accept it as 0 or 1."""
    if isinstance(value, bool):
        return str(value)
    return _normalize_keyword(value)


def _remove_blank_items(value: object) -> object:
    if not isinstance(value, list):
        return value
    return [item for item in value if not isinstance(item, str) or item.strip()]


# Pydantic combines constraints only through plain aliases, so these are not `type` statements.
Line = Annotated[str, Field(max_length=2000)]
Name = Annotated[str, Field(min_length=1, max_length=2000)]
Text = Annotated[str, Field(max_length=100_000)]
RequiredText = Annotated[Text, Field(min_length=1)]
LongText = Annotated[str, Field(max_length=1_000_000)]
Timestamp = Annotated[str, AfterValidator(_normalize_timestamp)]
Count = Annotated[int, Field(ge=0, le=1_000_000_000), BeforeValidator(_normalize_count)]
RepositoryPath = Annotated[Name, AfterValidator(_check_repository_path)]
Rejecter = Annotated[types.Rejecter, BeforeValidator(_normalize_keyword)]
Confidence = Annotated[types.Confidence, BeforeValidator(_normalize_keyword)]
Scope = Annotated[types.Scope, BeforeValidator(_normalize_keyword)]
TaskStatus = Annotated[types.TaskStatus, BeforeValidator(_normalize_keyword)]

type BoundedList[Item] = Annotated[list[Item], Field(max_length=1000)]
NameList = Annotated[BoundedList[Name], BeforeValidator(_remove_blank_items)]


class Model(BaseModel):
    # A command uses one or two models. Building all of them would cost it several milliseconds.
    model_config = ConfigDict(defer_build=True, extra="allow")


def validate_model[M: BaseModel](
    model: type[M], data: object, source: str, line_numbers: LineNumbers | None = None
) -> M:
    """Validate `data`, and raise `BadInput` for the first error. `source` names the input in the message."""
    try:
        return model.model_validate(data)
    except ValidationError as validation_error:
        error = validation_error.errors()[0]
        reason = error["msg"].removeprefix("Value error, ").removeprefix("Input ")
        reason = _MESSAGES_BY_ERROR_TYPE.get(error["type"], reason)
        if isinstance(error["input"], str) and error["input"]:
            reason += f" (got '{truncate_to_line(error['input'], 60)}')"
        raise create_field_error(reason + ".", source, error["loc"], line_numbers) from None


def create_field_error(message: str, source: str, key_path: KeyPath, line_numbers: LineNumbers | None) -> BadInput:
    """Prefix `message` with the source, line and field: `save.yaml, line 3: constraints item 2: ...`."""
    if key_path:
        message = f"{_format_key_path(key_path)}: {message}"
    if line_numbers and key_path in line_numbers:
        return ParseError(f"{source}, line {line_numbers[key_path]}: {message}")
    return BadInput(f"{source}: {message}")


def _format_key_path(key_path: KeyPath) -> str:
    text = ""
    for key in key_path:
        if isinstance(key, int):
            text += f" item {key + 1}"
        else:
            text += f".{truncate_to_line(key, 60)}"
    return text[1:]
