"""The agent hook as a process: it exits 0, and neither blocks the agent nor creates files when it cannot work."""

import json

import pytest

from mindsave_git.hooks.agent import MAX_PAYLOAD_BYTES
from support.agent_hooks import format_block_reason, load_payload
from support.paths import EXAMPLE_DOCUMENT
from support.repositories import Clone

INVALID_PAYLOADS = {
    "empty": b"",
    "truncated": b"{",
    "array": b"[]",
    "binary": b"\xff\0",
    "deeply nested": b"[" * 10**5,
    "numeric event name": b'{"hook_event_name": 5}',
    "unknown event": b'{"hook_event_name": "New"}',
    "oversized": b" " * (2 * MAX_PAYLOAD_BYTES),
}
SESSION_FIXTURE_NAMES = [
    "SessionStart.startup",
    "UserPromptSubmit",
    "PostToolUse.Write",
    "PreCompact.auto",
    "SessionEnd",
]


@pytest.fixture
def rejected_payload(repo):
    repo.memory.save(EXAMPLE_DOCUMENT)
    return load_payload("claude", "PreToolUse.Bash", repo.path, tool_input={"command": "pip install redis"})


def list_logged_errors(clone):
    return [message for _, message in json.loads(clone.read_hook_errors())["faults"]]


@pytest.mark.parametrize("arguments", [[], ["claude"], ["Claude-Code"]])
def test_claude_is_the_default_client_and_has_an_alias(repo, rejected_payload, arguments):
    result = repo.run_mindsave("hook", *arguments, stdin=json.dumps(rejected_payload))

    reason = json.loads(result.stdout)["hookSpecificOutput"]["permissionDecisionReason"]
    assert reason == format_block_reason("This installs redis: pip install redis")


def test_unknown_client_gets_no_response(repo, rejected_payload):
    assert repo.run_hook("unknown", rejected_payload) is None


@pytest.mark.parametrize("payload_name", INVALID_PAYLOADS)
def test_invalid_payload_produces_no_output_and_no_files(repo, payload_name):
    files_before = repo.read_all_files()

    for arguments in (["claude"], ["unknown"], []):
        result = repo.run_mindsave("hook", *arguments, stdin=INVALID_PAYLOADS[payload_name])
        assert result.stdout == ""
        assert result.stderr == ""

    assert repo.read_all_files() == files_before


def test_oversized_payload_is_reported_by_doctor(repo):
    repo.memory.remember("a rule")

    repo.run_mindsave("hook", "claude", stdin=INVALID_PAYLOADS["oversized"])

    detail = "1 error this week; the last: claude hook: ValueError: the payload is over the limit of 16 MiB"
    assert repo.memory.doctor()[-1] == {"name": "hooks", "ok": True, "detail": detail, "fix": ""}


def test_session_in_a_repository_without_state_creates_no_files(repo, home):
    files_before = repo.read_all_files()

    for fixture_name in SESSION_FIXTURE_NAMES:
        assert repo.run_hook("claude", load_payload("claude", fixture_name, repo.path)) is None

    assert repo.read_all_files() == files_before
    assert list(Clone(home).read_all_files()) == [".gitconfig"]


def test_session_outside_a_repository_creates_no_files(home):
    directory = Clone(home)

    for fixture_name in SESSION_FIXTURE_NAMES:
        assert directory.run_hook("claude", load_payload("claude", fixture_name, home)) is None

    assert list(directory.read_all_files()) == [".gitconfig"]


@pytest.mark.parametrize(("event_name", "is_warned"), [("PreToolUse", True), ("PostToolUse", False)])
def test_oversized_payload_warns_the_user_only_before_a_tool_call(repo, event_name, is_warned):
    payload = {"hook_event_name": event_name, "tool_input": {"content": "a" * MAX_PAYLOAD_BYTES}}

    response = repo.run_hook("claude", payload)

    warning = {"systemMessage": "git mindsave: not checked: the payload is over the limit of 16 MiB."}
    assert response == (warning if is_warned else None)
