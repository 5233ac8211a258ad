"""CodeBuddy."""

from mindsave_git.clients.base import SERVER_NAME
from mindsave_git.clients.claude_protocol import CORE_EVENT_NAMES, ClaudeProtocolClient, count_record_tokens
lazy from mindsave_git.clients.transcript import find_latest_count

_SERVER_PERMISSION = f"mcp__{SERVER_NAME}"
# Neither the payloads nor the transcript report the window size.
_ASSUMED_WINDOW_TOKENS = 200_000


class CodeBuddyClient(ClaudeProtocolClient):
    name = "codebuddy"
    display_name = "CodeBuddy"
    detection_paths = (".codebuddy", "CODEBUDDY.md", "~/.codebuddy")
    rule_path = ".codebuddy/rules/mindsave.md"
    loads_parent_rule_files = False
    mcp_path = ".mcp.json"
    command_path_template = ".codebuddy/commands/mindsave/{}.md"
    arguments_placeholder = "$ARGUMENTS"
    trust_step = "approve the MCP server if prompted, and start the client in the repository root."
    hooks_path = ".codebuddy/settings.local.json"
    hook_event_names = (*CORE_EVENT_NAMES, "PreCompact", "SessionEnd", "PostToolUseFailure")
    extra_settings = {
        hooks_path: {"permissions": {"allow": [_SERVER_PERMISSION]}, "enabledMcpjsonServers": [SERVER_NAME]}
    }

    def build_front_matter(self, command_name: str, description: str) -> dict[str, str]:
        return {"description": description, "allowed-tools": f"Bash(git mindsave {command_name}:*)"}

    def read_token_count(self, transcript_path: str) -> int:
        return find_latest_count(transcript_path, [b'"usage"'], count_record_tokens)

    def read_window_size(self, transcript_path: str) -> int:
        return _ASSUMED_WINDOW_TOKENS


class CodeBuddyUserClient(CodeBuddyClient):
    level = "user"
    home_directory = "~/.codebuddy"
    home_variable = "CODEBUDDY_CONFIG_DIR"
    detection_paths = ("~/.codebuddy",)
    rule_path = "~/.codebuddy/rules/mindsave.md"
    mcp_path = "~/.codebuddy/.mcp.json"
    settings_search_paths = {mcp_path: (mcp_path, "~/.codebuddy/mcp.json", "~/.codebuddy.json")}
    command_path_template = "~/.codebuddy/commands/mindsave/{}.md"
    trust_step = ""
    hooks_path = "~/.codebuddy/settings.json"
    extra_settings = {hooks_path: {"permissions": {"allow": [_SERVER_PERMISSION]}}}


CLIENT = CodeBuddyClient()
USER_CLIENT = CodeBuddyUserClient()
