"""Extract what the user typed from the parts of an OpenCode message."""

from mindsave_git.clients.json_fields import get_first_string, get_value


def list_typed_parts(parts: list[object]) -> list[dict[str, str]]:
    """Return the text parts, without those that the client or a plugin added."""
    typed_parts = []
    for part in parts:
        if get_value(part, "type") == "text" and not get_value(part, "synthetic") and not get_value(part, "ignored"):
            typed_parts.append({"type": "text", "text": _unquote_argument(get_first_string(part, "text"))})
    return typed_parts


def _unquote_argument(text: str) -> str:
    """`opencode run` encloses an argument that contains a space in double quotes, and escapes those inside it."""
    quoted_text = text.strip()
    inner_text = quoted_text[1:-1]
    if quoted_text != f'"{inner_text}"' or '"' in inner_text.replace('\\"', ""):
        return text
    return inner_text.replace('\\"', '"')
