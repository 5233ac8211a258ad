"""Decode, sanitize, normalize and format text."""

import re
lazy import unicodedata
lazy from collections.abc import Sequence
lazy from difflib import get_close_matches

lazy from mindsave_git.errors import ParseError

_UNLIMITED_LENGTH = 1_000_000
_UTF8_BOM = b"\xef\xbb\xbf"

# Control characters, direction overrides, the tag block and noncharacters can hide text from a reader.
_HIDDEN_CODE_POINTS = (
    *range(0x09),
    *range(0x0E, 0x20),
    *range(0x7F, 0xA0),
    *range(0x202A, 0x202F),
    *range(0x2066, 0x206A),
    *range(0xE0000, 0xE0080),
    0xFEFF,
    0xFFFE,
    0xFFFF,
)
_LINE_BREAK_CODE_POINTS = (0x0B, 0x0C, 0x0D, 0x85, 0x2028, 0x2029)
_SANITIZE_TABLE = dict.fromkeys(_HIDDEN_CODE_POINTS, "") | dict.fromkeys(_LINE_BREAK_CODE_POINTS, "\n")

# After `<`, these start the markup that agent clients put around injected context.
_PROMPT_MARKUP_PREFIXES = ("/", "|", "!", "system", "hook", "mindsave", "assistant", "human")


def decode_text(data: bytes, source: str) -> str:
    """Decode UTF-8, with or without a BOM, and normalize line endings. `source` names the input in the error."""
    try:
        text = data.removeprefix(_UTF8_BOM).decode()
    except UnicodeDecodeError as error:
        line_number = data.count(b"\n", 0, error.start) + 1
        raise ParseError(f"{source}, line {line_number}: not UTF-8 text. Save it as UTF-8 and try again.") from None
    return text.replace("\r\n", "\n").replace("\r", "\n")


def strip_ansi_and_nbsp(text: str) -> str:
    """Remove ANSI escape sequences and replace no-break spaces, which pasted text often contains."""
    if "\x1b" in text:
        text = re.sub(r"\x1b\[[0-9;]*[A-Za-z]", "", text)
    return text.replace("\xa0", " ")


def replace_surrogates(text: str) -> str:
    """Replace each lone surrogate, which UTF-8 cannot encode, with a question mark."""
    return text.encode(errors="replace").decode()


def sanitize_text(text: str) -> str:
    """Return `text` as it is stored: LF line endings, no hidden characters and no surrounding whitespace."""
    if text.isprintable():
        # Every character that the following steps change is unprintable.
        return text.strip()
    text = strip_ansi_and_nbsp(text)
    text = replace_surrogates(text)
    text = text.replace("\r\n", "\n")
    return text.translate(_SANITIZE_TABLE).strip()


def blank_lines(text: str) -> str:
    """Return only the line feeds of `text`, so that removing it does not change later line numbers."""
    return "\n" * text.count("\n")


def normalize_for_comparison(text: str) -> str:
    """Remove differences in letter case, character width and whitespace."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text)
    return " ".join(text.casefold().split())


def truncate_to_line(text: str, max_length: int = _UNLIMITED_LENGTH) -> str:
    """Join `text` into one sanitized line of at most `max_length` characters."""
    words = sanitize_text(text[: max_length * 4]).split()
    line = " ".join(words)
    if len(line) <= max_length:
        return line
    return line[: max_length - 1].rstrip() + "…"


def escape_for_prompt(text: str, max_length: int = _UNLIMITED_LENGTH) -> str:
    """Return `text` as one line that cannot close or forge a client's prompt markup."""
    escaped, *segments = truncate_to_line(text, max_length).split("<")
    parts = [escaped]
    for segment in segments:
        starts_markup = segment[:12].lstrip().lower().startswith(_PROMPT_MARKUP_PREFIXES)
        parts.append("‹" if starts_markup else "<")
        parts.append(segment)
    return "".join(parts)


def format_count(count: int, noun: str) -> str:
    """Format `count` with the singular or plural of `noun`: `1 entry`, `2 entries`."""
    if count == 1:
        return f"1 {noun}"
    if noun.endswith("ry"):
        return f"{count} {noun[:-1]}ies"
    return f"{count} {noun}s"


def format_unknown_choice(value: str, noun: str, choices: Sequence[str]) -> str:
    """Format the error for a `value` that is not in `choices`, with the closest match if there is one."""
    message = f"unknown {noun} '{truncate_to_line(value, 60)}'."
    close_matches = get_close_matches(value, choices, n=1)
    if close_matches:
        return f"{message} Did you mean '{close_matches[0]}'?"
    return f"{message} Use one of: {', '.join(choices)}."
