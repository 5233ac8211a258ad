"""The paths that a tool reads, deletes or writes without an edit."""

import pytest

from mindsave_git.clients.registry import get_client


@pytest.mark.parametrize(
    ("tool_name", "tool_input", "expected_paths"),
    [
        ("Read", {"file_path": "a"}, (["a"], [], [])),
        ("read_many_files", {"include": ["a", "b/*"]}, (["a", "b/*"], [], [])),
        ("Grep", {"pattern": "x", "path": "a"}, (["a"], [], [])),
        ("Glob", {"pattern": "*", "path": "a"}, ([], [], [])),
        ("Write", {"file_path": "a", "content": ""}, ([], [], ["a"])),
        ("NotebookEdit", {"notebook_path": "a", "edit_mode": "delete"}, ([], [], ["a"])),
        ("Delete", {"path": "a"}, ([], ["a"], [])),
        ("mcp__fs__read_multiple_files", {"paths": ["a", "b"]}, (["a", "b"], [], [])),
        ("mcp__fs__move_file", {"source": "a", "destination": "b"}, ([], ["a"], ["b"])),
        ("mcp__fs__create_directory", {"path": "a"}, ([], [], ["a"])),
        ("mcp__fs__get_file_info", {"path": "a"}, ([], [], [])),
        ("mcp__github__delete_file", {"repo": "r", "path": "a"}, ([], [], [])),
        ("mcp__wiki__delete_page", {"path": "a"}, ([], [], [])),
    ],
)
def test_tool_name_determines_file_accesses(tool_name, tool_input, expected_paths):
    payload = {"hook_event_name": "PreToolUse", "tool_name": tool_name, "tool_input": tool_input}

    tool = get_client("claude").parse_event(payload).tool

    assert (tool.read_paths, tool.deleted_paths, tool.written_paths) == expected_paths
