"""Name the current rules that a new decision or constraint resembles or contradicts."""

import shlex
from itertools import pairwise

from mindsave_git.entries.captured import is_captured
from mindsave_git.entries.kinds import get_entry_name
from mindsave_git.entries.types import Entry
from mindsave_git.index import keys
from mindsave_git.records.rule_comparison import (
    Clause,
    Relation,
    collect_terms,
    compare_rules,
    list_alternative_terms,
    parse_clauses,
    parse_rejected_name,
)
from mindsave_git.storage.authority import is_blocking_rule
from mindsave_git.storage.context import Context
from mindsave_git.storage.reader import EntryReader
from mindsave_git.storage.review import get_applicable_version
from mindsave_git.storage.transaction import Transaction
from mindsave_git.util.text import truncate_to_line

# A request with more new rules is a bulk write, and is not compared.
MAX_NEW_RULE_COUNT = 20

_MAX_NOTICES_PER_RULE = 2
_MAX_QUERY_TERM_COUNT = 12
_MAX_ROWS_PER_QUERY = 8
_MAX_QUOTED_LENGTH = 80
_MAX_COMMAND_TEXT_LENGTH = 160


def list_new_rules(transaction: Transaction) -> list[Entry]:
    """Return the decisions and constraints that `transaction` creates. Call this before it is committed."""
    changes = transaction.list_staged_changes()
    entry_ids = [change.entry["id"] for change in changes if change.entry["kind"] in ("constraint", "decision")]
    if not entry_ids:
        return []
    stored_ids = {entry["id"] for entry in transaction.stores.reader.get_entries(entry_ids)}
    new_ids = [entry_id for entry_id in dict.fromkeys(entry_ids) if entry_id not in stored_ids]
    if len(new_ids) > MAX_NEW_RULE_COUNT:
        return []
    return [transaction.get_merged_entry(entry_id) for entry_id in new_ids]


def report_similar_rules(reader: EntryReader, new_rules: list[Entry]) -> None:
    """Add a notice for each earlier rule that is related to one of `new_rules`, contradictions first."""
    new_ids = {rule["id"] for rule in new_rules}
    for new_rule in new_rules:
        if is_captured(new_rule):
            continue
        clauses = _parse_rule(new_rule)
        matches: list[tuple[Relation, Entry]] = []
        for candidate in _find_candidates(reader, clauses):
            if candidate["id"] in new_ids or _have_different_paths(new_rule, candidate):
                continue
            relation = compare_rules(clauses, _parse_rule(candidate))
            if relation:
                matches.append((relation, candidate))
        matches.sort(key=lambda match: match[0] != "contradicting")
        for relation, old_rule in matches[:_MAX_NOTICES_PER_RULE]:
            reader.context.notices.add(_format_notice(reader.context, new_rule, relation, old_rule), "similar_rule")


def _parse_rule(rule: Entry) -> list[Clause]:
    if rule["kind"] == "failure":
        return parse_rejected_name(rule["name"])
    return parse_clauses(get_entry_name(rule))


def _have_different_paths(first_rule: Entry, second_rule: Entry) -> bool:
    if not first_rule["paths"] or not second_rule["paths"]:
        return False
    return set(first_rule["paths"]).isdisjoint(second_rule["paths"])


def _find_candidates(reader: EntryReader, clauses: list[Clause]) -> list[Entry]:
    """Return current rules that share terms with `clauses`. Their number does not depend on the size of a store."""
    all_terms = collect_terms(clauses)
    terms = sorted(all_terms)[:_MAX_QUERY_TERM_COUNT]
    if not terms:
        return []
    queries = [terms, *map(list, pairwise(terms))]
    queries += [[term] for term in (*terms, *sorted(list_alternative_terms(all_terms)))]
    rule_filter = keys.build_partition_filter(keys.ANY_RULE)
    entry_ids = []
    for index in reader.get_indexes().values():
        row_ids: set[int] = set()
        for query in queries:
            row_ids.update(index.find_rows_with_tokens([*query, rule_filter], _MAX_ROWS_PER_QUERY))
        entry_ids += [entry["id"] for entry in index.get_by_row_ids(sorted(row_ids)).values()]
    entries = [get_applicable_version(reader.context, entry) for entry in reader.get_entries(entry_ids)]
    return [entry for entry in entries if not (entry["retired"] or entry["archived"] or is_captured(entry))]


def _format_notice(context: Context, new_rule: Entry, relation: Relation, old_rule: Entry) -> str:
    predicate = "may conflict with" if relation == "contradicting" else "is similar to"
    noun = "rejection" if old_rule["kind"] == "failure" else old_rule["kind"]
    old_text = truncate_to_line(get_entry_name(old_rule), _MAX_QUOTED_LENGTH)
    finding = f'the new {new_rule["kind"]} {predicate} the {noun} "{old_text}". Both are current.'
    command = _format_replacement_command(new_rule, old_rule)
    if not context.is_agent_request:
        return f"{finding} To replace the earlier one: {command}"
    if is_blocking_rule(old_rule):
        return f"{finding} Only the user can replace the earlier one: {command}"
    tool_call = f"memory_update with id={old_rule['id']} and retired=true"
    return f"{finding} To replace the earlier one, call {tool_call}, or run: {command}"


def _format_replacement_command(new_rule: Entry, old_rule: Entry) -> str:
    """Name the scopes of `new_rule`, because `--replaces` would otherwise copy it to the scopes of `old_rule`."""
    text = get_entry_name(new_rule)
    if len(text) > _MAX_COMMAND_TEXT_LENGTH or not text.isprintable() or text.startswith("-"):
        return f"git mindsave forget {old_rule['id']}"
    command = f"git mindsave remember {shlex.quote(text)} --kind {new_rule['kind']} --replaces {old_rule['id']}"
    if new_rule["scopes"] == old_rule["scopes"] == ["project"]:
        return command
    return command + "".join(f" --scope {scope}" for scope in new_rule["scopes"])
