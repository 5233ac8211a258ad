"""Edit a TOML file's tables, so that all other text stays as it is. The functions correspond to those of `jsonc`."""

import re
import tomllib
from typing import Any

import tomlkit

from mindsave_git.setup.jsonc import KeyPath


def list_comments(text: str) -> list[str]:
    """The result can include parts of strings, which does not affect a comparison of two texts."""
    return [line.partition("#")[2].strip() for line in text.split("\n") if "#" in line]


def add_value(text: str, keys: KeyPath, value: object) -> str:
    """Append a table to the end of `text`, where it cannot come between a comment and the table that it describes."""
    nested_value: Any = value
    for key in reversed(keys):
        nested_value = {key: nested_value}
    expected_text = replace_value(text, keys, value)
    separator = "\n" if text else ""
    appended_text = text + separator + tomlkit.dumps(nested_value)
    try:
        is_equivalent = tomllib.loads(appended_text) == tomllib.loads(expected_text)
    except tomllib.TOMLDecodeError:
        # An inline table cannot be extended from outside.
        return expected_text
    return appended_text if is_equivalent else expected_text


def replace_value(text: str, keys: KeyPath, value: object) -> str:
    document = tomlkit.parse(text)
    table = _find_table(document, keys[:-1])
    if isinstance(table, tomlkit.items.InlineTable) and isinstance(value, dict):
        inline_table = tomlkit.inline_table()
        inline_table.update(value)
        value = inline_table
    table[keys[-1]] = value
    return tomlkit.dumps(document)


def remove_value(text: str, keys: KeyPath) -> str:
    """Empty a table and then delete its header, because tomlkit would also delete the comments that follow it."""
    document = tomlkit.parse(text)
    parent = _find_table(document, keys[:-1])
    header = re.escape(f"[{'.'.join(map(str, keys))}]")
    header_pattern = re.compile(rf"(?:(?<=\n)\n)?^{header}[ \t]*(?:\n|$|(?=#))", re.MULTILINE)
    if not header_pattern.search(text):
        del parent[keys[-1]]
        return tomlkit.dumps(document)
    table = parent[keys[-1]]
    for key in list(table):
        del table[key]
    return header_pattern.sub("", tomlkit.dumps(document), count=1)


def _find_table(document: tomlkit.TOMLDocument, keys: KeyPath) -> Any:
    table: Any = document
    for key in keys:
        table = table[key]
    return table
