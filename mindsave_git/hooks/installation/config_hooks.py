"""The hooks in git config. Git 2.54 and later run them in addition to the hooks directory; older git ignores them."""

import os
lazy import re

from mindsave_git.git.repository import Repository
from mindsave_git.util.files import read_file
lazy from mindsave_git.hooks.installation.resources import HOOK_NAMES, render_template

_NAME_PREFIX = "mindsave-"
# Git appends the hook's arguments to the command.
_FINAL_COMMANDS = {
    "pre-push": "mindsave_input=$(cat)\nrun_mindsave git-hook pre-push",
    "pre-commit": "run_mindsave git-hook pre-commit",
    "reference-transaction": "handle_ref_update",
}
# `git hook list` exits with 1 if there is no hook, with 128 for invalid config, and with 129 before git 2.54.
_LIST_EXIT_CODES = (0, 1, 128, 129)
_PROBE_EVENT = "pre-commit"


def get_config_section(hook_name: str) -> str:
    return f"hook.{_NAME_PREFIX}{hook_name}"


def has_config_hooks(repository: Repository) -> bool:
    """Return whether any of the hooks is in the repository's config file, without starting git."""
    return f'[hook "{_NAME_PREFIX}'.encode() in read_file(os.path.join(repository.common_directory, "config"))


def supports_config_hooks(repository: Repository) -> bool:
    """Return whether the git on PATH lists a hook that is defined in config."""
    options = ("-c", f"hook.probe.event={_PROBE_EVENT}", "-c", "hook.probe.command=true")
    return any(line.endswith("probe") for line in _list_hooks(repository, _PROBE_EVENT, options))


def is_config_hook_active(repository: Repository, hook_name: str) -> bool:
    """Return whether the git on PATH runs the hook. It lists a disabled one with a prefix."""
    return has_config_hooks(repository) and _NAME_PREFIX + hook_name in _list_hooks(repository, hook_name)


def is_config_hook_disabled(repository: Repository, hook_name: str) -> bool:
    return any(line.endswith(f"disabled\t{_NAME_PREFIX}{hook_name}") for line in _list_hooks(repository, hook_name))


def read_config_command(repository: Repository, hook_name: str) -> str:
    return repository.git.query("config", f"{get_config_section(hook_name)}.command")


def install_config_hooks(repository: Repository) -> None:
    for hook_name in HOOK_NAMES:
        section = get_config_section(hook_name)
        # The command comes first, because git fails on an event that has no command.
        repository.config.set_value(f"{section}.command", _build_command(hook_name))
        repository.config.set_value(f"{section}.event", hook_name)


def remove_config_hooks(repository: Repository) -> None:
    if not has_config_hooks(repository):
        return
    for hook_name in HOOK_NAMES:
        repository.git.query("config", "--local", "--remove-section", get_config_section(hook_name))


def _build_command(hook_name: str) -> str:
    functions = render_template("run-mindsave", caller="config")
    if hook_name == "reference-transaction":
        functions += render_template("handle-ref-update", caller="config")
    return re.sub(r"(?m)^(#.*\n|\t+)", "", functions) + _FINAL_COMMANDS[hook_name]


def _list_hooks(repository: Repository, event: str, options: tuple[str, ...] = ()) -> list[str]:
    process = repository.git.start_process(*options, "hook", "list", event, override_config=False)
    return os.fsdecode(process.communicate(exit_codes=_LIST_EXIT_CODES)).splitlines()
