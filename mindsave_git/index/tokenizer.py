"""Split text into search tokens: English stems, and characters and bigrams for scripts that use no spaces."""

import re
import unicodedata
from functools import lru_cache
from itertools import groupby
from operator import concat

import Stemmer

_STOP_WORDS = frozenset(
    """a about after all also am an and any are as at be been before being but by can could did do does doing for from
    had has have having he her hers him his how i if in into is it its me my of on or our out over s she should so
    some t than that the their them then there these they this those to too up us was we were what when where which
    while who whom why will with would you your""".split()
)
_ALTERED_STOP_WORD_STEMS = ("ani", "befor", "doe", "whi")
# Inflections that the stemmer does not map to their base form.
_IRREGULAR_FORMS = dict(
    pair.split(":")
    for pair in """began:begin begun:begin bought:buy broke:break broken:break brought:bring built:build caught:catch
    children:child chose:choose chosen:choose came:come drew:draw drawn:draw felt:feel found:find forgot:forget
    gave:give given:give got:get went:go gone:go grew:grow held:hold hid:hide hidden:hide indices:index kept:keep
    knew:know known:know lost:lose made:make meant:mean met:meet paid:pay ran:run said:say saw:see seen:see sent:send
    sold:sell spent:spend spoke:speak took:take taken:take taught:teach thought:think threw:throw thrown:throw
    told:tell won:win wrote:write written:write""".split()
)
_CHINESE_QUESTION_WORDS = ("为什么", "什么", "哪些", "哪个", "哪里", "怎么", "如何", "多少")
_MAX_SUBSTRINGS = 20
_MAX_CACHED_STEMS = 16_384
# The bounds of the CJK blocks in the Basic Multilingual Plane.
_FIRST_CJK_CHARACTER = "\u2e80"
_LAST_CJK_CHARACTER = "\ud7ff"

# The stemmer's own cache is slower than none once it is full, so `_stem_word` has the cache.
_stemmer = Stemmer.Stemmer("english", maxCacheSize=0)


def tokenize_document(text: str) -> list[str]:
    return _stem_words(_split_words(text))


def tokenize_query(query: str) -> list[str]:
    """Return the distinct tokens of `query`. Stop words are dropped unless there are no other words."""
    for question_word in _CHINESE_QUESTION_WORDS:
        if query != question_word:
            query = query.replace(question_word, " ")
    words = _split_words(query)
    content_words = [word for word in words if word not in _STOP_WORDS]
    return list(dict.fromkeys(_stem_words(content_words or words)))


def list_query_substrings(query: str) -> list[str]:
    """Return substrings that a matching text contains, for a search without an index."""
    # The stemmer turns a final `y` into `i`, which the text does not contain.
    substrings = [token.removesuffix("i") or token for token in tokenize_query(query)[:_MAX_SUBSTRINGS]]
    return substrings or [query]


def is_stop_token(token: str) -> bool:
    """Return whether `token` is the stem of a stop word."""
    return token in _STOP_WORDS or token in _ALTERED_STOP_WORD_STEMS


def is_single_character(token: str) -> bool:
    """Return whether `token` is one character of a script that uses no spaces."""
    return len(token) == 1 and _is_unspaced_script(token)


def _is_unspaced_script(character: str) -> bool:
    """Return whether `character` is CJK, Thai or Lao."""
    is_cjk = _FIRST_CJK_CHARACTER <= character <= _LAST_CJK_CHARACTER
    return is_cjk or "\u0e00" <= character <= "\u0eff" or character >= "\U00020000"


def _split_words(text: str) -> list[str]:
    """Return the words in lowercase and without accents. `useAuth` also yields `use` and `auth`."""
    if not text.isascii():
        text = _remove_accents(text)
    elif text.islower() or not re.search("[A-Z](?<=[A-Za-z].)", text):
        # No word is in camel case, so each match is one word.
        return re.findall(r"[a-z0-9]+(?:\+\+|#|)", text.lower())
    words: list[str] = []
    for word in re.findall(r"[^\W_]+(?:\+\+|#)?", text):
        if not word.isascii():
            words += _split_by_script(word.casefold())
            continue
        words.append(word.lower())
        if not word[1:].islower():
            words += _split_camel_case(word)
    return words


def _remove_accents(text: str) -> str:
    decomposed_text = unicodedata.normalize("NFKD", text)
    return unicodedata.normalize("NFC", re.sub("[\u0300-\u036f]", "", decomposed_text))


def _split_camel_case(word: str) -> list[str]:
    """Return the lowercase parts of `word`, or an empty list if it is not in camel case."""
    if len(word) <= 3 or word.isupper() or not word.isalpha():
        return []
    parts = re.findall("[A-Z]?[a-z]+|[A-Z]+(?![a-z])", word)
    if len(parts) <= 1:
        return []
    return [part.lower() for part in parts]


def _split_by_script(word: str) -> list[str]:
    if min(word) >= _FIRST_CJK_CHARACTER and max(word) <= _LAST_CJK_CHARACTER:
        return _list_characters_and_bigrams(word)
    words: list[str] = []
    for is_unspaced, characters in groupby(word, _is_unspaced_script):
        segment = "".join(characters)
        if is_unspaced:
            words += _list_characters_and_bigrams(segment)
        else:
            words.append(segment)
    return words


def _list_characters_and_bigrams(segment: str) -> list[str]:
    return [*segment, *map(concat, segment, segment[1:], strict=False)]


def _stem_words(words: list[str]) -> list[str]:
    return list(map(_stem_word, words))


@lru_cache(maxsize=_MAX_CACHED_STEMS)
def _stem_word(word: str) -> str:
    stem: str = _stemmer.stemWord(_IRREGULAR_FORMS.get(word, word))
    return stem
