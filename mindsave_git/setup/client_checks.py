"""The `doctor` checks of the agent clients, at the project level and at the user level."""

from mindsave_git.clients.base import Client
from mindsave_git.clients.registry import list_user_clients
from mindsave_git.entries.results import Check
from mindsave_git.errors import MindsaveError
from mindsave_git.setup.checks import create_failed_check, create_passed_check
from mindsave_git.setup.client_install import build_client_settings, render_client_plugin, resolve_settings_path
from mindsave_git.setup.manifest import InstallManifest
from mindsave_git.setup.probes import can_start_mcp_server
from mindsave_git.setup.settings import add_settings
from mindsave_git.setup.settings_file import SettingsFile
from mindsave_git.setup.superseded_files import has_alternative_rule_file
from mindsave_git.setup.user_manifest import UserManifest
from mindsave_git.setup.user_state import list_user_client_names
from mindsave_git.storage.journal import Journal
from mindsave_git.util.clock import format_age


def check_user_clients(journal: Journal | None) -> list[Check]:
    client_names = list_user_client_names()
    if not client_names:
        return []
    manifest = UserManifest()
    return [check_client(manifest, client, journal) for client in list_user_clients() if client.name in client_names]


def check_mcp_server(cwd: str) -> Check:
    if can_start_mcp_server(cwd):
        return create_passed_check("MCP server", "responds")
    return create_failed_check("MCP server", "does not start", "reinstall git mindsave")


def check_client(manifest: InstallManifest, client: Client, journal: Journal | None) -> Check:
    """`journal` has the sessions of the current repository. Without it, the check omits whether the hooks have run."""
    name = format_check_name(client)
    problems = _list_client_problems(manifest, client)
    if problems:
        fix = f"git mindsave {manifest.init_command} --agent {client.name}"
        return create_failed_check(name, "; ".join(problems), fix)
    if not client.has_hooks:
        return create_passed_check(name, "connected")
    if not journal:
        return create_passed_check(name, "connected", advice=client.trust_step)
    for session in journal.list_sessions():
        if session["engine"] == client.name:
            return create_passed_check(name, f"connected; last session {format_age(session['started_at'])}")
    return create_passed_check(name, "connected; its hooks have not run yet", advice=client.trust_step)


def format_check_name(client: Client) -> str:
    if client.level == "user":
        return f"{client.display_name} (global)"
    return client.display_name


def _list_client_problems(manifest: InstallManifest, client: Client) -> list[str]:
    """Stop at the first file that cannot be read."""
    problems = []
    try:
        for default_path in client.settings_paths:
            path = resolve_settings_path(manifest, client, default_path)
            text = manifest.read_text(path)
            file = SettingsFile(path, text)
            add_settings(file, build_client_settings(manifest, client, default_path), [])
            if file.text != text:
                problems.append(f"{path} lacks the current mindsave settings")
            if file.values.get("disableAllHooks"):
                problems.append(f"{path} disables all hooks")
        rule_path = manifest.locate_client_path(client, client.rule_path)
        needs_rule_file = rule_path and not has_alternative_rule_file(manifest, client)
        if needs_rule_file and "git mindsave" not in manifest.read_text(rule_path):
            problems.append(f"{rule_path} lacks the rule")
        plugin_path = manifest.locate_client_path(client, client.plugin_path)
        if plugin_path and manifest.read_text(plugin_path) != render_client_plugin(manifest, client):
            problems.append(f"{plugin_path} is missing or outdated")
    except (MindsaveError, OSError) as error:
        problems.append(str(error))
    return problems
