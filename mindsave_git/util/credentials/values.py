"""Determine where the value after a label or an option starts and ends."""

from mindsave_git.util.credentials.patterns import compile_pattern

# Only this many characters are read until a value is known to be secret, which keeps the scan linear.
_MAX_SAMPLE_LENGTH = 200
_MAX_QUOTED_LENGTH = 8000
_CLOSING_QUOTES = {
    "“": "”",
    "‘": "’",
    "「": "」",
    "『": "』",
    "【": "】",
    "（": "）",
    "<![CDATA[": "]]>",
    "<code>": "</code>",
}
_OPENING_QUOTE = (
    r"""(?:[bfruLNE@]|br|rb)?(\"\"\"|'''|\\{0,3}["'])|(?:\*\*)?(`{1,3})|(\*\*(?!\*)|[“‘「『【（]|<!\[CDATA\[|<code>)"""
)
_NEXT_FIELD = r"[A-Za-z_][\w.-]{0,40}"
_UNQUOTED_CHARACTER = rf"""(?x:
    [^\x00-\x20\x7f-\xbf\u0250-\U0010ffff"'`<>,;&|\\]++
    | [,;&|] (?= [!#-&(-~] ) (?! [&|] | {_NEXT_FIELD} (?:[ ][A-Za-z]{{1,20}}){{0,2}} = | {_NEXT_FIELD} : )
    | (?<=\w) ["'<>\\] (?=\w) (?! (?:br|p|li|td|div) /?> )
)"""
_QUERY_PARAMETER = r"://\S*[?&][\w-]+=\Z"
_BRACKET_PAIRS = {")": "(", "]": "[", "}": "{"}


class Value:
    """A possible secret. `text` is at most `_MAX_SAMPLE_LENGTH` characters of it, without its `quote`.

    If `is_truncated` is true, the value can continue after `end`.
    """

    def __init__(self, source: str, start: int, end: int, quote: str = "", is_truncated: bool = False) -> None:
        self.source = source
        self.start = start
        self.end = end
        self.quote = quote
        self.is_truncated = is_truncated
        self.text = source[start : min(end, start + _MAX_SAMPLE_LENGTH)]

    def find_end(self) -> int:
        """Return the end offset of the whole value."""
        if not self.is_truncated:
            return self.end
        return _find_unquoted_end(self.source, self.start, len(self.source))

    def ends_line(self) -> bool:
        """Return whether the value is the last word of its line or its JSON string, apart from a comment."""
        offset = self.end + len(self.quote)
        return compile_pattern(r"[ \t]{0,80}(?:\n|\Z|[ \t]#|\"[,}])").match(self.source, offset) is not None


def read_value(text: str, offset: int) -> Value:
    """Return the quoted string or the unquoted word at `offset`. Its text is empty if there is neither."""
    opening = compile_pattern(_OPENING_QUOTE).match(text, offset)
    if opening:
        quote = opening[1] or opening[2] or opening[3]
        offset = opening.end()
        end = _find_closing_quote(text, offset, _CLOSING_QUOTES.get(quote, quote))
        if end is not None:
            return Value(text, offset, end, quote)
    end = _find_unquoted_end(text, offset, offset + _MAX_SAMPLE_LENGTH)
    if end - offset > 2 and text[offset] == text[end - 1] and text[offset] in "_*":
        return Value(text, offset + 1, end - 1)
    return Value(text, offset, end, is_truncated=end - offset > _MAX_SAMPLE_LENGTH // 2)


def _find_closing_quote(text: str, start: int, quote: str) -> int | None:
    limit = start + _MAX_QUOTED_LENGTH
    end = text.find(quote, start, limit)
    while end > start and text[end - 1] == "\\" and end - start < _MAX_SAMPLE_LENGTH:
        end = text.find(quote, end + 1, limit)
    if end < 0 or text.find("\n", start, end) >= 0:
        return None
    return end


def _find_unquoted_end(text: str, start: int, limit: int) -> int:
    """Return the end of the word at `start`, without trailing punctuation and unbalanced closing brackets."""
    match = compile_pattern(_UNQUOTED_CHARACTER + "++").match(text, start, limit)
    if not match:
        return start
    word = match[0].rstrip(".:,;")
    if "#" in word and compile_pattern(_QUERY_PARAMETER).search(text, max(start - _MAX_SAMPLE_LENGTH, 0), start):
        word = word.partition("#")[0]
    while word[-1:] in _BRACKET_PAIRS and _BRACKET_PAIRS[word[-1]] not in word[:_MAX_SAMPLE_LENGTH]:
        word = word.rstrip(word[-1]).rstrip(".:,;")
        # Each step copies the word, so an unlimited number of steps would be quadratic.
        if len(word) < len(match[0]) - _MAX_SAMPLE_LENGTH:
            break
    return start + len(word)
