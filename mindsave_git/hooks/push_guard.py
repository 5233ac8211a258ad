"""Stop a push that would leak project memory, or overwrite or delete the memory on a remote."""

lazy import shlex

from mindsave_git.git.refs import MEMORY_REF
from mindsave_git.git.repository import Repository
from mindsave_git.hooks.push_plan import PushPlan, RefUpdate, is_null_oid
from mindsave_git.storage.config import (
    HOOK_NETWORK_TIMEOUT_SECONDS,
    get_memory_remote,
    get_network_timeout,
    get_remote_ref,
    list_tracking_refs,
)
lazy from mindsave_git.entries.ids import MANIFEST_PATH, parse_entry_path
lazy from mindsave_git.git.objects import is_ancestor, read_object_sizes, resolve_commit

# It matches the memory ref and the tracking refs.
_MEMORY_REF_PATTERN = "refs/mindsave*"


def find_push_violation(repository: Repository, plan: PushPlan) -> str | None:
    """Return the message for a push that must be stopped. Only a fast-forward of the remote's memory is allowed."""
    remote_ref = get_remote_ref(repository)
    memory_updates = _select_memory_updates(repository, plan.updates)
    if memory_updates and not is_memory_remote(repository, plan):
        reason = f"send project memory ({memory_updates[0].source}) to {plan.remote_name}, not the memory remote"
        return _format_violation(repository, plan, reason, memory_updates)
    for update in memory_updates:
        if update.remote_ref != remote_ref:
            reason = f"publish a copy of project memory as {update.remote_ref}, from which `purge` cannot remove text"
            return _format_violation(repository, plan, reason, memory_updates)
        if not _is_fast_forward(repository, update):
            reason = f"overwrite the memory on {plan.remote_name}, and can restore purged text"
            return _format_violation(repository, plan, reason, memory_updates)
    # In branch mode, a teammate may still use the default ref.
    for ref in dict.fromkeys([remote_ref, MEMORY_REF]):
        if plan.prunes_ref(ref) and _has_remote_ref(repository, plan.url, ref):
            return _format_violation(repository, plan, f"delete the memory on {plan.remote_name}", memory_updates)
    return None


def is_memory_remote(repository: Repository, plan: PushPlan) -> bool:
    """Return whether the push goes to the memory remote, by its name or by one of its URLs."""
    remote_name = get_memory_remote(repository)
    if not remote_name:
        return False
    if plan.remote_name == remote_name:
        return True
    if remote_name not in repository.config.list_remotes():
        return False
    return plan.url in repository.git.run("remote", "get-url", "--push", "--all", remote_name).splitlines()


def _select_memory_updates(repository: Repository, updates: list[RefUpdate]) -> list[RefUpdate]:
    """Return the updates that send a commit of the memory history, under whatever name."""
    memory_refs = repository.refs.list_refs(MEMORY_REF) | list_tracking_refs(repository)
    if not memory_refs:
        return []
    memory_updates = []
    candidates = []
    for update in updates:
        if update.source in memory_refs or update.revision in memory_refs.values():
            memory_updates.append(update)
        elif not _is_ordinary_branch_update(repository, update):
            candidates.append(update)
    if not candidates:
        return memory_updates
    sizes = read_object_sizes(repository, [f"{update.revision}:{MANIFEST_PATH}" for update in candidates])
    for update, manifest_size in zip(candidates, sizes, strict=True):
        if manifest_size is not None and _has_only_memory_files(repository, update.revision):
            memory_updates.append(update)
    return memory_updates


def _is_ordinary_branch_update(repository: Repository, update: RefUpdate) -> bool:
    """Return whether a branch updates its existing namesake. This common case needs no git process."""
    if not update.remote_oid or is_null_oid(update.remote_oid) or update.remote_ref == get_remote_ref(repository):
        return False
    return update.remote_ref.startswith("refs/heads/") and update.source in ("HEAD", update.remote_ref)


def _has_only_memory_files(repository: Repository, revision: str) -> bool:
    """Code can have a file with the manifest's name too."""
    paths = repository.git.run("ls-tree", "-r", "--full-tree", "--name-only", revision).splitlines()
    return all(path == MANIFEST_PATH or parse_entry_path(path) for path in paths)


def _is_fast_forward(repository: Repository, update: RefUpdate) -> bool:
    if update.remote_oid is None:
        return False
    if is_null_oid(update.remote_oid):
        return True
    if not resolve_commit(repository, update.remote_oid):
        return False
    return is_ancestor(repository, update.remote_oid, update.revision)


def _has_remote_ref(repository: Repository, url: str, ref: str) -> bool:
    timeout = get_network_timeout(repository, HOOK_NETWORK_TIMEOUT_SECONDS)
    return bool(repository.git.run("ls-remote", "--", url, ref, timeout=timeout))


def _format_violation(repository: Repository, plan: PushPlan, reason: str, memory_updates: list[RefUpdate]) -> str:
    exclusions = _list_exclusions(repository, memory_updates)
    if plan.is_mirror:
        options = ["-c", f"remote.{plan.remote_name}.mirror=false"] if plan.is_mirror_remote else []
        command = shlex.join(["git", *options, "push", "--prune", plan.remote_name, "+refs/*:refs/*", *exclusions])
        alternative = f"To mirror everything except memory, run:\n  {command}"
    else:
        alternative = f"Push without the memory refs, or exclude them from a pattern with:\n  {shlex.join(exclusions)}"
    return f"the push was stopped, because it would {reason}.\n{alternative}\nTo publish memory: git mindsave sync"


def _list_exclusions(repository: Repository, memory_updates: list[RefUpdate]) -> list[str]:
    """Return negative refspecs for the memory refs, and for the copies that `memory_updates` has found."""
    refs = [get_remote_ref(repository), *list_tracking_refs(repository)]
    refs += [update.remote_ref for update in memory_updates]
    other_refs = [ref for ref in dict.fromkeys(refs) if not ref.startswith(_MEMORY_REF_PATTERN.removesuffix("*"))]
    return [f"^{pattern}" for pattern in (_MEMORY_REF_PATTERN, *other_refs)]
