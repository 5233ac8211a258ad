"""The manifest of the files that `init --global` writes in the user's directories."""

import json
import os
import shutil
from contextlib import suppress

from mindsave_git.clients.base import Client
from mindsave_git.clients.event import JsonObject
from mindsave_git.clients.user_paths import abbreviate_home, relocate_user_path
from mindsave_git.errors import BadInput
from mindsave_git.setup.manifest import InstallManifest, compute_digest
from mindsave_git.setup.user_state import get_user_manifest_path
from mindsave_git.util.files import read_file, write_atomically

_PRIVATE_FILE_MODE = 0o600
_PRIVATE_DIRECTORY_MODE = 0o700


class UserManifest(InstallManifest):
    """The installed state of the user level. Every path is absolute or starts with `~/`.

    Only the user can read the manifest and the backups beside it, because settings can contain tokens.
    """

    init_command = "init --global"
    # A client retains the mode when it later stores a token in the file.
    _new_settings_file_mode = _PRIVATE_FILE_MODE

    def __init__(self) -> None:
        super().__init__(get_user_manifest_path(), root="")
        self._state_directory = os.path.dirname(self._path)
        self._created_directories: list[str] = self._stored_values.get("directories", [])

    def locate_client_path(self, client: Client, default_path: str) -> str:
        return relocate_user_path(client, default_path)

    def expand_path(self, path: str) -> str:
        return os.path.expanduser(path)

    def is_local_file(self, path: str) -> bool:
        return True

    def _record_new_file(self, path: str, exclude_from_git: bool) -> None:
        self._record_missing_directories(os.path.dirname(self._resolve_path(path)))

    def _encode_original(self, content: bytes) -> str:
        """Write a backup and return its name. The manifest is saved often, and ~/.claude.json can have megabytes."""
        digest = compute_digest(content)
        self._write_private_file(os.path.join(self._state_directory, digest), content)
        return digest

    def _decode_original(self, path: str, original: str) -> bytes:
        content = read_file(os.path.join(self._state_directory, original))
        if compute_digest(content) != original:
            raise BadInput(f"the backup of {path} is missing or corrupt")
        return content

    def _write_manifest(self, values: JsonObject) -> None:
        self._create_state_directory()
        values["directories"] = self._created_directories
        self._write_private_file(self._path, json.dumps(values).encode())

    def _delete_manifest(self) -> None:
        """Remove each created directory that is empty, and the backups."""
        shutil.rmtree(self._state_directory, ignore_errors=True)
        for directory in sorted(map(self.expand_path, self._created_directories), key=len, reverse=True):
            with suppress(OSError):
                os.rmdir(directory)

    def _write_private_file(self, absolute_path: str, content: bytes) -> None:
        self._create_state_directory()
        write_atomically(absolute_path, content, _PRIVATE_FILE_MODE)

    def _create_state_directory(self) -> None:
        self._record_missing_directories(self._state_directory)
        os.makedirs(self._state_directory, _PRIVATE_DIRECTORY_MODE, exist_ok=True)

    def _record_missing_directories(self, directory: str) -> None:
        """Record `directory` and each of its parents, unless it exists."""
        while not os.path.lexists(directory) and directory != os.path.dirname(directory):
            if abbreviate_home(directory) not in self._created_directories:
                self._created_directories.append(abbreviate_home(directory))
            directory = os.path.dirname(directory)
