"""Random aliases for the worktree ids and session ids in shared snapshots.

A worktree id is a checksum of the host name and a path, so it confirms a guess of them. A session id can be any text.
"""

import os

from mindsave_git.git.repository import Repository
from mindsave_git.util.files import apply_shared_permissions, create_directories, read_file

_FILE_NAME = "aliases"
_ALIAS_BYTES = 8
_ALIAS_LENGTH = 2 * _ALIAS_BYTES


class AliasTable:
    """The clone's aliases. Each record is a line with an alias, a space and the local id in hex.

    Records are only appended, and the first one for an id is valid, so writers need no lock. A lookup is a substring
    search, because `load` has no time to parse the file.
    """

    def __init__(self, repository: Repository) -> None:
        self._path = os.path.join(repository.state_directory, _FILE_NAME)
        self._text = self._read_text()

    def find_alias(self, local_id: str) -> str:
        """Return an empty string if `local_id` has no alias."""
        offset = self._text.find(f" {_encode_id(local_id)}\n", _ALIAS_LENGTH)
        return self._text[offset - _ALIAS_LENGTH : offset] if offset >= 0 else ""

    def get_or_create_alias(self, local_id: str) -> str:
        if not self.find_alias(local_id):
            create_directories(os.path.dirname(self._path))
            with open(self._path, "ab") as file:
                # The first line break ends a record that an interrupted write left incomplete.
                file.write(f"\n{os.urandom(_ALIAS_BYTES).hex()} {_encode_id(local_id)}\n".encode())
            apply_shared_permissions(self._path)
            self._text = self._read_text()
        return self.find_alias(local_id)

    def list_stored_values(self, local_id: str) -> list[str]:
        """Return each value that stands for `local_id` in a snapshot: itself, and its alias if it has one."""
        alias = self.find_alias(local_id)
        return [local_id, alias] if alias else [local_id]

    def resolve_alias(self, stored_value: str) -> str:
        """Return the local id whose alias is `stored_value`, or `stored_value` if it is not an alias of this clone."""
        _, separator, remainder = self._text.partition(f"\n{stored_value} ")
        if not separator:
            return stored_value
        try:
            return bytes.fromhex(remainder.partition("\n")[0]).decode()
        except ValueError:
            return stored_value

    def _read_text(self) -> str:
        return read_file(self._path).decode("ascii", errors="replace")


def _encode_id(local_id: str) -> str:
    return local_id.encode(errors="replace").hex()
