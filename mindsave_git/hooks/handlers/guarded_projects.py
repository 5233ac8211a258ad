"""Run a check in each repository whose rules apply to a hook event.

An agent can change to a submodule, a nested repository or a directory outside its project, and still edit the project.
"""

import os
lazy from collections.abc import Callable

from mindsave_git.git.repository import Repository, find_repository
from mindsave_git.util.platform_paths import convert_to_native_path
lazy from mindsave_git.analysis.analyze import list_command_directories
lazy from mindsave_git.analysis.model import MAX_COMMAND_LENGTH
lazy from mindsave_git.analysis.shell import ShellSyntaxError
lazy from mindsave_git.clients.event import HookEvent
lazy from mindsave_git.entries.results import Finding
lazy from mindsave_git.errors import BadInput
lazy from mindsave_git.operation import run_check
lazy from mindsave_git.storage.context import Context
lazy from mindsave_git.storage.store import has_state
lazy from mindsave_git.storage.store_set import StoreSet
lazy from mindsave_git.util.files import read_file

type GuardCheck = Callable[[StoreSet], list[Finding]]

# A command without one of these stays in its working tree, so it is not parsed for directories.
_DIRECTORY_CHANGE_MARKERS = (
    "/",
    os.sep,
    "..",
    "cd ",
    "pushd ",
    "-Location ",
    " -C",
    "--prefix",
    "dir",
    "--cwd",
    "--project",
)


def check_guarded_projects(stores: StoreSet, event: HookEvent, check: GuardCheck) -> list[Finding]:
    """Run `check` on `stores` and on the stores of every other repository that `event` concerns."""
    context = stores.context
    other_repositories = list_other_repositories(event, context.repository)
    findings = []
    # An enclosing project applies the global rules too, and it may hide some of them.
    is_enclosed = any(repository.get_relative_path(context.cwd) is not None for repository in other_repositories)
    if not is_enclosed or stores.has_state():
        findings = check(stores)
    for repository in other_repositories:
        findings += _check_in_repository(context, repository, check)
    # Messages show the first finding of each failure.
    return sorted(findings, key=lambda finding: finding["level"] != "block")


def _check_in_repository(context: Context, repository: Repository, check: GuardCheck) -> list[Finding]:
    stores = StoreSet(
        context.cwd, repository=repository, agent=context.agent, session_id=context.session_id, low_latency=True
    )
    stores.context.notices = context.notices
    stores.context.is_duplicate_event = context.is_duplicate_event
    return run_check(stores, check)


def list_other_repositories(event: HookEvent, cwd_repository: Repository | None) -> list[Repository]:
    """Return the repositories with state, other than `cwd_repository`, that the client has open or the tool acts in."""
    directories = event.project_directories + _list_shell_directories(event)
    tool = event.tool
    for path in dict.fromkeys([*tool.paths, *tool.read_paths, *tool.deleted_paths, *tool.written_paths]):
        if "\0" not in path:
            directories.append(os.path.dirname(os.path.join(event.cwd, os.path.expanduser(path))))
    repositories = _list_superprojects(cwd_repository)
    for directory in dict.fromkeys(directories):
        repository = None if directory == event.cwd else _find_usable_repository(find_existing_ancestor(directory))
        if repository:
            repositories += [repository, *_list_superprojects(repository)]
    repositories_by_directory = {repository.git_directory: repository for repository in repositories}
    if cwd_repository:
        repositories_by_directory.pop(cwd_repository.git_directory, None)
    return [repository for repository in repositories_by_directory.values() if has_state(repository)]


def _list_shell_directories(event: HookEvent) -> list[str]:
    """Return the absolute directories in which the event's shell command acts. The check reports an unparsable one."""
    command = event.tool.shell_script
    if len(command) > MAX_COMMAND_LENGTH or not any(marker in command for marker in _DIRECTORY_CHANGE_MARKERS):
        return []
    try:
        directories = list_command_directories(command, cwd="")
    except ShellSyntaxError:
        return []
    directories = [convert_to_native_path(directory) for directory in directories]
    paths = [os.path.join(event.cwd, os.path.expanduser(path)) for path in directories if "\0" not in path]
    return [os.path.normpath(path) for path in paths]


def _find_usable_repository(directory: str) -> Repository | None:
    """A repository that git refuses must not prevent the checks in the others."""
    try:
        return find_repository(directory)
    except BadInput:
        return None


def find_existing_ancestor(directory: str) -> str:
    """A tool can create the parent directories of the file that it writes."""
    directory = os.path.realpath(directory)
    while not os.path.isdir(directory) and directory != os.path.dirname(directory):
        directory = os.path.dirname(directory)
    return directory


def _list_superprojects(repository: Repository | None) -> list[Repository]:
    """Return the enclosing repositories in which `repository` is a submodule, innermost first."""
    if not repository or not repository.root:
        return []
    is_declared = _is_declared_submodule(repository.root)
    if not is_declared and os.path.isdir(os.path.join(repository.root, ".git")):
        return []
    superproject = _find_usable_repository(os.path.dirname(repository.root))
    if not superproject:
        return []
    if not is_declared and not repository.git_directory.startswith(os.path.join(superproject.git_directory, "modules")):
        return []
    return [superproject, *_list_superprojects(superproject)]


def _is_declared_submodule(root: str) -> bool:
    """Return whether a `.gitmodules` above `root` lists it. `git submodule add` keeps an existing clone's `.git`."""
    directory = root
    while directory != os.path.dirname(directory):
        directory = os.path.dirname(directory)
        gitmodules_path = os.path.join(directory, ".gitmodules")
        if os.path.isfile(gitmodules_path) and os.access(gitmodules_path, os.R_OK):
            return os.path.relpath(root, directory).replace(os.sep, "/") in _list_submodule_paths(gitmodules_path)
    return False


def _list_submodule_paths(gitmodules_path: str) -> list[str]:
    paths = []
    for line in os.fsdecode(read_file(gitmodules_path)).splitlines():
        key, _, value = line.partition("=")
        if key.strip() == "path":
            paths.append(value.strip().strip('"'))
    return paths
