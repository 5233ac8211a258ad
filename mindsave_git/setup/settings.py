"""Add this package's settings to a client's file, record each change, and revert exactly those changes."""

from typing import Literal, NotRequired, TypedDict

from mindsave_git.clients.base import SERVER_NAME
from mindsave_git.clients.event import JsonObject
from mindsave_git.clients.launch import is_generated_hook_command, is_generated_server_command
from mindsave_git.errors import BadInput
from mindsave_git.setup.jsonc import KeyPath
from mindsave_git.setup.settings_file import SettingsFile

_SERVER_COMMAND_KEYS = ("command", "args")

# A member's `keys` name it. An item's or a hook's `keys` name its array.
type SettingKind = Literal["container", "member", "item", "hook"]


class Setting(TypedDict):
    kind: SettingKind
    keys: KeyPath
    value: object  # For a recorded hook, only its command.
    previous: NotRequired[object]  # The value that was replaced, which someone else's `init` had written.


def list_settings(settings: JsonObject, parent_keys: KeyPath | None = None) -> list[Setting]:
    """Split `settings` into the values that are added as a unit."""
    result: list[Setting] = []
    for key, value in settings.items():
        keys = [*(parent_keys or []), key]
        if isinstance(value, dict) and key != SERVER_NAME:
            result += list_settings(value, keys)
        elif isinstance(value, list):
            kind: SettingKind = "hook" if parent_keys == ["hooks"] else "item"
            result += [Setting(kind=kind, keys=keys, value=item) for item in value]
        else:
            result.append(Setting(kind="member", keys=keys, value=value))
    return result


def find_generated_hooks(file: SettingsFile, array_keys: KeyPath) -> list[KeyPath]:
    """Return the keys of each hook with a command that `init` writes. A hook is an item, or is in an item's group."""
    hook_paths: list[KeyPath] = []
    for index in range(len(file.get_items(array_keys))):
        group_keys = [*array_keys, index, "hooks"]
        hook_paths.append([*array_keys, index])
        hook_paths += [[*group_keys, position] for position in range(len(file.get_items(group_keys)))]
    return [keys for keys in hook_paths if is_generated_hook_command(file.get_value([*keys, "command"]))]


def is_generated_server(server: object) -> bool:
    return is_generated_server_command(_get_server_command(server))


def has_generated_settings(file: SettingsFile, settings: JsonObject) -> bool:
    """Return whether `file` has a generated command for one of the hooks or the server in `settings`."""
    for setting in list_settings(settings):
        if setting["kind"] == "hook" and find_generated_hooks(file, setting["keys"]):
            return True
        if setting["kind"] == "member" and is_generated_server(file.get_value(setting["keys"])):
            return True
    return False


def add_settings(file: SettingsFile, settings: JsonObject, changes: list[Setting]) -> None:
    """Add what `file` lacks, and update outdated commands in position. Update `changes`, the record for this file.

    Nothing else is overwritten or moved. Codex, for one, stops trusting a user's hook whose position changes.
    """
    for setting in list_settings(settings):
        if setting["kind"] == "hook":
            _add_hook(file, setting, changes)
        elif setting["kind"] == "item":
            if setting["value"] not in file.get_items(setting["keys"]):
                _insert_setting(file, setting, changes)
                _record_change(changes, setting)
        elif file.get_value(setting["keys"]) is None:
            _insert_setting(file, setting, changes)
            _record_change(changes, setting)
        elif isinstance(setting["value"], dict):
            _update_server(file, setting["keys"], setting["value"], changes)


def revert_settings(file: SettingsFile, changes: list[Setting]) -> list[str]:
    """Revert each of `changes` whose value is still as written. Return the dotted keys of an edited server."""
    edited_keys = []
    for change in changes:
        keys = change["keys"]
        if change["kind"] == "hook":
            _revert_hook(file, change)
        elif change["kind"] == "item" and change["value"] in file.get_items(keys):
            file.remove_value([*keys, file.get_items(keys).index(change["value"])])
        elif change["kind"] == "member" and file.get_value(keys) == change["value"]:
            _revert_member(file, change)
        elif change["kind"] == "member" and isinstance(file.get_value(keys), dict):
            edited_keys.append(".".join(map(str, keys)))
    containers = [change["keys"] for change in changes if change["kind"] == "container"]
    for keys in sorted(containers, key=len, reverse=True):
        if file.get_value(keys) in ({}, []):
            file.remove_value(keys)
    return edited_keys


def _insert_setting(file: SettingsFile, setting: Setting, changes: list[Setting]) -> None:
    """Insert the value together with its missing containers, and record those."""
    keys = list(setting["keys"])
    if setting["kind"] != "member":
        keys.append(len(file.get_items(keys)))
    value = setting["value"]
    while file.get_value(keys[:-1]) is None:
        key = keys.pop()
        value = {key: value} if isinstance(key, str) else [value]
        _record_change(changes, Setting(kind="container", keys=list(keys), value=None))
    if not isinstance(file.get_value(keys[:-1]), dict if isinstance(keys[-1], str) else list):
        raise BadInput(f"{file.path} has an unexpected value for '{keys[-2]}'")
    file.set_value(keys, value)


def _find_change(changes: list[Setting], kind: SettingKind, keys: KeyPath) -> Setting | None:
    for change in changes:
        if change["kind"] == kind and change["keys"] == keys:
            return change
    return None


def _record_change(changes: list[Setting], change: Setting) -> None:
    """If the same setting was changed before, update only the value that was written."""
    earlier_change = _find_change(changes, change["kind"], change["keys"])
    if earlier_change and change["kind"] != "item":
        earlier_change["value"] = change["value"]
    elif change not in changes:
        changes.append(change)


def _add_hook(file: SettingsFile, setting: Setting, changes: list[Setting]) -> None:
    hook = setting["value"]
    assert isinstance(hook, dict)
    command = hook["hooks"][0]["command"] if "hooks" in hook else hook["command"]
    change = Setting(kind="hook", keys=setting["keys"], value=command)
    hook_paths = find_generated_hooks(file, setting["keys"])
    existing_commands = [file.get_value([*keys, "command"]) for keys in hook_paths]
    if command in existing_commands:
        return
    if hook_paths:
        change["previous"] = existing_commands[0]
        file.set_value([*hook_paths[0], "command"], command)
    else:
        _insert_setting(file, setting, changes)
    _record_change(changes, change)


def _get_server_command(server: object) -> list[object]:
    if not isinstance(server, dict):
        return []
    words: list[object] = []
    for key in _SERVER_COMMAND_KEYS:
        value = server.get(key, [])
        words += value if isinstance(value, list) else [value]
    return words


def _update_server(file: SettingsFile, keys: KeyPath, server: JsonObject, changes: list[Setting]) -> None:
    """Update a generated command. Accept the user's own command for this program, and refuse another program."""
    existing_server = file.get_value(keys)
    if not is_generated_server(existing_server):
        words = _get_server_command(existing_server)
        if "mcp" not in words or SERVER_NAME not in str(words):
            raise BadInput(f"{file.path} already has another MCP server named '{SERVER_NAME}'")
        return
    server_change = _find_change(changes, "member", keys)
    for key in _SERVER_COMMAND_KEYS:
        previous_value = file.get_value([*keys, key])
        if key not in server or previous_value == server[key]:
            continue
        file.set_value([*keys, key], server[key])
        if server_change and isinstance(server_change["value"], dict):
            server_change["value"] = server_change["value"] | {key: server[key]}
        else:
            change = Setting(kind="member", keys=[*keys, key], value=server[key], previous=previous_value)
            _record_change(changes, change)


def _revert_member(file: SettingsFile, change: Setting) -> None:
    if change.get("previous") is None:
        file.remove_value(change["keys"])
    else:
        file.set_value(change["keys"], change["previous"])


def _revert_hook(file: SettingsFile, change: Setting) -> None:
    """Remove the hook's group too, unless the user has added a hook to it."""
    for keys in find_generated_hooks(file, change["keys"]):
        if file.get_value([*keys, "command"]) != change["value"]:
            continue
        if "previous" in change:
            file.set_value([*keys, "command"], change["previous"])
        elif len(file.get_items(keys[:-1])) > 1:
            file.remove_value(keys)
        else:
            file.remove_value(keys[: len(change["keys"]) + 1])
        return
