"""Recognize the tools of other MCP servers that run a shell command or access a local file.

MCP has no standard for either, so a tool is classified by the words in its name and by the keys of its arguments.
"""

lazy import shlex

from mindsave_git.clients.file_tools import parse_file_accesses, split_tool_name
from mindsave_git.clients.json_fields import get_array, get_first_string, get_value
from mindsave_git.util.text import replace_surrogates
lazy from mindsave_git.analysis.model import Replacement
lazy from mindsave_git.clients.event import ToolCall

_SHELL_WORDS = {"shell", "bash", "powershell", "terminal", "command", "cmd", "exec", "execute", "process", "run"}
_FILE_WORDS = {"file", "files"}
_DIRECTORY_WORDS = {"directory", "dir"}
_APPEND_WORDS = {"append", "insert"}
_WRITE_WORDS = {"write", "create", "edit", "replace", "update", "patch", "put", "save", *_APPEND_WORDS}
_FILE_PATH_KEYS = ("file_path", "filePath", "absolute_path", "relative_path", "pathInProject")
_CONTENT_KEYS = ("content", "contents", "text", "body")
# With one of these arguments, the path is that of a file on a code host or in a cloud service.
_REMOTE_LOCATION_KEYS = ("owner", "repo", "repository", "project_id", "bucket", "url")
_DRY_RUN_KEYS = ("dryRun", "dry_run")


def parse_mcp_arguments(tool: ToolCall, replacements: list[Replacement]) -> None:
    """Set the command, or the path and the edit, of `tool`. `replacements` are those in its arguments."""
    name_words = split_tool_name(tool.name)
    if name_words & _SHELL_WORDS:
        tool.shell_command = _get_shell_command(tool.arguments)
    if any(get_value(tool.arguments, key) for key in _REMOTE_LOCATION_KEYS):
        return
    if path := _get_local_path(tool.arguments, name_words):
        tool.paths = [path]
    if any(get_value(tool.arguments, key) is True for key in _DRY_RUN_KEYS):
        return
    if path and name_words & _WRITE_WORDS:
        _parse_edit(tool, name_words, replacements)
    if path or name_words & (_FILE_WORDS | _DIRECTORY_WORDS):
        parse_file_accesses(tool, split_tool_name(tool.name.rpartition("__")[2]))


def _parse_edit(tool: ToolCall, name_words: set[str], replacements: list[Replacement]) -> None:
    content = get_first_string(tool.arguments, *_CONTENT_KEYS)
    is_append = bool(name_words & _APPEND_WORDS) or get_value(tool.arguments, "mode") == "append"
    if replacements:
        tool.replacements = replacements
    elif content and is_append:
        tool.replacements = [("", content, False)]
    else:
        tool.content = content


def _get_shell_command(arguments: object) -> str:
    """Return the command, which a server takes as a script, as a list of words, or as a program with `args`."""
    script = get_first_string(arguments, "command", "cmd")
    program_words = [word for word in get_array(arguments, "command") if isinstance(word, str)]
    if not script and not program_words:
        return ""
    argument_words = [word for word in get_array(arguments, "args") if isinstance(word, str)]
    quoted_words = replace_surrogates(shlex.join([*program_words, *argument_words]))
    return f"{script} {quoted_words}".strip()


def _get_local_path(arguments: object, name_words: set[str]) -> str:
    if name_words & _FILE_WORDS:
        return get_first_string(arguments, *_FILE_PATH_KEYS, "path")
    # For any other tool, `path` can name a wiki page, a key or an endpoint.
    return get_first_string(arguments, *_FILE_PATH_KEYS)
