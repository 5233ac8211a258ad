"""Read the commits of memory: `log`, `diff` and `show --at`."""

import re

from mindsave_git.entries.changes import describe_change, get_latest_version
from mindsave_git.entries.ids import MANIFEST_PATH, build_entry_path
from mindsave_git.entries.kinds import KINDS
from mindsave_git.entries.merge import add_scopes, merge_entry
from mindsave_git.entries.results import Change, LogItem
from mindsave_git.entries.types import Entry, Scope
from mindsave_git.errors import BadInput, GitFailed
from mindsave_git.git.objects import (
    Commit,
    FileChange,
    find_blob,
    list_changed_files,
    list_changed_files_by_commit,
    list_commits,
    resolve_commit,
)
from mindsave_git.git.refs import MEMORY_REF
from mindsave_git.git.worktree import split_revision_range
from mindsave_git.index.keys import build_snapshot_branch_key
from mindsave_git.records.lookup import find_entry
from mindsave_git.storage.store import Store
from mindsave_git.storage.store_set import StoreSet
from mindsave_git.util.clock import format_epoch_seconds
from mindsave_git.util.text import normalize_for_comparison, truncate_to_line
lazy from mindsave_git.storage.branch_commits import list_branch_commits
lazy from mindsave_git.storage.entry_files import read_entries, read_valid_entries
lazy from mindsave_git.storage.indexed_blobs import read_indexed_entries

# An entry before and after a change. None means that it did not exist.
type VersionPair = tuple[Entry | None, Entry | None]

_KIND_DISPLAY_ORDER = ("failure", "constraint", "decision", "note", "lesson", "task", "snapshot")
# `HEAD`, `@` or nothing, before a suffix such as `~2`.
_HEAD_PREFIX = r"^(HEAD|@)?(?=[~^]|$|@\{)"


def list_log_items(stores: StoreSet, reference: str | None, scope: Scope | None, limit: int) -> list[LogItem]:
    """Return the commits of all entries, or of the one that `reference` names, newest first."""
    paths = []
    if reference:
        _, path = find_entry_in_history(stores, reference, scope)
        paths.append(path)
    items = []
    for store in _list_nonempty_stores(stores, scope):
        try:
            commits = list_commits(store.repository, f"--max-count={limit}", "--full-history", MEMORY_REF, "--", *paths)
        except GitFailed:
            if scope or store.scope == "project":
                raise
            stores.context.notices.add(
                f"the history of {store.scope} memory cannot be read. See `git mindsave doctor`."
            )
            continue
        items += [_create_log_item(store.scope, commit) for commit in commits]
    items.sort(key=lambda item: item["time"], reverse=True)
    return items[:limit]


def _create_log_item(scope: Scope, commit: Commit) -> LogItem:
    return LogItem(
        commit=commit.oid,
        scope=scope,
        author=commit.author,
        time=format_epoch_seconds(commit.epoch_seconds),
        subject=commit.subject,
        branch=commit.trailers.get("Branch", ""),
        agent=commit.trailers.get("Agent", ""),
    )


def diff_revisions(stores: StoreSet, revision_range: str | None, scope: Scope | None) -> list[Change]:
    """Return the changes in `A..B`, or since `A`. Without a `revision_range`, return those of the latest commit."""
    if revision_range:
        start, end = split_revision_range(revision_range)
        store, start_commit = resolve_memory_revision(stores, start, scope)
        _, end_commit = resolve_memory_revision(stores, end, store.scope)
        file_changes = list_changed_files(store.repository, start_commit, end_commit)
    elif _list_nonempty_stores(stores, scope):
        store, commit = resolve_memory_revision(stores, "HEAD", scope)
        file_changes = list_commit_changes(store, commit)
    else:
        return []
    return _describe_versions(read_version_pairs(store, file_changes))


def diff_branch(stores: StoreSet, branch: str) -> list[Change]:
    """Select commits by their `Branch` trailer, so that a rebase or squash of the code makes no difference."""
    store = stores.get_store("project")
    commits_by_oid = {commit.oid: commit for commit in list_branch_commits(store, branch)}
    file_changes = []
    commits_by_path: dict[str, list[Commit]] = {}
    for commit_oid, commit_changes in list_changed_files_by_commit(store.repository, list(commits_by_oid)).items():
        file_changes += commit_changes
        for file_change in commit_changes:
            commits_by_path.setdefault(file_change.path, []).append(commits_by_oid[commit_oid])
    versions = _squash_versions(read_version_pairs(store, file_changes))
    # A push can promote a waiting snapshot from any branch, so select the snapshot by its own `branch` field.
    project_reader = stores.reader.restrict_to_scopes("project")
    for snapshot in project_reader.find_snapshots(build_snapshot_branch_key(branch), limit=1):
        versions.append((None, snapshot))
    changes = _describe_versions(versions)
    for change in changes:
        entry = get_latest_version(change["before"], change["after"])
        path = build_entry_path(entry["kind"], entry["id"])
        if path in commits_by_path:
            _attribute_change(change, commits_by_path[path])
    return changes


def _attribute_change(change: Change, commits: list[Commit]) -> None:
    """Set the author and the agents of `change` from its `commits`, which are oldest first."""
    change["author"] = change["author"] or commits[-1].author
    agents = [commit.trailers["Agent"] for commit in commits if commit.trailers.get("Agent")]
    change["agent"] = ", ".join(dict.fromkeys(agents))


def _squash_versions(versions: list[VersionPair]) -> list[VersionPair]:
    """Combine the changes to each entry into one, without what other branches changed between them. Omit snapshots."""
    versions_by_id: dict[str, VersionPair] = {}
    for before, after in versions:
        entry = get_latest_version(before, after)
        if entry["kind"] != "snapshot":
            first_version, latest_version = versions_by_id.get(entry["id"], (before, before))
            versions_by_id[entry["id"]] = (first_version, merge_entry(before, latest_version, after))
    return list(versions_by_id.values())


def read_entry_at_revision(stores: StoreSet, reference: str, revision: str, scope: Scope | None) -> Entry:
    entry_id, path = find_entry_in_history(stores, reference, scope)
    store, commit = resolve_memory_revision(stores, revision, scope)
    blob = find_blob(store.repository, commit, path)
    if not blob:
        raise BadInput(f"'{entry_id}' did not exist at {revision}. See `git mindsave log {entry_id}`.")
    _, entry = next(read_entries(store.repository, [blob]))
    if isinstance(entry, BadInput):
        raise entry
    return add_scopes(entry, [store.scope])


def find_entry_in_history(stores: StoreSet, reference: str, scope: Scope | None = None) -> tuple[str, str]:
    """Return the id and path of an entry in `scope` or in any scope. It may have been deleted or become invalid."""
    reader = stores.reader.restrict_to_scopes(scope) if scope else stores.reader
    try:
        entry = find_entry(reader, reference)
    except BadInput:
        entry_id = normalize_for_comparison(reference)
        path = _find_deleted_path(stores, entry_id, scope)
        if not path:
            raise
        return entry_id, path
    return entry["id"], build_entry_path(entry["kind"], entry["id"])


def _find_deleted_path(stores: StoreSet, entry_id: str, scope: Scope | None) -> str | None:
    if not re.fullmatch(r"[\w.-]+", entry_id):
        return None
    for kind in KINDS:
        path = build_entry_path(kind, entry_id)
        if list_stores_with_path(stores, path, scope):
            return path
    return None


def list_stores_with_path(stores: StoreSet, path: str, scope: Scope | None = None) -> list[Store]:
    """Return the stores, of `scope` or of any scope, that have `path` in any commit."""
    selection = ("-1", "--full-history", MEMORY_REF, "--", path)
    return [store for store in _list_nonempty_stores(stores, scope) if list_commits(store.repository, *selection)]


def resolve_memory_revision(stores: StoreSet, revision: str, scope: Scope | None) -> tuple[Store, str]:
    """Return the first store that has `revision`, and the commit. `HEAD` means the tip of the memory ref."""
    memory_revision = re.sub(_HEAD_PREFIX, MEMORY_REF, revision)
    for store in _list_nonempty_stores(stores, scope):
        commit = resolve_commit(store.repository, memory_revision)
        if commit and find_blob(store.repository, commit, MANIFEST_PATH):
            return store, commit
    raise BadInput(f"'{truncate_to_line(revision, 80)}' is not a commit of memory. Take one from `git mindsave log`.")


def list_commit_changes(store: Store, commit_oid: str) -> list[FileChange]:
    """Compare the commit with its first parent."""
    (commit,) = list_commits(store.repository, "-1", commit_oid)
    parent = commit.parents[0] if commit.parents else None
    return list_changed_files(store.repository, parent, commit_oid)


def read_version_pairs(store: Store, file_changes: list[FileChange]) -> list[VersionPair]:
    """An invalid version counts as absent. A file with no valid version is omitted."""
    blobs = []
    for change in file_changes:
        blobs += [change.old, change.new]
    added_blobs = [change.new for change in file_changes if change.new and not change.old]
    entries_by_blob = read_indexed_entries(store, added_blobs)
    entries_by_blob |= read_valid_entries(store.repository, [blob for blob in blobs if blob not in entries_by_blob])
    versions = [(entries_by_blob.get(change.old), entries_by_blob.get(change.new)) for change in file_changes]
    return [(before, after) for before, after in versions if before or after]


def _describe_versions(versions: list[VersionPair]) -> list[Change]:
    changes = [describe_change(before, after) for before, after in versions if before != after]
    return sorted(changes, key=lambda change: (_KIND_DISPLAY_ORDER.index(change["kind"]), change["id"]))


def _list_nonempty_stores(stores: StoreSet, scope: Scope | None) -> list[Store]:
    selected_stores = [stores.get_store(scope)] if scope else list(stores)
    return [store for store in selected_stores if store.read_tip()]
