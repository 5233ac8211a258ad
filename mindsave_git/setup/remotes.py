"""Configure the remotes so that `git fetch` brings memory, and fetch it for the first time."""

from collections.abc import Container

from mindsave_git.entries.ids import MANIFEST_PATH
from mindsave_git.errors import MindsaveError
from mindsave_git.git.refs import BRANCH_MODE_REF, MEMORY_REF, TRACKING_REF_PREFIX
from mindsave_git.git.remote import Remote
from mindsave_git.git.repository import Repository
from mindsave_git.setup.remote_rename import adopt_renamed_remotes
from mindsave_git.storage.config import (
    HOOK_NETWORK_TIMEOUT_SECONDS,
    get_command_timeout,
    get_configured_remote,
    get_configured_remote_ref,
    get_memory_remote,
    get_remote_ref,
    list_read_only_remotes,
    open_remote,
    set_remote_ref,
)
from mindsave_git.storage.store_set import StoreSet
from mindsave_git.sync.remote_sync import sync_project_store
from mindsave_git.util.redact import redact_and_truncate
from mindsave_git.util.text import format_count


def configure_remotes(stores: StoreSet, branch_mode: bool) -> list[str]:
    """Return summary lines that say what is shared and with whom."""
    repository = stores.context.require_repository()
    adopt_renamed_remotes(repository)
    if branch_mode:
        set_remote_ref(repository, BRANCH_MODE_REF)
    remote_name = get_memory_remote(repository)
    if not remote_name:
        remove_refspecs(repository)
        return [_describe_missing_remote(repository)]
    fetch_summary = _fetch_initial_memory(stores, remote_name)
    _set_refspecs(repository, [remote_name, *list_read_only_remotes(repository)])
    remote_ref = get_remote_ref(repository)
    return [
        *fetch_summary,
        f"`git push` publishes project memory to {remote_name} ({remote_ref}), for all who can read {remote_name}.",
        "Private and global memory, automatic snapshots and the tool log stay on this machine.",
    ]


def remove_refspecs(repository: Repository) -> None:
    _set_refspecs(repository, remote_names=())


def has_memory_refspec(remote: Remote) -> bool:
    """The destination can have another remote name, because `git remote rename` does not update it."""
    refspecs = remote.repository.git.run("config", "--get-all", _get_fetch_key(remote.name), exit_codes=(0, 1))
    source, _, _ = remote.refspec.partition(":")
    return any(refspec.startswith(f"{source}:{TRACKING_REF_PREFIX}/") for refspec in refspecs.split("\n"))


def _describe_missing_remote(repository: Repository) -> str:
    next_step = "To share it, add one"
    if len(repository.config.list_remotes()) > 1 and get_configured_remote(repository) is None:
        next_step = "Choose one with `git config mindsave.remote NAME`"
    return f"There is no remote for memory, so it stays in this clone. {next_step}, and run `init` again."


def _fetch_initial_memory(stores: StoreSet, remote_name: str) -> list[str]:
    """Return a summary line if memory was received or the fetch failed."""
    repository = stores.context.require_repository()
    timeout = get_command_timeout(repository, HOOK_NETWORK_TIMEOUT_SECONDS)
    try:
        if get_configured_remote_ref(repository) is None and _uses_branch_mode(repository, remote_name, timeout):
            set_remote_ref(repository, BRANCH_MODE_REF)
        result = sync_project_store(stores, timeout, push=False)
        entry_count = stores.reader.restrict_to_scopes("project").count_searchable()
    except MindsaveError as error:
        return [f"Could not fetch memory; run `git mindsave sync` later. {redact_and_truncate(str(error))}"]
    if not result["received"]:
        return []
    return [f"Fetched memory from {remote_name}: the project now has {format_count(entry_count, 'entry')}."]


def _uses_branch_mode(repository: Repository, remote_name: str, timeout: float | None) -> bool:
    """Return whether a teammate has chosen branch mode. A branch of code with the same name has no manifest."""
    remote = open_remote(repository, remote_name, timeout)
    if remote.list_refs(MEMORY_REF, BRANCH_MODE_REF) != {BRANCH_MODE_REF}:
        return False
    tracking_ref = f"refs/remotes/{remote_name}/{BRANCH_MODE_REF.removeprefix('refs/heads/')}"
    return bool(repository.git.query("ls-tree", "--name-only", tracking_ref, MANIFEST_PATH))


def _set_refspecs(repository: Repository, remote_names: Container[str]) -> None:
    """Give each of `remote_names` the memory refspec, and remove it from every other remote."""
    for name in repository.config.list_remotes():
        repository.config.unset_values(_get_fetch_key(name), f":{TRACKING_REF_PREFIX}/")
        if name in remote_names:
            repository.config.add_value(_get_fetch_key(name), open_remote(repository, name).refspec)


def _get_fetch_key(remote_name: str) -> str:
    return f"remote.{remote_name}.fetch"
