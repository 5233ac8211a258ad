"""Codex."""

from mindsave_git.clients.claude_protocol import CORE_EVENT_NAMES, ClaudeProtocolClient
from mindsave_git.clients.json_fields import get_first_string, get_integer, get_value
lazy from mindsave_git.clients.event import HookEvent, JsonObject
lazy from mindsave_git.clients.transcript import SHORT_TAIL_BYTES, find_latest_count, read_latest_records

_SESSION_END_TIMEOUT_SECONDS = 3
# The sandbox makes .git read-only, so the commands that record memory must run outside it. Commands that publish,
# export or erase memory still need the user's approval.
_SANDBOX_RULE = (
    'prefix_rule(pattern=["git", "mindsave", '
    '["save", "auto-snapshot", "reject", "remember", "lesson", "task", "session"]], decision="allow")\n'
)


class CodexClient(ClaudeProtocolClient):
    name = "codex"
    display_name = "Codex"
    detection_paths = (".codex", "~/.codex")
    rule_path = "AGENTS.md"
    mcp_path = ".codex/config.toml"
    mcp_servers_key = "mcp_servers"
    command_path_template = ".codex/skills/mindsave-{}/SKILL.md"
    extra_files = {".codex/rules/mindsave.rules": _SANDBOX_RULE}
    trust_step = "trust this project when prompted, then approve the hooks with /hooks. Until then they are skipped."
    hooks_path = ".codex/hooks.json"
    hook_event_names = (*CORE_EVENT_NAMES, "PreCompact", "SessionEnd", "SubagentStart")
    context_events = ("start", "subagent_start", "prompt", "before_tool", "after_tool")

    def build_mcp_server(self, server_command: list[str]) -> JsonObject:
        """Forward `MINDSAVE_HOME`, because Codex passes almost no environment variables to a server."""
        return super().build_mcp_server(server_command) | {"env_vars": ["MINDSAVE_HOME"]}

    def build_front_matter(self, command_name: str, description: str) -> dict[str, str]:
        return {"name": f"mindsave-{command_name}", "description": description}

    def get_hook_timeout(self, event_name: str) -> int:
        if event_name == "SessionEnd":
            return _SESSION_END_TIMEOUT_SECONDS
        return super().get_hook_timeout(event_name)

    def has_nonzero_exit_code(self, event: HookEvent, payload: JsonObject) -> bool:
        """Read a shell command's exit code from the transcript, because the payload omits it."""
        if not event.tool.shell_command:
            return super().has_nonzero_exit_code(event, payload)
        call_id = get_first_string(payload, "tool_use_id")
        for record in read_latest_records(event.transcript_path, [b'"CommandExecution"'], [SHORT_TAIL_BYTES]):
            execution = get_value(record, "payload", "item")
            if get_value(execution, "id") == call_id:
                return get_integer(execution, "exit_code") != 0
        return False

    def read_token_count(self, transcript_path: str) -> int:
        return find_latest_count(transcript_path, [b'"token_usage_record"', b'"token_count"'], _get_token_count)

    def read_window_size(self, transcript_path: str) -> int:
        return find_latest_count(transcript_path, [b'"model_context_window"'], _get_window_size)


def _get_token_count(record: object) -> int:
    token_count = get_integer(record, "payload", "usage", "total_tokens")
    return token_count or get_integer(record, "payload", "info", "last_token_usage", "total_tokens")


def _get_window_size(record: object) -> int:
    window_size = get_integer(record, "payload", "info", "model_context_window")
    return window_size or get_integer(record, "payload", "model_context_window")


class CodexUserClient(CodexClient):
    level = "user"
    home_directory = "~/.codex"
    home_variable = "CODEX_HOME"
    detection_paths = ("~/.codex",)
    rule_path = "~/.codex/AGENTS.md"
    mcp_path = "~/.codex/config.toml"
    command_path_template = "~/.codex/skills/mindsave-{}/SKILL.md"
    extra_files = {"~/.codex/rules/mindsave.rules": _SANDBOX_RULE}
    trust_step = "approve the hooks once with /hooks. Until then they are skipped."
    hooks_path = "~/.codex/hooks.json"


CLIENT = CodexClient()
USER_CLIENT = CodexUserClient()
