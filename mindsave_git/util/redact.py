"""Remove credentials from text before it is stored.

The detectors are maintained here because detect-secrets takes 108 ms to import, four times a hook's whole run.
This module selects the detectors that a text needs, so ordinary text imports none and compiles no pattern. The
selection is not a module of its own, because every post-tool hook would have to import it.
"""

from mindsave_git.util.text import sanitize_text, truncate_to_line
lazy from mindsave_git.util.credentials.commands import find_argument_secrets
lazy from mindsave_git.util.credentials.labeled import find_labeled_secrets
lazy from mindsave_git.util.credentials.private_keys import find_private_keys
lazy from mindsave_git.util.credentials.spans import SecretSpan, replace_spans
lazy from mindsave_git.util.credentials.tokens import find_provider_tokens
lazy from mindsave_git.util.credentials.urls import find_connection_secrets

REDACTION_MARKER = "[REDACTED]"

# Each label that `credentials.labeled` recognizes contains one of these keywords.
_PASSWORD_KEYWORDS = ("pass", "pw", "secret", "psk", "phrase", "mnemonic", "pin")
_LABEL_KEYWORDS = (
    *_PASSWORD_KEYWORDS,
    *"token key cred auth bearer cookie salt pepper sig sess sid= _pat _api _sk /sk sk: sk= ak= code kty".split(),
    *("login", "log in", "account", "otp", "mfa", "2fa", "wallet"),
)
_NON_ASCII_LABEL_KEYWORDS = tuple("密 令 钥 鑰 權杖 凭 授权码 提取码 账 帐 パスワード 비밀번호 ароль ontraseña".split())
# Syntax in which a plain word can be a password: anywhere in the text, and directly after the label.
_PASSWORD_DIRECTIVES = ("--pass", "-password ", "requirepass", "auth_pass", "bindpw", "rootpw", "machine ")
_PASSWORD_CONNECTORS = (*"=:>\"'`*\\([]\n?", "is ", "was ", "string ")

# The words that select the rules of `credentials.commands`, grouped by what else the text must contain.
OPTION_RULE_WORDS = frozenset(
    "u curl http xh mysql mysqldump mysqladmin mysqlimport mysqlsh mariadb sshpass redis valkey login mongo mongosh "
    "mongodump mongorestore sqlcmd bcp ldapsearch ldapadd ldapmodify ldapdelete ldapwhoami mosquitto smbclient zip "
    "unzip 7z 7za rar unrar openssl sudo ipmitool security keygen".split()
)
CALL_RULE_WORDS = frozenset(
    "auth login authenticate basicauth httpbasicauth httpdigestauth setbasicauth networkcredential getconnection "
    "usernamepasswordcredentials pdo mysqli jwt createhmac hmac fernet wifi".split()
)
POSITIONAL_RULE_MARKERS = frozendict(
    htpasswd="htpasswd -",
    chpasswd="|",
    rabbitmqctl="_",
    vault="vault ",
    gh="secret set",
    keyvault="secret set",
    mc="mc ",
    sonar="sonar.login",
    cargo="cargo login",
    nuget="nuget ",
    net="net user",
    sqlplus="/",
    expdp="/",
    impdp="/",
    oracle="jdbc:",
    identified=" by ",
    securestring="convertto",
    stdin="-stdin",
)
_OPTION_MARKERS = (" -p", " -u", " -su", " -a", " -w", " -k", " -n", "--user", "--auth", "--proxy-user", "| sudo")
_CONNECTION_MARKERS = ("://", "@tcp(", "@unix(")

_MAX_PASS_COUNT = 5
_MAX_LABEL_SUFFIX_LENGTH = 80
_MIN_VALUE_LENGTH = 6
_MIN_TOKEN_LENGTH = 16
_MIN_TOKEN_SEGMENT_LENGTH = 12
_MIN_UNBROKEN_TOKEN_LENGTH = 20
_MIN_CLASS_CHANGE_COUNT = 3
_UUID_LENGTH = 36
_SCAN_LENGTH_FACTOR = 20
_MAX_FULL_SCAN_LENGTH = 100_000

_LOWERCASE = b"abcdefghijklmnopqrstuvwxyz"
_ALPHANUMERIC = _LOWERCASE + _LOWERCASE.upper() + b"0123456789"
_IDENTIFIER_CHARACTERS = _ALPHANUMERIC.decode() + "_-."
_HEX_DIGITS = b"0123456789abcdef"
_SYMBOLS = b"!@#$%^&*+"


def _build_table(source_bytes: bytes, target_bytes: bytes) -> bytes:
    """Return a translation table from `source_bytes` to `target_bytes` that maps every other byte to a space."""
    other_bytes = bytes(range(256)).translate(None, source_bytes)
    return bytes.maketrans(source_bytes + other_bytes, target_bytes + b" " * len(other_bytes))


_WORD_TABLE = _build_table(_ALPHANUMERIC, _ALPHANUMERIC)
_TOKEN_TABLE = _build_table(_ALPHANUMERIC + b"-_.:/+=~|$%", _ALPHANUMERIC + b"-_.:/+=~|$%")
# The character classes are `a` for lowercase, `A` for uppercase, `0` for a digit or a symbol, and `-`.
_CLASS_TABLE = _build_table(_ALPHANUMERIC + _SYMBOLS + b"-_", b"a" * 26 + b"A" * 26 + b"0" * 19 + b"--")
_CLASS_CHANGES = (b"aA", b"AAa", b"aAA", b"a0", b"0a", b"A0", b"0A")
_VALUE_CLASS_SEQUENCES = (b"0", b"AAa", b"aAA", b"aAaA", b"a" * 16, b"A" * 12)

# Full-width letters, digits and some punctuation, and no-break and ideographic spaces.
_FULL_WIDTH_OFFSET = 0xFEE0
_WIDTH_TABLE = {byte + _FULL_WIDTH_OFFSET: byte for byte in _ALPHANUMERIC + b":=_@"} | {0xA0: 0x20, 0x3000: 0x20}


def redact_credentials(text: str) -> tuple[str, list[str]]:
    """Return `text` without its credentials, and the kind of each credential that was replaced.

    Quotes, markup and line breaks around a credential are preserved. Only a private key can span several lines.
    """
    credential_kinds: list[str] = []
    # A replacement changes the context of the adjacent text, so repeat until the result is stable.
    for _ in range(_MAX_PASS_COUNT):
        spans = _find_secret_spans(_normalize_for_scan(text))
        if not spans:
            break
        text, replaced_kinds = replace_spans(text, spans, REDACTION_MARKER)
        credential_kinds += replaced_kinds
    return text, credential_kinds


def redact_text(text: str) -> str:
    redacted_text, _ = redact_credentials(text)
    return redacted_text


def redact_and_truncate(text: str, max_length: int = 200) -> str:
    """Return one line of at most `max_length` characters. Redact first, as a truncated credential does not match."""
    sanitized_text = sanitize_text(text[: _SCAN_LENGTH_FACTOR * max_length])
    return truncate_to_line(redact_text(sanitized_text), max_length)


def redact_and_truncate_middle(text: str, max_length: int) -> str:
    """Return one line of at most `max_length` characters, with the start and the end of `text`.

    The end can lie inside a credential that starts earlier, so a text that is too long to scan loses its end.
    """
    if len(text) > _MAX_FULL_SCAN_LENGTH:
        return redact_and_truncate(text, max_length)
    line = " ".join(redact_text(sanitize_text(text)).split())
    if len(line) <= max_length:
        return line
    part_length = (max_length - len(" … ")) // 2
    return f"{line[:part_length]} … {line[-part_length:]}"


def _normalize_for_scan(text: str) -> str:
    """Replace full-width characters, carriage returns and escaped line breaks, without changing any offset."""
    if not text.isascii():
        text = text.translate(_WIDTH_TABLE)
    return text.replace("\\r\\n", "   \n").replace("\\n", " \n").replace("\r", " ")


def _find_secret_spans(text: str) -> list[SecretSpan]:
    """Run the detectors that can match `text`. Of two spans with the same start, the first determines the kind."""
    ascii_text = text.encode("ascii", "replace")
    lowercase_text = ascii_text.decode().lower()
    spans: list[SecretSpan] = []
    if "private key" in lowercase_text or "Private-Lines" in text:
        spans += find_private_keys(text)
    candidates = _list_token_candidates(ascii_text)
    if candidates or ("hook" in text and (".com/" in text or "/v2/hook/" in text)):
        spans += find_provider_tokens(text, " ".join(candidates))
    if ":5432:" in text or ("@" in text and _contains_any(text, _CONNECTION_MARKERS)):
        spans += find_connection_secrets(text)
    rule_words = _select_rule_words(lowercase_text)
    if rule_words:
        spans += find_argument_secrets(text, rule_words)
    if _may_contain_labeled_secret(text, ascii_text, lowercase_text):
        spans += find_labeled_secrets(text, lowercase_text)
    return spans


def _list_token_candidates(ascii_text: bytes) -> list[str]:
    words = ascii_text.translate(_TOKEN_TABLE).split()
    return [word.decode() for word in words if len(word) >= _MIN_TOKEN_LENGTH and _may_be_token(word)]


def _may_be_token(word: bytes) -> bool:
    """Return False for hashes, UUIDs and most paths and identifiers."""
    word = word.rstrip(b".:")
    non_hex_characters = word.translate(None, _HEX_DIGITS)
    if not non_hex_characters or (non_hex_characters == b"----" and len(word) == _UUID_LENGTH):
        return False
    for classes in word.translate(_CLASS_TABLE).split():
        if len(classes) < _MIN_TOKEN_SEGMENT_LENGTH:
            continue
        change_count = sum(map(classes.count, _CLASS_CHANGES))
        longest_run_length = max(map(len, classes.split(b"-")))
        if change_count >= _MIN_CLASS_CHANGE_COUNT or longest_run_length >= _MIN_UNBROKEN_TOKEN_LENGTH:
            return True
    return False


def _select_rule_words(lowercase_text: str) -> list[str]:
    words = lowercase_text.encode().translate(_WORD_TABLE).decode().split()
    rule_words = set()
    for word in POSITIONAL_RULE_MARKERS.keys() & words:
        if POSITIONAL_RULE_MARKERS[word] in lowercase_text:
            rule_words.add(word)
    if " -" in lowercase_text and _contains_any(lowercase_text, _OPTION_MARKERS):
        rule_words |= OPTION_RULE_WORDS.intersection(words)
    if "(" in lowercase_text and _contains_any(lowercase_text, ('"', "'")):
        rule_words |= CALL_RULE_WORDS.intersection(words)
    return sorted(rule_words)


def _may_contain_labeled_secret(text: str, ascii_text: bytes, lowercase_text: str) -> bool:
    """Return whether `text` has a label keyword, and either an irregular word or the assignment of a password."""
    has_non_ascii_label = not text.isascii() and _contains_any(text, _NON_ASCII_LABEL_KEYWORDS)
    if has_non_ascii_label and _contains_any(text, (":", "=", "“", "「")):
        return True
    if not has_non_ascii_label and not _contains_any(lowercase_text, _LABEL_KEYWORDS):
        return False
    return _contains_irregular_word(ascii_text) or _may_assign_password(lowercase_text)


def _contains_irregular_word(ascii_text: bytes) -> bool:
    """Return whether a word has a digit, a symbol or irregular case, or is unusually long."""
    words = ascii_text.translate(_CLASS_TABLE).split()
    classes = b" ".join([word for word in words if len(word) >= _MIN_VALUE_LENGTH])
    return any(map(classes.__contains__, _VALUE_CLASS_SEQUENCES))


def _may_assign_password(lowercase_text: str) -> bool:
    for keyword in _PASSWORD_KEYWORDS:
        for following_text in lowercase_text.split(keyword)[1:]:
            connector = following_text[:_MAX_LABEL_SUFFIX_LENGTH].lstrip(_IDENTIFIER_CHARACTERS).lstrip(" \t")
            if connector.startswith(_PASSWORD_CONNECTORS):
                return True
    return _contains_any(lowercase_text, _PASSWORD_DIRECTIVES)


def _contains_any(text: str, substrings: tuple[str, ...]) -> bool:
    # A loop is 30% faster than `any`, and this runs several times for each stored text.
    for substring in substrings:  # noqa: SIM110
        if substring in text:
            return True
    return False
