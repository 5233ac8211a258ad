"""Split a subject into tokens, and find the verb that governs each."""

import re

from mindsave_git.capture.compiler import lexicon
from mindsave_git.capture.compiler.masking import has_chinese

# A path such as `docs/需求.md` is one token.
_CHINESE_PATH_PATTERN = r"[A-Za-z0-9_./-]++(?<=/)[^\W -~]{1,12}\.[a-z]{2,4}"
_TOKEN_PATTERN = r"""`[^`]+`|"[^"]+"|(?<![A-Za-z0-9])'[^']+'|'s\b|[^\W -~]+|[!#-&(-+\--_a-~]+|\S"""
_MAX_CHINESE_WORD_LENGTH = 3


class Token:
    def __init__(self, source_text: str) -> None:
        self.is_quoted = len(source_text) > len("''") and source_text[0] in "`\"'"
        self.is_code_span = self.is_quoted and source_text[0] == "`"
        self.text = source_text[1:-1].strip() if self.is_quoted else source_text
        self.is_chinese = has_chinese(source_text[:1])
        # The lowercase text, or the English equivalent of a Chinese function word. It is "" for a quotation.
        self.word = "" if self.is_quoted else lexicon.CHINESE_TRANSLATIONS.get(self.text, self.text.lower())
        self.is_verb = False
        # The class, in `lexicon`, of the verb whose object the token is part of.
        self.verb_class = ""
        # Whether the token is in a phrase after the object, as `redis` is in "use axios for calls to redis".
        self.is_adjunct = False
        # Whether only modifiers separate the token from its verb or from the start of its list item.
        self.starts_item = False


def split_tokens(subject: str) -> list[Token]:
    tokens: list[Token] = []
    for text in re.findall(f"{_CHINESE_PATH_PATTERN}|{_TOKEN_PATTERN}", subject):
        if has_chinese(text[0]):
            tokens += map(Token, _split_chinese_words(text))
        else:
            has_punctuation = len(text) > 1 and text[-1] in ":.?;" and text[-2] not in "./"
            tokens.append(Token(text[:-1] if has_punctuation else text))
    _assign_verbs(tokens)
    return tokens


def get_word(tokens: list[Token], index: int) -> str:
    """Return the word at `index`, or "" if `index` is out of range."""
    return tokens[index].word if 0 <= index < len(tokens) else ""


def is_item_end(tokens: list[Token], index: int) -> bool:
    """Return whether a name that ends before `index` is complete, unlike `React` in "React context"."""
    if index >= len(tokens):
        return True
    token = tokens[index]
    if token.is_chinese:
        return token.word not in ("'s", "inside", "noun", "file")
    word_sets = (lexicon.CONJUNCTIONS, lexicon.PREPOSITIONS, lexicon.INSTRUMENT_PREPOSITIONS, lexicon.NAME_TERMINATORS)
    return any(token.word in words for words in word_sets)


def _split_chinese_words(text: str) -> list[str]:
    """Split at the longest known words. Adjacent unknown characters form one word."""
    words = [""]
    index = 0
    while index < len(text):
        for length in range(_MAX_CHINESE_WORD_LENGTH, 0, -1):
            word = text[index : index + length]
            if word in lexicon.VERB_CLASSES or word in lexicon.CHINESE_TRANSLATIONS:
                words += [word, ""]
                break
        else:
            words[-1] += word
        index += len(word)
    return list(filter(None, words))


def _assign_verbs(tokens: list[Token]) -> None:
    verb_class = ""
    is_adjunct = False
    starts_item = True
    for index, token in enumerate(tokens):
        token.starts_item = starts_item
        follows_verb = index > 0 and tokens[index - 1].is_verb and not token.is_chinese
        token.is_verb = not follows_verb and _is_verb(tokens, index)
        if token.word in ("changes", "edits", "modifications"):
            verb_class = "edit"
        elif token.is_verb or (token.word in lexicon.INSTRUMENT_PREPOSITIONS and not follows_verb):
            verb_class = lexicon.get_verb_class(token.word) or "use"
            is_adjunct = False
            starts_item = True
        elif token.word in lexicon.CONJUNCTIONS:
            is_adjunct = is_adjunct and token.word in ("or", "and", "/")
            starts_item = True
        elif token.word in lexicon.PREPOSITIONS or token.word in lexicon.INSTRUMENT_PREPOSITIONS:
            # In "write to X" and "changes to X", the object follows the preposition.
            starts_item = starts_item or token.is_chinese or get_word(tokens, index - 1) in lexicon.GENERIC_FILE_NOUNS
            is_adjunct = is_adjunct or not starts_item
        elif token.word not in lexicon.MODIFIERS:
            starts_item = token.is_chinese and token.word != "'s"
        token.verb_class = verb_class
        token.is_adjunct = is_adjunct
    _assign_trailing_chinese_verb(tokens)


def _is_verb(tokens: list[Token], index: int) -> bool:
    """Most verbs are also nouns or participles, so the position decides."""
    token = tokens[index]
    previous_word = get_word(tokens, index - 1)
    if not lexicon.get_verb_class(token.word) or (previous_word == "'s" and index + 1 < len(tokens)):
        return False
    if token.is_chinese or index == 0:
        return True
    follows_determiner = previous_word in lexicon.MODIFIERS and previous_word not in lexicon.ADVERBS
    if token.word.endswith("ed"):
        # In "modified or deleted X", the second participle is a verb like the first.
        return index == 2 and previous_word == "or" and tokens[0].is_verb and tokens[0].word.endswith("ed")
    return token.starts_item and not follows_determiner


def _assign_trailing_chinese_verb(tokens: list[Token]) -> None:
    """In "把 X 提交", the object precedes its verb."""
    verbs = [token for token in tokens if token.is_verb]
    if verbs and verbs[0].is_chinese:
        for token in tokens[: tokens.index(verbs[0])]:
            token.verb_class = verbs[0].verb_class
