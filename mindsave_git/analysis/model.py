"""The input and result types of an analysis."""

lazy from collections.abc import Callable
lazy from typing import Literal

lazy from mindsave_git.analysis.invocations import Invocation
lazy from mindsave_git.analysis.shell import Redirection, SimpleCommand
lazy from mindsave_git.entries.types import PathAction

# A longer command is not analyzed.
MAX_COMMAND_LENGTH = 2**20

type ReferenceVerb = Literal["installs", "depends on", "imports", "runs"]

# Returns the content of the file at a path, or an empty string if the file cannot be read.
type FileReader = Callable[[str], str]
# A package name and the offset in a file's text at which it is referenced.
type PackageOffset = tuple[str, int]
# An old fragment, a new fragment, and whether every occurrence is replaced and not only the first.
type Replacement = tuple[str, str, bool]


class FileEdit:
    """A change to the file at `path`. The two texts are either whole files or corresponding fragments."""

    def __init__(self, path: str, old_text: str, new_text: str) -> None:
        self.path = path
        self.old_text = old_text
        self.new_text = new_text


class SourceLocation:
    """A line of a file, numbered from 1, or a command.

    For a command, `path` is its working directory with a trailing slash and `line` is 0.
    """

    def __init__(self, path: str, line: int, excerpt: str) -> None:
        self.path = path
        self.line = line
        self.excerpt = excerpt


class PackageReference:
    """One use of a package or program. `verb` is the type of use, as findings display it."""

    def __init__(self, package: str, verb: ReferenceVerb, location: SourceLocation) -> None:
        self.package = package
        self.verb = verb
        self.location = location


class TextSpan:
    """Text that is searched for match terms. `locations` has one item per line of `text`.

    For added code, `removed_text` is the code that the same edit removes from the file. For a command,
    `command_words` is the program name followed by its arguments.
    """

    def __init__(
        self,
        text: str,
        locations: list[SourceLocation],
        removed_text: str = "",
        command_words: list[str] | None = None,
    ) -> None:
        self.text = text
        self.locations = locations
        self.removed_text = removed_text
        self.command_words = command_words


class CommandLine:
    """A simple command, or the command that a wrapper runs, with its variable assignments and working directory."""

    def __init__(self, words: list[str], assignment_count: int, directory: str) -> None:
        self.words = words
        self.assignments = words[:assignment_count]
        self.program_words = words[assignment_count:]
        self.directory = directory


class AnalyzedCommand:
    """A simple command that the action runs. `invocations` has its program, then each command that it wraps.

    `directory` is the shell's working directory, relative to the root or absolute. `stdin` is "" if it is unknown.
    """

    def __init__(
        self, words: list[str], redirections: list[Redirection], stdin: str, directory: str, location: SourceLocation
    ) -> None:
        self.words = words
        self.redirections = redirections
        self.stdin = stdin
        self.directory = directory
        self.location = location
        self.invocations: list[Invocation] = []
        # The previous command of the pipeline. Its `words` is the same object as that of its `AnalyzedCommand`.
        self.piped_from: SimpleCommand | None = None
        # The operands of `<`.
        self.input_paths: list[str] = []


class FileAccess:
    """An access to `path` by a tool or a commit. Those of a command are derived from its `AnalyzedCommand`."""

    def __init__(self, path: str, action: PathAction) -> None:
        self.path = path
        self.action = action


class Message:
    """A commit message, a pull request's text or a branch name that is not an argument of a command."""

    def __init__(self, text: str, description: str) -> None:
        self.text = text
        self.description = description


class ActionAnalysis:
    """The effects of a command or of a list of edits. `old_texts` maps each edited path to its text before the edit."""

    def __init__(self) -> None:
        self.package_references: list[PackageReference] = []
        self.text_spans: list[TextSpan] = []
        self.old_texts: dict[str, str] = {}
        # The commands that the edits add to scripts. The action does not run them.
        self.script_commands: list[AnalyzedCommand] = []
        self.command_lines: list[CommandLine] = []
        self.commands: list[AnalyzedCommand] = []
        # Every edit, of any type of file.
        self.edits: list[FileEdit] = []
        self.file_accesses: list[FileAccess] = []
        self.messages: list[Message] = []
        # Whether the edits are staged or committed.
        self.is_commit = False
