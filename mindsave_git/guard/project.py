"""Facts about the project that a check needs: file contents, local modules and declared dependencies."""

import os
from functools import cached_property

from mindsave_git.storage.context import Context
from mindsave_git.util.files import read_file
lazy from mindsave_git.analysis.edits import list_declared_packages
lazy from mindsave_git.analysis.manifests import PATHSPECS
lazy from mindsave_git.entries.types import Failure
lazy from mindsave_git.git.worktree import list_files
lazy from mindsave_git.matchers.package import get_package_keys, get_rejected_package_keys

MAX_FILE_BYTES = 4 * 2**20

_MAX_MANIFESTS = 200
_SOURCE_DIRECTORIES = ("", "src", "lib")


def read_project_file(context: Context, path: str) -> str:
    """Return the text of `path`, relative to the root, or an empty string if it is missing or over 4 MiB."""
    absolute_path = os.path.join(context.root, path)
    if "\0" in absolute_path or not os.path.isfile(absolute_path) or os.path.getsize(absolute_path) > MAX_FILE_BYTES:
        return ""
    return read_file(absolute_path).decode(errors="replace")


def is_local_module(root: str, importing_path: str, module_name: str, import_line: str) -> bool:
    """Return whether `module_name` resolves to a file of the project, and not to a package with the same name."""
    directories = list(_SOURCE_DIRECTORIES)
    importing_directory = os.path.dirname(importing_path)
    # Inside a Python package, an absolute import never resolves to a sibling file.
    if not os.path.exists(os.path.join(root, importing_directory, "__init__.py")):
        directories.append(importing_directory)
    for directory in directories:
        for file_name in _list_module_files(importing_path, module_name, import_line):
            module_path = os.path.join(directory, file_name)
            if module_path != importing_path and os.path.exists(os.path.join(root, module_path)):
                return True
    return False


def _list_module_files(importing_path: str, module_name: str, import_line: str) -> list[str]:
    """An `importing_path` that ends in a slash is the directory of a command with inline Python."""
    if importing_path.endswith((".py", "/")):
        return [f"{module_name}.py", f"{module_name}/__init__.py"]
    file_names = [f"{module_name}.rs", f"{module_name}/mod.rs", f"{module_name}.rb"]
    if f"{module_name}/" in import_line and "@" not in import_line:
        # An import such as `redux/store` may name a directory of the project.
        file_names.append(module_name)
    return file_names


class ProjectDependencies:
    """The packages that the manifests declared before the action. Listing them starts git, so it is deferred."""

    def __init__(self, context: Context, old_texts: dict[str, str]) -> None:
        self._context = context
        self._old_texts = old_texts

    def has_package(self, package: str) -> bool:
        return not self._package_keys.isdisjoint(get_package_keys(package))

    def has_package_of(self, failure: Failure) -> bool:
        return not self._package_keys.isdisjoint(get_rejected_package_keys(failure))

    @cached_property
    def _package_keys(self) -> set[str]:
        repository = self._context.repository
        package_keys: set[str] = set()
        if not repository or not repository.root:
            return package_keys
        for path in list_files(repository, *PATHSPECS, include_untracked=True)[:_MAX_MANIFESTS]:
            text = self._old_texts[path] if path in self._old_texts else read_project_file(self._context, path)
            for package in list_declared_packages(path, text):
                package_keys |= get_package_keys(package)
        return package_keys
