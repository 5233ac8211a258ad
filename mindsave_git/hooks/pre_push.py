"""The pre-push hook: stop a push that endangers memory, and otherwise exchange memory with its remote."""

import os
import sys

from mindsave_git.git.refs import MEMORY_REF
from mindsave_git.hooks.push_guard import find_push_violation
from mindsave_git.hooks.push_plan import PushPlan
from mindsave_git.hooks.push_process import PushArguments, find_push_process
from mindsave_git.storage.config import (
    describe_unknown_remote,
    get_memory_remote,
    get_remote_ref,
    is_working_copy_enabled,
    open_remote,
)
from mindsave_git.storage.store_set import StoreSet
from mindsave_git.sync.waiting import list_waiting_snapshots
from mindsave_git.util.files import write_atomically
from mindsave_git.util.process import spawn_background_job
lazy from mindsave_git.ai_state.state import list_edited_files
lazy from mindsave_git.hooks.publish import get_push_marker_path, publish_memory
lazy from mindsave_git.storage.sync_state import is_branch_published
lazy from mindsave_git.util.redact import redact_text

# These callers always forward the input, so empty input means that there is nothing to push.
_FORWARDING_CALLERS = ("script", "config")


def run_pre_push(stores: StoreSet, hook_arguments: list[str], caller: str) -> bool:
    """Return whether the push may continue. `caller` is empty for a script or a line of release 0.1.0."""
    repository = stores.context.require_repository()
    remote_name, url, *_ = (*hook_arguments, "", "")
    push_input = _read_push_input(caller)
    push_process = find_push_process()
    arguments = push_process.arguments if push_process else PushArguments([])
    plan = PushPlan(repository, remote_name, url, arguments, push_input)
    violation = find_push_violation(repository, plan)
    if violation:
        stores.context.notices.add(redact_text(violation))
        if push_process and not caller:
            # That caller discards the exit code.
            push_process.terminate_push(repository.base_directory)
        return False
    memory_remote_name = get_memory_remote(repository)
    setting_error = describe_unknown_remote(repository, memory_remote_name) if memory_remote_name else ""
    if setting_error:
        stores.context.notices.add(f"memory was not published: {setting_error}")
    if remote_name != memory_remote_name or arguments.is_dry_run:
        return True
    pushed_refs = [update.remote_ref for update in plan.updates]
    # If this push updates the memory ref itself, a second push of that ref would make it fail.
    if get_remote_ref(repository) not in pushed_refs:
        push_pid = push_process.pid if push_process else os.getppid()
        _exchange_memory(stores, remote_name, pushed_refs, push_pid)
    return True


def _read_push_input(caller: str) -> str | None:
    """Return None if the caller may have withheld the input."""
    push_input = "" if sys.stdin.isatty() else os.fsdecode(sys.stdin.buffer.read())
    if push_input or caller in _FORWARDING_CALLERS:
        return push_input
    return None


def _exchange_memory(stores: StoreSet, remote_name: str, pushed_refs: list[str], push_pid: int) -> None:
    """Publish memory. If the push includes a branch with waiting snapshots, publish again after it has succeeded."""
    waiting_branches = {snapshot["branch"] for snapshot in list_waiting_snapshots(stores)}
    pushed_branches = {ref.removeprefix("refs/heads/") for ref in pushed_refs}
    if "HEAD" in pushed_refs:
        pushed_branches.add(stores.context.branch)
    pushes_waiting_branch = not waiting_branches.isdisjoint(pushed_branches)
    if not pushes_waiting_branch and not _has_unpublished_memory(stores, remote_name, waiting_branches):
        spawn_background_job(stores.context.cwd, "fetch")
        return
    is_published = publish_memory(stores)
    if is_published and pushes_waiting_branch:
        write_atomically(get_push_marker_path(stores.context.require_repository()), b"")
        spawn_background_job(stores.context.cwd, "after-push", str(push_pid))


def _has_unpublished_memory(stores: StoreSet, remote_name: str, waiting_branches: set[str]) -> bool:
    repository = stores.context.require_repository()
    local_tip = repository.refs.read_ref(MEMORY_REF)
    if local_tip and local_tip != repository.refs.read_ref(open_remote(repository, remote_name).tracking_ref):
        return True
    if is_working_copy_enabled(repository) and list_edited_files(repository):
        return True
    return any(is_branch_published(repository, branch) for branch in waiting_branches)
