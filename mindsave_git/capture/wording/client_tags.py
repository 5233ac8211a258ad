"""Remove the elements that an agent client adds to a prompt."""

MAX_TAG_CHARS = 400
MAX_TAG_COUNT = 2000
# The content of these elements is the user's text.
WRAPPER_TAGS = frozenset(
    "user_query user_message user_request user_input user_prompt userrequest task feedback".split()
)
CLIENT_TAGS = frozenset("instructions attachment attachments context skill reminder rules file selection".split())
CLIENT_TAG_PREFIXES = tuple(
    """system- system_ ide_ ide- command- local-command- bash- task- task_ hook_ hook- user_ user- environment_
    session_ session- turn_ subagent teammate- untrusted_ additional_ attached_ file_ project_ agent_ agent- pasted
    permissions collaboration_ editor_ editorcontext workspace_ open_ git_status tool_ function_ loaded_""".split()
)
REQUEST_HEADING = "## My request for Codex:"


def remove_client_tags(prompt: str) -> str:
    """Return `prompt` without client elements. An unclosed one that starts a line extends to the end of `prompt`."""
    parts = []
    copied_end = 0
    start = prompt.find("<")
    for _ in range(MAX_TAG_COUNT):
        if start < 0:
            break
        end = _find_removal_end(prompt, start)
        if end > start:
            parts.append(prompt[copied_end:start])
            copied_end = end
        start = prompt.find("<", max(end, start + 1))
    parts.append(prompt[copied_end : start if start >= 0 else None])
    text = "\n".join(parts)
    return text.rpartition(REQUEST_HEADING)[2].strip()


def _find_removal_end(prompt: str, start: int) -> int:
    """Return the end of the client markup that begins at index `start`, or `start` if there is none."""
    tag_end = prompt.find(">", start, start + MAX_TAG_CHARS) + 1
    if tag_end <= start + 2 or prompt[start + 1].isspace() or prompt[start - 1 : start] == "`":
        return start
    name = prompt[start + 1 : tag_end - 1].split()[0].strip("/")
    lowercase_name = name.lower()
    if lowercase_name in WRAPPER_TAGS:
        return tag_end
    if lowercase_name not in CLIENT_TAGS and not lowercase_name.startswith(CLIENT_TAG_PREFIXES):
        return start
    if prompt[start + 1] == "/" or prompt[tag_end - 2] == "/":
        return tag_end
    closing_tag = f"</{name}>"
    closing_start = prompt.find(closing_tag, tag_end)
    if closing_start >= 0:
        return closing_start + len(closing_tag)
    if start == 0 or prompt[start - 1] in "\n>":
        return len(prompt)
    return start
