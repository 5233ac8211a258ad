"""Find the git hooks that do not run, whichever way they are installed."""

import os
from typing import NamedTuple

from mindsave_git.git.repository import Repository
from mindsave_git.hooks.installation.config_hooks import (
    get_config_section,
    has_config_hooks,
    is_config_hook_active,
    is_config_hook_disabled,
    supports_config_hooks,
)
from mindsave_git.hooks.installation.managed_hooks import ManagedHook, find_managed_hooks
from mindsave_git.hooks.installation.resources import HOOK_NAMES, parse_recorded_program
from mindsave_git.hooks.installation.scripts import get_hooks_directory, get_script_path, read_script

INIT_COMMAND = "git mindsave init"


class HookProblem(NamedTuple):
    hook_name: str
    detail: str
    fix: str = INIT_COMMAND

    @property
    def is_repairable(self) -> bool:
        """Whether installing the hooks again solves the problem."""
        return self.fix == INIT_COMMAND


def list_hook_problems(repository: Repository) -> list[HookProblem]:
    """Return at most one problem for each hook, as it is run by the git on PATH."""
    managed_hooks = {hook.name: hook for hook in find_managed_hooks(repository)}
    is_config_supported = supports_config_hooks(repository)
    problems = []
    for hook_name in HOOK_NAMES:
        managed_hook = managed_hooks.get(hook_name)
        problem: HookProblem | None = None
        if managed_hook and managed_hook.has_legacy_line():
            problem = _describe_legacy_line(repository, managed_hook)
        elif is_config_supported and has_config_hooks(repository):
            problem = _find_config_problem(repository, hook_name)
        elif managed_hook:
            problem = _find_line_problem(repository, managed_hook, is_config_supported)
        elif not managed_hooks:
            problem = _find_script_problem(repository, hook_name)
        if problem:
            problems.append(problem)
    return problems


def _get_display_path(repository: Repository, path: str) -> str:
    return repository.get_relative_path(path) or path


def _describe_legacy_line(repository: Repository, hook: ManagedHook) -> HookProblem:
    path = _get_display_path(repository, hook.path)
    detail = f"{path} has the git mindsave line of release 0.1.0, which can disable the other checks in that file"
    return HookProblem(hook.name, detail, f"Replace the git mindsave line in {path}:\n  {hook.line}")


def _find_config_problem(repository: Repository, hook_name: str) -> HookProblem | None:
    if is_config_hook_active(repository, hook_name):
        return None
    if is_config_hook_disabled(repository, hook_name):
        keys = f"{get_config_section(hook_name)}.enabled and hook.{hook_name}.enabled"
        return HookProblem(hook_name, "it is disabled in git config", f"Remove {keys} from git config.")
    return HookProblem(hook_name, "it is missing from git config")


def _find_line_problem(repository: Repository, hook: ManagedHook, is_config_supported: bool) -> HookProblem | None:
    reason = hook.find_problem()
    if not reason:
        return None
    path = _get_display_path(repository, hook.path)
    if is_config_supported:
        return HookProblem(hook.name, f"{path} {reason}")
    fix = f"Add this line, unchanged and before any `exit`, to the executable shell script {path}:\n  {hook.line}"
    return HookProblem(hook.name, f"{path} {reason}", fix)


def _find_script_problem(repository: Repository, hook_name: str) -> HookProblem | None:
    if has_config_hooks(repository):
        return HookProblem(hook_name, "this version of git ignores hooks in git config, so it has not run this one")
    path = get_script_path(repository, hook_name)
    hook_path = os.path.join(get_hooks_directory(repository), hook_name)
    script = read_script(path)
    if script and script.is_outdated:
        return HookProblem(hook_name, "its script is from an earlier release")
    if not script or not parse_recorded_program(script.block):
        return HookProblem(hook_name, "another tool has replaced it" if os.path.lexists(hook_path) else "not installed")
    if not os.access(path, os.X_OK):
        return HookProblem(hook_name, "its script is not executable")
    if not os.access(hook_path, os.X_OK):
        return HookProblem(hook_name, "the script that runs it is not executable", f"chmod +x {hook_path}")
    return None
