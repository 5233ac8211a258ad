"""Record the package references and the code that file edits add. Unchanged and moved lines are ignored."""

from collections import Counter

from mindsave_git.analysis.embedded_scripts import find_embedded_scripts
from mindsave_git.analysis.imports import find_imports
from mindsave_git.analysis.languages import DEFAULT_LANGUAGE, detect_language
from mindsave_git.analysis.manifests import find_dependencies, is_manifest
from mindsave_git.analysis.model import ActionAnalysis, FileEdit, PackageReference, SourceLocation, TextSpan
from mindsave_git.analysis.source_file import SHELL_SCRIPT_EXTENSIONS, SourceFile
lazy from mindsave_git.analysis.commands import record_embedded_script

_DOCUMENTATION_SUFFIXES = tuple(".md .mdx .mdc .markdown .rst .txt .adoc .org .tex".split())
_NON_CODE_SUFFIXES = (*_DOCUMENTATION_SUFFIXES, ".po", ".csv", ".log", ".jsonl")
_GENERATED_SUFFIXES = tuple(".lock -lock.json -lock.yaml .sum .map .snap .min.js .min.css .diff .patch".split())
_NON_CODE_NAMES = {"readme", "license", "changelog", "changes", "notice", "notes", "todo", "authors", "commit_editmsg"}


class _FileChange:
    """Both versions of an edited file, and the lines that occur more often in one of them."""

    def __init__(self, edit: FileEdit) -> None:
        self.old_file = SourceFile(edit.path, edit.old_text)
        self.new_file = SourceFile(edit.path, edit.new_text)
        old_line_counts = Counter(self.old_file.lines)
        new_line_counts = Counter(self.new_file.lines)
        self.removed_line_counts = old_line_counts - new_line_counts
        self.added_lines = set(new_line_counts - old_line_counts) - {""}


def record_edits(edits: list[FileEdit], analysis: ActionAnalysis, depth: int) -> None:
    """Add the effects of `edits` to `analysis`. `depth` is the nesting depth of the script that makes the edits."""
    analysis.edits += edits
    changes = [_FileChange(edit) for edit in edits if _is_code_file(edit.path) and "\0" not in edit.new_text]
    removed_lines: set[str] = set()
    for change in changes:
        removed_lines.update(change.removed_line_counts)
    for change in changes:
        analysis.old_texts.setdefault(change.old_file.path, change.old_file.text)
        # A line that any of the edits removes was moved, not added.
        added_lines = change.added_lines - removed_lines
        if added_lines:
            _record_added_lines(change, added_lines, analysis, depth)


def list_declared_packages(path: str, text: str) -> list[str]:
    """Return the distinct packages that the manifest at `path` depends on, imports or uses in its scripts."""
    analysis = _analyze_file(SourceFile(path, text), depth=0)
    packages = [reference.package for reference in analysis.package_references]
    return list(dict.fromkeys(packages))


def is_source_file(path: str) -> bool:
    """Return whether `path` names a manifest, a script or code in a known language, and so should not be binary."""
    if not _is_code_file(path):
        return False
    return is_manifest(path) or path.endswith(SHELL_SCRIPT_EXTENSIONS) or detect_language(path) is not DEFAULT_LANGUAGE


def is_documentation_file(path: str) -> bool:
    file_name = path.rpartition("/")[2].lower()
    if file_name in _NON_CODE_NAMES or file_name.endswith(_DOCUMENTATION_SUFFIXES):
        return file_name != "cmakelists.txt" and not is_manifest(path)
    return False


def _is_code_file(path: str) -> bool:
    """Return False for documentation, data, generated files and ignore files."""
    file_name = path.rpartition("/")[2].lower()
    is_ignore_file = file_name.startswith(".") and file_name.endswith("ignore")
    if is_ignore_file or file_name in _NON_CODE_NAMES or file_name.endswith(_NON_CODE_SUFFIXES + _GENERATED_SUFFIXES):
        # `requirements.txt` has the suffix of a text file.
        return is_manifest(path)
    return True


def _record_added_lines(change: _FileChange, added_lines: set[str], analysis: ActionAnalysis, depth: int) -> None:
    old_analysis = _analyze_file(change.old_file, depth)
    new_analysis = _analyze_file(change.new_file, depth)
    # A package whose reference count does not increase was already in use, even if its line changed.
    added_packages = _count_packages(new_analysis) - _count_packages(old_analysis)
    for reference in new_analysis.package_references:
        if reference.package in added_packages and reference.location.excerpt in added_lines:
            analysis.package_references.append(reference)
    old_command_words = {tuple(command.words) for command in old_analysis.commands}
    moved_lines = change.added_lines - added_lines
    for command in new_analysis.commands:
        if tuple(command.words) not in old_command_words and command.location.excerpt not in moved_lines:
            analysis.script_commands.append(command)
    if change.new_file.is_shell_script:
        for span in new_analysis.text_spans:
            if span.locations[0].excerpt in added_lines:
                analysis.text_spans.append(span)
    else:
        analysis.text_spans.append(_build_added_code_span(change, added_lines))


def _count_packages(analysis: ActionAnalysis) -> Counter[str]:
    return Counter(reference.package for reference in analysis.package_references)


def _build_added_code_span(change: _FileChange, added_lines: set[str]) -> TextSpan:
    locations = []
    for line_number, line in enumerate(change.new_file.lines, start=1):
        if line in added_lines:
            locations.append(SourceLocation(change.new_file.path, line_number, line))
    added_text = "\n".join(location.excerpt for location in locations)
    removed_text = "\n".join(change.removed_line_counts.elements())
    return TextSpan(added_text, locations, removed_text=removed_text)


def _analyze_file(file: SourceFile, depth: int) -> ActionAnalysis:
    """Return all imports, dependencies and commands in one version of a file."""
    analysis = ActionAnalysis()
    if not file.text:
        return analysis
    for package, offset in find_imports(file.language, file.masked_source):
        analysis.package_references.append(PackageReference(package, "imports", file.locate_offset(offset)))
    for package, offset in find_dependencies(file.path, file.masked_source.without_comments):
        analysis.package_references.append(PackageReference(package, "depends on", file.locate_offset(offset)))
    for script, script_offset in find_embedded_scripts(file):
        _record_script(file, script, script_offset, analysis, depth + 1)
    return analysis


def _record_script(file: SourceFile, script: str, script_offset: int, analysis: ActionAnalysis, depth: int) -> None:
    def locate_offset(offset: int) -> SourceLocation:
        return file.locate_offset(script_offset + offset)

    record_embedded_script(script, analysis, depth=depth, locate_offset=locate_offset, record_edits=record_edits)
