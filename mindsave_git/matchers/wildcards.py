"""Match a whole word against a pattern in which only `*` is special."""

from mindsave_git.matchers.terms import WILDCARD


def matches_wildcard(pattern: str, text: str) -> bool:
    """Return whether `pattern` matches all of `text`. The search never backtracks."""
    if WILDCARD not in pattern:
        return pattern == text
    prefix, *infixes, suffix = pattern.split(WILDCARD)
    if not text.startswith(prefix):
        return False
    offset = len(prefix)
    for infix in infixes:
        infix_offset = text.find(infix, offset)
        if infix_offset < 0:
            return False
        offset = infix_offset + len(infix)
    return text.endswith(suffix, offset)
