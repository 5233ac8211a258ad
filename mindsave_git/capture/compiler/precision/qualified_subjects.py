"""Narrow or drop a broad check whose subject has a qualifier that the check ignores."""

import re

from mindsave_git.capture.compiler.known_packages import PACKAGE_NAMES
from mindsave_git.capture.compiler.path_names import convert_to_glob, is_path_name
from mindsave_git.capture.compiler.precision.segments import FLAGS
from mindsave_git.matchers.checks.dispatch import expand_check
lazy from mindsave_git.capture.compiler.precision.segments import Segment
lazy from mindsave_git.entries.types import Check

_EVERYDAY_COMMANDS = frozenset(
    "cat,echo,printf,sed,awk,grep,find,rm,mv,cp,curl,wget,python,python3,node,docker,kubectl,ssh,git add".split(",")
)
_GIT_COMMIT_CHECKS = ({"command": "git commit"}, {"builtin": "git-commit"})
_MESSAGE_LOCATION = r"(?:提交|commit)[^,]{0,12}[里中]|\bin (?:\w+ )?commits?\b|commit messages?"
# A purpose or an object, but not an adverbial that leaves the prohibition complete.
_COMMAND_QUALIFIER = (
    r"`? (?:(?:to|for|against|on) (?!(?:this|my|our|the) (?:repo|project|machine|host|box|server)\b|any|now\b|me\b)\w"
    r"|the (?!command|binary|cli|tool)\w)|`? ?[写删改读查看请发下]"
)
_QUALIFIED_DEPENDENCY = (
    r"\b(?:heavy|heavyweight|large|big|native|unmaintained|paid|gpl) (?:dependenc|deps|packages|librar)"
    r"|(?:重型|大型|很重|太重)的?(?:依赖|库)"
)
_DEPENDENCY_REFERENCE = r"\buse `?([\w@/-]+).*\b(?:add|install) (?:that|this) (?:crate|package|library|gem)\b"
_NEW_SUBDIRECTORY = (
    r"\b(?:a|new|any|add|create) (?:sub)?(?:director(?:y|ies)|folders?) (?:in|under|inside) "
    r"|[下里]面?再?(?:新建|创建|建)子?(?:目录|文件夹)"
)
_PARTIAL_EDIT = r"(?:don't|do not|never) (?:reformat|reorder|sort|reindent) \S+"
_UNNAMED_BRANCH_WORDS = (
    "any",
    "a",
    "my",
    "your",
    "remote",
    "default",
    "same",
    "current",
    "wrong",
    "shared",
    "protected",
)
_EDIT_PURPOSE = r"\b(?:edit|modif|chang|patch|rewrit)|改"
# The file kinds that qualify a directory, and their globs.
_GLOBS_BY_FILE_KIND = {
    "ya?ml": "*.yml *.yaml",
    "json": "*.json",
    "toml": "*.toml",
    "sql": "*.sql",
    "csv": "*.csv",
    "xml": "*.xml",
    "html": "*.html",
    "css": "*.css",
    "markdown|md": "*.md *.mdx",
    "python|py": "*.py",
    "js": "*.js",
    "pdfs?": "*.pdf",
    "snapshots|快照": "*snap* *.ambr",
    "images|图片": "*.png *.jpg *.jpeg *.gif *.svg *.webp *.ico",
}
_OPERAND_VERB = r"(?:\b(?:compar(?:e|ing)|renam(?:e|ing)|mutat(?:e|ing)|reassign(?:ing)?) |拿 ?)`?"
_COMPARISON_CUE = r"\bcompar|比"
_COMPARISON_OPERATORS = (" ==", "==", " !=", "!=")


def narrow_qualified_checks(checks: list[Check], segments: list[Segment]) -> list[Check]:
    """Return `checks`, with each broad one narrowed by its qualifier in `segments`, or dropped if it cannot be."""
    text = ", ".join(segment.text for segment in segments if not segment.is_allowing)
    has_alternative = any(segment.is_allowing for segment in segments)
    narrowed_checks = []
    for check in checks:
        if _is_overgeneralized(check, checks, segments):
            continue
        if (check.get("command") or check.get("package")) in _EVERYDAY_COMMANDS and "unless" not in check:
            narrowed_checks += _narrow_everyday_command(check, text, has_alternative=has_alternative)
        elif "command" in check:
            narrowed_checks += _narrow_by_operand(check, text)
        elif check.get("builtin") == "javascript-require":
            narrowed_checks += _narrow_require(check, text)
        elif check.get("package") == "*" and (antecedent := re.search(_DEPENDENCY_REFERENCE, text, FLAGS)):
            narrowed_checks.append({**check, "package": antecedent[1]})
        elif "path" in check:
            narrowed_checks += _narrow_directory(check, text)
        elif "text" in check:
            narrowed_checks += _narrow_identifier(check, text)
        else:
            narrowed_checks.append(check)
    return narrowed_checks


def _is_overgeneralized(check: Check, checks: list[Check], segments: list[Segment]) -> bool:
    """Return whether `check` forbids all commits, dependencies or writes, and `segments` forbid only some."""
    text = ", ".join(segment.text for segment in segments)
    negated_text = ", ".join(segment.text for segment in segments if segment.is_negated)
    if check in _GIT_COMMIT_CHECKS:
        is_about_push = re.search("推|push", negated_text) and not re.search("commit|提交", text, FLAGS)
        return bool(is_about_push or (_has_message_check(checks) and re.search(_MESSAGE_LOCATION, text, FLAGS)))
    if check.get("package") == "*":
        return bool(re.search(_QUALIFIED_DEPENDENCY, negated_text, FLAGS))
    if check.get("actions") == ["create"] and check.get("path", "").endswith("/"):
        return bool(re.search(_NEW_SUBDIRECTORY, negated_text, FLAGS)) and "except" not in text
    return "path" in check and bool(re.fullmatch(_PARTIAL_EDIT, negated_text, FLAGS))


def _narrow_by_operand(check: Check, text: str) -> list[Check]:
    """Add the branch or the path that follows the command of `check` in `text`."""
    command = check["command"]
    branch = re.search(r"\bpush to (?:the )?`?([\w/-]+)`? branch\b", text, FLAGS)
    if command == "git push" and branch and branch[1] not in _UNNAMED_BRANCH_WORDS:
        return [{**check, "command": f"git push {branch[1]}"}]
    if command == "git checkout" and re.search(
        r"checkout`? (?:to (?:discard|revert|undo)|[来去]?(?:撤销|还原|丢弃))", text
    ):
        return [{**check, "unless": [*check.get("unless", []), "-b", "main", "master"]}]
    operand = re.search(rf"{re.escape(command)}`? (?:on|against) `?([\w./-]+)`?(?:$|,)", text, FLAGS)
    if command.startswith("rm ") and operand and is_path_name(operand[1]):
        return [{"path": convert_to_glob(operand[1]), "actions": ["delete"]}]
    return [check]


def _narrow_require(check: Check, text: str) -> list[Check]:
    """Restrict the check for every `require` call to the modules that `text` names."""
    modules = re.findall(r"""require\(['"]([\w@/:.-]+)['"]\)""", text, FLAGS)
    if re.search(r"(?i)\b(?:esm|commonjs|cjs|like|e\.g)\b|这种|之类|\.\.\.|xx", text):
        return [check]
    if not modules and re.search(r"\b(?:with|via|using) `?require", text):
        modules = [word for word in re.findall(r"[\w@/-]+", text) if word in PACKAGE_NAMES]
    module_checks: list[Check] = []
    for module in modules:
        module_check: Check = {"code": f"require('{module}')", "language": ["javascript", "typescript"]}
        if "paths" in check:
            module_check["paths"] = check["paths"]
        module_checks.append(module_check)
    return module_checks or [check]


def _has_message_check(checks: list[Check]) -> bool:
    return any("message" in part for check in checks for part in expand_check(check))


def _narrow_everyday_command(check: Check, text: str, *, has_alternative: bool) -> list[Check]:
    """With an alternative, as in "don't use grep to search, use rg", the purpose is usually the program's only one."""
    command = check.get("command") or check["package"]
    qualifier = re.search(rf"(?<![\w-]){command}(?:{_COMMAND_QUALIFIER})[^,]*", text, FLAGS)
    if not qualifier:
        return [check]
    if command == "sed" and re.search(_EDIT_PURPOSE, qualifier[0], FLAGS):
        return [{"command": "sed -i"}]
    return [check] if has_alternative else []


def _narrow_directory(check: Check, text: str) -> list[Check]:
    """Restrict the check for a directory to the file kinds in "the X in DIRECTORY" or "DIRECTORY 下的 X"."""
    root_file = re.search(r"根目录[下里]?的?[那这]个 ?([\w.-]+) ?文件", text, FLAGS)
    if root_file and check["path"] == "/*":
        return [{**check, "path": f"/{root_file[1]}"}]
    directory = check["path"].removeprefix("**/").rstrip("/*")
    if not directory or "." in directory[1:] or "paths" in check:
        return [check]
    name = rf"`?{re.escape(directory)}/?`?"
    kinds = re.search(
        rf"((?:\S+ (?:or|and) )?\S+)(?<!files)(?: files)? (?:in|under|inside) {name}(?![\w/])", text, FLAGS
    )
    kinds = kinds or re.search(rf"{name} ?(?:目录)?[下里]面?的([^,不别]*)", text)
    globs = []
    for kind, kind_globs in _GLOBS_BY_FILE_KIND.items():
        if kinds and re.search(rf"(?<![\w/-])(?<!\w\.)(?:{kind})(?![\w/])", kinds[1], FLAGS):
            globs += kind_globs.split()
    return [{**check, "paths": globs}] if globs else [check]


def _narrow_identifier(check: Check, text: str) -> list[Check]:
    """Restore the colon of a CSS pseudo-class, and narrow an identifier that is only an operand."""
    literal = check["text"]
    name = re.escape(literal)
    if literal.endswith("(") and re.search(rf"(?<![\w:]):{name}", text, FLAGS):
        return [{**check, "text": f":{literal}"}]
    if not literal.isidentifier() or not re.search(rf"{_OPERAND_VERB}{name}\b", text, FLAGS):
        return [check]
    if re.search(_COMPARISON_CUE, text, FLAGS):
        return [{**check, "text": literal + operator} for operator in _COMPARISON_OPERATORS]
    return [check] if "拿" in text else []
