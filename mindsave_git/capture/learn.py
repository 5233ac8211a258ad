"""`learn`: capture the rules that a project already has, in one transaction."""

lazy from collections.abc import Iterable

from mindsave_git.capture.compiler.project_facts import ProjectFacts
from mindsave_git.capture.rule_file_state import RuleFileState
from mindsave_git.capture.rule_files import RuleFileUpdate
from mindsave_git.errors import BadInput
lazy from mindsave_git.capture.adrs import stage_adr_suggestions
lazy from mindsave_git.capture.git_history import stage_history_suggestions
lazy from mindsave_git.capture.transcripts import stage_transcript_rules
lazy from mindsave_git.entries.captured import SUGGESTION_SOURCES, is_captured, is_provisional
lazy from mindsave_git.entries.results import Learned
lazy from mindsave_git.storage.store_set import StoreSet
lazy from mindsave_git.storage.transaction import Transaction


def learn_project(stores: StoreSet, *, transcripts: bool, dry_run: bool) -> Learned:
    """Learn from the rule files, the git history and the ADRs. With `transcripts`, also from the clients' records."""
    update = _read_rule_files(stores)
    transaction = Transaction(stores)
    project = ProjectFacts(stores.context)
    rule_ids = update.stage_changes(transaction, project, is_automatic=False)
    rule_ids += stage_history_suggestions(transaction, project)
    rule_ids += stage_adr_suggestions(transaction, project)
    if transcripts:
        rule_ids += stage_transcript_rules(transaction, project)
    return _finish_update(transaction, update, rule_ids, dry_run)


def learn_rule_files(stores: StoreSet, signatures: dict[str, str] | None = None) -> Learned:
    """Learn from the rule files in `signatures`, or from all of them. A purged rule is not learned again."""
    update = _read_rule_files(stores, signatures)
    if not update.has_rules:
        update.write_state()
        return _create_empty_result()
    transaction = Transaction(stores)
    rule_ids = update.stage_changes(transaction, ProjectFacts(stores.context), is_automatic=True)
    return _finish_update(transaction, update, rule_ids, dry_run=False)


def _read_rule_files(stores: StoreSet, signatures: dict[str, str] | None = None) -> RuleFileUpdate:
    repository = stores.context.require_repository()
    if not repository.root:
        raise BadInput("this repository has no working tree. Run `learn` in a clone or a worktree.")
    state = RuleFileState(repository)
    if signatures is None:
        signatures = state.read_signatures(search_project=True)
    return RuleFileUpdate(stores, state, signatures)


def _finish_update(transaction: Transaction, update: RuleFileUpdate, rule_ids: Iterable[str], dry_run: bool) -> Learned:
    result = _create_empty_result()
    result["dry_run"] = dry_run
    result["changed"] = len(transaction.list_staged_changes())
    result["removed"] = [rule for rule in update.removed_rules if not transaction.get_copy("private", rule["id"])]
    for rule_id in dict.fromkeys(filter(None, rule_ids)):
        rule = transaction.get_merged_entry(rule_id)
        if rule["kind"] != "constraint" or not is_captured(rule):
            continue
        if rule["captured"]["source"] in SUGGESTION_SOURCES:
            result["suggestions"].append(rule)
        elif is_provisional(rule):
            result["provisional"].append(rule)
        else:
            result["advice"].append(rule)
    if not dry_run:
        transaction.commit()
        update.write_state()
    return result


def _create_empty_result() -> Learned:
    return {"provisional": [], "advice": [], "suggestions": [], "removed": [], "changed": 0, "dry_run": False}
