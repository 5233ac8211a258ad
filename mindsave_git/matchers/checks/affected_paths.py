"""Resolve the operations of an action to the paths that they affect, using the file system and git."""

import os
import posixpath
import sys
from functools import cached_property
from itertools import islice
lazy import glob
lazy from collections.abc import Iterator
lazy from fnmatch import fnmatchcase

from mindsave_git.analysis.file_operations import has_wildcard, list_file_operations
from mindsave_git.analysis.file_programs import ROOT_PATHSPEC, FileOperation, list_patch_operations
from mindsave_git.util.braces import expand_braces
from mindsave_git.util.platform_paths import convert_to_native_path, convert_to_portable_path
lazy from mindsave_git.errors import MindsaveError
lazy from mindsave_git.matchers.model import CheckedAction
lazy from mindsave_git.util.files import read_file
lazy from mindsave_git.util.globs import is_path_selected
lazy from mindsave_git.util.path_spelling import resolve_relative_spelling

_MAX_GLOB_MATCHES = 5000
_MAX_PATH_LENGTH = 4096
_MAX_PATCH_BYTES = 4 * 2**20
# `$` is what the parser leaves of a substitution such as `$(pwd)`.
_PATH_PREFIXES_BY_VARIABLE = {"$": ".", "$PWD": ".", "$HOME": "~", "$env:USERPROFILE": "~", "%USERPROFILE%": "~"}


class AffectedPath:
    """`actions` has both `create` and `modify` if it is unknown whether the file exists.

    With `includes_descendants`, everything below `path` is affected too. With `is_pattern`, `path` is a shell glob
    that could not be expanded.
    """

    def __init__(self, path: str, actions: list[str], excerpt: str = "") -> None:
        self.path = path
        self.actions = actions
        self.excerpt = excerpt
        self.includes_descendants = False
        self.is_pattern = False


class PathResolver:
    """Resolves only the operations that can have one of `checked_actions`, so git runs only if a check needs it."""

    def __init__(self, action: CheckedAction, checked_actions: set[str]) -> None:
        self._action = action
        self._root = action.root
        self._checked_actions = checked_actions
        self._operations = self._list_operations()

    def list_affected_paths(self) -> Iterator[AffectedPath]:
        for operation in self._operations:
            yield from self._resolve_operation(operation)

    def has_path(self, path: str) -> bool:
        return bool(self._root) and os.path.lexists(self._get_absolute_path(path))

    def _list_operations(self) -> list[FileOperation]:
        analysis = self._action.analysis
        operations = list_file_operations(analysis.commands)
        for access in analysis.file_accesses:
            operations.append(FileOperation(access.action, access.path, "all" if access.action == "delete" else "none"))
        if any(not command.location.line for command in analysis.commands):
            # The operations of the commands include their edits.
            return operations
        accessed_paths = {access.path for access in analysis.file_accesses}
        for edit in analysis.edits:
            # A notebook cell is analyzed as a Python file.
            path = edit.path.removesuffix(".py") if edit.path.endswith(".ipynb.py") else edit.path
            if path not in accessed_paths:
                operations.append(FileOperation("modify" if edit.old_text else "write", path))
        return operations

    def _resolve_operation(self, operation: FileOperation) -> Iterator[AffectedPath]:
        if operation.type == "apply":
            for patch_operation in self._read_patch_operations(operation):
                yield from self._resolve_operation(patch_operation)
            return
        possible_actions = {"create", "modify"} if operation.type in ("write", "create") else {operation.type}
        if possible_actions.isdisjoint(self._checked_actions):
            return
        for path in self._resolve_paths(operation):
            if operation.name_pattern:
                yield from self._resolve_file(operation, posixpath.join(path, operation.name_pattern))
            else:
                yield from self._resolve_file(operation, path)
            for descendant in self._list_descendants(operation, path):
                yield AffectedPath(descendant, self._get_actions(operation, descendant), operation.excerpt)

    def _resolve_paths(self, operation: FileOperation) -> Iterator[str]:
        """Yield each path of `operation` relative to the root, or absolute if it is outside."""
        if "\0" in operation.path + operation.directory or len(operation.path) > _MAX_PATH_LENGTH:
            return
        for operand in expand_braces(operation.path):
            path = self._normalize_path(operand, operation.directory)
            if operation.source_name:
                is_directory = operand.endswith(("/", os.sep)) or operand in (".", "..") or self._is_directory(path)
                yield posixpath.join(path, operation.source_name) if is_directory else path
            else:
                yield from self._expand_glob(path)

    def _normalize_path(self, operand: str, directory: str) -> str:
        if operand.startswith(ROOT_PATHSPEC):
            # The pathspec refers to the repository that contains `directory`.
            is_outside = self._normalize_path(".", directory).startswith(("/", ".."))
            return self._normalize_path(operand.removeprefix(ROOT_PATHSPEC), directory if is_outside else "")
        path = posixpath.normpath(posixpath.join(_expand_prefix(directory), _expand_prefix(operand)))
        if self._root and path.startswith(("/", "..")):
            parent, name = os.path.split(os.path.normpath(self._get_absolute_path(path)))
            path = os.path.join(os.path.realpath(parent), name)
            if os.path.join(path, "").startswith(os.path.join(self._root, "")):
                path = os.path.relpath(path, self._root)
            path = convert_to_portable_path(path)
        if path == ".":
            return ""
        if self._root and sys.platform != "linux":
            # The default file systems of macOS and Windows ignore letter case.
            relative_path = resolve_relative_spelling(self._get_absolute_path(path), self._root)
            if relative_path is not None:
                return relative_path
        return path

    def _get_absolute_path(self, path: str) -> str:
        return os.path.join(self._root, convert_to_native_path(path))

    def _expand_glob(self, path: str) -> list[str]:
        """As in a shell, a glob without matches stays as it is."""
        if not self._root or not has_wildcard(path) or self.has_path(path):
            return [path]
        matches = islice(glob.iglob(convert_to_native_path(path), root_dir=self._root), _MAX_GLOB_MATCHES)
        return [convert_to_portable_path(match) for match in matches] or [path]

    def _is_directory(self, path: str) -> bool:
        return bool(self._root) and os.path.isdir(self._get_absolute_path(path))

    def _resolve_file(self, operation: FileOperation, path: str) -> Iterator[AffectedPath]:
        if operation.type == "create" and self.has_path(path):
            # `mkdir -p` leaves a directory as it is, but a patch that adds a file overwrites it.
            if not self._is_directory(path):
                yield AffectedPath(path, ["modify"], operation.excerpt)
            return
        affected_path = AffectedPath(path, self._get_actions(operation, path), operation.excerpt)
        affected_path.includes_descendants = operation.descendants == "all" and not operation.name_pattern
        affected_path.is_pattern = has_wildcard(path)
        yield affected_path

    def _get_actions(self, operation: FileOperation, path: str) -> list[str]:
        if operation.type != "write":
            return [operation.type]
        if not self._root:
            return ["modify", "create"]
        return ["modify" if self.has_path(path) else "create"]

    def _list_descendants(self, operation: FileOperation, directory: str) -> list[str]:
        """Ignored files are omitted, so a glob for any depth does not prevent the removal of `node_modules`."""
        if operation.descendants == "none" or directory.startswith("/"):
            return []
        if operation.type == "commit":
            paths = [path for status, path in self._statuses if _is_committed(status, operation.descendants)]
            return [path for path in paths if _is_below(path, directory) and not self._is_unstaged(path, operation)]
        if not self._is_directory(directory):
            return []
        pathspec = f":(literal){directory or '.'}"
        paths = self._query_git("ls-files", "-z", "--cached", "--others", "--exclude-standard", "--", pathspec)
        return [path for path in paths if fnmatchcase(posixpath.basename(path), operation.name_pattern or "*")]

    def _is_unstaged(self, path: str, operation: FileOperation) -> bool:
        """Return whether the same script keeps `path` out of the commit `operation`."""
        for other_operation in self._operations:
            if other_operation.type != "unstage":
                continue
            for pathspec in self._resolve_paths(other_operation):
                # A `git reset` without paths does not affect what a later `git add` stages.
                if _is_below(path, pathspec) and (pathspec or operation.descendants == "staged"):
                    return True
        return False

    @cached_property
    def _statuses(self) -> list[tuple[str, str]]:
        """The two status letters and the path of each changed file."""
        options = ["--porcelain", "-z", "--untracked-files=all", "--no-renames", "--ignore-submodules"]
        if any(operation.descendants == "forced" for operation in self._operations):
            options.append("--ignored=matching")
        return [(record[:2], record[3:].rstrip("/")) for record in self._query_git("status", *options)]

    def _query_git(self, *arguments: str) -> list[str]:
        if not self._action.run_git:
            return []
        try:
            return self._action.run_git(*arguments).split("\0")[:-1]
        except MindsaveError as error:
            self._action.report_skipped(f"the files that a command affects could not be listed ({error})")
            return []

    def _read_patch_operations(self, operation: FileOperation) -> Iterator[FileOperation]:
        for path in self._resolve_paths(operation):
            patch_path = self._get_absolute_path(path)
            is_readable = self.has_path(path) and os.path.isfile(patch_path) and os.access(patch_path, os.R_OK)
            if not is_readable or os.path.getsize(patch_path) > _MAX_PATCH_BYTES:
                continue
            for patch_operation in list_patch_operations(read_file(patch_path).decode(errors="replace")):
                patch_operation.directory = operation.directory
                patch_operation.excerpt = operation.excerpt
                yield patch_operation


def _expand_prefix(path: str) -> str:
    first_component, separator, remainder = convert_to_portable_path(path).partition("/")
    if separator:
        first_component = _PATH_PREFIXES_BY_VARIABLE.get(first_component, first_component)
    if first_component == "~":
        first_component = convert_to_portable_path(os.path.expanduser("~"))
    return first_component + separator + remainder


def _is_below(path: str, pathspec: str) -> bool:
    return not pathspec or is_path_selected(path, [f"./{pathspec}"])


def _is_committed(status: str, descendants: str) -> bool:
    """Return whether a file with the letters `status` is among `descendants`. A deletion commits no content."""
    if status == "!!":
        return descendants == "forced"
    if status == "??":
        return descendants in ("unignored", "forced")
    if descendants == "staged":
        return status[0] not in " D"
    return status[1] not in " D"
