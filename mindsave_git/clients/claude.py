"""Claude Code."""

from mindsave_git.clients.base import SERVER_NAME
from mindsave_git.clients.claude_protocol import CORE_EVENT_NAMES, ClaudeProtocolClient, count_record_tokens
lazy from mindsave_git.clients.transcript import find_latest_count

_SERVER_PERMISSION = f"mcp__{SERVER_NAME}"


class ClaudeCodeClient(ClaudeProtocolClient):
    name = "claude"
    display_name = "Claude Code"
    detection_paths: tuple[str, ...] = (".claude", "CLAUDE.md", "~/.claude")
    # A new CLAUDE.md would stop the client from reading the project's AGENTS.md.
    rule_path = ".claude/rules/mindsave.md"
    mcp_path = ".mcp.json"
    command_path_template = ".claude/commands/mindsave/{}.md"
    arguments_placeholder = "$ARGUMENTS"
    hooks_path = ".claude/settings.local.json"
    hook_event_names = (*CORE_EVENT_NAMES, "PreCompact", "SessionEnd", "PostToolUseFailure")
    context_events = ("start", "prompt", "before_tool", "after_tool")
    extra_settings = {
        hooks_path: {"permissions": {"allow": [_SERVER_PERMISSION]}, "enabledMcpjsonServers": [SERVER_NAME]}
    }

    def build_front_matter(self, command_name: str, description: str) -> dict[str, str]:
        return {"description": description, "allowed-tools": f"Bash(git mindsave {command_name}:*)"}

    def read_token_count(self, transcript_path: str) -> int:
        return find_latest_count(transcript_path, [b'"usage"', b'"compact_boundary"'], count_record_tokens)


class ClaudeCodeUserClient(ClaudeCodeClient):
    level = "user"
    home_directory = "~/.claude"
    home_variable = "CLAUDE_CONFIG_DIR"
    detection_paths = ("~/.claude", "~/.claude.json")
    rule_path = "~/.claude/rules/mindsave.md"
    mcp_path = "~/.claude.json"
    command_path_template = "~/.claude/commands/mindsave/{}.md"
    hooks_path = "~/.claude/settings.json"
    extra_settings = {hooks_path: {"permissions": {"allow": [_SERVER_PERMISSION]}}}


CLIENT = ClaudeCodeClient()
USER_CLIENT = ClaudeCodeUserClient()
