"""The latest rendered versions of each file, in which the old text of an edited or deleted entry is looked up."""

from dataclasses import replace
from typing import NotRequired, TypedDict

from mindsave_git.ai_state.state import get_state_path
from mindsave_git.git.repository import Repository
from mindsave_git.importers.ai_state_files.layout import Stamp
from mindsave_git.importers.ai_state_files.parser import parse_working_copy_file
from mindsave_git.importers.ai_state_files.records import Record
from mindsave_git.importers.annotations import find_scope_label
from mindsave_git.importers.result import ParseResult
from mindsave_git.util.files import read_state_file, write_state_file

VERSIONS_FILE_NAME = "ai_state-written.json"

_LAST_REVISION_KEY = "last_revision"
_MAX_VERSIONS_PER_FILE = 5


class FileVersion(TypedDict):
    # The generated text, without the stamp.
    text: str
    # The id of the entry that starts at each line index. The index is a string, because it is a JSON key.
    ids: dict[str, str]
    # The fields of `Stamp`. Release 0.1.0 wrote none.
    stamp: NotRequired[tuple[int, str, str]]
    # The user's own text, redacted, and the kinds of its credentials. Only the latest version has them.
    user_text: NotRequired[str]
    user_credential_kinds: NotRequired[list[str]]


def get_version_stamp(version: FileVersion) -> Stamp | None:
    return Stamp(*version["stamp"]) if "stamp" in version else None


def parse_version(version: FileVersion, file_name: str, result: ParseResult) -> list[Record]:
    """Return the generated records of `version`, each with the id of the entry that was rendered at its line."""
    records = []
    for record in parse_working_copy_file(version["text"], file_name, result):
        entry_id = version["ids"].get(str(record.line_index), "")
        records.append(replace(record, entry_id=entry_id))
    return records


class VersionHistory:
    def __init__(self, repository: Repository) -> None:
        self._path = get_state_path(repository, VERSIONS_FILE_NAME)
        state = read_state_file(self._path)
        self._last_revision: int = state.pop(_LAST_REVISION_KEY, 0)
        self._versions_by_file_name: dict[str, list[FileVersion]] = state

    def list_versions(self, file_name: str) -> list[FileVersion]:
        """Return the versions of `file_name`, newest first."""
        return self._versions_by_file_name.get(file_name, [])

    def add_version(self, file_name: str, new_version: FileVersion) -> None:
        """Make `new_version` the latest one. It replaces an older version with the same text."""
        versions = [new_version]
        for version in self.list_versions(file_name):
            if version["text"] != new_version["text"]:
                version.pop("user_text", None)
                version.pop("user_credential_kinds", None)
                versions.append(version)
        self._versions_by_file_name[file_name] = versions[:_MAX_VERSIONS_PER_FILE]

    def allocate_revision(self) -> int:
        """Return a number that no earlier version of any file has had."""
        self._last_revision += 1
        return self._last_revision

    def has_scope_labels(self) -> bool:
        """Return whether a file now shows memory that git must not track."""
        texts = [versions[0]["text"] for versions in self._versions_by_file_name.values()]
        return bool(find_scope_label(*texts))

    def truncate_to_latest(self) -> None:
        for versions in self._versions_by_file_name.values():
            del versions[1:]

    def write_file(self) -> None:
        write_state_file(self._path, {**self._versions_by_file_name, _LAST_REVISION_KEY: self._last_revision})
