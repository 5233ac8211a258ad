"""Decide where a user-level hook acts. It runs in every directory, also where `init` has never run."""

import os

from mindsave_git.git.layout import find_layout
lazy from mindsave_git.clients.event import HookEvent
lazy from mindsave_git.errors import MindsaveError
lazy from mindsave_git.git.repository import Repository, find_repository
lazy from mindsave_git.hooks.handlers.guarded_projects import list_other_repositories
lazy from mindsave_git.storage.config import are_global_hooks_enabled, get_global_git_directory
lazy from mindsave_git.util.files import create_directories


def prepare_user_level_event(event: HookEvent) -> bool:
    """Return whether the hook must handle `event`. If so, create the repository's state directory where possible."""
    cwd = os.path.realpath(event.cwd)
    if find_layout(cwd) is None:
        return os.path.isdir(get_global_git_directory()) or _concerns_other_repository(event)
    try:
        repository = find_repository(cwd)
        if not repository:
            return True
        if not os.path.isdir(repository.state_directory):
            return _prepare_unused_repository(repository, event)
        if not are_global_hooks_enabled(repository):
            return False
    except MindsaveError, OSError:
        # Git refuses the repository, or cannot read its config.
        return False
    # Every other event writes to the journal.
    return event.type in ("before_tool", "subagent_start") or os.access(repository.state_directory, os.W_OK)


def _concerns_other_repository(event: HookEvent) -> bool:
    """An agent outside any repository can still edit a project that has rules."""
    return event.type in ("before_tool", "prompt") and bool(list_other_repositories(event, None))


def _prepare_unused_repository(repository: Repository, event: HookEvent) -> bool:
    if not are_global_hooks_enabled(repository):
        return False
    if not repository.root or _is_nested_in_open_project(repository.root, event):
        return True
    try:
        create_directories(repository.state_directory)
    except OSError:
        # In a read-only repository, the global rules apply without any state.
        return True
    return True


def _is_nested_in_open_project(root: str, event: HookEvent) -> bool:
    """Return whether the agent has changed from its project to the submodule or the nested clone at `root`."""
    for directory in map(os.path.realpath, event.project_directories):
        if root.startswith(os.path.join(directory, "")) and find_layout(directory):
            return True
    return False
