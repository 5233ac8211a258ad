"""The description of one run of a client."""

from dataclasses import dataclass, field


@dataclass
class RunOptions:
    """Each of `steps` answers one turn of the model. After the last step, the model replies with a text.

    {"shell": COMMAND}                          {"read": PATH}
    {"write": PATH, "content": TEXT}            {"edit": PATH, "old": TEXT, "new": TEXT}
    {"mcp": "SERVER/TOOL", "args": {...}}       {"tool": NATIVE_NAME, "args": {...}}
    {"text": REPLY}

    A step can also have `input_tokens`, the context size that the model reports from that turn on.
    """

    client_name: str
    # The directory in which `npm install` installed the clients.
    clients_directory: str
    working_directory: str
    home_directory: str
    steps: list[dict] = field(default_factory=list)
    prompt: str = "go"
    # If it is not set, the client runs every tool without approval and without its sandbox.
    has_default_permissions: bool = False
    timeout_seconds: float = 100
