"""Distinguish a command that a quoted argument only mentions from one that the argument may run."""

from mindsave_git.analysis import ecosystems
lazy from mindsave_git.matchers.terms import TermPattern

_COMMAND_RUNNERS = {*ecosystems.PACKAGE_MANAGERS, *ecosystems.SHELL_PROGRAMS, *ecosystems.INTERPRETERS, "git", "ssh"}
_COMMAND_RUNNERS.update(name.partition(" ")[0] for name in ecosystems.WRAPPERS)
# With one of these before a command, the argument can be a script, code or JSON that runs the command.
_CODE_CHARACTERS = frozenset("(=;&|{[$\n")


def is_command_only_mentioned(term: str, pattern: TermPattern, arguments: list[str], searchable_text: str) -> bool:
    """Return whether `term` is a command, and occurs in `searchable_text` only inside `arguments` that are prose."""
    program = get_command_program(term)
    if not program:
        return False
    remaining_text = searchable_text
    for argument in arguments:
        if _is_prose_about_program(argument, program):
            remaining_text = remaining_text.replace(" ".join(argument.split()), "", 1)
    return not pattern.find_matching_lines(remaining_text)


def get_command_program(term: str) -> str:
    """Return the first word of `term` if it is a known program or options follow it, and otherwise ""."""
    program, *arguments = term.lower().split() or [""]
    if not arguments or not program.replace("-", "").isalnum() or program.startswith("-"):
        return ""
    has_option = any(argument.startswith("-") for argument in arguments)
    return program if has_option or program in _COMMAND_RUNNERS else ""


def _is_prose_about_program(argument: str, program: str) -> bool:
    """Return whether only plain words precede the last occurrence of `program`, and they do not start a command."""
    preceding_text, _, _ = argument.lower().rpartition(program)
    preceding_words = preceding_text.split()
    if not preceding_words or not _CODE_CHARACTERS.isdisjoint(preceding_text):
        return False
    first_word = preceding_words[0]
    return first_word != program and first_word not in _COMMAND_RUNNERS and "/" not in first_word
