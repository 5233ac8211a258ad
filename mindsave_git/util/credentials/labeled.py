"""Find the secrets that a label such as `password` introduces."""

from itertools import chain, zip_longest
lazy from collections.abc import Iterator

from mindsave_git.util.credentials.assignments import find_assigned_values
from mindsave_git.util.credentials.decision import Binding, Category, is_secret
from mindsave_git.util.credentials.labels import Label, find_labels
from mindsave_git.util.credentials.patterns import UUID, compile_pattern, matches_fully
from mindsave_git.util.credentials.prose import find_account_passwords, find_stated_values
from mindsave_git.util.credentials.randomness import compute_word_ratio, split_identifier
from mindsave_git.util.credentials.spans import SecretSpan
from mindsave_git.util.credentials.values import Value, read_value
lazy from mindsave_git.util.credentials.structures import (
    find_column_secrets,
    find_cookie_secrets,
    find_kubernetes_secrets,
)

_KIND = "password or token"
# Between the items of a list of strings, and between the lines of a wrapped value.
_CONTINUATION = (
    r"""["'],\s{0,80}+(?=["'][^"'\n]{16,200}["']\s{0,80}[,\]])| {0,2}\n[ \t]{1,80}+(?:- )?(?=[\w+/-]{8,200}=* ?$)"""
)
# Names that are a label only in one syntax: query parameters, session cookies and JSON Web Keys.
_CONTEXTUAL_LABELS = (
    ("=", r"(?i)[?&](?:code|key|sk|ak|sid|sig|sign|(?:x-\w{1,10}-)?signature)="),
    ("=", r"(?i)(?:sessionid|sessid|_session|connect\.sid)="),
    ('"kty"', r'"(?:d|p|q|dp|dq|qi|k)": ?'),
)
_MIN_CONTEXTUAL_LENGTH = 20
_MAX_RANDOM_WORD_RATIO = 0.5
_WORD_SEQUENCE = r"\W{0,3}(?::|=| is) ?(?P<words>(?:[a-z]{3,8} ){11,23}[a-z]{3,8}|(?:[a-z]{4} ){3}[a-z]{4})(?! ?\w)"


def find_labeled_secrets(text: str, lowercase_text: str) -> list[SecretSpan]:
    """Return the labeled secrets of `text`. `lowercase_text` is ASCII and has the same offsets."""
    labels = find_labels(text, lowercase_text)
    values = list(_find_structured_secrets(text, lowercase_text, labels))
    account_passwords = list(_find_account_secrets(text))
    password_ends = {value.end for value in account_passwords}
    for value in _find_label_secrets(text, labels):
        # The value of `password: admin/hunter2` includes the user name.
        if value.end not in password_ends:
            values.append(value)
    return [SecretSpan(value.start, value.find_end(), _KIND) for value in values + account_passwords]


def _find_label_secrets(text: str, labels: list[Label]) -> Iterator[Value]:
    offset = 0
    for label, next_label in zip_longest(labels, labels[1:]):
        if label.start < offset or (next_label and _is_chained(text, label, next_label)):
            continue
        limit = next_label.start if next_label else len(text)
        value = _find_secret(text, label, limit)
        while value:
            yield value
            offset = max(offset, value.find_end())
            value = _find_continuation(text, value)


def _is_chained(text: str, label: Label, next_label: Label) -> bool:
    """Return whether the value of `label` is only the assignment of `next_label`, as in `secret=token=x`."""
    is_adjacent = next_label.start == label.end + 1
    return is_adjacent and next_label.category is label.category and text.startswith(("=", ":"), next_label.end)


def _find_secret(text: str, label: Label, limit: int) -> Value | None:
    candidates = chain(find_assigned_values(text, label), find_stated_values(text, label, limit))
    for value, binding in candidates:
        if is_secret(value, _select_category(label, value, binding), binding):
            return value
    return _find_word_sequence(text, label)


def _find_word_sequence(text: str, label: Label) -> Value | None:
    """Return the unquoted seed phrase, or the application password of four groups, that follows `label`."""
    match = compile_pattern(_WORD_SEQUENCE).match(text, label.end)
    if not match:
        return None
    if label.name.lower() in ("phrase", "mnemonic") or compute_word_ratio(match["words"]) < _MAX_RANDOM_WORD_RATIO:
        return Value(text, match.start("words"), match.end())
    return None


def _select_category(label: Label, value: Value, binding: Binding) -> Category:
    """Return the category of `label`, adjusted for the labels whose meaning depends on the syntax."""
    if binding is not Binding.LITERAL:
        return label.category
    words = split_identifier(label.name)
    names_secret = words[-1:] == ("secret",) or words[-2:] == ("secret", "key")
    if label.category is Category.TOKEN and names_secret and (len(words) > 1 or " " in value.text):
        # People often choose the value of `JWT_SECRET`, as they do a password.
        return Category.PASSWORD
    is_environment_value = label.name.isupper() and not value.quote
    if label.category is Category.TOKEN and is_environment_value and matches_fully("[a-z-]{12,}", value.text):
        return Category.PASSWORD
    if label.category is Category.AMBIGUOUS and label.name.isupper() and matches_fully(UUID, value.text):
        return Category.TOKEN
    return label.category


def _find_continuation(text: str, value: Value) -> Value | None:
    separator = compile_pattern("(?m)" + _CONTINUATION).match(text, value.find_end())
    if not separator:
        return None
    next_value = read_value(text, separator.end())
    is_list_item = separator[0].endswith("- ") and text.endswith("- ", 0, value.start)
    if is_secret(next_value, Category.PASSWORD if is_list_item else Category.AMBIGUOUS, Binding.STATED):
        return next_value
    return None


def _find_account_secrets(text: str) -> Iterator[Value]:
    if "/" not in text and ":" not in text:
        return
    for value in find_account_passwords(text):
        if is_secret(value, Category.PASSWORD, Binding.STATED):
            yield value


def _find_structured_secrets(text: str, lowercase_text: str, labels: list[Label]) -> Iterator[Value]:
    if labels and "\n" in text:
        for delimiter in "|,\t":
            if delimiter in text:
                yield from find_column_secrets(text, delimiter)
    if "cookie" in lowercase_text or " -b " in text:
        yield from find_cookie_secrets(text)
    if "kind: Secret" in text:
        yield from find_kubernetes_secrets(text)
    yield from _find_contextual_secrets(text)


def _find_contextual_secrets(text: str) -> Iterator[Value]:
    for substring, pattern in _CONTEXTUAL_LABELS:
        if substring not in text:
            continue
        for label in compile_pattern(pattern).finditer(text):
            value = read_value(text, label.end())
            if len(value.text) >= _MIN_CONTEXTUAL_LENGTH and is_secret(value, Category.TOKEN, Binding.STATED):
                yield value
