"""The entry points that analyze a shell command or a list of file edits."""

import posixpath

from mindsave_git.analysis.model import ActionAnalysis, FileEdit
lazy from mindsave_git.analysis.commands import record_command
lazy from mindsave_git.analysis.edits import record_edits
lazy from mindsave_git.analysis.model import CommandLine, FileReader


def analyze_command(command: str, cwd: str, read_file: FileReader) -> ActionAnalysis:
    """Return what `command` would install, run or write. Raise `ShellSyntaxError` if it cannot be parsed.

    `cwd` and the paths passed to `read_file` are relative to the repository root.
    """
    analysis = ActionAnalysis()
    record_command(command, analysis, cwd=cwd, read_file=read_file, record_edits=_record_edits_lazily)
    return analysis


def list_command_directories(command: str, cwd: str) -> list[str]:
    """Return the directories in which `command` runs a program or writes a file. No file is read.

    A relative directory is resolved against `cwd`. Raise `ShellSyntaxError` if `command` cannot be parsed.
    """
    directories: list[str] = []

    def record_directories(edits: list[FileEdit], analysis: ActionAnalysis, depth: int) -> None:
        directories.extend(posixpath.dirname(edit.path) for edit in edits)

    analysis = ActionAnalysis()
    record_command(command, analysis, cwd=cwd, read_file=lambda path: "", record_edits=record_directories)
    directories.extend(span.locations[0].path for span in analysis.text_spans)
    return directories


def list_command_lines(command: str) -> list[CommandLine]:
    """Return what `command` runs, without the scripts that it writes. Raise `ShellSyntaxError` if it is invalid."""
    analysis = ActionAnalysis()
    record_command(command, analysis, cwd="", read_file=lambda path: "", record_edits=lambda *arguments: None)
    return analysis.command_lines


def analyze_edits(edits: list[FileEdit]) -> ActionAnalysis:
    """Return the package references and the code that `edits` add."""
    analysis = ActionAnalysis()
    record_edits(edits, analysis, depth=0)
    return analysis


def _record_edits_lazily(edits: list[FileEdit], analysis: ActionAnalysis, depth: int) -> None:
    """Call `record_edits`. Passing that function itself would import its module for every command."""
    record_edits(edits, analysis, depth)
