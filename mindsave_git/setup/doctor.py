"""`doctor`: test each part of the installation, and name the fix for each failure."""

import os
import time
from contextlib import closing

from mindsave_git.ai_state.state import DIRECTORY_NAME
from mindsave_git.clients.registry import get_client
from mindsave_git.entries.results import Check
from mindsave_git.git.command import GitRunner
from mindsave_git.git.repository import Repository
from mindsave_git.setup.checks import INIT_COMMAND, create_failed_check, create_passed_check
from mindsave_git.setup.client_checks import check_client, check_mcp_server, check_user_clients, format_check_name
from mindsave_git.setup.hook_checks import check_git_hooks
from mindsave_git.setup.project_manifest import ProjectManifest
from mindsave_git.setup.remote_rename import find_renamed_remotes, is_rename_disruptive
from mindsave_git.setup.semantic import check_semantic_search
from mindsave_git.setup.store_checks import check_remote, check_store
from mindsave_git.setup.user_install import detect_user_clients
from mindsave_git.setup.user_state import list_user_client_names
from mindsave_git.storage.config import is_initialized, is_working_copy_enabled
from mindsave_git.storage.context import Context
from mindsave_git.storage.error_log import read_hook_errors
from mindsave_git.storage.store_set import StoreSet
from mindsave_git.util.clock import SECONDS_PER_DAY
from mindsave_git.util.text import format_count

_USER_INIT_COMMAND = f"{INIT_COMMAND} --global"
_MIN_GIT_VERSION = (2, 39)
_MAX_SKIPPED_CHECKS = 100
_MAX_LOG_AGE_SECONDS = 7 * SECONDS_PER_DAY


def run_diagnostics(stores: StoreSet) -> list[Check]:
    repository = stores.context.require_repository()
    checks = [_check_git_version(repository.git)]
    for store in stores:
        checks += check_store(stores, store)
    if is_working_copy_enabled(repository):
        checks.append(_check_working_copy(stores.context))
    checks += check_semantic_search(stores)
    checks += _check_project_installation(repository)
    checks += _check_clients(stores)
    checks += _summarize_logs(stores)
    return checks


def run_user_diagnostics() -> list[Check]:
    """Test the user-level installation and the global store. The result does not depend on the working directory."""
    home_directory = os.path.expanduser("~")
    with closing(StoreSet(home_directory)) as stores:
        checks = [_check_git_version(GitRunner(home_directory, {}))]
        checks += check_store(stores, stores.get_store("global"))
        checks += check_semantic_search(stores)
    client_names = list_user_client_names()
    if not client_names:
        return [*checks, create_failed_check("agents", "none is connected at the user level", _USER_INIT_COMMAND)]
    checks += check_user_clients(None)
    for client in detect_user_clients():
        if client.name not in client_names:
            advice = f"{_USER_INIT_COMMAND} --agent {client.name}"
            checks.append(create_passed_check(format_check_name(client), "found, but not connected", advice))
    return [*checks, check_mcp_server(home_directory)]


def _check_project_installation(repository: Repository) -> list[Check]:
    """With a user-level installation, `init` in a repository is optional."""
    if not is_initialized(repository) and list_user_client_names():
        advice = f"`{INIT_COMMAND}` adds team sync and the commit check"
        return [create_passed_check("repository", "uses only the user-level installation", advice)]
    return [*check_remote(repository), *_check_remote_names(repository), *check_git_hooks(repository)]


def _check_clients(stores: StoreSet) -> list[Check]:
    manifest = ProjectManifest(stores.context.require_repository())
    checks = [check_client(manifest, get_client(name), stores.journal) for name in manifest.client_names]
    checks += check_user_clients(stores.journal)
    if checks:
        checks.append(check_mcp_server(stores.context.cwd))
    return checks


def _check_git_version(git: GitRunner) -> Check:
    version = git.run("version").split()[2]
    major, minor = version.split(".")[:2]
    if (int(major), int(minor)) < _MIN_GIT_VERSION:
        return create_failed_check("git", version, "install git 2.39 or newer")
    return create_passed_check("git", version)


def _check_working_copy(context: Context) -> Check:
    name = f"{DIRECTORY_NAME}/"
    errors = context.notices.get_messages("working_copy")
    if errors:
        return create_failed_check(name, errors[0], "fix or delete that file")
    return create_passed_check(name, "current")


def _check_remote_names(repository: Repository) -> list[Check]:
    checks = []
    for old_name, new_name in find_renamed_remotes(repository).items():
        if is_rename_disruptive(repository, old_name, new_name):
            detail = f"{old_name} was renamed to {new_name}, and the memory settings still have the old name"
            checks.append(create_failed_check("remote name", detail, INIT_COMMAND))
    return checks


def _summarize_logs(stores: StoreSet) -> list[Check]:
    """Report recent hook errors and skipped guard checks. They are past events, so these checks have `ok=True`."""
    hook_errors = read_hook_errors(stores.context.require_repository())
    events = stores.journal.list_events("unchecked", _MAX_SKIPPED_CHECKS)
    skipped_checks = [(event.epoch_seconds, event.text) for event in reversed(events)]
    return _summarize_log("hooks", "error", hook_errors) + _summarize_log("guard", "unchecked action", skipped_checks)


def _summarize_log(name: str, noun: str, records: list[tuple[float, str]]) -> list[Check]:
    """`records` has the time in epoch seconds and the text of each event, oldest first."""
    cutoff_time = time.time() - _MAX_LOG_AGE_SECONDS
    texts = [text for epoch_seconds, text in records if epoch_seconds > cutoff_time]
    if not texts:
        return []
    return [create_passed_check(name, f"{format_count(len(texts), noun)} this week; the last: {texts[-1]}")]
