"""Write the files of an installation, and record each write in a manifest so that `uninstall` can revert it."""

import hashlib
import os
from abc import ABC, abstractmethod
from copy import deepcopy
from typing import Literal, NotRequired, TypedDict

from mindsave_git.clients.base import Client
from mindsave_git.clients.event import JsonObject
from mindsave_git.errors import BadInput
from mindsave_git.setup.generated_files import is_generated_text
from mindsave_git.setup.legacy_manifest import infer_changes, is_unedited
from mindsave_git.setup.line_endings import encode_like
from mindsave_git.setup.markdown_block import has_block, remove_block, set_block
from mindsave_git.setup.settings import Setting, add_settings, revert_settings
from mindsave_git.setup.settings_file import SettingsFile
from mindsave_git.util.files import read_file, read_state_file, remove_file, write_atomically
from mindsave_git.util.text import decode_text

# What `init` wrote: the whole file, a marked Markdown block, or some JSON or TOML settings.
type WriteMode = Literal["whole", "block", "settings"]


class _FileRecord(TypedDict):
    """A record of release 0.1.0 lacks `digest` and `changes`."""

    how: WriteMode
    original: str | None  # The encoded content before the first write. None if the file did not exist.
    digest: NotRequired[str]  # The SHA-256 of the last write. Empty if the file has had an edit of someone else's.
    changes: NotRequired[list[Setting]]


class InstallManifest(ABC):
    """The installed state of one target. A subclass defines where the target's files and its manifest are."""

    # The command that writes the files, as messages name it.
    init_command: str
    # None selects the default mode.
    _new_settings_file_mode: int | None = None

    def __init__(self, manifest_path: str, root: str) -> None:
        """`root` is the working tree, or an empty string for the user level."""
        self.root = root
        # The files that this object has written or removed.
        self.changed_paths: list[str] = []
        # The clients of which this object could not write a file.
        self.incomplete_client_names: set[str] = set()
        # The files for which `revert_files` has returned a manual step.
        self.unreverted_paths: set[str] = set()
        self._path = manifest_path
        self._stored_values = read_state_file(self._path)
        self.client_names: list[str] = self._stored_values.get("agents", [])
        self._records_by_path: dict[str, _FileRecord] = self._stored_values.get("files", {})

    def locate_client_path(self, client: Client, default_path: str) -> str:
        """Return the path of the file that `client` defines as `default_path`."""
        return default_path

    @abstractmethod
    def expand_path(self, path: str) -> str:
        """Return the absolute path, without resolving symbolic links."""

    @abstractmethod
    def is_local_file(self, path: str) -> bool:
        """Return whether `path` is not shared through git, so that it may contain paths of this machine."""

    @abstractmethod
    def _record_new_file(self, path: str, exclude_from_git: bool) -> None:
        """Update the target's own state before `path` is created."""

    @abstractmethod
    def _write_manifest(self, values: JsonObject) -> None:
        """Store `values` together with the target's own state."""

    @abstractmethod
    def _delete_manifest(self) -> None:
        """Delete the manifest, and revert the target's own state."""

    def read_text(self, path: str) -> str:
        """Return an empty string if the file is missing."""
        return decode_text(read_file(self._resolve_path(path)), path)

    def has_written(self, path: str) -> bool:
        return path in self._records_by_path

    def write_whole_file(self, path: str, text: str, exclude_from_git: bool = True, may_replace: bool = False) -> None:
        """Raise `BadInput` instead of replacing text that this package did not write, unless `may_replace` is set."""
        record = self._load_record(path, "whole")
        old_text = self.read_text(path)
        is_written_text = self.has_written(path) and record["digest"]
        if old_text and not (may_replace or is_written_text or is_generated_text(path, old_text)):
            raise BadInput(f"{path} already exists, with text that git mindsave did not write")
        self._write_text(path, text, record, exclude_from_git)

    def write_block(self, path: str, block: str) -> None:
        self._write_text(path, set_block(self.read_text(path), block), self._load_record(path, "block"))

    def write_settings(self, path: str, settings: JsonObject) -> None:
        record = self._load_record(path, "settings")
        file = SettingsFile(path, self.read_text(path))
        add_settings(file, settings, record["changes"])
        self._write_text(path, file.text, record)

    def add_client(self, client_name: str) -> None:
        self.client_names = sorted({*self.client_names, client_name})

    def save_manifest(self) -> None:
        self._write_manifest({**self._stored_values, "agents": self.client_names, "files": self._records_by_path})

    def revert_whole_file(self, path: str) -> None:
        """Revert a file from `write_whole_file` and delete its record, unless the file was edited."""
        manual_steps = self._revert_file(path, "whole")
        if not manual_steps:
            del self._records_by_path[path]

    def revert_files(self) -> list[str]:
        """Revert every write and delete the manifest. Return a manual step for each file that cannot be reverted."""
        manual_steps = []
        for path, record in self._records_by_path.items():
            try:
                file_steps = self._revert_file(path, record["how"])
            except (BadInput, OSError) as error:
                file_steps = [f"{error}. Remove its mindsave entries manually."]
            if file_steps:
                self.unreverted_paths.add(path)
            manual_steps += file_steps
        self._delete_manifest()
        return manual_steps

    def _resolve_path(self, path: str) -> str:
        """Return the absolute path with symbolic links resolved."""
        return os.path.realpath(self.expand_path(path))

    def _encode_original(self, content: bytes) -> str:
        return content.hex()

    def _decode_original(self, path: str, original: str) -> bytes:
        return bytes.fromhex(original)

    def _read_original(self, path: str, record: _FileRecord) -> bytes | None:
        if record["original"] is None:
            return None
        return self._decode_original(path, record["original"])

    def _read_original_text(self, path: str, record: _FileRecord) -> str:
        return decode_text(self._read_original(path, record) or b"", path)

    def _remove_file(self, absolute_path: str) -> None:
        remove_file(absolute_path)

    def _load_record(self, path: str, mode: WriteMode) -> _FileRecord:
        """Return a complete copy of the record for `path`, or a new one. `digest` is empty if the file was edited."""
        absolute_path = self._resolve_path(path)
        content = read_file(absolute_path)
        digest = compute_digest(content)
        exists = os.path.exists(absolute_path)
        if path not in self._records_by_path or not exists:
            original = self._encode_original(content) if exists else None
            return {"how": mode, "original": original, "digest": digest, "changes": []}
        record = deepcopy(self._records_by_path[path])
        if "digest" not in record:
            text = decode_text(content, path)
            original_text = self._read_original_text(path, record)
            record["digest"] = digest if is_unedited(path, mode, text, original_text) else ""
            record["changes"] = []
            if mode == "settings":
                record["changes"] = infer_changes(SettingsFile(path, text), SettingsFile(path, original_text))
        if record["digest"] != digest:
            record["digest"] = ""
        return record

    def _write_text(self, path: str, text: str, record: _FileRecord, exclude_from_git: bool = True) -> None:
        """Store `record` and write the file, unless it already has `text`. `exclude_from_git` applies to a new file."""
        absolute_path = self._resolve_path(path)
        if text == self.read_text(path):
            return
        content = encode_like(text, read_file(absolute_path))
        if record["digest"] or record["how"] == "whole":
            record["digest"] = compute_digest(content)
        self._records_by_path[path] = record
        file_mode = None
        if not os.path.exists(absolute_path):
            self._record_new_file(path, exclude_from_git)
            if record["how"] == "settings":
                file_mode = self._new_settings_file_mode
        # Save first, so that `uninstall` knows the file even if this process is killed.
        self.save_manifest()
        self._replace_content(path, content, file_mode)

    def _replace_content(self, path: str, content: bytes | None, file_mode: int | None = None) -> None:
        """If `content` is None, remove the file. Without `file_mode`, an existing file retains its mode."""
        absolute_path = self._resolve_path(path)
        if content is None:
            self._remove_file(absolute_path)
        else:
            write_atomically(absolute_path, content, file_mode)
        if path not in self.changed_paths:
            self.changed_paths.append(path)

    def _revert_file(self, path: str, mode: WriteMode) -> list[str]:
        """Restore the original bytes, or remove only the written part of an edited file. Return the manual steps."""
        if not os.path.exists(self._resolve_path(path)):
            return []
        record = self._load_record(path, mode)
        text = self.read_text(path)
        if record["digest"] or (mode == "whole" and is_generated_text(path, text)):
            self._replace_content(path, self._read_original(path, record))
            return []
        if mode == "whole":
            return [f"{path} was edited after `init`, and is kept. Delete it if you do not need it."]
        remaining_text, edited_keys = self._remove_written_part(path, text, record)
        if record["original"] is None and remaining_text.strip() in ("", "{}"):
            self._replace_content(path, None)
        elif remaining_text != text:
            self._replace_content(path, encode_like(remaining_text, read_file(self._resolve_path(path))))
        return [f"{key} in {path} was edited after `init`, and is kept. Remove it manually." for key in edited_keys]

    def _remove_written_part(self, path: str, text: str, record: _FileRecord) -> tuple[str, list[str]]:
        """Return the remaining text, and the keys of the written settings that remain because they were edited."""
        if record["how"] == "block":
            was_inherited = has_block(self._read_original_text(path, record))
            return text if was_inherited else remove_block(text), []
        file = SettingsFile(path, text)
        edited_keys = revert_settings(file, record["changes"])
        return file.text, edited_keys


def compute_digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
