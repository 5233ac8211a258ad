"""The commands and file edits in calls to the tools of other MCP servers."""

import pytest

from mindsave_git.clients.registry import get_client


def parse_tool_call(name, arguments):
    payload = {"hook_event_name": "PreToolUse", "tool_name": name, "tool_input": arguments}
    return get_client("claude").parse_event(payload).tool


@pytest.mark.parametrize(
    ("name", "arguments", "expected_command"),
    [
        ("mcp__serena__execute_shell_command", {"command": "pip install redis"}, "pip install redis"),
        ("mcp__desktop-commander__start_process", {"command": "npm i ky"}, "npm i ky"),
        ("mcp_ide_executeTerminalCommand", {"command": "npm i ky"}, "npm i ky"),
        ("MCP:shell_execute", {"command": ["echo", "a; b"]}, "echo 'a; b'"),
        ("mcp__tools__run", {"command": "npm", "args": ["i", 5, "ky"]}, "npm i ky"),
        ("mcp__tools__run", {"args": ["npm", "i"]}, ""),
        ("mcp__editor__str_replace", {"command": "view"}, ""),
    ],
)
def test_shell_command(name, arguments, expected_command):
    assert parse_tool_call(name, arguments).shell_command == expected_command


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("mcp__filesystem__write_file", {"path": "a.py", "content": "x"}),
        ("mcp_filesystem_write_file", {"path": "a.py", "content": "x"}),
        ("mcp__serena__create_text_file", {"relative_path": "a.py", "content": "x"}),
        ("mcp__serena__replace_symbol_body", {"relative_path": "a.py", "name_path": "f", "body": "x"}),
        ("mcp__jetbrains__create_new_file", {"pathInProject": "a.py", "text": "x"}),
    ],
)
def test_written_content(name, arguments):
    tool = parse_tool_call(name, arguments)

    assert tool.paths == ["a.py"]
    assert tool.content == "x"


@pytest.mark.parametrize(
    ("name", "arguments", "expected_replacement"),
    [
        (
            "mcp__filesystem__edit_file",
            {"path": "a.py", "edits": [{"oldText": "a", "newText": "b"}]},
            ("a", "b", False),
        ),
        ("mcp__tools__edit_block", {"file_path": "a.py", "old_string": "a", "new_string": "b"}, ("a", "b", False)),
        (
            "mcp__serena__replace_content",
            {"relative_path": "a.py", "needle": "a", "repl": "b", "allow_multiple_occurrences": True},
            ("a", "b", True),
        ),
        ("mcp__serena__insert_after_symbol", {"relative_path": "a.py", "body": "b"}, ("", "b", False)),
        ("mcp__tools__write_file", {"path": "a.py", "content": "b", "mode": "append"}, ("", "b", False)),
    ],
)
def test_replacement(name, arguments, expected_replacement):
    tool = parse_tool_call(name, arguments)

    assert tool.paths == ["a.py"]
    assert tool.replacements == [expected_replacement]


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("mcp__filesystem__read_file", {"path": "a.py"}),
        ("mcp__tools__search_file", {"path": "a.py", "text": "import redis"}),
        ("mcp__filesystem__write_file", {"path": "a.py", "content": "x", "dryRun": True}),
    ],
)
def test_read_or_dry_run_has_a_path_but_writes_nothing(name, arguments):
    tool = parse_tool_call(name, arguments)

    assert tool.paths == ["a.py"]
    assert not tool.writes_files


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("mcp__wiki__put", {"path": "a.py", "content": "x"}),
        ("mcp__github__create_or_update_file", {"owner": "a", "repo": "b", "path": "a.py", "content": "x"}),
        ("mcp__mindsave__remember", {"paths": ["a.py"], "text": "x"}),
    ],
)
def test_path_that_names_no_local_file_is_ignored(name, arguments):
    assert parse_tool_call(name, arguments).paths == []
