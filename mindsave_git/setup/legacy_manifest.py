"""Infer what release 0.1.0 wrote to a file. Its manifest has only the file's original content."""

from mindsave_git.clients.base import SERVER_NAME
from mindsave_git.clients.registry import list_clients
from mindsave_git.setup.markdown_block import remove_block
from mindsave_git.setup.settings import (
    Setting,
    find_generated_hooks,
    is_generated_server,
    list_settings,
    revert_settings,
)
from mindsave_git.setup.settings_file import SettingsFile

_WORKFLOW_HEADER = "# Written by `git mindsave init --ci github`."


def infer_changes(file: SettingsFile, original_file: SettingsFile) -> list[Setting]:
    """Return the settings of a client that `file` has and `original_file` lacks, and the containers added for them."""
    changes: list[Setting] = []
    for setting in _list_client_settings(file.path):
        keys = setting["keys"]
        container_count = len(keys) - 1 if setting["kind"] == "member" else len(keys)
        candidates = _infer_setting_changes(file, original_file, setting)
        for length in range(1, container_count + 1):
            if original_file.get_value(keys[:length]) is None:
                candidates.append(Setting(kind="container", keys=keys[:length], value=None))
        changes += [change for change in candidates if change not in changes]
    return changes


def is_unedited(path: str, mode: str, text: str, original_text: str) -> bool:
    """Return whether `text` differs from `original_text` only by what release 0.1.0 did to it."""
    if mode == "whole":
        return text.startswith(_WORKFLOW_HEADER)
    if mode == "block":
        return remove_block(text).strip() == remove_block(original_text).strip()
    file = SettingsFile(path, text)
    original_file = SettingsFile(path, original_text)
    revert_settings(file, infer_changes(file, original_file))
    if file.list_comments() != original_file.list_comments():
        return False
    return file.values in (original_file.values, _remove_server_name(original_file.values))


def _list_client_settings(path: str) -> list[Setting]:
    default_path = path.replace(".jsonc", ".json")
    settings = []
    for client in list_clients():
        settings += list_settings(client.build_settings(default_path, None))
    return settings


def _infer_setting_changes(file: SettingsFile, original_file: SettingsFile, setting: Setting) -> list[Setting]:
    keys = setting["keys"]
    if setting["kind"] == "hook":
        original_commands = _list_hook_commands(original_file, setting)
        new_commands = [command for command in _list_hook_commands(file, setting) if command not in original_commands]
        return [Setting(kind="hook", keys=keys, value=command) for command in new_commands]
    if setting["kind"] == "item":
        return [] if setting["value"] in original_file.get_items(keys) else [setting]
    value = file.get_value(keys)
    if value == original_file.get_value(keys):
        return []
    if not isinstance(value, dict) or not isinstance(setting["value"], dict):
        return [setting]
    if not is_generated_server(value):
        return []
    written_server = {key: value[key] for key in setting["value"] if key in value}
    return [Setting(kind="member", keys=keys, value=written_server, previous=original_file.get_value(keys))]


def _list_hook_commands(file: SettingsFile, setting: Setting) -> list[object]:
    return [file.get_value([*keys, "command"]) for keys in find_generated_hooks(file, setting["keys"])]


def _remove_server_name(value: object) -> object:
    """Delete each key and item that equals the server's name, and each container that this empties, as 0.1.0 did."""
    if isinstance(value, list):
        return [_remove_server_name(item) for item in value if item != SERVER_NAME]
    if not isinstance(value, dict):
        return value
    members = {}
    for key, child in value.items():
        new_child = _remove_server_name(child)
        if key != SERVER_NAME and (new_child or not child):
            members[key] = new_child
    return members
