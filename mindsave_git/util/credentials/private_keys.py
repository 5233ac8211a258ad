"""Find private keys in the PEM, OpenPGP, SSH2 and PuTTY formats."""

from mindsave_git.util.credentials.patterns import compile_pattern
from mindsave_git.util.credentials.randomness import is_random
from mindsave_git.util.credentials.spans import SecretSpan

_KIND = "private key"
_HEADER = r"(?i)-{4,5} ?BEGIN [A-Z0-9 ]{0,40}PRIVATE KEY[A-Z ]{0,10}-{4,5}|Private-Lines: \d+"
# Between the lines of a key in source code, a block quote, a comment or a diff.
_LINE_SEPARATOR = r"""[\s"'`,+>#*\\.…]{0,100}+(?:(?://|-)[ ]++)?"""
_ARMOR_FIELD = r"(?:Proc-Type|DEK-Info): ?\S{1,100}|(?:Version|Comment|Charset): [^\n]{0,200}"
_BODY_LINE = rf"{_LINE_SEPARATOR}(?:{_ARMOR_FIELD}|(?P<data>[A-Za-z0-9+/=]++))"
_FOOTER = rf"(?i){_LINE_SEPARATOR}-{{4,5}} ?END [A-Z0-9 ]{{1,60}}-{{4,5}}"
_MIN_LINE_LENGTH = 16
_MIN_FULL_LINE_LENGTH = 40


def find_private_keys(text: str) -> list[SecretSpan]:
    """Return each key from its header to its footer, or to the end of its body if it is truncated."""
    spans = []
    offset = 0
    while header := compile_pattern(_HEADER).search(text, offset):
        offset = _find_key_end(text, header.end())
        if offset > header.end():
            spans.append(SecretSpan(header.start(), offset, _KIND))
    return spans


def _find_key_end(text: str, body_start: int) -> int:
    """Return the end offset of the key, or `body_start` if no key data follows the header."""
    key_end = body_start
    offset = body_start
    while line := compile_pattern(_BODY_LINE).match(text, offset):
        offset = line.end()
        if line["data"] is None:
            continue
        has_data = key_end > body_start
        footer = compile_pattern(_FOOTER).match(text, offset)
        if footer and (has_data or _is_key_data(line["data"])):
            return footer.end()
        is_last_line = has_data and text[offset : offset + 1] in "\n" and is_random(line["data"])
        precedes_checksum = has_data and compile_pattern(r"\s{1,100}=\S{4}\s").match(text, offset)
        if not (_is_key_data(line["data"]) or is_last_line or precedes_checksum):
            break
        key_end = offset
    return key_end


def _is_key_data(data: str) -> bool:
    if len(data) >= _MIN_FULL_LINE_LENGTH or data.startswith(("MII", "MHc", "b3Bl")) or data.endswith("="):
        return True
    return len(data) >= _MIN_LINE_LENGTH and is_random(data)
