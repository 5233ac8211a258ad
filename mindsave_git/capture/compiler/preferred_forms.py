"""Keep checks from matching what the instruction itself asks for."""

import re

from mindsave_git.capture.compiler.commands import find_commands
from mindsave_git.capture.compiler.packages import list_mentioned_packages
from mindsave_git.capture.compiler.paths import list_named_globs
from mindsave_git.capture.compiler.scopes import convert_to_scope_glob
from mindsave_git.capture.compiler.tokens import split_tokens
from mindsave_git.matchers.checks.dispatch import expand_check
from mindsave_git.matchers.command_spellings import PROGRAM_ALIASES
lazy from mindsave_git.entries.types import Check
lazy from mindsave_git.util.globs import is_path_selected

_WRAPPER_PATTERN = (
    r"(?:uv|poetry|pipenv|pdm|pixi|conda|hatch) run|(?:bundle|mise|pnpm|docker|docker compose) exec|nix develop"
    r"|docker(?: compose| run)?$|docker compose run"
)


class PreferredForms:
    """The commands, packages and paths in the preferences and exceptions of an instruction."""

    def __init__(self, allowed_texts: list[str], exception_texts: list[str]) -> None:
        self.commands: list[str] = []
        self.packages: list[str] = []
        self.globs: list[str] = []
        self._exempt_packages: list[str] = []
        self._exempt_commands: list[str] = []
        for text in allowed_texts:
            tokens = split_tokens(text)
            commands = [command for _, _, command in find_commands(tokens)]
            packages = list_mentioned_packages(tokens)
            self.commands += commands
            self.packages += packages + " ".join(commands).split()
            self.globs += list_named_globs(tokens)
            if text in exception_texts:
                self._exempt_packages += packages
                self._exempt_commands += commands

    def exempt_from_check(self, check: Check) -> list[Check]:
        """Return `check` with exceptions for the preferred forms, or nothing if it is one of them."""
        if "builtin" in check:
            return self._exempt_from_builtin(check)
        exceptions = self._list_exceptions(check)
        if exceptions is None:
            return []
        if not exceptions:
            return [check]
        exempted_check = check.copy()
        exempted_check["unless"] = list(dict.fromkeys([*check.get("unless", []), *exceptions]))
        return [exempted_check]

    def _exempt_from_builtin(self, check: Check) -> list[Check]:
        """Replace the built-in check with its definition if that needs an exception."""
        definition = expand_check(check)
        if all(self._list_exceptions(part) == [] for part in definition):
            return [check]
        checks = []
        for part in definition:
            checks += self.exempt_from_check(part)
        return checks

    def _list_exceptions(self, check: Check) -> list[str] | None:
        """Return the `unless` items that `check` needs, or None if none can help."""
        if check.get("package") == "*":
            return self._exempt_packages
        if "command" in check:
            return self._list_command_exceptions(check)
        if "path" in check:
            pattern = convert_to_scope_glob(check["path"])
            other_globs = [
                glob for glob in self.globs if convert_to_scope_glob(glob).rstrip("/*") != pattern.rstrip("/*")
            ]
            return [glob for glob in other_globs if is_path_selected(glob.removeprefix("**/"), [pattern])]
        return []

    def _list_command_exceptions(self, check: Check) -> list[str] | None:
        pattern_words = check["command"].split()
        exceptions: list[str] = []
        if any(option.startswith("--") and option in self.commands for option in check.get("unless", [])):
            # The check already exempts the option that the instruction requires.
            return exceptions
        for command in self.commands:
            words = command.split()
            wrapper = re.match(_WRAPPER_PATTERN, command)
            if any(f" {exception} " in f" {command} " for exception in check.get("unless", [])):
                continue
            if command.startswith("-"):
                has_option = any(word.startswith("-") for word in pattern_words)
                if words[0] not in pattern_words and (command in self._exempt_commands or not has_option):
                    exceptions.append(words[0])
            elif indexes := _find_words(pattern_words, words):
                if len(indexes) < len(words) or "/" in words[0]:
                    exceptions.append(_select_exception(words, indexes))
                elif len(pattern_words) > 1 or words != pattern_words:
                    # The instruction prefers exactly this command, or one of its alternatives.
                    return None
            elif wrapper and pattern_words[0] not in (words[0], "pip", "git"):
                exceptions.append(wrapper[0])
        return exceptions


def _find_words(pattern_words: list[str], words: list[str]) -> list[int]:
    """Return the index in `words` of each of `pattern_words`, or nothing if one is missing."""
    names = list(map(_normalize_word, words))
    indexes = []
    for pattern_word in pattern_words:
        alternatives = set(map(_normalize_word, pattern_word.split("|")))
        matching_indexes = [index for index, name in enumerate(names) if name in alternatives]
        if not matching_indexes:
            return []
        indexes.append(matching_indexes[0])
    return indexes


def _normalize_word(word: str) -> str:
    name = word.rpartition("/")[2].removesuffix("3")
    return PROGRAM_ALIASES.get(name, name)


def _select_exception(words: list[str], indexes: list[int]) -> str:
    """Return what distinguishes the preferred command `words` from its forbidden words at `indexes`."""
    if "/" in words[0]:
        return words[0]
    if indexes[0] > 0:
        wrapper_words = words[: indexes[0]]
        return " ".join(wrapper_words[:2])
    options = [word for index, word in enumerate(words) if word.startswith("-") and index not in indexes]
    if options:
        return options[0].partition("=")[0]
    operand_index = max(indexes) + 1
    extension = re.search(r"\w(\.\w+)(?:::|$)", " ".join(words[operand_index:]))
    if extension:
        # The file is an example of any file of its type.
        return f"*{extension[1]}*"
    return " ".join(words[: operand_index + 1])
