"""The supported clients. A client's module is imported only when that client is requested."""

import os
import sys

lazy from mindsave_git.clients.base import Client
lazy from mindsave_git.clients.event import JsonObject

# The client whose protocol the others imitate. It is assumed when nothing identifies another client.
DEFAULT_CLIENT_NAME = "claude"


class SenderSignature:
    """Conditions that all hold when one client runs a hook, and do not all hold for any other client."""

    def __init__(
        self,
        *,
        keys: tuple[str, ...] = (),
        absent_keys: tuple[str, ...] = (),
        values_by_key: dict[str, tuple[str, ...]] | None = None,
        variable: str = "",
        hook_names: tuple[str, ...] = (),
    ) -> None:
        # The top-level keys that the payload has, and those that it does not have.
        self.keys = keys
        self.absent_keys = absent_keys
        # The payload has one of the listed values at each key.
        self.values_by_key = values_by_key or {}
        # An environment variable that the client sets for hooks. A client that it starts can inherit the variable.
        self.variable = variable
        # The clients whose hooks this client runs. If it is empty, the signature applies to every hook.
        self.hook_names = hook_names

    def matches_request(self, payload: JsonObject, hook_name: str) -> bool:
        if self.hook_names and hook_name not in self.hook_names:
            return False
        if self.variable and not os.environ.get(self.variable):
            return False
        if any(key in payload for key in self.absent_keys):
            return False
        if any(key not in payload for key in self.keys):
            return False
        return all(payload.get(key) in values for key, values in self.values_by_key.items())


class Registration:
    """The values that identify a running client. They are here so that identifying it imports no client module."""

    def __init__(
        self,
        *,
        session_variable: str = "",
        shell_variables: tuple[str, ...] = (),
        signatures: tuple[SenderSignature, ...] = (),
    ) -> None:
        # The environment variable in which the client passes its session id to child processes.
        self.session_variable = session_variable
        # Further variables that the client sets for its agent's commands. One that is also set in an editor's ordinary
        # terminal, such as `CLAUDECODE` or `CURSOR_TRACE_ID`, must not be listed.
        self.shell_variables = shell_variables
        # Any one of these identifies the client. They are needed if it runs other clients' hooks too.
        self.signatures = signatures


# Claude Code can inherit either variable, but its payloads have `transcript_path` and no `workspace_roots`.
_TRAE_SIGNATURE = SenderSignature(variable="TRAE_PROJECT_DIR", keys=("workspace_roots",), hook_names=("claude",))
_DEVIN_SIGNATURE = SenderSignature(
    variable="DEVIN_PROJECT_DIR", absent_keys=("transcript_path",), hook_names=("claude",)
)

# Each key is the name of a module in this package that defines `CLIENT`.
REGISTRATIONS = {
    "claude": Registration(session_variable="CLAUDE_CODE_SESSION_ID"),
    "codex": Registration(session_variable="CODEX_SESSION_ID", shell_variables=("CODEX_THREAD_ID",)),
    "gemini": Registration(session_variable="GEMINI_SESSION_ID", shell_variables=("GEMINI_CLI",)),
    "codebuddy": Registration(session_variable="CODEBUDDY_SESSION_ID"),
    "cursor": Registration(shell_variables=("CURSOR_AGENT",), signatures=(SenderSignature(keys=("cursor_version",)),)),
    "trae": Registration(signatures=(_TRAE_SIGNATURE,)),
    "windsurf": Registration(),
    "devin": Registration(signatures=(_DEVIN_SIGNATURE,)),
    # Claude Code sends no `timestamp`. Copilot CLI precedes VS Code, because its signature is the narrower one.
    "copilot": Registration(
        session_variable="COPILOT_AGENT_SESSION_ID",
        shell_variables=("COPILOT_AGENT",),
        signatures=(SenderSignature(keys=("timestamp",), variable="COPILOT_CLI", hook_names=("claude", "copilot")),),
    ),
    "vscode": Registration(signatures=(SenderSignature(keys=("timestamp",), hook_names=("claude", "copilot")),)),
    # The plugin sets this variable. `OPENCODE` is also set in the client's ordinary terminal.
    "opencode": Registration(session_variable="MINDSAVE_OPENCODE_SESSION_ID"),
}
CLIENT_NAMES = tuple(REGISTRATIONS)
CLIENT_NAMES_BY_ALIAS = {"cascade": "windsurf"}


def get_client(name: str) -> Client:
    """Import and return the client `name`, which must be in `CLIENT_NAMES`."""
    module_name = f"mindsave_git.clients.{name}"
    # `importlib.import_module` would add the import of `importlib` to every hook.
    __import__(module_name)
    client: Client = sys.modules[module_name].CLIENT
    return client


def get_user_client(name: str) -> Client | None:
    """Return the user-level variant of the client `name`, or None if it has no user-level files."""
    module = sys.modules[get_client(name).__module__]
    client: Client | None = getattr(module, "USER_CLIENT", None)
    return client


def list_clients() -> list[Client]:
    """Import and return every client, in registration order."""
    return [get_client(name) for name in CLIENT_NAMES]


def list_user_clients() -> list[Client]:
    """Import and return every user-level client, in registration order."""
    return list(filter(None, map(get_user_client, CLIENT_NAMES)))


def identify_payload_sender(payload: JsonObject, hook_name: str = DEFAULT_CLIENT_NAME) -> str | None:
    """Return the first registered client with a signature that matches `payload`, sent to the hook of `hook_name`."""
    for name, registration in REGISTRATIONS.items():
        if any(signature.matches_request(payload, hook_name) for signature in registration.signatures):
            return name
    return None
