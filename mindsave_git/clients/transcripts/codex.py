"""Codex keeps `sessions/YEAR/MONTH/DAY/rollout-*.jsonl`, and one `memories/MEMORY.md` for all projects."""

import os
import re
lazy from collections.abc import Iterator

from mindsave_git.clients.json_fields import get_first_string, get_value
from mindsave_git.clients.transcripts import files
from mindsave_git.clients.transcripts.model import MemoryFile, Prompt, Transcript
from mindsave_git.util.text import blank_lines
lazy from mindsave_git.clients.transcripts.project_directories import ProjectDirectories

_RECORD_MARKERS = (b'"session_meta"', b'"turn_context"', b'"user_message"', b'"UserMessage"')
_MEMORY_SECTION_START = r"(?m)^(?=# )"
_MEMORY_SECTION_DIRECTORY = r"(?m)^applies_to:.*?\bcwd=`?([^;`\n]+)"


def list_transcripts(project: ProjectDirectories) -> list[Transcript]:
    paths = files.find_paths(_get_client_directory(), "sessions/*/*/*/rollout-*.jsonl")
    paths += files.find_paths(_get_client_directory(), "archived_sessions/rollout-*.jsonl")
    project_paths = [path for path in paths if _is_user_session(path, project)]
    return files.list_file_transcripts(project_paths, _read_prompts)


def list_memory_files(project: ProjectDirectories) -> list[MemoryFile]:
    """Blank each section whose `applies_to` line does not name a directory of `project`."""
    memory_files = []
    for memory_file in files.read_memory_files(os.path.join(_get_client_directory(), "memories"), "MEMORY.md"):
        sections = []
        for section in re.split(_MEMORY_SECTION_START, memory_file.text):
            match = re.search(_MEMORY_SECTION_DIRECTORY, section)
            is_in_project = match and project.contains_directory(match[1].strip())
            sections.append(section if is_in_project else blank_lines(section))
        memory_files.append(memory_file._replace(text="".join(sections)))
    return memory_files


def _get_client_directory() -> str:
    return files.get_client_directory("CODEX_HOME", "~/.codex")


def _is_user_session(path: str, project: ProjectDirectories) -> bool:
    """The `source` of a subagent's session is an object, and that of a user's session is a string."""
    metadata = get_value(files.read_first_record(path), "payload")
    if isinstance(get_value(metadata, "source"), dict) or get_value(metadata, "thread_source") not in (None, "user"):
        return False
    return project.contains_directory(get_first_string(metadata, "cwd"))


def _read_prompts(path: str) -> Iterator[Prompt]:
    """Read the events, because the `response_item` records with the role `user` include injected context."""
    directory = ""
    original_session_id = ""
    prompt_count = 0
    for record in files.read_records(path, _RECORD_MARKERS):
        payload = get_value(record, "payload")
        if get_value(record, "type") in ("session_meta", "turn_context"):
            directory = get_first_string(payload, "cwd") or directory
            original_session_id = get_first_string(payload, "forked_from_id", "id") or original_session_id
            continue
        text = files.join_user_text(_get_user_content(payload))
        if text:
            prompt_count += 1
            message_id = get_first_string(get_value(payload, "item"), "id") or f"{original_session_id} {prompt_count}"
            yield Prompt(text, directory, message_id, files.get_record_time(record, path))


def _get_user_content(payload: object) -> object:
    event_type = get_value(payload, "type")
    if event_type == "user_message":
        return get_value(payload, "message")
    if event_type == "item_completed" and get_value(payload, "item", "type") == "UserMessage":
        return get_value(payload, "item", "content")
    return None
