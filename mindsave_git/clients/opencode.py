"""OpenCode. Its hooks are JavaScript, so `opencode_plugin.js` forwards them under Claude Code's event names."""

import json
import os

from mindsave_git.clients.base import HOOK_TIMEOUT_SECONDS
from mindsave_git.clients.claude_protocol import ClaudeProtocolClient
from mindsave_git.clients.json_fields import get_array, get_first_string, get_integer
lazy from mindsave_git.clients.event import HookEvent, JsonObject
lazy from mindsave_git.clients.launch import EXECUTABLE_NAME, USER_LEVEL_OPTION, LocalInstallation
lazy from mindsave_git.clients.opencode_prompts import list_typed_parts
lazy from mindsave_git.clients.registry import REGISTRATIONS

_PLUGIN_TEMPLATE_NAME = "opencode_plugin.js"
_SETTINGS_PLACEHOLDER = "SETTINGS_JSON"
_MILLISECONDS_PER_SECOND = 1000


class OpenCodeClient(ClaudeProtocolClient):
    name = "opencode"
    display_name = "OpenCode"
    detection_paths: tuple[str, ...] = (".opencode", "opencode.json", "opencode.jsonc", "~/.config/opencode")
    rule_path = ".opencode/rules/mindsave.md"
    mcp_path = "opencode.json"
    mcp_servers_key = "mcp"
    command_path_template = ".opencode/commands/mindsave-{}.md"
    arguments_placeholder = "$ARGUMENTS"
    extra_settings = {mcp_path: {"instructions": [rule_path]}}
    plugin_path = ".opencode/plugins/mindsave.js"
    hooks_path = ""
    hook_event_names = ()
    context_events = ("start", "subagent_start", "prompt", "before_tool", "after_tool")

    def build_mcp_server(self, server_command: list[str]) -> JsonObject:
        return {"type": "local", "command": server_command}

    def render_plugin(self, installation: LocalInstallation | None) -> str:
        programs = [["git", "mindsave"]]
        if installation:
            programs = [[installation.executable], [EXECUTABLE_NAME]]
        options = [USER_LEVEL_OPTION] if self.level == "user" else []
        settings = {
            "commands": [[*program, "hook", self.name, *options] for program in programs],
            "level": self.level,
            "sessionVariable": REGISTRATIONS[self.name].session_variable,
            "timeoutMilliseconds": HOOK_TIMEOUT_SECONDS * _MILLISECONDS_PER_SECOND,
        }
        with open(os.path.join(os.path.dirname(__file__), _PLUGIN_TEMPLATE_NAME), encoding="utf-8") as file:
            return file.read().replace(_SETTINGS_PLACEHOLDER, json.dumps(settings))

    def parse_event(self, payload: JsonObject) -> HookEvent | None:
        event = super().parse_event(payload | _translate_tool_call(payload, self.shell_tool_names))
        if not event:
            return None
        if event.type == "prompt" and not event.user_prompt:
            texts = [part["text"] for part in list_typed_parts(get_array(payload, "parts"))]
            event.user_prompt = "\n".join(texts).strip()
        return event

    def has_nonzero_exit_code(self, event: HookEvent, payload: JsonObject) -> bool:
        return get_integer(payload, "exit_code") != 0

    def format_context_response(self, event: HookEvent, text: str) -> JsonObject:
        return {"context": text}

    def format_deny_response(self, event: HookEvent, reason: str) -> JsonObject:
        return {"denial": reason}

    def format_user_warning(self, event: HookEvent, text: str) -> JsonObject:
        return {"warning": text}


class OpenCodeUserClient(OpenCodeClient):
    level = "user"
    home_directory = "~/.config/opencode"
    detection_paths = ("~/.config/opencode",)
    # A new AGENTS.md in that directory would stop the client from reading ~/.claude/CLAUDE.md.
    rule_path = ""
    mcp_path = "~/.config/opencode/opencode.json"
    command_path_template = "~/.config/opencode/commands/mindsave-{}.md"
    extra_settings = {}
    plugin_path = "~/.config/opencode/plugins/mindsave.js"


def _translate_tool_call(payload: JsonObject, shell_tool_names: frozenset[str]) -> JsonObject:
    """Return the keys of `payload` that differ in Claude Code's protocol."""
    fields: JsonObject = {}
    tool_name = get_first_string(payload, "tool_name")
    patch = get_first_string(payload.get("tool_input"), "patchText")
    if patch and tool_name in ("apply_patch", "patch"):
        fields["tool_name"] = "apply_patch"
        fields["tool_input"] = {"patch": patch}
    elif "_" in tool_name and tool_name not in ("apply_patch", *shell_tool_names):
        # The name of an MCP tool is SERVER_TOOL.
        fields["tool_name"] = "mcp__" + tool_name.replace("_", "__", 1)
    # A command that timed out or was aborted has the exit code null.
    is_interrupted = payload.get("exit_code", 0) is None
    if is_interrupted or payload.get("is_error"):
        fields["hook_event_name"] = "PostToolUseFailure"
        fields["is_interrupt"] = is_interrupted
    return fields


CLIENT = OpenCodeClient()
USER_CLIENT = OpenCodeUserClient()
