"""Narrow or drop the checks that match more than their instruction forbids."""

import re

from mindsave_git.capture.compiler.path_names import TEST_GLOBS
lazy from mindsave_git.entries.types import Check

_NON_PACKAGE_NOUNS = ("barrel", "barrels", "app", "comment", "comments")
_TEST_FRAMEWORK_CALLS = ("describe(", "it(", "test(", "beforeEach(", "afterEach(", "beforeAll(", "afterAll(")
_PACKAGE_MANAGERS = ("composer", "npm", "pnpm", "yarn", "pip", "cargo", "gem", "nuget")
_NON_PROGRAM_WORDS = ("it", "them", "this", "that", "anything", "tests", "commands", "scripts", "things")
_GLOBS_BY_LANGUAGE = {
    "c#": "*.cs *.razor *.cshtml",
    "go": "*.go",
    "java": "*.java",
    "kotlin": "*.kt *.kts",
    "python": "*.py *.pyi *.ipynb",
    "rust": "*.rs",
    "swift": "*.swift",
}
_SYSTEM_DIRECTORIES = ("/tmp", "/tmp/", "/var", "/var/", "/etc", "/etc/", "/bin", "/bin/")
_COMMIT_LOCATION_PATTERN = r"(?i)\b(?:on|in|to|of|from) (?:an?|the|any|my|your|our) commits?\b"
_CODE_NOUN_PATTERN = (
    r"(?:(?:modifier|keyword|prefix|suffix|statement|operator|method|call|type|tag|block|hook|loop|verb)(?:e?s)?\b"
    r"|修饰符|关键字|前缀|后缀|语句|方法|类型|标签)"
)
_CHINESE_NEGATION_PATTERN = r"[不别勿]|禁止|严禁|避免"


def narrow_checks(checks: list[Check], text: str) -> list[Check]:
    """Return the part of `checks` that the instruction `text` justifies."""
    narrowed_checks = []
    for check in checks:
        if _is_side_phrase_check(check, text):
            continue
        if "command" in check:
            narrowed_checks += _narrow_command_check(check, text)
        elif "package" in check:
            narrowed_checks += _narrow_package_check(check, text)
        elif "path" in check:
            narrowed_checks += _narrow_path_check(check, text)
        elif check.get("text") in _TEST_FRAMEWORK_CALLS and "paths" not in check:
            narrowed_checks.append(_restrict_to_tests(check))
        elif "text" in check and "paths" not in check:
            narrowed_checks.append(_restrict_to_language(check, text))
        else:
            narrowed_checks.append(check)
    return narrowed_checks


def _is_side_phrase_check(check: Check, text: str) -> bool:
    """Return whether `check` is for a commit that is only a location, or for a word list that is not a path."""
    if check.get("builtin") == "git-commit":
        other_text, location_count = re.subn(_COMMIT_LOCATION_PATTERN, "", text)
        return location_count > 0 and not re.search("(?i)commit|提交", other_text)
    words = check.get("path", "").removeprefix("**/")
    is_word_list = re.fullmatch(r"[A-Za-z]++(?:/[A-Za-z]++)++", words)
    return bool(is_word_list and re.search(rf"{words} ?{_CODE_NOUN_PATTERN}", text))


def _narrow_command_check(check: Check, text: str) -> list[Check]:
    command = check["command"]
    name = f"`?{re.escape(command)}`?"
    modifier_pattern = rf"(?i)\bnew (?:\w+ (?:or|and) )?{name}(?: (?:or|and) \w+)? (?:packages?|dependenc|deps)"
    if command in _PACKAGE_MANAGERS and re.search(modifier_pattern, text):
        return [{"package": "*"}]
    if wrapper := re.search(rf"(?i)\bwrap(?:ping)? {name} (?:in|with) `?(timeout|sudo|nohup|time)\b", text):
        return [{"command": f"{wrapper[1].lower()} {command}"}]
    relation_pattern = (
        rf"(?i)\b(?:wrap(?:ping)? {name} (?:in|with)|(?:combin(?:e|ing)|chain(?:ing)?|mix(?:ing)?) {name} (?:with|and)"
        rf"|pip(?:e|ing) {name} (?:into|to|through))\b"
    )
    if re.search(relation_pattern, text):
        return []
    option = command.removeprefix("git|gh ")
    if option.startswith("-"):
        owner = re.search(rf"\b(?:run|running|call|invoke) `?([a-z][\w-]*)`? with `?{re.escape(option)}", text)
        if owner and owner[1] not in _NON_PROGRAM_WORDS:
            return [{**check, "command": f"{owner[1]} {option}"}]
    return [check]


def _narrow_package_check(check: Check, text: str) -> list[Check]:
    package = check["package"]
    name = re.escape(package)
    is_quoted = f"`{package}`" in text
    if package.lower() in _NON_PACKAGE_NOUNS and not is_quoted:
        return []
    if re.search(rf"(?i)\b{name} comments?\b", text) or _is_preferred_source(package, text):
        return []
    if re.search(rf"\b(?:use|go to|like|prefer) `?{name}/\w", text) and _prefers_subpath(package, text):
        # A package check also matches every subpath.
        import_checks: list[Check] = [{"text": f"from {quote}{package}{quote}"} for quote in "\"'"]
        if "paths" in check:
            for import_check in import_checks:
                import_check["paths"] = check["paths"].copy()
        return import_checks
    return [check]


def _prefers_subpath(package: str, text: str) -> bool:
    """Return whether a clause of `text` without a negation names a subpath of `package`."""
    for clause in re.split(r"[,;]|\. ", text):
        is_negated = re.search(r"(?i)\b(?:no|not|never|avoid|stop|don.?t)\b", clause)
        if f"{package}/" in clause and not is_negated:
            return True
    return False


def _is_preferred_source(package: str, text: str) -> bool:
    """Return whether a clause of `text` without a negation says "从 `package` 引"."""
    for clause in re.split("[，。；,;]", text):
        source = re.search(rf"从 ?[`'\"]?{re.escape(package)}[`'\"]? ?(?:引|导入|import)", clause)
        if source and not re.search(_CHINESE_NEGATION_PATTERN, clause):
            return True
    return False


def _narrow_path_check(check: Check, text: str) -> list[Check]:
    glob = check["path"]
    if glob in _SYSTEM_DIRECTORIES and f".{glob.rstrip('/')}" in text:
        # The glob would also match the directory of the same name in the repository, which `text` prefers.
        return []
    header = glob.removeprefix("**/")
    if header.endswith((".h", ".hpp")) and re.search(rf"(?i)\binclude [`<]*{re.escape(header)}", text):
        return [{"text": f"<{header}>"}, {"text": f'"{header}"'}]
    if glob.startswith("*.") and "paths" not in check:
        scope_pattern = rf"{re.escape(glob[1:])}`? files (?:in|under|inside) `?([\w.*-]+/[\w.*/-]*)"
        if directory := re.search(scope_pattern, text):
            return [{**check, "path": f"**/{directory[1].rstrip('/.')}/**/{glob}"}]
    return [check]


def _restrict_to_language(check: Check, text: str) -> Check:
    """Restrict `check` to the files of the language with which `text` starts, as in "in C#, ..." or "Go: ..."."""
    scope = re.match(r"(?i)(?:in ([\w#]+)(?:,| it's| we)|([\w#]+):) ", text)
    if scope and (globs := _GLOBS_BY_LANGUAGE.get((scope[1] or scope[2]).lower())):
        return {**check, "paths": globs.split()}
    return check


def _restrict_to_tests(check: Check) -> Check:
    """Restrict `check` to test files, and exempt the methods of the same name."""
    exceptions = [*check.get("unless", []), f".{check['text']}"]
    return {**check, "paths": list(TEST_GLOBS), "unless": exceptions}
