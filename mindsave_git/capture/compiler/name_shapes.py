"""Find the names that are not ordinary words, and build the checks that the shape of each implies."""

import keyword
import re

from mindsave_git.capture.compiler.constructs.identifiers import find_code_spans, is_product_name
from mindsave_git.capture.compiler.constructs.literals import compile_code
from mindsave_git.capture.compiler.known_packages import PACKAGE_NAMES
from mindsave_git.capture.compiler.known_programs import PROGRAMS
from mindsave_git.capture.compiler.lexicon import get_verb_class
from mindsave_git.capture.compiler.packages import read_known_packages
from mindsave_git.capture.compiler.tokens import Token
lazy from mindsave_git.capture.compiler.model import Prohibition
lazy from mindsave_git.entries.types import Check

_DIRECTIVE = r"#(?:if|ifdef|ifndef|pragma|include|import) [\w<][\w./>]*+\(?"
_TAG_WITH_VALUE = r"<\w++=[^<> ]++>"
_ATTRIBUTE = r'[a-z][\w-]*+="[^"]++"'
_WINDOWS_PATH = r"[A-Z]:\\\w++"
_BRACKET_CLASS = r"[a-z][a-z-]*-\[[^\] ]++\]"
_WILDCARD_CLASS = r"[a-z][a-z-]*-\*(?![.\w])"
_SYNTAX = f"{_DIRECTIVE}|{_TAG_WITH_VALUE}|{_ATTRIBUTE}|{_WINDOWS_PATH}|{_BRACKET_CLASS}|{_WILDCARD_CLASS}"
_NAME = rf"(?<![\w./-])(?:{_SYNTAX}|[@$]?[A-Za-z_]\w*+(?:(?:[./-]|::)\w++)*+(?![/*])(?:\(\))?)"
_NAME_END = (
    r"[ `]*+(?:$|[,/)、和或了吧啊]|这[种类些个]|之类|[等库包有会太]|(?:or|and|nor|anywhere|anymore|again|here|"
    r"ever|either|please|calls?|imports?|APIs?|class(?:es)?|types?|modules?)\b)"
)
# A type with an acronym prefix, such as `URLSession`.
_PREFIXED_TYPE = r"[A-Z]{2,}[A-Z][a-z]{2,}\w*+"
# An account or container identifier, such as `GTM-5B2VFP82`, or a random key.
_OPAQUE_IDENTIFIER = r"[A-Z]{1,4}-(?=[A-Z]*\d)[A-Z\d-]{6,}|(?=.*\d)(?=.*[a-z][A-Z])[\w-]{16,}"
_EXAMPLE_MARKER = r"\b(?:like|such as|e\.g|arbitrary)\b|这种|这类|之类|任意值"
_COLOR_PREFIXES = ("#", "var(", "rgb", "hsl", "color:")
# These names usually describe the project, and are not the forbidden thing.
_CONTEXT_NAMES = frozenset(
    """python python3 typescript node php ruby dart flutter git gh docker npm pnpm yarn pip uv cargo react vue next
    angular svelte django electron""".split()
)
# These words are keywords, values or concepts, and not packages.
_PROGRAMMING_TERMS = frozenset(
    """select join switch case enum const static public private protected null void float double string number object
    array list index table latest default inline emoji todo hook mixin callback promise context provider store state
    prop slot cookie session cache token thread lock shell bash root admin main master branch flex grid margin padding
    http https json yaml html regex magic hack fallback trigger view macro reflect unsafe panic sleep""".split()
)


def find_names(text: str) -> list[str]:
    """Return the ASCII words and pieces of syntax in `text`."""
    return re.findall(_NAME, text, re.ASCII)


def find_head_names(text: str) -> list[str]:
    """Return the names in `text`, except modifiers such as `IOException` in "IOException swallowing"."""
    names = []
    for match in re.finditer(_NAME, text, re.ASCII):
        if is_syntax(match[0]) or re.match(_NAME_END, text[match.end() :]):
            names.append(match[0])
    return names


def compile_name(name: str, prohibition: Prohibition, verb_class: str) -> list[Check]:
    """Return the checks for `name` as the object of a verb of `verb_class`, or nothing for an ordinary word."""
    if re.fullmatch(_SYNTAX, name):
        return _compile_syntax(name, prohibition)
    if name.lower() in _CONTEXT_NAMES:
        return []
    if "/" in name:
        is_module = name.startswith("@") or (name.partition("/")[0] in PACKAGE_NAMES and "." not in name)
        return [{"package": name}] if is_module and not PACKAGE_NAMES.issuperset(name.split("/")) else []
    if name in PROGRAMS and verb_class == "run":
        return [{"command": name}]
    if packages := read_known_packages([Token(name)], 0)[0]:
        return [{"package": package} for package in packages]
    if verb_class == "install":
        is_package = name.islower() and name not in PROGRAMS and not prohibition.subject.isascii()
        return [{"package": name}] if is_package else []
    if is_product_name(name):
        return []
    if verb_class in ("use", "") and _is_marked_as_package(name, prohibition.subject):
        return [{"package": name}]
    if re.fullmatch(f"{_PREFIXED_TYPE}|{_OPAQUE_IDENTIFIER}", name) or name in find_code_spans(name).values():
        return compile_code(name, prohibition, set())
    return []


def _is_marked_as_package(name: str, subject: str) -> bool:
    """Return whether backticks or the Chinese words around the lowercase `name` show that it is not prose."""
    if not re.fullmatch(r"[a-z][a-z\d-]{3,}", name) or name in PROGRAMS or keyword.iskeyword(name):
        return False
    if name.removesuffix("s") in _PROGRAMMING_TERMS or get_verb_class(name) or subject.startswith("写"):
        return False
    is_chinese_item = re.search(rf"[^ -~] ?{name} ?(?:$|[^ -~])", subject)
    return f"`{name}`" in subject or bool(is_chinese_item)


def is_syntax(name: str) -> bool:
    """Return whether `name` has punctuation that occurs only in source code."""
    return bool(re.fullmatch(_SYNTAX, name))


def _compile_syntax(name: str, prohibition: Prohibition) -> list[Check]:
    if re.fullmatch(_WINDOWS_PATH, name):
        return [{"text": name.replace("\\", separator)} for separator in ("\\", "\\\\", "/")]
    if re.fullmatch(_BRACKET_CLASS, name) and re.search(_EXAMPLE_MARKER, prohibition.sentence):
        prefix, _, value = name.partition("[")
        if value.startswith("#"):
            return [{"text": f"{prefix}[#"}]
        return [{"text": f"{prefix}[", "unless": [f"{prefix}[{color}" for color in _COLOR_PREFIXES]}]
    if re.fullmatch(r"<color=[a-z]++>", name) and re.search(_EXAMPLE_MARKER, prohibition.sentence):
        return [{"text": "<color=", "unless": ["<color=#", "<color={"]}]
    return compile_code(name.removesuffix("*"), prohibition, set())
