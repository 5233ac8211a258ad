"""Compare the dependencies and imports of an action with those that the project already has."""

import os
from collections import Counter
from functools import cached_property
lazy from collections.abc import Callable, Iterator

from mindsave_git.matchers.package import normalize_package_name
lazy from mindsave_git.analysis.dependencies import Dependency, list_installed_dependencies, list_manifest_dependencies
lazy from mindsave_git.analysis.edits import is_source_file
lazy from mindsave_git.analysis.imports import find_module_paths
lazy from mindsave_git.analysis.manifests import PATHSPECS, is_manifest
lazy from mindsave_git.analysis.model import FileEdit, SourceLocation
lazy from mindsave_git.analysis.source_file import SourceFile
lazy from mindsave_git.matchers.model import CheckedAction
lazy from mindsave_git.matchers.project_files import read_text_file

_MAX_MANIFEST_COUNT = 200


class DependencyChanges:
    """Each part is computed on first use, because most checks need none."""

    def __init__(self, action: CheckedAction) -> None:
        self._action = action
        self._analysis = action.analysis

    @cached_property
    def installed_dependencies(self) -> list[Dependency]:
        dependencies = []
        for command in [*self._analysis.commands, *self._analysis.script_commands]:
            dependencies += list_installed_dependencies(command)
        return dependencies

    def find_added_declarations(self, is_selected: Callable[[Dependency], bool]) -> Iterator[Dependency]:
        """Yield the selected dependencies of the edited manifests that had no selected declaration before."""
        old_dependencies, new_dependencies = self._manifest_dependencies
        old_names = {_normalize_name(dependency) for dependency in old_dependencies if is_selected(dependency)}
        for dependency in new_dependencies:
            if is_selected(dependency) and _normalize_name(dependency) not in old_names:
                yield dependency

    def list_existing_declarations(self, dependency: Dependency) -> list[Dependency]:
        """Return the declarations of `dependency` before the action. The first call starts git."""
        return self._declarations_by_name.get(_normalize_name(dependency), [])

    @cached_property
    def added_imports(self) -> list[tuple[str, SourceLocation]]:
        """The path and location of each import of a module that the edits import more often than before."""
        old_counts: Counter[str] = Counter()
        new_imports = []
        for edit in self._analysis.edits:
            if is_source_file(edit.path):
                old_counts.update(module_path for module_path, _ in _list_imports(edit.path, edit.old_text))
                new_imports += _list_imports(edit.path, edit.new_text)
        added_counts = Counter(module_path for module_path, _ in new_imports) - old_counts
        return [(module_path, location) for module_path, location in new_imports if module_path in added_counts]

    @cached_property
    def _manifest_edits(self) -> list[FileEdit]:
        return [edit for edit in self._analysis.edits if is_manifest(edit.path)]

    @cached_property
    def _manifest_dependencies(self) -> tuple[list[Dependency], list[Dependency]]:
        old_dependencies = []
        new_dependencies = []
        for edit in self._manifest_edits:
            old_dependencies += list_manifest_dependencies(edit.path, edit.old_text)
            new_dependencies += list_manifest_dependencies(edit.path, edit.new_text)
        return old_dependencies, new_dependencies

    @cached_property
    def _declarations_by_name(self) -> dict[str, list[Dependency]]:
        dependencies = self._manifest_dependencies[0].copy()
        edited_paths = {edit.path for edit in self._manifest_edits}
        for path in self._list_manifest_paths():
            if path not in edited_paths:
                dependencies += list_manifest_dependencies(path, read_text_file(os.path.join(self._action.root, path)))
        declarations_by_name: dict[str, list[Dependency]] = {}
        for dependency in dependencies:
            declarations_by_name.setdefault(_normalize_name(dependency), []).append(dependency)
        return declarations_by_name

    def _list_manifest_paths(self) -> list[str]:
        if not self._action.root or self._action.run_git is None:
            return []
        output = self._action.run_git("ls-files", "-z", "--cached", "--others", "--exclude-standard", "--", *PATHSPECS)
        paths = [path for path in output.split("\0") if path and "node_modules/" not in path]
        return paths[:_MAX_MANIFEST_COUNT]


def _normalize_name(dependency: Dependency) -> str:
    return normalize_package_name(dependency.name.lower())


def _list_imports(path: str, text: str) -> list[tuple[str, SourceLocation]]:
    file = SourceFile(path, text)
    module_paths = find_module_paths(file.language, file.masked_source)
    return [(module_path, file.locate_offset(offset)) for module_path, offset in module_paths]
