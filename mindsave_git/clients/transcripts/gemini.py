"""Gemini CLI keeps `tmp/NAME/chats/session-*.jsonl` and `tmp/NAME/memory/`, for the path in `.project_root`."""

import os
from functools import partial
lazy from collections.abc import Iterator

from mindsave_git.clients.json_fields import get_first_string, get_value
from mindsave_git.clients.transcripts import files
from mindsave_git.clients.transcripts.model import MemoryFile, Prompt, Transcript
lazy from mindsave_git.clients.transcripts.project_directories import ProjectDirectories

_REFERENCED_FILES_HEADING = "--- Content from referenced files ---"
# The records that one compaction appends have times within this interval.
_COMPACTION_WRITE_SECONDS = 0.02


def list_transcripts(project: ProjectDirectories) -> list[Transcript]:
    transcripts = []
    for state_directory, working_directory in _find_state_directories(project).items():
        paths = files.find_paths(state_directory, "chats/session-*.jsonl")
        transcripts += files.list_file_transcripts(paths, partial(_read_prompts, working_directory))
    return transcripts


def list_memory_files(project: ProjectDirectories) -> list[MemoryFile]:
    memory_files = []
    for state_directory in _find_state_directories(project):
        memory_files += files.read_memory_files(os.path.join(state_directory, "memory"))
    return memory_files


def _find_state_directories(project: ProjectDirectories) -> dict[str, str]:
    """Map each `tmp/NAME` of `project` to its working directory."""
    home_directory = files.get_client_directory("GEMINI_CLI_HOME", "~")
    working_directories = {}
    for marker_path in files.find_paths(home_directory, ".gemini/tmp/*/.project_root"):
        working_directory = files.read_small_text(marker_path).strip()
        if project.contains_directory(working_directory):
            working_directories[os.path.dirname(marker_path)] = working_directory
    return working_directories


def _read_prompts(working_directory: str, path: str) -> Iterator[Prompt]:
    """Compaction appends its summary and the retained messages at once, with new ids, as if they were new messages."""
    prompts = []
    compaction_intervals = set()
    for record in files.read_records(path, (b'"user"', b'"gemini"', b'"subagent"')):
        if get_value(record, "kind") == "subagent":
            return
        if _is_copied_reply(record):
            compaction_intervals.add(_get_interval_index(files.get_record_time(record, path)))
        elif get_value(record, "type") == "user":
            prompts.append(_parse_prompt(record, working_directory, path))
    for prompt in prompts:
        interval_index = _get_interval_index(prompt.epoch_seconds)
        if compaction_intervals.isdisjoint([interval_index - 1, interval_index, interval_index + 1]):
            yield prompt


def _is_copied_reply(record: object) -> bool:
    """An original reply names its model."""
    is_reply = get_value(record, "type") == "gemini" and isinstance(get_value(record, "content"), list)
    return is_reply and not get_value(record, "model")


def _get_interval_index(epoch_seconds: float) -> float:
    return epoch_seconds // _COMPACTION_WRITE_SECONDS


def _parse_prompt(record: object, working_directory: str, path: str) -> Prompt:
    # `displayContent` is what the user typed, if a command or a file reference was expanded.
    content = get_value(record, "displayContent") or get_value(record, "content")
    text = files.join_user_text(content).partition(_REFERENCED_FILES_HEADING)[0]
    return Prompt(text, working_directory, get_first_string(record, "id"), files.get_record_time(record, path))
