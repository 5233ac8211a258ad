"""Compile a forbidden call into a `code` check, which ignores comments, strings and the function's definition."""

lazy from mindsave_git.entries.types import Check

_CALL_KIND_BY_LANGUAGE = {
    "go": "call_expression",
    "javascript": "call_expression",
    "python": "call",
    "rust": "call_expression",
}


def build_call_checks(name: str, languages: set[str]) -> list[Check]:
    """Return checks for calls of the dotted `name` on any receiver, or nothing unless all `languages` are supported."""
    if not languages <= set(_CALL_KIND_BY_LANGUAGE):
        return []
    callee_regex = r"\b" + name.removeprefix(".").replace(".", r"\s*\??\.") + "$"
    checks: list[Check] = []
    for language in sorted(languages):
        rule = {"kind": _CALL_KIND_BY_LANGUAGE[language], "has": {"field": "function", "regex": callee_regex}}
        checks.append({"code": rule, "language": [language, "typescript"] if language == "javascript" else [language]})
    return checks
