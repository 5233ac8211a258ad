"""Run the checks on the actions that the instruction allows, and narrow or drop those that match."""

import re

from mindsave_git.capture.compiler.commands import find_commands
from mindsave_git.capture.compiler.path_names import is_path_name
from mindsave_git.capture.compiler.precision.segments import FLAGS
from mindsave_git.capture.compiler.scopes import convert_to_scope_glob
from mindsave_git.capture.compiler.tokens import split_tokens
from mindsave_git.util.globs import is_path_selected
lazy from mindsave_git.capture.compiler.precision.segments import Segment
lazy from mindsave_git.entries.types import Check

_READ_CUE = r"\b(?:read|see|check|look)\b|看|读"
_GLOBAL_TOOL_CUE = r"\bglobal (?:tool|cli|install)|\binstalled globally|全局(?:安装|装|工具)"
_CONSOLE_METHOD = r"console\..{0,60}?\b(?:debug|info)\b"
_PIN_CUE = r"\b(?:pin(?:ned)?|lock(?:ed)?|stays?|keep)\b|锁|固定|保持"
_MANIFEST_GLOBS = ("**/package.json", "**/pyproject.toml", "**/requirements*.txt")


def exempt_allowed_actions(checks: list[Check], segments: list[Segment]) -> list[Check]:
    """Return `checks` without their matches of what `segments` present as the alternative or as permitted."""
    text = ", ".join(segment.text for segment in segments)
    narrowed_checks = []
    for check in checks:
        if "path" in check:
            narrowed_checks += _exempt_allowed_paths(_exempt_listed_subdirectories(check, text), segments)
        elif "command" in check:
            narrowed_checks.append(_exempt_permitted_commands(check, segments))
        elif check.get("builtin") == "javascript-console-log":
            narrowed_checks.append(_exempt_console_methods(check, segments))
        elif "package" in check:
            narrowed_checks += _exempt_allowed_package_uses(check, text)
        else:
            narrowed_checks.append(check)
    return narrowed_checks


def _exempt_allowed_paths(check: Check, segments: list[Segment]) -> list[Check]:
    glob = convert_to_scope_glob(check["path"])
    forbidding_text = " ".join(segment.text for segment in segments if not segment.is_allowing)
    for segment in segments:
        is_read_of_alternative = check.get("actions") == ["read"] and re.search(_READ_CUE, segment.text, FLAGS)
        if not segment.is_permission and not (segment.is_allowing and is_read_of_alternative):
            continue
        for path in filter(is_path_name, re.findall(r"[\w.*/-]+", segment.text, FLAGS)):
            if path in forbidding_text or not is_path_selected(path.strip("/"), [glob]):
                continue
            if convert_to_scope_glob(path).rstrip("/*") != glob.rstrip("/*"):
                check = _add_exception(check, path)
            elif is_read_of_alternative and not segment.is_permission:
                return []
    return [check]


def _exempt_permitted_commands(check: Check, segments: list[Segment]) -> Check:
    """Exempt each permitted command that extends the command of `check` by further words."""
    pattern_words = check["command"].split()
    for segment in segments:
        if not segment.is_permission:
            continue
        for _, _, command in find_commands(split_tokens(segment.text)):
            words = command.split()
            is_extension = len(words) > len(pattern_words) and all(
                word in pattern.split("|") for word, pattern in zip(words, pattern_words, strict=False)
            )
            if is_extension and not any(exception in command for exception in check.get("unless", [])):
                check = _add_exception(check, command)
    return check


def _exempt_allowed_package_uses(check: Check, text: str) -> list[Check]:
    """Allow the pinned version of a package, and running a package that is a global tool."""
    package = check["package"]
    if re.fullmatch(r".+>=\d+\.\d+\.\d+", package):
        version = re.escape(package.rpartition("=")[2])
        if re.search(rf"(?:{_PIN_CUE})[^,]* ?{version}", text, FLAGS):
            return [{**check, "package": package.replace(">=", ">")}]
    if re.search(_GLOBAL_TOOL_CUE, text, FLAGS) and re.search("(?i)dependenc|依赖", text) and package in text.split():
        install_check: Check = {
            "command": f"npm|pnpm|yarn|bun|uv|poetry add|install {package}",
            "unless": ["-g", "--global"],
        }
        return [install_check, {**check, "paths": list(_MANIFEST_GLOBS)}]
    return [check]


def _exempt_console_methods(check: Check, segments: list[Segment]) -> Check:
    """Forbid only `console.log` if `segments` allow another method that the built-in `check` matches."""
    if not any(segment.is_allowing and re.search(_CONSOLE_METHOD, segment.text, FLAGS) for segment in segments):
        return check
    log_check: Check = {"code": "console.log($$$ARGS)", "language": ["javascript", "typescript"]}
    if "paths" in check:
        log_check["paths"] = check["paths"]
    return log_check


def _exempt_listed_subdirectories(check: Check, text: str) -> Check:
    """Exempt the names in "except a, b and c" from the `check` for a directory."""
    exception_list = re.search(r"\bexcept ((?:[\w-]+, )+[\w-]+,? (?:and|or) [\w-]+)", text, FLAGS)
    if exception_list and check["path"].endswith("/"):
        for name in re.split(",? (?:and|or) |, ", exception_list[1]):
            check = _add_exception(check, f"{check['path']}{name}/")
    return check


def _add_exception(check: Check, exception: str) -> Check:
    exceptions = check.get("unless", [])
    if exception in exceptions or f"**/{exception}" in exceptions:
        return check
    return {**check, "unless": [*exceptions, exception]}
