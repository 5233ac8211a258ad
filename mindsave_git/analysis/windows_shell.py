"""Translate the common syntax of PowerShell and cmd to the POSIX syntax that `parse_script` reads."""

import re
lazy import shlex

_QUOTED_PATTERN = r"""'[^']*'|"[^"]*\""""
# A cmdlet, an environment variable, a line continuation, a here-string, a null device or an unquoted path separator.
_WINDOWS_SYNTAX_PATTERN = (
    r"\b(?:Get|Set|New|Remove|Copy|Move|Rename|Add|Out|Write|Test|Select|Invoke|Push|Pop|ForEach)-[A-Z][a-z]"
    r"|\$env:|\s`\r?\n|@''@|>\s*(?:\$null|(?i:nul))\b|[\w.:~*%]\\[\w.*]"
)
_TOKEN_PATTERN = r"""(?xs)
    (?P<here_string>@(?P<quote>['"])\r?\n(?P<content>.*?)\r?\n(?P=quote)@)
    |(?P<comment><\#.*?\#>|(?<!\S)\#[^\n]*)
    |(?P<single_quoted>'(?:[^']|'')*+')
    |(?P<double_quoted>"(?:[^"`]|`.)*+")
    |(?P<continuation>[`^]\r?\n)
    |(?P<escape>`.)
    |(?P<null_device>>\s*(?:\$null|(?i:nul))\b)
    |(?P<block_delimiter>(?<!\S)[{}](?![^\s;|)]))
    |(?P<separator>\\)
"""
_REPLACEMENTS_BY_TOKEN_TYPE = {
    "comment": " ",
    "continuation": " ",
    "null_device": ">/dev/null",
    "block_delimiter": ";",
    "separator": "/",
}


def has_windows_syntax(script: str) -> bool:
    """Return whether `script` is for PowerShell or cmd. Clients on Windows also run Git Bash, under any tool name."""
    unquoted_text = re.sub(_QUOTED_PATTERN, "''", script)
    has_here_document = "<<" in unquoted_text
    return not has_here_document and re.search(_WINDOWS_SYNTAX_PATTERN, unquoted_text) is not None


def translate_windows_script(script: str) -> str:
    return re.sub(_TOKEN_PATTERN, _translate_token, script)


def _translate_token(token: re.Match[str]) -> str:
    match token.lastgroup:
        case "here_string":
            return shlex.quote(token["content"])
        case "single_quoted":
            return shlex.quote(token[0][1:-1].replace("''", "'"))
        case "double_quoted":
            text = token[0].replace("\\", "\\\\").replace("`n", "\n")
            return re.sub(r"(?s)`(.)", r"\\\1", text)
        case "escape":
            return "\\" + token[0][1]
    return _REPLACEMENTS_BY_TOKEN_TYPE[token.lastgroup or ""]
