"""Claude Code keeps `projects/SLUG/ID.jsonl` and `projects/SLUG/memory/`."""

import os
import re
lazy from collections.abc import Iterator

from mindsave_git.clients.json_fields import get_first_string, get_value
from mindsave_git.clients.transcripts import files
from mindsave_git.clients.transcripts.model import MemoryFile, Prompt, Transcript
lazy from mindsave_git.clients.transcripts.project_directories import ProjectDirectories

_GENERATED_RECORD_FLAGS = ("isSidechain", "isMeta", "isCompactSummary", "isVisibleInTranscriptOnly", "toolUseResult")


def list_transcripts(project: ProjectDirectories) -> list[Transcript]:
    paths = []
    for directory in project.list_candidate_directories(_get_projects_directory()):
        paths += files.find_paths(directory, "*.jsonl")
    return files.list_file_transcripts(paths, _read_prompts)


def list_memory_files(project: ProjectDirectories) -> list[MemoryFile]:
    """Only the project's local `autoMemoryDirectory` is used, because all projects share the user-level one."""
    memory_files = []
    for root in project.roots:
        settings = files.parse_record(files.read_small_text(os.path.join(root, ".claude", "settings.local.json")))
        custom_directory = os.path.expanduser(get_first_string(settings, "autoMemoryDirectory").replace("\0", ""))
        slug = _build_slug(root)
        if os.path.isabs(custom_directory):
            memory_files += files.read_memory_files(custom_directory)
        elif project.resolve_slug(slug, _build_slug):
            memory_files += files.read_memory_files(os.path.join(_get_projects_directory(), slug, "memory"))
    return memory_files


def _get_projects_directory() -> str:
    return os.path.join(files.get_client_directory("CLAUDE_CONFIG_DIR", "~/.claude"), "projects")


def _build_slug(directory: str) -> str:
    return re.sub(r"[^A-Za-z0-9]", "-", directory)


def _read_prompts(path: str) -> Iterator[Prompt]:
    for record in files.read_records(path, (b'"user"', b'"queued_command"')):
        text = files.join_user_text(_get_user_content(record))
        if text:
            message_id = get_first_string(record, "uuid")
            yield Prompt(text, get_first_string(record, "cwd"), message_id, files.get_record_time(record, path))


def _get_user_content(record: object) -> object:
    """Return the content of a prompt, including one that the user typed during a turn, or else None."""
    if _is_generated(record):
        return None
    if get_value(record, "type") == "user":
        return get_value(record, "message", "content")
    attachment = get_value(record, "attachment")
    is_queued_prompt = get_value(attachment, "type") == "queued_command" and not _is_generated(attachment)
    if is_queued_prompt and get_value(attachment, "commandMode") in (None, "prompt"):
        return get_value(attachment, "prompt")
    return None


def _is_generated(record: object) -> bool:
    has_flag = any(get_value(record, flag) for flag in _GENERATED_RECORD_FLAGS)
    return has_flag or get_value(record, "origin", "kind") not in (None, "human")
