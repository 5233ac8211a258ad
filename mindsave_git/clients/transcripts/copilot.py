"""Copilot CLI keeps `session-state/ID/events.jsonl`. Its memory is not on this machine."""

lazy from collections.abc import Iterator

from mindsave_git.clients.json_fields import get_first_string, get_value
from mindsave_git.clients.transcripts import files
from mindsave_git.clients.transcripts.model import Prompt, Transcript
lazy from mindsave_git.clients.transcripts.project_directories import ProjectDirectories


def list_transcripts(project: ProjectDirectories) -> list[Transcript]:
    client_directory = files.get_client_directory("COPILOT_HOME", "~/.copilot")
    paths = []
    for path in files.find_paths(client_directory, "session-state/*/events.jsonl"):
        if project.contains_directory(_get_directory(files.read_first_record(path))):
            paths.append(path)
    return files.list_file_transcripts(paths, _read_prompts)


def _get_directory(event: object) -> str:
    """Return the working directory that `event` sets, or ""."""
    if get_value(event, "type") == "session.context_changed":
        return get_first_string(get_value(event, "data"), "cwd")
    return get_first_string(get_value(event, "data", "context"), "cwd")


def _read_prompts(path: str) -> Iterator[Prompt]:
    directory = ""
    for event in files.read_records(path, (b'"user.message"', b'"session.')):
        directory = _get_directory(event) or directory
        if _is_user_message(event):
            text = files.join_user_text(get_value(event, "data", "content"))
            yield Prompt(text, directory, get_first_string(event, "id"), files.get_record_time(event, path))


def _is_user_message(event: object) -> bool:
    """A subagent's task has an `agentId`, and a message from a skill or from the client has its own `source`."""
    if get_value(event, "type") != "user.message" or get_value(event, "agentId"):
        return False
    return get_value(event, "data", "source") in (None, "user")
