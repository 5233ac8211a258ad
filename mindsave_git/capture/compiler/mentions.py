"""Find the technical mentions in a clause without parsing its grammar."""

import re
lazy from collections.abc import Iterator

from mindsave_git.capture.compiler.commands import find_commands
from mindsave_git.capture.compiler.constructs.builtins import find_builtins
from mindsave_git.capture.compiler.constructs.identifiers import find_code_spans
from mindsave_git.capture.compiler.known_programs import PROGRAMS
from mindsave_git.capture.compiler.model import Prohibition
from mindsave_git.capture.compiler.packages import read_known_packages
from mindsave_git.capture.compiler.path_names import is_path_name
from mindsave_git.capture.compiler.project_facts import ProjectFacts
from mindsave_git.capture.compiler.tokens import Token, split_tokens

_WORD_PATTERN = r"`[^`]++`|[\w.@*~/-]*[\w*/]"
_EXTENSIONS = "svg|png|jpe?g|gif|webp|mp4|mov|pdf|zip|csv|md|jar|exe|dll|blend|psd|ipynb|sqlite|scss|less|bat|ps1"
_FILE_TYPE_PATTERN = (
    rf"(?i)(?<![\w/*.])\.?({_EXTENSIONS})(?=(?:(?:[,、/]| or| and) ?\.?\w{{2,5}})* ?(?:files\b|[^ -~]{{0,6}}文件))"
)
_EXTENSION_BY_LANGUAGE = {
    "coffeescript": "coffee",
    "gradle": "gradle*",
    "groovy": "groovy",
    "java": "java",
    "javascript": "js",
    "kotlin": "kt",
    "markdown": "md",
    "perl": "pl",
    "powershell": "ps1",
    "python": "py",
    "solidity": "sol",
}
_LANGUAGE_FILE_PATTERN = rf"(?i)\b({'|'.join(_EXTENSION_BY_LANGUAGE)}) ?(?:files\b|的?文件)"
# These Node.js modules are ordinary words unless "import" or "module" follows their list.
_MODULE_PATTERN = r"\b(fs|net|path|os|crypto|child_process)(?=(?: (?:or|and) \w+)* (?:imports?|modules?)\b)"
_TASK_PATTERN = r"(?<![!-~])(?:db|build|test|deploy|docs|lint|seed|migrate|release):[a-z][\w:-]*+"
# A lowercase name of unknown meaning, which the instruction as a whole describes as a dependency.
_UNKNOWN_PACKAGE_PATTERN = r"(?:\b(?i:no|not|never) |[用装引入] ?)([a-z][a-z\d_-]{3,})!?(?= ?$| ?[^ -~])"
_DEPENDENCY_PATTERN = r"(?i)\b(?:librar(?:y|ies)|libs?|crates?|gems?|bindings?|dependenc\w+|deps?|pull\b.* in)\b|依赖"


class Mention:
    """`kind` is "command", "path", "builtin", "package", "code" or "unknown". The indexes refer to the clause."""

    def __init__(self, kind: str, text: str, span: tuple[int, int]) -> None:
        self.kind = kind
        self.text = text
        self.start_index, self.end_index = span


def find_mentions(clause: str, instruction: str) -> list[Mention]:
    """Return the mentions in `clause` in order of position. Of overlapping mentions, the most specific one remains."""
    mentions: list[Mention] = []
    for mention in _iterate_candidates(clause, instruction):
        if all(mention.end_index <= other.start_index or other.end_index <= mention.start_index for other in mentions):
            mentions.append(mention)
    return sorted(mentions, key=lambda mention: mention.start_index)


def _iterate_candidates(clause: str, instruction: str) -> Iterator[Mention]:
    words = list(re.finditer(_WORD_PATTERN, clause, re.ASCII))
    commands = list(_iterate_commands(clause))
    yield from (command for command in commands if " " in command.text)
    for match in re.finditer(_FILE_TYPE_PATTERN, clause, re.ASCII):
        yield Mention("path", f"*.{match[1].lower()}", match.span())
    for match in re.finditer(_LANGUAGE_FILE_PATTERN, clause, re.ASCII):
        yield Mention("path", f"*.{_EXTENSION_BY_LANGUAGE[match[1].lower()]}", match.span(1))
    for match in re.finditer(r"([a-z][\w-]++) ?(?:目录|文件夹)", clause, re.ASCII):
        yield Mention("path", f"{match[1]}/", match.span(1))
    for word in words:
        if word[0].startswith("@") and "/" in word[0] and not word[0].startswith("@/"):
            yield Mention("package", word[0], word.span())
        elif is_path_name(word[0].strip("`")) and not clause.startswith("(", word.end()):
            yield Mention("path", word[0], word.span())
    for start_index, end_index in find_builtins(Prohibition(clause, instruction), ProjectFacts()):
        yield Mention("builtin", clause[start_index:end_index], (start_index, end_index))
    for word in words:
        # `got` is also a verb.
        if word[0] != "got" and read_known_packages([Token(word[0])], 0)[0]:
            yield Mention("package", word[0], word.span())
    for match in re.finditer(_MODULE_PATTERN, clause):
        yield Mention("unknown", match[1], match.span())
    for span, code in find_code_spans(clause).items():
        yield Mention("code", f"`{code}`", span)
    for match in re.finditer(_TASK_PATTERN, clause):
        yield Mention("command", f"`npm run {match[0]}`", match.span())
    # Alone, `git` is the repository, as in "X never goes into git".
    yield from (command for command in commands if command.text != "git")
    if re.search(_DEPENDENCY_PATTERN, instruction):
        for match in re.finditer(_UNKNOWN_PACKAGE_PATTERN, clause):
            if not re.search(_DEPENDENCY_PATTERN, match[1]):
                yield Mention("unknown", match[1], match.span(1))


def _iterate_commands(clause: str) -> Iterator[Mention]:
    for match in re.finditer(r"`([\w-]++) [^`]++`|(?<![\w./`-])([a-z][\w-]++)(?![./])", clause, re.ASCII):
        if (match[1] or match[2]) not in PROGRAMS:
            continue
        if match[1]:
            yield Mention("command", match[0], match.span())
            continue
        tokens = split_tokens(f"run {clause[match.start() :]}")
        for start_index, end_index, _ in find_commands(tokens)[:1]:
            text = " ".join(token.text for token in tokens[start_index:end_index])
            if text.startswith(match[2]) and clause.startswith(text, match.start()):
                yield Mention("command", text, (match.start(), match.start() + len(text)))
