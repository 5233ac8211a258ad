"""Read the agent's last reply from a JSON Lines transcript, for a client whose stop event does not contain it."""

from mindsave_git.clients.json_fields import get_first_string, get_value
from mindsave_git.clients.transcript import SHORT_TAIL_BYTES, read_latest_records


def read_last_reply(transcript_path: str) -> str:
    """Return the text of the last assistant message in the transcript's tail, or an empty string."""
    try:
        records = list(read_latest_records(transcript_path, [b'"assistant"'], [SHORT_TAIL_BYTES]))
    except OSError:
        return ""
    for record in records:
        message = get_value(record, "message") or get_value(record, "payload") or record
        role = get_value(message, "role") or get_value(record, "role")
        if role == "assistant" and not get_value(record, "isSidechain"):
            return _join_text_blocks(get_value(message, "content"))
    return ""


def _join_text_blocks(content: object) -> str:
    blocks = content if isinstance(content, list) else [{"text": content}]
    return "\n".join(get_first_string(block, "text") for block in blocks).strip()
