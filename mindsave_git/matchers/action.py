"""Match an analyzed command or edit against failures."""

lazy from collections.abc import Iterator

from mindsave_git.matchers.model import LookupKeys
from mindsave_git.matchers.package import find_package_matches, index_package_references
from mindsave_git.matchers.terms import tokenize_text
lazy from mindsave_git.analysis.model import ActionAnalysis, TextSpan
lazy from mindsave_git.entries.types import Failure
lazy from mindsave_git.matchers.command import find_command_matches
lazy from mindsave_git.matchers.model import RuleMatch, SpanIndex
lazy from mindsave_git.matchers.text import find_text_matches


class ActionMatcher:
    """Indexes a complete `analysis`. `lookup_keys` selects the failures for which `find_matches` can have a result."""

    def __init__(self, analysis: ActionAnalysis) -> None:
        self._references_by_key = index_package_references(analysis.package_references)
        self._spans_by_token = _index_text_spans(analysis.text_spans)
        self.lookup_keys = LookupKeys(
            packages=set(self._references_by_key), terms=set(self._spans_by_token), names=set()
        )

    def find_matches(self, failure: Failure) -> Iterator[RuleMatch]:
        """Yield the matches of the packages of `failure`, then of its terms, then of the command in its name."""
        yield from find_package_matches(failure, self._references_by_key)
        if failure["match"]:
            yield from find_text_matches(failure, self._spans_by_token)
        else:
            yield from find_command_matches(failure, self._spans_by_token)


def _index_text_spans(spans: list[TextSpan]) -> SpanIndex:
    spans_by_token: SpanIndex = {}
    for span in spans:
        # A term that has no complete token is indexed under "", so every span is a candidate for it.
        for token in ("", *tokenize_text(span.text)):
            spans_by_token.setdefault(token, []).append(span)
    return spans_by_token
