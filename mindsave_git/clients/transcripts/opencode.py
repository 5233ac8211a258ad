"""OpenCode keeps all sessions in the SQLite database `opencode.db`."""

import os
import sqlite3
from contextlib import closing
from itertools import groupby
from pathlib import Path
lazy from collections.abc import Iterator

from mindsave_git.clients.opencode_prompts import list_typed_parts
from mindsave_git.clients.transcripts import files
from mindsave_git.clients.transcripts.model import Prompt, Transcript
lazy from mindsave_git.clients.transcripts.project_directories import ProjectDirectories

_BUSY_TIMEOUT_SECONDS = 1
# A subagent's session has a parent.
_SESSIONS_QUERY = """
    SELECT id, CAST(directory AS TEXT), time_updated / 1000.0 FROM session
    WHERE parent_id IS NULL AND directory IS NOT NULL AND time_updated IS NOT NULL
"""
_USER_PARTS_QUERY = """
    SELECT message.id, coalesce(message.time_created, 0) / 1000.0, CAST(part.data AS BLOB)
    FROM message JOIN part ON part.message_id = message.id
    WHERE message.session_id = ? AND length(part.data) < ?
        AND CASE WHEN json_valid(message.data) THEN json_extract(message.data, '$.role') = 'user' END
    ORDER BY message.time_created, message.id, part.id
"""


def list_transcripts(project: ProjectDirectories) -> list[Transcript]:
    path = os.path.join(files.get_client_directory("XDG_DATA_HOME", "~/.local/share"), "opencode", "opencode.db")
    if not os.path.isfile(path):
        return []
    transcripts = []
    for session_id, directory, epoch_seconds in _query_rows(path, _SESSIONS_QUERY):
        if project.contains_directory(directory):
            # The query reads only the user's messages, so a session does not count toward the size limit.
            transcripts.append(Transcript(epoch_seconds, 0, _read_prompts(path, session_id, directory)))
    return transcripts


def _read_prompts(path: str, session_id: str, directory: str) -> Iterator[Prompt]:
    rows = _query_rows(path, _USER_PARTS_QUERY, session_id, files.MAX_LINE_BYTES)
    for (_, epoch_seconds), message_rows in groupby(rows, key=lambda row: row[:2]):
        parts = [files.parse_record(row[2]) for row in message_rows]
        typed_parts = list_typed_parts(parts)
        # A fork gives each copied message a new id, but keeps its creation time.
        yield Prompt(files.join_user_text(typed_parts), directory, str(epoch_seconds), epoch_seconds)


def _query_rows(path: str, query: str, *parameters: str | int) -> Iterator[sqlite3.Row]:
    """Open the database read-only. Stop if it is locked or damaged, or has another schema."""
    uri = f"{Path(path).absolute().as_uri()}?mode=ro"
    try:
        with closing(sqlite3.connect(uri, uri=True, timeout=_BUSY_TIMEOUT_SECONDS)) as connection:
            connection.row_factory = sqlite3.Row
            yield from connection.execute(query, parameters)
    except sqlite3.Error:
        return
