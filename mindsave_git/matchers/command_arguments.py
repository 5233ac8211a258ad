"""Reduce a command to one spelling, so that a check and an invocation can be compared."""

from mindsave_git.analysis.ecosystems import PACKAGE_MANAGERS
from mindsave_git.matchers import command_spellings as spellings


class Operand:
    """The argument at `index`. If it directly follows an option, it may be that option's value."""

    def __init__(self, text: str, index: int, preceding_option: Option | None = None) -> None:
        self.text = text
        self.index = index
        self.preceding_option = preceding_option


class Option:
    """An option as written (`spelling`), and the canonical `names` that it stands for: `-rf` has two.

    `value` is the next operand unless `is_value_certain`.
    """

    def __init__(self, spelling: str, names: list[str]) -> None:
        self.spelling = spelling
        self.names = names
        self.value: str | None = None
        self.is_value_certain = False


class CanonicalCommand:
    """A program with its options and operands. `scope` overrides the key by which options are looked up."""

    def __init__(self, program: str, arguments: list[str], scope: str = "") -> None:
        self.program, *leading_arguments = spellings.PROGRAM_ALIASES.get(program, program).split() or [""]
        self.arguments = _expand_subcommand(self.program, [*leading_arguments, *arguments])
        subcommand_index = _find_subcommand_index(self.program, self.arguments)
        self.scope = scope or " ".join([self.program, *self.arguments[subcommand_index : subcommand_index + 1]])
        scope_program = self.scope.partition(" ")[0]
        self._option_aliases = spellings.OPTION_ALIASES.get(self.scope, spellings.OPTION_ALIASES.get(scope_program, {}))
        self._value_options = spellings.VALUE_OPTIONS.get(self.scope, spellings.VALUE_OPTIONS.get(scope_program, set()))
        self._combines_options = scope_program not in spellings.SINGLE_DASH_PROGRAMS
        self.options: list[Option] = []
        self.operands: list[Operand] = []
        self._parse_arguments()
        if self.scope == "git push":
            self._parse_refspecs()

    @property
    def has_subcommands(self) -> bool:
        return self.program in spellings.SUBCOMMAND_PROGRAMS or self.program in PACKAGE_MANAGERS

    def has_option(self, name: str) -> bool:
        return any(name in option.names for option in self.options)

    def _parse_arguments(self) -> None:
        open_option: Option | None = None
        for index, argument in enumerate(self.arguments):
            if open_option and open_option.is_value_certain:
                open_option.value = argument
                open_option = None
            elif argument.startswith("-") and argument != "-":
                option = self._parse_option(argument)
                self.options.append(option)
                open_option = option if option.value is None else None
            else:
                self.operands.append(Operand(argument, index, open_option))
                if open_option:
                    open_option.value = argument
                open_option = None

    def _parse_option(self, argument: str) -> Option:
        spelling, separator, value = argument.partition("=")
        names = [spelling]
        if self._combines_options and spelling[1:2].isalpha():
            names, attached_value = self._split_short_options(argument)
            value = attached_value or value
        option = Option(spelling, [])
        for name in names:
            option.names += self._option_aliases.get(name, name).split()
        if separator or value:
            option.value = value
        option.is_value_certain = option.value is not None or names[-1] in self._value_options
        return option

    def _split_short_options(self, argument: str) -> tuple[list[str], str]:
        """Return the options in an argument such as `-rf` or `-j8`, and the value that is attached to the last."""
        names: list[str] = []
        for index, character in enumerate(argument[1:], start=1):
            if not character.isalpha() or (names and names[-1] in self._value_options):
                return names, argument[index:].removeprefix("=")
            names.append(f"-{character}")
        return names, ""

    def _parse_refspecs(self) -> None:
        """Replace each refspec with its destination, and add the option that `+` or an empty source stands for."""
        for operand in self.operands[1:]:
            if operand.text.startswith("+"):
                self.options.append(Option("+", ["--force"]))
            elif operand.text.startswith(":"):
                self.options.append(Option(":", ["--delete"]))
            operand.text = operand.text.removeprefix("+").rpartition(":")[2].removeprefix("refs/heads/")


def _find_subcommand_index(program: str, arguments: list[str]) -> int:
    value_options = spellings.VALUE_OPTIONS.get(program, ())
    index = 0
    while index < len(arguments) and arguments[index].startswith(("-", "+")):
        has_value = arguments[index] in value_options or (program == "git" and arguments[index] == "-c")
        index += 2 if has_value else 1
    return index


def _expand_subcommand(program: str, arguments: list[str]) -> list[str]:
    """Replace an alias with its subcommand, and insert the `run` that `pnpm build` omits."""
    index = _find_subcommand_index(program, arguments)
    if program == "yarn" and arguments[index : index + 1] == ["workspace"] and len(arguments) > index + 2:
        arguments = [*arguments[:index], *arguments[index + 2 :]]
    if index >= len(arguments):
        return arguments
    subcommand = arguments[index]
    words = spellings.SUBCOMMAND_ALIASES.get(program, {}).get(subcommand, subcommand).split(" ")
    builtin_subcommands = spellings.BUILTIN_SUBCOMMANDS.get(program)
    if builtin_subcommands and words[0] not in builtin_subcommands and "*" not in subcommand:
        words.insert(0, "run")
    return [*arguments[:index], *words, *arguments[index + 1 :]]
