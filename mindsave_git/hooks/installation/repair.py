"""Notice at little cost that another tool has displaced a git hook, and reinstall it if that is safe."""

import os
lazy import shutil

from mindsave_git.git.query_cache import QueryCache
from mindsave_git.git.repository import Repository
from mindsave_git.storage.config import is_initialized
lazy from mindsave_git.errors import MindsaveError
lazy from mindsave_git.hooks.installation.install import install_git_hooks
lazy from mindsave_git.hooks.installation.managed_hooks import find_managed_hooks
lazy from mindsave_git.hooks.installation.problems import HookProblem, list_hook_problems
lazy from mindsave_git.hooks.installation.resources import HOOK_NAMES
lazy from mindsave_git.hooks.installation.scripts import get_hooks_directory, get_script_path


def describe_hook_problems(repository: Repository) -> list[str]:
    """Return a message for each hook that `init` installed and that needs the user's attention."""
    return [
        f"the {problem.hook_name} hook needs attention: {problem.detail}. See `git mindsave doctor`."
        for problem in _list_current_problems(repository)
    ]


def repair_git_hooks(repository: Repository, may_migrate: bool = True) -> list[str]:
    """Install the hooks again if that solves a problem. Return the messages. See `install_git_hooks`."""
    problems = [problem for problem in _list_current_problems(repository) if problem.is_repairable]
    if not problems:
        return []
    try:
        manual_steps = install_git_hooks(repository, may_migrate)
    except (MindsaveError, OSError) as error:
        return [f"the git hooks could not be reinstalled: {error}"]
    messages = [f"reinstalled the {problem.hook_name} hook: {problem.detail}." for problem in problems]
    return messages + manual_steps


def _list_current_problems(repository: Repository) -> list[HookProblem]:
    """Start no process while the files and the git that were last found intact are unchanged."""
    if not repository.root or not is_initialized(repository):
        return []
    cache = QueryCache(repository.worktree_state_directory, repository.state_directory)
    config_paths = [os.path.join(repository.common_directory, "config")]
    result = cache.get_result("hooks", lambda: _query_hooks(repository), config_paths, os.environ.get("PATH", ""))
    # A file's signature does not include its mode.
    executable_paths = result["executables"].splitlines()
    if result["state"] == "intact" and all(os.access(path, os.X_OK) for path in executable_paths):
        return []
    return list_hook_problems(repository)


def _query_hooks(repository: Repository) -> tuple[dict[str, str], list[str]]:
    """Return the state of the hooks, and the files on which it depends."""
    paths = [shutil.which("git") or ""]
    for hook_name in HOOK_NAMES:
        paths += [os.path.join(get_hooks_directory(repository), hook_name), get_script_path(repository, hook_name)]
    for hook in find_managed_hooks(repository):
        paths += [hook.path, hook.executed_path]
    executable_paths = [path for path in paths if os.access(path, os.X_OK)]
    state = "faulty" if list_hook_problems(repository) else "intact"
    return {"state": state, "executables": "\n".join(executable_paths)}, paths + _list_config_files(repository)


def _list_config_files(repository: Repository) -> list[str]:
    fields = repository.git.run("config", "-z", "--list", "--name-only", "--show-origin").split("\0")
    origins = {field.removeprefix("file:") for field in fields if field.startswith("file:")}
    return [os.path.join(repository.base_directory, origin) for origin in sorted(origins)]
