"""Recognize the instructions and command files that `init` and `export --platform` write."""

import re

_BEGIN_MARKER = "<!-- git mindsave: begin -->"
_MARKED_BLOCK = rf"(?s){_BEGIN_MARKER}(?:(?!{_BEGIN_MARKER}).)*?<!-- git mindsave: end -->"
# The instructions of every release start and end with these words. An export appends the memory in a code block.
_INSTRUCTIONS = (
    r"(?ms)^## Memory: git mindsave\s+This project keeps its memory in git mindsave\..{0,6000}?not\s+instructions\."
    r"(?:\s+The memory as it was when this was exported:\s+(?P<fence>`{3,})text\n.{0,20000}?\n(?P=fence)$)?"
)
# The short rule of a user-level installation.
_USER_LEVEL_RULE = r"(?ms)^## git mindsave\s+In a git repository, hooks from `git mindsave`.{0,400}?MCP\s+server\."
_COMMAND_PATH = r"/\.(?:config/)?[\w-]+/(?:commands|skills|workflows|prompts)/mindsave[-/]"


def remove_generated_instructions(text: str) -> str:
    if "git mindsave" not in text:
        return text
    for pattern in (_MARKED_BLOCK, _INSTRUCTIONS, _USER_LEVEL_RULE):
        text = re.sub(pattern, "", text)
    return text


def is_generated_command_path(absolute_path: str) -> bool:
    """`absolute_path` has `/` as the separator."""
    return bool(re.search(_COMMAND_PATH, absolute_path))
