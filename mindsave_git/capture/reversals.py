"""Decide which earlier instructions a permission or a new instruction cancels."""

from mindsave_git.capture.compiler.compile import compile_instruction
from mindsave_git.matchers.subjects import list_check_subjects, mentions_subject, normalize_subject
from mindsave_git.records.rule_comparison import compute_statement_key, negate_clauses, parse_clauses
lazy from mindsave_git.capture.compiler.project_facts import ProjectFacts


def list_permitted_subjects(reversal: str, project: ProjectFacts) -> set[str]:
    """Return the subjects of the checks that a prohibition of `reversal` would have, and `reversal` itself."""
    checks = compile_instruction(f"Never use {reversal}", project)
    return {normalize_subject(reversal)}.union(*map(list_check_subjects, checks))


def are_opposite(first_text: str, first_subjects: set[str], second_text: str, second_subjects: set[str]) -> bool:
    """Return whether each text names what only the other forbids, as "npm, not pnpm" and "pnpm, not npm" do."""
    first_prefers_second = mentions_any_subject(first_text, second_subjects - first_subjects)
    return first_prefers_second and mentions_any_subject(second_text, first_subjects - second_subjects)


class Polarity:
    """The terms that a text requires and prohibits, parsed once for many comparisons."""

    def __init__(self, text: str) -> None:
        clauses = parse_clauses(text)
        self._key = compute_statement_key(clauses)
        self._negated_key = compute_statement_key(negate_clauses(clauses))

    def is_negation_of(self, other: Polarity) -> bool:
        """Return whether the texts differ only in their negation, as "always use X" and "never use X" do."""
        return bool(self._key) and self._negated_key == other._key


def mentions_any_subject(text: str, subjects: set[str]) -> bool:
    return any(mentions_subject(text, subject) for subject in subjects)
