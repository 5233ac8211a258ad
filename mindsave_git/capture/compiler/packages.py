"""Compile a prohibition of packages, or of a category of packages."""

import re

from mindsave_git.capture.compiler import lexicon
from mindsave_git.capture.compiler.known_packages import CATEGORIES, PACKAGE_NAMES, PACKAGES_BY_DISPLAY_NAME
from mindsave_git.capture.compiler.known_programs import AMBIGUOUS_PROGRAMS, PROGRAMS
from mindsave_git.capture.compiler.path_names import is_path_name
from mindsave_git.capture.compiler.tokens import Token, get_word, is_item_end
lazy from mindsave_git.entries.types import Check

_PACKAGE_VERB_CLASSES = ("", "use", "import", "install", "add", "touch")
# These words restrict how a package is imported or installed, and not whether it is.
_IMPORT_STYLE_WORDS = ("top", "top-level", "statically", "eagerly", "globally", "whole", "entire", "all")
_SELF_DESCRIBING_LABELS = (
    "orm",
    "orms",
    "css-in-js",
    "bundler",
    "bundlers",
    "preprocessor",
    "preprocessors",
    "预处理器",
    "analytics",
    "telemetry",
    "埋点",
)
# These labels name a category only before "framework".
_FRAMEWORK_LABELS = ("js", "javascript", "web", "server", "前端", "后端", "test", "测试")
_ENGLISH_PHRASES = ("pull request", "pull requests", "merge request", "merge requests")
_INTEGRATION_NOUNS = ("import", "imports", "islands", "integration", "stuff", "sdks")
_LIST_SEPARATORS = (",", "or", "and", "nor", "/")
NODE_MODULES = ("fs", "path", "crypto", "child_process", "os", "net", "http", "https")
_NAME_PATTERN = (
    r"(?:node|bun):[\w/]+|"
    r"@[\w.-]+/[\w.*/-]+|(?:github\.com|golang\.org|gopkg\.in)/[\w./-]+|[A-Za-z][A-Za-z\d]*(?:[-_.][A-Za-z\d]+)*"
)
_NON_NAMES = (
    lexicon.MODIFIERS
    | lexicon.PACKAGE_NOUNS
    | lexicon.GENERIC_FILE_NOUNS
    | lexicon.NAME_TERMINATORS
    | lexicon.PREPOSITIONS
    | lexicon.CONJUNCTIONS
    | set("it them one anything something whatever similar friends others else co".split())
)
# A hyphenated word with one of these parts is a package name and not English.
_NAME_PARTS = PACKAGE_NAMES | set("node js ts py python rs go p vite plugin loader cli sdk".split())
_MODIFIER_SUFFIXES = ("-based", "-style", "-level", "-only", "-specific", "-like", "-in", "ed", "ing", "-side", "-line")


def compile_packages(tokens: list[Token], allowed_packages: list[str]) -> list[Check]:
    packages = []
    if any(token.word in _IMPORT_STYLE_WORDS for token in tokens):
        return []
    for index, token in enumerate(tokens):
        if token.is_verb or token.is_adjunct or token.verb_class not in _PACKAGE_VERB_CLASSES:
            continue
        if token.verb_class == "touch" and not any(other.text in ("碰", "use") for other in tokens):
            continue
        if token.verb_class in ("", "use") and token.text in PROGRAMS and get_word(tokens, index + 1) == "directly":
            # The program is still needed by the script that wraps it.
            continue
        if token.starts_item and f"{get_word(tokens, index - 1)} {token.word}" not in _ENGLISH_PHRASES:
            packages += _read_forbidden_packages(tokens, index)
        packages += _read_category(tokens, index)
    packages += [f"node:{package}" for package in packages if package in NODE_MODULES]
    return [{"package": package} for package in packages if package.lower() not in allowed_packages]


def compile_identifier_packages(tokens: list[Token], allowed_packages: list[str]) -> list[Check]:
    """Return checks for the names, such as `RPi.GPIO`, that look like code but are known or installed packages."""
    checks = compile_packages(tokens, allowed_packages)
    if any(token.verb_class == "install" for token in tokens):
        return checks
    return [check for check in checks if check["package"].lower() in PACKAGE_NAMES]


def read_known_packages(tokens: list[Token], index: int) -> tuple[list[str], int]:
    """Return the packages of the known project whose name starts at `index`, and the index after the name."""
    word = tokens[index].text.lower()
    two_words = f"{word} {get_word(tokens, index + 1)}"
    for name, end_index in ((two_words, index + 2), (word, index + 1)):
        for spelling in (name, name.replace(" ", "-"), name.removesuffix(".js"), name.removesuffix("js")):
            if spelling in PACKAGES_BY_DISPLAY_NAME:
                return PACKAGES_BY_DISPLAY_NAME[spelling].split(), end_index
            if spelling in PACKAGE_NAMES:
                return [spelling], end_index
    names = word.split("/")
    if PACKAGE_NAMES.issuperset(names):
        return names, index + 1
    return [], index + 1


def list_mentioned_packages(tokens: list[Token]) -> list[str]:
    """Return, in lowercase, the known packages in `tokens` and the other words that can be package names."""
    packages = []
    for index, token in enumerate(tokens):
        known_packages = read_known_packages(tokens, index)[0]
        packages += known_packages
        is_marked = token.is_code_span or "-" in token.text or (index > 0 and tokens[index - 1].is_chinese)
        if not known_packages and is_marked and can_be_package_name(token):
            packages.append(token.text)
    return [package.lower() for package in packages]


def _read_forbidden_packages(tokens: list[Token], index: int) -> list[str]:
    packages, end_index = read_known_packages(tokens, index)
    has_package_noun = get_word(tokens, end_index) in lexicon.PACKAGE_NOUNS
    is_integration = bool(packages) and get_word(tokens, end_index) in _INTEGRATION_NOUNS
    if not has_package_noun and not is_integration and not is_item_end(tokens, end_index):
        return []
    if packages or not can_be_package_name(tokens[index]):
        return packages
    return [tokens[index].text] if _is_unknown_package(tokens, index, has_package_noun) else []


def can_be_package_name(token: Token) -> bool:
    if (
        token.word in _NON_NAMES
        or token.word in lexicon.DEPENDENCY_MODIFIERS
        or not re.fullmatch(_NAME_PATTERN, token.text)
    ):
        return False
    return token.text.startswith(("@", "github.com", "golang.org", "gopkg.in")) or not is_path_name(token.text)


def _is_unknown_package(tokens: list[Token], index: int, has_package_noun: bool) -> bool:
    """Return whether the wording shows that the name at `index` is a package."""
    token = tokens[index]
    if token.text in PROGRAMS or token.text in AMBIGUOUS_PROGRAMS:
        return token.verb_class == "import" and token.text in PROGRAMS
    if "/" in token.text or ":" in token.text:
        return True
    if any(token.text.lower() in category.labels for category in CATEGORIES) or token.word.endswith(_MODIFIER_SUFFIXES):
        return False
    if has_package_noun:
        return token.is_code_span or tokens[index + 1].is_chinese or get_word(tokens, index - 1) == "the"
    if _follows_or_precedes_known_package(tokens, index):
        return True
    if token.verb_class in ("install", "import"):
        return token.is_code_span or not token.word.endswith("s") or "-" in token.text
    if any(other.word in ("引入", "引", "引进", "library", "libraries") for other in tokens[:index]):
        return True
    if "-" not in token.text or not token.text.islower():
        return False
    is_chinese_frame = index > 0 and tokens[index - 1].is_chinese
    return token.is_code_span or is_chinese_frame or not _NAME_PARTS.isdisjoint(token.text.split("-"))


def _follows_or_precedes_known_package(tokens: list[Token], index: int) -> bool:
    """Return whether the name at `index` is next to a known package in a list, and is not an English plural."""
    if re.fullmatch("[a-z]+s", tokens[index].text) and not tokens[index].text.endswith(("js", "ss")):
        return False
    for step in (-1, 1):
        neighbor_index = index + 2 * step
        is_listed = get_word(tokens, index + step) in _LIST_SEPARATORS and 0 <= neighbor_index < len(tokens)
        if is_listed and read_known_packages(tokens, neighbor_index)[0]:
            return True
    return False


def _read_category(tokens: list[Token], index: int) -> list[str]:
    """Return the packages of the category whose label ends at `index`."""
    word = tokens[index].text.lower()
    labels = {word, f"{get_word(tokens, index - 1)} {word}"}
    next_word = get_word(tokens, index + 1)
    if next_word in ("or", "and", ","):
        next_word = get_word(tokens, index + 3)
    has_noun = next_word in lexicon.PACKAGE_NOUNS or next_word.removesuffix("s") in (
        "kit",
        "client",
        "manager",
        "runner",
        "sdk",
        "service",
        "provider",
        "服务",
    )
    if word == "组件库":
        labels.add("组件")
    elif not has_noun and word not in _SELF_DESCRIBING_LABELS:
        return []
    if word in _FRAMEWORK_LABELS and not tokens[index + 1].text.lower().startswith(("framework", "框架", "runner")):
        return []
    packages = []
    for category in CATEGORIES:
        if not labels.isdisjoint(category.labels):
            packages += category.packages
    return packages
