"""`git mindsave git-hook NAME`, which the git hooks run. An error never fails the user's git command."""

import os
import sys

from mindsave_git.hooks.installation.config_hooks import is_config_hook_active
from mindsave_git.notices import NoticeLog
from mindsave_git.storage.config import get_memory_remote, is_working_copy_enabled
from mindsave_git.storage.store_set import StoreSet
from mindsave_git.util.files import remove_file
from mindsave_git.util.text import sanitize_text
lazy from mindsave_git.ai_state.staged_files import has_staged_unshared_entries
lazy from mindsave_git.guard.check import check_staged_changes
lazy from mindsave_git.guard.findings import has_blocking_finding
lazy from mindsave_git.guard.messages import format_findings_for_terminal
lazy from mindsave_git.guard.policy import get_guard_mode
lazy from mindsave_git.hooks.installation.repair import repair_git_hooks
lazy from mindsave_git.hooks.pre_push import run_pre_push
lazy from mindsave_git.hooks.publish import get_push_marker_path, publish_memory
lazy from mindsave_git.operation import run_check
lazy from mindsave_git.storage.error_log import log_hook_error
lazy from mindsave_git.util.redact import redact_and_truncate

# A hook fails the git command only on this exit code, so a crash cannot fail it.
EXIT_CODE_BLOCKED = 9

_UNSHARED_ENTRIES_MESSAGE = (
    "mindsave: the staged .ai_state/ files contain private or global memory. "
    "Run `git mindsave status` to remove it from them, then `git add -f .ai_state`, and commit again."
)
_BYPASS_COMMAND = "git -c mindsave.guard=off commit"
_MAX_ERROR_LENGTH = 300


def run_git_hook(arguments: list[str]) -> int:
    """`arguments` is `git-hook`, the hook's name and the arguments that git passed to it."""
    hook_name = arguments[1] if len(arguments) > 1 else ""
    # How the hook is installed: "config", "script" or "line". It is empty for release 0.1.0 and for a direct call.
    caller = os.environ.get("MINDSAVE_HOOK_CALLER", "")
    notices = NoticeLog()
    is_allowed = True
    failure_summary = f"the {hook_name} hook was skipped"
    try:
        stores = StoreSet(".", low_latency=True)
        stores.context.notices = notices
        if caller != "config" and _has_config_hook_run(stores, hook_name):
            return 0
        is_allowed = _dispatch_hook(stores, hook_name, arguments[2:], caller)
        if caller != "config":
            failure_summary = "the git hooks were not verified"
            for message in repair_git_hooks(stores.context.require_repository(), may_migrate=False):
                notices.add(message)
    except Exception as error:
        log_hook_error(".", f"git-hook {hook_name}", error)
        cause = redact_and_truncate(str(error) or type(error).__name__, _MAX_ERROR_LENGTH)
        notices.add(f"{failure_summary}: {cause}")
    for message in notices.get_messages():
        _print_to_stderr(f"mindsave: {message}")
    return 0 if is_allowed else EXIT_CODE_BLOCKED


def _has_config_hook_run(stores: StoreSet, hook_name: str) -> bool:
    """Git runs the hooks in its config before the hooks directory. Only `git commit` sets `GIT_INDEX_FILE`."""
    is_run_by_git = hook_name == "pre-push" or (hook_name == "pre-commit" and "GIT_INDEX_FILE" in os.environ)
    return is_run_by_git and is_config_hook_active(stores.context.require_repository(), hook_name)


def _dispatch_hook(stores: StoreSet, hook_name: str, hook_arguments: list[str], caller: str) -> bool:
    """Return whether the git command may continue. `repair` needs only the repair that follows every hook."""
    if hook_name == "pre-commit":
        return _run_pre_commit(stores)
    if hook_name == "pre-push":
        return run_pre_push(stores, hook_arguments, caller)
    if hook_name == "reference-transaction":
        _run_reference_transaction(stores)
    elif hook_name != "repair":
        raise ValueError(f"unknown git hook '{hook_name}'")
    return True


def _print_to_stderr(text: str) -> None:
    sys.stderr.buffer.write(f"{sanitize_text(text)}\n".encode())
    sys.stderr.buffer.flush()


def _run_pre_commit(stores: StoreSet) -> bool:
    """Return whether the commit may proceed."""
    repository = stores.context.require_repository()
    if is_working_copy_enabled(repository) and has_staged_unshared_entries(repository):
        _print_to_stderr(_UNSHARED_ENTRIES_MESSAGE)
        return False
    if get_guard_mode(stores.context) == "off":
        return True
    findings = run_check(stores, check_staged_changes)
    if findings:
        _print_to_stderr(format_findings_for_terminal(findings, _BYPASS_COMMAND))
    return not has_blocking_finding(findings)


def _run_reference_transaction(stores: StoreSet) -> None:
    """Publish when a tracking ref moves. Git moves it after the remote accepts a branch, before `git push` exits."""
    repository = stores.context.require_repository()
    ref_updates = os.fsdecode(sys.stdin.buffer.read())
    if f" refs/remotes/{get_memory_remote(repository)}/" in ref_updates:
        remove_file(get_push_marker_path(repository))
        publish_memory(stores)
