"""Run one rule on recent commits, to show what it would have reported."""

from mindsave_git.analysis.model import Message
from mindsave_git.analysis.patches import parse_diff
from mindsave_git.entries.results import CommitFinding, Replayed
from mindsave_git.errors import BadInput
from mindsave_git.git.messages import read_commit_message
from mindsave_git.git.worktree import list_recent_commits, read_commit_diff
from mindsave_git.guard.check import analyze_commit
from mindsave_git.guard.evaluate import find_rule_violations
from mindsave_git.matchers.action import ActionMatcher
from mindsave_git.records.lookup import find_entry
from mindsave_git.storage.store_set import StoreSet


def replay_rule(stores: StoreSet, reference: str, commit_limit: int) -> Replayed:
    """Check the last `commit_limit` commits of HEAD that are not merges. Nothing is recorded in the journal."""
    if commit_limit < 1:
        raise BadInput(f"the limit is {commit_limit}; it should be 1 or more.")
    repository = stores.context.require_repository()
    rule = find_entry(stores.reader, reference)
    if rule["kind"] != "failure" and (rule["kind"] != "constraint" or not rule["checks"]):
        raise BadInput(f"{rule['id']} is a {rule['kind']}, which the guard does not check unless it has checks.")
    commits = list_recent_commits(repository, commit_limit)
    findings: list[CommitFinding] = []
    for commit in commits:
        analysis = analyze_commit(stores, parse_diff(read_commit_diff(repository, commit)))
        analysis.messages.append(Message(read_commit_message(repository, commit), "the commit message"))
        for finding in find_rule_violations(stores, analysis, ActionMatcher(analysis), [rule]):
            findings.append({**finding, "commit": commit})
    return {"id": rule["id"], "commit_count": len(commits), "findings": findings}
