"""`init --global` and `uninstall --global`. They do not access any repository."""

import os
import shutil

from mindsave_git.clients.base import Client
from mindsave_git.clients.registry import get_client, get_user_client, list_user_clients
from mindsave_git.clients.user_paths import relocate_user_path
from mindsave_git.entries.results import Setup
from mindsave_git.errors import BadInput, GitFailed
from mindsave_git.setup.client_install import NO_CLIENT, install_client, list_files_with_entries, resolve_client_name
from mindsave_git.setup.user_manifest import UserManifest

_PROJECT_ADVICE = "Run `git mindsave init` in a repository to add team sync and the commit check."


def install_user_level(client_names: list[str]) -> Setup:
    """Without `client_names`, install the previously installed and the detected clients."""
    try:
        return _install_clients(UserManifest(), client_names)
    except OSError as error:
        raise GitFailed(f"{error}. Check free space and permissions, or set MINDSAVE_HOME.") from error


def uninstall_user_level() -> Setup:
    try:
        manifest = UserManifest()
    except OSError as error:
        raise GitFailed(f"{error}. Nothing was changed. Check the permissions.") from error
    manual_steps = manifest.revert_files()
    if not manifest.client_names and not manifest.changed_paths:
        summary = ["No user-level installation is recorded."]
    else:
        summary = [
            "Removed the user-level agent settings. Your memory is kept; `git mindsave init --global` reinstalls them.",
            "A repository in which `init` has run keeps its own settings until you run `git mindsave uninstall` there.",
        ]
    manual_steps += _describe_remaining_entries(manifest)
    return {"summary": summary, "files": manifest.changed_paths, "left_to_you": manual_steps}


def detect_user_clients() -> list[Client]:
    """Return each client that has user-level files or a program on PATH."""
    return [client for client in list_user_clients() if _has_user_files(client) or _has_program(client)]


def _has_program(client: Client) -> bool:
    return shutil.which(client.name) is not None


def _has_user_files(client: Client) -> bool:
    default_paths = [path for path in (client.home_directory, *client.detection_paths) if path.startswith("~/")]
    return any(os.path.exists(os.path.expanduser(relocate_user_path(client, path))) for path in default_paths)


def _install_clients(manifest: UserManifest, requested_names: list[str]) -> Setup:
    clients = _select_clients(manifest, requested_names)
    if not clients:
        summary = ["No agent was found. Name yours: git mindsave init --global --agent claude"]
        return {"summary": summary, "files": [], "left_to_you": []}
    # No client file may change unless the manifest is writable.
    manifest.save_manifest()
    manual_steps = []
    complete_clients = []
    for client in clients:
        manual_steps += install_client(manifest, client)
        if client.name not in manifest.incomplete_client_names:
            complete_clients.append(client)
    manifest.save_manifest()
    return {
        "summary": _summarize_clients(complete_clients),
        "files": manifest.changed_paths,
        "left_to_you": manual_steps,
    }


def _select_clients(manifest: UserManifest, requested_names: list[str]) -> list[Client]:
    if not requested_names:
        client_names = {*manifest.client_names, *(client.name for client in detect_user_clients())}
        return [client for client in list_user_clients() if client.name in client_names]
    clients = []
    for name in dict.fromkeys(resolve_client_name(name, NO_CLIENT) for name in requested_names):
        if name == NO_CLIENT:
            raise BadInput("--global installs only agent clients, so it cannot be combined with --agent none.")
        client = get_user_client(name)
        if not client:
            raise BadInput(
                f"{get_client(name).display_name} has no user-level files. "
                f"Run `git mindsave init --agent {name}` in each repository."
            )
        clients.append(client)
    return clients


def _summarize_clients(clients: list[Client]) -> list[str]:
    if not clients:
        return ["No agent is fully connected. See the manual steps."]
    lines = [f"Connected {_join_display_names(clients)} for every repository, from the next session on."]
    hook_clients = [client for client in clients if client.has_hooks]
    if hook_clients:
        lines.append("Hooks restore the task, guard your rules, including the global ones, and take private snapshots.")
    limited_clients = [client for client in clients if not client.can_receive_context]
    if limited_clients:
        lines.append(f"In {_join_display_names(limited_clients)}, no hook adds the memory, so the agent must load it.")
    return [*lines, _PROJECT_ADVICE]


def _join_display_names(clients: list[Client]) -> str:
    return ", ".join(client.display_name for client in clients)


def _describe_remaining_entries(manifest: UserManifest) -> list[str]:
    """Name the files with entries that the manifest did not record, such as dotfiles from another machine."""
    paths = []
    for client in list_user_clients():
        paths += list_files_with_entries(manifest, client)
    unreported_paths = [path for path in dict.fromkeys(paths) if path not in manifest.unreverted_paths]
    return [
        f"{path} has mindsave entries that were not recorded here. Remove them manually." for path in unreported_paths
    ]
