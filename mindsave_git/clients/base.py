"""The protocol that every client implements, with the defaults that most clients share.

It is a pair of base classes and not a `typing.Protocol`, because the tool hooks must not import `typing`.
"""

import json
from abc import ABC, abstractmethod
lazy from typing import Literal

lazy from mindsave_git.clients.event import EventType, HookEvent, HookOutput, JsonObject
lazy from mindsave_git.clients.launch import (
    UNAVAILABLE_MESSAGE,
    LocalInstallation,
    build_hook_command,
    build_server_command,
)

type Level = Literal["project", "user"]

# The name under which the MCP server is registered.
SERVER_NAME = "mindsave"
HOOK_TIMEOUT_SECONDS = 30
# The front matter that makes Cursor and Trae add a rule file to every request.
ALWAYS_APPLY_HEADER = "---\ndescription: Project memory, from git mindsave\nalwaysApply: true\n---\n"
# The front matter that makes Devin and Cascade add a rule file to every request.
ALWAYS_ON_HEADER = "---\ntrigger: always_on\n---\n"


class Client:
    """The files that `init` writes for a client. An empty path means that the client has no such file.

    At the project level, a path is relative to the repository root. At the user level, it starts with `~/`.
    """

    # The value of `--agent`, which is also the name of the client's module.
    name: str
    display_name: str
    level: Level = "project"
    # The client's directory at the user level, and the environment variable that moves it, if there is one.
    home_directory = ""
    home_variable = ""
    # The client is detected if one of these paths exists. `~` is the user's home directory.
    detection_paths: tuple[str, ...]
    # If the path contains "mindsave", `init` writes the whole file. Otherwise it adds a marked block.
    rule_path: str
    rule_header = ""
    # Other clients' rule files that this client loads too. If one of them has the rule, `rule_path` is not written.
    alternative_rule_paths: tuple[str, ...] = ()
    # Whether the client, started in a subdirectory, loads the rule files of the directories above it.
    loads_parent_rule_files = True
    mcp_path: str
    mcp_servers_key = "mcpServers"
    # The text in a server's arguments that the client replaces with the path of the open workspace, if it has one.
    workspace_variable = ""
    # `{}` stands for the name of the slash command.
    command_path_template: str
    # Where an earlier release wrote the slash commands, if the path has changed.
    obsolete_command_path_template = ""
    # The text in a slash command's prompt that stands for the user's arguments.
    arguments_placeholder = "<what the user added, if anything>"
    # Further values for the files in `settings_paths`, by path.
    extra_settings: dict[str, JsonObject] = {}
    # By a path in `settings_paths`: the files of which the client reads only the first that exists.
    settings_search_paths: dict[str, tuple[str, ...]] = {}
    # The content of further files that `init` writes, by path.
    extra_files: dict[str, str] = {}
    # The file with the result of `render_plugin`, for a client whose hooks are code.
    plugin_path = ""
    # What the user must do in the client before it uses the installed files.
    trust_step = ""
    has_hooks = False

    @property
    def settings_paths(self) -> list[str]:
        """The JSON and TOML files to which `init` adds settings."""
        return [self.mcp_path] if self.mcp_path else []

    def build_settings(self, path: str, installation: LocalInstallation | None) -> JsonObject:
        """Return the settings for `path`, one of `settings_paths`. `installation` is None if the file is shared."""
        settings = dict(self.extra_settings.get(path, {}))
        if path == self.mcp_path:
            server_command = build_server_command(installation, self.workspace_variable)
            settings[self.mcp_servers_key] = {SERVER_NAME: self.build_mcp_server(server_command)}
        return settings

    @property
    def can_receive_context(self) -> bool:
        """Whether a hook can add text to the model's context."""
        return self.has_hooks and (not isinstance(self, HookClient) or bool(self.context_events))

    def build_relocations(self, directory: str) -> dict[str, str]:
        """Return the new location of each user-level path that moves if `home_variable` is set to `directory`."""
        return {self.home_directory: directory}

    def build_mcp_server(self, server_command: list[str]) -> JsonObject:
        return {"command": server_command[0], "args": server_command[1:]}

    def render_plugin(self, installation: LocalInstallation | None) -> str:
        """Return the content of `plugin_path`. `installation` is None if the file is shared."""
        return ""

    def render_command_file(self, command_name: str, description: str, prompt: str) -> str:
        """Return the file that defines a slash command: by default, Markdown with YAML front matter."""
        front_matter = self.build_front_matter(command_name, description)
        field_lines = [f"{key}: {value}" for key, value in front_matter.items()]
        return "\n".join(["---", *field_lines, "---", prompt, ""])

    def build_front_matter(self, command_name: str, description: str) -> dict[str, str]:
        return {"description": description}


class HookClient(Client, ABC):
    """A client that also runs hooks: how they are defined, what they receive and how they respond."""

    has_hooks = True
    hooks_path: str
    # The client's own names of the events for which `init` defines a hook.
    hook_event_names: tuple[str, ...]
    # The events at which the client passes a hook's text to the model. Other text is queued until one of them.
    context_events: tuple[EventType, ...] = ("start", "prompt", "after_tool")
    # Set if the client announces compactions that do not happen: the share of the window from which they do.
    compaction_threshold: float | None = None
    # Set if the agent continues during a compaction. The restore then waits for `has_completed_compaction`.
    compacts_in_background = False
    # Set if text from the start event has a side effect in the client. The restore then waits for the first prompt.
    defers_restore = False

    @property
    def hook_name(self) -> str:
        """The client name in the hook command. Clients that share a hooks file have the same one."""
        return self.name

    @property
    def settings_paths(self) -> list[str]:
        return list(dict.fromkeys(filter(None, [self.hooks_path, self.mcp_path])))

    def build_settings(self, path: str, installation: LocalInstallation | None) -> JsonObject:
        settings = dict(self.extra_settings.get(path, {}))
        if path == self.hooks_path:
            settings["hooks"] = {name: [self._build_event_hook(name, installation)] for name in self.hook_event_names}
        return settings | super().build_settings(path, installation)

    def _build_event_hook(self, event_name: str, installation: LocalInstallation | None) -> JsonObject:
        """If the program does not run, the hooks for the restore and the guard tell the user."""
        event = self.parse_event({"hook_event_name": event_name})
        warning = None
        if event and event.type in ("start", "before_tool"):
            warning = self.format_user_warning(event, f"git mindsave: the guard is off: {UNAVAILABLE_MESSAGE}")
        return self.build_hook(event_name, build_hook_command(self.hook_name, installation, warning))

    @abstractmethod
    def build_hook(self, event_name: str, shell_command: str) -> JsonObject:
        """Return the definition of the hook that runs `shell_command` at `event_name`."""

    @abstractmethod
    def parse_event(self, payload: JsonObject) -> HookEvent | None:
        """Return None if the event is not one that the hooks handle."""

    @abstractmethod
    def format_context_response(self, event: HookEvent, text: str) -> JsonObject:
        """Return the response that adds `text` to the model's context."""

    @abstractmethod
    def format_deny_response(self, event: HookEvent, reason: str) -> JsonObject:
        """Return the response that prevents the tool call."""

    @abstractmethod
    def format_user_warning(self, event: HookEvent, text: str) -> JsonObject:
        """Return the keys of a response that show `text` to the user without preventing the tool call."""

    def format_default_response(self, event: HookEvent) -> JsonObject:
        """Return the response to `event` when there is no denial, context or warning. An empty one is not printed."""
        return {}

    def encode_response(self, response: JsonObject) -> HookOutput:
        """Return the output for a nonempty `response`. Only a denial may have an exit code other than 0."""
        return HookOutput(stdout=json.dumps(response))

    def read_token_count(self, transcript_path: str) -> int:
        """Return the number of tokens in the context, or 0 if it is unknown."""
        return 0

    def has_completed_compaction(self, event: HookEvent) -> bool:
        """Return whether the compaction that the client has started in the background is complete."""
        return False

    def read_window_size(self, transcript_path: str) -> int:
        """Return the size of the context window in tokens, or 0 if it is unknown."""
        return 0
