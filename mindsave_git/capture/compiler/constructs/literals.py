"""Compile a forbidden identifier or piece of code into checks."""

import re

from mindsave_git.capture.compiler.constructs.calls import build_call_checks
from mindsave_git.capture.compiler.constructs.identifiers import DISTINCTIVE_SQL_KEYWORD, SQL_STATEMENT, find_code_spans
from mindsave_git.capture.compiler.constructs.vocabulary import LANGUAGES_BY_GLOBAL_FUNCTION, LITERAL_BY_NAME
lazy from mindsave_git.capture.compiler.model import Prohibition
lazy from mindsave_git.entries.types import Check

_MIN_LITERAL_LENGTH = 3
_COMMENT_MARKERS = ("// ", "# ", "/* ", "/** ", "  * ", "<!--", '"""', "-- ")
_PROSE_LOCATION = r"\bin (?:\w+ (?:or|and) )?(?:comments|docstrings)\b|注释[里中]"
_PLACEHOLDER_ASSIGNMENT = r"^(?:[a-z]|foo|name|value) = (?=[\w.]{4,}\()"
_PLACEHOLDER_VALUE = r"(?<== )(?:[a-z]|foo|bar|expr|func|call|some\w+|do[A-Z_]\w+)(?:\(.*)?$"
_ELLIPSIS = r"\.\.\.|…"
# A call whose arguments are only placeholders.
_CALL = rf"([^()]++)\((?:(?!true|false|null|None|True|False)[a-zA-Z_]\w*+|[, ]|(?:[\"']?(?:{_ELLIPSIS})[\"']?))*+\);?"
# A call of a call whose arguments are only placeholders, as in `JSON.parse(JSON.stringify(value))`.
_NESTED_CALL = rf"([\w.]++\([\w.]++\()(?:[a-z]\w*+|{_ELLIPSIS})?\)\);?"
# A call whose only argument is an example of a duration or a message.
_CALL_WITH_EXAMPLE = (
    r"""([\w.:!]*(?i:sleep|delay|wait|timeout|log|print|exit)\w*+!?\()(?:[1-9][\d._]*+|["'][^"']*+["'])\);?"""
)


def compile_code(code: str, prohibition: Prohibition, languages: set[str]) -> list[Check]:
    """Return checks that match `code` but not the code that `prohibition` allows. `languages` is empty if unknown."""
    allowed_code: list[str] = []
    for allowed_text in prohibition.allowed_texts:
        allowed_code += find_code_spans(allowed_text).values()
    if code in allowed_code and re.search(r"\bbare\b|裸", prohibition.sentence):
        # "Write `window.alert`, never bare" forbids the name without its receiver.
        code = code.rpartition(".")[2]
    code = re.sub(_PLACEHOLDER_ASSIGNMENT, "", code)
    code = re.sub(_PLACEHOLDER_VALUE, "", code)
    call = re.fullmatch(_CALL, code)
    if call and not any(call[1] in allowed_form for allowed_form in allowed_code):
        name = call[1]
        if name in LANGUAGES_BY_GLOBAL_FUNCTION and languages <= {"c", *LANGUAGES_BY_GLOBAL_FUNCTION[name]}:
            return [{"code": f"{name}($$$ARGS)", "language": LANGUAGES_BY_GLOBAL_FUNCTION[name]}]
        # A capitalized name can be a constructor, which is another kind of node.
        if re.fullmatch(r"(?:\w*+\.)*+[a-z_]\w*+|[a-z]\w*+\.\w++", name, re.ASCII):
            call_checks = build_call_checks(name, languages)
            if call_checks:
                return call_checks
    nested_call = re.fullmatch(_NESTED_CALL, code)
    if nested_call and code.startswith("JSON."):
        # A `code` check also matches a call that spans several lines.
        return [{"code": f"{nested_call[1]}$$$ARGS))", "language": ["javascript", "typescript"]}]
    zero_delay_call = re.fullmatch(rf"(setTimeout|setInterval)\((?:\w++|{_ELLIPSIS}), ?0\)", code)
    if zero_delay_call:
        return [{"code": f"{zero_delay_call[1]}($CALLBACK, 0)", "language": ["javascript", "typescript"]}]
    checks: list[Check] = []
    for literal in _list_literals(code, allowed_code):
        exemptions = _list_allowed_forms(literal, allowed_code)
        if (len(literal) < _MIN_LITERAL_LENGTH and literal != "[[") or literal in exemptions:
            continue
        if re.fullmatch(r"[a-z-]++:", literal) and "prefix" in prohibition.subject:
            # With a space after it, the prefix is the key of an object.
            exemptions.append(f"{literal} ")
        includes_comments = re.search(_PROSE_LOCATION, prohibition.subject) or "*.md" in prohibition.paths
        if not includes_comments and not re.match(
            r"//|#(?![\[\w])|/\*|<!--|@(?:author|deprecated|param|returns?|flow|ts-)", code
        ):
            exemptions += [marker for marker in _COMMENT_MARKERS if marker not in literal]
        checks.append({"text": literal, "unless": exemptions} if exemptions else {"text": literal})
    return checks


def _list_literals(code: str, allowed_code: list[str]) -> list[str]:
    """Return the texts of which each use of `code` contains one. Placeholders and what follows them are removed."""
    if code in LITERAL_BY_NAME:
        return [LITERAL_BY_NAME[code]]
    if re.fullmatch(SQL_STATEMENT, code):
        return [code, code.lower()] if " " in code or re.fullmatch(DISTINCTIVE_SQL_KEYWORD, code) else [code]
    nested_call = re.fullmatch(_NESTED_CALL, code)
    if nested_call:
        return [nested_call[1]]
    if re.fullmatch(r"std::[a-z_]++::[a-z_]++", code.removesuffix("()")):
        # A function is usually called through its imported module, as in `thread::sleep`.
        return [code.removeprefix("std::").removesuffix("()")]
    if re.fullmatch(r"\[\[.*\]\]", code) and " " not in code:
        return ["[["] if "link" in code.lower() else [code]
    if re.fullmatch(r"[a-z]++:\*", code):
        return [code]
    if re.fullmatch(r"(?:Option|Result|Iterator)::[a-z_]++", code):
        return [code, f".{code.partition('::')[2]}("]
    tag = re.fullmatch(r"</?([A-Za-z][\w.-]*+) ?/?>", code)
    if tag:
        return [f"<{tag[1]}"] if len(tag[1]) > 1 else [f"<{tag[1]} ", f"<{tag[1]}>"]
    call = re.fullmatch(_CALL, code)
    if call:
        name = call[1]
        if any(allowed_form.startswith(f"{name}(") for allowed_form in allowed_code) or code == "new Date()":
            return [code]
        if re.fullmatch(r"(?:[a-z_]++\.){2,}[a-z]++_\w++", name):
            # A function with a distinctive name is usually imported from its module.
            return [name.rpartition(".")[2]]
        # A distinctive name also matches with type arguments, and where it is imported.
        is_distinctive = re.search(r"\w(?:\.|::|_)\w|[a-z][A-Z]|!", name)
        return [name if is_distinctive else f"{name}("]
    example_call = re.fullmatch(_CALL_WITH_EXAMPLE, code)
    if example_call and not any(example_call[1] in allowed_form for allowed_form in allowed_code):
        return [example_call[1]]
    literal = re.split(rf"{_ELLIPSIS}|(?<=[\w.:-])\*|(?<= )<\w++>|\b[Xx]{{3}}\b", code)[0].strip()
    literal = re.sub(r"^(?://|#) (?![A-Z][a-z]+$)(?=.*\w)", "", literal).removesuffix(";")
    literal = re.sub(r"(?<=<)[A-Z]>$", "", literal)
    if literal.startswith("#["):
        # The attribute can have more arguments, and can be an inner attribute.
        literal = literal.removeprefix("#").removesuffix("]").removesuffix(")")
    spellings = [literal, literal.replace("'", '"'), literal.replace('"', "'")]
    return list(dict.fromkeys(spellings))


def _list_allowed_forms(literal: str, allowed_code: list[str]) -> list[str]:
    """Return the items of `allowed_code` that contain `literal`, such as `timezone.now(` for `now(`."""
    allowed_forms = [re.split(_ELLIPSIS, code)[0].removesuffix(")") for code in allowed_code]
    return [allowed_form for allowed_form in allowed_forms if literal in allowed_form]
