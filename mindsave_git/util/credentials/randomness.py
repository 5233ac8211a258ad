"""Distinguish generated strings from words and identifiers.

Shannon entropy cannot do that for short strings: `refreshToken` and 12 random characters have about the same.
"""

from functools import lru_cache
from itertools import pairwise

from mindsave_git.util.credentials.patterns import CACHE_SIZE, compile_pattern, contains_match, matches_fully

# The 270 most frequent letter pairs, which are 97% of those in the words of Python's standard library.
_COMMON_BIGRAMS = frozenset(
    "ab ac ad af ag ai ak al am an ap ar as at au av aw ax ay ba be bi bl bo br bs bu by ca cc ce ch ci ck cl co cr cs "
    "ct cu da dd de di dl do dr ds du ea eb ec ed ee ef eg ei el em en eo ep eq er es et ev ew ex ey fa fe ff fi fl fo "
    "fr fs ft fu fy ga ge gg gh gi gl gn go gr gs gu ha he hi ho hr ht ia ib ic id ie if ig il im in io ip ir is it iv "
    "ix iz ke ki ks la ld le li ll lo ls lt lu ly ma mb me mi mm mo mp ms mu na nc nd ne nf ng ni nk nl nn no np ns nt "
    "nu nv oa ob oc od of og oi ok ol om on oo op or os ot ou ov ow pa pe pi pl po pp pr ps pt pu py qu ra rc rd re rf "
    "rg ri rk rl rm rn ro rp rr rs rt ru rv ry sa sc se sh si sk sl so sp ss st su sy ta tc td te th ti tl to tp tr ts "
    "tt tu tw ty ua ub uc ud ue uf ug ui ul um un up ur us ut va ve vi vo wa we wh wi wn wo wr ws xc xe xi xp xt yi yn "
    "yp ys yt ze".split()
)
# Words that are too short or too irregular for the bigram test.
_ABBREVIATIONS = frozenset(
    "id db is to of in on by as at or no my ui ok io os js ts py pw env jwt pwd cfg ctx tmp src ssh ssl tls sql xml "
    "json yaml html http https csrf xsrf aws gcp kms rsa hmac pkcs smtp ldap oidc uuid utf npm pkg cmd msg req str "
    "txt csv pdf dns sdk mfa otp totp grpc rpc tcp mysql pem crt jwk jwks www".split()
)
_VOWELS = frozenset("aeiouy")
_LETTERS_PER_RARE_BIGRAM = 5
_MIN_WORD_LENGTH = 3
_MAX_RANDOM_WORD_RATIO = 0.6
_MIN_RANDOM_PIECE_COUNT = 4
_MIN_IRREGULAR_PIECE_COUNT = 5
_MIN_SINGLE_CASE_LENGTH = 12
_MAX_SAMPLE_LENGTH = 100


@lru_cache(maxsize=CACHE_SIZE)
def split_identifier(identifier: str) -> tuple[str, ...]:
    """Split at punctuation, digits and case changes: `getAPIKey2` has the pieces `get`, `api`, `key` and `2`."""
    pieces = compile_pattern(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+").findall(identifier)
    return tuple(map(str.lower, pieces))


@lru_cache(maxsize=CACHE_SIZE)
def compute_word_ratio(text: str) -> float:
    """Return the fraction of the letters of `text` that are in pronounceable pieces, or 0 if it has no letters."""
    letter_count = 0
    word_letter_count = 0
    for piece in split_identifier(text[:_MAX_SAMPLE_LENGTH]):
        if piece.isdigit():
            continue
        letter_count += len(piece)
        if _is_word(piece):
            word_letter_count += len(piece)
    return word_letter_count / max(letter_count, 1)


def is_hexadecimal(text: str) -> bool:
    """Return whether `text` has the form of a hash or a UUID."""
    return matches_fully(r"(?:0x)?[0-9a-fA-F][0-9a-fA-F-]{6,}", text) and contains_match(r"\d", text)


@lru_cache(maxsize=CACHE_SIZE)
def is_random(text: str) -> bool:
    """Return whether `text` appears to be generated."""
    sample = text[:_MAX_SAMPLE_LENGTH]
    segments = compile_pattern("[A-Za-z0-9]+").findall(sample)
    longest_length = max(map(len, segments), default=0)
    if longest_length < _MIN_SINGLE_CASE_LENGTH:
        case_change_count = len(split_identifier(sample)) - len(segments)
        if case_change_count < _MIN_RANDOM_PIECE_COUNT - 1:
            return False
    if is_hexadecimal(sample) or compute_word_ratio(sample) < _MAX_RANDOM_WORD_RATIO:
        return True
    # A generated string can contain pronounceable pieces by chance, but it has many short pieces between them.
    return any(_count_irregular_pieces(segment) >= _MIN_IRREGULAR_PIECE_COUNT for segment in segments)


def _count_irregular_pieces(segment: str) -> int:
    return sum(not _is_word(piece) for piece in split_identifier(segment))


@lru_cache(maxsize=CACHE_SIZE)
def _is_word(piece: str) -> bool:
    if piece in _ABBREVIATIONS:
        return True
    if len(piece) < _MIN_WORD_LENGTH or _VOWELS.isdisjoint(piece):
        return False
    rare_bigram_count = sum(first + second not in _COMMON_BIGRAMS for first, second in pairwise(piece))
    return rare_bigram_count <= len(piece) // _LETTERS_PER_RARE_BIGRAM
