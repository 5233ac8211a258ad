"""Find the lessons whose error appears in a command's output."""

import re

from mindsave_git.index.keys import build_partition_filter
from mindsave_git.index.tokenizer import tokenize_document, tokenize_query
from mindsave_git.search.query import search_entries
from mindsave_git.storage.reader import EntryReader
lazy from mindsave_git.entries.types import Lesson

_ERROR_KEYWORDS = "(?i)err|exception|fail|fatal|cannot|not found|错误|失败"
_MIN_TOKEN_COVERAGE = 0.8
_MAX_EXCERPT_LENGTH = 4000
_MAX_QUERY_LINE_LENGTH = 200
_MAX_CANDIDATES = 10
_MAX_LESSONS = 2


def find_lessons_for_error(reader: EntryReader, output: str) -> list[Lesson]:
    """Return the lessons for which `output` contains at least 80% of the tokens in `error`."""
    if len(output) >= 2 * _MAX_EXCERPT_LENGTH:
        output = f"{output[:_MAX_EXCERPT_LENGTH]}\n{output[-_MAX_EXCERPT_LENGTH:]}"
    candidates = search_entries(reader, _build_query(output), _MAX_CANDIDATES, [build_partition_filter("lesson")])
    output_tokens = set(tokenize_document(output))
    lessons = [entry for entry in candidates if entry["kind"] == "lesson" and _is_error_in_output(entry, output_tokens)]
    return lessons[:_MAX_LESSONS]


def _build_query(output: str) -> str:
    """Join the lines that are most likely to be the error: those with a keyword, then the last and the first."""
    lines = output.split("\n")
    error_lines = [line for line in lines if re.search(_ERROR_KEYWORDS, line)]
    query_lines = [*error_lines[-3:], *error_lines[:2], *reversed(lines[-3:]), *lines[:3]]
    return " ".join(line[:_MAX_QUERY_LINE_LENGTH] for line in query_lines)


def _is_error_in_output(lesson: Lesson, output_tokens: set[str]) -> bool:
    # Numbers change from run to run.
    error_tokens = [token for token in tokenize_query(lesson["error"][:_MAX_EXCERPT_LENGTH]) if not token.isdigit()]
    present_count = len(output_tokens.intersection(error_tokens))
    return bool(error_tokens) and present_count >= _MIN_TOKEN_COVERAGE * len(error_tokens)
