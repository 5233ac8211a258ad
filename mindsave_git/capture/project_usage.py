"""Compare a check with the existing files of the project, within fixed limits."""

import os
from functools import cached_property, lru_cache
lazy from collections.abc import Sequence

from mindsave_git.matchers.checks.ast_grep.languages import EXTENSIONS_BY_LANGUAGE, list_check_languages
from mindsave_git.matchers.checks.dispatch import expand_check, find_check_matches
from mindsave_git.util.globs import is_path_selected, list_included_globs
lazy from mindsave_git.analysis.model import ActionAnalysis, FileEdit
lazy from mindsave_git.capture.compiler.project_facts import ProjectFacts
lazy from mindsave_git.entries.types import Check
lazy from mindsave_git.matchers.checks.ast_grep.literals import list_required_clauses
lazy from mindsave_git.matchers.model import CheckedAction
lazy from mindsave_git.util.files import read_file

COMMON_LINE_COUNT = 5
# A project with fewer source files is too new to show which languages it will have.
MIN_SOURCE_FILE_COUNT = 20
MAX_READ_FILE_COUNT = 2000
MAX_READ_BYTES = 8 * 2**20
MAX_FILE_BYTES = 2**16
MAX_SCANNED_FILES_PER_CHECK = 8
MAX_SCANNED_FILE_COUNT = 160

_SOURCE_EXTENSIONS = frozenset().union(*EXTENSIONS_BY_LANGUAGE.values())


class ProjectUsage:
    def __init__(self, project: ProjectFacts) -> None:
        self._project = project
        self._scanned_file_count = 0

    def has_files_for(self, check: Check) -> bool:
        """Return False if `check` applies only to languages that the project does not have."""
        if len(self._source_paths) < MIN_SOURCE_FILE_COUNT:
            return True
        definitions = expand_check({"builtin": check["builtin"]}) if "builtin" in check else [check]
        return any(map(self._has_language, definitions))

    def is_common(self, check: Check, rule_paths: Sequence[str]) -> bool:
        """Return whether a `text`, `code` or `package` check matches `COMMON_LINE_COUNT` lines in `rule_paths`."""
        if self._scanned_file_count >= MAX_SCANNED_FILE_COUNT:
            return False
        analysis = ActionAnalysis()
        analysis.edits = self._list_candidate_files(check, rule_paths)
        self._scanned_file_count += len(analysis.edits)
        if "package" in check:
            return len(analysis.edits) >= COMMON_LINE_COUNT
        skip_reasons: list[str] = []
        matches = find_check_matches([check], CheckedAction(analysis, skip_reasons.append))
        return len({(match.location.path, match.location.line) for match in matches}) >= COMMON_LINE_COUNT

    def _has_language(self, check: Check) -> bool:
        extensions = _list_check_extensions(check)
        return not extensions or not extensions.isdisjoint(self._extensions)

    def _list_candidate_files(self, check: Check, rule_paths: Sequence[str]) -> list[FileEdit]:
        """Return an edit that creates each of the first files with the literals that `check` requires."""
        clauses = [[check.get("text") or check.get("package", "")]]
        if "code" in check:
            rule = {"pattern": check["code"]} if isinstance(check["code"], str) else check["code"]
            clauses = list_required_clauses(rule, list_check_languages(check)[0])
        extensions = _list_check_extensions(check)
        glob_lists = [globs for globs in (list(rule_paths), check.get("paths", [])) if globs]
        edits = []
        for path, text in self._texts_by_path.items():
            if extensions and _get_extension(path) not in extensions:
                continue
            has_literals = all(any(literal in text for literal in clause) for clause in clauses)
            if has_literals and all(is_path_selected(path, globs) for globs in glob_lists):
                edits.append(FileEdit(path, "", text))
                if len(edits) == MAX_SCANNED_FILES_PER_CHECK:
                    break
        return edits

    @cached_property
    def _source_paths(self) -> list[str]:
        return [path for path in self._project.file_paths if _get_extension(path) in _SOURCE_EXTENSIONS]

    @cached_property
    def _extensions(self) -> set[str]:
        return set(map(_get_extension, self._source_paths))

    @cached_property
    def _texts_by_path(self) -> dict[str, str]:
        """The text of source and TOML files. Those of a large project are sampled evenly across its directories."""
        paths = self._source_paths + [path for path in self._project.file_paths if path.endswith(".toml")]
        texts_by_path = {}
        total_bytes = 0
        for path in paths[:: len(paths) // MAX_READ_FILE_COUNT + 1]:
            content = _read_regular_file(os.path.join(self._project.root, path))
            texts_by_path[path] = content.decode("utf-8-sig", errors="replace")
            total_bytes += len(content)
            if total_bytes > MAX_READ_BYTES:
                break
        return texts_by_path


@lru_cache(maxsize=1)
def load_project_usage(project: ProjectFacts) -> ProjectUsage:
    """Return one instance for all rules that are compiled with `project`, so that they share its files and limits."""
    return ProjectUsage(project)


def _list_check_extensions(check: Check) -> set[str]:
    """Return the source extensions to which the languages or the globs of `check` restrict it, if they do."""
    extensions: set[str] = set()
    for language in list_check_languages(check):
        extensions.update(EXTENSIONS_BY_LANGUAGE[language])
    glob_extensions = set(map(_get_extension, list_included_globs(check.get("paths", []))))
    if not extensions and glob_extensions <= _SOURCE_EXTENSIONS:
        return glob_extensions
    return extensions


def _get_extension(path: str) -> str:
    return path.rpartition(".")[2].lower()


def _read_regular_file(path: str) -> bytes:
    """Return no bytes for a link, an unreadable file or a file of more than `MAX_FILE_BYTES`."""
    if os.path.islink(path) or not os.path.isfile(path) or not os.access(path, os.R_OK):
        return b""
    return read_file(path) if os.path.getsize(path) <= MAX_FILE_BYTES else b""
