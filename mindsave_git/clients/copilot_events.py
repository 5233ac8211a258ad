"""Read the latest records of `events.jsonl`, the transcript of a running Copilot session."""

import os

from mindsave_git.clients.json_fields import get_first_string, get_value
from mindsave_git.clients.transcript import SHORT_TAIL_BYTES, read_latest_records

_COMPACTION_START = "session.compaction_start"
_COMPACTION_COMPLETE = "session.compaction_complete"
_ASSISTANT_MESSAGE = "assistant.message"


def get_events_path(session_id: str) -> str:
    """Return the path of a Copilot CLI transcript, which the payloads of tool and prompt events do not have."""
    client_directory = os.environ.get("COPILOT_HOME") or os.path.expanduser("~/.copilot")
    return os.path.join(client_directory, "session-state", session_id, "events.jsonl")


def is_compaction_applied(events_path: str) -> bool:
    """Return whether the main agent's latest compaction has finished and succeeded."""
    for record in read_latest_records(events_path, [b'"session.compaction_']):
        record_type = get_value(record, "type")
        if record_type in (_COMPACTION_START, _COMPACTION_COMPLETE) and not get_value(record, "agentId"):
            return record_type == _COMPACTION_COMPLETE and get_value(record, "data", "success") is True
    return False


def read_last_reply(events_path: str) -> str:
    """Return the text of the main agent's last message in the transcript's tail, or an empty string."""
    try:
        for record in read_latest_records(events_path, [f'"{_ASSISTANT_MESSAGE}"'.encode()], [SHORT_TAIL_BYTES]):
            if get_value(record, "type") == _ASSISTANT_MESSAGE and not get_value(record, "agentId"):
                return get_first_string(get_value(record, "data"), "content").strip()
    except OSError:
        return ""
    return ""
