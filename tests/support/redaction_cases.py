"""Load the model-labelled redaction cases and fill in their random values.

Each line of a case file is one case. `⏎` is a line break, `⟦...⟧` encloses what must be redacted, and `«name:argument»`
is a generated value, so that the files contain nothing that a secret scanner reports.
"""

import re
import string
import uuid
from pathlib import Path
from typing import NamedTuple

from mindsave_git.util.redact import REDACTION_MARKER

CASE_DIRECTORY = Path(__file__).parents[1] / "fixtures" / "redaction"

_ALPHANUMERIC = string.ascii_letters + string.digits
_ALPHABETS = {
    "alnum": _ALPHANUMERIC,
    "base64": _ALPHANUMERIC + "+/",
    "base64url": _ALPHANUMERIC + "-_",
    "digits": string.digits,
    "hex": "0123456789abcdef",
    "letters": string.ascii_letters,
    "lower": string.ascii_lowercase + string.digits,
    "upper": string.ascii_uppercase + string.digits,
}


class RedactionCase(NamedTuple):
    text: str
    expected_text: str


def read_templates(pattern):
    """Return the lines of the case files that match the glob `pattern`."""
    templates = []
    for path in sorted(CASE_DIRECTORY.glob(pattern)):
        templates += path.read_text(encoding="utf-8").splitlines()
    return templates


def generate_value(generator, name, argument=""):
    if name == "uuid":
        return str(uuid.UUID(int=generator.getrandbits(128), version=4))
    if name in ("begin", "end"):
        return f"-----{name.upper()} {argument} PRIVATE KEY-----"
    if name == "password":
        return generate_value(generator, "alnum", 11) + generator.choice(string.digits)
    if name == "symbols":
        symbol = generator.choice("!#$%*+^")
        return generate_value(generator, "alnum", 5) + symbol + generate_value(generator, "password")
    return "".join(generator.choices(_ALPHABETS[name], k=int(argument)))


def build_case(generator, template):
    annotated_text = re.sub(r"«(.+?)»", lambda match: generate_value(generator, *match[1].split(":")), template)
    text = re.sub("[⟦⟧]", "", annotated_text)
    expected_text = re.sub("⟦.+?⟧", REDACTION_MARKER, annotated_text)
    return RedactionCase(text.replace("⏎", "\n"), expected_text.replace("⏎", "\n"))
