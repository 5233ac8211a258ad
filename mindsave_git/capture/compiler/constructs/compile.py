"""Compile a prohibition of a built-in check's subject or of a code construct."""

import re

from mindsave_git.capture.compiler.constructs.boundaries import find_importer_globs
from mindsave_git.capture.compiler.constructs.builtins import find_builtins, find_displaced_builtins
from mindsave_git.capture.compiler.constructs.characters import compile_characters
from mindsave_git.capture.compiler.constructs.identifiers import find_code_spans
from mindsave_git.capture.compiler.constructs.imports import find_import_checks
from mindsave_git.capture.compiler.constructs.languages import (
    find_named_languages,
    find_project_languages,
    get_builtin_language,
)
from mindsave_git.capture.compiler.constructs.literals import compile_code
from mindsave_git.capture.compiler.constructs.phrases import remove_spans
from mindsave_git.util.globs import list_included_globs
lazy from mindsave_git.capture.compiler.model import Prohibition
lazy from mindsave_git.capture.compiler.project_facts import ProjectFacts
lazy from mindsave_git.entries.types import Check

# The first word of a subject that forbids writing the named code. After another verb, such as "rename" or "exceed",
# the code may be written.
_USE_WORD = (
    r"(?:us|call|add|writ|written|put|set|pass|read|access|import|introduc|reintroduc|includ|leav|hard-?cod|referenc|"
    r"rely|reach|resort|fall|depend|invok|throw|rais|render|creat|construct|instantiat|declar|defin|extend|inherit|"
    r"subclass|implement|deriv|annotat|mark|enabl|launch|spawn|hit|point|appear|contain|hav|see|do|go|bring|sprinkl|"
    r"insert|emit|generat|return|cast|apply|quer|new|send|sent|turn|ship|slap|stick|sneak|slip|past|allow|suggest|"
    r"want|fir|trigger|grab|pull|mix|assign|mutat|await|catch|select|request|specif|suppl|provid|attach|regist|tack|"
    r"decorat|chain|inject|embed|link)(?:e|es|s|y|[ptr]?ing|ed)?|"
    r"async|as|those|these|that|this|ugly|naked|hard-?coded|custom|extra|random|stupid|damn|"
    r"an?|any|the|more|raw|bare|plain|direct|inline|native|old|legacy|deprecated|global|manual|stray|blocking|sync"
)
_CHINESE_NON_USE_VERB = (
    r"(?:手动|直接|随便|擅自|去|再)*(?:修改|改|删|动|重命名|移除|运行|执行|跑|安装|忘|绕过|打印|提交|关|超过)"
)
# The code after one of these words, or after a comma and more prose, is a location, a purpose or an alternative.
_OBJECT_END = (
    r" (?:in|inside|within|outside|for(?<!reach for)|when|if|because|since|instead|under|into|"
    r"to(?<!calls to)(?<!access to)(?<!references to)(?<!back to)(?<!resort to)) |"
    r", (?:[^ -~]|(?!or |and |nor |e\.g|like |such |including |new |raw |no )[a-z']++ (?!or |and |in |are ))"
)
# The code is forbidden only under a condition that no check can evaluate.
_CONDITION = (
    r"\b(?:without(?! ask| my| perm| appr| expl)|before|after|twice|more than|(?:in|inside) (?:an? )?loops?)\b|"
    r"循环[里中内]"
)
# With one of these words, only some uses are forbidden, and a person has to judge which.
_JUDGMENT_WORD = (
    r"(?i)\b(?:unnecessary|unnecessarily|excessive|overus\w+|abus\w+|needless|redundant|unexplained|undocumented|"
    r"too many)\b(?! (?:new )?dep)|滥用|过度|过多|不必要的(?!依赖)"
)
# In "no `f()` in React", the framework is a location and not a forbidden package.
_FRAMEWORK_LOCATION = r"(?i)\bin (?:react|vue|svelte|angular|django|flask|fastapi|express|tailwind)\b"
_CHINESE_LOCATION = r"(?:^|在)[^，,用写调]*?(?:里面?|中|内部?)(?!间|文|置|联)"


def compile_constructs(prohibition: Prohibition, project: ProjectFacts) -> tuple[list[Check], str]:
    """Return the checks, and `prohibition.subject` with spaces instead of the text that they cover."""
    if re.search(_JUDGMENT_WORD, prohibition.subject):
        return [], prohibition.subject
    names_by_span = find_builtins(prohibition, project)
    remaining_text = remove_spans(prohibition.subject, list(names_by_span))
    prohibition.paths += find_importer_globs(prohibition)
    has_scope = bool(list_included_globs(prohibition.paths))
    checks_by_span = find_import_checks(remaining_text, has_scope)
    remaining_text = remove_spans(remaining_text, list(checks_by_span))
    named_languages = find_named_languages(prohibition.sentence)
    for span, code in find_code_spans(_extract_used_object(remaining_text)).items():
        code_checks = compile_code(code, prohibition, _select_languages(named_languages, project))
        if code_checks:
            checks_by_span[span] = code_checks
    remaining_text = remove_spans(remaining_text, list(checks_by_span))

    checks: list[Check] = []
    for names in names_by_span.values():
        checks += [{"builtin": name} for name in names]
    for span_checks in checks_by_span.values():
        checks += span_checks
    checks += compile_characters(prohibition)
    if checks:
        remaining_text = re.sub(_FRAMEWORK_LOCATION, lambda match: " " * len(match[0]), remaining_text)
    if checks and not named_languages:
        checks = _exclude_absent_languages(checks, find_project_languages(project))
    return list({repr(check): check for check in checks}.values()), remaining_text


def _select_languages(named_languages: set[str], project: ProjectFacts) -> set[str]:
    project_languages = find_project_languages(project)
    return (named_languages & project_languages) or named_languages or project_languages


def _exclude_absent_languages(checks: list[Check], project_languages: set[str]) -> list[Check]:
    """Return the `checks` that can match in `project_languages`, or all of them if no language is known."""
    if not project_languages:
        return checks
    applicable_checks = []
    for check in checks:
        names = [check["builtin"]] if "builtin" in check else check.get("language", [])
        languages = set(map(get_builtin_language, names)) - {""}
        if not languages or not project_languages.isdisjoint([*languages, *names]):
            applicable_checks.append(check)
    return applicable_checks


def compile_construct_preference(preference: str, sentence: str, project: ProjectFacts) -> list[Check]:
    """Return the checks for the constructs that `preference` excludes, such as default exports for "named exports"."""
    return [{"builtin": name} for name in find_displaced_builtins(preference, sentence, project)]


def _extract_used_object(subject: str) -> str:
    """Return the start of `subject` that names what must not be written, or "" if there is none."""
    prose = re.sub(r"`[^`]++`|\([^()]*+\)", lambda match: "`" * len(match[0]), subject)
    if re.match(_CHINESE_NON_USE_VERB, prose) or re.search(_CONDITION, prose):
        return ""
    if _starts_with_other_verb(subject):
        instrument = re.search(r" (?:with|via|using|through) ", prose)
        if not instrument:
            return ""
        subject = remove_spans(subject, [(0, instrument.end())])
        prose = remove_spans(prose, [(0, instrument.end())])
    object_end = re.search(_OBJECT_END, prose)
    if object_end:
        subject = subject[: object_end.start()]
    locations = re.finditer(_CHINESE_LOCATION, prose[: len(subject)])
    return remove_spans(subject, [location.span() for location in locations])


def _starts_with_other_verb(subject: str) -> bool:
    """Return whether the first word of `subject` is prose that does not introduce a use of code."""
    first_word = re.match(r"(?:\w+ly |ever |just )?([A-Z]?[a-z-]++) (?!or |and |[^ -~])", subject)
    if not first_word or find_code_spans(first_word[1]):
        return False
    # The grammar reads "`f()` is off limits" as "touch `f()`".
    return not re.fullmatch(_USE_WORD, first_word[1].lower()) and not re.match(r"touch \S+\(\)", subject)
