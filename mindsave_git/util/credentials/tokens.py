"""Find provider tokens by their format, without a label."""

import re
lazy from collections.abc import Iterator

from mindsave_git.util.credentials.patterns import compile_pattern, contains_match, matches_fully
from mindsave_git.util.credentials.randomness import compute_word_ratio, is_hexadecimal, is_random, split_identifier
from mindsave_git.util.credentials.spans import SecretSpan
from mindsave_git.util.credentials.token_formats import PREFIXED_FORMATS, UNPREFIXED_FORMATS, WEBHOOK_PREFIXES

# A token can directly follow a percent-encoded character, an escape sequence or an ANSI color code.
_ESCAPE_SEQUENCES = (r"%[0-9A-F]{2}", r"\\t", r"\\u\w{4}", r"\\x\w\w", r"[\[;]\dm", r"[\[;]\d\dm")
_PLACEHOLDER = r"(?i)x{8}|(?:^|[_-])your[_-]|^[0_-]+$"
# Base64 data, in which any short prefix occurs by chance after `+` or `/`.
_ENCODED_DATA = r"[A-Za-z0-9+/]{200,}+|(?:sha\d{1,3}[-=]|h1:|SHA256:|ssh-\w{3,7} |base64,)[\w+/-]{20,}+"
_UNKNOWN_FORMAT = (
    r"(?<![\w/.+\\-])(?P<prefix>(?:(?:[a-z][a-z0-9]{0,11}|[A-Z][A-Z0-9]{1,11})[_-]){1,4})"
    r"(?P<body>[\w-]{20,}+={0,2}+)(?![/+@]|\.\w)"
)
_SECRET_PREFIX_WORD = r"[a-z]*(?:key|secret|token)|ak|sk|tok|pat"
_ENVIRONMENT_PREFIX_WORDS = frozenset("api auth live test prod sandbox".split())
# Prefixes of object ids, digests and public keys.
_IDENTIFIER_PREFIX_WORDS = frozenset(
    "id uid uuid guid req request resp msg message call toolu srvtoolu chatcmpl cmpl gen run thread asst step file "
    "batch msgbatch org proj prj project team user usr acct account cus ch pi pm evt event sub price inv txn order job "
    "task trace span dpl build commit rev sha md hash blake digest checksum etag cache tmp temp pk pub public phc "
    "client session cs rs fc ws vs img doc node idempotency lock nonce".split()
)
_MIN_WORD_RATIO = 0.75
_MIN_DISTINCTIVE_PREFIX_LENGTH = 4
_MIN_UNHINTED_BODY_LENGTH = 32


def find_provider_tokens(text: str, candidates: str) -> list[SecretSpan]:
    """Return the tokens in `text`. Only a format whose prefix or substring is in `candidates` is compiled."""
    spans = list(_find_webhook_paths(text))
    if not candidates:
        return spans
    token_spans = [*_find_prefixed_tokens(text, candidates), *_find_unprefixed_tokens(text, candidates)]
    if "_" in candidates or "-" in candidates:
        token_spans += _find_tokens_of_unknown_format(text)
    return spans + _exclude_encoded_data(text, token_spans)


def _find_webhook_paths(text: str) -> Iterator[SecretSpan]:
    for prefix in WEBHOOK_PREFIXES:
        if prefix not in text:
            continue
        for match in compile_pattern(re.escape(prefix) + r"([\w/@-]{12,})").finditer(text):
            if contains_match(r"\d\d|\d[A-Za-z]|[a-z][A-Z]", match[1]) and not contains_match(_PLACEHOLDER, match[1]):
                yield SecretSpan(match.start(1), match.end(), "webhook")


def _find_prefixed_tokens(text: str, candidates: str) -> Iterator[SecretSpan]:
    for kind, prefixes, body_pattern in PREFIXED_FORMATS:
        for prefix in prefixes.split():
            if prefix not in candidates:
                continue
            pattern = compile_pattern(f"{_build_start_pattern(prefix)}({body_pattern})")
            for match in pattern.finditer(text):
                if _is_token_body(prefix, match[1]):
                    yield SecretSpan(match.start(), match.end(), kind)


def _build_start_pattern(prefix: str) -> str:
    """Return a pattern for `prefix` at the start of a word. It begins with the literal, which `re` finds quickly."""
    literal = re.escape(prefix)
    lookbehinds = [f"(?<![A-Za-z0-9]{literal})"]
    for escape_sequence in _ESCAPE_SEQUENCES:
        lookbehinds.append(f"(?<={escape_sequence}{literal})")
    return f"{literal}(?:{'|'.join(lookbehinds)})"


def _is_token_body(prefix: str, body: str) -> bool:
    """Return False if `body` is a placeholder or the remainder of a name, as in `sk-learn-compatible-estimator`."""
    if contains_match(_PLACEHOLDER, body):
        return False
    if len(prefix) >= _MIN_DISTINCTIVE_PREFIX_LENGTH:
        if body.isalnum() and not body.isalpha():
            return True
        if _is_mixed_case(body) and compute_word_ratio(body) < _MIN_WORD_RATIO:
            return True
    segments = compile_pattern(r"[A-Za-z0-9]{20,}").findall(body)
    if any(map(is_random, segments)):
        return True
    return is_random(body) or compute_word_ratio(body) == 0


def _find_unprefixed_tokens(text: str, candidates: str) -> Iterator[SecretSpan]:
    for kind, substring, pattern in UNPREFIXED_FORMATS:
        if substring not in candidates:
            continue
        for match in compile_pattern(_build_start_pattern("") + pattern).finditer(text):
            start, end = match.span(match.lastgroup or 0)
            if is_random(match[0]) and not contains_match(_PLACEHOLDER, match[0]):
                yield SecretSpan(start, end, kind)


def _find_tokens_of_unknown_format(text: str) -> Iterator[SecretSpan]:
    for match in compile_pattern(_UNKNOWN_FORMAT).finditer(text):
        if _is_token_of_unknown_format(match["prefix"], match["body"]):
            yield SecretSpan(match.start(), match.end(), "API key")


def _is_token_of_unknown_format(prefix: str, body: str) -> bool:
    """Accept a random `body` that is longer than most object ids, or whose `prefix` suggests a secret."""
    prefix_words = split_identifier(prefix)
    if not _IDENTIFIER_PREFIX_WORDS.isdisjoint(prefix_words) or contains_match(_PLACEHOLDER, body):
        return False
    if not any(map(is_random, compile_pattern("[A-Za-z0-9]{12,}").findall(body))) or not is_random(body):
        return False
    is_long = len(body) >= _MIN_UNHINTED_BODY_LENGTH
    is_mixed_case = _is_mixed_case(body)
    if any(matches_fully(_SECRET_PREFIX_WORD, word) for word in prefix_words):
        return is_long or is_mixed_case
    if is_mixed_case:
        return is_long or not _ENVIRONMENT_PREFIX_WORDS.isdisjoint(prefix_words)
    if matches_fully(r"[a-z0-9]{40,}|[A-Z0-9]{40,}", body) and not is_hexadecimal(body):
        return True
    # A hexadecimal body is usually a hash, unless its prefix is an abbreviation such as `bkua_`.
    return is_long and matches_fully(r"[a-z0-9]{2,6}_", prefix) and compute_word_ratio(prefix) < _MIN_WORD_RATIO


def _is_mixed_case(text: str) -> bool:
    return text != text.lower() and text != text.upper()


def _exclude_encoded_data(text: str, spans: list[SecretSpan]) -> list[SecretSpan]:
    """Return the `spans` that do not start in the middle of a digest, a public key or other base64 data."""
    if not spans:
        return spans
    is_encoded = bytearray(len(text))
    for match in compile_pattern(_ENCODED_DATA).finditer(text):
        is_encoded[match.start() + 1 : match.end()] = b"\1" * (len(match[0]) - 1)
    return [span for span in spans if not is_encoded[span.start]]
