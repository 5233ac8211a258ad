"""Select the commands that a subject forbids from those that it mentions."""

from mindsave_git.capture.compiler import lexicon
from mindsave_git.capture.compiler.commands import PROGRAM_VERB_CLASSES, find_commands, is_subcommand
from mindsave_git.capture.compiler.known_programs import WRAPPERS
from mindsave_git.capture.compiler.tokens import Token, get_word, is_item_end

# A check for one of these programs alone would match most of an agent's work.
_OVERBROAD_COMMANDS = ("bash", "sh", "cd", "ls")
# After a preposition, these names mean a registry.
_REGISTRY_PROGRAMS = ("npm", "nuget")
_NOUN_PHRASES = ("docker image", "docker container", "docker volume")
_GIT_WRITE_COMMANDS = "git add|commit|push|pull|checkout|switch|merge|rebase|reset|stash"
_MAX_GENERIC_OPTION_LENGTH = len("--volumes")


def list_forbidden_commands(tokens: list[Token], context_commands: list[str]) -> list[str]:
    """Return the commands among the objects in `tokens`. A lone option belongs to the first of `context_commands`."""
    commands: list[str] = []
    options = []
    for index, end_index, command in find_commands(tokens):
        token = tokens[index]
        is_program_only = " " not in command
        if command.startswith("-"):
            if token.verb_class not in ("delete", "other"):
                options.append(command)
        elif command in _NOUN_PHRASES and not token.is_quoted:
            continue
        elif token.is_adjunct and (is_program_only or options or get_word(tokens, index - 1) in ("for", "of", "the")):
            context_commands = [command, *context_commands]
        elif not is_program_only or _is_program_object(tokens, index, end_index):
            commands.append(command)
            commands += _list_coordinated_commands(command, tokens, end_index)
    if not options:
        commands = [command for command in commands if command not in _OVERBROAD_COMMANDS]
        return [_GIT_WRITE_COMMANDS if command == "git" else command for command in commands]
    return _attach_options(options, commands, context_commands, tokens)


def _list_coordinated_commands(command: str, tokens: list[Token], index: int) -> list[str]:
    """Return `terraform destroy` for "terraform apply or destroy". The first `command` ends before `index`."""
    words = command.split()
    commands = []
    while len(words) > 1 and is_subcommand(words[-1]) and get_word(tokens, index) in ("or", "and", ",", "/"):
        index += 2 if get_word(tokens, index + 1) in ("or", "and") else 1
        if index >= len(tokens) or not is_subcommand(tokens[index].text) or not is_item_end(tokens, index + 1):
            break
        commands.append(" ".join([*words[:-1], tokens[index].text]))
        index += 1
    return commands


def _attach_options(
    options: list[str], commands: list[str], context_commands: list[str], tokens: list[Token]
) -> list[str]:
    """Return `commands` and a command for each of the lone `options`."""
    has_instrument = any(
        token.word in lexicon.INSTRUMENT_PREPOSITIONS or token.text in ("加", "带", "加上") for token in tokens
    )
    if commands and has_instrument:
        return [f"{command} {option}" for command in commands for option in options]
    owner_commands = [*commands[-1:], *context_commands]
    for option in options:
        if owner_commands:
            words = [word for word in owner_commands[0].split() if not word.startswith("-")]
            is_distinctive = len(option) > _MAX_GENERIC_OPTION_LENGTH and words[0] not in WRAPPERS
            commands.append(" ".join([*words[: 1 if is_distinctive else _count_subcommand_words(words)], option]))
        elif len(option) > len("-rf"):
            # An option alone is not matched in the commands of `git` and `gh`.
            commands += [option, f"git|gh {option}"]
    return commands


def _count_subcommand_words(words: list[str]) -> int:
    """Return how many of `words` name the program and its subcommand. A subcommand of `gh` has two words."""
    return 3 if words[0] == "gh" else 2


def _is_program_object(tokens: list[Token], index: int, end_index: int) -> bool:
    token = tokens[index]
    if token.verb_class not in PROGRAM_VERB_CLASSES and "=" not in token.text:
        return False
    following_text = "".join(other.text for other in tokens[end_index:])
    if get_word(tokens, index - 1).endswith(("归", "由")) or following_text.startswith(
        ("环境", "管", "进程", "process")
    ):
        # The program is a topic or an attribute, as in "Python 环境归 uv 管" and "node processes".
        return False
    if token.word in _REGISTRY_PROGRAMS and get_word(tokens, index - 1) in ("from", "to", "on"):
        return False
    if token.text.lower() == "git" and (token.is_adjunct or get_word(tokens, index - 1) in lexicon.PREPOSITIONS):
        return False
    if get_word(tokens, end_index) in ("binary", "executable"):
        return True
    if token.is_code_span:
        return get_word(tokens, end_index) != "'s"
    is_package_source = get_word(tokens, end_index) == "library"
    return token.starts_item and is_item_end(tokens, end_index) and not is_package_source
