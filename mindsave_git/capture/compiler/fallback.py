"""Compile an instruction for which the sentence grammar yields no check."""

import re

from mindsave_git.capture.compiler.local_evidence import (
    Clause,
    ForbiddenMention,
    Predicate,
    find_forbidden_mentions,
    split_local_clauses,
)
from mindsave_git.capture.compiler.messages import is_about_messages
from mindsave_git.capture.compiler.model import Prohibition
from mindsave_git.capture.compiler.operations import compile_operation_phrase
from mindsave_git.capture.compiler.preferred_forms import PreferredForms
from mindsave_git.capture.compiler.prohibitions import compile_prohibition
from mindsave_git.capture.compiler.scopes import list_leading_globs, list_location_globs, negate_globs, split_scope
lazy from mindsave_git.capture.compiler.project_facts import ProjectFacts
lazy from mindsave_git.entries.types import Check

# With more words of unknown meaning in the predicate, precision on labeled statements is below 85%.
_MAX_UNKNOWN_WORDS_BY_EVIDENCE = {"object": 0, "subject": 1, "topic": 0}
_OBJECT_PREFIX = r"^(?: (?:ever|get|want|you|to|be|supposed|meant|allowed|reason)\b)*"
_SUBJECT_SUFFIX = r"(?: (?:is|are|both|all|has|have))* ?$"
_FILE_VERBS = ("commit", "edit", "delete", "read", "create")
_USE_VERBS = ("", "use", "create", "install", "run")
_PERMISSION = r"\b(?:fine|ok|okay|except|exception|can|may)\b(?!')|可以|除了|除外|随意"
# No check can evaluate these conditions, and no local cue shows which mention they restrict.
_CONDITION = r"(?i)\b(?:if|when|while|until|unless(?! i\b)|before|without|async)\b|如果|之前|异步|[没未].*就"


def compile_from_local_evidence(text: str, project: ProjectFacts) -> list[Check]:
    """Return the checks for the mentions in `text` that the nearest cues forbid."""
    checks = []
    clauses = split_local_clauses(text)
    if any(re.search(_CONDITION, clause.prose) for clause in clauses):
        return []
    for forbidden_mention in find_forbidden_mentions(clauses):
        if _has_sufficient_evidence(forbidden_mention):
            checks += _compile_mention(forbidden_mention, clauses, text, project)
    return checks or _compile_negated_operations(clauses, text)


def _has_sufficient_evidence(forbidden_mention: ForbiddenMention) -> bool:
    predicate = forbidden_mention.predicate
    rule = (forbidden_mention.evidence, forbidden_mention.mention.kind)
    if rule == ("topic", "code"):
        return False
    max_word_count = _MAX_UNKNOWN_WORDS_BY_EVIDENCE[forbidden_mention.evidence]
    if rule == ("object", "builtin"):
        max_word_count += 1
    return not predicate.is_restricted and predicate.unknown_word_count <= max_word_count


def _compile_negated_operations(clauses: list[Clause], text: str) -> list[Check]:
    """Return the checks for an operation that has only a negation and filler words on its other side."""
    checks = []
    for clause in clauses:
        if not clause.negation:
            continue
        leading_prose = clause.prose[: clause.negation.start()]
        trailing_prose = clause.prose[clause.negation.end() :]
        predicate = Predicate(trailing_prose)
        if predicate.unknown_word_count or predicate.verb or predicate.is_restricted:
            phrase = re.sub(_OBJECT_PREFIX, "", clause.text[len(clause.prose) - len(trailing_prose) :].lower())
        else:
            phrase = re.sub(_SUBJECT_SUFFIX, "", clause.text[: len(leading_prose)].lower())
        checks += compile_operation_phrase(phrase.strip(), text)
    return checks


def _compile_mention(
    forbidden_mention: ForbiddenMention, clauses: list[Clause], text: str, project: ProjectFacts
) -> list[Check]:
    mention = forbidden_mention.mention
    verb = _select_verb(forbidden_mention)
    globs = _list_scope_globs(forbidden_mention, clauses)
    if not verb or globs is None:
        return []
    if mention.kind == "code" and is_about_messages(text):
        return []
    if mention.kind == "unknown":
        return [{"package": mention.text, "paths": globs} if globs else {"package": mention.text}]
    if mention.text.startswith("*.") and verb == "create":
        return [{"path": mention.text, "actions": ["create"]}]
    prohibition = Prohibition(f"{verb} {mention.text}", text)
    prohibition.paths = globs
    return compile_prohibition(prohibition, project, PreferredForms([], []))


def _select_verb(forbidden_mention: ForbiddenMention) -> str:
    """Return the verb of the prohibition, or "" if the verb in the instruction does not suit the mention's kind."""
    verb = forbidden_mention.predicate.verb
    kind = forbidden_mention.mention.kind
    if kind == "path":
        if not verb and forbidden_mention.evidence == "object" and forbidden_mention.mention.text.startswith("*."):
            return "create"
        return verb if verb in _FILE_VERBS else ""
    if verb not in _USE_VERBS:
        return ""
    if verb in ("install", "run"):
        return verb
    return "run" if kind == "command" else "use"


def _list_scope_globs(forbidden_mention: ForbiddenMention, clauses: list[Clause]) -> list[str] | None:
    """Return the globs to which the prohibition applies, or None if it has a location without globs."""
    clause = forbidden_mention.negated_clause
    mention = forbidden_mention.mention
    remaining_text, globs = split_scope(clause.text)
    if mention.kind == "path":
        return None if globs else []
    if forbidden_mention.mention_clause is not clause:
        topic_text, topic_globs = split_scope(forbidden_mention.mention_clause.text)
        remaining_text += f" {topic_text}"
        globs += topic_globs
    if re.search(r"\b(?:in|inside|under|outside) (?!this |here|there|the (?:repo|project))", remaining_text):
        return None
    if clause.negation:
        topic = clause.text[: clause.negation.start()]
        if forbidden_mention.evidence == "object":
            globs = globs or list_location_globs(topic)
        if not globs and re.search("[里中下]", topic) and not re.search("项目|代码|仓库|这里", topic):
            return None
    for other_clause in clauses:
        if other_clause is clause:
            continue
        if re.search(_PERMISSION, other_clause.prose) and not other_clause.negation:
            globs += negate_globs(list_location_globs(other_clause.text))
        elif not globs and clauses.index(other_clause) < clauses.index(clause):
            globs = _list_topic_globs(other_clause)
    return globs


def _list_topic_globs(clause: Clause) -> list[str]:
    """Return the location with which `clause` starts, as in "src/ runs in the browser"."""
    if clause.mentions and clause.mentions[0].kind == "path" and clause.mentions[0].start_index == 0:
        return list_location_globs(clause.mentions[0].text)
    return list_leading_globs(clause.text)
