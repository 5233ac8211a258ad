"""Cascade, the agent of Windsurf (now Devin Desktop). A hook can deny a tool call, but cannot add context.

Cascade has one MCP file for all workspaces and documents no way to pass the workspace to a server. No server is
registered, because it could not find the repository. The agent uses the commands that the rule shows.
"""

import os

from mindsave_git.clients.base import ALWAYS_ON_HEADER
from mindsave_git.clients.claude_protocol import ClaudeProtocolClient
from mindsave_git.clients.json_fields import get_first_string, get_value
lazy from mindsave_git.clients.event import HookEvent, HookOutput, JsonObject
lazy from mindsave_git.clients.exit_code_launch import DENIAL_EXIT_CODE, build_posix_command, build_powershell_command
lazy from mindsave_git.clients.launch import LocalInstallation

_HOME_DIRECTORY = "~/.codeium/windsurf"
_REPLY_HEADING = "### Planner Response"
# The equivalent of each action in Claude Code's protocol.
_EVENT_NAMES_BY_ACTION = {
    "pre_user_prompt": "UserPromptSubmit",
    "pre_read_code": "PreToolUse",
    "pre_write_code": "PreToolUse",
    "pre_run_command": "PreToolUse",
    "pre_mcp_tool_use": "PreToolUse",
    "post_write_code": "PostToolUse",
    "post_run_command": "PostToolUse",
    "post_mcp_tool_use": "PostToolUse",
    "post_cascade_response": "Stop",
}


class CascadeClient(ClaudeProtocolClient):
    name = "windsurf"
    display_name = "Windsurf"
    detection_paths: tuple[str, ...] = (".windsurf", ".windsurfrules", _HOME_DIRECTORY)
    rule_path = ".windsurf/rules/mindsave.md"
    rule_header = ALWAYS_ON_HEADER
    mcp_path = ""
    command_path_template = ".windsurf/workflows/mindsave-{}.md"
    trust_step = "if .devin/hooks.json exists, Cascade ignores .windsurf/hooks.json; copy the mindsave hooks there."
    hooks_path = ".windsurf/hooks.json"
    hook_event_names = tuple(_EVENT_NAMES_BY_ACTION)
    context_events = ()

    def build_settings(self, path: str, installation: LocalInstallation | None) -> JsonObject:
        if path != self.hooks_path:
            return {}
        return {"hooks": {action: [self._build_action_hook(action, installation)] for action in self.hook_event_names}}

    def _build_action_hook(self, action: str, installation: LocalInstallation | None) -> JsonObject:
        """A shared hook hides its output, because a teammate may not have the program."""
        hook: JsonObject = {"command": build_posix_command(self.name, installation)}
        if not installation or os.name == "nt":
            hook["powershell"] = build_powershell_command(self.name, installation)
        hook["show_output"] = bool(installation) and action in ("pre_write_code", "pre_run_command")
        return hook

    def parse_event(self, payload: JsonObject) -> HookEvent | None:
        action = get_first_string(payload, "agent_action_name", "hook_event_name")
        if action not in _EVENT_NAMES_BY_ACTION:
            return super().parse_event(payload)
        event = super().parse_event(_convert_payload(action, payload))
        if event and action == "post_run_command":
            # The payload has neither an exit code nor output.
            event.tool.is_outcome_unknown = True
        return event

    def format_deny_response(self, event: HookEvent, reason: str) -> JsonObject:
        return {"denial": reason}

    def format_user_warning(self, event: HookEvent, text: str) -> JsonObject:
        return {"warning": text}

    def encode_response(self, response: JsonObject) -> HookOutput:
        """Cascade reads no JSON. It passes the stderr of a denial to the model, and shows stdout to the user."""
        warning = get_first_string(response, "warning")
        denial = get_first_string(response, "denial")
        return HookOutput(stdout=warning, stderr=denial, exit_code=DENIAL_EXIT_CODE if denial else 0)


class CascadeUserClient(CascadeClient):
    level = "user"
    home_directory = _HOME_DIRECTORY
    detection_paths = (_HOME_DIRECTORY,)
    rule_path = f"{_HOME_DIRECTORY}/memories/global_rules.md"
    rule_header = ""
    command_path_template = f"{_HOME_DIRECTORY}/global_workflows/mindsave-{{}}.md"
    trust_step = ""
    hooks_path = f"{_HOME_DIRECTORY}/hooks.json"


def _convert_payload(action: str, payload: JsonObject) -> JsonObject:
    """Return `payload` in Claude Code's protocol. Without `cwd`, the hook's own directory is the workspace."""
    tool_info = payload.get("tool_info")
    tool_name, tool_input = _convert_tool_call(action, tool_info)
    _, _, last_reply = get_first_string(tool_info, "response").rpartition(_REPLY_HEADING)
    return {
        "hook_event_name": _EVENT_NAMES_BY_ACTION[action],
        "session_id": payload.get("trajectory_id"),
        "cwd": get_value(tool_info, "cwd") or payload.get("cwd"),
        "prompt": get_value(tool_info, "user_prompt"),
        "last_assistant_message": last_reply.strip(),
        "tool_name": tool_name,
        "tool_input": tool_input,
    }


def _convert_tool_call(action: str, tool_info: object) -> tuple[str, object]:
    """Return the tool's name and arguments. The name is empty if `action` is not a tool call."""
    if action.endswith("_run_command"):
        return "Shell", {"command": get_value(tool_info, "command_line")}
    if action.endswith("_write_code"):
        return "Edit", tool_info
    if action.endswith("_read_code"):
        return "Read", tool_info
    if action.endswith("_mcp_tool_use"):
        server_name = get_first_string(tool_info, "mcp_server_name")
        tool_name = get_first_string(tool_info, "mcp_tool_name")
        return f"mcp__{server_name}__{tool_name}", get_value(tool_info, "mcp_tool_arguments")
    return "", {}


CLIENT = CascadeClient()
USER_CLIENT = CascadeUserClient()
