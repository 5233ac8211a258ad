"""The field types of `checks`, `expires` and `examples`. Validation returns plain dicts without absent keys."""

import re
import unicodedata
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator

from mindsave_git.entries.types import Fields
from mindsave_git.util.text import normalize_for_comparison, truncate_to_line
lazy from mindsave_git.util.date_text import parse_date

MAX_CHECKS = 100
MAX_OPTION_ITEMS = 200
MAX_PATTERN_LENGTH = 2000
MAX_EXAMPLES = 50
MAX_EXAMPLE_LENGTH = 20_000
# With the levels above it in a save document or an export, a rule object stays within `MAX_NESTING_DEPTH`.
MAX_RULE_OBJECT_DEPTH = 12
MAX_RULE_OBJECT_VALUES = 500

_OPTIONS_BY_TYPE = {
    "package": ("unless", "paths"),
    "command": ("unless", "paths"),
    "path": ("unless", "actions", "paths"),
    "code": ("language", "paths"),
    "text": ("unless", "paths"),
    "message": ("unless", "paths"),
    "builtin": ("paths",),
}
_SAMPLES_BY_TYPE = {
    "package": '{"package": "*", "unless": ["numpy"]}',
    "command": '{"command": "python", "unless": ["uv run"]}',
    "path": '{"path": "gen/**", "actions": ["modify", "delete"]}',
    "code": '{"code": "console.log($$$ARGS)", "language": "typescript", "paths": ["src/**"]}',
    "text": '{"text": "@ts-ignore", "paths": ["src/**"]}',
    "message": '{"message": "Co-Authored-By"}',
    "builtin": '{"builtin": "typescript-any", "paths": ["src/**"]}',
}
_TYPE_HINT = (
    f"A check has exactly one of the keys {', '.join(_OPTIONS_BY_TYPE)}, and `paths` limits it to some files. "
    'Example: [{"command": "git push --force"}, {"text": "@ts-ignore", "paths": ["src/**"]}]'
)
_EXAMPLE_HINT = 'An example is {"command": "npm i moment"}, {"file": "a.js", "content": "eval(x)"} or {"read": ".env"}'
_EXAMPLES_HINT = 'Example: {"violations": [{"command": "git push -f"}], "allowed": [{"command": "git push"}]}'

_CHECK_KEY_ALIASES = {
    "action": "actions",
    "languages": "language",
    "lang": "language",
    "except": "unless",
    "packages": "package",
    "commands": "command",
    "built-in": "builtin",
}
_EXAMPLE_KEY_ALIASES = {"path": "file"}
_EXAMPLE_GROUP_ALIASES = {"violation": "violations"}
_PATH_ACTIONS = ("create", "modify", "delete", "read", "commit")
_ACTION_ALIASES = {"edit": ["modify"], "update": ["modify"], "write": ["create", "modify"], "remove": ["delete"]}
# The keys of an ast-grep rule object whose values are not text.
_INTEGER_RULE_KEYS = ("nthChild", "position", "line", "column")
_BOOLEAN_RULE_KEYS = ("reverse",)
_ABSENT_VALUES: tuple[object, ...] = (None, "", [], (), {})


def _normalize_keys(mapping: dict[Any, Any], aliases: dict[str, str]) -> Fields:
    """Return `mapping` with canonical keys, and without the keys whose values are null or empty."""
    fields: Fields = {}
    for raw_key, value in mapping.items():
        key = normalize_for_comparison(str(raw_key)).rstrip(":")
        key = aliases.get(key, key)
        if value in _ABSENT_VALUES:
            continue
        if key in fields:
            raise ValueError(f"has the key {_quote_input(key)} twice. Keep one")
        fields[key] = value
    return fields


def _quote_input(text: str) -> str:
    return f"'{truncate_to_line(text, 60)}'"


def _wrap_in_list(value: object) -> list[Any]:
    if value in _ABSENT_VALUES:
        return []
    return list(value) if isinstance(value, list | tuple) else [value]


def _validate_string(key: str, value: object, max_length: int) -> str:
    if not isinstance(value, str):
        raise ValueError(f"`{truncate_to_line(key, 60)}` should be text. Put quotes around it")
    if len(value) > max_length:
        raise ValueError(f"`{key}` has {len(value):,} characters, over the limit of {max_length:,}. Shorten it")
    if re.search(r"[\x00\ud800-\udfff]", value):
        raise ValueError(f"`{key}` contains a NUL character or a lone surrogate. Remove it")
    return str(value)


def _validate_pattern(key: str, value: object) -> str:
    pattern = _validate_string(key, value, MAX_PATTERN_LENGTH)
    if not pattern.strip(" \n"):
        raise ValueError(f"`{key}` should not be blank")
    return pattern


def _validate_patterns(key: str, value: object, max_count: int) -> list[str]:
    items = _wrap_in_list(value)
    if len(items) > max_count:
        raise ValueError(f"`{key}` has {len(items)} items, over the limit of {max_count}. Split the rule")
    return [_validate_pattern(key, item) for item in items if item != ""]


def _split_keywords(items: list[str]) -> list[str]:
    keywords = []
    for item in items:
        keywords += re.findall(r"[^\s,;、|/]+", normalize_for_comparison(item))
    return keywords


def _normalize_actions(items: list[str]) -> list[str]:
    actions = []
    for keyword in _split_keywords(items):
        if keyword not in _PATH_ACTIONS and keyword not in _ACTION_ALIASES:
            raise ValueError(f"unknown action {_quote_input(keyword)}. `actions` accepts {', '.join(_PATH_ACTIONS)}")
        actions += _ACTION_ALIASES.get(keyword, [keyword])
    return actions


def _normalize_glob(glob: str) -> str:
    """Convert full-width wildcards and negation. Other full-width characters can be part of a file name."""
    if glob.startswith("！"):
        glob = "!" + glob[1:]
    return glob.replace("＊", "*")


def _normalize_pattern(check_type: str, pattern: str) -> str:
    if check_type == "builtin":
        return normalize_for_comparison(pattern)
    if check_type == "package":
        return unicodedata.normalize("NFKC", pattern).strip()
    if check_type == "path":
        return _normalize_glob(pattern)
    return pattern


def _normalize_option(check_type: str, option: str, value: object) -> list[str]:
    items = _validate_patterns(option, value, MAX_OPTION_ITEMS)
    if option == "actions":
        items = _normalize_actions(items)
    elif option == "language":
        items = _split_keywords(items)
    elif option == "paths":
        items = [_normalize_glob(item) for item in items]
    else:
        items = [_normalize_pattern(check_type, item) for item in items]
    # Normalization can split or lengthen items, and the stored form must pass validation too.
    return _validate_patterns(option, list(dict.fromkeys(items)), MAX_OPTION_ITEMS)


class _RuleObjectNormalizer:
    """Gives each scalar of an ast-grep rule object the type of its key, because our YAML parser returns only text."""

    def __init__(self) -> None:
        self._value_count = 0

    def normalize_value(self, key: str, value: object, depth: int) -> Any:
        self._value_count += 1
        if self._value_count > MAX_RULE_OBJECT_VALUES or depth > MAX_RULE_OBJECT_DEPTH:
            raise ValueError(
                f"the `code` rule object is over the limit of {MAX_RULE_OBJECT_VALUES} values or "
                f"{MAX_RULE_OBJECT_DEPTH} levels. Split it into several checks"
            )
        if isinstance(value, dict):
            return self._normalize_mapping(value, depth)
        if isinstance(value, list | tuple):
            return [self.normalize_value(key, item, depth + 1) for item in value]
        return _normalize_rule_scalar(key, value)

    def _normalize_mapping(self, mapping: dict[Any, Any], depth: int) -> Fields:
        fields = {}
        for raw_key, value in mapping.items():
            key = _validate_pattern("code", str(raw_key))
            fields[key] = self.normalize_value(key, value, depth + 1)
        return fields


def _normalize_rule_scalar(key: str, value: object) -> str | int | bool:
    if isinstance(value, bool | int | float):
        value = str(value).lower()
    text = _validate_string(key, value, MAX_PATTERN_LENGTH)
    if key in _INTEGER_RULE_KEYS and re.fullmatch(r"[0-9]{1,9}", text):
        return int(text)
    if key in _BOOLEAN_RULE_KEYS and text.lower() in ("true", "false"):
        return text.lower() == "true"
    return text


def _detect_check_type(fields: Fields) -> str:
    check_types = [key for key in fields if key in _OPTIONS_BY_TYPE]
    if len(check_types) > 1:
        raise ValueError(f"has the types {' and '.join(check_types)}. Write one check for each. {_TYPE_HINT}")
    if not check_types:
        raise ValueError(f"has no type with a value (keys: {_quote_input(', '.join(fields))}). {_TYPE_HINT}")
    return check_types[0]


def _normalize_options(check_type: str, fields: Fields) -> Fields:
    accepted_options = _OPTIONS_BY_TYPE[check_type]
    for key in fields:
        if key != check_type and key not in accepted_options:
            raise ValueError(
                f"{_quote_input(key)} is not an option of a {check_type} check, "
                f"which accepts {', '.join(accepted_options)}"
            )
    options = {}
    for option in accepted_options:
        items = _normalize_option(check_type, option, fields.get(option))
        if items:
            options[option] = items
    if check_type == "code" and "language" not in options:
        raise ValueError("a code check requires `language`, as one name or a list")
    return options


def _normalize_type_values(check_type: str, value: object) -> list[Any]:
    values = []
    for item in _wrap_in_list(value):
        if check_type == "code" and isinstance(item, dict) and item:
            values.append(_RuleObjectNormalizer().normalize_value("code", item, 0))
        else:
            pattern = _normalize_pattern(check_type, _validate_pattern(check_type, item))
            values.append(_validate_pattern(check_type, pattern))
    return values


def _normalize_check(value: object) -> list[Fields]:
    """Return one check for each pattern, because the type key of `value` can have a list of patterns."""
    if not isinstance(value, dict):
        raise ValueError(f"should be a mapping. {_TYPE_HINT}")
    fields = _normalize_keys(value, _CHECK_KEY_ALIASES)
    check_type = _detect_check_type(fields)
    try:
        options = _normalize_options(check_type, fields)
        return [{check_type: item, **options} for item in _normalize_type_values(check_type, fields[check_type])]
    except ValueError as error:
        raise ValueError(f"{error}. Example: {_SAMPLES_BY_TYPE[check_type]}") from None


def _remove_duplicates(items: list[Fields], max_count: int) -> list[Fields]:
    unique_items = list({repr(item): item for item in items}.values())
    if len(unique_items) > max_count:
        raise ValueError(f"has {len(unique_items)} items, over the limit of {max_count}. Remove some or split the rule")
    return unique_items


def _flatten_checks(check_groups: list[list[Fields]]) -> list[Fields]:
    checks = []
    for check_group in check_groups:
        checks += check_group
    return _remove_duplicates(checks, MAX_CHECKS)


def _normalize_example(value: object) -> Fields:
    if isinstance(value, str):
        value = {"command": value}
    if not isinstance(value, dict):
        raise ValueError(f"should be a mapping. {_EXAMPLE_HINT}")
    fields = _normalize_keys(value, _EXAMPLE_KEY_ALIASES)
    if fields.keys() in ({"file"}, {"file", "content"}):
        fields = {"file": fields["file"], "content": fields.get("content", "")}
    elif fields.keys() not in ({"command"}, {"read"}):
        raise ValueError(f"has the keys {_quote_input(', '.join(fields))}. {_EXAMPLE_HINT}")
    return {key: _validate_string(key, text, MAX_EXAMPLE_LENGTH) for key, text in fields.items()}


def _limit_examples(examples: list[Fields]) -> list[Fields]:
    return _remove_duplicates(examples, MAX_EXAMPLES)


_ExampleList = Annotated[
    list[Annotated[Any, AfterValidator(_normalize_example)]],
    BeforeValidator(_wrap_in_list),
    AfterValidator(_limit_examples),
]
_EXAMPLE_GROUPS = ("violations", "allowed")


def _normalize_example_groups(value: object) -> Fields:
    if value in _ABSENT_VALUES:
        return {}
    if not isinstance(value, dict):
        raise ValueError(f"should be a mapping with the keys violations and allowed. {_EXAMPLES_HINT}")
    groups = _normalize_keys(value, _EXAMPLE_GROUP_ALIASES)
    for key in groups:
        if key not in _EXAMPLE_GROUPS:
            raise ValueError(f"unknown key {_quote_input(key)}. Use violations and allowed. {_EXAMPLES_HINT}")
    return {key: groups[key] for key in _EXAMPLE_GROUPS if key in groups}


def _normalize_expiry(value: object) -> str:
    text = normalize_for_comparison(str(value))
    if text in ("", "never", "none"):
        return ""
    return parse_date(text).isoformat()


CheckList = Annotated[
    list[Annotated[Any, AfterValidator(_normalize_check)]],
    BeforeValidator(_wrap_in_list),
    AfterValidator(_flatten_checks),
]
ExampleGroups = Annotated[dict[str, _ExampleList], BeforeValidator(_normalize_example_groups)]
ExpiryDate = Annotated[str, BeforeValidator(_normalize_expiry)]
