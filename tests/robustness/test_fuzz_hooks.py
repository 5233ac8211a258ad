"""The agent hook on mutated payloads, and the JSONC editor on generated documents."""

import json

from hypothesis import strategies as st

from mindsave_git.clients.registry import get_client
from mindsave_git.setup.jsonc import add_value, parse_jsonc, remove_value, replace_value
from support.agent_hooks import PAYLOAD_DIRECTORY, load_payload, send_payload
from support.fuzzing import JSON_VALUES, SHELL_SCRIPTS, check_property
from support.paths import EXAMPLE_DOCUMENT
from support.results import get_additional_context

PAYLOAD_PATHS = st.sampled_from(sorted(PAYLOAD_DIRECTORY.glob("*/*.json")))
TOOL_KEYS = ["tool_input", "tool_response", "tool_name", "command", "file_path", "todos", "edits"]
SESSION_KEYS = ["prompt", "context_window", "transcript_path"]
PAYLOAD_KEYS = st.sampled_from(TOOL_KEYS + SESSION_KEYS)

LETTERS = st.sampled_from("abc")
SETTING_VALUES = st.recursive(
    LETTERS, lambda children: st.lists(children, max_size=3) | st.dictionaries(LETTERS, children), max_leaves=5
)
SETTINGS = st.dictionaries(LETTERS, SETTING_VALUES)


def list_valid_responses(client, event, response):
    """Return each response that `client` accepts for `event`, built with the text that `response` has."""
    responses = [None]
    if not event or not response:
        return responses
    for key in ("systemMessage", "user_message"):
        if key in response and "permission" not in response:
            responses.append(client.format_user_warning(event, response[key]))
    fields = response.get("hookSpecificOutput", response)
    *_, text = fields.values()
    if event.type in client.context_events:
        responses.append(client.format_context_response(event, text))
    if event.type == "before_tool" and text.startswith("git mindsave blocked this.\nRedis was rejected"):
        responses.append(client.format_deny_response(event, text))
    return responses


def format_commented_json(document):
    """Return `document` as indented JSON with a comment before it and at the end of each line but the last."""
    return "// header\n" + json.dumps(document, indent=2).replace("\n", " // note\n")


def test_mutated_payload_gets_a_valid_response_and_logs_no_error(repo, monkeypatch, scale):
    # Copilot CLI sets this variable for its hooks.
    monkeypatch.setenv("COPILOT_CLI", "1")
    repo.memory.save(EXAMPLE_DOCUMENT)

    def assert_valid_response(payload_path, key, value, mutates_tool_input):
        client = get_client(payload_path.parent.name)
        # In a shared session, equal events of two clients would count as one event that two hooks received.
        payload = load_payload(client.name, payload_path.stem, repo.path, session_id=client.name)
        tool_input = payload.get("tool_input")
        target = tool_input if mutates_tool_input and isinstance(tool_input, dict) else payload
        target[key] = value

        response = send_payload(repo, client.name, payload)

        event = client.parse_event(payload)
        assert response in list_valid_responses(client, event, response)
        if event and event.type == "start" and not client.defers_restore:
            assert "- Redis (3x, user)" in get_additional_context(response)

    check_property(
        scale, assert_valid_response, PAYLOAD_PATHS, PAYLOAD_KEYS, JSON_VALUES | SHELL_SCRIPTS, st.booleans()
    )


def test_rejected_command_is_denied_whatever_the_other_fields_contain(repo, scale):
    repo.memory.save(EXAMPLE_DOCUMENT)
    payload = load_payload("claude", "PreToolUse.Bash", repo.path, tool_input={"command": "pip install redis"})
    expected = send_payload(repo, "claude", payload)
    assert expected["hookSpecificOutput"]["permissionDecision"] == "deny"

    def assert_denied(key, value):
        assert send_payload(repo, "claude", {**payload, key: value}) == expected

    keys = st.sampled_from([*SESSION_KEYS, "session_id", "tool_use_id", "tool_response", "command", "agent_id"])
    check_property(scale, assert_denied, keys, JSON_VALUES | SHELL_SCRIPTS)


def test_replacing_or_removing_a_jsonc_member_changes_only_that_member(scale):
    def assert_edited(document, key, value):
        document = {key: "old", **document}
        old_text = format_commented_json(document)
        other_members = {name: member for name, member in document.items() if name != key}

        assert parse_jsonc(replace_value(old_text, (key,), value)) == {**document, key: value}
        assert parse_jsonc(remove_value(old_text, (key,))) == other_members
        assert remove_value(old_text, (key,)).startswith("// header\n{")

    check_property(scale, assert_edited, SETTINGS, LETTERS, SETTING_VALUES)


def test_adding_a_jsonc_member_keeps_every_comment(scale):
    def assert_comments_kept(document, value):
        old_text = format_commented_json(document)

        new_text = add_value(old_text, ("new",), value)

        assert parse_jsonc(new_text) == {**document, "new": value}
        assert new_text.count("// note\n") == old_text.count("// note\n")

    check_property(scale, assert_comments_kept, SETTINGS, SETTING_VALUES)
