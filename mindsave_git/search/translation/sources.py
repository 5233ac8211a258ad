"""Parse CC-CEDICT and the glossary into the rows of the translation table."""

import gzip
import re
from collections import Counter, defaultdict
from functools import cache
from itertools import product
lazy from collections.abc import Iterator

from mindsave_git.index.tokenizer import is_stop_token, tokenize_document
lazy from mindsave_git.index.languages import Language

# A source phrase, the target language, and the translations: glossary, dictionary, and parts of longer definitions.
type TableRow = tuple[str, Language, str, str, str]
type _Tiers = tuple[list[str], list[str], list[str]]

_GLOSSARY_TIER = 0
_DICTIONARY_TIER = 1
_PARTIAL_TIER = 2
_MAX_PHRASES_PER_TIER = 16
_MAX_DEFINITION_WORDS = 3
# A single character has too many meanings, and a longer word is an idiom or a name.
_DICTIONARY_LINE = re.compile(r"^([\u4e00-\u9fff]{2,4}) (\S+) \[.*?\] /(.*)/", re.MULTILINE)
_ANNOTATION = re.compile(r"\([^()]*\)|\b(?:sb|sth|one)(?:'s)?\b(?= |/|$)|\b(?:lit|fig)\.")
_DEFINITION = re.compile(r"(?:^|[/;]) *(?:to )?(?:be |an? |the )?([A-Za-z][A-Za-z -]*)(?=[/;]|$)")


class _Dictionary:
    """The words of CC-CEDICT that have a short definition."""

    def __init__(self, path: str) -> None:
        with open(path, "rb") as file:
            lines = _DICTIONARY_LINE.findall(gzip.decompress(file.read()).decode())
        self.definitions: dict[str, list[str]] = defaultdict(list)
        self._traditional_words: dict[str, str] = {}
        for traditional_word, word, definitions in lines:
            self._traditional_words[word] = traditional_word
            self.definitions[word] += _parse_definitions(definitions)
        simplified_text = "".join(self._traditional_words)
        character_pairs = Counter(zip(simplified_text, "".join(self._traditional_words.values()), strict=True))
        # The most frequent traditional form of each character is last, so it replaces the others.
        self._traditional_characters = str.maketrans(dict(pair for pair, _ in reversed(character_pairs.most_common())))
        self._character_counts = Counter(simplified_text)

    def convert_to_traditional(self, words: str) -> str:
        """Convert `words`, which are separated by `|`."""
        if "|" in words:
            return "|".join(map(self.convert_to_traditional, words.split("|")))
        return self._traditional_words.get(words) or words.translate(self._traditional_characters)

    def estimate_frequency(self, word: str) -> float:
        """CC-CEDICT has no frequencies. A common word is short, has common characters and has several definitions."""
        character_count = min(map(self._character_counts.__getitem__, word))
        return float(character_count**0.5 * len(self.definitions[word]) / len(word) ** 2)


def build_table_rows(dictionary_path: str, glossary_path: str) -> Iterator[TableRow]:
    """Yield the translations in both directions. A phrase is its search tokens, and `|` separates phrases."""
    dictionary = _Dictionary(dictionary_path)
    english_by_word: dict[str, _Tiers] = defaultdict(lambda: ([], [], []))
    words_by_english: dict[str, _Tiers] = defaultdict(lambda: ([], [], []))

    def add_pair(phrase: str, word: str, tier: int) -> None:
        english_by_word[word][tier].append(phrase)
        words_by_english[phrase][tier].append(word)
        if " " in phrase:
            for stem in phrase.split():
                if not is_stop_token(stem):
                    english_by_word[word][_PARTIAL_TIER].append(stem)
                    words_by_english[stem][_PARTIAL_TIER].append(word)

    for english_term, word in read_glossary(glossary_path):
        add_pair(" ".join(tokenize_document(english_term.lower())), word, _GLOSSARY_TIER)
    for word in sorted(dictionary.definitions, key=dictionary.estimate_frequency, reverse=True):
        for phrase in dictionary.definitions[word]:
            add_pair(phrase, word, _DICTIONARY_TIER)
    for word, tiers in english_by_word.items():
        columns = _format_tiers(tiers)
        yield word, "english", *columns
        traditional_word = dictionary.convert_to_traditional(word)
        if traditional_word not in english_by_word:
            yield traditional_word, "english", *columns
    for phrase, tiers in words_by_english.items():
        columns = _format_tiers(tiers)
        yield phrase, "chinese", *columns
        glossary, exact, partial = map(dictionary.convert_to_traditional, columns)
        if (glossary, exact, partial) != columns:
            yield phrase, "traditional", glossary, exact, partial


def read_glossary(path: str) -> list[tuple[str, str]]:
    """Return each pair of an English term and a Chinese term."""
    pairs: list[tuple[str, str]] = []
    with open(path, encoding="utf-8") as file:
        for line in file:
            if line.strip() and not line.startswith("#"):
                english_terms, chinese_terms = line.split(" = ")
                pairs += product(english_terms.split(", "), chinese_terms.split())
    return pairs


def _parse_definitions(definitions: str) -> list[str]:
    """Return the short definitions as phrases of stems. Cross-references have Chinese characters and do not match."""
    phrases = []
    for definition in _DEFINITION.findall(_ANNOTATION.sub("", definitions)):
        if definition.strip().count(" ") >= _MAX_DEFINITION_WORDS:
            continue
        stems = [_stem_word(word) for word in definition.lower().replace("-", " ").split()]
        if not all(map(is_stop_token, stems)):
            phrases.append(" ".join(stems))
    return phrases


@cache
def _stem_word(word: str) -> str:
    return tokenize_document(word)[0]


def _format_tiers(tiers: _Tiers) -> tuple[str, str, str]:
    """Join the first distinct phrases of each tier, without those that a better tier has."""
    columns = []
    used_phrases: list[str] = []
    for tier in tiers:
        if tier and (len(tier) > 1 or used_phrases):
            tier = [phrase for phrase in dict.fromkeys(tier) if phrase not in used_phrases][:_MAX_PHRASES_PER_TIER]
        used_phrases += tier
        columns.append("|".join(tier))
    return columns[_GLOSSARY_TIER], columns[_DICTIONARY_TIER], columns[_PARTIAL_TIER]
