"""Suggest rules from the reverted commits and the removed dependencies in recent history."""

from mindsave_git.capture.evidence import replace_source_rules
from mindsave_git.capture.removed_dependencies import find_removed_dependencies
from mindsave_git.capture.reverts import find_reverted_changes
from mindsave_git.git.log import is_partial_clone, list_commit_messages
lazy from mindsave_git.capture.compiler.project_facts import ProjectFacts
lazy from mindsave_git.entries.types import CaptureSource
lazy from mindsave_git.storage.transaction import Transaction

MAX_COMMIT_COUNT = 1000
MAX_SUGGESTIONS_PER_SOURCE = 15


def stage_history_suggestions(transaction: Transaction, project: ProjectFacts) -> list[str]:
    """Stage the most recent suggestions from the history of `HEAD` as advice, and return their ids."""
    repository = transaction.context.require_repository()
    commits = list_commit_messages(repository, MAX_COMMIT_COUNT)
    sources: list[CaptureSource] = ["commit"]
    suggestions = find_reverted_changes(commits)[:MAX_SUGGESTIONS_PER_SOURCE]
    if is_partial_clone(repository):
        transaction.context.notices.add(
            "skipped removed dependencies, because a partial clone would download each old manifest. "
            "Use a full clone to learn them."
        )
    else:
        sources.append("dependency")
        suggestions += find_removed_dependencies(repository, commits)[:MAX_SUGGESTIONS_PER_SOURCE]
    return replace_source_rules(transaction, project, sources, suggestions)
