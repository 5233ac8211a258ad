"""Escape text for GitHub Flavored Markdown."""

import html
import re

_ZERO_WIDTH_SPACE = "\u200b"
_MARKUP_CHARACTER = re.compile(
    r"""
    [\\`*_\[\]|~$!]     # inline markup
    | ^[-+=]            # a list marker or a heading underline
    | (?<=^\d)[.)]      # the delimiter of an ordered list marker
    """,
    re.VERBOSE,
)
# GitHub ignores backslash escapes when it links mentions, issue references and URLs.
_AUTOLINK_PREFIX = re.compile(r"[@#]|:(?=/)|www(?=\.)|gh-", re.IGNORECASE)


def escape_markdown(line: str) -> str:
    """Escape `line` so that GitHub displays it literally, without markup, links, mentions or issue references."""
    line = _MARKUP_CHARACTER.sub(r"\\\g<0>", line)
    line = html.escape(line, quote=False)
    return _AUTOLINK_PREFIX.sub(rf"\g<0>{_ZERO_WIDTH_SPACE}", line)
