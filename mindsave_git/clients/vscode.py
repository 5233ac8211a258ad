"""Copilot in VS Code. It runs the hooks that were installed for Copilot CLI or for Claude Code."""

from mindsave_git.clients.copilot_protocol import CopilotProtocolClient, CopilotUserFiles
from mindsave_git.clients.json_fields import get_array, get_first_string
lazy from mindsave_git.clients.event import HookEvent, JsonObject, ToolCall

# The terminal tool appends this text and the code to the output of a command that failed.
_EXIT_CODE_PREFIX = "Command exited with code "


class VsCodeClient(CopilotProtocolClient):
    name = "vscode"
    display_name = "VS Code"
    # The detected client is `copilot`, whose files include all of these.
    detection_paths = ()
    mcp_path = ".vscode/mcp.json"
    mcp_servers_key = "servers"
    workspace_variable = "${workspaceFolder}"
    trust_step = "start and trust the mindsave server when VS Code prompts you."
    context_events = ("start", "subagent_start", "before_tool", "after_tool")

    def parse_tool_call(self, payload: JsonObject) -> ToolCall:
        tool = super().parse_tool_call(payload)
        if tool.name == "multi_replace_string_in_file":
            _parse_file_replacements(tool)
        elif tool.name in ("insert_edit_into_file", "edit_notebook_file"):
            _parse_inserted_code(tool)
        elif tool.name == "editFiles":
            tool.written_paths = [path for path in get_array(tool.arguments, "files") if isinstance(path, str)]
        return tool

    def has_nonzero_exit_code(self, event: HookEvent, payload: JsonObject) -> bool:
        _, _, last_line = get_first_string(payload, "tool_response").rstrip().rpartition("\n")
        has_exit_code = bool(event.tool.shell_command) and last_line.startswith(_EXIT_CODE_PREFIX)
        return has_exit_code and last_line != f"{_EXIT_CODE_PREFIX}0"


class VsCodeUserClient(CopilotUserFiles, VsCodeClient):
    pass


def _parse_file_replacements(tool: ToolCall) -> None:
    for replacement in get_array(tool.arguments, "replacements"):
        path = get_first_string(replacement, "filePath")
        old_text = get_first_string(replacement, "oldString")
        new_text = get_first_string(replacement, "newString")
        if path:
            tool.replacements_by_path.setdefault(path, []).append((old_text, new_text, False))
    tool.paths = list(tool.replacements_by_path)


def _parse_inserted_code(tool: ToolCall) -> None:
    """The code is an excerpt that a second model merges into the file, so it is checked as an addition."""
    code = get_first_string(tool.arguments, "code", "newCode")
    if code:
        tool.replacements = [("", code, False)]
        tool.written_paths = []


CLIENT = VsCodeClient()
USER_CLIENT = VsCodeUserClient()
