"""Cursor keeps `projects/SLUG/agent-transcripts/ID/ID.jsonl`, whose records have no directory, id or time."""

import os
import re
from functools import partial
lazy from collections.abc import Iterator

from mindsave_git.clients.json_fields import get_array, get_first_string, get_value
from mindsave_git.clients.transcripts import files
from mindsave_git.clients.transcripts.model import Prompt, Transcript
lazy from mindsave_git.clients.transcripts.project_directories import ProjectDirectories


def list_transcripts(project: ProjectDirectories) -> list[Transcript]:
    projects_directory = os.path.join(files.get_client_directory("CURSOR_DATA_DIR", "~/.cursor"), "projects")
    transcripts = []
    for directory in project.list_candidate_directories(projects_directory):
        working_directory = project.resolve_slug(_build_slug(os.path.basename(directory)), _build_slug)
        if working_directory:
            paths = files.find_paths(directory, "agent-transcripts/*/*.jsonl")
            paths += files.find_paths(directory, "agent-transcripts/*.jsonl")
            transcripts += files.list_file_transcripts(paths, partial(_read_prompts, working_directory))
    return transcripts


def _build_slug(directory: str) -> str:
    return re.sub(r"[^A-Za-z0-9]+", "-", directory).strip("-")


def _read_prompts(working_directory: str, path: str) -> Iterator[Prompt]:
    epoch_seconds = files.get_modification_time(path)
    for record in files.read_records(path, (b'"user"',)):
        if get_value(record, "role") == "user":
            yield Prompt(_get_user_query(get_value(record, "message")), working_directory, "", epoch_seconds)


def _get_user_query(message: object) -> str:
    """Return the content of the `user_query` element, which follows the attached context."""
    texts = [get_first_string(block, "text") for block in get_array(message, "content")]
    full_text = "\n".join(texts) or get_first_string(message, "content")
    _, start_tag, query = full_text.rpartition("<user_query>")
    if start_tag:
        return query.partition("</user_query>")[0].strip()
    return files.join_user_text(get_value(message, "content"))
