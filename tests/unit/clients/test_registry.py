"""The client registry, and the identification of a client from its payload or its environment."""

import pytest

from mindsave_git.clients.base import HookClient
from mindsave_git.clients.environment import find_client_session
from mindsave_git.clients.registry import CLIENT_NAMES, SenderSignature, get_client, identify_payload_sender

SESSION_VARIABLES_BY_PRECEDENCE = {
    "codex": "CODEX_SESSION_ID",
    "gemini": "GEMINI_SESSION_ID",
    "codebuddy": "CODEBUDDY_SESSION_ID",
    "claude": "CLAUDE_CODE_SESSION_ID",
}


@pytest.mark.parametrize("name", CLIENT_NAMES)
def test_client_name_equals_its_registry_key(name):
    assert get_client(name).name == name


@pytest.mark.parametrize("name", CLIENT_NAMES)
def test_client_sets_every_attribute_that_has_no_default(name):
    client = get_client(name)
    declared_attributes = set()
    for base_class in type(client).__mro__[:-1]:
        declared_attributes.update(base_class.__annotations__)

    assert [attribute for attribute in declared_attributes if not hasattr(client, attribute)] == []


@pytest.mark.parametrize("name", CLIENT_NAMES)
def test_only_a_hook_client_has_hooks(name):
    client = get_client(name)

    assert client.has_hooks == isinstance(client, HookClient)


@pytest.mark.parametrize(("payload", "expected"), [({"cursor_version": None}, "cursor"), ({"": 1, "cwd": "."}, None)])
def test_sender_is_identified_by_its_payload_key(payload, expected):
    assert identify_payload_sender(payload) == expected


@pytest.mark.parametrize(
    ("conditions", "expected"),
    [
        ({"keys": ("cwd", "tool_name")}, True),
        ({"keys": ("cwd", "prompt")}, False),
        ({"absent_keys": ("prompt",)}, True),
        ({"absent_keys": ("prompt", "cwd")}, False),
        ({"values_by_key": {"tool_name": ("exec", "edit")}}, True),
        ({"values_by_key": {"tool_name": ("edit",)}}, False),
        ({"values_by_key": {"tool_input": ("exec",)}}, False),
        ({"variable": "EXAMPLE_HOOK_VARIABLE"}, True),
        ({"variable": "EXAMPLE_UNSET_VARIABLE"}, False),
        ({"hook_names": ("claude",)}, True),
        ({"hook_names": ("codex",), "keys": ("cwd",)}, False),
    ],
)
def test_signature_matches_only_if_every_condition_holds(monkeypatch, conditions, expected):
    monkeypatch.setenv("EXAMPLE_HOOK_VARIABLE", "1")
    payload = {"cwd": ".", "tool_name": "exec", "tool_input": {}}

    assert SenderSignature(**conditions).matches_request(payload, "claude") == expected


def test_session_variables_have_a_fixed_precedence(monkeypatch):
    for name, variable in reversed(SESSION_VARIABLES_BY_PRECEDENCE.items()):
        monkeypatch.setenv(variable, f"{name}-session")

        assert find_client_session() == (name, f"{name}-session")


def test_empty_session_variable_identifies_no_client(monkeypatch):
    monkeypatch.setenv("CODEX_SESSION_ID", "")

    assert find_client_session() == ("", "")
