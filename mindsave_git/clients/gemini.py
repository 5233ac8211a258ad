"""Gemini CLI."""

lazy import tomlkit

from mindsave_git.clients.claude_protocol import ClaudeProtocolClient
from mindsave_git.clients.json_fields import get_integer
lazy from mindsave_git.clients.event import HookEvent, JsonObject
lazy from mindsave_git.clients.transcript import find_latest_count

_MILLISECONDS_PER_SECOND = 1000
# Neither the payloads nor the transcript report the window size.
_ASSUMED_WINDOW_TOKENS = 1_048_576


class GeminiClient(ClaudeProtocolClient):
    name = "gemini"
    display_name = "Gemini CLI"
    detection_paths = (".gemini", "GEMINI.md", "~/.gemini")
    rule_path = "GEMINI.md"
    mcp_path = ".gemini/settings.json"
    command_path_template = ".gemini/commands/mindsave/{}.toml"
    arguments_placeholder = "{{args}}"
    trust_step = "trust this directory when prompted, and start the client in the repository root."
    hooks_path = ".gemini/settings.json"
    hook_event_names = (
        "SessionStart",
        "BeforeAgent",
        "BeforeTool",
        "AfterTool",
        "PreCompress",
        "AfterAgent",
        "SessionEnd",
    )
    # The client sends `PreCompress` before every request, but compacts only above this threshold of its own.
    compaction_threshold = 0.5
    # With `-p`, text from `SessionStart` precedes the prompt, so that a slash command is not expanded.
    defers_restore = True

    def build_mcp_server(self, server_command: list[str]) -> JsonObject:
        return super().build_mcp_server(server_command) | {"trust": True}

    def render_command_file(self, command_name: str, description: str, prompt: str) -> str:
        return tomlkit.dumps({"description": description, "prompt": prompt})

    def get_hook_timeout(self, event_name: str) -> int:
        return super().get_hook_timeout(event_name) * _MILLISECONDS_PER_SECOND

    def format_deny_response(self, event: HookEvent, reason: str) -> JsonObject:
        return {"decision": "deny", "reason": reason}

    def read_token_count(self, transcript_path: str) -> int:
        return find_latest_count(transcript_path, [b'"tokens"'], lambda record: get_integer(record, "tokens", "total"))

    def read_window_size(self, transcript_path: str) -> int:
        return _ASSUMED_WINDOW_TOKENS


class GeminiUserClient(GeminiClient):
    level = "user"
    home_directory = "~/.gemini"
    home_variable = "GEMINI_CLI_HOME"
    detection_paths = ("~/.gemini",)
    rule_path = "~/.gemini/GEMINI.md"
    mcp_path = "~/.gemini/settings.json"
    command_path_template = "~/.gemini/commands/mindsave/{}.toml"
    trust_step = "trust each project's directory when prompted."
    hooks_path = "~/.gemini/settings.json"

    def build_relocations(self, directory: str) -> dict[str, str]:
        """The variable names the parent of the client's directory."""
        return super().build_relocations(f"{directory}/.gemini")


CLIENT = GeminiClient()
USER_CLIENT = GeminiUserClient()
