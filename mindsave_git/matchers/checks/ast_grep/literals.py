"""Derive the literal text that a rule requires, so that most edits need no parser."""

import re

from mindsave_git.matchers.checks.ast_grep.patterns import normalize_pattern
from mindsave_git.matchers.checks.ast_grep.regex_literals import find_required_word
from mindsave_git.matchers.checks.ast_grep.rules import MAX_RULE_DEPTH, RELATIONAL_KEYS, list_rule_objects
lazy from mindsave_git.matchers.checks.ast_grep.rules import RuleConfig

# Literals of which every match requires at least one.
type Clause = list[str]

# A metavariable, or in the group a dotted name or an operator.
_PATTERN_TOKEN = r"\$++[A-Z0-9_]*+|(\w++(?:\.\w++)*+|[=!]==?|&&|\|\||\?\?)"
_CLAUSE_BY_KIND = {
    "as_expression": [" as"],
    "assert_statement": ["assert"],
    "await_expression": ["await"],
    "catch_clause": ["catch"],
    "class_declaration": ["class", "interface", "struct", "enum", "extension", "actor"],
    "class_definition": ["class"],
    "debugger_statement": ["debugger"],
    "enum_declaration": ["enum"],
    "except_clause": ["except"],
    "export_statement": ["export"],
    "for_in_statement": ["for"],
    "global_statement": ["global"],
    "goto_statement": ["goto"],
    "import_from_statement": ["import"],
    "import_statement": ["import"],
    "interface_declaration": ["interface"],
    "lambda": ["lambda", "->"],
    "non_null_expression": ["!"],
    "switch_statement": ["switch"],
    "ternary_expression": ["?"],
    "throw_statement": ["throw"],
    "try_statement": ["try"],
    "unsafe_block": ["unsafe"],
}


def list_required_clauses(rule: object, language: str, depth: int = 0) -> list[Clause]:
    """Return clauses that every file with a match of `rule` satisfies. The list is empty if none is known."""
    if not isinstance(rule, dict) or depth > MAX_RULE_DEPTH:
        return []
    clauses = []
    if isinstance(rule.get("pattern"), str):
        clauses += _list_pattern_clauses(rule["pattern"], language)
    if isinstance(rule.get("regex"), str):
        clauses.append(_parse_regex_alternatives(rule["regex"]) or find_required_word(rule["regex"]).split())
    if isinstance(rule.get("kind"), str):
        clauses.append(_CLAUSE_BY_KIND.get(rule["kind"], []))
    conjuncts = [rule.get(key) for key in RELATIONAL_KEYS]
    if isinstance(rule.get("all"), list):
        conjuncts += rule["all"]
    for conjunct in conjuncts:
        clauses += list_required_clauses(conjunct, language, depth + 1)
    if isinstance(rule.get("any"), list):
        clauses.append(_merge_alternatives(rule["any"], language, depth + 1))
    return [clause for clause in clauses if clause]


def _list_pattern_clauses(pattern: str, language: str) -> list[Clause]:
    tokens = re.findall(_PATTERN_TOKEN, normalize_pattern(pattern, language))
    # A dotted name may be split across lines, so only its longest component is required.
    literals = [max(token.split("."), key=len) for token in tokens if token]
    names = [literal for literal in literals if literal[0].isalnum()]
    return [[literal] for literal in names or literals]


def _merge_alternatives(rules: list[object], language: str, depth: int) -> Clause:
    merged_clause = []
    for rule in rules:
        clauses = list_required_clauses(rule, language, depth)
        if not clauses:
            return []
        for clause in clauses:
            merged_clause += clause
    return merged_clause


def _parse_regex_alternatives(regex: str) -> Clause:
    """Return the words of a regular expression such as `^(get|post)$`, or nothing for any other form."""
    body = regex.removeprefix("^").removesuffix("$")
    if body.startswith("(") and body.endswith(")"):
        body = body[1:-1].removeprefix("?:")
    words = body.split("|")
    return words if all(word.isidentifier() for word in words) else []


def depends_on_context(config: RuleConfig) -> bool:
    """Return whether an edit can create a match without adding a complete word of the rule, as by emptying a block."""
    for rule in list_rule_objects(config):
        if any(key in rule for key in (*RELATIONAL_KEYS, "regex", "not", "matches")):
            return True
        pattern = str(rule.get("pattern", "")).strip()
        if pattern.endswith("}") or "\n" in pattern or pattern.startswith(("except", "def ", "async def ", "class ")):
            return True
    return False
