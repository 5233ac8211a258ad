"""The MCP server process, over stdio."""

import json
import re
import signal

import psutil
import pytest

from mindsave_git.util.tokens import estimate_token_count
from support.mcp_client import McpClient
from support.paths import FIXTURE_DIRECTORY
from support.repositories import Clone

MAX_TOOL_LIST_TOKENS = 1500
SEARCHES_PER_WRITE = 9


@pytest.fixture
def client(repo):
    client = McpClient(repo).initialize()
    yield client
    client.close()


def read_captured_requests(client_name):
    """Omit `server/discover`. The capturing server lacked it, so the clients continued with the older handshake."""
    path = FIXTURE_DIRECTORY / "hooks" / client_name / "mcp-requests.jsonl"
    # The capturing server's search tool had another name.
    text = path.read_text(encoding="utf-8").replace('"recall"', '"memory_search"')
    requests = [json.loads(line) for line in text.splitlines()]
    return [request for request in requests if request.get("method") != "server/discover"]


def run_writes_and_searches(client, write_count):
    for index in range(write_count):
        client.call_tool("memory_store", category="c", title=f"note {index} of {write_count}", content="text")
        for _ in range(SEARCHES_PER_WRITE):
            client.call_tool("memory_search", query="text")


def count_server_resources(client):
    server = psutil.Process(client.server.pid)
    return {"file_descriptors": server.num_fds(), "child_processes": len(server.children(recursive=True))}


def estimate_json_token_count(value):
    """Count each run of punctuation as one token, as tokenizers mostly do. The estimator counts each character."""
    text = json.dumps(value, separators=(",", ":"))
    return estimate_token_count(re.sub(r"[^\w\s]+", "!", text))


def test_list_of_eight_tools_has_hints_and_is_within_its_token_budget(client):
    response = client.send_message({"id": 1, "method": "tools/list"})

    assert len(response["result"]["tools"]) == 8
    assert estimate_json_token_count(response["result"]["tools"]) <= MAX_TOOL_LIST_TOKENS
    annotations = {tool["name"]: tool["annotations"] for tool in response["result"]["tools"]}
    assert annotations["load"] == {"readOnlyHint": True, "openWorldHint": False}
    assert annotations["save"] == {"destructiveHint": False, "openWorldHint": False}
    assert annotations["memory_update"] == {"destructiveHint": True, "openWorldHint": False}


def test_server_reads_a_write_of_another_process(repo, client):
    client.call_tool("save", goal="add login")
    repo.run_mindsave("remember", "written by another process")

    assert "- written by another process" in client.call_tool("load").splitlines()


def test_unknown_tool_is_a_protocol_error_and_an_invalid_call_is_an_error_result(client):
    unknown_tool_response = client.send_message({"id": 1, "method": "tools/call", "params": {"name": "lood"}})
    missing_argument_text = client.call_tool("reject", expect_error=True, name="x")

    assert unknown_tool_response["error"] == {"code": -32602, "message": "unknown tool 'lood'. Did you mean 'load'?"}
    assert missing_argument_text == "reject: reason: is required."


def test_server_uses_global_memory_outside_a_repository(home):
    client = McpClient(Clone(home)).initialize()

    store_text = client.call_tool("memory_store", category="c", title="t", content="anywhere", scope="global")
    search_text = client.call_tool("memory_search", query="anywhere")
    client.close()

    assert store_text.endswith(" (global).")
    assert " [note, global] t: anywhere" in search_text


def test_server_exits_on_sigint_while_its_input_is_open(home):
    client = McpClient(Clone(home)).initialize()

    client.server.send_signal(signal.SIGINT)

    assert client.server.wait(timeout=10) == -signal.SIGINT
    client.server.communicate()


@pytest.mark.parametrize("client_name", ["claude", "codex", "gemini", "codebuddy"])
def test_server_handles_the_captured_requests_of_a_client(repo, client_name):
    client = McpClient(repo)

    responses = [client.send_message(request) for request in read_captured_requests(client_name)]
    client.close()

    assert responses[-1]["result"]["content"][0]["text"] == "No matching memories."


def test_server_leaks_no_file_descriptor_or_process(client, scale):
    run_writes_and_searches(client, 2)
    initial_counts = count_server_resources(client)

    run_writes_and_searches(client, 50 * scale)

    assert count_server_resources(client) == initial_counts
