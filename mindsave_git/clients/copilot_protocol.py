"""The files and the hook definitions that Copilot CLI and VS Code share."""

from mindsave_git.clients.base import HOOK_TIMEOUT_SECONDS, Client
from mindsave_git.clients.claude_protocol import CORE_EVENT_NAMES, ClaudeProtocolClient
lazy from mindsave_git.clients.base import Level
lazy from mindsave_git.clients.copilot_events import read_last_reply
lazy from mindsave_git.clients.event import HookEvent, JsonObject


class CopilotProtocolClient(ClaudeProtocolClient):
    rule_path = ".github/instructions/mindsave.instructions.md"
    rule_header = '---\napplyTo: "**"\n---\n'
    alternative_rule_paths: tuple[str, ...] = (".claude/rules/mindsave.md",)
    # Copilot CLI has no prompt files. Both clients offer a skill as a slash command.
    command_path_template = ".github/skills/mindsave-{}/SKILL.md"
    obsolete_command_path_template = ".github/prompts/mindsave-{}.prompt.md"
    hooks_path = ".github/hooks/mindsave.json"
    # With these PascalCase names, Copilot CLI sends payloads in Claude Code's format.
    hook_event_names = (*CORE_EVENT_NAMES, "SubagentStart", "PreCompact", "SessionEnd", "PostToolUseFailure")
    extra_settings: dict[str, JsonObject] = {hooks_path: {"version": 1}}

    @property
    def hook_name(self) -> str:
        return "copilot"

    def build_hook(self, event_name: str, shell_command: str) -> JsonObject:
        return {"type": "command", "command": shell_command, "timeout": HOOK_TIMEOUT_SECONDS}

    def build_front_matter(self, command_name: str, description: str) -> dict[str, str]:
        """`disable-model-invocation` also keeps the skill's description out of the context."""
        return {"name": f"mindsave-{command_name}", "description": description, "disable-model-invocation": "true"}

    def parse_event(self, payload: JsonObject) -> HookEvent | None:
        event = super().parse_event(payload)
        if event and event.type == "stop" and not event.agent_reply:
            event.agent_reply = read_last_reply(event.transcript_path)
        return event


class CopilotUserFiles(Client):
    """The user-level paths. A subclass lists this class before the client's own."""

    level: Level = "user"
    home_directory = "~/.copilot"
    home_variable = "COPILOT_HOME"
    rule_path = "~/.copilot/instructions/mindsave.instructions.md"
    alternative_rule_paths: tuple[str, ...] = ()
    mcp_path = "~/.copilot/mcp-config.json"
    mcp_servers_key = "mcpServers"
    workspace_variable = ""
    command_path_template = "~/.copilot/skills/mindsave-{}/SKILL.md"
    obsolete_command_path_template = ""
    hooks_path = "~/.copilot/hooks/mindsave.json"
    extra_settings: dict[str, JsonObject] = {hooks_path: {"version": 1}}
    trust_step = ""
