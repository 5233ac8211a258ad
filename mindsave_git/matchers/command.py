"""Match commands against a failure whose name or match term is a command."""

lazy from collections.abc import Iterator

from mindsave_git.matchers.model import RuleMatch
from mindsave_git.matchers.package import strip_filler_words
from mindsave_git.matchers.terms import select_index_token
lazy from mindsave_git.entries.types import Failure
lazy from mindsave_git.matchers.model import SpanIndex


def get_command_from_name(failure: Failure) -> str:
    """Return the name of `failure` if it can be a command such as `git push --force`, and otherwise "".

    That requires an ASCII name of several words, and no match terms or checks.
    """
    name = failure["name"]
    if not failure["match"] and not failure.get("checks") and name.isascii() and " " in strip_filler_words(name):
        return name
    return ""


def find_command_matches(failure: Failure, spans_by_token: SpanIndex) -> Iterator[RuleMatch]:
    """Yield a match for each invocation of the command in the name of `failure`."""
    command = get_command_from_name(failure)
    if not command:
        return
    for span in spans_by_token.get(select_index_token(command), ()):
        if span.command_words and is_invocation_of(command, span.command_words):
            yield RuleMatch(span.locations[0])


def is_invocation_of(command: str, words: list[str]) -> bool:
    """Return whether `words` has the program, the leading operands and the options of `command`.

    Options can be in any position, so `git push origin -f` is an invocation of `git push -f`.
    """
    expected_words = command.split()
    if len(expected_words) < 2 or expected_words[0].lower() != words[0].lower():
        return False
    expected_operands = _list_lowercase_operands(expected_words)
    actual_operands = _list_lowercase_operands(words)
    if actual_operands[: len(expected_operands)] != expected_operands:
        return False
    actual_options = _list_options(words)
    return all(_contains_option(actual_options, option) for option in _list_options(expected_words))


def _list_lowercase_operands(words: list[str]) -> list[str]:
    return [word.lower() for word in words[1:] if not word.startswith("-")]


def _list_options(words: list[str]) -> list[str]:
    return [word for word in words if word.startswith("-")]


def _contains_option(options: list[str], expected_option: str) -> bool:
    """Return whether `options` has `expected_option`, with or without a value, or all of its single-letter flags."""
    flag_letters: set[str] = set()
    for option in options:
        if expected_option in (option, option.partition("=")[0]):
            return True
        if option[1:].isalpha():
            flag_letters.update(option[1:])
    expected_letters = expected_option[1:]
    return expected_letters.isalpha() and flag_letters.issuperset(expected_letters)
