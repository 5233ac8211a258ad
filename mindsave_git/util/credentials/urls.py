"""Find the credentials in the user information of URLs and in positional connection strings."""

from mindsave_git.util.credentials.harmless import is_placeholder
from mindsave_git.util.credentials.patterns import compile_pattern, matches_fully
from mindsave_git.util.credentials.randomness import is_random
from mindsave_git.util.credentials.spans import SecretSpan

_KIND = "password in a URL"
_USER = r"""[^\s/:"'`]{0,200}+"""
# Each row is a required substring and a pattern whose group is the password. People often omit the percent-encoding.
_PASSWORD_FORMATS = (
    ("://", rf"""://(?!\[){_USER}:(?!\d{{1,5}}[/?,])([^\s/"`]{{1,2000}}|[^\s@:"`]{{1,200}})@(?=[\w\[${{<%/])"""),
    ("@tcp(", r"\w:([^\s:]{1,200})@tcp\("),
    ("@unix(", r"\w:([^\s:]{1,200})@unix\("),
    (":5432:", r"[\w*]:5432:[\w*-]{1,63}:[\w*.-]{1,63}:([^\s\"'`]{1,200})"),
)
_TOKEN_AS_USER = r"://([\w.~%+=-]{16,2000}+)(?::(?:x-oauth-basic|[xX])?)?@"


def find_connection_secrets(text: str) -> list[SecretSpan]:
    spans = []
    for substring, pattern in _PASSWORD_FORMATS:
        if substring not in text:
            continue
        for match in compile_pattern(pattern).finditer(text):
            if not is_placeholder(match[1]) and not matches_fully("x-oauth-basic|port", match[1]):
                spans.append(SecretSpan(match.start(1), match.end(1), _KIND))
    for match in compile_pattern(_TOKEN_AS_USER).finditer(text):
        if is_random(match[1]) and not is_placeholder(match[1]):
            spans.append(SecretSpan(match.start(1), match.end(1), _KIND))
    return spans
