"""Build the ast-grep configuration of a `code` check."""

import json
lazy from typing import Any

from mindsave_git.matchers.checks.ast_grep.variants import list_variants
lazy from mindsave_git.entries.types import Check

# An ast-grep rule object. A stored one may contain any JSON value.
type RuleObject = dict[str, Any]
# A `rule`, with optional `constraints` and `utils`.
type RuleConfig = dict[str, Any]

MAX_RULE_DEPTH = 32
RELATIONAL_KEYS = ("has", "inside", "follows", "precedes")

_NAMED_RULE_KEYS = ("constraints", "utils")
_NESTED_RULE_KEYS = (*RELATIONAL_KEYS, "all", "any", "not", "stopBy")
_JSON_RULE_PREFIXES = tuple(f'{{"{key}"' for key in ("rule", "pattern", "kind", "all", "any"))


def parse_rule_config(check: Check) -> RuleConfig:
    """Return the configuration for a pattern, a rule object or a full configuration. Drop keys such as `fix`."""
    code = check["code"]
    if isinstance(code, str):
        code = _parse_code_string(code)
    config = {key: code[key] for key in _NAMED_RULE_KEYS if key in code}
    if "rule" in code:
        config["rule"] = code["rule"]
    else:
        config["rule"] = {key: value for key, value in code.items() if key not in _NAMED_RULE_KEYS}
    return config


def _parse_code_string(code: str) -> RuleObject:
    if "".join(code.split()).startswith(_JSON_RULE_PREFIXES):
        try:
            return dict(json.loads(code))
        except ValueError, RecursionError:
            pass
    return {"pattern": code}


def list_rule_objects(config: RuleConfig) -> list[RuleObject]:
    """Return every rule object in `config`, at any depth."""
    pending_values = [config["rule"]]
    for key in _NAMED_RULE_KEYS:
        if isinstance(config.get(key), dict):
            pending_values += config[key].values()
    rules = []
    while pending_values:
        value = pending_values.pop()
        if isinstance(value, list):
            pending_values += value
        elif isinstance(value, dict):
            rules.append(value)
            pending_values += [value[key] for key in _NESTED_RULE_KEYS if key in value]
    return rules


def expand_rule_config(config: RuleConfig, language: str) -> RuleConfig:
    """Return a copy of `config` in which each pattern string is replaced by its variants."""
    constraints = config.get("constraints")
    variables = [f"${name}" for name in constraints] if isinstance(constraints, dict) else []
    expanded_config = {"rule": _expand_rule(config["rule"], language, variables, depth=0)}
    for key in _NAMED_RULE_KEYS:
        if isinstance(config.get(key), dict):
            expanded_config[key] = {
                name: _expand_rule(rule, language, variables, depth=0) for name, rule in config[key].items()
            }
    return expanded_config


def _expand_rule(rule: object, language: str, constrained_variables: list[str], depth: int) -> object:
    if depth > MAX_RULE_DEPTH:
        return {}
    if isinstance(rule, list):
        return [_expand_rule(item, language, constrained_variables, depth + 1) for item in rule]
    if not isinstance(rule, dict):
        return rule
    expanded_rule = dict(rule)
    for key in _NESTED_RULE_KEYS:
        if key in rule:
            expanded_rule[key] = _expand_rule(rule[key], language, constrained_variables, depth + 1)
    conjuncts = expanded_rule.get("all", [])
    if isinstance(rule.get("pattern"), str) and isinstance(conjuncts, list):
        variants = list_variants(expanded_rule.pop("pattern"), language)
        for variable in constrained_variables:
            # A variant without the metavariable would match regardless of its constraint.
            if variable in str(variants[0]):
                variants = [variant for variant in variants if variable in str(variant)]
        expanded_rule["all"] = [{"any": variants}, *conjuncts]
    return expanded_rule


def select_grammar(expanded_config: RuleConfig, language: str, extension: str = "") -> str:
    """Return `language`, or `tsx` for a TSX file and for a rule with JSX, which the TypeScript grammar rejects."""
    if language != "typescript":
        return language
    if extension == "tsx" or any(map(_has_jsx, list_rule_objects(expanded_config))):
        return "tsx"
    return language


def _has_jsx(rule: RuleObject) -> bool:
    source = f"{rule.get('kind')} {rule.get('pattern')}"
    return "jsx_" in source or "</" in source or "/>" in source
