"""A client's JSON, JSONC or TOML file, as text and as values."""

import tomllib

from mindsave_git.clients.event import JsonObject
from mindsave_git.errors import BadInput
from mindsave_git.setup import jsonc, toml
from mindsave_git.setup.jsonc import KeyPath

_MAX_PARSER_ERROR_LENGTH = 200


class SettingsFile:
    """Each `keys` parameter is the path from the root to a value."""

    def __init__(self, path: str, text: str) -> None:
        """`path` selects the format by its extension, and names the file in errors."""
        self.path = path
        self._is_toml = path.endswith(".toml")
        self._editor = toml if self._is_toml else jsonc
        self.text = text
        self.values = self._parse_text()

    def get_value(self, keys: KeyPath) -> object:
        """Return None if there is no value."""
        value: object = self.values
        for key in keys:
            if isinstance(value, dict) and isinstance(key, str):
                value = value.get(key)
            elif isinstance(value, list) and isinstance(key, int) and key < len(value):
                value = value[key]
            else:
                return None
        return value

    def get_items(self, keys: KeyPath) -> list[object]:
        """Return an empty list unless the value is an array."""
        value = self.get_value(keys)
        return value if isinstance(value, list) else []

    def list_comments(self) -> list[str]:
        comments: list[str] = self._editor.list_comments(self.text)
        return comments

    def set_value(self, keys: KeyPath, value: object) -> None:
        """The parent must exist. An index at the end of `keys` appends an item."""
        parent = self.get_value(keys[:-1])
        if isinstance(parent, dict) and keys[-1] in parent:
            self._update_text(self._editor.replace_value(self.text, keys, value))
        else:
            self._update_text(self._editor.add_value(self.text, keys, value))

    def remove_value(self, keys: KeyPath) -> None:
        self._update_text(self._editor.remove_value(self.text, keys))

    def _update_text(self, text: str) -> None:
        self.text = text
        self.values = self._parse_text()

    def _parse_text(self) -> JsonObject:
        try:
            values = tomllib.loads(self.text) if self._is_toml else jsonc.parse_jsonc(self.text)
        except Exception as error:  # json-five also raises built-in exceptions for invalid input.
            reason = str(error).strip().partition("\n")[0]
            raise BadInput(f"{self.path} cannot be parsed ({reason[:_MAX_PARSER_ERROR_LENGTH]})") from None
        if not isinstance(values, dict):
            raise BadInput(f"{self.path} does not contain a JSON object")
        return values
