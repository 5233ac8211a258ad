"""Detect match terms that match nothing, or nearly every command."""

from mindsave_git.errors import BadInput
from mindsave_git.matchers.terms import WILDCARD, TermPattern
from mindsave_git.util.text import truncate_to_line

_EVERYDAY_COMMANDS = ("ls", "pwd", "git status", "git diff")
_MIN_LETTERS_WITH_WILDCARD = 3
_MAX_QUOTED_TERM_LENGTH = 60


def describe_overbroad_term(term: str) -> str:
    """Return why `term` would stop ordinary work, or "" if it would not."""
    pattern = TermPattern(term)
    for command in _EVERYDAY_COMMANDS:
        if pattern.find_matching_lines(command):
            return f"matches the everyday command `{command}`"
    literal_text = term.replace(WILDCARD, "").strip()
    is_short_word = literal_text.isascii() and literal_text.isalpha() and len(literal_text) < _MIN_LETTERS_WITH_WILDCARD
    if WILDCARD in term and is_short_word:
        return f"has a wildcard and fewer than {_MIN_LETTERS_WITH_WILDCARD} letters, so it matches most text"
    return ""


def validate_term(term: str) -> None:
    """Raise `BadInput` if the guard could not usefully enforce `term`."""
    has_literal_text = bool(term.replace(WILDCARD, "").strip())
    problem = describe_overbroad_term(term) if has_literal_text else "has only wildcards"
    if problem:
        raise BadInput(
            f"the match term '{truncate_to_line(term, _MAX_QUOTED_TERM_LENGTH)}' {problem}. Give text that only a use "
            "of the rejected approach contains, such as 'git push --force'. Nothing was changed."
        )
