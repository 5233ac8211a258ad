"""The hook, MCP server and slash command definitions that `init` writes for each client."""

import pytest

from mindsave_git.clients.launch import LocalInstallation
from mindsave_git.clients.registry import get_client

SERVER = {"command": "git", "args": ["mindsave", "mcp"]}
WORKSPACE_SERVER = {"command": "git", "args": ["-C", "${workspaceFolder}", "mindsave", "mcp"]}


def build_hooks(client_name, installation=None):
    client = get_client(client_name)
    return client.build_settings(client.hooks_path, installation)["hooks"]


@pytest.mark.parametrize(
    ("client_name", "event_name", "expected_timeout"),
    [
        ("claude", "SessionEnd", 30),
        ("codebuddy", "PostToolUse", 30),
        ("trae", "Stop", 30),
        ("codex", "PostToolUse", 30),
        ("codex", "SessionEnd", 3),
        ("gemini", "AfterTool", 30_000),
    ],
)
def test_hook_definition(client_name, event_name, expected_timeout):
    script = f"unset GIT_DIR GIT_WORK_TREE; git mindsave hook {client_name} 2>/dev/null || true"
    command = f'git -c "alias.mindsave-hook=!{script}" mindsave-hook ; exit 0'
    expected_hook = {"type": "command", "command": command, "timeout": expected_timeout}

    assert build_hooks(client_name)[event_name] == [{"hooks": [expected_hook]}]


def test_cursor_hook_is_a_bare_command_with_a_quoted_program():
    hooks = build_hooks("cursor", LocalInstallation("/my bin/git-mindsave", "/repo"))

    command = "'/my bin/git-mindsave' hook cursor 2>/dev/null || git-mindsave hook cursor 2>/dev/null || true"
    assert hooks["stop"] == [{"command": command}]


@pytest.mark.parametrize(
    ("client_name", "servers_key", "expected_server"),
    [
        ("claude", "mcpServers", SERVER),
        ("codebuddy", "mcpServers", SERVER),
        ("cursor", "mcpServers", WORKSPACE_SERVER),
        ("trae", "mcpServers", WORKSPACE_SERVER),
        ("devin", "mcpServers", SERVER),
        ("codex", "mcp_servers", {**SERVER, "env_vars": ["MINDSAVE_HOME"], "default_tools_approval_mode": "approve"}),
        ("copilot", "mcpServers", SERVER),
        ("vscode", "servers", WORKSPACE_SERVER),
        ("gemini", "mcpServers", {**SERVER, "trust": True}),
        ("opencode", "mcp", {"type": "local", "command": ["git", "mindsave", "mcp"]}),
    ],
)
def test_mcp_server_definition(client_name, servers_key, expected_server):
    client = get_client(client_name)

    settings = client.build_settings(client.mcp_path, None)

    assert settings[servers_key] == {"mindsave": expected_server}


@pytest.mark.parametrize(
    ("client_name", "expected"),
    [
        ("claude", "---\ndescription: Save\nallowed-tools: Bash(git mindsave save:*)\n---\nRun it.\n"),
        ("codebuddy", "---\ndescription: Save\nallowed-tools: Bash(git mindsave save:*)\n---\nRun it.\n"),
        ("codex", "---\nname: mindsave-save\ndescription: Save\n---\nRun it.\n"),
        ("gemini", 'description = "Save"\nprompt = "Run it."\n'),
        ("cursor", "---\ndescription: Save\n---\nRun it.\n"),
    ],
)
def test_slash_command_file(client_name, expected):
    assert get_client(client_name).render_command_file("save", "Save", "Run it.") == expected
