"""Choose between hooks in git config and scripts, so that exactly one of them is installed."""

import os

from filelock import FileLock

from mindsave_git.git.repository import Repository
from mindsave_git.hooks.installation.config_hooks import (
    has_config_hooks,
    install_config_hooks,
    remove_config_hooks,
    supports_config_hooks,
)
from mindsave_git.hooks.installation.managed_hooks import find_managed_hooks
from mindsave_git.hooks.installation.scripts import install_old_git_detector, install_scripts, remove_scripts
from mindsave_git.util.files import remove_file, write_atomically

_LOCK_TIMEOUT_SECONDS = 10
# The group needs write access in a shared repository.
_LOCK_FILE_MODE = 0o664


def install_git_hooks(repository: Repository, may_migrate: bool = True) -> list[str]:
    """Use git config if git supports it, and otherwise scripts. Return the steps that the user must take.

    Old git with a managed hooks directory gets neither. `list_hook_problems` then names the lines to add. A running
    git command has already read its config, so a hook passes `may_migrate=False` to keep the scripts.
    """
    with _create_lock(repository):
        is_managed = bool(find_managed_hooks(repository))
        marker_path = _get_old_git_marker_path(repository)
        prefers_config = may_migrate and not os.path.exists(marker_path)
        if supports_config_hooks(repository) and (is_managed or prefers_config):
            install_config_hooks(repository)
            manual_steps = remove_scripts(repository)
            if not is_managed:
                install_old_git_detector(repository)
            return manual_steps
        if is_managed:
            return []
        if has_config_hooks(repository) and not supports_config_hooks(repository):
            write_atomically(marker_path, b"")
        manual_steps = install_scripts(repository)
        remove_config_hooks(repository)
        return manual_steps


def uninstall_git_hooks(repository: Repository) -> list[str]:
    """Remove both kinds of hooks. Return the steps that the user must take."""
    remove_config_hooks(repository)
    remove_file(_get_old_git_marker_path(repository))
    manual_steps = remove_scripts(repository)
    for hook in find_managed_hooks(repository):
        if hook.calls_program():
            manual_steps.append(f"Remove the mindsave line from {hook.path}.")
    return manual_steps


def _create_lock(repository: Repository) -> FileLock:
    """Several sessions can start a repair at the same time."""
    lock_path = os.path.join(repository.state_directory, "hooks.lock")
    return FileLock(lock_path, timeout=_LOCK_TIMEOUT_SECONDS, mode=_LOCK_FILE_MODE)


def _get_old_git_marker_path(repository: Repository) -> str:
    """Return the file that exists if the clone is used with an old and a new git. It then keeps the scripts."""
    return os.path.join(repository.state_directory, "old-git")
