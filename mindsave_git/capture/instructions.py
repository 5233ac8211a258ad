"""Find the lasting instructions in a user's prompt."""

from mindsave_git.capture.wording.cues import has_instruction_cue, has_permission_cue
lazy from mindsave_git.capture.wording.client_tags import remove_client_tags
lazy from mindsave_git.capture.wording.reversals import select_reversals
lazy from mindsave_git.capture.wording.selection import select_document_instructions, select_instructions

# Of a longer text, only the first and the last half of this many characters are read: the middle is pasted material.
MAX_SCANNED_CHARS = 32_000


def extract_user_text(prompt: str) -> str:
    """Return `prompt` without the tags that a client added."""
    text = prompt.removeprefix("\ufeff")
    if "<" in text or "## My request" in text:
        return remove_client_tags(text)
    return text.strip()


def find_instructions(prompt: str) -> list[str]:
    """Return each lasting instruction in the user's own words, with the adjacent sentences that it needs."""
    text = _extract_scanned_text(prompt)
    if not has_instruction_cue(text):
        return []
    return select_instructions(text)


def find_reversals(prompt: str) -> list[str]:
    """Return the subject of each lasting permission, such as "axios" for "axios is fine now"."""
    text = _extract_scanned_text(prompt)
    if not has_permission_cue(text):
        return []
    return select_reversals(text)


def find_document_instructions(text: str) -> list[str]:
    """Return the instructions in `text`, one list item or paragraph of a rule file without its block markup."""
    return select_document_instructions(text[:MAX_SCANNED_CHARS])


def _extract_scanned_text(prompt: str) -> str:
    """Return the user's text within `MAX_SCANNED_CHARS`, or "" for a slash command."""
    text = extract_user_text(prompt)
    if _is_slash_command(text):
        return ""
    if len(text) <= MAX_SCANNED_CHARS:
        return text
    head = text[: MAX_SCANNED_CHARS // 2].rpartition("\n")[0] or text[: MAX_SCANNED_CHARS // 2]
    tail = text[-MAX_SCANNED_CHARS // 2 :].partition("\n")[2]
    omitted_text = text[len(head) : len(text) - len(tail)]
    # An odd count of omitted fences would invert what is inside a fence in `tail`.
    separator = "\n```\n" if omitted_text.count("```") % 2 else "\n"
    return head + separator + tail


def _is_slash_command(text: str) -> bool:
    if not text.startswith("/"):
        return False
    name = text.split(maxsplit=1)[0][1:]
    return "/" not in name and "." not in name
