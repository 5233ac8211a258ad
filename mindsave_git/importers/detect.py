"""Detect the format of a file or directory from its content, and call the parser of that format."""

import os
import re
from contextlib import suppress

from mindsave_git.errors import BadInput
from mindsave_git.importers.agent_files.parser import parse_agent_file
from mindsave_git.importers.agent_files.roles import get_agent_file_role, is_extensionless_rule_file, is_in_memory_bank
from mindsave_git.importers.ai_state_files.file_roles import get_file_role, is_ai_state_directory
from mindsave_git.importers.ai_state_files.headings import parse_labeled_line
from mindsave_git.importers.ai_state_files.merge import merge_statements
from mindsave_git.importers.ai_state_files.parser import add_file_statements
from mindsave_git.importers.annotations import GENERATED_COMMENT_PREFIX
from mindsave_git.importers.export_file import is_export_file, parse_export_file
from mindsave_git.importers.generated_text import is_generated_command_path
from mindsave_git.importers.mcp_memory import parse_mcp_memory
from mindsave_git.importers.mindsave_directory import (
    is_mindsave_snapshot,
    is_tool_log_path,
    parse_mindsave_snapshot,
    parse_tool_log,
)
from mindsave_git.importers.result import ParseResult
from mindsave_git.importers.save_document import is_save_document, parse_save_document
from mindsave_git.util.input_budget import FILE_COST, NOTE_COST, InputBudget, InputTooLargeError
from mindsave_git.util.user_files import STANDARD_STREAM, read_input_text

MAX_IMPORT_BYTES = 32 * 2**20
# An export also has the id, author and time of each entry.
MAX_EXPORT_BYTES = 48 * 2**20
MAX_IMPORT_FILE_COUNT = 200_000

_MARKDOWN_EXTENSIONS = (".md", ".markdown", ".mdc", ".mdx", ".txt")
_JSON_EXTENSIONS = (".json", ".jsonl")
_EXCLUDED_DIRECTORY_NAMES = (".git", "node_modules", ".venv", "__pycache__")
# An object or an array of objects. Full-width punctuation matches too, so that it is reported as invalid JSON.
_JSON_OBJECT_START = r'\s*(?:\[\s*)?[{｛]\s*["“＂]'


def parse_source(path: str) -> ParseResult:
    """Parse a file, a directory, or standard input if `path` is `-`."""
    if os.path.isdir(path):
        return _parse_directory(path)
    source = "standard input" if path == STANDARD_STREAM else os.path.basename(path)
    text = read_input_text(path, MAX_EXPORT_BYTES)
    if not is_export_file(text) and len(text.encode()) > MAX_IMPORT_BYTES:
        raise InputTooLargeError(f"{source} is over the limit of {MAX_IMPORT_BYTES // 2**20} MiB")
    return parse_file_text(text, source, _get_absolute_path(path))


def parse_file_text(text: str, source: str, absolute_path: str = "") -> ParseResult:
    """Parse the `text` of a single file. `source` is its name."""
    if not text.strip():
        raise BadInput(f"{source} is empty. Name a file or directory to import; see `git mindsave import -h`.")
    if "\0" in text:
        raise BadInput(f"{source} is a binary file. Import Markdown, or see `git mindsave import -h`.")
    if is_export_file(text):
        return parse_export_file(text, source)
    if is_mindsave_snapshot(text):
        result = ParseResult("a MindSave snapshot")
        parse_mindsave_snapshot(text, result.redactor.redact_text(source), result)
        return result
    if not _has_markdown_extension(source) and is_save_document(text, source):
        return parse_save_document(text, source)
    if re.match(_JSON_OBJECT_START, text) or source.lower().endswith(_JSON_EXTENSIONS):
        return parse_mcp_memory(text, source)
    result = ParseResult("Markdown")
    _parse_markdown_file(text, source, result.redactor.redact_text(source), absolute_path, result)
    return result


def _get_absolute_path(path: str) -> str:
    return os.path.abspath(path).replace(os.sep, "/")


def _parse_markdown_file(text: str, relative_path: str, source: str, absolute_path: str, result: ParseResult) -> None:
    """`source` is the redacted `relative_path`."""
    if is_generated_command_path(absolute_path):
        result.add_skipped("generated", f"{source}: a command that git mindsave wrote")
        return
    parse_agent_file(text, source, get_agent_file_role(relative_path, absolute_path), result)


def _parse_directory(directory: str) -> ParseResult:
    """Parse every file below `directory`. A file that cannot be parsed is skipped."""
    relative_paths = _list_relative_paths(directory)
    _check_directory_size(directory, relative_paths)
    is_ai_state = is_ai_state_directory(directory, relative_paths)
    result = ParseResult("a .ai_state/ folder" if is_ai_state else "a folder of Markdown")
    for relative_path in relative_paths:
        try:
            _parse_directory_file(directory, relative_path, is_ai_state, result)
        except BadInput as error:
            result.add_error(error)
    result.statements = merge_statements(result.statements)
    return result


def _list_relative_paths(directory: str) -> list[str]:
    """Return the sorted paths of the files below `directory`, with `/` as the separator."""
    relative_paths = []
    for parent_directory, subdirectory_names, file_names in os.walk(directory):
        subdirectory_names[:] = [name for name in subdirectory_names if name not in _EXCLUDED_DIRECTORY_NAMES]
        relative_directory = os.path.relpath(parent_directory, directory).replace(os.sep, "/")
        prefix = "" if relative_directory == "." else f"{relative_directory}/"
        relative_paths += [prefix + file_name for file_name in file_names]
        if len(relative_paths) > MAX_IMPORT_FILE_COUNT:
            raise BadInput(
                f"{directory} contains more than {MAX_IMPORT_FILE_COUNT:,} files. "
                "Import only the subdirectory that contains the memory."
            )
    return sorted(relative_paths)


def _check_directory_size(directory: str, relative_paths: list[str]) -> None:
    supported_paths = list(filter(_is_supported_path, relative_paths))
    byte_count = 0
    for relative_path in supported_paths:
        with suppress(OSError):
            byte_count += os.lstat(os.path.join(directory, relative_path)).st_size
    if byte_count > MAX_IMPORT_BYTES:
        raise InputTooLargeError(f"the files in {directory} are over the limit of {MAX_IMPORT_BYTES // 2**20} MiB")
    InputBudget().check_expected_cost(byte_count + len(supported_paths) * (FILE_COST + NOTE_COST))


def _is_supported_path(relative_path: str) -> bool:
    if _has_markdown_extension(relative_path) or is_tool_log_path(relative_path):
        return True
    return get_file_role(relative_path) == "session"


def _parse_directory_file(directory: str, relative_path: str, is_ai_state: bool, result: ParseResult) -> None:
    path = os.path.join(directory, relative_path)
    if os.path.islink(path) or not os.path.isfile(path):
        result.add_skipped("not_regular_file", f"{relative_path}: not a regular file")
        return
    if not _is_supported_path(relative_path):
        result.add_skipped("not_markdown", f"{relative_path}: not Markdown")
        return
    result.budget.add_cost(FILE_COST)
    text = read_input_text(path, MAX_IMPORT_BYTES)
    if is_tool_log_path(relative_path):
        parse_tool_log(text, relative_path, result)
        return
    source = result.redactor.redact_text(relative_path)
    if is_mindsave_snapshot(text):
        result.format_name = "a MindSave folder"
        parse_mindsave_snapshot(text, source, result)
    elif is_ai_state and _has_working_copy_format(text, relative_path, _get_absolute_path(path)):
        add_file_statements(text, relative_path, result)
    else:
        _parse_markdown_file(text, relative_path, source, _get_absolute_path(path), result)


def _has_working_copy_format(text: str, relative_path: str, absolute_path: str) -> bool:
    """A memory bank uses some of the same file names, with other headings."""
    if not get_file_role(relative_path):
        return False
    if GENERATED_COMMENT_PREFIX in text or not get_agent_file_role(relative_path, absolute_path="/"):
        return True
    if relative_path.lower() == "lessons.md":
        return any(parse_labeled_line(line)[0] == "error" for line in text.split("\n"))
    return not is_in_memory_bank(absolute_path)


def _has_markdown_extension(path: str) -> bool:
    return path.lower().endswith(_MARKDOWN_EXTENSIONS) or is_extensionless_rule_file(path)
