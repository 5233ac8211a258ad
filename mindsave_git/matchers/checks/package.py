"""The `package` check: a package, some of its versions or modules, or any new dependency."""

import re
lazy from collections.abc import Iterator

from mindsave_git.analysis.model import PackageReference
from mindsave_git.matchers.action_keys import ANY_EDIT, ANY_PACKAGE, build_package_key, build_word_key
from mindsave_git.matchers.model import CheckedAction, RuleMatch
from mindsave_git.matchers.package import get_name_keys, get_package_keys, index_package_references
from mindsave_git.matchers.terms import WILDCARD, select_index_token
lazy from mindsave_git.analysis.dependencies import Dependency
lazy from mindsave_git.analysis.model import ReferenceVerb
lazy from mindsave_git.entries.types import Check
lazy from mindsave_git.errors import BadInput
lazy from mindsave_git.matchers.dependency_changes import DependencyChanges
lazy from mindsave_git.matchers.package import ReferenceIndex, normalize_package_name
lazy from mindsave_git.matchers.versions import parse_range, resolves_into_range
lazy from mindsave_git.matchers.wildcards import matches_wildcard
lazy from mindsave_git.util.text import truncate_to_line

_VERSION_START_PATTERN = r"(?<=[^@\s])@|[<>=^]|(?<=.)[~!]"
_MODULE_SEPARATORS = ("/", ".", ":")
_EVERYDAY_PROGRAMS = ("ls", "pwd", "git")
_MAX_QUOTED_LENGTH = 80


class _PackagePattern:
    """The text of a check or of an `unless` item. `version_range` is "" for all versions."""

    def __init__(self, text: str) -> None:
        version_start = re.search(_VERSION_START_PATTERN, text)
        name_length = version_start.start() if version_start else len(text)
        self.name = text[:name_length].strip().lower()
        self.version_range = text[name_length:].removeprefix("@").strip()
        if self.version_range == WILDCARD:
            self.version_range = ""
        self.has_wildcard = WILDCARD in self.name
        self.is_any_dependency = self.has_wildcard and not self.name.strip(WILDCARD)
        self.is_module_path = any(separator in self.name for separator in _MODULE_SEPARATORS)
        self.keys = set() if self.has_wildcard else get_name_keys(text[:name_length])

    def matches_package(self, package: str) -> bool:
        if self.has_wildcard:
            return matches_wildcard(self.name.replace("_", "-"), package.lower().replace("_", "-"))
        return not self.keys.isdisjoint(get_package_keys(package))

    def matches_dependency(self, dependency: Dependency) -> bool:
        return any(map(self.matches_package, [dependency.name, *dependency.packages]))

    def matches_module(self, module_path: str) -> bool:
        """Return whether `module_path` is this module or is inside it."""
        module_path = module_path.lower()
        if self.name.startswith("node:") and ":" not in module_path:
            module_path = f"node:{module_path}"
        return any(matches_wildcard(self.name + suffix, module_path) for suffix in ("", "/*", ".*"))


def list_keys(check: Check) -> set[str]:
    pattern = _PackagePattern(check["package"])
    if pattern.is_any_dependency:
        # A package of the `@types` scope has no package reference.
        return {ANY_PACKAGE, build_word_key("types")}
    check_keys = set(map(build_package_key, pattern.keys))
    if pattern.has_wildcard or pattern.is_module_path or pattern.version_range:
        token = select_index_token(pattern.name.removeprefix("node:"))
        check_keys |= {build_word_key(token)} if token else {ANY_PACKAGE, ANY_EDIT}
    if pattern.version_range:
        # A version can be changed on a line that names an alias of the package.
        check_keys.update(map(build_word_key, pattern.keys))
    return check_keys


def find_matches(checks: list[Check], action: CheckedAction) -> Iterator[RuleMatch]:
    matcher = _PackageMatcher(action)
    for check in checks:
        for reference in matcher.find_references(check):
            evidence = f"{reference.verb} {reference.package}"
            yield RuleMatch(reference.location, reference, check=check, evidence=evidence)


def validate_check(check: Check) -> None:
    problem = _describe_problem(check)
    if problem:
        raise BadInput(
            f"the package check '{truncate_to_line(check['package'], _MAX_QUOTED_LENGTH)}' {problem}. "
            "Give a package such as 'moment', '@mui/*' or 'vue@>=3', or '*' for any new one. Nothing was changed."
        )


def _describe_problem(check: Check) -> str:
    pattern = _PackagePattern(check["package"])
    if not pattern.keys and not pattern.has_wildcard:
        return "has no package name"
    if pattern.version_range and not parse_range(pattern.version_range):
        return "has an invalid version range"
    if not pattern.is_any_dependency and not pattern.version_range:
        for program in _EVERYDAY_PROGRAMS:
            if pattern.matches_package(program):
                return f"matches the everyday command `{program}`"
    for exception in map(_PackagePattern, check.get("unless", [])):
        if exception.version_range:
            return "has a version in `unless`; state the rejected versions in `package` instead"
        if exception.is_any_dependency or exception.name == pattern.name:
            return "has an `unless` item that allows every match"
    return ""


class _PackageMatcher:
    def __init__(self, action: CheckedAction) -> None:
        self._action = action
        self._references = action.analysis.package_references
        self._references_by_key: ReferenceIndex = index_package_references(self._references)
        self._cached_changes: DependencyChanges | None = None

    @property
    def _changes(self) -> DependencyChanges:
        if self._cached_changes is None:
            self._cached_changes = DependencyChanges(self._action)
        return self._cached_changes

    def find_references(self, check: Check) -> list[PackageReference]:
        pattern = _PackagePattern(check["package"])
        exceptions = [_PackagePattern(text) for text in check.get("unless", [])]
        if pattern.is_any_dependency:
            return self._find_new_dependencies(exceptions)
        if pattern.version_range:
            return self._find_rejected_versions(pattern, exceptions)
        references = self._find_named_references(pattern)
        if pattern.is_module_path:
            references += self._find_module_imports(pattern, references)
        return [reference for reference in references if not _is_exempt(reference, exceptions)]

    def _find_named_references(self, pattern: _PackagePattern) -> list[PackageReference]:
        references = []
        if pattern.has_wildcard:
            references = [reference for reference in self._references if pattern.matches_package(reference.package)]
        for key in sorted(pattern.keys):
            references += self._references_by_key.get(key, [])
        return [reference for reference in dict.fromkeys(references) if not _runs_everyday_program(reference)]

    def _find_module_imports(
        self, pattern: _PackagePattern, known_references: list[PackageReference]
    ) -> list[PackageReference]:
        if not self._action.analysis.edits:
            return []
        known_lines = {(reference.location.path, reference.location.line) for reference in known_references}
        references = []
        for module_path, location in self._changes.added_imports:
            if pattern.matches_module(module_path) and (location.path, location.line) not in known_lines:
                references.append(PackageReference(module_path, "imports", location))
        return references

    def _find_new_dependencies(self, exceptions: list[_PackagePattern]) -> list[PackageReference]:
        def is_new(dependency: Dependency) -> bool:
            if not dependency.is_third_party or _is_exempt_dependency(dependency, exceptions):
                return False
            return not self._changes.list_existing_declarations(dependency)

        installed_dependencies = filter(is_new, self._changes.installed_dependencies)
        declared_dependencies = filter(is_new, self._changes.find_added_declarations(lambda dependency: True))
        return _build_references(installed_dependencies, "installs") + _build_references(
            declared_dependencies, "depends on"
        )

    def _find_rejected_versions(
        self, pattern: _PackagePattern, exceptions: list[_PackagePattern]
    ) -> list[PackageReference]:
        rejected_intervals = parse_range(pattern.version_range)

        def has_rejected_version(dependency: Dependency) -> bool:
            # A binding such as `vue-router` has version numbers of its own, so affixes are not removed.
            names = [dependency.name, *dependency.packages] if dependency.name[:1] != "@" else [dependency.name]
            is_named = any(normalize_package_name(name.lower()) in pattern.keys for name in names)
            if not is_named and not (pattern.has_wildcard and pattern.matches_dependency(dependency)):
                return False
            is_exempt = _is_exempt_dependency(dependency, exceptions)
            return not is_exempt and resolves_into_range(dependency.version, rejected_intervals)

        def installs_rejected_version(dependency: Dependency) -> bool:
            if not has_rejected_version(dependency):
                return False
            # An install without a version keeps the version that the project declares.
            return bool(dependency.version) or not self._changes.list_existing_declarations(dependency)

        installed_dependencies = filter(installs_rejected_version, self._changes.installed_dependencies)
        references = _build_references(installed_dependencies, "installs")
        return references + _build_references(self._changes.find_added_declarations(has_rejected_version), "depends on")


def _build_references(dependencies: Iterator[Dependency], verb: ReferenceVerb) -> list[PackageReference]:
    return [PackageReference(dependency.name, verb, dependency.location) for dependency in dependencies]


def _runs_everyday_program(reference: PackageReference) -> bool:
    return reference.verb == "runs" and reference.package in _EVERYDAY_PROGRAMS


def _is_exempt_dependency(dependency: Dependency, exceptions: list[_PackagePattern]) -> bool:
    return any(exception.matches_dependency(dependency) for exception in exceptions)


def _is_exempt(reference: PackageReference, exceptions: list[_PackagePattern]) -> bool:
    """`reference.package` can be only the scope or the root of a module path, whose remainder is in the excerpt."""
    for exception in exceptions:
        if exception.matches_package(reference.package) or exception.matches_module(reference.package):
            return True
        is_submodule = exception.is_module_path and exception.name.lstrip("@").startswith(reference.package.lower())
        if is_submodule and exception.name.rstrip(WILDCARD) in reference.location.excerpt.lower():
            return True
    return False
