"""Recognize a code convention from the terms in a whole instruction, whatever its sentence structure."""

import re

lazy from mindsave_git.entries.types import Check

_NEGATION = r"\b(?:no|not|never|stop|quit|avoid|without)\b|n't|[不别勿禁]"
_REQUIREMENT = r"\b(?:always|must|needs?|requires?d?|mandatory|every)\b|必须|一律|都要|一定要|统一"
_OMISSION = r"\b(?:without|omit\w*|dropp?\w*|forg[eo]t\w*|missing|skip\w*|leave\b.*\boff)\b|省略|漏|忘"
_IMPORT = r"\bimport|导入|引入|引用"
_EXTENSION = (
    r"\b(?:file|the|an|with|explicit|need|have) extensions?\b(?! (?:must|always|needs?)\b)|(?<!\w)\.js\b|后缀|扩展名"
)
# Each item has the name of a built-in, the patterns that must all match, and a pattern that must not match.
_CONVENTIONS = (
    ("braceless-if", (r"\bbraces\b|[大花]括号", r"\bifs?\b", _REQUIREMENT), r"\b(?:no|omit) braces|同一行|own line"),
    ("javascript-extensionless-import", (_IMPORT, _EXTENSION, _REQUIREMENT), f"{_NEGATION}|{_OMISSION}"),
    ("javascript-extensionless-import", (_IMPORT, _EXTENSION, _NEGATION, _OMISSION), r"(?:always|must) (?:omit|drop)"),
    (
        "typescript-interface-prefix",
        (r"interface|接口", r"(?-i:\bI)[`\"' -]*(?:prefix|前缀|开头)", rf"{_NEGATION}|\bdrop\b"),
        r"\balways\b|\bmust (?!n)|必须|forget|omit|without",
    ),
    ("font-cdn-url", (r"\bfonts?\b|字体", r"self[- ]host|本地托管|自托管"), r"(?:not|n't|never) self"),
    ("javascript-token-storage", (r"\b(?:tokens?|jwts?)\b", "localStorage", r"http-?only", _NEGATION), r"\bexcept\b"),
    ("non-ascii-source", (r"ascii[- ]only|only ascii|只能?用 ?ascii", r"source|code|代码|源码"), r"commit|name|提交"),
    ("java-optional-field", (r"(?-i:\bOptional\b)", r"\breturn", r"\bfields?\b|\bparam", _NEGATION), r"python"),
)
_FLAGS = re.IGNORECASE | re.ASCII


def compile_conventions(text: str) -> list[Check]:
    """Return the built-in checks for the conventions that `text` states."""
    names = []
    for name, required_patterns, excluded_pattern in _CONVENTIONS:
        has_terms = all(re.search(pattern, text, _FLAGS) for pattern in required_patterns)
        if has_terms and not re.search(excluded_pattern, text, _FLAGS):
            names.append(name)
    return [{"builtin": name} for name in dict.fromkeys(names)]
