"""`init` and `uninstall`."""

import os
from contextlib import suppress

from mindsave_git.ai_state.state import DIRECTORY_NAME, get_file_path
from mindsave_git.capture.learn import learn_rule_files
from mindsave_git.clients.launch import WORKTREE_CONFIG_KEY
from mindsave_git.clients.registry import get_client
from mindsave_git.entries.results import Setup
from mindsave_git.errors import BadInput, MindsaveError
from mindsave_git.git.repository import Repository
from mindsave_git.hooks.installation.install import install_git_hooks, uninstall_git_hooks
from mindsave_git.hooks.installation.problems import list_hook_problems
from mindsave_git.setup.alias import install_alias, remove_alias
from mindsave_git.setup.client_install import NO_CLIENT, detect_client_names, install_client, resolve_client_name
from mindsave_git.setup.project_manifest import ProjectManifest
from mindsave_git.setup.remotes import configure_remotes, remove_refspecs
from mindsave_git.setup.superseded_files import remove_superseded_files
from mindsave_git.setup.user_state import list_user_client_names
from mindsave_git.storage.config import set_initialized
from mindsave_git.storage.store_set import StoreSet
from mindsave_git.util.files import create_directories
lazy from mindsave_git.ai_state.sync import disable_working_copy, enable_working_copy
lazy from mindsave_git.setup.ci import WORKFLOW_PATH, resolve_install_source, write_workflow

_MAX_SKIPPED_MESSAGES = 10


def install_project(
    stores: StoreSet, client_names: list[str], *, ci: str | None, source: str | None, ai_state: bool, branch_mode: bool
) -> Setup:
    """Validate every option before the first write. Without `client_names`, install the detected clients."""
    repository = stores.context.require_repository()
    manifest = ProjectManifest(repository)
    client_names = [resolve_client_name(name, NO_CLIENT) for name in client_names]
    if not repository.root:
        raise BadInput("this repository has no working tree. Run `init` in a clone or a worktree.")
    install_source = _validate_ci_options(manifest, ci, source)

    create_directories(repository.state_directory)
    set_initialized(repository, True)
    install_alias(repository)
    result = Setup(summary=configure_remotes(stores, branch_mode), files=[], left_to_you=[])
    _install_git_hooks(repository, result)
    _install_clients(manifest, client_names, result)
    if install_source:
        _install_workflow(manifest, install_source, result)
    _learn_from_rule_files(stores, result)
    if ai_state:
        result["summary"] += _install_working_copy(stores, manifest)
    manifest.save_manifest()
    result["files"] = manifest.changed_paths
    return result


def uninstall_project(stores: StoreSet) -> Setup:
    repository = stores.context.require_repository()
    manifest = ProjectManifest(repository)
    working_copy_paths = _uninstall_working_copy(repository)
    manual_steps = manifest.revert_files()
    manual_steps += uninstall_git_hooks(repository)
    remove_refspecs(repository)
    remove_alias(repository)
    repository.config.unset_values(WORKTREE_CONFIG_KEY)
    set_initialized(repository, False)
    summary = [
        "Removed the hooks, refspec and agent settings. Your memory is kept; `git mindsave init` reinstalls them."
    ]
    if list_user_client_names():
        summary.append("The user-level installation still applies here. `git mindsave uninstall --global` removes it.")
    return {"summary": summary, "files": manifest.changed_paths + working_copy_paths, "left_to_you": manual_steps}


def _validate_ci_options(manifest: ProjectManifest, ci: str | None, source: str | None) -> str | None:
    """Return the workflow's install source, or None if no workflow is requested."""
    if ci == "github":
        return resolve_install_source(manifest, source)
    if ci is not None or source:
        raise BadInput(
            "the workflow is written with --ci github [--source URL]. The manual has the steps for other CI."
        )
    return None


def _install_git_hooks(repository: Repository, result: Setup) -> None:
    result["left_to_you"] += install_git_hooks(repository)
    problems = list_hook_problems(repository)
    for problem in problems:
        result["left_to_you"].append(f"The {problem.hook_name} hook needs attention: {problem.detail}. {problem.fix}")
    if not problems:
        result["summary"].append("`git commit` is checked against the rejected approaches.")


def _learn_from_rule_files(stores: StoreSet, result: Setup) -> None:
    """An error does not stop the installation."""
    try:
        learned = learn_rule_files(stores)
    except MindsaveError as error:
        result["left_to_you"].append(f"The rule files were not learned: {error} Then run `git mindsave learn`.")
        return
    if learned["provisional"] or learned["advice"]:
        result["learned"] = learned


def _install_workflow(manifest: ProjectManifest, install_source: str, result: Setup) -> None:
    try:
        write_workflow(manifest, install_source)
    except BadInput as error:
        result["left_to_you"].append(f"{error}. The file is unchanged; delete it and run `init` again to replace it.")
        return
    result["summary"].append(f"The workflow installs git mindsave from {install_source}.")
    result["left_to_you"].append(f"Commit {WORKFLOW_PATH}.")


def _record_worktree(repository: Repository, root: str) -> None:
    """Let the MCP server's command recognize this clone."""
    if root not in repository.git.query("config", "--local", "--get-all", WORKTREE_CONFIG_KEY).split("\n"):
        repository.config.add_value(WORKTREE_CONFIG_KEY, root)


def _install_clients(manifest: ProjectManifest, requested_names: list[str], result: Setup) -> None:
    """Install `requested_names`, or else the previously installed and the detected clients. Report in `result`."""
    names = requested_names or [*manifest.client_names, *detect_client_names(manifest.root)]
    clients = [get_client(name) for name in dict.fromkeys(names) if name != NO_CLIENT]
    if clients:
        _record_worktree(manifest.repository, manifest.root)
    for client in clients:
        result["left_to_you"] += install_client(manifest, client)
    remove_superseded_files(manifest)
    if clients:
        result["summary"].append(f"Connected {', '.join(client.display_name for client in clients)}.")
    if list_user_client_names():
        result["summary"].append("The user-level installation applies here too. Each event is handled once.")
    elif not clients and not requested_names:
        result["summary"].append("No agent was found. Name yours: git mindsave init --agent claude")


def _install_working_copy(stores: StoreSet, manifest: ProjectManifest) -> list[str]:
    """Return the summary lines."""
    manifest.exclude_path(f"{DIRECTORY_NAME}/")
    manifest.save_manifest()
    skipped_messages = enable_working_copy(stores)[:_MAX_SKIPPED_MESSAGES]
    skipped_lines = [f"  skipped: {message}" for message in skipped_messages]
    return [f"{DIRECTORY_NAME}/ is kept current.", *skipped_lines]


def _uninstall_working_copy(repository: Repository) -> list[str]:
    """Return the removed files, relative to the root. Remove their directory too if it is then empty."""
    removed_paths = disable_working_copy(repository)
    with suppress(OSError):
        os.rmdir(get_file_path(repository, ""))
    return [f"{DIRECTORY_NAME}/{os.path.basename(path)}" for path in removed_paths]
