"""The installation of OpenCode's plugin, and the hook's responses to the payloads that the plugin sends."""

import pytest

from mindsave_git.clients.registry import get_client
from mindsave_git.git.repository import find_repository
from mindsave_git.setup.client_checks import check_client
from mindsave_git.setup.project_manifest import ProjectManifest
from support.agent_hooks import send_payload

PLUGIN_PATH = ".opencode/plugins/mindsave.js"
CLIENT = get_client("opencode")


def parse_payload(event_name, **fields):
    return CLIENT.parse_event({"hook_event_name": event_name, **fields})


def check_installation(repo):
    return check_client(ProjectManifest(find_repository(str(repo.path))), CLIENT, None)


def test_doctor_reports_an_outdated_plugin(repo):
    repo.memory.init(agents="opencode")
    assert check_installation(repo)["ok"]

    repo.write_file(PLUGIN_PATH, "// an earlier version\n")

    assert check_installation(repo)["detail"] == f"{PLUGIN_PATH} is missing or outdated"


def test_tracked_plugin_has_no_local_path(repo):
    repo.commit_file(PLUGIN_PATH, CLIENT.render_plugin(None))

    repo.memory.init(agents="opencode")

    assert '"commands": [["git", "mindsave", "hook", "opencode"]]' in repo.read_file(PLUGIN_PATH)
    assert check_installation(repo)["ok"]


def test_patch_that_imports_a_rejected_package_is_denied(repo):
    repo.memory.reject("Redis", "one more service")
    arguments = {"patchText": "*** Begin Patch\n*** Add File: a.py\n+import redis\n*** End Patch\n"}
    payload = {"hook_event_name": "PreToolUse", "tool_name": "apply_patch", "tool_input": arguments}

    response = send_payload(repo, "opencode", payload)

    assert response["denial"].startswith("git mindsave blocked this.")


def test_shell_tool_of_an_mcp_server_is_parsed():
    event = parse_payload("PreToolUse", tool_name="desktop_run_command", tool_input={"command": "ls"})

    assert event.tool.shell_command == "ls"


@pytest.mark.parametrize(("exit_code", "expected"), [(0, False), (3, True), (None, False)])
def test_only_a_nonzero_exit_code_is_a_failure(exit_code, expected):
    event = parse_payload("PostToolUse", tool_name="bash", tool_input={"command": "make"}, exit_code=exit_code)

    assert event.tool.has_failed is expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [('"never use \\"x\\""', 'never use "x"'), ('"a" or "b"', '"a" or "b"'), ("never use x", "never use x")],
)
def test_prompt_is_unquoted_and_has_no_synthetic_part(text, expected):
    parts = [{"type": "text", "text": text}, {"type": "text", "text": "attached file", "synthetic": True}]

    assert parse_payload("UserPromptSubmit", parts=parts).user_prompt == expected
