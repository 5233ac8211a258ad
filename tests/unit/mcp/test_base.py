"""Argument parsing of the MCP tools."""

import jsonschema
import pytest

from mindsave_git import BadInput
from mindsave_git.mcp.tools import MemorySearchTool, RejectTool, SaveTool


@pytest.mark.parametrize(
    ("value", "expected_items"),
    [
        (["a, b", "c"], ["a, b", "c"]),
        (' ["a", "b"]', ["a", "b"]),
        ("[]", []),
        ("[1]", ["1"]),
        ("self-hosted, always", ["self-hosted, always"]),
        ("[draft] no ORM", ["[draft] no ORM"]),
    ],
)
def test_text_list_accepts_json_or_one_item(value, expected_items):
    assert SaveTool.parse_arguments({"constraints": value}).constraints == expected_items


@pytest.mark.parametrize(
    ("value", "expected_items"),
    [
        ("a.py, b.py，c.py", ["a.py", "b.py", "c.py"]),
        ('["a,b.py"]', ["a,b.py"]),
        ("[id].tsx, b.py", ["[id].tsx", "b.py"]),
    ],
)
def test_comma_separated_list_splits_text_that_is_not_json(value, expected_items):
    assert SaveTool.parse_arguments({"active_files": value}).active_files == expected_items


def test_null_argument_takes_its_default():
    assert MemorySearchTool.parse_arguments({"query": "x", "limit": None}).limit == 5


def test_unknown_argument_is_refused_even_if_it_is_null():
    with pytest.raises(BadInput, match="unknown argument 'limt'"):
        MemorySearchTool.parse_arguments({"query": "x", "limt": None})


def test_argument_that_gemini_adds_is_ignored():
    assert SaveTool.parse_arguments({"goal": "x", "wait_for_previous": True}).goal == "x"


@pytest.mark.parametrize(
    ("tool_class", "arguments"),
    [
        (SaveTool, {"scope": "project", "active_files": "a.py, b.py", "done": "true", "constraints": {"text": "x"}}),
        (MemorySearchTool, {"query": "x", "limit": "3"}),
        (RejectTool, {"name": "x", "reason": "y", "checks": {"code": "f()", "language": "go"}, "examples": "{}"}),
    ],
)
def test_schema_allows_what_the_server_accepts(tool_class, arguments):
    validator = jsonschema.Draft202012Validator(tool_class.build_input_schema())

    assert tool_class.parse_arguments(arguments).model_fields_set == set(arguments)
    assert list(validator.iter_errors(arguments)) == []
