"""Find the part of a project to which a prohibition of imports applies."""

import re

from mindsave_git.capture.compiler.constructs.imports import IMPORT_VERB, find_import_checks
from mindsave_git.capture.compiler.known_packages import PACKAGE_NAMES
lazy from mindsave_git.capture.compiler.model import Prohibition
lazy from mindsave_git.entries.types import Check

_UNIT_NOUN = r"(?:project|layer|module|package|crate|assembly)\b|层|模块|包"
_SOURCE = (
    r"(?:(?:the|our|in|inside|nothing in|code in|files in) |在 ?)*+`?"
    rf"(?:([\w.-]++(?:/[\w.-]++)*+)/(?![\w*])|:?([\w-]++(?::[\w-]++)++)|([A-Za-z][\w.-]*+)`? ?(?:{_UNIT_NOUN}))"
)
_DETERMINERS = ("this", "that", "the", "our", "a", "any", "no", "every", "each", "one", "whole", "my", "new")
_LANGUAGE_NAMES = ("python", "go", "rust", "java", "node", "js", "ts", "typescript", "react", "vue", "npm", "esm")
_PRONOUNS = ("we", "you", "i", "it", "they", "please", "just", "also", "and", "but", "so", "code", "claude", "agents")
# In "tests must not depend on order", the object is not a module.
_NON_IMPORT_DEPENDENCY = (
    r"(?:(?:the|our|unit|e2e) )*+"
    r"(?:tests?|specs?|docs|comments?|readme|logs?|errors?|messages?|commits?|测试|文档|注释)"
    r"(?![\w/])(?!.*(?:import|导入))"
)
_EXCEPTION = r"\b(?:except|unless|other than)\b|除"
_BOUNDARY = (
    rf"(?:the |our )?`?([a-z][\w-]*+)`? ?(?:{_UNIT_NOUN})? ?"
    r"(?:(?:must|should|may|can|shall) ?(?:not|never)|(?:must|should|ca|does)n't|不[能许准得]|不可以|不允许|禁止) ?"
    r"(?:import|reference|depend on|依赖|引用|导入)s? ?((?:[\w `/、和或]|, (?=\w++(?:,| or )))++)(?:[,.，。;]|$)"
)
_FLAGS = re.IGNORECASE | re.ASCII


def find_importer_globs(prohibition: Prohibition) -> list[str]:
    """Return the globs of the directory or module at the start of an instruction that forbids it an import."""
    if prohibition.paths or not re.search(IMPORT_VERB, prohibition.subject, _FLAGS):
        return []
    source = re.match(_SOURCE, prohibition.topic or prohibition.sentence, _FLAGS)
    if not source:
        return []
    directory, gradle_module, name = source.groups()
    if source[0].strip("`") in prohibition.subject or (
        directory and not prohibition.topic and _refers_back(prohibition)
    ):
        return []
    if directory or gradle_module:
        return [f"**/{(directory or gradle_module).replace(':', '/')}/"]
    return _list_module_globs(name)


def is_non_import_dependency(text: str) -> bool:
    """Return whether the subject of `text` is tests or prose, and its verb is not "import"."""
    return bool(re.match(_NON_IMPORT_DEPENDENCY, text, _FLAGS))


def compile_boundary(text: str) -> list[Check]:
    """Return the checks for "A must not import B", where A and B are plain names of modules of the project."""
    boundary = re.match(_BOUNDARY, text, _FLAGS)
    if not boundary or boundary[1].lower() in PACKAGE_NAMES or re.search(_EXCEPTION, text, _FLAGS):
        return []
    globs = _list_module_globs(boundary[1])
    if not globs or is_non_import_dependency(text):
        return []
    checks = []
    for module_checks in find_import_checks(f"import {boundary[2]}", has_scope=True).values():
        for check in module_checks:
            check["paths"] = [*check.get("paths", []), *globs]
            checks.append(check)
    return checks


def _list_module_globs(name: str) -> list[str]:
    if name.lower() in _DETERMINERS + _LANGUAGE_NAMES + _PRONOUNS:
        return []
    return list(dict.fromkeys([f"**/{name}/", f"**/{name.lower()}/", f"**/*.{name}/", f"**/*-{name.lower()}/"]))


def _refers_back(prohibition: Prohibition) -> bool:
    """Return whether the object of the import is a pronoun, so that the directory is imported and not the importer."""
    return bool(re.search(r"\b(?:it|there|them)\b|它|里面的", prohibition.subject))
