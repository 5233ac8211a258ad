"""GitHub Copilot CLI. It also runs the hooks that were installed for Claude Code."""

import os

from mindsave_git.clients.copilot_protocol import CopilotProtocolClient, CopilotUserFiles
from mindsave_git.clients.json_fields import get_first_string
lazy from mindsave_git.analysis.patches import list_patch_paths
lazy from mindsave_git.clients.copilot_events import get_events_path, is_compaction_applied
lazy from mindsave_git.clients.event import HookEvent, JsonObject, ToolCall
lazy from mindsave_git.clients.launch import LocalInstallation
lazy from mindsave_git.clients.vscode import CLIENT as VSCODE_CLIENT

_SHELL_STATUS_PREFIX = "<shellId: "
_EXIT_CODE_PREFIX = " completed with exit code "
_PATCH_HEADER = "*** Begin Patch"


class CopilotClient(CopilotProtocolClient):
    name = "copilot"
    display_name = "Copilot"
    detection_paths: tuple[str, ...] = (
        ".github/copilot-instructions.md",
        ".github/instructions",
        ".vscode/mcp.json",
        "~/.copilot",
    )
    mcp_path = ".mcp.json"
    trust_step = "trust the directory in Copilot CLI. In VS Code, start and trust the mindsave server."
    context_events = ("start", "subagent_start", "prompt", "before_tool", "after_tool")
    compacts_in_background = True

    def parse_event(self, payload: JsonObject) -> HookEvent | None:
        """Assign a subagent's events, which have a session id of their own, to the session of its parent."""
        parent_session_id = get_first_string(payload, "parent_agent_id")
        if parent_session_id:
            # The payload of `SubagentStart` is the only one without an event name.
            payload = {"hook_event_name": "SubagentStart", **payload, "session_id": parent_session_id}
        event = super().parse_event(payload)
        # A subagent's prompt is its task, preceded by the rules from `SubagentStart`, which must not be checked.
        if not event or (event.is_from_subagent and event.type == "prompt"):
            return None
        if event.type == "after_tool" and "tool_result" in payload:
            _parse_tool_result(event.tool, payload["tool_result"])
        return event

    def parse_tool_call(self, payload: JsonObject) -> ToolCall:
        """`apply_patch` has the name `Edit`, and its input is the patch itself."""
        tool = super().parse_tool_call(payload)
        patch = get_first_string(payload, "tool_input") or get_first_string(tool.arguments, "input", "patch")
        if patch.lstrip().startswith(_PATCH_HEADER):
            tool.patch = patch
            tool.paths = list_patch_paths(patch)
        return tool

    def is_mcp_tool(self, tool_name: str) -> bool:
        """An MCP tool has the name `SERVER-TOOL`, and no built-in tool has a hyphen in its name."""
        return "-" in tool_name

    def format_context_response(self, event: HookEvent, text: str) -> JsonObject:
        return {"additionalContext": text}

    def format_deny_response(self, event: HookEvent, reason: str) -> JsonObject:
        return {"permissionDecision": "deny", "permissionDecisionReason": reason}

    def format_user_warning(self, event: HookEvent, text: str) -> JsonObject:
        """Copilot CLI does not show `systemMessage`. VS Code does, and runs the same hook definitions."""
        return {"systemMessage": text, "additionalContext": text}

    def has_completed_compaction(self, event: HookEvent) -> bool:
        """No event follows a compaction, so only the transcript shows that it is complete."""
        return is_compaction_applied(event.transcript_path or get_events_path(os.path.basename(event.session_id)))


class CopilotProjectClient(CopilotClient):
    """It also configures the MCP server for Copilot in VS Code, which shares the other files."""

    @property
    def settings_paths(self) -> list[str]:
        return [*super().settings_paths, VSCODE_CLIENT.mcp_path]

    def build_settings(self, path: str, installation: LocalInstallation | None) -> JsonObject:
        if path == VSCODE_CLIENT.mcp_path:
            return VSCODE_CLIENT.build_settings(path, installation)
        return super().build_settings(path, installation)


class CopilotUserClient(CopilotUserFiles, CopilotClient):
    detection_paths = ("~/.copilot",)


def _parse_tool_result(tool: ToolCall, result: object) -> None:
    """Set the output and the outcome of `tool`. A command's exit code is only in the last line of the text."""
    tool.output = get_first_string(result, "text_result_for_llm").strip()
    command_output, _, status_line = tool.output.rpartition(_SHELL_STATUS_PREFIX)
    _, has_exit_code, exit_code = status_line.removesuffix(">").rpartition(_EXIT_CODE_PREFIX)
    if tool.shell_command and has_exit_code:
        tool.output = command_output.strip()
        tool.has_failed = exit_code != "0"


CLIENT = CopilotProjectClient()
USER_CLIENT = CopilotUserClient()
