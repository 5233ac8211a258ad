"""Find the manifest of a history in which it is invalid, deleted, or was moved by `git filter-repo`."""

import re
from functools import lru_cache

from mindsave_git.entries.formats import LATEST_FORMAT
from mindsave_git.entries.ids import MANIFEST_PATH
from mindsave_git.entries.types import Fields
from mindsave_git.errors import BadInput
from mindsave_git.git.repository import Repository
from mindsave_git.git.rewrite import export_history, import_history
from mindsave_git.storage.entry_files import read_manifest

_MAX_SEARCHED_VERSIONS = 20

# One sync needs the manifest of the same commit several times, and each read starts git twice.
_read_cached_manifest = lru_cache(maxsize=8)(read_manifest)


def find_valid_manifest(repository: Repository, commit: str) -> Fields | None:
    """Return None if the manifest of `commit` is missing or invalid. Raise `BadInput` if it has a newer format."""
    try:
        return dict(_read_cached_manifest(repository, commit))
    except BadInput:
        content = repository.git.query("cat-file", "blob", f"{commit}:{MANIFEST_PATH}")
        match = re.search(r"""\bformat["']?: *["']?(\d{1,9})""", content)
        if match and int(match[1]) > LATEST_FORMAT:
            raise
    return None


def find_earlier_manifest(repository: Repository, tip: str) -> Fields | None:
    """Return the latest valid manifest in the history of `tip`."""
    commits = repository.git.run("rev-list", f"--max-count={_MAX_SEARCHED_VERSIONS}", tip, "--", MANIFEST_PATH)
    for commit in commits.split():
        manifest = find_valid_manifest(repository, commit)
        if manifest:
            return manifest
    return None


def restore_moved_history(repository: Repository, tip: str) -> str:
    """If one directory of `tip` has the manifest and every other file, move its content to the root in each commit."""
    paths = repository.git.run("ls-tree", "-r", "-z", "--name-only", "--full-tree", tip).split("\0")[:-1]
    manifest_paths = [path for path in paths if path.endswith(f"/{MANIFEST_PATH}")]
    if len(manifest_paths) != 1:
        return tip
    prefix = manifest_paths[0].removesuffix(MANIFEST_PATH)
    if not all(path.startswith(prefix) for path in paths):
        return tip
    commits = export_history(repository, tip)
    for commit in commits:
        for path in [path for path in commit.files if path.startswith(prefix)]:
            commit.rename_file(path, path.removeprefix(prefix))
    return import_history(repository, commits)
