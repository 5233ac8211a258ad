"""Compare the wording of two rules, in English or Chinese."""

import re
import unicodedata
from typing import Literal, NamedTuple

from mindsave_git.index.tokenizer import is_single_character, tokenize_query

type Relation = Literal["contradicting", "similar"]

_MAX_COMPARED_LENGTH = 400
_MIN_SIMILAR_OVERLAP = 0.75
_MIN_OPPOSITE_OVERLAP = 0.6
_MIN_SUBJECT_TERM_COUNT = 2

_REASON = r"(?s)(?:\b(?:because|since|so that)\b|因为|由于| [—–-] ).*"
_REPLACEMENT = r"\b(?:instead of|rather than)\b|而不是|而非|代替|替代|取代"
_CLAUSE_SEPARATOR = r"[,;。、]|\.(?:\s|$)|\bbut\b|但是?|\band (?=not\b|never\b|do not\b|don't\b)"
_NEGATION = (
    r"\b(?:not|never|no longer|no|avoid|stop|cannot|dont|forbidden|banned|prohibited|\w+n't)\b"
    r"|不要|不再|不得|不能|不准|不许|不允许|不可以?|不应该?|禁止|严禁|避免|弃用|停止|不(?=[使采]?用)|勿"
    r"|(?<![特区分类级识性个告差辨])别(?![的人名处])"
)
_CHOICE_VERB = (
    r"\b(?:us(?:e|es|ed|ing)|prefer|choose|chose|adopt|(?:switch|migrate|move)(?:ed|d)? to|go with)\b"
    r"|使用|采用|选用|改用|选择|换成|改为|改成|(?<![调应作复引禁启通费])用(?![户例于])"
)
_FILLER = (
    r"\b(?:always|must|shall|only|please|ever|just|now|instead|anymore|allowed|every|each|decided|directly)\b"
    r"|\bfrom now on\b|以后|今后|从现在起|从今天起|永远|千万"
    r"|必须|应该|应当|一律|统一|始终|总是|我们|所有|全部|直接|决定|可以|允许|需要|作为|进行|[请的了都来做再要把将在]"
)
_PURPOSE_SEPARATOR = r"\b(?:for|as|to|in)\b|作为|进行|用于|[来做]"
_VALUE_SEPARATOR = r"\b(?:as|in|with|to|on|is|are|via)\b|设置?为|[为是]"
_NUMBER = r"\d+"
# A project normally uses one member of each group.
_ALTERNATIVES = (
    "npm pnpm yarn bun",
    "pip poetry uv pipenv",
    "postgresql mysql mariadb sqlite mongodb",
    "jest vitest mocha",
    "pytest unittest",
    "react vue angular svelte",
    "django flask fastapi",
    "webpack vite parcel",
    "maven gradle",
    "tabs spaces",
)


class Clause(NamedTuple):
    is_negated: bool
    terms: frozenset[str]
    # In "use PostgreSQL for storage", the terms of "PostgreSQL". The other `terms` are the purpose.
    choice_terms: frozenset[str]
    # In "store amounts as cents", the terms of "cents".
    value_terms: frozenset[str]

    @property
    def purpose_terms(self) -> frozenset[str]:
        return self.terms - self.choice_terms


def parse_clauses(text: str) -> list[Clause]:
    """Return the clauses at the start of `text`, without the reason that it gives."""
    text = unicodedata.normalize("NFKC", text[:_MAX_COMPARED_LENGTH]).casefold().replace("’", "'")
    text = re.sub(_REASON, "", text)
    text = re.sub(_REPLACEMENT, ", not ", text)
    text = re.sub(r"\bpostgres\b", "postgresql", text)
    clauses = map(_parse_clause, re.split(_CLAUSE_SEPARATOR, text))
    return [clause for clause in clauses if clause.terms]


def parse_rejected_name(name: str) -> list[Clause]:
    """Return the clause that a rejection of `name` implies."""
    terms = _extract_terms(name[:_MAX_COMPARED_LENGTH].casefold())
    return [Clause(True, terms, terms, frozenset())] if terms else []


def _parse_clause(text: str) -> Clause:
    choice_terms: frozenset[str] = frozenset()
    verb_match = re.search(_CHOICE_VERB, text)
    if verb_match:
        choice_terms = _extract_terms(re.split(_PURPOSE_SEPARATOR, text[verb_match.end() :])[0])
    _, *values = re.split(_VALUE_SEPARATOR, text)
    value_terms = _extract_terms(values[-1]) if values else frozenset()
    return Clause(bool(re.search(_NEGATION, text)), _extract_terms(text), choice_terms, value_terms)


def _extract_terms(text: str) -> frozenset[str]:
    text = re.sub(f"{_NEGATION}|{_CHOICE_VERB}|{_FILLER}", " ", text)
    # `tokenize_query` keeps stop words if there is no other word, so add one that is filtered out.
    return frozenset(term for term in tokenize_query(f"{text} 的") if not is_single_character(term))


def list_alternative_terms(terms: frozenset[str]) -> set[str]:
    """Return the terms that name a known alternative to one of `terms`."""
    alternative_terms: set[str] = set()
    for group in _ALTERNATIVES:
        group_terms = tokenize_query(group)
        if not terms.isdisjoint(group_terms):
            alternative_terms.update(group_terms)
    return alternative_terms - terms


def collect_terms(clauses: list[Clause]) -> frozenset[str]:
    return frozenset[str]().union(*(clause.terms for clause in clauses))


def compare_rules(first_clauses: list[Clause], second_clauses: list[Clause]) -> Relation | None:
    """Return None if the rules are unrelated."""
    for first_clause in first_clauses:
        if any(_is_contradiction(first_clause, second_clause) for second_clause in second_clauses):
            return "contradicting"
    if _compute_overlap(collect_terms(first_clauses), collect_terms(second_clauses)) >= _MIN_SIMILAR_OVERLAP:
        return "similar"
    return None


def negate_clauses(clauses: list[Clause]) -> list[Clause]:
    return [clause._replace(is_negated=not clause.is_negated) for clause in clauses]


def compute_statement_key(clauses: list[Clause]) -> frozenset[tuple[bool, frozenset[str]]]:
    """Return a value that is equal for rules that require and prohibit the same terms."""
    return frozenset((clause.is_negated, clause.terms) for clause in clauses)


def has_negation(clauses: list[Clause]) -> bool:
    return any(clause.is_negated for clause in clauses)


def changes_meaning(first_clauses: list[Clause], second_clauses: list[Clause]) -> bool:
    """Return whether one rule negates the other, or each has terms that the other lacks."""
    if has_negation(first_clauses) != has_negation(second_clauses):
        return True
    if compare_rules(first_clauses, second_clauses) == "contradicting":
        return True
    first_terms = collect_terms(first_clauses)
    second_terms = collect_terms(second_clauses)
    return not (first_terms <= second_terms or second_terms <= first_terms)


def _compute_overlap(first_terms: frozenset[str], second_terms: frozenset[str]) -> float:
    """Return the Jaccard index."""
    return len(first_terms & second_terms) / max(1, len(first_terms | second_terms))


def _is_contradiction(first: Clause, second: Clause) -> bool:
    if first.is_negated and second.is_negated:
        return False
    if first.is_negated:
        return _is_prohibited(second, first)
    if second.is_negated:
        return _is_prohibited(first, second)
    return _has_other_choice(first, second) or _has_other_value(first, second)


def _is_prohibited(clause: Clause, prohibition: Clause) -> bool:
    if _compute_overlap(clause.terms, prohibition.terms) >= _MIN_OPPOSITE_OVERLAP:
        return True
    if not prohibition.terms <= clause.terms:
        return False
    is_specific = len(prohibition.terms) >= _MIN_SUBJECT_TERM_COUNT or bool(prohibition.choice_terms)
    return is_specific or prohibition.terms <= clause.choice_terms


def _has_other_choice(first: Clause, second: Clause) -> bool:
    """Return whether the clauses choose different things for the same purpose."""
    if not first.choice_terms or not second.choice_terms:
        return False
    if first.choice_terms <= second.choice_terms or second.choice_terms <= first.choice_terms:
        return False
    if first.purpose_terms and first.purpose_terms == second.purpose_terms:
        return True
    is_same_purpose = first.purpose_terms <= second.purpose_terms or second.purpose_terms <= first.purpose_terms
    return is_same_purpose and not list_alternative_terms(first.choice_terms).isdisjoint(second.choice_terms)


def _has_other_value(first: Clause, second: Clause) -> bool:
    """Return whether the clauses differ only in a number, a known alternative or the value at their end."""
    first_only_terms = first.terms - second.terms
    second_only_terms = second.terms - first.terms
    shared_terms = first.terms & second.terms
    if not first_only_terms or not second_only_terms or not shared_terms:
        return False
    if second_only_terms <= list_alternative_terms(first_only_terms):
        return True
    if all(re.fullmatch(_NUMBER, term) for term in first_only_terms | second_only_terms):
        return True
    has_subject = len(shared_terms - first.value_terms) >= _MIN_SUBJECT_TERM_COUNT
    return has_subject and first_only_terms <= first.value_terms and second_only_terms <= second.value_terms
