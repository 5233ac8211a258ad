"""The git alias that makes `git mindsave` work when the executable is not on PATH. Git searches PATH first."""

import shlex

from mindsave_git.clients.launch import UNAVAILABLE_MESSAGE
from mindsave_git.errors import GitFailed
from mindsave_git.git.repository import Repository
from mindsave_git.hooks.installation.resources import find_executable

_ALIAS_KEY = "alias.mindsave"
# Git runs an alias in the repository root. This returns to the directory in which the user ran the command.
_ALIAS_PREFIX = '!test -z "$GIT_PREFIX" || { cd "$GIT_PREFIX"; unset GIT_DIR GIT_WORK_TREE; }; '


def install_alias(repository: Repository) -> None:
    """Do nothing if the user has defined an alias of that name in this clone."""
    current_alias = _read_alias(repository)
    if current_alias and not current_alias.startswith(_ALIAS_PREFIX):
        return
    executable = shlex.quote(find_executable())
    failure_command = f'{{ echo "mindsave: {UNAVAILABLE_MESSAGE}" >&2; exit {GitFailed.exit_code}; }}'
    repository.config.set_value(_ALIAS_KEY, f"{_ALIAS_PREFIX}test -x {executable} || {failure_command}; {executable}")


def remove_alias(repository: Repository) -> None:
    if _read_alias(repository).startswith(_ALIAS_PREFIX):
        repository.config.unset_values(_ALIAS_KEY)


def _read_alias(repository: Repository) -> str:
    return repository.git.query("config", "--local", _ALIAS_KEY)
