"""Compile the commands of a prohibition, with the qualifiers that narrow them."""

import re
from itertools import product

from mindsave_git.capture.compiler.activities import list_activity_commands
from mindsave_git.capture.compiler.command_objects import list_forbidden_commands
from mindsave_git.capture.compiler.commands import find_commands, is_task_name
from mindsave_git.capture.compiler.known_programs import SUBCOMMANDS
from mindsave_git.capture.compiler.lexicon import CONJUNCTIONS
from mindsave_git.capture.compiler.operation_table import COMMANDS_BY_VERB
from mindsave_git.capture.compiler.tokens import Token, split_tokens
lazy from mindsave_git.capture.compiler.model import Prohibition
lazy from mindsave_git.entries.types import Check

_FILTER_PROGRAMS = ("tail", "head", "grep", "tee", "less")
_FORMATTERS = ("prettier", "prettier --write", "black", "ruff format", "eslint --fix", "isort", "gofmt")
_PROGRAMS_WITH_VERBS = ("git", "kubectl", "terraform", "helm", "docker", "pulumi")
# The short form of a long option, by the start of the command.
_SHORT_OPTIONS_BY_COMMAND = {
    "pre-commit": {"--all-files": "-a"},
    "gh": {"--draft": "-d", "--squash": "-s", "--delete-branch": "-d", "--rebase": "-r"},
    "git commit": {"--all": "-a", "--signoff": "-s", "--gpg-sign": "-S"},
    "docker": {"--volumes": "-v", "--detach": "-d"},
    "kubectl": {"--all-namespaces": "-A"},
}
_PIPE_PATTERN = r"(?i)\b(?:pip(?:e|ing)|cut|truncat|filter)|管道|截"
_PIPE_TARGET_PATTERN = rf"\b(?:into|to|through|or) ({'|'.join(_FILTER_PROGRAMS)})\b"
_ENVIRONMENT_PATTERN = r"(?i)\b(?:against|on|in|into|to|at) (?:the |a |our )?(prod|staging)|(生产|线上)"
# These words restrict how a command is run, and not whether it is.
_MANNER_PATTERN = (
    r"\b(?:in parallel|concurrently|in the (?:back|fore)ground|watch mode|interactive\w*|at the same time|twice"
    r"|commands that|in(?:side)? (?:docker|a container|the container))\b|并行|并发|同时|后台|(?:docker|容器) ?[里中内]"
)
_HOST_PATTERN = r"(?i)\bon (?:the |my )?host\b|\boutside (?:of )?(?:docker|the container)|宿主机"
_WHOLE_SUITE_PATTERN = r"(?i)\b(?:full|whole|entire|all)\b|全量|整个|全部|完整"
# The arguments that select some of the tests.
_TEST_SELECTORS = "-k -t -p -run --test --tests --filter -Dtest=* *.py* *.ts* *.js* *.rb* *::*".split()


def compile_commands(tokens: list[Token], prohibition: Prohibition) -> list[Check]:
    context_commands = [command for command in _list_commands(prohibition.sentence) if not command.startswith("-")]
    # The preferred command shows the program of a lone option only if the instruction names no other.
    context_commands.sort(key=lambda command: any(command in text for text in prohibition.allowed_texts))
    if not context_commands and "commit message" in prohibition.sentence.lower():
        context_commands = ["git commit"]
    # A command of which a built-in check covers some words is incomplete in `tokens`.
    complete_commands = list_forbidden_commands(split_tokens(prohibition.subject), context_commands)
    commands = [
        command for command in list_forbidden_commands(tokens, context_commands) if command in complete_commands
    ]
    if not any(token.text.startswith("-") for token in split_tokens(prohibition.subject)):
        commands += list_activity_commands(tokens)
    if not commands and context_commands:
        commands = _list_lone_subcommands(tokens, context_commands[0].split()[0])
    commands = _attach_implied_command(commands, f"{prohibition.topic} {prohibition.subject}")
    if not commands or re.search(_MANNER_PATTERN, prohibition.subject):
        return []
    qualified_subject = f"{prohibition.topic} {prohibition.subject}"
    filters = [command for command in context_commands if command.split()[0] in _FILTER_PROGRAMS]
    filters = filters or re.findall(_PIPE_TARGET_PATTERN, prohibition.subject)
    if filters and re.search(_PIPE_PATTERN, qualified_subject):
        if "or anything" in prohibition.subject:
            filters += _FILTER_PROGRAMS
        sources = [command for command in context_commands if command not in filters] or ["*"]
        return [{"command": f"{sources[0]} | {command}"} for command in filters]
    return _build_checks(commands, qualified_subject, prohibition.sentence)


def _attach_implied_command(commands: list[str], subject: str) -> list[str]:
    """Give each lone option in `commands` the command that a verb in `subject` implies."""
    options = [command for command in commands if command.startswith("-")]
    for verb_pattern, owners in COMMANDS_BY_VERB.items():
        if options and re.search(verb_pattern, subject, re.IGNORECASE):
            other_commands = [command for command in commands if not command.startswith(("-", "git|gh -"))]
            return other_commands + [" ".join(pair) for pair in product(owners.split(","), options)]
    return commands


def _build_checks(commands: list[str], qualified_subject: str, instruction: str) -> list[Check]:
    environment = re.search(_ENVIRONMENT_PATTERN, qualified_subject)
    checks: list[Check] = []
    for command in commands + _list_short_spellings(commands):
        check: Check = {"command": _adapt_program(command, instruction)}
        if environment and "prod" not in command:
            check["command"] = f"{check['command']} *{(environment[1] or 'prod').lower()}*"
        if re.search("test|jest|rspec", command) and re.search(_WHOLE_SUITE_PATTERN, qualified_subject):
            check["unless"] = _TEST_SELECTORS.copy()
        if command in _FORMATTERS and re.search(_WHOLE_SUITE_PATTERN, qualified_subject):
            check["command"] += " ."
        if re.search(_HOST_PATTERN, qualified_subject) and not command.startswith("docker"):
            check["unless"] = ["docker", "docker compose"]
        if command == "git config --global":
            check["unless"] = ["--get", "--list", "-l"]
        checks.append(check)
    return checks


def _list_short_spellings(commands: list[str]) -> list[str]:
    spellings = []
    for command in commands:
        for prefix, short_options in _SHORT_OPTIONS_BY_COMMAND.items():
            spelling = " ".join(short_options.get(word, word) for word in command.split())
            if command.startswith(prefix) and spelling != command:
                spellings.append(spelling)
    return spellings


def compile_conditional_commands(subject: str, condition: str) -> list[Check]:
    """Return the checks for "`pytest` without `-x`". No check can express another `condition`."""
    exceptions = _list_commands(condition)
    if not condition.lower().startswith("without") or re.search(r"\b(?:running|first)\b", condition) or not exceptions:
        return []
    commands = list_forbidden_commands(split_tokens(subject), [])
    return [{"command": command, "unless": exceptions.copy()} for command in commands]


def _list_lone_subcommands(tokens: list[Token], program: str) -> list[str]:
    """Return the commands of `program` if `tokens` are only a list of subcommands, as in "apply, delete or scale"."""
    if tokens and tokens[0].word in ("run", "running"):
        tokens = tokens[1:]
    words = [token.text for token in tokens if token.word not in CONJUNCTIONS and not token.is_chinese]
    is_list = len(words) > 1 or (len(words) == len(tokens) == 1 and program in _PROGRAMS_WITH_VERBS)
    if is_list and SUBCOMMANDS.issuperset(words):
        return [f"{program} {'|'.join(words)}"]
    return []


def _adapt_program(command: str, instruction: str) -> str:
    """Return the pattern that matches `command` as it is really typed."""
    if is_task_name(command):
        return f"npm|pnpm|yarn|bun|rails|rake|php|task {command}"
    if command.startswith(("artisan ", "php artisan ")):
        return f"php|sail {command.removeprefix('php ')}"
    if command == "docker-compose" and "docker compose" in instruction:
        # The matcher treats both spellings as one program, unless the name has a wildcard.
        return "docker-compose*"
    return command


def _list_commands(text: str) -> list[str]:
    # A command does not continue in the next sentence.
    text = re.sub(r"(?<=[\w`])[.!?;]+(?= |$)", " ,", text)
    return [command for _, _, command in find_commands(split_tokens(text))]
