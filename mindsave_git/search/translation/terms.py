"""Split a query into words and phrases, and translate each."""

import re
from itertools import pairwise
lazy from collections.abc import Collection

from mindsave_git.index.tokenizer import is_stop_token, tokenize_document, tokenize_query
from mindsave_git.search.translation.table import read_translations
lazy from mindsave_git.index.languages import Language
lazy from mindsave_git.search.translation.table import Translations

# For the glossary, the dictionary, and parts of longer definitions.
_TIER_CONFIDENCES = (1.0, 0.8, 0.5)
# The dictionary has the everyday meanings of a word that the glossary defines.
_OVERRIDDEN_CONFIDENCE_FACTOR = 0.75
_MAX_ENGLISH_PHRASE_WORDS = 4
_MAX_CHINESE_WORD_LENGTH = 6
_MAX_TRANSLATED_SOURCES = 24


class TranslatedTerm:
    """A word or a phrase of the query, with translations that are equally likely."""

    def __init__(self, source: str, language: Language, translations: list[str], confidence: float) -> None:
        self.language = language
        self.translations = translations
        self.confidence = confidence
        # The query terms that `source` consists of, and the consecutive search tokens of each translation.
        if language == "english":
            self.source_terms = _list_bigrams(source)
            self.scored_terms = list(source)
            self.phrases = translations
        else:
            self.source_terms = [stem for stem in source.split() if not is_stop_token(stem)]
            self.scored_terms = self.source_terms
            self.phrases = [" ".join(_list_bigrams(word)) for word in translations]


def translate_query(query: str, terms: list[str], languages: Collection[Language], build: bool) -> list[TranslatedTerm]:
    """Translate into `languages` the parts of `query` that are among `terms`. `build` allows building the table."""
    chinese_runs = re.findall("[^\x00-\u4dff]+", query) if "english" in languages else []
    english_phrases = _list_english_phrases(query) if "chinese" in languages else []
    sources = english_phrases.copy()
    for run in chinese_runs:
        sources += _list_substrings(run)
    if not sources:
        return []
    translations = read_translations(sources, list(languages), build)
    sources = [phrase for phrase in english_phrases if phrase in translations]
    for run in chinese_runs:
        sources += _segment_words(run, translations)
    translated_terms = []
    for source in list(dict.fromkeys(sources))[:_MAX_TRANSLATED_SOURCES]:
        translated_terms += _create_translated_terms(source, translations[source])
    return [term for term in translated_terms if set(term.source_terms).issubset(terms)]


def list_translated_substrings(query: str, languages: Collection[Language]) -> list[str]:
    """Return substrings that a text in `languages` contains if it matches `query` by translation."""
    substrings = []
    for term in translate_query(query, tokenize_query(query), languages, build=False):
        # The stemmer turns a final `y` into `i`, which the text does not contain.
        substrings += [translation.split()[0].removesuffix("i") for translation in term.translations]
    return [substring for substring in dict.fromkeys(substrings) if not is_stop_token(substring)]


def _list_bigrams(word: str) -> list[str]:
    return [first + second for first, second in pairwise(word)] or [word]


def _list_english_phrases(query: str) -> list[str]:
    stems = tokenize_document(query)
    phrases = []
    for start in range(len(stems)):
        for end in range(start + 1, min(start + _MAX_ENGLISH_PHRASE_WORDS, len(stems)) + 1):
            phrase = " ".join(stems[start:end])
            if phrase.isascii() and not all(map(is_stop_token, stems[start:end])):
                phrases.append(phrase)
    return phrases


def _list_substrings(text: str) -> list[str]:
    substrings = []
    for length in range(1, _MAX_CHINESE_WORD_LENGTH + 1):
        substrings += [text[start : start + length] for start in range(len(text) - length + 1)]
    return substrings


def _segment_words(text: str, translations: dict[str, list[Translations]]) -> list[str]:
    """Return the words of `text` that have `translations`. A character is a word only outside every longer word."""
    words = [word for word in _list_substrings(text) if word in translations]
    compound_characters = set("".join(word for word in words if len(word) > 1))
    return sorted((word for word in words if word not in compound_characters), key=text.find)


def _create_translated_terms(source: str, rows: list[Translations]) -> list[TranslatedTerm]:
    """Return one term for each tier. Simplified and traditional translations share a term."""
    language: Language = "chinese" if source.isascii() else "english"
    terms = []
    confidence_factor = 1.0
    for tier, confidence in enumerate(_TIER_CONFIDENCES):
        column = "|".join(tiers[tier] for _, tiers in rows if tiers[tier])
        if not column:
            continue
        translations = list(dict.fromkeys(column.split("|")))
        terms.append(TranslatedTerm(source, language, translations, confidence * confidence_factor))
        if not tier:
            confidence_factor = _OVERRIDDEN_CONFIDENCE_FACTOR
    return terms
