"""Read fields of unvalidated JSON. A field that is missing or has another type yields an empty value."""

from mindsave_git.util.text import replace_surrogates

# No token count or exit code is this large, and a much larger integer would overflow a division.
_MAX_INTEGER_MAGNITUDE = 2**40


def get_value(data: object, *key_path: str) -> object:
    for key in key_path:
        if not isinstance(data, dict):
            return None
        data = data.get(key)
    return data


def get_integer(data: object, *key_path: str) -> int:
    value = get_value(data, *key_path)
    if isinstance(value, int) and abs(value) < _MAX_INTEGER_MAGNITUDE:
        return value
    return 0


def get_array(data: object, key: str) -> list[object]:
    value = get_value(data, key)
    return value if isinstance(value, list) else []


def get_first_string(data: object, *alternative_keys: str) -> str:
    """Return the first non-empty string under one of `alternative_keys`, without lone surrogates."""
    for key in alternative_keys:
        value = get_value(data, key)
        if isinstance(value, str) and value:
            return replace_surrogates(value)
    return ""
