"""Find the phrases of a `BuiltinWording` in a text."""

import re
from functools import cache

type Span = tuple[int, int]

_START_MARKER = "<START>"
_END_MARKER = "<END>"
_OPTIONAL_SYNTAX = re.compile(r"\\.|\[[^\]]*+\]|\w[?*]|\(\?<?[!=][^()]*+\)")
_INNERMOST_GROUP = re.compile(r"\([^()]*+\)")
_WORD = re.compile(r"\w++")
_FLAGS = re.IGNORECASE | re.ASCII
_SEPARATOR = r"[\s`\"-]*"
_OUTSIDE_WORD = r"(?:(?<![a-z])|(?![a-z.]))"
_GAP = _OUTSIDE_WORD + r"[^,;]{0,28}?" + _OUTSIDE_WORD
# A match must not be a part of a longer identifier, dotted name, option or path.
_LEFT_BOUNDARY = r"(?:(?<![a-z0-9_@])(?<![a-z][.:-])|(?![a-z0-9_.]))"
_RIGHT_BOUNDARY = r"(?:(?![a-z0-9_]|[.-][a-z_])|(?<![a-z0-9_]))"
_ITEM_START = (
    r"(?:^|[,/(:\"'`]|[^ -~]|\b(?:us(?:e|es|ing|age of|e of)|run(?:ning)?|call(?:s|ing|s to)?|add(?:ing)?|"
    r"writ(?:e|ing)|introduce|leave|declare|define|create|do|or|and|nor|no|the|an?|any|new|raw|bare|plain|direct|"
    r"reach for|rely on|resort to|like|with|auto|ever|just|stray|leftover|more|"
    r"magic|arbitrary|fixed|hard-?coded|random|those|these|damn|ugly|extra|leaving|sprinkl(?:e|ing)|put(?:ting)?|"
    r"introducing|creating|defining|declaring|reaching for|see(?:ing)?))\s*$"
)
_ITEM_END = (
    r"(?:\(\))?\s*(?:$|[,;/)(`\"']|[^ -~]|[.!?:]+(?:\s|$)|- |(?:or|and|nor|in|inside|outside|for|anywhere|"
    r"here|at all|directly|ever|again|unless|except|without (?:ask|my|perm|appr|expl|being|conf|the user|user)\w*|"
    r"everywhere|all over|around|whatsoever|please|yourself|"
    r"manually|either|anymore|statements?|keywords?|calls?|types?|declarations?|commands?|macros?|"
    r"functions?|blocks?|comments?|operators?|expressions?|allowed|usage|as (?:a|an|the) type)\b)"
)


def find_phrase_spans(phrase: str, text: str) -> list[Span]:
    lowercase_text = text.lower()
    if not any(word in lowercase_text for word in list_trigger_words(phrase)):
        return []
    spans = []
    for match in compile_phrase(phrase).finditer(text):
        start = match.start()
        end = start + len(match[0].rstrip(" `"))
        if phrase.startswith(_START_MARKER) and not re.search(_ITEM_START, text[:start], _FLAGS):
            continue
        if phrase.endswith(_END_MARKER) and not re.match(_ITEM_END, text[end:], _FLAGS):
            continue
        spans.append((start, end))
    return spans


def remove_spans(text: str, spans: list[Span]) -> str:
    """Replace `spans` with spaces, so that the offsets in `text` stay valid."""
    for start, end in spans:
        text = text[:start] + " " * (end - start) + text[end:]
    return text


def _remove_markers(phrase: str) -> str:
    return phrase.removeprefix(_START_MARKER).removesuffix(_END_MARKER)


@cache
def list_trigger_words(phrase: str) -> list[str]:
    """Return lowercase words of which every match contains one. Compiling every phrase would take too long."""
    source = _remove_markers(phrase).lower().replace("(?-i:", "(")
    source = _OPTIONAL_SYNTAX.sub(" ", source)
    ungrouped_source = source
    while "(" in ungrouped_source:
        ungrouped_source = _INNERMOST_GROUP.sub(" ", ungrouped_source)
    required_words = _WORD.findall(ungrouped_source)
    if required_words:
        return [max(required_words, key=len)]
    return _WORD.findall(source) or [""]


@cache
def compile_phrase(phrase: str) -> re.Pattern[str]:
    source = _remove_markers(phrase).replace(" ~ ", _GAP)
    source = re.sub(r"(\\.|\[[^\]]*+\])| ", lambda match: match[1] or _SEPARATOR, source)
    return re.compile(f"{_LEFT_BOUNDARY}(?:{source}){_RIGHT_BOUNDARY}", _FLAGS)
