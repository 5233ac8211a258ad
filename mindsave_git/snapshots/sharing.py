"""Remove from a snapshot what must not leave the clone or the project."""

import os

from mindsave_git.entries.formats import SESSION_FIELDS
from mindsave_git.entries.types import FieldMapping, Fields
from mindsave_git.git.repository import Repository
from mindsave_git.git.worktree import list_files
from mindsave_git.snapshots.aliases import AliasTable

_LOCAL_ID_FIELDS = ("worktree", "session")


def build_shared_snapshot_fields(repository: Repository, snapshot: FieldMapping) -> Fields:
    """Return a stored `snapshot` without local ids, and without untracked files that the user did not name."""
    fields = replace_local_ids(repository, _remove_session_fields(snapshot))
    if not snapshot["files_named"]:
        paths = select_tracked_paths(repository, snapshot["active_files"], snapshot["branch"])
        fields["active_files"] = paths
        fields["hashes"] = {path: file_hash for path, file_hash in snapshot["hashes"].items() if path in paths}
    return fields


def replace_local_ids(repository: Repository, fields: FieldMapping) -> Fields:
    """Replace the worktree id and the session id with their aliases. A value that is an alias stays unchanged."""
    aliases = AliasTable(repository)
    shared_fields = dict(fields)
    for field in _LOCAL_ID_FIELDS:
        if fields.get(field):
            shared_fields[field] = aliases.get_or_create_alias(aliases.resolve_alias(fields[field]))
    return shared_fields


def select_tracked_paths(repository: Repository, paths: list[str], branch: str) -> list[str]:
    """Return the `paths` that are in git's index, or are committed on `branch` and absent from the working tree.

    A committed file that is present but not in the index has been untracked with `git rm --cached`.
    """
    if not paths or not repository.root:
        return []
    pathspecs = [f":(literal){path}" for path in paths]
    tracked_paths = set(list_files(repository, *pathspecs))
    absent_paths = [path for path in paths if not os.path.lexists(os.path.join(repository.root, path))]
    if not tracked_paths.issuperset(absent_paths):
        revision = "HEAD" if branch == repository.refs.current_branch else f"refs/heads/{branch}"
        output = repository.git.query("ls-tree", "-r", "-z", "--name-only", revision, "--", *pathspecs)
        tracked_paths |= set(output.split("\0")).intersection(absent_paths)
    return [path for path in paths if path in tracked_paths]


def remove_project_details(fields: FieldMapping) -> Fields:
    """Return the fields of a global snapshot: no branch, commit or checksums, and only files that the user named."""
    active_files = fields.get("active_files", []) if fields.get("files_named") else []
    return {**_remove_session_fields(fields), "active_files": active_files, "hashes": {}, "branch": "", "commit": ""}


def _remove_session_fields(fields: FieldMapping) -> Fields:
    return {field: value for field, value in fields.items() if field not in SESSION_FIELDS}
