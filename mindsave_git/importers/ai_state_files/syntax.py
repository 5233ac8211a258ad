"""The Markdown syntax that is specific to `.ai_state/` files."""

import re
import textwrap
import unicodedata

from mindsave_git.importers.annotations import remove_generated_comments

# Heading and list markers, including the full-width forms that a Chinese input method produces.
_BLOCK_MARKER = r"(?m)^[#＃]+\u3000?|^ *[－＊＋-][\u3000 ]"
# `##Title`, `#标题` and `-[x]`. A single `#` before ASCII text is a tag or a number, not a heading.
_MARKER_WITHOUT_SPACE = r"(?m)^(#{2,6}(?=[^\s#])|#(?=[^\x00-\x7f])|-(?=[\[【［].?[\]】］]))"


def normalize_markup(text: str) -> str:
    """Convert block markers to CommonMark, and remove generated comments. Line indexes do not change."""
    text = re.sub(_BLOCK_MARKER, lambda match: unicodedata.normalize("NFKC", match[0]), text)
    text = re.sub(_MARKER_WITHOUT_SPACE, r"\1 ", text)
    return remove_generated_comments(text)


def add_block_quote(text: str) -> str:
    """Quote every line, including blank ones, so that the markup in `text` cannot start or extend a section."""
    return textwrap.indent(text, "> ", lambda line: True)


def remove_block_quote(text: str) -> str:
    """Invert `add_block_quote`. Return `text` unchanged unless every line is quoted."""
    lines = text.split("\n")
    if not all(line.startswith(">") for line in lines):
        return text
    return "\n".join(line.removeprefix(">").removeprefix(" ") for line in lines)
