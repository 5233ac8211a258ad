"""The denials and warnings with which the agent hook responds to tool calls and prompts."""

import pytest

from mindsave_git.clients.event import HookEvent
from mindsave_git.clients.registry import get_client
from support.agent_hooks import AgentSession, format_block_reason, send_payload
from support.paths import EXAMPLE_DOCUMENT

INSTALL_INPUT = {"command": "pip install redis"}
INSTALL_EVIDENCE = "This installs redis: pip install redis"
DEPENDENCY_EDIT = {"file_path": "package.json", "old_string": '"a"', "new_string": '"redis"'}
DEPENDENCY_EVIDENCE = 'package.json:3 depends on redis: "redis": "1"'
WARNING_TEXT = (
    "git mindsave: this touches a rejected approach.\n"
    "Redis was rejected once by an agent (Ada): slow\n"
    f"{INSTALL_EVIDENCE}\n"
    "Only a warning: the user has not rejected it.\n"
    "Do not go on with it unless the user wants it. Use an alternative, or ask the user."
)


def build_denial(client_name, evidence):
    event = HookEvent("before_tool", "PreToolUse")
    return get_client(client_name).format_deny_response(event, format_block_reason(evidence))


@pytest.mark.parametrize(
    ("client_name", "fixture_name", "tool_input", "evidence"),
    [
        ("claude", "PreToolUse.Bash", INSTALL_INPUT, INSTALL_EVIDENCE),
        ("codex", "PreToolUse.Bash", INSTALL_INPUT, INSTALL_EVIDENCE),
        ("codebuddy", "PreToolUse.Bash", INSTALL_INPUT, INSTALL_EVIDENCE),
        ("gemini", "BeforeTool.run_shell_command", INSTALL_INPUT, INSTALL_EVIDENCE),
        ("claude", "PreToolUse.Edit", DEPENDENCY_EDIT, DEPENDENCY_EVIDENCE),
        ("gemini", "BeforeTool.replace", DEPENDENCY_EDIT, DEPENDENCY_EVIDENCE),
        (
            "claude",
            "PreToolUse.Write",
            {"file_path": "new.py", "content": "import redis\n"},
            "new.py:1 imports redis: import redis",
        ),
        (
            "claude",
            "PreToolUse.NotebookEdit",
            {"notebook_path": "a.ipynb", "new_source": "import redis"},
            "a.ipynb.py:1 imports redis: import redis",
        ),
        (
            "codex",
            "PreToolUse.apply_patch.add",
            {"command": "*** Begin Patch\n*** Add File: a.py\n+import redis\n"},
            "a.py:1 imports redis: import redis",
        ),
    ],
)
def test_rejected_command_or_edit_is_denied(repo, client_name, fixture_name, tool_input, evidence):
    repo.memory.save(EXAMPLE_DOCUMENT)
    repo.write_file("package.json", '{\n"dependencies": {\n"a": "1"\n}\n}\n')

    response = AgentSession(repo, client_name).request_response(fixture_name, tool_input=tool_input)

    assert response == build_denial(client_name, evidence)


@pytest.mark.parametrize(
    ("tool_name", "tool_input", "evidence"),
    [
        ("mcp__serena__execute_shell_command", INSTALL_INPUT, INSTALL_EVIDENCE),
        (
            "mcp__filesystem__write_file",
            {"path": "b.py", "content": "import redis"},
            "b.py:1 imports redis: import redis",
        ),
        (
            "Edit",
            {"file_path": "a.py", "old_string": "memcache", "new_string": "redis", "replace_all": True},
            "a.py:2 imports redis: import redis",
        ),
    ],
)
def test_mcp_call_and_replacement_of_every_occurrence_are_denied(repo, tool_name, tool_input, evidence):
    repo.memory.save(EXAMPLE_DOCUMENT)
    repo.write_file("a.py", "# uses memcache\nimport memcache\n")
    session = AgentSession(repo, "claude")

    response = session.request_response("PreToolUse.mcp", tool_name=tool_name, tool_input=tool_input)

    assert response == build_denial("claude", evidence)


@pytest.mark.parametrize(("directory", "is_denied"), [("web", True), ("admin", False)])
def test_paths_apply_to_the_directory_argument_of_a_shell_tool(repo, directory, is_denied):
    repo.memory.reject("Redis", "slow", paths="web/**")
    session = AgentSession(repo, "gemini")
    tool_input = {**INSTALL_INPUT, "dir_path": directory}

    response = session.request_response("BeforeTool.run_shell_command", tool_input=tool_input)

    assert ("deny" in str(response)) is is_denied


@pytest.mark.parametrize("hook_name", ["cursor", "claude"])
def test_cursor_payload_gets_a_cursor_denial_from_either_hook(repo, hook_name):
    repo.memory.save(EXAMPLE_DOCUMENT)
    payload = {"hook_event_name": "preToolUse", "cursor_version": "2", "tool_name": "Shell"}

    response = send_payload(repo, hook_name, {**payload, "tool_input": INSTALL_INPUT})

    assert response == build_denial("cursor", INSTALL_EVIDENCE)


def test_trae_command_is_denied(repo):
    repo.memory.save(EXAMPLE_DOCUMENT)
    payload = {"hook_event_name": "PreToolUse", "tool_name": "RunCommand", "tool_input": INSTALL_INPUT}

    assert send_payload(repo, "trae", payload) == build_denial("trae", INSTALL_EVIDENCE)


def test_warning_is_delivered_before_the_tool_if_the_client_accepts_it(repo):
    repo.memory.reject("Redis", "slow", by="agent")

    assert AgentSession(repo).send_event("PreToolUse.Bash", tool_input=INSTALL_INPUT) == WARNING_TEXT


def test_warning_is_queued_until_after_the_tool_if_the_client_would_drop_it(repo):
    repo.memory.reject("Redis", "slow", by="agent")
    session = AgentSession(repo, "gemini")

    assert session.request_response("BeforeTool.run_shell_command", tool_input=INSTALL_INPUT) is None
    assert session.send_event("AfterTool.run_shell_command", tool_input=INSTALL_INPUT) == WARNING_TEXT


def test_prompt_that_proposes_a_rejected_approach_gets_a_warning(repo):
    repo.memory.save(EXAMPLE_DOCUMENT)

    text = AgentSession(repo).send_prompt("put the cache in Redis")

    assert text.splitlines() == [
        "git mindsave: this touches a rejected approach.",
        "Redis was rejected 3 times by the user (Ada): one more service to run",
        "This names it: put the cache in Redis",
        "Instead: cachetools",
        "Only a warning: it is only proposed.",
        "Do not go on with it unless the user wants it. Use an alternative, or ask the user.",
    ]
