"""Read and display the checks of a rule."""

import json
import time

lazy from mindsave_git.entries.types import Check, CheckableRule

CHECK_TYPES = ("package", "command", "path", "code", "text", "message", "builtin")


def get_check_type(check: Check) -> str:
    """Return "" for a type of a later release."""
    return next((check_type for check_type in CHECK_TYPES if check_type in check), "")


def has_expired(rule: CheckableRule) -> bool:
    """A rule is enforced through the day `expires`, in local time."""
    return bool(rule["expires"]) and rule["expires"] < time.strftime("%Y-%m-%d")


def format_check(check: Check) -> str:
    """Return unescaped text such as `command python (unless: uv run)`."""
    check_type = get_check_type(check)
    values = {key: _format_value(value) for key, value in check.items()}
    subject = f"{check_type} {values.pop(check_type, '')}"
    options = "; ".join(f"{key}: {value}" for key, value in values.items())
    return f"{subject} ({options})" if options else subject


def _format_value(value: object) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, list):
        return ", ".join(map(str, value))
    return json.dumps(value, ensure_ascii=False)
