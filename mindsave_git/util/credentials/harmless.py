"""Recognize values that are not secret: placeholders, references, locations, code and technical terms."""

from functools import lru_cache

from mindsave_git.util.credentials.patterns import CACHE_SIZE, compile_pattern, contains_match, matches_fully
from mindsave_git.util.credentials.randomness import compute_word_ratio, is_random, split_identifier

# A value that consists only of these words names or describes a credential.
_GENERIC_WORDS = frozenset(
    "password passwords passwd passphrase pass pwd pw secret secrets token tokens key keys apikey credential "
    "credentials auth api access refresh client private app db database user username admin's my the a an new old "
    "current confirm some value string str text name id here x xx xxx foo bar baz change me changeme changeit "
    "replace this todo tbd fixme none null nil undefined true false yes no on off empty unset not set n "
    "default hidden masked secure bearer basic jwt oauth csrf session hash plain raw input env".split()
)
_PLACEHOLDER_WORDS = frozenset("your placeholder redacted dummy fake insert replace changeme goes".split())
_MASK = r"(?i)x{5}|\*{3}|\.{3}|…|•|^[\W_]*$"
_TEMPLATE = r"""(?x)
    \[REDACTED | ^<.*> | ^\[[A-Za-z _-]*(?:\]|$)                          # marker or description
    | \$\{ | \$\( | \{\{ | \#\{ | <% | ^%\w+%$ | ^@\w+@$ | ^\$\d$ | ^\$env:  # interpolation
    | ^\{[\w.\[\]'"()!: -]*(?:\}|$) | \{[a-z_.]*\} | ^%(?:\(\w+\))?[sdrvq]$  # format field
    | \[(?:A-Z|a-z|0-9) | (?:A-Z|a-z|0-9)\] | \\[dws][+*{]                 # regular expression
    | ^ENC[\[(] | ^\$ANSIBLE                                               # ciphertext
"""
_VARIABLE = r"[$@:&*!]{1,2}([A-Za-z_](?:[\w.:/>-]|(?<![a-z])\$)*)"
_LOCATION = r"""(?x)
    [a-z][a-z0-9+]{1,15}://.* | (?:arn|urn|file|env|classpath|vault|ssm|secretsmanager):.*
    | (?:~|\.{1,2})/.* | [A-Za-z]:[\\/].* | [\w.+-]+@[a-z0-9-]+(?:\.[a-z0-9-]+)*\.[a-z]{2,6}
    | [\w./\\-]+\.(?:pem|key|crt|pub|p8|p12|pfx|jks|json|ya?ml|toml|ini|conf|cfg|env|txt|md|csv|xml|html|py|[jt]sx?
        |go|rs|rb|java|sh|gpg|enc|kdbx|zip|sql|db|log|png|com|org|io)(?::\d+)*
"""
_CALL_OR_SUBSCRIPT = r"[$@&*!(\[{]*([A-Za-z_][\w.:?$!>-]*)[(\[<{]"
# A name that is followed by a size or a version, as in `SHA-256`, `Argon2id` and `Uint8Array`.
_NUMBERED_NAME = r"""
    (?: sha3? | md | aes | rsa | des | rc | [hrpe]s | ed | secp | curve | blake | argon | pbkdf | pkcs\#? | sm | hmac
        | x?chacha | poly | base | utf | latin | crc | oauth | saml | tls | ssl | https? | ipv | uuid | u?int | float
        | bytes | fips | wpa | ntlm | fido | auth | win | log | python | node | ec | vec | postgres(?:ql)? | mysql
        | [bfikpsux] )
    v? [-_]?
    (?: \d | 1\d | 2[0-6] | 32 | 58 | 62 | 64 | 128 | 192 | 224 | 256 | 384 | 448 | 512 | 521 | [45]0\d
        | 1024 | 1305 | 2048 | 3072 | 4096 | 25519 )
    (?: [a-z]{1,3}\d? | array | encoded )?
"""
_QUANTITY = r"""
    \d{1,7} -? (?: [kmgt]i?b? | [smhdwyx] | ms | req | px | st | nd | th | (?: sec | second | min | minute | hr | hour
        | day | week | month | year | bit | byte | char | character | digit | word | round ) s? )
"""
_VERSION = r"v? \d{1,3} (?: \.\d{1,4} ){1,3}"
_TECHNICAL_TERM = rf"""(?xi)
    (?<![a-z0-9]) (?:
        {_NUMBERED_NAME} | {_QUANTITY} | {_VERSION} | @? v\d\d?
        | (?:rfc|iso) \d{{3,5}} | (?-i: [A-Z]{{2,10}} (?:-\d{{1,5}}[A-Z]?)+ )  # standard or ticket
        | \d{{4}}-\d\d-\d\d (?: T[\d:.]+Z? )?                               # date
        | [a-z][a-z]-[a-z]{{4,9}}-\d                                        # cloud region
        | O\(.*\) | HEAD[~^]\d* | (?:cl|o|p)\d{{2,3}}k | aws4 | 1password | 2fa | 3des | i18n | l10n | a11y | e2ee?
    ) (?: (?![a-z0-9]) | (?-i: (?=[A-Z][a-z][a-z]) ) )
    | [@=^~<>]{{1,2}} {_VERSION} $
"""
_MIN_IDENTIFIER_WORD_RATIO = 0.6


@lru_cache(maxsize=CACHE_SIZE)
def is_placeholder(text: str) -> bool:
    """Return whether `text` is a mask, a template expression, a variable or a generic name such as `my-api-key`."""
    if contains_match(_MASK, text) or contains_match(_TEMPLATE, text):
        return True
    variable = compile_pattern(_VARIABLE).fullmatch(text)
    if variable and _is_variable_name(variable[1]):
        return True
    words = split_identifier(text)
    if _GENERIC_WORDS.issuperset(words):
        return True
    return not _PLACEHOLDER_WORDS.isdisjoint(words) and not is_random(text)


def is_location(text: str) -> bool:
    """Return whether `text` is a URL, a path, a file name or an email address."""
    if matches_fully(_LOCATION, text):
        return True
    return matches_fully(r"[\w.-]*(?:/[\w.*{}:-]*)+", text) and _is_path(text)


def is_expression(text: str) -> bool:
    """Return whether the unquoted `text` is a call, a subscript, an attribute or the name of a constant."""
    call = compile_pattern(_CALL_OR_SUBSCRIPT).match(text)
    if call and not is_random(call[1]):
        is_closed = contains_match(r"[)\]>}(\[{][!?]?$|[)\]]\.", text)
        return is_closed or compute_word_ratio(text) >= _MIN_IDENTIFIER_WORD_RATIO
    is_attribute = matches_fully(r"[$@&*(]?[A-Za-z_]\w*(?:(?:[?!]?\.|::|->)[A-Za-z_]\w*)+[!?]?", text)
    is_constant = matches_fully(r"_*[A-Z][A-Z0-9]*(?:_[A-Z][A-Z0-9]*)+(?:_\d)?", text)
    ends_with_number = contains_match(r"[a-z]\d\d+$", text) and not contains_match(r"[A-Z_]|(?:64|256)$", text)
    return (is_attribute or is_constant) and not ends_with_number and not is_random(text)


@lru_cache(maxsize=CACHE_SIZE)
def remove_technical_terms(text: str) -> str:
    """Return `text` without algorithm names, encodings, quantities, dates, versions and ticket numbers."""
    return compile_pattern(_TECHNICAL_TERM).sub("", text)


def _is_variable_name(name: str) -> bool:
    if matches_fully(r"[A-Z_]+\d?(?:[_:/$][A-Z0-9_$]*)*|[a-z_]+", name):
        return True
    return not contains_match(r"\d\d", name) and compute_word_ratio(name) >= _MIN_IDENTIFIER_WORD_RATIO


def _is_path(text: str) -> bool:
    """Distinguish a path from base64 data and from `user/password`."""
    if is_random(text):
        return matches_fully(r"(?:/[a-z]{2,12}){2}/.*|[a-z]{3,12}/[a-z]{3,12}/.*", text)
    return text.startswith("/") or text.count("/") > 1 or not contains_match(r"\d\d", text)
