"""Find the failures that a plan in English or Chinese proposes."""

import re
import unicodedata
lazy from collections.abc import Iterator

from mindsave_git.analysis.model import SourceLocation
from mindsave_git.matchers.model import LookupKeys, RuleMatch
from mindsave_git.matchers.package import get_name_keys, get_package_keys, normalize_package_name, strip_filler_words
from mindsave_git.matchers.terms import WILDCARD, TermPattern, select_index_token, tokenize_text
lazy from mindsave_git.entries.types import Failure
lazy from mindsave_git.matchers.plan_wording import is_proposed, is_used_as_name

_MAX_NAME_WORDS = 5
_MAX_PRECEDING_CONTEXT_LENGTH = 200
_MAX_FOLLOWING_CONTEXT_LENGTH = 40

_CLAUSE_SEPARATOR_PATTERN = (
    r"[;!?。,]|\.(?!\w)| (?:but|then|so|and(?= (?:use|add|install|adopt)))\b|但是?|然后|(?=改用|换用)"
)
_WORD_PATTERN = r"[A-Za-z0-9](?:[A-Za-z0-9+#_-]|\.(?=[A-Za-z0-9]))*"

# The index of a clause, and the start and end offsets of a phrase in it. A plan has up to `_MAX_NAME_WORDS` mentions
# per word, and tuples are much cheaper to create than instances.
type _Mention = tuple[int, int, int]


class _Clause:
    def __init__(self, line_number: int, text: str) -> None:
        self.line_number = line_number
        self.text = text

    def get_context(self, start: int, end: int) -> tuple[str, str]:
        """Return the text before `start` and the text after `end`, each limited in length."""
        context_start = max(0, start - _MAX_PRECEDING_CONTEXT_LENGTH)
        return self.text[context_start:start], self.text[end : end + _MAX_FOLLOWING_CONTEXT_LENGTH]


class PlanMatcher:
    """Indexes the `text` of a plan. `lookup_keys` selects the failures for which `find_matches` can have a result."""

    def __init__(self, text: str) -> None:
        self._clauses = _split_clauses(text)
        # A term that has no complete token is indexed under "", so every plan is a candidate for it.
        self._tokens = tokenize_text(text) | {""}
        self._mentions_by_key: dict[str, list[_Mention]] = {}
        for clause_index, clause in enumerate(self._clauses):
            self._index_mentions(clause_index, clause.text)
        self.lookup_keys = LookupKeys(
            packages=set(), terms=set(self._tokens), names=self._tokens.union(self._mentions_by_key)
        )

    def find_matches(self, failure: Failure) -> Iterator[RuleMatch]:
        """Yield a match for each proposal of the name or of a match term of `failure`. Locations have no path."""
        for mention, is_unambiguous in self._find_mentions(failure):
            clause_index, start, end = mention
            clause = self._clauses[clause_index]
            word = clause.text[start:end]
            preceding_text, following_text = clause.get_context(start, end)
            is_name = is_unambiguous or is_used_as_name(failure["name"], preceding_text, word, following_text)
            if is_name and is_proposed(preceding_text, following_text):
                yield RuleMatch(SourceLocation("", clause.line_number, clause.text.strip()))

    def _index_mentions(self, clause_index: int, text: str) -> None:
        """Index each word by its package keys, and each phrase of several words by its normalized text."""
        word_spans = [match.span() for match in re.finditer(_WORD_PATTERN, text)]
        for word_index, (start, word_end) in enumerate(word_spans):
            for key in get_package_keys(text[start:word_end]):
                self._mentions_by_key.setdefault(key, []).append((clause_index, start, word_end))
            for _, phrase_end in word_spans[word_index + 1 : word_index + _MAX_NAME_WORDS]:
                key = normalize_package_name(text[start:phrase_end].lower())
                self._mentions_by_key.setdefault(key, []).append((clause_index, start, phrase_end))

    def _find_mentions(self, failure: Failure) -> Iterator[tuple[_Mention, bool]]:
        """Yield each mention of `failure`, and whether its spelling rules out an ordinary English word."""
        for key in sorted(get_name_keys(failure["name"])):
            for mention in self._mentions_by_key.get(key, ()):
                yield mention, False
        for term in failure["match"]:
            yield from self._find_phrase_mentions(term, TermPattern(term))
        base_name = strip_filler_words(failure["name"])
        if not base_name.isascii():
            # Spaces are optional in Chinese text.
            yield from self._find_phrase_mentions(base_name, TermPattern(base_name.replace(" ", WILDCARD)))

    def _find_phrase_mentions(self, phrase: str, pattern: TermPattern) -> Iterator[tuple[_Mention, bool]]:
        """Yield one mention per clause that matches `pattern`, starting at the first word of `phrase`."""
        if select_index_token(phrase) not in self._tokens:
            return
        is_unambiguous = not (phrase.isascii() and phrase.isalpha())
        words = phrase.lower().replace(WILDCARD, " ").split()
        for clause_index, clause in enumerate(self._clauses):
            if words and pattern.find_matching_lines(clause.text):
                start = max(0, clause.text.lower().find(words[0]))
                yield (clause_index, start, start + len(phrase)), is_unambiguous


def _split_clauses(text: str) -> list[_Clause]:
    clauses = []
    lines = unicodedata.normalize("NFKC", text).splitlines()
    for line_number, line in enumerate(lines, start=1):
        for clause_text in re.split(_CLAUSE_SEPARATOR_PATTERN, line):
            if clause_text.strip():
                clauses.append(_Clause(line_number, clause_text))
    return clauses
