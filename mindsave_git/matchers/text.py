"""Match commands and added code against the match terms of a failure."""

lazy from collections.abc import Iterator

from mindsave_git.matchers.command import is_invocation_of
from mindsave_git.matchers.model import RuleMatch
from mindsave_git.matchers.terms import WILDCARD, TermPattern, select_index_token
lazy from mindsave_git.analysis.model import SourceLocation, TextSpan
lazy from mindsave_git.entries.types import Failure
lazy from mindsave_git.matchers.mentions import is_command_only_mentioned
lazy from mindsave_git.matchers.model import SpanIndex


def find_text_matches(failure: Failure, spans_by_token: SpanIndex) -> Iterator[RuleMatch]:
    """Yield a match for each command and each added line that contains a match term of `failure`."""
    for term in failure["match"]:
        pattern = TermPattern(term)
        for span in spans_by_token.get(select_index_token(term), ()):
            for location in _find_term_locations(term, pattern, span):
                yield RuleMatch(location, term=term)


def _find_term_locations(term: str, pattern: TermPattern, span: TextSpan) -> list[SourceLocation]:
    if not span.command_words:
        return _find_added_occurrences(pattern, span)
    if _is_command_for_program(term, span.command_words[0]):
        is_match = is_invocation_of(term, span.command_words)
    elif pattern.find_matching_lines(span.text):
        is_match = not is_command_only_mentioned(term, pattern, span.command_words[1:], span.text)
    else:
        is_match = False
    return span.locations[:1] if is_match else []


def _is_command_for_program(term: str, program: str) -> bool:
    """Return whether `term` is `program` followed by arguments, without a wildcard."""
    return " " in term and WILDCARD not in term and term.split()[0].lower() == program.lower()


def _find_added_occurrences(pattern: TermPattern, span: TextSpan) -> list[SourceLocation]:
    """Return the matching lines of `span`, unless the edit removes at least as many matching lines."""
    line_indexes = pattern.find_matching_lines(span.text)
    if len(line_indexes) <= len(pattern.find_matching_lines(span.removed_text)):
        return []
    return [span.locations[index] for index in line_indexes]
