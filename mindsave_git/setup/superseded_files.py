"""Find and remove the files that would give a client the rule or a slash command twice."""

from contextlib import suppress

from mindsave_git.clients.base import Client
from mindsave_git.clients.registry import list_clients
from mindsave_git.errors import BadInput
from mindsave_git.setup.generated_files import list_obsolete_command_paths
from mindsave_git.setup.manifest import InstallManifest


def has_alternative_rule_file(manifest: InstallManifest, client: Client) -> bool:
    """Return whether `client` loads the rule from another client's file. An unreadable file does not count."""
    for path in client.alternative_rule_paths:
        with suppress(BadInput, OSError):
            if "git mindsave" in manifest.read_text(path):
                return True
    return False


def remove_superseded_files(manifest: InstallManifest) -> None:
    """Skip a file that was edited or cannot be removed, and one that git tracks, because another clone may need it."""
    paths = list_obsolete_command_paths()
    paths += [client.rule_path for client in list_clients() if has_alternative_rule_file(manifest, client)]
    for path in paths:
        with suppress(BadInput, OSError):
            if manifest.has_written(path) and manifest.is_local_file(path):
                manifest.revert_whole_file(path)
