"""Find and classify the names that introduce a credential, such as `DB_PASSWORD`, `apiKey` and `密码`."""

from functools import lru_cache
lazy from collections.abc import Iterator

from mindsave_git.util.credentials.decision import Category
from mindsave_git.util.credentials.patterns import CACHE_SIZE, compile_pattern, matches_fully
from mindsave_git.util.credentials.randomness import is_random, split_identifier

_KEYWORD = r"pass|pw|secret|token|key|cred|auth|bearer|cookie|salt|pepper|psk|pat|sk|_api|pin|code|mnemonic|phrase|seed"
_NON_ASCII_PASSWORD_LABELS = tuple(
    "密码 密碼 口令 授权码 提取码 账密 パスワード 비밀번호 пароль Пароль contraseña Contraseña".split()
)
_NON_ASCII_TOKEN_LABELS = tuple("密钥 秘钥 密鑰 金鑰 私钥 私鑰 令牌 權杖 凭证 凭据".split())
_NON_ASCII_LABEL = "|".join(_NON_ASCII_PASSWORD_LABELS + _NON_ASCII_TOKEN_LABELS)
_LETTERS = "abcdefghijklmnopqrstuvwxyz"
_IDENTIFIER_CHARACTERS = _LETTERS + "0123456789_-."
_MAX_NAME_LENGTH = 64
_MAX_CONTEXT_LENGTH = 100

_PASSWORD_WORD = r"[a-z]*(?:passwor[dt]s?|passwd|passphrase|pwd)|passcode|pass|pw|psk|mnemonic"
_JOINED_PASSWORD_WORD = r"(?:db|pg|ssh|smtp|mail|ftp|root|admin|user|require|store|key|bind|mysql|redis)(?:pass|pw)"
_TOKEN_WORD = (
    r"[a-z]*(?:secret|token)|credentials?|creds?|bearer|authorization|masterauth|salt|pepper"
    r"|(?:api|app|access|secret|private|auth|license|master|account|signing|encryption)keys?"
)
_AMBIGUOUS_WORD = r"[a-z]*keys?|auth|cookie|pat|sk|secrets|tokens"
_SESSION_WORD = r"[a-z]*sess(?:ion)?(?:id)?|sid"
_SECRET_KEY_QUALIFIERS = frozenset(
    "api app application access secret private auth license licence master account signing sign encryption encrypt "
    "subscription client consumer shared session service admin hmac aes jwt webhook deploy product activation".split()
)
_SECRET_CODE_QUALIFIERS = frozenset("recovery backup access auth authorization activation seed secret".split())
# `fa` is the last word of `2FA`.
_SECRET_SEED_QUALIFIERS = frozenset("totp hotp otp mfa fa authenticator wallet".split())
# A word before the keyword that makes the label name something else.
_PUBLIC_QUALIFIERS = frozenset(
    "public pub publishable primary foreign partition sort cache idempotency object routing row lookup dedup unique "
    "host gpg pgp page next continuation cancellation max min num has is use show hide forgot existing pull first "
    "second test tests render compiler single site".split()
)
# A word after the keyword that makes the label name a property of the credential.
_PROPERTY_WORDS = frozenset(
    "id ids name names file files path dir url uri endpoint host port type kind length len size count limit min max "
    "ttl timeout expiry expires expiration lifetime age field header param label prompt hint message error pattern "
    "re regex format policy method mode algorithm alg encoder encryption rounds version prefix suffix enabled "
    "required ref arn env var provider store source command cmd helper usage budget index alias fingerprint vault "
    "user username stdin reset changed updated at authentication input placeholder text title class scheme domain "
    "server issuer audience scope scopes region chars".split()
)
_ENVIRONMENT_WORDS = frozenset(
    "prod production dev development staging stage test qa local live old new base value string data "
    "v b admin root".split()
)


class Label:
    """The offsets of a label in the text. `name` is the whole identifier, with its qualifiers."""

    def __init__(self, name: str, start: int, category: Category) -> None:
        self.name = name
        self.start = start
        self.end = start + len(name)
        self.category = category

    def get_preceding_text(self, text: str) -> str:
        return text[max(self.start - _MAX_CONTEXT_LENGTH, 0) : self.start]


def find_labels(text: str, lowercase_text: str) -> list[Label]:
    """Return the labels of `text` in order. `lowercase_text` has the same offsets."""
    labels = list(_find_english_labels(text, lowercase_text))
    if text.isascii():
        return labels
    for match in compile_pattern(_NON_ASCII_LABEL).finditer(text):
        category = classify_name(match[0])
        if category:
            labels.append(Label(match[0], match.start(), category))
    return sorted(labels, key=lambda label: label.start)


def _find_english_labels(text: str, lowercase_text: str) -> Iterator[Label]:
    for match in compile_pattern(rf"(?:{_KEYWORD})[\w.-]*+").finditer(lowercase_text):
        if len(match[0]) > _MAX_NAME_LENGTH:
            continue
        preceding_text = lowercase_text[max(match.start() - _MAX_NAME_LENGTH, 0) : match.start()]
        preceding_words = preceding_text.rstrip(_IDENTIFIER_CHARACTERS)
        start = match.start() - len(preceding_text) + len(preceding_words)
        name = text[start : match.end()].rstrip(".-")
        # The `secret` in an AWS resource name is a resource type.
        if preceding_words.endswith(":") and "arn:" in preceding_words.rpartition(" ")[2]:
            continue
        category = classify_name(name, _get_last_word(preceding_words))
        if category:
            yield Label(name, start, category)


def _get_last_word(text: str) -> str:
    """Return the word before the space that ends `text`, or an empty string if there is none."""
    text = text.removesuffix(" ")
    word_start = len(text.rstrip(_LETTERS))
    return text[word_start:]


@lru_cache(maxsize=CACHE_SIZE)
def classify_name(name: str, previous_word: str = "") -> Category | None:
    """Return what the identifier `name` holds. `previous_word` is the qualifier of a label such as `API key`."""
    if name.endswith(_NON_ASCII_PASSWORD_LABELS):
        return Category.PASSWORD
    if name.endswith(_NON_ASCII_TOKEN_LABELS):
        return Category.TOKEN
    if name.endswith("_API"):
        return Category.AMBIGUOUS
    if not name.isupper() and not name.islower() and is_random(name):
        return None
    words = [word for word in split_identifier(name) if not word.isdigit()]
    if len(words) == 1:
        words.insert(0, previous_word)
    for index in reversed(range(len(words))):
        qualifier = words[index - 1] if index else ""
        category = _classify_word(words[index], qualifier)
        if not category:
            continue
        trailing_words = words[index + 1 :]
        if not _PROPERTY_WORDS.isdisjoint(trailing_words):
            return None
        if _ENVIRONMENT_WORDS.issuperset(trailing_words):
            return category
        return Category.TOKEN if category is Category.PASSWORD else Category.AMBIGUOUS
    return None


def is_session_name(name: str) -> bool:
    """Return whether `name` holds a session id, which is a credential in a cookie but not in a log."""
    return any(matches_fully(_SESSION_WORD, word) for word in split_identifier(name))


def _classify_word(word: str, qualifier: str) -> Category | None:
    is_public = qualifier in _PUBLIC_QUALIFIERS
    if matches_fully(_PASSWORD_WORD, word) or matches_fully(_JOINED_PASSWORD_WORD, word):
        return Category.TOKEN if is_public and word == "pass" else Category.PASSWORD
    if (qualifier, word) == ("basic", "auth"):
        return Category.TOKEN
    if word == "pin":
        return Category.PIN
    if word in ("code", "codes", "phrase"):
        return Category.TOKEN if qualifier in _SECRET_CODE_QUALIFIERS else None
    if word == "seed" and qualifier in _SECRET_SEED_QUALIFIERS:
        return Category.TOKEN
    if is_public and qualifier != "test":
        return None
    if matches_fully(_TOKEN_WORD, word) or (word in ("key", "keys") and qualifier in _SECRET_KEY_QUALIFIERS):
        return Category.TOKEN
    if matches_fully(_AMBIGUOUS_WORD, word):
        return Category.AMBIGUOUS
    return None
