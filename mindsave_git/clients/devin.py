"""Devin CLI, and Devin Local in Devin Desktop. It also runs the hooks that were installed for Claude Code."""

import os

from mindsave_git.clients.base import ALWAYS_ON_HEADER
from mindsave_git.clients.claude_protocol import CORE_EVENT_NAMES, ClaudeProtocolClient
from mindsave_git.clients.json_fields import get_first_string, get_value
lazy from mindsave_git.clients.event import HookEvent, JsonObject
lazy from mindsave_git.clients.launch import LocalInstallation

_HOME_DIRECTORY = "~/AppData/Roaming/devin" if os.name == "nt" else "~/.config/devin"
_EXIT_CODE_PREFIX = "Exit code: "


class DevinClient(ClaudeProtocolClient):
    name = "devin"
    display_name = "Devin"
    detection_paths: tuple[str, ...] = (".devin", _HOME_DIRECTORY)
    rule_path = ".devin/rules/mindsave.md"
    rule_header = ALWAYS_ON_HEADER
    alternative_rule_paths: tuple[str, ...] = (".windsurf/rules/mindsave.md",)
    mcp_path = ".devin/mcp_config.json"
    command_path_template = ".devin/skills/mindsave-{}/SKILL.md"
    hooks_path = ".devin/hooks.v1.json"
    hook_event_names = (*CORE_EVENT_NAMES, "PostCompaction", "SessionEnd")
    event_types_by_name = ClaudeProtocolClient.event_types_by_name | {"postcompaction": "after_compact"}
    shell_tool_names = ClaudeProtocolClient.shell_tool_names | {"exec"}

    def build_settings(self, path: str, installation: LocalInstallation | None) -> JsonObject:
        """The project's hook file has the event names at the top level, without the key `hooks`."""
        settings = super().build_settings(path, installation)
        hooks = settings.get("hooks")
        if self.level == "project" and isinstance(hooks, dict):
            return hooks
        return settings

    def build_front_matter(self, command_name: str, description: str) -> dict[str, str]:
        return {"name": f"mindsave-{command_name}", "description": description}

    def parse_event(self, payload: JsonObject) -> HookEvent | None:
        """Devin passes the project's directory in a variable, and documents no `cwd` in the payload."""
        event = super().parse_event({"cwd": os.environ.get("DEVIN_PROJECT_DIR"), **payload})
        if event and event.type == "after_tool":
            response = payload.get("tool_response")
            parts = [event.tool.output, get_first_string(response, "output"), get_first_string(response, "error")]
            event.tool.output = "\n".join(parts).strip()
        return event

    def has_nonzero_exit_code(self, event: HookEvent, payload: JsonObject) -> bool:
        """`success` is true for every command that ran. Its exit code is on a line of `output`."""
        response = payload.get("tool_response")
        if get_value(response, "success") is False:
            return True
        if not event.tool.shell_command:
            return False
        for line in reversed(get_first_string(response, "output").splitlines()):
            if line.startswith(_EXIT_CODE_PREFIX):
                return line.removeprefix(_EXIT_CODE_PREFIX).strip() != "0"
        return False

    def format_deny_response(self, event: HookEvent, reason: str) -> JsonObject:
        return {"decision": "block", "reason": reason}


class DevinUserClient(DevinClient):
    level = "user"
    home_directory = _HOME_DIRECTORY
    detection_paths = (_HOME_DIRECTORY,)
    rule_path = f"{_HOME_DIRECTORY}/AGENTS.md"
    rule_header = ""
    alternative_rule_paths = ()
    mcp_path = f"{_HOME_DIRECTORY}/mcp_config.json"
    command_path_template = f"{_HOME_DIRECTORY}/skills/mindsave-{{}}/SKILL.md"
    hooks_path = f"{_HOME_DIRECTORY}/config.json"


CLIENT = DevinClient()
USER_CLIENT = DevinUserClient()
