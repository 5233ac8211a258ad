"""Follow `git remote rename`, which updates neither the memory refspec nor the `mindsave.*` settings."""

import re

from mindsave_git.git.refs import TRACKING_REF_PREFIX, get_tracking_ref
from mindsave_git.git.repository import Repository
from mindsave_git.storage.config import get_configured_remote, get_memory_remote, list_read_only_remotes

_MEMORY_REFSPEC_SETTING = re.compile(rf"(?m)^remote\.(.+)\.fetch \S+:{TRACKING_REF_PREFIX}/(.+)/(?:main)?\*$")


def find_renamed_remotes(repository: Repository) -> dict[str, str]:
    """Return the current name of each renamed remote by its old name, which its memory refspec still has."""
    settings = repository.git.query("config", "--local", "--get-regexp", r"^remote\..*\.fetch$")
    return {old_name: name for name, old_name in _MEMORY_REFSPEC_SETTING.findall(settings) if name != old_name}


def is_rename_disruptive(repository: Repository, old_name: str, new_name: str) -> bool:
    """Return whether the remote has lost its role, or now shares its tracking ref with a new remote `old_name`."""
    if old_name in repository.config.list_remotes():
        return True
    return new_name not in (get_memory_remote(repository), *list_read_only_remotes(repository))


def adopt_renamed_remotes(repository: Repository) -> None:
    """Give each renamed remote its former role and its tracking ref, and remove its outdated refspec.

    A name that is in use again keeps its role.
    """
    for old_name, new_name in find_renamed_remotes(repository).items():
        if old_name in repository.config.list_remotes():
            continue
        repository.config.unset_values(f"remote.{new_name}.fetch", f":{TRACKING_REF_PREFIX}/")
        read_only_names = list_read_only_remotes(repository)
        configured_name = get_configured_remote(repository)
        if old_name in read_only_names:
            read_only_names[read_only_names.index(old_name)] = new_name
            repository.config.set_value("mindsave.readRemotes", " ".join(read_only_names))
        elif configured_name in (None, old_name) and get_memory_remote(repository) != new_name:
            repository.config.set_value("mindsave.remote", new_name)
        _move_tracking_ref(repository, get_tracking_ref(old_name), get_tracking_ref(new_name))


def _move_tracking_ref(repository: Repository, old_ref: str, new_ref: str) -> None:
    tip = repository.refs.read_ref(old_ref)
    if not tip:
        return
    if not repository.refs.read_ref(new_ref):
        repository.git.run("update-ref", new_ref, tip)
    repository.git.run("update-ref", "-d", old_ref)
