"""The rule that tells an agent how to use git mindsave, and whether a client loads a project's copy of it."""

import os

from mindsave_git.util.files import read_file
lazy from mindsave_git.clients.base import Client
lazy from mindsave_git.clients.loaded_rule_files import is_loaded_by_client
lazy from mindsave_git.matchers.project_files import read_text_file

RULE_FILE_NAME = "rule.md"

# `init` writes the rule for one client to these files, and other clients can load them too.
_SHARED_RULE_PATHS = ("AGENTS.md", ".claude/rules/mindsave.md")


def read_rule_text() -> str:
    content = read_file(os.path.join(os.path.dirname(__file__), RULE_FILE_NAME))
    return content.decode().replace("\r\n", "\n")


def loads_project_rule(client: Client, start_directory: str, root: str) -> bool:
    """Return whether `client`, started in `start_directory` of the working tree `root`, loads a copy of the rule."""
    # The copies that earlier releases wrote have the same heading.
    heading = read_rule_text().partition("\n")[0]
    directory = start_directory
    while True:
        if any(heading in read_text_file(path) for path in _list_loaded_paths(client, directory)):
            return True
        parent = os.path.dirname(directory)
        if not client.loads_parent_rule_files or directory in (root, parent):
            return False
        directory = parent


def _list_loaded_paths(client: Client, directory: str) -> list[str]:
    """Return the existing files in `directory` that `client` loads and to which `init` can write the rule."""
    relative_paths = [path for path in _SHARED_RULE_PATHS if is_loaded_by_client(client.name, path, directory)]
    if client.rule_path not in _SHARED_RULE_PATHS:
        relative_paths.append(client.rule_path)
    paths = [os.path.join(directory, path) for path in relative_paths]
    return list(filter(os.path.isfile, paths))
