"""Decide whether a command or a file concerns a constraint that has no checks, from the constraint's text."""

import posixpath
import re
from itertools import pairwise, takewhile
lazy from typing import Literal

lazy from mindsave_git.analysis.analyze import list_command_lines
lazy from mindsave_git.analysis.invocations import Invocation
lazy from mindsave_git.analysis.shell import ShellSyntaxError
lazy from mindsave_git.util.globs import get_literal_prefix, is_path_selected

type AdviceSubject = tuple[Literal["command", "path"], str]

_MAX_TEXT_LENGTH = 500
_MAX_COMMAND_WORDS = 3
_MAX_DISTINCTIVE_WORDS = 60
_CODE_SPAN_PATTERN = r"`([^`]+)`"
_PATH_PATTERN = r"(?a)[\w.*@/-]+"
# An English word of at least four characters, or a run of Chinese characters.
_WORD_PATTERN = r"[a-z][a-z0-9]{3,}|[\u4e00-\u9fff]+"
# In a rule, these usually name a keyword of a programming language and not the shell command.
_AMBIGUOUS_PROGRAMS = frozenset(
    "break continue eval exit export false let local return set test time true type".split()
)
_COMMON_WORDS = frozenset(
    """about after also always another anything avoid because been before being change code could does doing dont each
    every everything file first from have here instead into just keep like make more must need never only other over
    please prefer project same should some something sure than that their them then there these they thing this those
    under unless used using very want were what when where which while will with without work would your
    不要 不能 不得 禁止 必须 应该 可以 使用 所有 一个 这个 我们 文件 代码 需要""".split()
)


def list_advice_subjects(text: str) -> list[AdviceSubject]:
    """Return the commands and paths under which a constraint with `text` is indexed."""
    subjects: list[AdviceSubject] = []
    for words in _list_mentioned_commands(text):
        subjects.append(("command", " ".join(map(posixpath.basename, words[:2]))))
    subjects += [("path", _get_path_key(glob)) for glob in _list_mentioned_globs(text)]
    return subjects


def mentions_command(text: str, script: str) -> bool:
    """Return whether `script` runs a program, with its subcommands, that `text` has in backticks."""
    mentioned_commands = _list_mentioned_commands(text)
    if not mentioned_commands:
        return False
    try:
        command_lines = list_command_lines(script)
    except ShellSyntaxError:
        return False
    for command_line in command_lines:
        if not command_line.program_words:
            continue
        invocation = Invocation(command_line.program_words, "")
        words = [invocation.executable.removeprefix("./"), *invocation.arguments]
        if any(words[: len(mentioned_words)] == mentioned_words for mentioned_words in mentioned_commands):
            return True
    return False


def mentions_path(text: str, path: str) -> bool:
    """Return whether `text` names `path`, its file name, its extension as `*.ext`, or a directory above it."""
    for glob in _list_mentioned_globs(text):
        compared_path = path if "/" in glob else posixpath.basename(path)
        if is_path_selected(compared_path, [glob]):
            return True
    return False


def list_distinctive_words(text: str) -> list[str]:
    """Return the first distinct English words, without a plural `s`, and Chinese bigrams. Omit the common ones."""
    words: list[str] = []
    for word in re.findall(_WORD_PATTERN, text.lower()):
        if not word.isascii():
            words += map("".join, pairwise(word))
        elif word not in _COMMON_WORDS:
            words.append(word.removesuffix("s"))
    return [word for word in dict.fromkeys(words) if word not in _COMMON_WORDS][:_MAX_DISTINCTIVE_WORDS]


def _list_mentioned_commands(text: str) -> list[list[str]]:
    """Return the program and the subcommands of each code span. They end at the first option or placeholder."""
    commands = []
    for code_span in re.findall(_CODE_SPAN_PATTERN, text[:_MAX_TEXT_LENGTH]):
        leading_words = code_span.strip().removeprefix("./").split()[:_MAX_COMMAND_WORDS]
        words = list(takewhile(lambda word: word[0].islower(), leading_words))
        if words and words[0] not in _AMBIGUOUS_PROGRAMS:
            commands.append(words)
    return commands


def _list_mentioned_globs(text: str) -> list[str]:
    """Return each word that has a slash or a period, or that is alone in backticks, as `Makefile` can be."""
    text = text[:_MAX_TEXT_LENGTH]
    globs = []
    for word in re.findall(_PATH_PATTERN, text):
        glob = word.rstrip(".").removeprefix("**/")
        is_path = "/" in glob or "." in glob or f"`{word}`" in text
        if is_path and _get_path_key(glob):
            globs.append(glob)
    return globs


def _get_path_key(glob: str) -> str:
    """Return `*.ext` for a file name with a wildcard, and otherwise the literal prefix of `glob`."""
    _, extension = posixpath.splitext(glob)
    if "*" in glob and "/" not in glob and extension:
        return f"*{extension}"
    return get_literal_prefix(glob)
