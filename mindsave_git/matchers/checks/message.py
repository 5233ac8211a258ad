"""The `message` check: text in a commit message, in a pull request or in the name of a new branch."""

import os
lazy from collections.abc import Iterator

from mindsave_git.analysis.model import SourceLocation
from mindsave_git.matchers.action_keys import ANY_COMMAND, ANY_COMMIT, build_word_key
from mindsave_git.matchers.model import CheckedAction, RuleMatch
from mindsave_git.matchers.terms import WILDCARD, select_index_token
lazy from mindsave_git.analysis.messages import find_messages
lazy from mindsave_git.entries.types import Check
lazy from mindsave_git.errors import BadInput
lazy from mindsave_git.matchers.project_files import read_text_file
lazy from mindsave_git.util.text import truncate_to_line

# These subcommands can read a message from a file, whose words are not among the keys of the action.
_FILE_READING_SUBCOMMANDS = ("commit", "tag", "merge", "pr", "mr")
_MAX_QUOTED_LENGTH = 80


class _MessagePattern:
    """Literal text with `*` wildcards. It ignores letter case, and does not start or end inside an ASCII word."""

    def __init__(self, text: str) -> None:
        self._text = _normalize_line(text)
        self.literals = [literal for literal in self._text.split(WILDCARD) if literal]

    def matches_line(self, line: str) -> bool:
        """`line` is normalized. It is also compared without the brackets of Markdown links."""
        if self.literals == ["/"] and " " in line:
            # A slash alone describes a branch name, and not a path in a sentence.
            return False
        return self._contains_literals(line) or self._contains_literals(line.replace("[", "").replace("]", ""))

    def _contains_literals(self, line: str) -> bool:
        offset = 0
        for index, literal in enumerate(self.literals):
            starts_word = index == 0 and _is_word_character(self._text[0])
            ends_word = index == len(self.literals) - 1 and _is_word_character(self._text[-1])
            start = line.find(literal, offset)
            while start >= 0:
                offset = start + len(literal)
                has_prefix = starts_word and _is_word_character(line[start - 1 : start])
                has_suffix = ends_word and _is_word_character(line[offset : offset + 1])
                if not has_prefix and not has_suffix:
                    break
                start = line.find(literal, offset)
            if start < 0:
                return False
        return bool(self.literals)


def list_keys(check: Check) -> set[str]:
    token = select_index_token(check["message"])
    if not token:
        return {ANY_COMMAND, ANY_COMMIT}
    return set(map(build_word_key, (token, *_FILE_READING_SUBCOMMANDS)))


def find_matches(checks: list[Check], action: CheckedAction) -> Iterator[RuleMatch]:
    messages = [(message, "./") for message in action.analysis.messages]
    for message, command in find_messages(action.analysis.commands, lambda path: _read_message_file(action, path)):
        messages.append((message, command.location.path))
    for message, directory in messages:
        lines = [(line, _normalize_line(line)) for line in message.text.splitlines()]
        for check in checks:
            line = _find_matching_line(check, lines)
            if line:
                evidence = f"has `{truncate_to_line(line, _MAX_QUOTED_LENGTH)}` in {message.description}"
                yield RuleMatch(SourceLocation(directory, 0, line), check=check, evidence=evidence)


def validate_check(check: Check) -> None:
    literal_text = check["message"].replace(WILDCARD, "").strip()
    if not literal_text or (len(literal_text) == 1 and _is_word_character(literal_text)):
        problem = "matches most messages"
    elif "\n" in literal_text:
        problem = "has several lines, but each line of a message is matched separately"
    else:
        return
    raise BadInput(
        f"the message check '{truncate_to_line(check['message'], _MAX_QUOTED_LENGTH)}' {problem}. "
        "Give literal text such as 'Co-Authored-By'. Nothing was changed."
    )


def _find_matching_line(check: Check, lines: list[tuple[str, str]]) -> str:
    """Return the first line that matches, or "". Each item of `lines` is a line and its normalized form."""
    pattern = _MessagePattern(check["message"])
    exceptions = [_MessagePattern(text) for text in check.get("unless", [])]
    for line, normalized_line in lines:
        if not pattern.matches_line(normalized_line):
            continue
        if not any(exception.matches_line(normalized_line) for exception in exceptions):
            return line.strip()
    return ""


def _read_message_file(action: CheckedAction, path: str) -> str:
    """Prefer the text that the action itself writes to `path`."""
    for edit in reversed(action.analysis.edits):
        if edit.path == path:
            return edit.new_text
    return read_text_file(os.path.join(action.root, path)) if action.root else ""


def _normalize_line(line: str) -> str:
    return " ".join(line.lower().split())


def _is_word_character(character: str) -> bool:
    return character.isascii() and character.isalnum()
