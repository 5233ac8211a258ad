"""Compile a limit on the version of a package."""

import re

from mindsave_git.capture.compiler.known_packages import PACKAGE_NAMES
from mindsave_git.capture.compiler.known_programs import PROGRAMS
from mindsave_git.capture.compiler.packages import read_known_packages
from mindsave_git.capture.compiler.tokens import Token, split_tokens
lazy from mindsave_git.entries.types import Check

_VERSION_PATTERN = r"[vV]?(\d+(?:\.\d+)*)(?:\.[x*])?\+?"
_MAX_TOKENS_BEFORE_VERSION = 6
_RUNTIME_NAMES = ("python", "python3", "node", "node.js", "java", "go", "rust", "php", "ruby")
_UPPER_BOUND_PATTERN = r"(?i)\b(?:past|beyond|above|newer|higher|later than)\b|超过|高于"
_PIN_PATTERN = r"(?i)\b(?:pin\w*|stay\w*|stick|stuck|keep|locked|remain|only)\b|锁|固定|保持|只能|停留"


def compile_version_limits(subject: str, instruction: str) -> list[Check]:
    """Return the checks for "upgrade to vue 3", or for "upgrade it" if `instruction` has the current version."""
    tokens = split_tokens(subject)
    is_upgrade = any(
        token.verb_class == "upgrade" or token.word in ("update", "move", "go", "newer") for token in tokens
    )
    if not is_upgrade and any(token.verb_class not in ("", "use", "install", "add") for token in tokens):
        return []
    current_versions = _list_versions(split_tokens(instruction))
    default_package = current_versions[0][0] if current_versions and is_upgrade else ""
    checks: list[Check] = []
    for package, version in _list_versions(tokens, default_package):
        mentioned_versions = [_parse_version(other) for name, other in current_versions if name == package]
        is_newer = any(other < _parse_version(version) for other in mentioned_versions)
        if re.search(_UPPER_BOUND_PATTERN, subject):
            checks.append({"package": f"{package}@>={_increment_version(version)}"})
        elif (is_upgrade or is_newer or "+" in subject) and not re.search("downgrad|降", subject):
            checks.append({"package": f"{package}@>={version}"})
        else:
            checks.append({"package": f"{package}@{version}"})
    if is_upgrade and not checks:
        return compile_version_pins(instruction, is_pinned=True)
    return checks


def compile_version_pins(instruction: str, is_pinned: bool = False) -> list[Check]:
    """Return the checks for "stay on react 18". Without `is_pinned`, `instruction` needs such a verb."""
    if not is_pinned and not re.search(_PIN_PATTERN, instruction):
        return []
    checks: list[Check] = []
    for package, version in _list_versions(split_tokens(instruction))[:1]:
        is_exclusive = re.search(r"<(?!=)|below|under|低于|以下", instruction)
        checks.append({"package": f"{package}@>={version if is_exclusive else _increment_version(version)}"})
    return checks


def _list_versions(tokens: list[Token], default_package: str = "") -> list[tuple[str, str]]:
    """Return each version in `tokens` with the package that is named shortly before it, or `default_package`."""
    versions = []
    package = default_package
    package_index = 0
    for index, token in enumerate(tokens):
        name, version = _split_version(token.text)
        known_packages = read_known_packages([Token(name), *tokens[index + 1 : index + 2]], 0)[0] if name else []
        if known_packages:
            package = known_packages[0]
            package_index = index
        elif name.lower() in _RUNTIME_NAMES:
            package = ""
        elif token.is_code_span and re.fullmatch(r"[@a-z][\w/-]+", name):
            package = name
            package_index = index
        match = re.fullmatch(_VERSION_PATTERN, version or name)
        if match and package and index - package_index <= _MAX_TOKENS_BEFORE_VERSION:
            versions.append((package, match[1]))
    return versions


def _split_version(text: str) -> tuple[str, str]:
    """Split `vue@3`, `numpy>=2` or `Vue3` into the name and the version, which is "" if there is none."""
    match = re.fullmatch(r"([A-Za-z]+)(\d+)", text)
    if match and match[1].lower() in PACKAGE_NAMES and text.lower() not in PACKAGE_NAMES | PROGRAMS:
        return match[1], match[2]
    name, version = re.split(r"(?<=.)@|[<>=~^]+|$", text, maxsplit=1)
    return name, version


def _parse_version(version: str) -> list[int]:
    return [int(component) for component in version.split(".")]


def _increment_version(version: str) -> str:
    *leading_components, last_component = _parse_version(version)
    return ".".join(map(str, [*leading_components, last_component + 1]))
