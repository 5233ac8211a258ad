"""The `code` check: an ast-grep pattern or rule that new code must not match."""

from functools import cached_property
lazy from collections.abc import Iterator

from mindsave_git.matchers.action_keys import build_word_key
from mindsave_git.matchers.checks.ast_grep.languages import EXTENSIONS_BY_LANGUAGE, extract_source, list_check_languages
from mindsave_git.matchers.checks.ast_grep.literals import depends_on_context, list_required_clauses
from mindsave_git.matchers.checks.ast_grep.rules import expand_rule_config, parse_rule_config, select_grammar
from mindsave_git.matchers.checks.occurrences import (
    LineDiff,
    Occurrence,
    OccurrenceDiff,
    list_text_edits,
    locate_new_occurrences,
)
from mindsave_git.matchers.model import RuleMatch
from mindsave_git.matchers.terms import tokenize_text
lazy from mindsave_git.entries.types import Check
lazy from mindsave_git.matchers.checks.ast_grep.rules import RuleConfig
lazy from mindsave_git.matchers.checks.ast_grep.scanner import Scan, ScanError
lazy from mindsave_git.matchers.checks.ast_grep.validation import validate_code_check
lazy from mindsave_git.matchers.model import CheckedAction

_CONTEXT_LINE_COUNT = 30
_MAX_CODE_LENGTH = 20_000
_GENERATED_SUFFIXES = (".min.js", ".min.css", "-lock.json", "-lock.yaml")


class _LanguageRule:
    """A `code` check for one of its languages."""

    def __init__(self, check: Check, language: str) -> None:
        self.language = language
        self.config = parse_rule_config(check)
        self.clauses = list_required_clauses(self.config["rule"], language)
        self.literals: set[str] = set().union(*self.clauses)
        self.depends_on_context = depends_on_context(self.config)

    @cached_property
    def expanded_config(self) -> RuleConfig:
        return expand_rule_config(self.config, self.language)

    def has_required_literals(self, text: str) -> bool:
        return bool(text) and all(any(literal in text for literal in clause) for clause in self.clauses)

    def can_gain_match(self, diff: LineDiff) -> bool:
        if not self.has_required_literals(diff.edit.new_text):
            return False
        if not self.literals:
            return True
        changed_text = diff.get_changed_region(_CONTEXT_LINE_COUNT) if self.depends_on_context else diff.added_text
        return any(literal in changed_text for literal in self.literals)


class _ScanTarget:
    """One edit to which one rule is applied. A text that cannot match is not parsed, and has the file name ""."""

    def __init__(self, scan: Scan, rule: _LanguageRule, diff: LineDiff) -> None:
        extension = _get_extension(diff.edit.path)
        config = rule.expanded_config
        grammar = select_grammar(config, rule.language, extension)
        self.diff = diff
        self.rule_id = scan.add_rule(config, grammar)
        self.old_file_name = ""
        self.new_file_name = ""
        if rule.has_required_literals(diff.edit.old_text):
            self.old_file_name = scan.add_source(extract_source(diff.edit.old_text, extension), grammar)
        if rule.has_required_literals(diff.edit.new_text):
            self.new_file_name = scan.add_source(extract_source(diff.edit.new_text, extension), grammar)

    def compare_matches(self, scan: Scan) -> OccurrenceDiff:
        old_occurrences = self._list_occurrences(scan, self.old_file_name, self.diff.old_lines)
        new_occurrences = self._list_occurrences(scan, self.new_file_name, self.diff.new_lines)
        return OccurrenceDiff(self.diff, old_occurrences, new_occurrences)

    def _list_occurrences(self, scan: Scan, file_name: str, lines: list[str]) -> list[Occurrence]:
        line_ranges = scan.get_matches(self.rule_id, file_name)
        occurrences = {(first, last): Occurrence(first, lines[first - 1 : last]) for first, last in set(line_ranges)}
        return [occurrences[line_range] for line_range in line_ranges]


def list_keys(check: Check) -> set[str]:
    """Return a word of each literal, or the file extensions if a match needs no added word."""
    tokens: set[str] = set()
    for language in list_check_languages(check):
        rule = _LanguageRule(check, language)
        literal_tokens = {max(sorted(tokenize_text(literal)), key=len, default="") for literal in rule.literals}
        if rule.depends_on_context or not literal_tokens or "" in literal_tokens:
            tokens.update(EXTENSIONS_BY_LANGUAGE[language])
        else:
            tokens.update(literal_tokens)
    return set(map(build_word_key, tokens))


def find_matches(checks: list[Check], action: CheckedAction) -> Iterator[RuleMatch]:
    edits = list_text_edits(action.analysis)
    diffs = [LineDiff(edit) for edit in edits if not edit.path.endswith(_GENERATED_SUFFIXES)]
    candidates = []
    for check in checks:
        if len(str(check["code"])) > _MAX_CODE_LENGTH:
            action.report_skipped(f"a code check is longer than {_MAX_CODE_LENGTH} characters")
            continue
        rule_diffs = _select_diffs(check, diffs)
        if any(rule.can_gain_match(diff) for rule, diff in rule_diffs):
            candidates.append((check, rule_diffs))
    if not candidates:
        return
    scan = Scan()
    targets_by_candidate = []
    for _, rule_diffs in candidates:
        targets_by_candidate.append([_ScanTarget(scan, rule, diff) for rule, diff in rule_diffs])
    try:
        scan.run_rules()
    except ScanError as error:
        action.report_skipped(f"code checks did not run, because {error}")
        return
    for error_message in dict.fromkeys(scan.errors_by_rule_id.values()):
        action.report_skipped(f"a code check is invalid: {error_message}")
    for (check, _), targets in zip(candidates, targets_by_candidate, strict=True):
        for location in locate_new_occurrences([target.compare_matches(scan) for target in targets]):
            yield RuleMatch(location, check=check, evidence=f"adds `{location.excerpt}`")


def _select_diffs(check: Check, diffs: list[LineDiff]) -> list[tuple[_LanguageRule, LineDiff]]:
    """Return the edits that can have a match before or after, each with the rule for its language."""
    rules: dict[str, _LanguageRule] = {}
    languages = list_check_languages(check)
    rule_diffs = []
    for diff in diffs:
        language = _select_language(diff, languages)
        if not language:
            continue
        if language not in rules:
            rules[language] = _LanguageRule(check, language)
        rule = rules[language]
        if rule.has_required_literals(diff.edit.new_text) or rule.has_required_literals(diff.edit.old_text):
            rule_diffs.append((rule, diff))
    return rule_diffs


def _select_language(diff: LineDiff, languages: list[str]) -> str:
    """Return the one of `languages` that parses the file, or "". TypeScript precedes JavaScript, as its superset."""
    extension = _get_extension(diff.edit.path)
    for language in sorted(languages, reverse=True):
        if extension in EXTENSIONS_BY_LANGUAGE[language]:
            return language
    return ""


def _get_extension(path: str) -> str:
    _, separator, extension = path.rpartition(".")
    return extension.lower() if separator else ""


def validate_check(check: Check) -> None:
    validate_code_check(check)
