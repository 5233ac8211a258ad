"""Extract instructions and reversals from the clients' transcripts and memory files."""

import os
from itertools import islice
lazy from collections.abc import Iterator

from mindsave_git.capture.document_directives import is_rule_statement
from mindsave_git.capture.instruction_timeline import TimelineEvent
from mindsave_git.capture.instructions import extract_user_text, find_instructions, find_reversals
from mindsave_git.capture.prompts import parse_save_preference
from mindsave_git.capture.rule_file_parser import find_statements
from mindsave_git.clients.transcripts.registry import list_memory_files, list_transcripts
from mindsave_git.util.text import format_count
lazy from mindsave_git.clients.transcripts.model import Prompt, Transcript
lazy from mindsave_git.clients.transcripts.project_directories import ProjectDirectories
lazy from mindsave_git.entries.types import Capture
lazy from mindsave_git.notices import NoticeLog

MAX_TOTAL_TRANSCRIPT_BYTES = 2**30
MAX_PROMPT_COUNT = 10_000
MAX_MEMORY_FILE_COUNT = 200
MAX_EVENT_COUNT = 2000


def list_prompt_events(directories: ProjectDirectories, notices: NoticeLog) -> list[TimelineEvent]:
    """Read the newest transcripts first, within the limits, and count a prompt that a resume copied only once."""
    events: list[TimelineEvent] = []
    prompt_hashes: set[int] = set()
    remaining_bytes = MAX_TOTAL_TRANSCRIPT_BYTES
    skipped_count = 0
    for transcript in list_transcripts(directories):
        is_at_limit = len(prompt_hashes) >= MAX_PROMPT_COUNT or len(events) >= MAX_EVENT_COUNT
        if is_at_limit or transcript.size_bytes > remaining_bytes:
            skipped_count += 1
            continue
        remaining_bytes -= transcript.size_bytes
        for prompt in _read_savable_prompts(transcript):
            prompt_hash = hash((prompt.message_id or prompt.epoch_seconds, prompt.text))
            if prompt_hash not in prompt_hashes and directories.contains_directory(prompt.directory):
                prompt_hashes.add(prompt_hash)
                events += _extract_events(prompt)
    if skipped_count:
        notices.add(
            f"skipped {format_count(skipped_count, 'transcript')}. The newest are read, up to "
            f"{MAX_TOTAL_TRANSCRIPT_BYTES // 2**30} GiB, {MAX_PROMPT_COUNT:,} prompts "
            f"or {MAX_EVENT_COUNT:,} instructions."
        )
    return events


def _read_savable_prompts(transcript: Transcript) -> Iterator[Prompt]:
    """Yield the prompts before the first request not to save."""
    for prompt in islice(transcript.prompts, MAX_PROMPT_COUNT):
        user_text = extract_user_text(prompt.text)
        if parse_save_preference(user_text) is False:
            return
        if user_text:
            yield prompt


def _extract_events(prompt: Prompt) -> list[TimelineEvent]:
    events = [TimelineEvent(prompt.epoch_seconds, subject, None) for subject in find_reversals(prompt.text)]
    for instruction in find_instructions(prompt.text):
        events.append(TimelineEvent(prompt.epoch_seconds, instruction, {"source": "transcript"}))
    return events


def list_memory_events(directories: ProjectDirectories) -> list[TimelineEvent]:
    """Return the instructions in the newest memory files, each with the modification time of its file."""
    events = []
    for memory_file in list_memory_files(directories)[:MAX_MEMORY_FILE_COUNT]:
        path = _abbreviate_home(memory_file.path)
        for statement in find_statements(memory_file.text):
            if not is_rule_statement(statement.text):
                continue
            capture: Capture = {"source": "memory", "path": path, "line": statement.line_number}
            events.append(TimelineEvent(memory_file.modified_epoch_seconds, statement.text, capture))
    return events[:MAX_EVENT_COUNT]


def _abbreviate_home(path: str) -> str:
    home_prefix = os.path.expanduser("~/")
    return f"~/{path.removeprefix(home_prefix)}" if path.startswith(home_prefix) else path
