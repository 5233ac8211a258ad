"""The options with which `reject` and `remember` take checks, examples and an expiry date."""

lazy from typing import Any

from mindsave_git.cli.parameters import Callback, add_option, create_choice_type
from mindsave_git.errors import BadInput
lazy from mindsave_git.entries.types import Fields
lazy from mindsave_git.util.yaml_text import parse_user_yaml

# Each check type's option, metavar and help. `--path` restricts the rule, so the path check has another name.
_TYPE_OPTIONS = {
    "builtin": ("--builtin", "NAME", "Forbid what a built-in check matches; `rules builtins` lists them."),
    "package": ("--package", "NAME", "Forbid a package, some versions (vue@>=3), or every new dependency (*)."),
    "command": ("--command", "COMMAND", "Forbid a program with these arguments, in any order."),
    "path": ("--protect", "GLOB", "Forbid creating, modifying and deleting these files."),
    "code": ("--code", "PATTERN", "Forbid added code that matches an ast-grep pattern. Requires --language."),
    "text": ("--text", "TEXT", "Forbid this case-sensitive text in added lines."),
    "message": ("--message", "TEXT", "Forbid this text in commit messages, pull requests and branch names."),
}
# Each option that qualifies checks: its key in a check, and the check types that accept it.
_QUALIFIERS = {
    "--unless": ("unless", ("package", "command", "path", "text", "message")),
    "--action": ("actions", ("path",)),
    "--language": ("language", ("code",)),
}
_EXAMPLE_SYNTAX = "a command, '{file: PATH, content: TEXT}' or '{read: PATH}'"
_OTHER_OPTIONS = (
    add_option(
        "--unless",
        multiple=True,
        metavar="TEXT",
        help="An exception to --package, --command, --protect, --text and --message. Repeatable.",
    ),
    add_option(
        "--action",
        "actions",
        multiple=True,
        type=create_choice_type("create", "modify", "delete", "read", "commit"),
        help="What --protect forbids instead of its default. Repeatable.",
    ),
    add_option("--language", multiple=True, metavar="NAME", help="The language of --code. Repeatable."),
    add_option(
        "--check",
        "check_texts",
        multiple=True,
        metavar="YAML",
        help="A whole check as YAML or JSON, such as '{command: python, unless: [uv run]}'. Repeatable.",
    ),
    add_option(
        "--violation",
        "violations",
        multiple=True,
        metavar="EXAMPLE",
        help=f"An action that the rule must match: {_EXAMPLE_SYNTAX}. Repeatable.",
    ),
    add_option(
        "--allowed",
        multiple=True,
        metavar="EXAMPLE",
        help="An action that the rule must not match, written like --violation. Repeatable.",
    ),
    add_option("--expires", default="", metavar="YYYY-MM-DD", help="The last day on which the rule is enforced."),
)


def add_check_options(callback: Callback) -> Callback:
    """Add the options. `callback` collects them as keyword arguments and passes them to `parse_check_options`."""
    decorators = []
    for check_type, (option_name, metavar, help_text) in _TYPE_OPTIONS.items():
        parameter_name = f"{check_type}_values"
        decorators.append(
            add_option(option_name, parameter_name, multiple=True, metavar=metavar, help=f"{help_text} Repeatable.")
        )
    for decorator in reversed([*decorators, *_OTHER_OPTIONS]):
        callback = decorator(callback)
    return callback


def parse_check_options(options: dict[str, Any]) -> Fields:
    """Return the `checks`, `examples` and `expires` arguments of `Memory.reject` and `Memory.remember`."""
    checks = _build_checks(options)
    for check_text in options["check_texts"]:
        parsed_value = parse_user_yaml(check_text, "--check")
        checks += parsed_value if isinstance(parsed_value, list) else [parsed_value]
    examples = {}
    for group_name, option_name in (("violations", "--violation"), ("allowed", "--allowed")):
        if options[group_name]:
            examples[group_name] = [_parse_example(text, option_name) for text in options[group_name]]
    return {"checks": checks, "examples": examples, "expires": options["expires"]}


def _build_checks(options: dict[str, Any]) -> list[Fields]:
    checks: list[Fields] = []
    for check_type in _TYPE_OPTIONS:
        checks += [{check_type: value} for value in options[f"{check_type}_values"]]
    for option_name, (key, check_types) in _QUALIFIERS.items():
        if not options[key]:
            continue
        qualified_checks = [check for check in checks if not check.keys().isdisjoint(check_types)]
        if not qualified_checks:
            required_options = " or ".join(_TYPE_OPTIONS[check_type][0] for check_type in check_types)
            raise BadInput(f"{option_name} requires {required_options}.")
        for check in qualified_checks:
            check[key] = list(options[key])
    return checks


def _parse_example(text: str, option_name: str) -> object:
    if text.lstrip().startswith("{"):
        return parse_user_yaml(text, option_name)
    return {"command": text}
