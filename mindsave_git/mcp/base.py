"""The base class of the MCP tools, and the types of their list arguments."""

import json
from abc import abstractmethod
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict

from mindsave_git.entries.schema import validate_model
from mindsave_git.errors import BadInput
from mindsave_git.memory import Memory
from mindsave_git.util.text import format_unknown_choice

NO_REPOSITORY_NOTICE = (
    "No git repository was found, so only global memory was consulted. "
    "For a project's memory, run `git mindsave` in its directory."
)

_PUBLISHED_SCHEMA_KEYS = ("type", "items", "enum", "properties")
# Gemini CLI adds this argument to every tool's schema for its own scheduling, and forwards it.
_CLIENT_ARGUMENTS = ("wait_for_previous",)


def _parse_json_array(text: str) -> list[object] | None:
    """Return None if `text` is not a JSON array."""
    if not text.lstrip().startswith("["):
        return None
    try:
        return list(json.loads(text))
    except ValueError, RecursionError:
        return None


def _coerce_to_list(value: object) -> object:
    """Accept a string for a list. Models often send a list as JSON text, or send its only item."""
    if not isinstance(value, str):
        return value
    items = _parse_json_array(value)
    return [value] if items is None else items


def _coerce_to_split_list(value: object) -> object:
    """Like `_coerce_to_list`, but split a string that is not JSON at ASCII and full-width commas."""
    if not isinstance(value, str):
        return value
    items = _parse_json_array(value)
    if items is not None:
        return items
    return [item.strip() for item in value.replace("，", ",").split(",")]


# These are not `type` statements, which pydantic would publish as `$ref` definitions.
TextList = Annotated[list[str], BeforeValidator(_coerce_to_list)]
CommaSeparatedList = Annotated[list[str], BeforeValidator(_coerce_to_split_list)]
ScopeList = Annotated[list[Literal["project", "private", "global"]], BeforeValidator(_coerce_to_split_list)]


class Tool(BaseModel):
    """A tool's fields are its arguments, so an instance is one validated call."""

    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True, defer_build=True)

    tool_name: ClassVar[str]
    # The description is in the model's context in every session, so keep it short.
    description: ClassVar[str]
    is_read_only: ClassVar[bool] = False
    # Whether a call can overwrite or retire an entry.
    is_destructive: ClassVar[bool] = False

    @classmethod
    def parse_arguments(cls, arguments: dict[str, Any]) -> Self:
        """Raise `BadInput` for an unknown or invalid argument. A null value is treated as omitted."""
        arguments = {name: value for name, value in arguments.items() if name not in _CLIENT_ARGUMENTS}
        for name in arguments:
            if name not in cls.model_fields:
                raise BadInput(format_unknown_choice(name, "argument", list(cls.model_fields)))
        non_null_arguments = {name: value for name, value in arguments.items() if value is not None}
        return validate_model(cls, non_null_arguments, cls.tool_name)

    @classmethod
    def build_input_schema(cls) -> dict[str, Any]:
        """Return pydantic's JSON schema without titles, defaults and null types, which would double its tokens."""
        full_schema = cls.model_json_schema()
        properties = {name: _simplify_property(schema) for name, schema in full_schema["properties"].items()}
        input_schema = {"type": "object", "properties": properties}
        if "required" in full_schema:
            input_schema["required"] = full_schema["required"]
        return input_schema

    @abstractmethod
    def run_call(self, memory: Memory) -> str:
        """Return the result text for the model."""

    def run_call_outside_repository(self, memory: Memory) -> str:
        """Like `run_call`, when only global memory is available. A tool that writes must override it."""
        return f"{NO_REPOSITORY_NOTICE}\n{self.run_call(memory)}"


class ScopedWriteTool(Tool):
    """A tool that writes, and has a `scope` argument."""

    def run_call_outside_repository(self, memory: Memory) -> str:
        if "scope" not in self.model_dump(exclude_defaults=True):
            raise create_no_repository_error(
                memory, 'Only if the user wants this in all their projects, repeat the call with scope ["global"].'
            )
        return self.run_call(memory)


def create_no_repository_error(memory: Memory, global_advice: str) -> BadInput:
    """`global_advice` is a sentence that says how to write global memory on purpose."""
    return BadInput(
        f"no git repository was found at {memory.path}, so nothing was stored. For a project's memory, run "
        f"`git mindsave` in its directory, or start this server with --repository DIRECTORY. {global_advice}"
    )


def _simplify_property(schema: dict[str, Any]) -> dict[str, Any]:
    """Every argument also accepts a string, and some clients refuse a call that the schema does not allow."""
    if "anyOf" in schema:
        # The field's type is `X | None`.
        schema = schema["anyOf"][0]
    simplified_schema = {key: value for key, value in schema.items() if key in _PUBLISHED_SCHEMA_KEYS}
    if isinstance(schema["type"], str) and schema["type"] != "string":
        simplified_schema["type"] = [schema["type"], "string"]
    return simplified_schema
