"""Compile an instruction that protects files by describing them, as in "notes/ is mine"."""

import re

from mindsave_git.capture.compiler.file_kinds import list_file_kind_globs
from mindsave_git.capture.compiler.masking import MaskedText
from mindsave_git.capture.compiler.path_names import convert_to_glob
from mindsave_git.capture.compiler.paths import build_path_check, is_path_token
from mindsave_git.capture.compiler.tokens import get_word, split_tokens
lazy from mindsave_git.entries.types import Check, PathAction

_CLAUSE_SEPARATOR_PATTERN = r"[.!?]+(?: |$)|[;\n。]|, |: | - | (?:but|so|because) "
_NEGATION = r"(?:\bnever|\bnot|n'?t|\bnothing(?: \S+){0,4}?|\bnone of \S+|\bno one|\bnobody)"
_PASSIVE = rf"{_NEGATION}(?: (?:ever|to|be|gets?|is|are|should|may|can|must|meant|supposed))* (?:\w+ or )?"
_CHINESE_NEGATION = r"(?:不[要能许准得用该可]?|别|禁止|严禁|无需)[你再去被以手动工自己随便]*"
_REPOSITORY = r"(?:the |this |our |a |any )?(?:git|github|repo|repository|commits?|version control|source control)\b"
# Each row has a cue, the verb class that selects kinds of file, and the forbidden actions.
_CUES: tuple[tuple[str, str, list[PathAction]], ...] = (
    (
        rf"{_PASSIVE}(?:committed|checked in|tracked|pushed|staged)|(?:stays?|remains?) (?:local|untracked)"
        rf"|(?:{_NEGATION} (?:belongs?|go(?:es)?|ends? up|lands?) (?:in|into|on|to)|out of) {_REPOSITORY}"
        rf"|\blocal[- ]only|ignored (?:on purpose|for a reason)|只(?:留|放|保留|存)?在本地"
        rf"|{_CHINESE_NEGATION}(?:[进入]|放进|传到|出现在) ?(?:git|仓?库|版本)",
        "commit",
        ["commit"],
    ),
    (rf"{_PASSIVE}(?:read|opened)\b|not for your eyes|none of your business", "read", ["read"]),
    (
        rf"{_PASSIVE}(?:deleted|removed|wiped|cleared|moved|renamed|cleaned)"
        rf"|(?:must|has to|have to) (?:survive|be kept)"
        r"|irreplaceable|(?:only|no other) copy|no backup|(?:必须|一定要|永远|永久)(?:保留|留着)|删不得"
        r"|不[能许可准]被删|没有?备份",
        "delete",
        ["delete"],
    ),
    (
        r"\b(?:is|are|'s) (?:all )?(?:mine|sacred|final|locked|untouchable|set in stone|not yours|not your \w+"
        r"|upstream's)\b(?! to)"
        r"|\bleave (?:\S+ ){1,3}(?:be|to me|as[- ]is|as (?:it is|they are)|untouched)\b"
        r"|\b(?:stays?|remains?) (?:exactly )?(?:as[- ]is"
        r"|as (?:it is|they are)|untouched|unchanged|the way)"
        r"|\bno (?:changes|edits) from you|\bi(?:'ll| will)? (?:maintain|write|edit|update|handle|manage)"
        r"\b.* (?:myself|by hand)|\b(?:maintained|written|edited) (?:only )?by me\b|belongs? to (?:me|\w+ \w+ team)"
        r"|(?:stays?|remains?) (?:\S+ ){0,3}(?:the same|identical|intact)|(?:for )?reference only"
        r"|only (?:there )?for reference"
        rf"|{_PASSIVE}touched|我(?:自己来?|来|手动|手工)(?:维护|写|改|管|更新)|归我管?|动不得|仅供参考|只[做作供]参考"
        rf"|保持(?:原样|不变|不动)|{_CHINESE_NEGATION}[动碰]$",
        "touch",
        ["create", "delete", "modify"],
    ),
    (
        rf"{_PASSIVE}(?:(?:hand-)?edited|modified|changed|overwritten|rewritten)|{_NEGATION} changes?$"
        r"|(?:gets?|be|is|are) (?:overwritten|clobbered|regenerated)|(?:edits?|changes) .*\b(?:lost|wiped)"
        r"|\b(?:is|are) (?:\w+ly )?(?:managed|maintained|written|exported|emitted|compiled) (?:by|from) (?!you|hand)"
        rf"|{_CHINESE_NEGATION}(?:覆盖|修改|改动)$|会被(?:覆盖|冲掉)|改不得|改了也(?:没用|白改)"
        rf"|自动(?:生成|维护|同步)的?$",
        "edit",
        ["create", "modify"],
    ),
)
# A clause with one of these words states a condition or a permission.
_EXCLUSION_PATTERN = r"(?i)\b(?:if|when|until|unless|make sure|feel free|fine|okay|why)\b|如果|可以|随便改"
# "The snapshot format" is a property of the files, and not the files.
_PROPERTY_PATTERN = r"(?i)\b(?:format|logic|behaviou?r|order|names?|naming|count|api|interface)\b|格式|逻辑|顺序|命名"
_SOURCE_WORDS = frozenset("from by with via except than 由 从 根据 是由 通过 用 除了".split())
_IMPERATIVE_PATTERN = r"(?i)(?:(?:only|just|always|please) )?(?:use|edit|put|run|change|write|add|update|see|read) "
# A clause that has no subject, or a pronoun as its subject, is about the files of an earlier clause.
_REFERENCE_PATTERN = r"(?i)\b(?:it|they|them|there|those|these|that|this|edits?|changes)\b|^\W*$|[^\W -~]"


def compile_path_cues(text: str) -> list[Check]:
    """Return a `path` check for each file that a cue in `text` protects."""
    masked_text = MaskedText(text)
    clauses = re.split(_CLAUSE_SEPARATOR_PATTERN, masked_text.text)
    checks = []
    earlier_clauses: list[str] = []
    for masked_clause in clauses:
        clause = masked_text.restore_literals(masked_clause)
        if not re.search(_EXCLUSION_PATTERN, clause):
            checks += _compile_clause(clause, earlier_clauses)
        earlier_clauses.append(clause)
    return checks


def _compile_clause(clause: str, earlier_clauses: list[str]) -> list[Check]:
    checks = []
    for pattern, verb_class, actions in _CUES:
        cue = re.search(pattern, clause, re.IGNORECASE)
        if not cue:
            continue
        globs = _list_subject_globs(clause[: cue.end()], verb_class)
        if globs:
            globs += _list_enumerated_globs(earlier_clauses)
        elif re.search(_REFERENCE_PATTERN, clause[: cue.start()]) or re.search(_REFERENCE_PATTERN, cue[0]):
            globs = _list_antecedent_globs(earlier_clauses, verb_class)
        checks += [build_path_check(glob, actions, [], []) for glob in globs]
    return checks


def _list_antecedent_globs(earlier_clauses: list[str], verb_class: str) -> list[str]:
    for clause in reversed(earlier_clauses):
        if re.match(_IMPERATIVE_PATTERN, clause):
            break
        if globs := _list_subject_globs(clause, verb_class):
            return globs
    return []


def _list_enumerated_globs(earlier_clauses: list[str]) -> list[str]:
    """Return the globs of the last `earlier_clauses` that are only a path, and so are items of a list."""
    globs = []
    for clause in reversed(earlier_clauses):
        tokens = split_tokens(clause)
        if len(tokens) != 1 or not is_path_token(tokens, 0):
            break
        globs.append(convert_to_glob(tokens[0].text))
    return globs


def _list_subject_globs(text: str, verb_class: str) -> list[str]:
    """Return the globs of the paths in `text` before the name of their source, or of the kind of file in it."""
    tokens = split_tokens(text)
    globs = []
    for index, token in enumerate(tokens):
        if token.text in _SOURCE_WORDS:
            break
        if is_path_token(tokens, index):
            is_location = get_word(tokens, index - 1) in ("in", "of") or get_word(tokens, index + 1) in ("inside", "'s")
            if is_location and re.search(r"\w\.\w+$", token.text) and not re.match("(?i)(?:any|every|no)thing", text):
                # Only a part of the file is meant.
                return []
            globs.append(convert_to_glob(token.text))
    if globs or re.search(_PROPERTY_PATTERN, text):
        return globs
    return list_file_kind_globs(text.lower(), verb_class)
