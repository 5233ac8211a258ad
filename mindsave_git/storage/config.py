"""The settings: `mindsave.*` keys in git config, and `MINDSAVE_HOME`. No other module parses them."""

import os
lazy import shlex

from mindsave_git.git.refs import MEMORY_REF, TRACKING_REF_PREFIX, get_tracking_ref
from mindsave_git.git.repository import Repository
lazy from mindsave_git.git.remote import Remote

WORKING_COPY_STATE_NAME = "ai_state.json"
SEMANTIC_KEY = "mindsave.semantic"
DEFAULT_SEMANTIC_MODEL = "ibm-granite/granite-embedding-107m-multilingual"
GUARD_MODES = ("block", "warn", "off")
# The default network timeouts: while git or an agent waits, and for a command that has no terminal.
HOOK_NETWORK_TIMEOUT_SECONDS = 8.0
_SCRIPT_NETWORK_TIMEOUT_SECONDS = 30.0

_GUARD_MODE_ALIASES = {"false": "off", "no": "off", "0": "off", "true": "block"}
_FALSE_VALUES = ("", "false", "no", "off", "0")
_DEFAULT_TRUNK_NAMES = ("main", "master", "trunk")


def get_home_directory() -> str:
    """Return the directory of the global store."""
    return os.path.abspath(os.path.expanduser(os.environ.get("MINDSAVE_HOME") or "~/.mindsave"))


def get_global_git_directory() -> str:
    return os.path.join(get_home_directory(), "global.git")


def are_global_hooks_enabled(repository: Repository) -> bool:
    """Return False if `mindsave.globalHooks` excludes `repository` from the hooks of `init --global`."""
    value = repository.config.get_value("mindsave.globalhooks")
    return value is None or value.lower() not in _FALSE_VALUES


def is_initialized(repository: Repository) -> bool:
    return repository.config.get_value("mindsave.initialized") is not None


def set_initialized(repository: Repository, initialized: bool) -> None:
    if initialized:
        repository.config.set_value("mindsave.initialized", "true")
    else:
        repository.config.unset_values("mindsave.initialized")


def is_working_copy_enabled(repository: Repository) -> bool:
    """Return whether `init --ai-state` was run in this worktree."""
    state_path = os.path.join(repository.worktree_state_directory, WORKING_COPY_STATE_NAME)
    return bool(repository.root) and os.path.exists(state_path)


def get_guard_setting(repository: Repository) -> str:
    """Return `mindsave.guard` in lowercase, with boolean spellings mapped to a mode. The value may be invalid."""
    value = repository.config.get_value("mindsave.guard")
    if value is None:
        return "block"
    return _parse_guard_mode(value)


def is_guard_disabled_by(key: str, value: str) -> bool:
    """Return whether setting the git config `key` to `value` stops the guard or its pre-commit hook from blocking."""
    if key.lower() in ("hook.mindsave-pre-commit.enabled", "mindsave.globalhooks"):
        return value.lower() in _FALSE_VALUES
    return key.lower() == "mindsave.guard" and _parse_guard_mode(value) in ("off", "warn")


def _parse_guard_mode(value: str) -> str:
    return _GUARD_MODE_ALIASES.get(value.lower(), value.lower())


def is_signing_enabled(repository: Repository) -> bool:
    """An unrecognized value of `mindsave.sign` enables signing, so that a typo never publishes unsigned commits."""
    return (repository.config.get_value("mindsave.sign") or "").lower() not in _FALSE_VALUES


def is_semantic_search_enabled(repository: Repository) -> bool:
    return (repository.config.get_value(SEMANTIC_KEY) or "").lower() not in _FALSE_VALUES


def get_semantic_model(repository: Repository) -> str:
    """Return the hub name or the directory of the embedding model."""
    return os.path.expanduser(repository.config.get_value("mindsave.semanticmodel") or DEFAULT_SEMANTIC_MODEL)


def get_configured_remote(repository: Repository) -> str | None:
    return repository.config.get_value("mindsave.remote")


def get_memory_remote(repository: Repository) -> str | None:
    """Return the name of the one remote to which memory is pushed. A configured remote never falls back to another."""
    configured_name = get_configured_remote(repository)
    if configured_name in ("", "none"):
        return None
    if configured_name:
        return configured_name
    remote_names = repository.config.list_remotes()
    if "origin" in remote_names:
        return "origin"
    if len(remote_names) == 1:
        return remote_names[0]
    # After `git remote rename origin NAME`, only the refspec that `init` added identifies the remote.
    read_only_names = list_read_only_remotes(repository)
    renamed_remote = _find_renamed_remote(repository, "origin")
    return None if renamed_remote in read_only_names else renamed_remote


def describe_unknown_remote(repository: Repository, name: str) -> str:
    """Return the cause and the fix if a setting has `name`, but git has no such remote. Otherwise return ""."""
    if name in repository.config.list_remotes():
        return ""
    key = "mindsave.remote" if name == get_configured_remote(repository) else "mindsave.readRemotes"
    return f"{key} names '{name}', which is not a remote of this clone. Run: {format_remote_fix(repository, name)}"


def format_remote_fix(repository: Repository, unknown_name: str) -> str:
    """Return the command that replaces `unknown_name` in its setting."""
    new_name = _find_renamed_remote(repository, unknown_name) or "NAME"
    if unknown_name == get_configured_remote(repository):
        return f"git config mindsave.remote {shlex.quote(new_name)}"
    names = [new_name if name == unknown_name else name for name in list_read_only_remotes(repository)]
    return f"git config mindsave.readRemotes {shlex.quote(' '.join(names))}"


def _find_renamed_remote(repository: Repository, old_name: str) -> str | None:
    for name in repository.config.list_remotes():
        if get_remote_tracking_ref(repository, name) == get_tracking_ref(old_name):
            return name
    return None


def get_remote_tracking_ref(repository: Repository, remote_name: str) -> str:
    """Return the ref into which `git fetch` writes the memory of `remote_name`, without starting git.

    `git remote rename` does not update the memory refspec, so the ref can have the remote's former name.
    """
    for refspec in repository.config.get_values(f"remote.{remote_name}.fetch"):
        _, separator, destination = refspec.partition(f":{TRACKING_REF_PREFIX}/")
        if separator:
            return get_tracking_ref(destination.rpartition("/")[0])
    return get_tracking_ref(remote_name)


def list_read_only_remotes(repository: Repository) -> list[str]:
    return (repository.config.get_value("mindsave.readremotes") or "").split()


def get_configured_remote_ref(repository: Repository) -> str | None:
    return repository.config.get_value("mindsave.remoteref")


def get_remote_ref(repository: Repository) -> str:
    """Return the name of the memory ref on the remote."""
    return get_configured_remote_ref(repository) or MEMORY_REF


def set_remote_ref(repository: Repository, ref: str) -> None:
    repository.config.set_value("mindsave.remoteRef", ref)


def open_remote(repository: Repository, name: str, timeout: float | None = None) -> Remote:
    return Remote(repository, name, get_remote_ref(repository), get_remote_tracking_ref(repository, name), timeout)


def list_tracking_refs(repository: Repository) -> dict[str, str]:
    """Return the object id of every local copy of a remote's memory. In branch mode, git keeps its own copy too."""
    refs = repository.refs.list_refs(TRACKING_REF_PREFIX)
    branch = (get_configured_remote_ref(repository) or "").removeprefix("refs/heads/")
    if not branch:
        return refs
    for remote_name in repository.config.list_remotes():
        ref = f"refs/remotes/{remote_name}/{branch}"
        oid = repository.refs.read_ref(ref)
        if oid:
            refs[ref] = oid
    return refs


def get_network_timeout(repository: Repository, default_seconds: float) -> float:
    value = repository.config.get_value("mindsave.timeout") or ""
    return float(value) if value.isdigit() else default_seconds


def get_command_timeout(
    repository: Repository, default_seconds: float = _SCRIPT_NETWORK_TIMEOUT_SECONDS
) -> float | None:
    """Return None at a terminal, where git may ask for a password and the user can interrupt it."""
    if os.isatty(0) and os.isatty(2):
        return None
    return get_network_timeout(repository, default_seconds)


def get_configured_trunk(repository: Repository) -> str:
    return repository.config.get_value("mindsave.trunk") or ""


def get_trunk_branch(repository: Repository) -> str:
    """Return the branch into which pull requests are merged. Entries recorded on it need no review."""
    configured_branch = get_configured_trunk(repository)
    if configured_branch:
        return configured_branch
    remote_prefix = f"refs/remotes/{get_memory_remote(repository) or 'origin'}/"
    remote_head = repository.refs.read_ref(remote_prefix + "HEAD") or ""
    default_branch = remote_head.partition(remote_prefix)[2]
    if default_branch:
        return default_branch
    for name in _DEFAULT_TRUNK_NAMES:
        if repository.refs.read_ref(f"refs/heads/{name}") or repository.refs.read_ref(remote_prefix + name):
            return name
    return repository.refs.current_branch
