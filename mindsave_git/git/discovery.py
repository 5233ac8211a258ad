"""Ask git for an unusual repository layout, and whether the user may use the repository.

This does not use `GitRunner`: a repository of another user needs a query in every hook, which cannot import GitPython.
"""

import os

from mindsave_git.git.layout import Layout, UnusualLayout, crosses_mount_point, find_candidate_directory, find_layout
from mindsave_git.util.platform_paths import convert_to_native_path
from mindsave_git.util.process import GIT_NOT_FOUND_MESSAGE, describe_process_failure, run_short_command
lazy from mindsave_git.errors import BadInput, GitFailed, UnsafeRepositoryError
lazy from mindsave_git.git.query_cache import QueryCache

_TIMEOUT_SECONDS = 10.0
_LOCATION_VARIABLES = ("GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR")
# The flag is repeated as a delimiter, because a path can contain a newline. Without a working tree, git prints the
# other values and then fails on the last option.
_REV_PARSE_ARGUMENTS = (
    *("rev-parse", "--path-format=absolute"),
    *("--is-bare-repository", "--git-dir"),
    *("--is-bare-repository", "--git-common-dir"),
    *("--is-bare-repository", "--show-toplevel"),
)
_GIT_NO_REPOSITORY_MESSAGE = "not a git repository (or any"
_GIT_OWNERSHIP_MESSAGE = "safe.directory"
_GIT_BARE_REPOSITORY_MESSAGE = "safe.bareRepository"
# Git exits with 128 if there is no working tree, no repository, or one that it refuses.
_EXPECTED_EXIT_CODES = (0, 128)


def query_layout(unusual_layout: UnusualLayout, state_directory_name: str) -> Layout | None:
    """Return the layout that git reports, or None if it finds no repository.

    The result is cached only in a repository that the user owns, because files in any other one are untrusted.
    """
    start_directory = unusual_layout.start_directory
    owned_layout = unusual_layout.owned_layout
    if not owned_layout:
        return _run_discovery(start_directory)
    cache = QueryCache(
        os.path.join(owned_layout.git_directory, state_directory_name),
        os.path.join(owned_layout.common_directory, state_directory_name),
    )
    config_paths = [
        os.path.join(owned_layout.common_directory, "config"),
        os.path.join(owned_layout.git_directory, "config.worktree"),
    ]
    inputs = repr([owned_layout.root, *map(os.environ.get, _LOCATION_VARIABLES)])
    result = cache.get_result("layout", lambda: _query_root(start_directory), config_paths, inputs)
    return Layout(owned_layout.git_directory, owned_layout.common_directory, result["root"])


def _query_root(start_directory: str) -> tuple[dict[str, str | None], list[str]]:
    layout = _run_discovery(start_directory)
    return {"root": layout.root if layout else None}, []


def _run_discovery(start_directory: str) -> Layout | None:
    exit_code, stdout, stderr = _run_rev_parse(start_directory)
    if exit_code in _EXPECTED_EXIT_CODES and stdout:
        return _parse_layout(os.fsdecode(stdout))
    message = stderr.decode(errors="replace").strip().removeprefix("fatal: ")
    if exit_code not in _EXPECTED_EXIT_CODES or not message:
        raise GitFailed(describe_process_failure("git rev-parse", exit_code, message, start_directory))
    if _GIT_OWNERSHIP_MESSAGE in message:
        raise UnsafeRepositoryError(f"git refuses this repository: {message}")
    if _GIT_BARE_REPOSITORY_MESSAGE in message:
        raise UnsafeRepositoryError(
            f"git refuses this repository: {message}. Run the command in a working tree, or set GIT_DIR."
        )
    if _GIT_NO_REPOSITORY_MESSAGE in message and not _has_damaged_git_directory(start_directory):
        return None
    raise BadInput(
        f"git cannot open the repository at {start_directory}: {message}. "
        "Check GIT_DIR, .git and .git/HEAD until `git status` works."
    )


def _run_rev_parse(start_directory: str) -> tuple[int, bytes, bytes]:
    environment = {**os.environ, "LC_ALL": "C", "LANGUAGE": "C"}
    for name in _LOCATION_VARIABLES:
        # These are relative to the working directory of this process, not to `start_directory`.
        path = environment.pop(name, "")
        if path:
            environment[name] = os.path.abspath(path)
    executable = os.environ.get("GIT_PYTHON_GIT_EXECUTABLE", "git")
    command = [executable, "-C", start_directory, *_REV_PARSE_ARGUMENTS]
    try:
        return run_short_command(command, environment, _TIMEOUT_SECONDS)
    except FileNotFoundError:
        raise GitFailed(GIT_NOT_FOUND_MESSAGE) from None
    except TimeoutError:
        raise GitFailed(
            f"git rev-parse timed out after {_TIMEOUT_SECONDS:g} s. Check that `git status` works in {start_directory}."
        ) from None


def _parse_layout(output: str) -> Layout:
    bare_flag, _, paths = output.partition("\n")
    git_directory, common_directory, root_line = paths.split(f"\n{bare_flag}\n", 2)
    # Git for Windows prints slashes, and paths are compared with those of `os.path`.
    git_directory = convert_to_native_path(git_directory)
    common_directory = convert_to_native_path(common_directory)
    root = convert_to_native_path(root_line.removesuffix("\n"))
    if root and os.path.isdir(root):
        return Layout(git_directory, common_directory, root)
    if bare_flag == "false" and os.path.basename(git_directory) == ".git":
        # Git reports no working tree from inside `.git`, but the project's rules must still apply to its files.
        parent_layout = find_layout(os.path.dirname(git_directory))
        if isinstance(parent_layout, Layout) and parent_layout.git_directory == git_directory:
            return parent_layout
    return Layout(git_directory, common_directory, None)


def _has_damaged_git_directory(start_directory: str) -> bool:
    """Return whether git's search passed a `.git` with a HEAD file.

    Reporting no repository there would disable the project's rules, and send its entries to the global store.
    """
    directory = find_candidate_directory(start_directory)
    if not directory or crosses_mount_point(start_directory, directory):
        return False
    return os.path.lexists(os.path.join(directory, ".git", "HEAD"))
