"""The last stage: compile the distinctive names in a prohibition that no other stage has a check for."""

import re

from mindsave_git.capture.compiler.conditions import split_condition
from mindsave_git.capture.compiler.constructs.compile import compile_constructs
from mindsave_git.capture.compiler.messages import is_about_messages
from mindsave_git.capture.compiler.model import Prohibition
from mindsave_git.capture.compiler.name_shapes import compile_name, find_head_names, find_names, is_syntax
from mindsave_git.capture.compiler.project_facts import ProjectFacts
lazy from mindsave_git.entries.types import Check

_ADVERBS = r"(?:ever |just |再|去|给我|直接|自己|随便)*"
# After another verb, such as "rename" or "upgrade", the name may still be written.
_VERB_PATTERN_BY_CLASS = {
    "install": r"(?:install(?:ed)?|add (?=.*dependenc))\b|[往向]依赖里?加|安?装|引入?(?!用)",
    "run": r"run\b|拿|跑|执行|运行",
    "use": (
        r"(?:us|call|import|add|put|writ|hard-?cod|includ|introduc|referenc|go|embed|load|bring)(?:e|t?ing)?\b|"
        r"reach for|(?:see|used)\b|使?用|写死?|调用?|加|出现|引用|导入|上|放"
    ),
}
# The start of a subject without a verb: a name, or at most three words before a list of names or an example.
_NOUN_PHRASE = r"(?:more |any |raw )?(?:[^a-z ]|[a-z]++[^a-z ])|(?:[a-z]++ ){1,3}(?:or|like|such as) "
# A scope, a purpose or a reason follows.
_OBJECT_END = (
    r" (?:in|inside|into|on|at|to|for|from|with|under|outside|because|since|so|instead|unless|except|but|that|which)"
    r"(?: |$)|, (?:[^ -~]|(?!or |and |like |such )[a-z']++ [a-z])| ?(?:去|来|做)"
)
# With one of these words, only some uses of the name are forbidden.
_QUALIFIER = (
    r"(?i)\b(?:unnecessar\w+|excessive|too many|twice|loops?|whole|entire|global(?:ly)?|top|directly|another|second|"
    r"new|version|again in)\b|'s |滥用|过度|过多|循环|全局|全量|整个|版本|重复|装.*到| = "
)
_REFERENCE = r"(?i)\s*(?:(?:it|them|that|those|these|this)\b|[它这那]|$)"
_PREDICATE = r" (?:is|are|was|has|belongs?|fires?|breaks?|with the)\b|[,;，；。]|\. |是|已经|[只会有]"
_EXCLUSIVE_WORD = r"\bonly\b|只"


def compile_uncovered_names(prohibitions: list[Prohibition], existing_checks: list[Check]) -> list[Check]:
    """Return the checks for the names in `prohibitions` that `existing_checks` do not cover."""
    checks = []
    for prohibition in prohibitions:
        verb_class, names = _read_forbidden_names(prohibition)
        for name in names:
            if not _is_covered(name, existing_checks) and not _is_allowed(name, prohibition):
                checks += _compile_scoped_name(name, prohibition, verb_class)
    return checks


def _compile_scoped_name(name: str, prohibition: Prohibition, verb_class: str) -> list[Check]:
    # `name` is not allowed, so the allowed texts must not exempt it from its own check.
    unrestricted_prohibition = Prohibition(prohibition.subject, prohibition.sentence)
    checks = compile_name(name, unrestricted_prohibition, verb_class)
    # An earlier stage omits the checks for a construct if the project does not have its language.
    if not checks or _is_covered(name, compile_constructs(unrestricted_prohibition, ProjectFacts())[0]):
        return []
    globs = _list_scope_globs(prohibition)
    for check in checks:
        if globs and "command" not in check:
            check["paths"] = globs
    return checks


def _list_scope_globs(prohibition: Prohibition) -> list[str]:
    """Return the globs of `prohibition`, or the directory of the module that its topic names."""
    module = re.fullmatch(r"([A-Z][a-z]++[A-Z]\w*+) ?(?:里面?|中)", prohibition.topic, re.ASCII)
    if module and not prohibition.paths:
        return [f"**/{module[1]}/", f"{module[1]}.*"]
    return list(dict.fromkeys(prohibition.paths))


def _read_forbidden_names(prohibition: Prohibition) -> tuple[str, list[str]]:
    """Return the class of the verb of `prohibition`, and the words of its object."""
    subject, condition = split_condition(prohibition.subject)
    if condition or re.search(_QUALIFIER, subject) or is_about_messages(prohibition.sentence):
        return "", []
    verb_class, object_text = _split_verb(subject)
    if verb_class and re.match(_REFERENCE, object_text) and not re.search(r"(?:it|them) (?:with|on|for) ", subject):
        antecedent = re.split(_PREDICATE, prohibition.topic or prohibition.sentence)[0]
        if not re.match(r"(?i)(?:use|always|we|i|never|don't|do not|no)\b|.*用", antecedent):
            names = find_names(re.split(" (?:in|from|for) ", antecedent)[0])
            # In "f with key="value"", the attribute is forbidden and the function is not.
            return verb_class, list(filter(is_syntax, names)) or names
    return verb_class, find_head_names(re.split(_OBJECT_END, f" {object_text}")[0])


def _split_verb(subject: str) -> tuple[str, str]:
    """Return the verb class and the object of `subject`. The object is "" if the verb does not forbid a use."""
    for verb_class, pattern in _VERB_PATTERN_BY_CLASS.items():
        if match := re.match(f"{_ADVERBS}(?:{pattern})", subject):
            return verb_class, subject[match.end() :]
    is_noun_phrase = subject[:1].isascii() and re.match(_NOUN_PHRASE, subject)
    return "", subject if is_noun_phrase else ""


def _is_covered(name: str, existing_checks: list[Check]) -> bool:
    """Return whether a check mentions `name`, or is of a type for which `name` is probably a description."""
    stem = name.rstrip("()*").lower()
    for check in existing_checks:
        if stem in repr(check).lower():
            return True
        literal = check.get("text")
        if literal and literal.rstrip("(").lower() in stem:
            return True
        if not is_syntax(name) and not literal and "package" not in check:
            return True
    return False


def _is_allowed(name: str, prohibition: Prohibition) -> bool:
    """Return whether `prohibition` prefers or exempts `name`. "X belongs only in a.py" does neither."""
    for text in prohibition.allowed_texts:
        is_restriction = text.startswith(name) and re.search(_EXCLUSIVE_WORD, text)
        has_exempt_path = any(glob.startswith("!") for glob in prohibition.paths)
        if is_restriction and (has_exempt_path or prohibition.subject.startswith("install")):
            continue
        if name.rstrip("()*").lower() in text.lower():
            return True
    return False
