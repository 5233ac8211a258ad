"""Make each location that the checks ignore their scope or their exemption."""

import re

from mindsave_git.capture.compiler.path_names import is_path_name
from mindsave_git.capture.compiler.precision.named_parts import list_word_globs, resolve_part
from mindsave_git.capture.compiler.precision.segments import FLAGS
from mindsave_git.capture.compiler.scopes import list_location_globs
from mindsave_git.matchers.checks.dispatch import expand_check
from mindsave_git.util.globs import is_path_selected, list_included_globs
lazy from mindsave_git.capture.compiler.precision.segments import Segment
lazy from mindsave_git.entries.types import Check

_NAME = r"[\w`.@*/-]+"
_PHRASE = rf"{_NAME}(?: {_NAME}){{0,3}}?"
_PREPOSITIONAL_SCOPE = (
    rf"\b(?:in|inside|within|under) ({_PHRASE})(?=$| (?:directly|anymore|again|please|ever|at all)\b)"
)
_PATH_SCOPE = r"\b(?:in|inside|within|under) (?:the )?`?([\w.*-]+/[\w.*/-]*)|([\w.*/-]+\.\w+)`? ?(?:文件)?[里中]"
_NAMED_SCOPE = rf"(?:^for|\b(?:in|inside|within|out of)) (the {_NAME} {_NAME})(?: (?:or|and) (the {_NAME} {_NAME}))?"
_DESCRIBED_PART = rf"^({_PHRASE}) (?:is|are|runs?|ships?|gets?|是)(?![a-z])"
_LOCATION_REFERENCE = r"\b(?:in(?:side)? (?:it|them)|there)$|在?里面"
_SUBJECT_SCOPE = (
    rf"^({_PHRASE}) (?:must|ha(?:s|ve) to|should|may not|can(?:not|'t)|never|do(?:es)?(?: not|n't)|stays?|needs? to)"
    r"(?:n't)?\b(?! (?:not |never )?(?:ever )?(?:be (?:\w+ed|run)|gets?|go|become|appear|come)\b)"
)
_CHINESE_SCOPE = r"^(?:以后|今后)?在? ?(.{2,30}?) ?(?:里|中(?!间)|下面?(?=[不别禁严])|(?=不[能许准得]|禁止|严禁))"
_EXEMPT_PART = (
    rf"^({_PHRASE}) (?:(?:is|are) (?:the (?:only |one )?exception|exempt|fine|ok)|can$|may$)"
    rf"|'s ({_PHRASE})'s job|\bwhat ({_NAME}?)(?:\(\))?`? is for"
)
_MODULE_PATH = r"(?<![\w/.-])(?:[@~]/)?([\w-]+(?:/[\w-]+)+)(?![\w/-]|\.\w)"
_DEFINITION_CUE = r"\b(?:from|through|via|wrapper|helper|client)\b|封装|走|定义"
_CONTENT_CHECK_TYPES = frozenset(["text", "code", "package"])
_MANIFEST_NAME = r"(?i)package\.json|\.toml|requirements|go\.mod|pubspec|pom\.xml|\.gradle|gemfile|\.md\b|[.-]lock\b"


def assign_location_roles(checks: list[Check], segments: list[Segment]) -> list[Check]:
    """Return `checks` with `paths` for the scopes and exemptions in `segments`. Only checks of file content change."""
    scope_names, scope_globs = _find_scope(checks, segments)
    exempt_globs = _list_exempt_globs(segments)
    scoped_checks = []
    for check in checks:
        if check.get("package") in scope_names:
            continue
        if not _is_content_check(check):
            scoped_checks.append(check)
            continue
        globs = check.get("paths", [])
        if not list_included_globs(globs):
            globs = globs + [glob for glob in scope_globs if f"!{glob}" not in globs]
        globs = globs + [f"!{glob}" for glob in exempt_globs if _is_new_exemption(glob, globs)]
        scoped_checks.append({**check, "paths": list(dict.fromkeys(globs))} if globs else check)
    return scoped_checks


def _is_content_check(check: Check) -> bool:
    return check.get("package") != "*" and all(part.keys() & _CONTENT_CHECK_TYPES for part in expand_check(check))


def _find_scope(checks: list[Check], segments: list[Segment]) -> tuple[list[str], list[str]]:
    """Return the words of the scopes in `segments`, which are not forbidden packages, and the globs of the scopes."""
    checked_names = [check.get("package") or check.get("text") or check.get("command") for check in checks]
    protected_paths = [check["path"].removeprefix("**/") for check in checks if "path" in check]
    candidates = [(phrase, True) for phrase in _list_leading_parts(segments)]
    for segment in segments:
        candidates += _list_scope_candidates(segment)
    words = []
    globs = []
    for phrase, is_subject in candidates:
        is_forbidden_name = phrase in checked_names and (is_subject or len(checks) == 1)
        if is_forbidden_name or phrase in protected_paths or re.search(_MANIFEST_NAME, phrase):
            continue
        if part_globs := resolve_part(phrase):
            globs += part_globs
            if not is_subject:
                words += phrase.split()
    return words, globs


def _list_leading_parts(segments: list[Segment]) -> list[str]:
    """Return the part that the first segment names, as in "a.py: no X" and "ui-kit is public, so no X in it"."""
    if len(segments) <= 1 or segments[0].is_negated:
        return []
    text = segments[0].text.replace("`", "")
    if is_path_name(text) and segments[1].text.lower().startswith("no "):
        return [text]
    has_reference = any(segment.is_negated and re.search(_LOCATION_REFERENCE, segment.text) for segment in segments)
    return re.findall(_DESCRIBED_PART, text, FLAGS) if has_reference else []


def _list_scope_candidates(segment: Segment) -> list[tuple[str, bool]]:
    """Return each phrase in the position of a scope, and whether it is the grammatical subject."""
    if segment.is_allowing:
        return []
    candidates = []
    if subject := re.search(_SUBJECT_SCOPE, segment.text, FLAGS):
        candidates.append((subject[1].strip("`"), True))
    if segment.is_negated and (topic := re.search(_CHINESE_SCOPE, segment.text)):
        candidates.append((topic[1].strip("`"), True))
    for directory, file_name in re.findall(_PATH_SCOPE, segment.text, FLAGS):
        if is_path_name(file_name) and not re.search("[去到]", segment.text):
            candidates.append((file_name, True))
        elif directory and segment.is_negated:
            candidates.append((directory if is_path_name(directory) else f"{directory}/", True))
    if segment.is_negated:
        for phrases in re.findall(_NAMED_SCOPE, segment.text, FLAGS):
            candidates += [(phrase, False) for phrase in phrases if phrase]
    if segment.is_negated or re.match(r"(?i)in |.* only in ", segment.text):
        candidates += [(phrase.strip("`"), False) for phrase in re.findall(_PREPOSITIONAL_SCOPE, segment.text, FLAGS)]
    return candidates


def _list_exempt_globs(segments: list[Segment]) -> list[str]:
    """Return the globs of the parts that may do what is forbidden, such as the module of the preferred wrapper."""
    globs = []
    for segment in segments:
        if not segment.is_allowing:
            continue
        if exempt_part := re.search(_EXEMPT_PART, segment.text, FLAGS):
            globs += _resolve_exempt_part(exempt_part)
        if re.search(r"^except |\b(?:fine|ok|allowed) (?:in|under) ", segment.text, FLAGS):
            globs += list_location_globs(segment.text)
        if re.search(_DEFINITION_CUE, segment.text, FLAGS):
            for module_path in re.findall(_MODULE_PATH, segment.text, FLAGS):
                globs += [f"**/{module_path}", f"**/{module_path}.*"]
            for name in re.findall(r"[\w/.-]+(?:\.\w+|/(?!\w))", segment.text, FLAGS):
                if is_path_name(name) and not re.search(_MANIFEST_NAME, name):
                    globs += list_location_globs(name)
    return list_included_globs(globs)


def _resolve_exempt_part(match: re.Match[str]) -> list[str]:
    phrase = re.sub(r"(?i)^the |`", "", match[1] or match[2] or match[3])
    if match[3] and not is_path_name(phrase):
        return [f"**/{phrase}.*"]
    if phrase.lower() in ("cli", "server", "backend", "frontend", "client"):
        return list_word_globs(phrase)
    if " " not in phrase and "-" in phrase:
        # The name is as likely to be a permitted package.
        return []
    return list_location_globs(phrase) or resolve_part(phrase)


def _is_new_exemption(exempt_glob: str, globs: list[str]) -> bool:
    """Return whether `globs` neither exclude `exempt_glob` already, nor have their scope inside it."""
    sample_path = exempt_glob.removeprefix("**/").replace("*", "x").strip("/")
    if not is_path_selected(sample_path, [glob for glob in globs if glob.startswith("!")]):
        return False
    scope_paths = [glob.removeprefix("**/").strip("*/") for glob in list_included_globs(globs)]
    return not any(is_path_selected(path, [exempt_glob]) for path in scope_paths)
