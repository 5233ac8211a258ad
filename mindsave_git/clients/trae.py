"""Trae. It also runs the hooks that were installed for Claude Code, if the user imports them."""

import os

from mindsave_git.clients.base import ALWAYS_APPLY_HEADER
from mindsave_git.clients.claude_protocol import CORE_EVENT_NAMES, ClaudeProtocolClient
from mindsave_git.clients.json_fields import get_integer
lazy from mindsave_git.clients.event import HookEvent, JsonObject

_INTERNATIONAL_DIRECTORY = "~/.trae"
_CHINA_DIRECTORY = "~/.trae-cn"


class TraeClient(ClaudeProtocolClient):
    name = "trae"
    display_name = "Trae"
    detection_paths: tuple[str, ...] = (".trae", _INTERNATIONAL_DIRECTORY, _CHINA_DIRECTORY)
    rule_path = ".trae/rules/mindsave.md"
    rule_header = ALWAYS_APPLY_HEADER
    mcp_path = ".trae/mcp.json"
    workspace_variable = "${workspaceFolder}"
    command_path_template = ".trae/commands/mindsave-{}.md"
    trust_step = "trust this directory, and enable Hooks and Project MCP in the settings."
    hooks_path = ".trae/hooks.json"
    hook_event_names = CORE_EVENT_NAMES
    extra_settings = {hooks_path: {"version": 1}}
    context_events = ("start", "prompt", "before_tool", "after_tool")

    def has_nonzero_exit_code(self, event: HookEvent, payload: JsonObject) -> bool:
        """Trae does not document the keys of `tool_response`. Accept `exit_code` in addition to `exitCode`."""
        return get_integer(payload, "tool_response", "exit_code") != 0


class TraeUserClient(TraeClient):
    """Trae documents no user-level MCP file, so the agent uses the commands that the rule shows."""

    level = "user"
    detection_paths = (_INTERNATIONAL_DIRECTORY, _CHINA_DIRECTORY)
    mcp_path = ""
    trust_step = "enable the global hooks in Settings > Hooks."

    def __init__(self, home_directory: str) -> None:
        self.home_directory = home_directory
        self.rule_path = f"{home_directory}/user_rules/mindsave.md"
        self.command_path_template = f"{home_directory}/commands/mindsave-{{}}.md"
        self.hooks_path = f"{home_directory}/hooks.json"
        self.extra_settings = {self.hooks_path: {"version": 1}}


def find_home_directory() -> str:
    """Return the directory of the China edition if only that edition is installed, else the international one's."""
    has_china_edition = os.path.isdir(os.path.expanduser(_CHINA_DIRECTORY))
    if has_china_edition and not os.path.isdir(os.path.expanduser(_INTERNATIONAL_DIRECTORY)):
        return _CHINA_DIRECTORY
    return _INTERNATIONAL_DIRECTORY


CLIENT = TraeClient()
USER_CLIENT = TraeUserClient(find_home_directory())
