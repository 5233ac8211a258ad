"""Recognize the tools that read, delete, move or create files, by the words in their names."""

import posixpath

from mindsave_git.clients.json_fields import get_array, get_first_string
from mindsave_git.util.text import replace_surrogates
lazy from mindsave_git.clients.event import ToolCall

_DELETE_WORDS = {"delete", "remove", "unlink", "trash"}
_MOVE_WORDS = {"move", "rename"}
_WRITE_WORDS = {"write", "create", "edit", "touch"}
_READ_WORDS = {"read", "view", "cat", "grep", "content", "contents", "text"}
# A tool such as `read_lints` or `rename_symbol` does not act on the file as a whole.
_NON_FILE_WORDS = {"lints", "symbol", "lines", "cell"}
_PATH_KEYS = ("target_file", "path", "dir_path", "dirPath", "paths")
_PATH_LIST_KEYS = ("paths", "file_paths", "include")
_SOURCE_KEYS = ("source", "source_path", "sourcePath", "old_path", "oldPath", "src", "from")
_DESTINATION_KEYS = ("destination", "destination_path", "destinationPath", "new_path", "newPath", "dest", "to")


def split_tool_name(name: str) -> set[str]:
    """Return the lowercase words of a snake-case, kebab-case or camel-case `name`."""
    characters = []
    previous_character = ""
    for character in name:
        if character.isupper() and previous_character.islower():
            characters.append(" ")
        characters.append(character if character.isalpha() else " ")
        previous_character = character
    return set("".join(characters).lower().split())


def parse_file_accesses(tool: ToolCall, name_words: set[str]) -> None:
    """Set the read, deleted and written paths of `tool`, unless it runs a command or has an edit."""
    if tool.shell_command or tool.writes_files:
        return
    paths = tool.paths or _list_strings(tool.arguments, _PATH_KEYS)
    if name_words & _NON_FILE_WORDS:
        if name_words & (_DELETE_WORDS | _MOVE_WORDS):
            tool.written_paths = paths
    elif name_words & _DELETE_WORDS:
        tool.deleted_paths = paths + _list_path_arrays(tool.arguments)
    elif name_words & _MOVE_WORDS:
        tool.deleted_paths = _list_strings(tool.arguments, _SOURCE_KEYS) or paths
        tool.written_paths = _list_strings(tool.arguments, _DESTINATION_KEYS)
    elif "copy" in name_words:
        tool.read_paths = _list_strings(tool.arguments, _SOURCE_KEYS) or paths
        tool.written_paths = _list_strings(tool.arguments, _DESTINATION_KEYS)
    elif name_words & _WRITE_WORDS:
        tool.written_paths = paths
    elif name_words & _READ_WORDS:
        tool.read_paths = paths + _list_path_arrays(tool.arguments)
        # A search can select its files with a glob.
        for file_glob in _list_strings(tool.arguments, ("glob", "include", "include_pattern")):
            if not file_glob.startswith("!"):
                tool.read_paths.append(posixpath.join(*paths[:1], file_glob))


def _list_strings(arguments: object, alternative_keys: tuple[str, ...]) -> list[str]:
    value = get_first_string(arguments, *alternative_keys)
    return [value] if value else []


def _list_path_arrays(arguments: object) -> list[str]:
    paths: list[str] = []
    for key in _PATH_LIST_KEYS:
        paths += [replace_surrogates(path) for path in get_array(arguments, key) if isinstance(path, str)]
    return paths
