"""Accept the entries of the branches that are merged into the remote trunk, so that no CI job is needed."""

from mindsave_git.entries.accepted import ENFORCEMENT_FIELDS, build_field_term
from mindsave_git.entries.types import Entry
from mindsave_git.git.objects import is_ancestor
from mindsave_git.git.refs import DETACHED_HEAD
from mindsave_git.git.repository import Repository
from mindsave_git.index.keys import PENDING_REVIEW_PREFIX
from mindsave_git.storage.config import get_memory_remote, get_trunk_branch
from mindsave_git.storage.store_set import StoreSet
from mindsave_git.util.clock import parse_epoch_seconds
lazy from mindsave_git.records.accept import accept_entries, list_pending_entries

_FIELDS_BY_TERM = {build_field_term(field): field for field in ENFORCEMENT_FIELDS["failure"]}
_FIELDS_BY_TERM |= {build_field_term(field): field for field in ENFORCEMENT_FIELDS["constraint"]}


def accept_merged_branches(stores: StoreSet) -> bool:
    """Return whether an entry was accepted. Without a pending review, this runs no git command."""
    index = stores.get_store("project").get_index()
    pending_branches = index.count_by_key_suffix(PENDING_REVIEW_PREFIX) if index else {}
    if not pending_branches:
        return False
    repository = stores.context.require_repository()
    remote_prefix = f"refs/remotes/{get_memory_remote(repository) or 'origin'}/"
    trunk_ref = remote_prefix + get_trunk_branch(repository)
    merged_refs = _list_merged_refs(repository, trunk_ref)
    has_accepted = False
    for branch in sorted(pending_branches.keys() - {DETACHED_HEAD}):
        branch_refs = [ref for ref in (remote_prefix + branch, f"refs/heads/{branch}") if repository.refs.read_ref(ref)]
        if not branch_refs or trunk_ref in branch_refs or not merged_refs.issuperset(branch_refs):
            continue
        merge_seconds = _find_merge_time(repository, branch_refs[0], trunk_ref)
        if merge_seconds is None:
            merge_seconds = _find_fast_forward_time(repository, branch, trunk_ref)
        # A change that was made on the branch after the merge was not reviewed with it.
        entries = list_pending_entries(stores, branch)
        entries = [entry for entry in entries if _get_change_time(entry, branch) <= merge_seconds]
        if entries:
            _accept_without_authority_check(stores, entries, branch)
            has_accepted = True
    return has_accepted


def _list_merged_refs(repository: Repository, trunk_ref: str) -> set[str]:
    output = repository.git.query(
        "for-each-ref", "--format=%(refname)", f"--merged={trunk_ref}", "refs/heads", "refs/remotes"
    )
    return set(output.splitlines())


def _find_merge_time(repository: Repository, branch_ref: str, trunk_ref: str) -> int | None:
    """Return the time of the commit that merged `branch_ref`, or None if its tip is a commit of the trunk itself."""
    tip = repository.refs.read_ref(branch_ref)
    revision_range = f"{branch_ref}..{trunk_ref}"
    output = repository.git.query("rev-list", "--first-parent", "--timestamp", "--parents", revision_range)
    if not output:
        return None
    descendants = set(repository.git.query("rev-list", "--ancestry-path", revision_range).split())
    for line in reversed(output.splitlines()):
        timestamp, commit, *parents = line.split()
        if commit in descendants:
            return None if parents[0] == tip else int(timestamp)
    return None


def _find_fast_forward_time(repository: Repository, branch: str, trunk_ref: str) -> int:
    """Return when `trunk_ref` received the latest commit that this clone made on `branch`, or 0 if there is none.

    Only the reflog distinguishes a fast-forwarded branch from one that never had a commit of its own.
    """
    branch_log = _read_reflog(repository, f"refs/heads/{branch}")
    if not any(subject.startswith("commit") for _, _, subject in branch_log):
        return 0
    # A finished rebase replaces the commits of the branch.
    own_commits = [commit for commit, _, subject in branch_log if subject.startswith("commit") or "(finish)" in subject]
    merge_seconds = 0
    for trunk_commit, update_seconds, _ in _read_reflog(repository, trunk_ref):
        if not is_ancestor(repository, own_commits[0], trunk_commit):
            break
        merge_seconds = update_seconds
    return merge_seconds


def _read_reflog(repository: Repository, ref: str) -> list[tuple[str, int, str]]:
    """Return the commit, epoch seconds and subject of each update of `ref`, newest first."""
    options = ("--walk-reflogs", "--no-show-signature", "--date=unix", "--format=%H %gd %gs")
    updates = []
    for line in repository.git.query("log", *options, ref, "--").splitlines():
        commit, selector, *subject = line.split(" ", 2)
        updates.append((commit, int(selector.rpartition("{")[2].rstrip("}")), "".join(subject)))
    return updates


def _get_change_time(entry: Entry, branch: str) -> int:
    """Return the epoch seconds of the latest change to `entry` that awaits the review of `branch`."""
    fields = []
    for review in entry["pending"]:
        if review["branch"] != branch:
            continue
        if review["term"]:
            fields.append(_FIELDS_BY_TERM.get(review["term"], "match"))
        else:
            fields += _FIELDS_BY_TERM.values()
    timestamps = [entry["edited"].get(field, entry["created"]) for field in fields]
    return int(parse_epoch_seconds(max(timestamps)))


def _accept_without_authority_check(stores: StoreSet, entries: list[Entry], branch: str) -> None:
    """The merge accepted the branch, even if an agent requested the sync that detects it."""
    context = stores.context
    is_agent_request = context.is_agent_request
    context.is_agent_request = False
    try:
        accept_entries(stores, entries, branch, base_branch=None)
    finally:
        context.is_agent_request = is_agent_request
