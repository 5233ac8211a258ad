"""The `doctor` checks of the git hooks."""

from mindsave_git.entries.results import Check
from mindsave_git.git.repository import Repository
from mindsave_git.hooks.installation.config_hooks import is_config_hook_active, read_config_command
from mindsave_git.hooks.installation.managed_hooks import HOOK_LINES, find_managed_hooks
from mindsave_git.hooks.installation.problems import list_hook_problems
from mindsave_git.hooks.installation.resources import HOOK_NAMES, parse_recorded_program
from mindsave_git.hooks.installation.scripts import get_script_path, read_script
from mindsave_git.setup.checks import INIT_COMMAND, create_failed_check, create_passed_check
from mindsave_git.setup.probes import can_run_program


def check_git_hooks(repository: Repository) -> list[Check]:
    """The reference-transaction hook has a check only if it is the only hook with a problem."""
    problems = {problem.hook_name: problem for problem in list_hook_problems(repository)}
    if len(problems) > 1:
        problems.pop("reference-transaction", None)
    checks = []
    for hook_name in HOOK_NAMES:
        if hook_name in problems:
            checks.append(create_failed_check(hook_name, problems[hook_name].detail, problems[hook_name].fix))
        elif hook_name in HOOK_LINES:
            checks.append(_check_hook_program(repository, hook_name))
    return checks


def _check_hook_program(repository: Repository, hook_name: str) -> Check:
    """Start the program that the hook names, as the hook does."""
    managed_paths = {hook.name: hook.path for hook in find_managed_hooks(repository)}
    if is_config_hook_active(repository, hook_name):
        detail = "installed in git config"
        program = [parse_recorded_program(read_config_command(repository, hook_name)) or "another program"]
    elif managed_paths:
        detail = f"{managed_paths[hook_name]} runs git mindsave"
        program = ["git", "mindsave"]
    else:
        detail = "installed"
        script = read_script(get_script_path(repository, hook_name))
        assert script
        program = [parse_recorded_program(script.block) or "another program"]
    if not can_run_program(program, repository.base_directory):
        return create_failed_check(hook_name, f"it names {' '.join(program)}, which does not run", INIT_COMMAND)
    return create_passed_check(hook_name, detail)
