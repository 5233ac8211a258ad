"""Replace a reference such as "there" or "new ones" with the words of an earlier clause."""

import re

from mindsave_git.capture.compiler.path_names import is_path_name
from mindsave_git.capture.compiler.scopes import list_location_globs
lazy from mindsave_git.capture.compiler.clauses import Clause

_LOCATIVE_PATTERN = (
    r"(?i)\b(?:(?:in|inside|under|into) (?:there|it|th(?:at|is) (?:dir|directory|folder|package|module|layer|crate))"
    r"|there)(?=$|,| (?:and|either|ever|anymore|at all|again|directly|please)\b)"
)
_CHINESE_LOCATIVE_PATTERN = r"(?:[这那](?:里面?|边|儿|一?层|个(?:目录|包|模块)[里下]?)|里面|其中|里头)"
_ELSEWHERE_PATTERN = (
    r"(?i) (?:(?:from )?(?:anywhere else|elsewhere)"
    r"|outside(?: of)? (?:it|there|th(?:at|is) (?:file|module|directory)))$"
)
_CHINESE_ELSEWHERE_PATTERN = r"(?:其[他它余]|别的)(?:地方|文件|模块|代码)里?|别处"
_BRANCH_PATTERN = r"(?<![\w/.-])(?:main|master|develop|trunk|staging|production|prod)(?![\w/-]|\.\w)"
# These have the form of a file name.
_CODE_NAMES = ("console.log", "process.env", "import.meta.env")
_NAME_PATTERN = r"[\w.*/~-]*[\w*/]"
_SUBSTITUTE_PATTERN = r"(?i)\b(?:new ones?|another one|any more|more of them)$"
_LEADING_VERB_PATTERN = r"(?i)^(?:do|use|want|have|need|allow|keep) "
_SCOPE_DECLARATION_PATTERN = (
    r"(?i)(?:but )?(?:(?:this|that|it)(?: rule)?(?: (?:only |just )?(?:applies|goes)(?: only)? (?:to|in|for)"
    r"|(?: is|'s) (?:(?:only |just )?about|(?:only|just) for))|i (?:only |just )?mean in) "
    r"|(?:这条|这个)?(?:规则)?(?:[只仅](?:针对|适用于?|限于?)|我说的是)"
)


def is_scope_declaration(text: str) -> bool:
    """Return whether the clause `text` gives the scope of the instruction, as "this only applies to src/" does."""
    return bool(re.match(_SCOPE_DECLARATION_PATTERN, text) and list_location_globs(text))


def resolve_references(clauses: list[Clause]) -> None:
    """Update the `subject` and the `topic` of each prohibition in `clauses`."""
    for index, clause in enumerate(clauses):
        if index and clause.role == "prohibition":
            _resolve_locative(clause, clauses[:index])
            _resolve_complement(clause, clauses[:index])
            _resolve_substitute(clause, clauses[:index])
            _resolve_omitted_verb(clause, clauses[index - 1])


def _resolve_omitted_verb(clause: Clause, previous_clause: Clause) -> None:
    """Repeat the verb of `previous_clause` before the lone name in "run A, not B"."""
    verb = re.match(r"(?i)(?:always |only |we )?(run|edit|install) ", previous_clause.subject)
    is_name = re.fullmatch(r"`[^`]+`|\S*[./]\S*", clause.subject)
    if verb and is_name and previous_clause.role == "preference" and not clause.topic:
        clause.subject = f"{verb[1].lower()} {clause.subject}"


def _resolve_locative(clause: Clause, earlier_clauses: list[Clause]) -> None:
    if re.fullmatch(_CHINESE_LOCATIVE_PATTERN, clause.topic):
        clause.topic = _find_location(earlier_clauses) or clause.topic
        return
    locative = re.search(_LOCATIVE_PATTERN, clause.subject)
    if not locative:
        return
    prefix = clause.subject[: locative.start()]
    suffix = clause.subject[locative.end() :]
    branch = re.search(_BRANCH_PATTERN, " ".join(other.text for other in earlier_clauses))
    if branch and re.match(r"(?i)(?:force[- ])?(?:push|commit|merg)", prefix):
        clause.subject = f"{prefix}to {branch[0]}{suffix}"
        return
    # After a verb alone, as in "never look in there", the location is the object, which `resolve_antecedent` finds.
    is_object = bool(re.fullmatch(r"(?i)(?:\w+ or )*(?:look|go|write|read|edit|touch|\w+ anything) ", prefix))
    location = _find_location(earlier_clauses)
    if location and clause.verb and prefix.strip() == clause.verb:
        clause.subject = f"{prefix}{location}{suffix}"
    elif location and prefix and not is_object:
        clause.subject = f"{prefix}in {location}{suffix}"


def _resolve_complement(clause: Clause, earlier_clauses: list[Clause]) -> None:
    """Resolve "anywhere else" to everything outside the path in `earlier_clauses`."""
    complement = re.search(_ELSEWHERE_PATTERN, clause.subject)
    location = _find_location([other for other in earlier_clauses if other.role != "prohibition"])
    if location and complement:
        clause.subject = f"{clause.subject[: complement.start()]} outside {location}"
    elif location and re.fullmatch(_CHINESE_ELSEWHERE_PATTERN, clause.topic):
        clause.topic = f"{location} 之外"


def _find_location(earlier_clauses: list[Clause]) -> str:
    """Return the first path in the nearest of `earlier_clauses` that has one, or ""."""
    for clause in reversed(earlier_clauses):
        for name in re.findall(_NAME_PATTERN, clause.text, re.ASCII):
            if is_path_name(name) and name not in _CODE_NAMES:
                return str(name)
    return ""


def _resolve_substitute(clause: Clause, earlier_clauses: list[Clause]) -> None:
    """Resolve "ones" in "we don't do feature branches, don't create new ones"."""
    substitute = re.search(_SUBSTITUTE_PATTERN, clause.subject)
    subjects = [other.subject for other in earlier_clauses if other.role == "prohibition"]
    if substitute and subjects:
        noun_phrase = re.sub(_LEADING_VERB_PATTERN, "", subjects[-1])
        clause.subject = f"{clause.subject[: substitute.start()]}new {noun_phrase}"
