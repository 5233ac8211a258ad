"""Replay the clients' captured payloads through the agent hook, in the test's own process."""

import io
import json
from contextlib import redirect_stdout
from unittest.mock import patch

from mindsave_git.clients.registry import list_clients
from mindsave_git.hooks.agent import run_agent_hook
from support.paths import FIXTURE_DIRECTORY
from support.results import get_additional_context

PAYLOAD_DIRECTORY = FIXTURE_DIRECTORY / "hooks"
CAPTURED_CLIENT_NAMES = sorted(directory.name for directory in PAYLOAD_DIRECTORY.iterdir())
HOOK_CLIENT_NAMES = [client.name for client in list_clients() if client.has_hooks]


def get_transcript_path(client_name, file_name="transcript.jsonl"):
    return str(PAYLOAD_DIRECTORY / client_name / file_name)


def load_payload(client_name, fixture_name, root="/repo", **overrides):
    """Return a captured payload with its paths moved to `root`, a fixed session id and no transcript."""
    text = (PAYLOAD_DIRECTORY / client_name / f"{fixture_name}.json").read_text(encoding="utf-8")
    # A Windows path has backslashes, which JSON escapes.
    root_prefix = json.dumps(str(root)).removesuffix('"')
    payload = json.loads(text.replace('"/repo', root_prefix))
    return {**payload, "session_id": "session-1", "transcript_path": "", **overrides}


def send_payload(clone, client_name, payload, *options):
    """Return the hook's response, or None. An error that the hook logged fails the test."""
    content = json.dumps({**payload, "cwd": str(clone.path)}).encode()
    stdin = io.TextIOWrapper(io.BytesIO(content))
    with patch("sys.stdin", stdin), redirect_stdout(io.StringIO()) as stdout:
        exit_code = run_agent_hook(["hook", client_name, *options])
    assert exit_code == 0
    assert clone.read_hook_errors() == ""
    return json.loads(stdout.getvalue() or "null")


def format_block_reason(evidence):
    """Return the reason for a denial by the Redis failure in examples/snapshot.yaml."""
    return (
        "git mindsave blocked this.\n"
        "Redis was rejected 3 times by the user (Ada): one more service to run\n"
        f"{evidence}\n"
        "Instead: cachetools\n"
        "Do not work around this. Use an alternative, or ask the user."
    )


class AgentSession:
    """One session of a client in `clone`. Each `send_` method returns the text that is added to the context."""

    def __init__(self, clone, client_name="claude"):
        self.clone = clone
        self.client_name = client_name

    def request_response(self, fixture_name, **overrides):
        payload = load_payload(self.client_name, fixture_name, self.clone.path, **overrides)
        return send_payload(self.clone, self.client_name, payload)

    def send_event(self, fixture_name, **overrides):
        return get_additional_context(self.request_response(fixture_name, **overrides))

    def send_prompt(self, prompt):
        return self.send_event("UserPromptSubmit", prompt=prompt)

    def send_command_result(self, command, **overrides):
        return self.send_event("PostToolUse.Bash", tool_input={"command": command}, **overrides)

    def list_automatic_snapshots(self):
        return [snapshot for snapshot in self.clone.memory.snapshots() if snapshot["auto"]]
