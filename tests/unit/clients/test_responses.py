"""The format in which each client expects a denial and additional context."""

import pytest

from mindsave_git.clients.event import HookEvent
from mindsave_git.clients.registry import get_client

EVENT = HookEvent("before_tool", "PreToolUse")
CLAUDE_DENIAL = {
    "hookSpecificOutput": {
        "hookEventName": "PreToolUse",
        "permissionDecision": "deny",
        "permissionDecisionReason": "text",
    }
}
CLAUDE_CONTEXT = {"hookSpecificOutput": {"hookEventName": "PreToolUse", "additionalContext": "text"}}


@pytest.mark.parametrize(
    ("client_name", "expected"),
    [
        ("claude", CLAUDE_DENIAL),
        ("codex", CLAUDE_DENIAL),
        ("codebuddy", CLAUDE_DENIAL),
        ("trae", CLAUDE_DENIAL),
        ("gemini", {"decision": "deny", "reason": "text"}),
        ("cursor", {"permission": "deny", "agent_message": "text", "user_message": "text"}),
    ],
)
def test_deny_response(client_name, expected):
    assert get_client(client_name).format_deny_response(EVENT, "text") == expected


@pytest.mark.parametrize(
    ("client_name", "expected"),
    [
        ("claude", CLAUDE_CONTEXT),
        ("codex", CLAUDE_CONTEXT),
        ("codebuddy", CLAUDE_CONTEXT),
        ("trae", CLAUDE_CONTEXT),
        ("gemini", CLAUDE_CONTEXT),
        ("cursor", {"additional_context": "text"}),
    ],
)
def test_context_response(client_name, expected):
    assert get_client(client_name).format_context_response(EVENT, "text") == expected
