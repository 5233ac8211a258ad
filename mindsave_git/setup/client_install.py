"""Install an agent client's hooks, MCP server, rule file and slash commands."""

import os
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from mindsave_git.clients.base import Client
from mindsave_git.clients.event import JsonObject
from mindsave_git.clients.launch import LocalInstallation
from mindsave_git.clients.registry import CLIENT_NAMES, CLIENT_NAMES_BY_ALIAS, list_clients
from mindsave_git.errors import BadInput
from mindsave_git.hooks.installation.resources import find_executable
from mindsave_git.setup.generated_files import read_rule_text, render_client_files
from mindsave_git.setup.manifest import InstallManifest
from mindsave_git.setup.markdown_block import has_block
from mindsave_git.setup.settings import has_generated_settings
from mindsave_git.setup.settings_file import SettingsFile
from mindsave_git.setup.superseded_files import has_alternative_rule_file
from mindsave_git.util.text import format_unknown_choice

# The value of `--agent` that disables client detection.
NO_CLIENT = "none"


def resolve_client_name(name: str, extra_choice: str) -> str:
    """Normalize a spelling such as `Claude-Code`. Raise `BadInput` unless it is a client's name or `extra_choice`."""
    name = name.lower().removesuffix("-code").removesuffix("-cli")
    name = CLIENT_NAMES_BY_ALIAS.get(name, name)
    choices = [*CLIENT_NAMES, extra_choice]
    if name not in choices:
        raise BadInput(format_unknown_choice(name, "agent", choices))
    return name


def detect_client_names(root: str) -> list[str]:
    """Return the clients that have files in the working tree at `root` or in the user's home directory."""
    names = []
    for client in list_clients():
        paths = [os.path.join(root, os.path.expanduser(path)) for path in client.detection_paths]
        if any(os.path.exists(path) for path in paths):
            names.append(client.name)
    return names


def install_client(manifest: InstallManifest, client: Client) -> list[str]:
    """Return the steps that the user must take. A file that cannot be edited is skipped and adds a step."""
    manual_steps = []
    for write_file in _list_file_writers(manifest, client):
        try:
            write_file()
        except (BadInput, OSError) as error:
            reason = str(error).rstrip(".")
            advice = f"The file is unchanged; fix it and run `{manifest.init_command}` again."
            manual_steps.append(f"{client.display_name}: {reason}. {advice}")
            manifest.incomplete_client_names.add(client.name)
    manifest.add_client(client.name)
    if client.trust_step:
        manual_steps.append(f"{client.display_name}: {client.trust_step}")
    return manual_steps


def write_rule_file(manifest: InstallManifest, client: Client, text: str) -> None:
    path = manifest.locate_client_path(client, client.rule_path)
    if "mindsave" in client.rule_path:
        manifest.write_whole_file(path, client.rule_header + text)
    else:
        manifest.write_block(path, text)


def resolve_settings_path(manifest: InstallManifest, client: Client, default_path: str) -> str:
    """Return the first existing file that the client reads for `default_path`, and otherwise the default one."""
    candidates = client.settings_search_paths.get(default_path, ())
    stem, extension = os.path.splitext(default_path)
    if not candidates and extension == ".json":
        candidates = (f"{stem}.jsonc",)
    for candidate in candidates:
        path = manifest.locate_client_path(client, candidate)
        if os.path.exists(manifest.expand_path(path)):
            return path
    return manifest.locate_client_path(client, default_path)


def build_client_settings(manifest: InstallManifest, client: Client, default_path: str) -> JsonObject:
    path = resolve_settings_path(manifest, client, default_path)
    return client.build_settings(default_path, _find_local_installation(manifest, path))


def render_client_plugin(manifest: InstallManifest, client: Client) -> str:
    path = manifest.locate_client_path(client, client.plugin_path)
    return client.render_plugin(_find_local_installation(manifest, path))


def _find_local_installation(manifest: InstallManifest, path: str) -> LocalInstallation | None:
    """Return None if the file at `path` is shared with other machines, and so must not have absolute paths."""
    if manifest.is_local_file(path):
        return LocalInstallation(find_executable(), manifest.root)
    return None


def list_files_with_entries(manifest: InstallManifest, client: Client) -> list[str]:
    """Return the client's files that have a generated hook, server or rule. Skip the files that cannot be read."""
    paths = []
    for default_path in client.settings_paths:
        path = resolve_settings_path(manifest, client, default_path)
        with suppress(BadInput, OSError):
            file = SettingsFile(path, manifest.read_text(path))
            if has_generated_settings(file, build_client_settings(manifest, client, default_path)):
                paths.append(path)
    if client.rule_path:
        path = manifest.locate_client_path(client, client.rule_path)
        with suppress(BadInput, OSError):
            text = manifest.read_text(path)
            if has_block(text) or read_rule_text(client) in text:
                paths.append(path)
    return paths


def _list_file_writers(manifest: InstallManifest, client: Client) -> list[Callable[[], None]]:
    """Return one function for each file, so that each can fail separately."""
    writers: list[Callable[[], None]] = []
    for default_path in client.settings_paths:
        writers.append(partial(_write_settings_file, manifest, client, default_path))
    if client.rule_path and not has_alternative_rule_file(manifest, client):
        writers.append(partial(write_rule_file, manifest, client, read_rule_text(client)))
    if client.plugin_path:
        writers.append(partial(_write_plugin_file, manifest, client))
    for default_path, text in render_client_files(client).items():
        path = manifest.locate_client_path(client, default_path)
        writers.append(partial(manifest.write_whole_file, path, text))
    return writers


def _write_plugin_file(manifest: InstallManifest, client: Client) -> None:
    path = manifest.locate_client_path(client, client.plugin_path)
    manifest.write_whole_file(path, render_client_plugin(manifest, client))


def _write_settings_file(manifest: InstallManifest, client: Client, default_path: str) -> None:
    settings = build_client_settings(manifest, client, default_path)
    manifest.write_settings(resolve_settings_path(manifest, client, default_path), settings)
