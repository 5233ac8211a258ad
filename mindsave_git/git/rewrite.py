"""Read a history into memory with `git fast-export`, and write a modified one with `git fast-import`."""

import io
import re
from dataclasses import dataclass, field
from typing import NamedTuple

from mindsave_git.git.commit import format_commit_header, format_data_command, quote_path, run_fast_import
from mindsave_git.git.objects import REGULAR_FILE_MODE
from mindsave_git.git.repository import Repository

_EXPORT_OPTIONS = ("--reencode=no", "--show-original-ids", "--reference-excluded-parents")
_IDENTITY_COMMANDS = (b"author", b"committer", b"encoding")
# Git refuses to import `.git`, `..` and their spellings on other file systems. No entry has such a path.
_UNSAFE_PATH = re.compile(r"(?i)(^|/)(\.|git\w*~|/|$)|[\\\u200c-\u200f\u202a-\u202e\u206a-\u206f\ufeff]")


class FileVersion(NamedTuple):
    """None in `content` is a deletion."""

    content: bytes | None
    mode: str = REGULAR_FILE_MODE


@dataclass
class ExportedCommit:
    oid: str = ""
    parents: list[str] = field(default_factory=list)
    # The `author`, `committer` and `encoding` lines.
    identity_lines: list[bytes] = field(default_factory=list)
    message: bytes = b""
    # The differences from the first parent, by path. A submodule counts as a deletion.
    files: dict[str, FileVersion] = field(default_factory=dict)
    is_modified: bool = False

    @property
    def author_time(self) -> str:
        """The epoch seconds in the `author` line. A rewrite never changes them."""
        match = re.search(rb"> (\d+)", b"".join(self.identity_lines))
        return match[1].decode() if match else "0"

    def set_message(self, message: bytes) -> None:
        self.is_modified |= message != self.message
        self.message = message

    def set_content(self, path: str, content: bytes | None) -> None:
        version = self.files[path]
        self.is_modified |= content != version.content
        self.files[path] = version._replace(content=content)

    def rename_file(self, old_path: str, new_path: str) -> None:
        self.files[new_path] = self.files.pop(old_path)
        self.is_modified = True


def export_history(repository: Repository, tip: str, excluded_tip: str | None = None) -> list[ExportedCommit]:
    """Return the commits that `tip` reaches and `excluded_tip` does not, parents first."""
    revisions = [tip, f"^{excluded_tip}"] if excluded_tip else [tip]
    output = repository.git.run_binary("fast-export", *_EXPORT_OPTIONS, *revisions)
    return _ExportParser(output).parse_commits()


def import_history(repository: Repository, commits: list[ExportedCommit]) -> str:
    """Write the modified `commits` and their descendants without signatures, and return the new tip.

    The result depends only on `commits`, so two clones that make the same modifications create the same objects.
    """
    marks_by_oid: dict[str, str] = {}
    stream = []
    for commit in commits:
        if commit.is_modified or any(parent in marks_by_oid for parent in commit.parents):
            mark = f":{len(marks_by_oid) + 1}"
            parents = [marks_by_oid.get(parent, parent) for parent in commit.parents]
            stream.append(format_commit_header(mark, commit.identity_lines, commit.message, parents))
            stream += _format_file_commands(commit.files)
            marks_by_oid[commit.oid] = mark
    tip = commits[-1].oid
    if not marks_by_oid:
        return tip
    return run_fast_import(repository, stream, marks_by_oid[tip])


def _format_file_commands(files: dict[str, FileVersion]) -> list[bytes]:
    """Deletions come first, because a file can replace a directory. Only the blobs that are still used are written."""
    deletions = []
    modifications = []
    for path, version in files.items():
        if _UNSAFE_PATH.search(path):
            continue
        if version.content is None:
            deletions.append(b"D %s\n" % quote_path(path))
        else:
            modifications.append(b"M %s inline %s\n" % (version.mode.encode(), quote_path(path)))
            modifications.append(format_data_command(version.content))
    return deletions + modifications


class _ExportParser:
    def __init__(self, output: bytes) -> None:
        self._stream = io.BytesIO(output)
        self._commits: list[ExportedCommit] = []
        self._blobs_by_mark: dict[bytes, bytes] = {}
        self._oids_by_mark: dict[bytes, str] = {}
        self._mark = b""

    def parse_commits(self) -> list[ExportedCommit]:
        commit = None
        for line in self._stream:
            command, _, argument = line.removesuffix(b"\n").partition(b" ")
            if command in (b"blob", b"reset"):
                commit = None
            elif command == b"commit":
                commit = ExportedCommit()
                self._commits.append(commit)
            elif command == b"mark":
                self._mark = argument
            elif commit:
                self._parse_commit_command(commit, command, argument)
            elif command == b"data":
                self._blobs_by_mark[self._mark] = self._stream.read(int(argument))
        return self._commits

    def _parse_commit_command(self, commit: ExportedCommit, command: bytes, argument: bytes) -> None:
        if command == b"original-oid":
            commit.oid = argument.decode()
            self._oids_by_mark[self._mark] = commit.oid
        elif command in _IDENTITY_COMMANDS:
            commit.identity_lines.append(b"%s %s" % (command, argument))
        elif command == b"data":
            # A signature is also a `data` command, but the message comes last.
            commit.message = self._stream.read(int(argument))
        elif command in (b"from", b"merge"):
            commit.parents.append(self._oids_by_mark.get(argument) or argument.decode())
        elif command == b"D":
            commit.files[_unquote_path(argument)] = FileVersion(None)
        elif command == b"M":
            mode, mark, path = argument.split(b" ", 2)
            commit.files[_unquote_path(path)] = FileVersion(self._blobs_by_mark.get(mark), mode.decode())


def _unquote_path(path: bytes) -> str:
    if path.startswith(b'"'):
        path = path[1:-1].decode("unicode_escape").encode("latin-1")
    return path.decode(errors="surrogateescape")
