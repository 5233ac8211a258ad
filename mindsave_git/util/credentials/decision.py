"""Decide whether a value is secret, from its form, its label and the syntax that connects the two."""

from enum import Enum, auto

from mindsave_git.util.credentials.harmless import is_expression, is_location, is_placeholder, remove_technical_terms
from mindsave_git.util.credentials.patterns import UUID, compile_pattern, contains_match, matches_fully
from mindsave_git.util.credentials.randomness import is_hexadecimal, is_random, split_identifier
from mindsave_git.util.credentials.values import Value


class Category(Enum):
    """What a label names."""

    PASSWORD = auto()  # Chosen by a person, so it can be a plain word.
    PIN = auto()
    TOKEN = auto()  # Usually generated.
    AMBIGUOUS = auto()  # Often not a credential, such as `key` or `auth`.


class Binding(Enum):
    """How a value is connected to its label, from the strongest evidence to the weakest."""

    LITERAL = auto()  # The syntax allows only data: `PASSWORD=x`, `password = "x"`, `mysql -px`.
    ASSIGNED = auto()  # The value can also be a variable or a description: `password = x`, `password: x`.
    STATED = auto()  # `the password is x`
    NEARBY = auto()  # The value is only in the same sentence.


# Words that follow `password:` in schemas, forms, code and notes.
_DESCRIPTIVE_WORDS = frozenset(
    "required optional mandatory missing invalid valid wrong incorrect weak strong same different unknown "
    "blank reset login logout see ask use only never auto manual random prompt inherit include omit read write "
    "bcrypt scrypt argon plaintext cleartext vault keychain keyring bitwarden lastpass keepass environment stdin "
    "any bytes int bool boolean char varchar number object field data args kwargs self other result config settings "
    "type option options flag argument parameter policy length error done fail failure okay good bad short long "
    "temporary sensitive must should will can may for and with from that which when then instead via are was has is "
    "in to of or be it if as at by please enter too least match does cannot forgot show hide "
    "email candidate guess attempt line row answer response digest cipher always".split()
)
_DESCRIPTIVE_SUFFIXES = ("ed", "ing", "ly", "able", "ible", "tion", "sion", "ment", "ive", "less")
_CREDENTIAL_WORDS = frozenset("password passwd pass pwd pw secret token key credentials hash".split())
# Longer than almost every English word.
_JOINED_PASSPHRASE = r"[a-z]{16,}"
# A license key or a recovery code.
_GROUPED_CODE = r"(?!AWS4)[A-Z0-9]{4,6}(?:-[A-Z0-9]{4,6}){2,}"
_VARIABLE_NAME = r"[A-Za-z_]+(?:\d?(?:_\w+)?|\d+(?:Key|Token|Secret|Hash))"
_METHOD = (
    r"[\w+/`-]{1,40}?(?:[ -](?:(?:encod|encrypt|hash|sign|bas|deriv|salt|formatt|protect)ed|specific|compatible|only"
    r"|style|format)\b| ?(?:加密|哈希|编码|格式|算法|签名|类型|字段))"
)
_MIN_PASSWORD_LENGTH = 4
_MIN_STATED_PASSWORD_LENGTH = 6
_MIN_TOKEN_LENGTH = 8
_MIN_NEARBY_PASSWORD_LENGTH = 10
_MIN_AMBIGUOUS_LENGTH = 16
_MIN_PASSPHRASE_WORD_COUNT = 4


def is_secret(value: Value, category: Category, binding: Binding) -> bool:
    text = value.text
    if len(text) < _MIN_PASSWORD_LENGTH or not contains_match("[A-Za-z0-9]{2}", text):
        return False
    if not _has_secret_form(value, category, binding):
        return False
    if is_placeholder(text) or is_location(text):
        return False
    is_string_literal = value.quote != "" and not value.quote.startswith("`")
    return is_string_literal or not is_expression(text)


def _has_secret_form(value: Value, category: Category, binding: Binding) -> bool:
    text = value.text
    if category is Category.PIN and text.isdigit():
        return binding is not Binding.NEARBY
    if contains_match(r"[ \u0250-\U0010ffff]", text):
        return category is Category.PASSWORD and binding is Binding.LITERAL and _is_passphrase(text)
    if binding is Binding.NEARBY:
        return _is_nearby_secret(text, category)
    if binding is Binding.STATED and _names_method(value) and not is_random(text):
        return False
    if category is Category.PASSWORD:
        return _is_password(value, binding)
    if category is Category.TOKEN:
        return _is_token(value, binding)
    return _is_generated_key(text) and not matches_fully(UUID, text)


def _names_method(value: Value) -> bool:
    """Return whether `value` is an adjective or modifies one, as in `Win32-specific` and `Kyber768 encrypted`."""
    return compile_pattern(_METHOD).match(value.source, value.start) is not None


def _is_nearby_secret(text: str, category: Category) -> bool:
    if is_hexadecimal(text) or not contains_match("[a-z]", text) or not contains_match("[A-Z]", text):
        return False
    if category is Category.PASSWORD:
        return len(text) >= _MIN_NEARBY_PASSWORD_LENGTH and is_random(remove_technical_terms(text))
    return category is Category.TOKEN and _is_generated_key(text)


def _is_generated_key(text: str) -> bool:
    if len(text) < _MIN_AMBIGUOUS_LENGTH or text.isdigit():
        return False
    if contains_match(r"^[a-z]{3,}[:/_-]", text) and not text.startswith("base64:") and text.islower():
        return False
    return matches_fully(r"[\w+/.:%~!@#$^&*-]+=*", text) and is_random(remove_technical_terms(text))


def _is_password(value: Value, binding: Binding) -> bool:
    text = value.text
    if matches_fully(r"[\d.:/,~+-]+", text):
        return text.isdigit() and (binding is not Binding.STATED or len(text) >= _MIN_STATED_PASSWORD_LENGTH)
    remainder = remove_technical_terms(text)
    if binding is Binding.LITERAL:
        is_description = _is_description(text) if value.quote else text.lower() in _DESCRIPTIVE_WORDS
        return _has_password_characters(remainder) or (remainder == text and not is_description)
    if _is_variable(value):
        return False
    if _has_password_characters(remainder):
        return binding is Binding.ASSIGNED or len(text) >= _MIN_STATED_PASSWORD_LENGTH
    if remainder != text or _is_description(text):
        return False
    if value.quote and value.quote not in ("`", "**"):
        return True
    if text.count("-") + 1 >= _MIN_PASSPHRASE_WORD_COUNT or matches_fully(_JOINED_PASSPHRASE, text):
        return True
    return binding is Binding.ASSIGNED and matches_fully("[a-z]+|[A-Za-z]+!", text) and value.ends_line()


def _is_token(value: Value, binding: Binding) -> bool:
    text = value.text
    if len(text) < _MIN_TOKEN_LENGTH:
        return False
    if matches_fully(r"[\d.:/,_-]+", text) and not matches_fully(UUID, text):
        return len(text) >= _MIN_AMBIGUOUS_LENGTH and text.isdigit()
    remainder = remove_technical_terms(text)
    if is_random(remainder):
        return True
    if matches_fully(_GROUPED_CODE, text):
        return contains_match(r"\d", text)
    if binding is not Binding.LITERAL and (_is_variable(value) or not contains_match(r"\d.*\d", remainder)):
        return False
    return contains_match(r"\d", remainder) and _has_password_characters(remainder)


def _has_password_characters(text: str) -> bool:
    """Return whether `text` mixes letters with digits or symbols, or is generated."""
    if not contains_match("[A-Za-z]", text):
        return contains_match(r"\d{3}[!@#$%^&*]|[!@#$%^&*]\d{3}", text)
    return contains_match(r"\d|\w[!@#$%^&*]+\w|[@#$%^&]$", text) or is_random(text)


def _is_variable(value: Value) -> bool:
    """Return whether `value` is an identifier such as `password2` or `user_input`."""
    if value.quote not in ("", "`") or not matches_fully(_VARIABLE_NAME, value.text):
        return False
    words = split_identifier(value.text)
    if is_random(value.text) or contains_match(r"\d\d$", value.text):
        return False
    return "_" in value.text or (value.text[0].islower() and not _CREDENTIAL_WORDS.isdisjoint(words))


def _is_description(text: str) -> bool:
    """Return whether `text` starts or ends with a word that describes a password, as in `not-required`."""
    words = split_identifier(text)
    if not words or words[0] in _DESCRIPTIVE_WORDS or words[-1] in _DESCRIPTIVE_WORDS:
        return True
    return words[-1].endswith(_DESCRIPTIVE_SUFFIXES)


def _is_passphrase(text: str) -> bool:
    """Distinguish a quoted passphrase from a message, and from the code between two string literals."""
    if not matches_fully(r"\w[\w!@#$%^&*-]*(?: [\w!@#$%^&*-]+)+", text):
        return False
    words = text.lower().split()
    if not _DESCRIPTIVE_WORDS.isdisjoint(words) or not _CREDENTIAL_WORDS.isdisjoint(words):
        return False
    if words[-1].endswith(_DESCRIPTIVE_SUFFIXES) and len(words) < _MIN_PASSPHRASE_WORD_COUNT:
        return False
    return text.islower() or _has_password_characters(remove_technical_terms(text))
