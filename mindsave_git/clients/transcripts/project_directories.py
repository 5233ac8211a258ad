"""Decide whether a working directory, or the slug that a client derived from one, belongs to this repository."""

import os
import re
lazy from collections.abc import Callable, Iterable

from mindsave_git.clients.transcripts.files import find_paths

# Clients truncate a long slug and append a hash.
_COMPARED_SLUG_LENGTH = 100


class ProjectDirectories:
    def __init__(self, worktree_roots: Iterable[str]) -> None:
        self.roots = list(dict.fromkeys(map(os.path.realpath, worktree_roots)))

    def contains_directory(self, directory: str) -> bool:
        """Return whether `directory` is in a worktree, and not in a repository that is nested in it."""
        if not os.path.isabs(directory) or "\0" in directory:
            return False
        directory = os.path.realpath(directory)
        while directory not in self.roots:
            parent = os.path.dirname(directory)
            if parent == directory or os.path.lexists(os.path.join(directory, ".git")):
                return False
            directory = parent
        return True

    def list_candidate_directories(self, projects_directory: str) -> list[str]:
        """Return the children of `projects_directory` whose name may be a slug of a directory in this repository."""
        prefixes = tuple(_remove_separators(root)[:_COMPARED_SLUG_LENGTH] for root in self.roots)
        paths = find_paths(projects_directory, "*")
        return [path for path in paths if _remove_separators(os.path.basename(path)).startswith(prefixes)]

    def resolve_slug(self, slug: str, build_slug: Callable[[str], str]) -> str:
        """Return this repository's directory for `slug`, or "" if there is none or another project has that slug too.

        `build_slug` loses information: `/src/app/web` and `/src/app-web` have the same slug.
        """
        directories = [root for root in self.roots if build_slug(root) == slug]
        for drive in {os.path.splitdrive(root)[0] for root in self.roots}:
            directories += _find_slug_directories(drive + os.sep, slug, build_slug)
        if directories and all(map(self.contains_directory, directories)):
            return directories[0]
        return ""


def _remove_separators(path: str) -> str:
    return re.sub(r"[^a-z0-9]", "", path.lower())


def _find_slug_directories(parent: str, slug: str, build_slug: Callable[[str], str]) -> list[str]:
    """Return the directories under `parent` whose slug is `slug`. Do not follow symbolic links."""
    try:
        with os.scandir(parent) as entries:
            children = [entry.path for entry in entries if entry.is_dir(follow_symlinks=False)]
    except OSError:
        return []
    directories = []
    for child in children:
        child_slug = build_slug(child)
        if child_slug == slug:
            directories.append(child)
        elif slug.startswith(child_slug):
            directories += _find_slug_directories(child, slug, build_slug)
    return directories
