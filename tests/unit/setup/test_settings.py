"""Adding settings to a JSON or TOML file, and reverting them."""

import json

import pytest

from mindsave_git.errors import BadInput
from mindsave_git.setup.line_endings import encode_like
from mindsave_git.setup.settings import add_settings, revert_settings
from mindsave_git.setup.settings_file import SettingsFile

USER_HOOK = {"command": "lint && git mindsave hook claude 2>/dev/null || true"}
INSTALLED_HOOK = {"command": "git mindsave hook claude 2>/dev/null || true"}
OUTDATED_HOOK = {"command": "'/old bin/git-mindsave' hook claude 2>/dev/null || true"}
SERVER = {"command": "git", "args": ["mindsave", "mcp"]}
SERVER_SETTINGS = {"servers": {"mindsave": SERVER}}
SETTINGS = {"hooks": {"Stop": [{"hooks": [INSTALLED_HOOK]}]}, "enabled": ["mindsave"], "version": 1, **SERVER_SETTINGS}
USER_TOML = '[servers.other]\ncommand = "other"  # reason\n\n# about the profile\n[profile]\nmodel = "m"\n'


def install_settings(text, settings=SETTINGS, path="a.json"):
    file = SettingsFile(path, text)
    changes = []
    add_settings(file, settings, changes)
    return file, changes


@pytest.mark.parametrize(
    "document",
    [
        {},
        {"env": {"mindsave": "1"}, "directories": ["mindsave"]},
        {"enabled": ["mindsave"], "version": 1},
        {"enabled": [], "hooks": {"Stop": []}, "version": 2},
        {"hooks": {"Stop": [{"hooks": [USER_HOOK]}]}},
        {"hooks": {"Stop": [{"matcher": "*", "hooks": [OUTDATED_HOOK]}]}},
        {"servers": {"mindsave": {"command": "/old/git-mindsave", "args": ["mcp"], "env": {}}}},
        SETTINGS,
    ],
    ids=json.dumps,
)
@pytest.mark.parametrize("indent", [None, 2])
def test_revert_restores_the_text(document, indent):
    text = json.dumps(document, indent=indent)
    file, changes = install_settings(text)

    revert_settings(file, changes)

    assert file.text == text


def test_outdated_hook_is_updated_in_position():
    file, _ = install_settings(json.dumps({"hooks": {"Stop": [OUTDATED_HOOK, USER_HOOK]}}))

    assert file.values["hooks"] == {"Stop": [INSTALLED_HOOK, USER_HOOK]}


@pytest.mark.parametrize(("existing_value", "expected"), [(2, 2), (None, 1)])
def test_existing_scalar_is_overwritten_only_if_null(existing_value, expected):
    file, _ = install_settings(json.dumps({"version": existing_value}))

    assert file.values["version"] == expected


def test_users_own_command_for_the_server_is_unchanged():
    text = '{"servers": {"mindsave": {"command": "uvx", "args": ["mindsave-git", "mcp"]}}} // note'

    file, _ = install_settings(text, SERVER_SETTINGS)

    assert file.text == text


@pytest.mark.parametrize(
    ("path", "text", "expected_message"),
    [
        ("a.json", "{oops", "a.json cannot be parsed"),
        ("a.toml", "[oops", "a.toml cannot be parsed"),
        ("a.json", "[]", "a.json does not contain a JSON object"),
        ("a.json", '{"servers": []}', "a.json has an unexpected value for 'servers'"),
        ("a.json", '{"hooks": []}', "a.json has an unexpected value for 'hooks'"),
        ("a.json", '{"enabled": "all"}', "a.json has an unexpected value for 'enabled'"),
        ("a.json", '{"servers": {"mindsave": {"command": "other"}}}', "already has another MCP server"),
        ("a.toml", "servers = 1", "a.toml has an unexpected value for 'servers'"),
    ],
)
def test_invalid_file_is_rejected(path, text, expected_message):
    with pytest.raises(BadInput, match=expected_message):
        install_settings(text, SERVER_SETTINGS if path == "a.toml" else SETTINGS, path)


def test_revert_keeps_a_user_hook_in_the_same_group():
    file, changes = install_settings("{}")
    file.set_value(["hooks", "Stop", 0, "hooks", 1], USER_HOOK)

    revert_settings(file, changes)

    assert file.values == {"hooks": {"Stop": [{"hooks": [USER_HOOK]}]}}


def test_revert_keeps_and_names_an_edited_server():
    file, changes = install_settings("{}")
    file.set_value(["servers", "mindsave", "env"], {"KEY": "value"})

    assert revert_settings(file, changes) == ["servers.mindsave"]
    assert file.values == {"servers": {"mindsave": {**SERVER, "env": {"KEY": "value"}}}}


def test_toml_table_is_appended_after_all_other_text():
    file, _ = install_settings(USER_TOML, SERVER_SETTINGS, "a.toml")

    assert file.text == f'{USER_TOML}\n[servers.mindsave]\ncommand = "git"\nargs = ["mindsave", "mcp"]\n'


@pytest.mark.parametrize("text", [USER_TOML, 'model = "m"\n', "[servers]\n"])
def test_toml_revert_keeps_a_later_comment(text):
    file, changes = install_settings(text, SERVER_SETTINGS, "a.toml")
    edited_file = SettingsFile("a.toml", file.text + "# later\n[later]\n")

    revert_settings(edited_file, changes)

    assert edited_file.text == text + "# later\n[later]\n"


def test_toml_inline_table_is_extended_and_reverted():
    file, changes = install_settings('servers = {other = {command = "other"}}\n', SERVER_SETTINGS, "a.toml")
    assert file.values["servers"]["mindsave"] == SERVER

    revert_settings(file, changes)

    assert file.values == {"servers": {"other": {"command": "other"}}}


def test_mixed_line_endings_are_preserved():
    assert encode_like("a\nb\nnew\nc\n", b"a\r\nb\nc\r\n") == b"a\r\nb\nnew\r\nc\r\n"
