"""Find the commands that a subject mentions."""

import re

from mindsave_git.capture.compiler import lexicon
from mindsave_git.capture.compiler.known_programs import (
    AMBIGUOUS_PROGRAMS,
    PROGRAMS,
    SCRIPT_RUNNERS,
    SUBCOMMANDS,
    WRAPPERS,
)
from mindsave_git.capture.compiler.path_names import is_path_name
from mindsave_git.capture.compiler.tokens import Token, get_word, is_item_end

_SCRIPT_SUFFIXES = (".sh", ".ps1", ".bat", ".py", ".js", ".mjs", ".ts", ".rb")
_FUNCTION_WORDS = (
    lexicon.CONJUNCTIONS | lexicon.PREPOSITIONS | lexicon.NAME_TERMINATORS | lexicon.INSTRUMENT_PREPOSITIONS
)
PROGRAM_VERB_CLASSES = ("", "use", "run", "touch")
# After "use", these words rarely name a program.
_NON_PROGRAM_OBJECTS = "just more next java swift export env source timeout sleep".split()
# As a whole subject, as in "no cat", these words name a program.
_UNAMBIGUOUS_SUBJECTS = ("cat", "find", "make", "black", "tail", "tee", "printenv")
_NEGATIONS = ("never", "not", "no", "avoid", "without", "always", "only")
_PROGRAMS_BY_DISPLAY_NAME = {"maven": "mvn", "compose": "docker compose", "homebrew": "brew", "bundler": "bundle"}


def find_commands(tokens: list[Token]) -> list[tuple[int, int, str]]:
    """Return the start index, the end index and the text of each command or lone option in `tokens`."""
    commands = []
    index = 0
    while index < len(tokens):
        end_index = index + 1
        if tokens[index].is_quoted:
            commands += [(index, end_index, command) for command in _parse_quoted_commands(tokens[index])]
        elif _starts_bare_command(tokens, index):
            end_index = _find_command_end(tokens, index)
            commands.append((index, end_index, _format_command(tokens[index:end_index])))
        elif "/" in tokens[index].word and PROGRAMS.issuperset(tokens[index].word.split("/")):
            commands += [(index, end_index, program) for program in tokens[index].word.split("/")]
        index = end_index
    return commands


def _format_command(tokens: list[Token]) -> str:
    program = tokens[0].word if tokens[0].text.istitle() and tokens[0].text.isalpha() else tokens[0].text
    words = [_PROGRAMS_BY_DISPLAY_NAME.get(program, program)]
    for token in tokens[1:]:
        words.append(token.text.replace("/", "|") if is_subcommand(token.text) else token.text)
    return " ".join(words)


def _parse_quoted_commands(token: Token) -> list[str]:
    commands = []
    for text in token.text.removeprefix("$ ").split("&&"):
        text = re.sub(r"<[^<>]*>|\[[^\]]*\]|(?<!\S)(?:\.\.\.|[A-Z]|xxx)(?!\S)|(?<=\s)[12]?>.*", "", text)
        words = [word for word in text.split() if word not in ("--", "&")]
        if words and words[0] != "cd" and _is_command(words, token):
            commands.append(" ".join(words))
    return commands


def _is_command(words: list[str], token: Token) -> bool:
    program = words[0].removeprefix("./")
    if "bin/" in program and program.rpartition("/")[2] in PROGRAMS:
        return True
    if re.search(r"[(){};]| = ", token.text):
        return False
    if _is_option(program) or _is_assignment(program) or program in PROGRAMS:
        return True
    if program in AMBIGUOUS_PROGRAMS:
        is_statement = program in ("export", "go", "source") and words[1:2] in ([], ["default"], ["*"], ["func"])
        return token.is_code_span and not is_statement
    if program.endswith(_SCRIPT_SUFFIXES) or words[0].startswith(("./", "bin/")):
        return token.verb_class == "run" or len(words) > 1 or (token.verb_class == "use" and program.endswith(".sh"))
    if not re.fullmatch(r"[a-z][\w:/-]*", program):
        return False
    return any(map(_is_option, words[1:])) or (token.verb_class == "run" and token.starts_item and "_" not in program)


def _starts_bare_command(tokens: list[Token], index: int) -> bool:
    token = tokens[index]
    program = token.word.removeprefix("./")
    next_word = get_word(tokens, index + 1)
    if program in PROGRAMS or program in _PROGRAMS_BY_DISPLAY_NAME:
        return True
    if _is_option(token.text) or _is_assignment(token.text):
        return True
    if "bin/" in program and program.rpartition("/")[2] in PROGRAMS:
        return True
    if program in _NEGATIONS:
        return False
    if next_word in ("binary", "executable", "cli") and token.starts_item and token.verb_class == "run":
        return program.isalpha() and program not in lexicon.MODIFIERS and not token.is_verb
    if program.endswith(_SCRIPT_SUFFIXES):
        return token.verb_class == "run" or program == "manage.py"
    if (
        token.verb_class == "run"
        and token.starts_item
        and not token.is_verb
        and _is_project_command(program, next_word)
    ):
        return True
    if program in AMBIGUOUS_PROGRAMS:
        has_subcommand = (
            program not in ("just", "more", "less")
            and is_subcommand(next_word)
            and next_word not in ("new", "all", "up")
        )
        is_object = index > 0 and token.verb_class in ("run", "use") and program not in _NON_PROGRAM_OBJECTS
        is_whole_subject = len(tokens) == 1 and program in _UNAMBIGUOUS_SUBJECTS
        return has_subcommand or is_object or is_whole_subject or _is_option(next_word)
    is_name = program.isalpha() and token.text.isascii() and program not in _FUNCTION_WORDS | lexicon.MODIFIERS
    is_object = token.starts_item and not token.is_verb and token.verb_class in PROGRAM_VERB_CLASSES
    return is_name and is_object and _is_option(next_word)


def _is_project_command(word: str, next_word: str) -> bool:
    """Return whether `word` is a task such as `db:push`, or a hyphenated program with a subcommand."""
    return is_task_name(word) or bool(re.fullmatch(r"[a-z]+(?:-[a-z]+)+", word) and next_word in SUBCOMMANDS)


def is_task_name(word: str) -> bool:
    return bool(re.fullmatch(r"\w+(?::[\w*-]+)+", word))


def _find_command_end(tokens: list[Token], start_index: int) -> int:
    for index in range(start_index + 1, len(tokens)):
        if not _is_argument(tokens, start_index, index):
            return index
    return len(tokens)


def _is_argument(tokens: list[Token], start_index: int, index: int) -> bool:
    word = tokens[index].word
    previous_word = tokens[index - 1].word
    if not word or not tokens[index].text.isascii() or word in _FUNCTION_WORDS:
        return False
    if _is_option(word) or word in ("|", ".", "./...", "-") or previous_word == "|" or word.isdigit():
        return True
    if _is_option(tokens[start_index].word):
        return False
    if is_subcommand(word) or previous_word in WRAPPERS or previous_word in ("run", "-m", "artisan"):
        return True
    if word in PROGRAMS or word.endswith(_SCRIPT_SUFFIXES):
        return True
    is_last_word = is_item_end(tokens, index + 1) and word not in lexicon.MODIFIERS
    if previous_word in ("pkill", "killall"):
        return is_last_word
    if previous_word in SCRIPT_RUNNERS or previous_word.removeprefix("./") in SCRIPT_RUNNERS:
        return is_last_word and not word.endswith(("s", "ed")) and word not in lexicon.PACKAGE_NOUNS
    return (
        previous_word in ("install", "add")
        and is_last_word
        and word not in lexicon.PACKAGE_NOUNS | lexicon.GENERIC_FILE_NOUNS
    )


def is_subcommand(word: str) -> bool:
    """`word` can also be a task such as `db:reset`, or alternatives such as `apply/destroy`."""
    return SUBCOMMANDS.issuperset(word.split("/")) or is_task_name(word)


def _is_option(word: str) -> bool:
    return bool(re.match(r"--?[A-Za-z]|-9", word)) and not is_path_name(word)


def _is_assignment(word: str) -> bool:
    return bool(re.match(r"[A-Z][A-Z_\d]+=", word))
