"""CodeBuddy keeps `projects/SLUG/ID.jsonl` and `projects/SLUG/memory/`."""

import os
import re
lazy from collections.abc import Iterator

from mindsave_git.clients.json_fields import get_first_string, get_value
from mindsave_git.clients.transcripts import files
from mindsave_git.clients.transcripts.model import MemoryFile, Prompt, Transcript
lazy from mindsave_git.clients.transcripts.project_directories import ProjectDirectories

_GENERATED_MESSAGE_FLAGS = (
    "isMeta",
    "isSubAgent",
    "isCompactInternal",
    "isCompacted",
    "isSummary",
    "skipRun",
)


def list_transcripts(project: ProjectDirectories) -> list[Transcript]:
    paths = []
    for directory in _list_project_directories(project):
        paths += files.find_paths(directory, "*.jsonl")
    return files.list_file_transcripts(paths, _read_prompts)


def list_memory_files(project: ProjectDirectories) -> list[MemoryFile]:
    memory_files = []
    for directory in _list_project_directories(project):
        if project.resolve_slug(os.path.basename(directory), _build_slug):
            memory_files += files.read_memory_files(os.path.join(directory, "memory"))
    return memory_files


def _list_project_directories(project: ProjectDirectories) -> list[str]:
    client_directory = files.get_client_directory("CODEBUDDY_CONFIG_DIR", "~/.codebuddy")
    return project.list_candidate_directories(os.path.join(client_directory, "projects"))


def _build_slug(directory: str) -> str:
    return re.sub(r"[/\\:-]+", "-", directory).strip("-")


def _read_prompts(path: str) -> Iterator[Prompt]:
    for record in files.read_records(path, (b'"user"',)):
        if get_value(record, "role") != "user" or _is_generated(get_value(record, "providerData")):
            continue
        text = files.join_user_text(get_value(record, "content"))
        message_id = get_first_string(record, "id")
        yield Prompt(text, get_first_string(record, "cwd"), message_id, files.get_record_time(record, path))


def _is_generated(provider_data: object) -> bool:
    has_flag = any(get_value(provider_data, flag) for flag in _GENERATED_MESSAGE_FLAGS)
    return has_flag or get_value(provider_data, "agent") == "compact"
