"""Compare a snapshot with the working tree."""

from mindsave_git.git.repository import Repository
from mindsave_git.git.worktree import compute_file_hash, count_commits_since, find_renames_since
from mindsave_git.util.text import format_count
lazy from mindsave_git.entries.results import FileState, Verification
lazy from mindsave_git.entries.types import Snapshot

_MAX_RENAME_CANDIDATES = 2000


def verify_snapshot(repository: Repository, snapshot: Snapshot) -> Verification:
    files: list[FileState] = []
    for path in snapshot["active_files"]:
        status = _get_file_status(snapshot["hashes"].get(path), compute_file_hash(repository, path))
        files.append({"path": path, "status": status})
    missing_files = [file for file in files if file["status"] == "missing"]
    if missing_files:
        _mark_renamed_files(repository, snapshot, missing_files)
    # A global snapshot records no branch or commit.
    has_branch = bool(snapshot["branch"])
    return {
        "drift": [file for file in files if file["status"] != "unchanged"],
        "files": files,
        "commits_since": count_commits_since(repository, snapshot["commit"]) if has_branch else 0,
        "branch_changed": has_branch and snapshot["branch"] != repository.refs.current_branch,
    }


def _get_file_status(saved_hash: str | None, current_hash: str) -> str:
    """An empty hash is a missing file. An imported or global snapshot has none, so only presence is compared."""
    if saved_hash == current_hash:
        return "unchanged"
    if not current_hash:
        return "missing"
    if saved_hash is None:
        return "unchanged"
    return "modified" if saved_hash else "created"


def _mark_renamed_files(repository: Repository, snapshot: Snapshot, missing_files: list[FileState]) -> None:
    """Git detects staged renames. After a plain `mv`, look for a new file with the same hash."""
    new_paths_by_old_path, new_paths = find_renames_since(repository, snapshot["commit"])
    candidate_paths = [path for path in new_paths[:_MAX_RENAME_CANDIDATES] if path not in snapshot["hashes"]]
    paths_by_hash = {compute_file_hash(repository, path): path for path in candidate_paths}
    paths_by_hash.pop("", None)
    for file in missing_files:
        saved_hash = snapshot["hashes"].get(file["path"], "")
        new_path = new_paths_by_old_path.get(file["path"]) or paths_by_hash.get(saved_hash)
        if new_path:
            file["status"] = "renamed"
            file["new_path"] = new_path


def format_verification_summary(snapshot: Snapshot, verification: Verification, current_branch: str) -> str:
    """Describe everything except the drifted files: unchanged files, new commits and a change of branch."""
    unchanged_paths = [file["path"] for file in verification["files"] if file["status"] == "unchanged"]
    planned_count = sum(snapshot["hashes"].get(path) == "" for path in unchanged_paths)
    existing_count = len(unchanged_paths) - planned_count
    facts = []
    if existing_count:
        facts.append(f"{format_count(existing_count, 'file')} unchanged")
    if planned_count:
        facts.append(f"{format_count(planned_count, 'file')} not created yet")
    commit_count = verification["commits_since"]
    if commit_count is None:
        facts.append("its commit is not in this clone")
    elif commit_count:
        facts.append(f"{format_count(commit_count, 'commit')} since")
    if verification["branch_changed"]:
        facts.append(f"branch changed from {snapshot['branch']} to {current_branch}")
    return ", ".join(facts)


def format_file_state(file: FileState) -> str:
    text = f"{file['path']} {file['status']}"
    if "new_path" in file:
        text += f" to {file['new_path']}"
    return text
