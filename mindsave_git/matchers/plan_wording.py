"""Classify a mention in a plan by the text that precedes and follows it in the same clause."""

import re

# A word that is longer than this is unlikely to be an ordinary English word.
_MAX_COMMON_WORD_LENGTH = 10
# If this many characters on either side are not all ASCII, the word is an English name in Chinese text.
_ADJACENT_CHARACTER_COUNT = 3

_PACKAGE_NOUNS = {"library", "package", "framework", "crate", "gem"}
# One of these words introduces the name of a tool.
_STRONG_INTRODUCERS = {"use", "uses", "using", "install", "installing", "adopt", "introduce", "import", "try", "via"}
# One of these words also precedes ordinary nouns. `i` is the subcommand in `npm i`.
_WEAK_INTRODUCERS = {"add", "adding", "with", "in", "to", "on", "up", "run", "i"}
_WORDS_AFTER_TOOL_NAME = {"for", "and", "as", "instead", "module", "because", "here", "so", "to"}

# Text that argues against a name that follows it.
_NEGATION_PATTERN = (
    r"(?i)\b(?:no|not|never|without|avoid\w*|remov\w+|uninstall\w*|drop\w*|delet\w+|replac\w+|instead of|rather than"
    r"|rid of|stop|(?:migrat|mov|switch)\w+ (?:away |off |over )?(?:from|off)|reject\w*|search\w*|grep|why)\b|n['’]t\b"
    r"|不要|不再|不用|不使用|不能|不会|不引入|别用|别再|禁止|避免|移除|删除|删掉|去掉|卸载|放弃|弃用|替换|替代|代替|取代|而不是|而非|无需|搜索"
)
# Text that argues against the name that precedes it.
_DISMISSAL_PATTERN = (
    r"(?i)^\W*(?:was|were|is|are|has been|had been) (?:\w+ )?(?:rejected|removed|banned|dropped)"
    r"|^.{0,4}(?:被否|被拒|移除|删掉|去掉|卸载|替换|换掉|迁移|[换改][成为])"
)
# `replace X with Y` argues against X and proposes Y.
_REPLACEMENT_VERB_PATTERN = r"(?i)replac|migrat|mov(?:e|ing)|switch|drop|替换"
_REPLACEMENT_PREPOSITION_PATTERN = r"(?i)\b(?:with|to|by|in favou?r of)\b|[为成到]"
# "Change to" in Chinese. No negation before it applies to the name after it.
_CHINESE_CHANGE_PATTERN = "[换改][成为]"


def is_used_as_name(failure_name: str, preceding_text: str, word: str, following_text: str) -> bool:
    """Return whether `word` names a tool, as in `use requests for the calls` but not in `count the requests`."""
    if _is_spelled_as_name(failure_name, preceding_text, word, following_text):
        return True
    next_word = _get_next_word(following_text)
    if next_word in _PACKAGE_NOUNS:
        return True
    previous_word = _get_previous_word(preceding_text)
    if previous_word in _WEAK_INTRODUCERS:
        return not next_word or next_word in _WORDS_AFTER_TOOL_NAME or _has_uppercase(failure_name)
    return previous_word in _STRONG_INTRODUCERS


def is_proposed(preceding_text: str, following_text: str) -> bool:
    """Return whether the clause argues for the mentioned name."""
    if re.search(_DISMISSAL_PATTERN, following_text):
        return False
    preceding_text = re.split(_CHINESE_CHANGE_PATTERN, preceding_text)[-1]
    negations = list(re.finditer(_NEGATION_PATTERN, preceding_text))
    if not negations:
        return True
    if len(negations) > 1:
        return False
    negation = negations[0]
    if not re.match(_REPLACEMENT_VERB_PATTERN, negation[0]):
        return False
    return re.search(_REPLACEMENT_PREPOSITION_PATTERN, preceding_text[negation.end() :]) is not None


def _is_spelled_as_name(failure_name: str, preceding_text: str, word: str, following_text: str) -> bool:
    """Return whether the characters, the markup or the capitalization of `word` rule out an ordinary word."""
    if not word.isalpha() or len(word) > _MAX_COMMON_WORD_LENGTH or preceding_text.endswith(("`", "@")):
        return True
    adjacent_text = preceding_text[-_ADJACENT_CHARACTER_COUNT:] + following_text[:_ADJACENT_CHARACTER_COUNT]
    if not adjacent_text.isascii():
        return True
    if not _has_uppercase(word):
        return False
    starts_clause = not any(character.isalpha() for character in preceding_text)
    return word == failure_name or not starts_clause


def _has_uppercase(text: str) -> bool:
    return text != text.lower()


def _get_next_word(following_text: str) -> str:
    words = following_text.lower().split()
    return words[0].strip("`") if words else ""


def _get_previous_word(preceding_text: str) -> str:
    """Return the last word of `preceding_text` that is not an option, as in `npm install -D`."""
    for word in reversed(preceding_text.lower().split()):
        if not word.startswith("-"):
            return word
    return ""
