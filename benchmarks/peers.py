"""Other MCP memory servers, loaded with the same notes as a benchmark store."""

import json
from collections.abc import Mapping
from pathlib import Path

from corpus import Note, generate_notes
from mcp_process import McpProcess, McpTarget
from operations import NEW_NOTE_CONTENT, NEW_NOTE_TITLE, SEARCH_QUERIES, ToolCall

_NEW_NOTE = Note(NEW_NOTE_TITLE, NEW_NOTE_CONTENT)
_BASIC_MEMORY_ENVIRONMENT = {
    "DO_NOT_TRACK": "1",
    "BASIC_MEMORY_AUTO_UPDATE": "false",
    "BASIC_MEMORY_SEMANTIC_SEARCH_ENABLED": "false",
    "BASIC_MEMORY_FORCE_LOCAL": "true",
}


def start_reference_server(program: str, directory: Path, environment: Mapping[str, str], note_count: int) -> McpTarget:
    """Start npm's @modelcontextprotocol/server-memory with `note_count` notes."""
    records = [json.dumps({"type": "entity", **_build_entity(note)}) for note in generate_notes(note_count)]
    memory_path = directory / f"memory-{note_count}.jsonl"
    memory_path.write_text("\n".join(records))
    process = McpProcess([program], directory, {**environment, "MEMORY_FILE_PATH": str(memory_path)})
    tool_calls = _build_search_calls("search_nodes")
    tool_calls["store"] = ToolCall("create_entities", {"entities": [_build_entity(_NEW_NOTE)]})
    return McpTarget(process, tool_calls)


def start_basic_memory(program: str, directory: Path, environment: Mapping[str, str], note_count: int) -> McpTarget:
    """Start PyPI's basic-memory with `note_count` notes, and without telemetry, updates or its embedding model."""
    process = McpProcess([program, "mcp"], directory, {**environment, **_BASIC_MEMORY_ENVIRONMENT})
    for note in generate_notes(note_count):
        process.time_tool_call(_build_write_note_call(note))
    tool_calls = _build_search_calls("search_notes")
    tool_calls["store"] = _build_write_note_call(_NEW_NOTE)
    return McpTarget(process, tool_calls)


def _build_search_calls(tool_name: str) -> dict[str, ToolCall]:
    return {label: ToolCall(tool_name, {"query": query}) for label, query in SEARCH_QUERIES.items()}


def _build_entity(note: Note) -> dict[str, object]:
    return {"name": note.title, "entityType": "note", "observations": [note.content]}


def _build_write_note_call(note: Note) -> ToolCall:
    return ToolCall("write_note", {"title": note.title, "content": note.content, "directory": "notes"})
