"""Refuse a `code` check that ast-grep cannot run, or that would match everything or nothing."""

import re

from mindsave_git.errors import BadInput
from mindsave_git.matchers.checks.ast_grep.languages import (
    EXTENSIONS_BY_LANGUAGE,
    list_check_languages,
    resolve_language,
)
from mindsave_git.matchers.checks.ast_grep.patterns import add_context, normalize_pattern
from mindsave_git.matchers.checks.ast_grep.rules import (
    expand_rule_config,
    list_rule_objects,
    parse_rule_config,
    select_grammar,
)
from mindsave_git.matchers.checks.ast_grep.scanner import Scan, run_ast_grep
from mindsave_git.util.text import truncate_to_line
lazy from mindsave_git.entries.types import Check
lazy from mindsave_git.matchers.checks.ast_grep.rules import RuleConfig

_MAX_QUOTED_PATTERN_LENGTH = 120
_SYNTAX_ADVICE = (
    "Write one complete expression, statement or declaration, with $NAME for one node and $$$NAME for any number, "
    'as in `print($$$ARGS)`. For part of a statement, use a rule object such as {"kind": "NODE_KIND", "regex": "..."}, '
    "or a `text` check."
)


def validate_code_check(check: Check) -> None:
    _validate_languages(check.get("language", []))
    config = parse_rule_config(check)
    _validate_selectivity(config)
    for language in list_check_languages(check):
        _validate_rule(config, language)


def _validate_languages(names: list[str]) -> None:
    advice = f"Use one of {', '.join(EXTENSIONS_BY_LANGUAGE)}. For other files, use a `text` check with `paths`."
    if not names:
        raise BadInput(f"A `code` check requires `language`. {advice}")
    for name in names:
        if not resolve_language(name):
            raise BadInput(f"A `code` check does not support the language {name!r}. {advice}")


def _validate_selectivity(config: RuleConfig) -> None:
    rule = config["rule"]
    if not isinstance(rule, dict) or list(rule) != ["pattern"] or not isinstance(rule["pattern"], str):
        return
    pattern = rule["pattern"].strip()
    if "constraints" not in config and re.fullmatch(r"(?:\$++[A-Z0-9_]*+|\$\$\$\w++)?;?", pattern):
        raise BadInput(f"The `code` pattern {pattern!r} has no literal code, so it matches any node. {_SYNTAX_ADVICE}")
    if re.match(r"(?:rule|pattern|any|all):\s|kind: \w+_\w+", pattern):
        raise BadInput('`code` is a rule in a YAML string. Pass it as an object, such as {"kind": "catch_clause"}.')


def _validate_rule(config: RuleConfig, language: str) -> None:
    expanded_config = expand_rule_config(config, language)
    grammar = select_grammar(expanded_config, language)
    scan = Scan()
    rule_id = scan.add_rule(expanded_config, grammar)
    scan.add_source("", grammar)
    scan.run_rules()
    for rule in list_rule_objects(config):
        pattern = rule.get("pattern")
        if isinstance(pattern, str) and _has_syntax_error(pattern, language, grammar):
            quoted_pattern = truncate_to_line(pattern, _MAX_QUOTED_PATTERN_LENGTH)
            raise BadInput(f"The `code` pattern `{quoted_pattern}` does not parse as {language}. {_SYNTAX_ADVICE}")
    if rule_id in scan.errors_by_rule_id:
        error = scan.errors_by_rule_id[rule_id]
        raise BadInput(f"The `code` check is invalid for {language}: {error} {_SYNTAX_ADVICE}")


def _has_syntax_error(source: str, language: str, grammar: str) -> bool:
    if "\0" in source:
        return True
    pattern = add_context(normalize_pattern(source, language), language)
    arguments = ["run", "--stdin", "--debug-query=pattern", f"--lang={grammar}"]
    if isinstance(pattern, str):
        arguments.append(f"--pattern={pattern}")
    else:
        arguments += [f"--pattern={pattern['context']}", f"--selector={pattern['selector']}"]
    _, _, syntax_tree = run_ast_grep(arguments)
    return any(line.split()[:1] == ["ERROR"] for line in syntax_tree.splitlines())
