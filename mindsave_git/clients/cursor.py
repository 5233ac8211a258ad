"""Cursor. It also runs the hooks that were installed for Claude Code, and expects its own responses from them."""

import json
import os

from mindsave_git.clients.base import ALWAYS_APPLY_HEADER, SERVER_NAME
from mindsave_git.clients.claude_protocol import ClaudeProtocolClient
from mindsave_git.clients.json_fields import get_array, get_first_string, get_value
lazy from mindsave_git.clients.event import HookEvent, JsonObject, ToolCall

# Cursor omits the server from an MCP tool's name, so a tool of this package is recognized by one of its arguments.
_ARGUMENT_NAMES_BY_MCP_TOOL = {
    "MCP:save": ("goal", "state", "next_action", "blocker", "phase", "active_files", "done"),
    "MCP:task": ("action",),
}


class CursorClient(ClaudeProtocolClient):
    name = "cursor"
    display_name = "Cursor"
    detection_paths: tuple[str, ...] = (".cursor", ".cursorrules", "~/.cursor")
    rule_path = ".cursor/rules/mindsave.mdc"
    rule_header = ALWAYS_APPLY_HEADER
    mcp_path = ".cursor/mcp.json"
    workspace_variable = "${workspaceFolder}"
    command_path_template = ".cursor/commands/mindsave-{}.md"
    trust_step = "enable the mindsave server in the MCP settings."
    hooks_path = ".cursor/hooks.json"
    hook_event_names = (
        "sessionStart",
        "beforeSubmitPrompt",
        "preToolUse",
        "postToolUse",
        "postToolUseFailure",
        "preCompact",
        "afterAgentResponse",
        "stop",
        "sessionEnd",
    )
    context_events = ("start", "after_tool")
    extra_settings = {hooks_path: {"version": 1}}
    event_types_by_name = ClaudeProtocolClient.event_types_by_name | {"afteragentresponse": "stop"}

    def parse_event(self, payload: JsonObject) -> HookEvent | None:
        """Ignore a tool call that a hook or the user denied, because it did not run."""
        if payload.get("failure_type") == "permission_denied":
            return None
        event = super().parse_event(_decode_tool_fields(payload))
        if not event:
            return None
        if event.type == "stop":
            event.agent_reply = get_first_string(payload, "text")
        _qualify_mcp_tool_name(event.tool)
        _apply_workspace_roots(event, payload)
        return event

    def build_hook(self, event_name: str, shell_command: str) -> JsonObject:
        return {"command": shell_command}

    def format_context_response(self, event: HookEvent, text: str) -> JsonObject:
        return {"additional_context": text}

    def format_deny_response(self, event: HookEvent, reason: str) -> JsonObject:
        return {"permission": "deny", "agent_message": reason, "user_message": reason}

    def format_user_warning(self, event: HookEvent, text: str) -> JsonObject:
        return self.format_default_response(event) | {"user_message": text, "agent_message": text}

    def format_default_response(self, event: HookEvent) -> JsonObject:
        """Cursor's CLI is reported to block a tool call if the response has no `permission`."""
        return {"permission": "allow"} if event.type == "before_tool" else {}


class CursorUserClient(CursorClient):
    """Cursor stores the user's rules in its settings, so there is no rule file."""

    level = "user"
    home_directory = "~/.cursor"
    detection_paths = ("~/.cursor",)
    rule_path = ""
    mcp_path = "~/.cursor/mcp.json"
    command_path_template = "~/.cursor/commands/mindsave-{}.md"
    hooks_path = "~/.cursor/hooks.json"
    extra_settings = {hooks_path: {"version": 1}}


def _decode_tool_fields(payload: JsonObject) -> JsonObject:
    """Return `payload` with the objects that Cursor sends as JSON text under the keys of Claude Code's protocol."""
    decoded_payload = dict(payload)
    tool_input = _decode_json_object(payload.get("tool_input"))
    if tool_input:
        decoded_payload["tool_input"] = tool_input
    tool_output = _decode_json_object(payload.get("tool_output"))
    if tool_output and payload.get("tool_name") == "Shell":
        decoded_payload["tool_response"] = tool_output
        decoded_payload["tool_output"] = get_first_string(tool_output, "output")
    return decoded_payload


def _decode_json_object(text: object) -> JsonObject:
    """Return an empty object unless `text` is a string that encodes a JSON object."""
    if not isinstance(text, str):
        return {}
    try:
        value = json.loads(text)
    except ValueError, RecursionError:
        return {}
    return value if isinstance(value, dict) else {}


def _qualify_mcp_tool_name(tool: ToolCall) -> None:
    argument_names = _ARGUMENT_NAMES_BY_MCP_TOOL.get(tool.name, ())
    if any(get_value(tool.arguments, name) for name in argument_names):
        tool.name = f"mcp__{SERVER_NAME}__{tool.name.removeprefix('MCP:')}"


def _apply_workspace_roots(event: HookEvent, payload: JsonObject) -> None:
    """Ignore the process's directory, which is ~/.cursor for a user-level hook.

    If `payload` has no `cwd`, use the innermost root that contains the tool's directory or file.
    """
    roots = _list_workspace_roots(payload)
    if not roots:
        return
    event.project_directories = roots
    if os.path.isdir(get_first_string(payload, "cwd")):
        return
    target_path = event.tool.paths[0] if event.tool.paths else event.tool.shell_directory
    target_prefix = os.path.join(os.path.normcase(target_path), "")
    enclosing_roots = [root for root in roots if target_prefix.startswith(os.path.join(os.path.normcase(root), ""))]
    event.cwd = max(enclosing_roots, key=len, default=roots[0])


def _list_workspace_roots(payload: JsonObject) -> list[str]:
    roots = [root for root in get_array(payload, "workspace_roots") if isinstance(root, str)]
    if os.name == "nt":
        # A root is the path of a URI, such as `/c:/project`.
        roots = [root.removeprefix("/") if root[2:3] == ":" else root for root in roots]
    return [os.path.abspath(root) for root in roots if os.path.isdir(root)]


CLIENT = CursorClient()
USER_CLIENT = CursorUserClient()
