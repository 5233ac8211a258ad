"""Load the built-in checks. Each is a JSON file in `builtin/`, so a hook reads only those that it needs."""

import json
import os
lazy from difflib import get_close_matches

lazy from mindsave_git.entries.results import BuiltinCheck
lazy from mindsave_git.entries.types import Check
lazy from mindsave_git.errors import BadInput
lazy from mindsave_git.matchers.checks.catalog_types import BuiltinFile, BuiltinWording

_DATA_DIRECTORY = os.path.join(os.path.dirname(__file__), "builtin")
_FILE_SUFFIX = ".json"
_NAME_CHARACTERS = frozenset("abcdefghijklmnopqrstuvwxyz0123456789-")
_MAX_NAME_LENGTH = 64
_MAX_SUGGESTION_COUNT = 5


def load_builtin_checks(name: str) -> list[Check]:
    """Return new copies of the checks of the built-in `name`, or an empty list if this release does not have it."""
    # A stored name is untrusted, and must not select a file in another directory.
    if len(name) > _MAX_NAME_LENGTH or not _NAME_CHARACTERS.issuperset(name):
        return []
    try:
        return _read_builtin(name)["checks"]
    except FileNotFoundError:
        return []


def list_builtin_names() -> list[str]:
    file_names = os.listdir(_DATA_DIRECTORY)
    return sorted(file_name.removesuffix(_FILE_SUFFIX) for file_name in file_names if file_name.endswith(_FILE_SUFFIX))


def search_builtins(query: str = "") -> list[BuiltinCheck]:
    """Return the built-ins whose names or description contain every word of `query`, ignoring case."""
    query_words = query.casefold().split()
    matching_builtins = []
    for name in list_builtin_names():
        builtin = _read_builtin(name)
        texts = [name, builtin["description"], *builtin["names"]["en"], *builtin["names"]["zh"]]
        searchable_text = " ".join(texts).casefold()
        if all(word in searchable_text for word in query_words):
            matching_builtins.append(builtin)
    return matching_builtins


def load_builtin_wordings() -> dict[str, list[BuiltinWording]]:
    """Return the wordings by which an instruction refers to each built-in, by its name."""
    return {name: _read_builtin_file(name)["wordings"] for name in list_builtin_names()}


def validate_builtin_name(name: str) -> None:
    """Raise `BadInput` with the similar names and all valid names if `name` is not a built-in."""
    if load_builtin_checks(name):
        return
    truncated_name = name[:_MAX_NAME_LENGTH]
    valid_names = list_builtin_names()
    message = f"unknown builtin {truncated_name!r}."
    if suggestions := _list_similar_names(truncated_name, valid_names):
        message += f" Similar names: {', '.join(suggestions)}."
    raise BadInput(f"{message} All names: {_format_names_by_prefix(valid_names)}")


def _read_builtin(name: str) -> BuiltinCheck:
    fields = _read_builtin_file(name)
    return {
        "description": fields["description"],
        "names": fields["names"],
        "checks": fields["checks"],
        "examples": fields["examples"],
        "name": name,
    }


def _read_builtin_file(name: str) -> BuiltinFile:
    with open(os.path.join(_DATA_DIRECTORY, name + _FILE_SUFFIX), "rb") as file:
        fields: BuiltinFile = json.load(file)
    return fields


def _list_similar_names(name: str, valid_names: list[str]) -> list[str]:
    """Return the names that contain `name`, then the search results for its words, then similar spellings."""
    query = name.replace("-", " ").replace("_", " ").removeprefix("no ")
    similar_names = [valid_name for valid_name in valid_names if query in valid_name.replace("-", " ")]
    similar_names += [builtin["name"] for builtin in search_builtins(query)]
    similar_names += get_close_matches(name.lower(), valid_names)
    return list(dict.fromkeys(similar_names))[:_MAX_SUGGESTION_COUNT]


def _format_names_by_prefix(names: list[str]) -> str:
    """Group `names` by their first word, as in `git-{amend,clean} npm`."""
    names_by_prefix: dict[str, list[str]] = {}
    for name in names:
        first_word, separator, _ = name.partition("-")
        names_by_prefix.setdefault(first_word + separator, []).append(name)
    groups = []
    for prefix, group_names in names_by_prefix.items():
        suffixes = ",".join(name.removeprefix(prefix) for name in group_names)
        groups.append(f"{prefix}{{{suffixes}}}" if len(group_names) > 1 else group_names[0])
    return " ".join(groups)
