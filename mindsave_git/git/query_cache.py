"""Cache the result of a git query on disk, until one of the files that it depends on changes.

Importing GitPython and starting git takes longer than a whole hook may.
"""

import os
from binascii import crc32
lazy from collections.abc import Callable
lazy from contextlib import suppress

from mindsave_git.util.files import get_stat_signature, read_state_file, write_state_file

# An agent's shell and its hooks can have different environments, so each query has several cache files.
_FILES_PER_QUERY = 32

# Returns the result, and further files that the result depends on.
type Query[Value] = Callable[[], tuple[dict[str, Value], list[str]]]


class QueryCache:
    def __init__(self, cache_directory: str, state_directory: str) -> None:
        """Nothing is written until `state_directory` exists, so a read creates no file in an unused repository."""
        self._cache_directory = cache_directory
        self._state_directory = state_directory

    def get_result[Value](
        self, name: str, query: Query[Value], dependency_paths: list[str], environment: str = ""
    ) -> dict[str, Value]:
        """`environment` describes the inputs of `query` that are not files."""
        key = crc32(os.fsencode(repr(dependency_paths) + environment))
        cache_path = os.path.join(self._cache_directory, f"{name}-{key % _FILES_PER_QUERY}.json")
        try:
            cached = read_state_file(cache_path)
        except OSError:
            # Another user of the repository may have written the file with a restrictive umask.
            cached = {}
        if cached.get("key") == key and cached["files"] == _get_signatures(list(cached["files"])):
            return dict(cached["answer"])
        # Take the signatures first, so that a change during the query invalidates the result.
        signatures = _get_signatures(dependency_paths)
        result, discovered_paths = query()
        if os.access(self._state_directory, os.W_OK):
            signatures = _get_signatures(discovered_paths) | signatures
            # A full disk must not fail a read.
            with suppress(OSError):
                write_state_file(cache_path, {"key": key, "files": signatures, "answer": result}, flush=False)
        return result


def _get_signatures(paths: list[str]) -> dict[str, str]:
    return {path: get_stat_signature(path) for path in paths}
