"""Add the rule to a restore from a user-level hook, unless the client loads the project's copy."""

import os

from mindsave_git.clients.rule_text import loads_project_rule, read_rule_text
lazy from mindsave_git.clients.base import Client
lazy from mindsave_git.clients.event import HookEvent
lazy from mindsave_git.storage.context import Context


def list_rule_messages(context: Context, client: Client, event: HookEvent) -> list[str]:
    """Return the rule as one message, or no message. Outside a working tree, the rule does not apply."""
    repository = context.repository
    if not repository or not repository.root:
        return []
    start_directory = context.cwd
    for directory in map(os.path.realpath, event.project_directories):
        if repository.get_relative_path(directory) is not None:
            start_directory = directory
            break
    if loads_project_rule(client, start_directory, repository.root):
        return []
    return [read_rule_text().rstrip()]
