"""Keep the captured rules of a source equal to what its evidence supports."""

from typing import NamedTuple
lazy from collections.abc import Collection, Iterable, Sequence

from mindsave_git.capture.rules import stage_captured_rule
lazy from mindsave_git.capture.compiler.project_facts import ProjectFacts
lazy from mindsave_git.entries.types import Capture, CaptureSource
lazy from mindsave_git.storage.transaction import Transaction


class RuleEvidence(NamedTuple):
    text: str
    capture: Capture


def replace_source_rules(
    transaction: Transaction, project: ProjectFacts, sources: Sequence[CaptureSource], evidence: Iterable[RuleEvidence]
) -> list[str]:
    """Stage a rule for each distinct text in `evidence`, delete the other rules from `sources`, and return the ids."""
    captures_by_text: dict[str, Capture] = {}
    for text, capture in evidence:
        captures_by_text.setdefault(text, capture)
    results = [stage_captured_rule(transaction, project, text, capture) for text, capture in captures_by_text.items()]
    rule_ids = list(dict.fromkeys(filter(None, results)))
    delete_other_rules(transaction, sources, rule_ids)
    return rule_ids


def delete_other_rules(transaction: Transaction, sources: Sequence[CaptureSource], rule_ids: Collection[str]) -> None:
    """Delete the rules from `sources` that are not in `rule_ids`. A retired rule stays, to prevent relearning it."""
    for rule in transaction.stores.reader.list_captured_rules(sources):
        if rule["id"] not in rule_ids and not rule["retired"]:
            transaction.delete_entry("private", rule["id"])
