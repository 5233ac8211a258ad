"""Recognize an `.ai_state/` directory and its files by their names."""

import os
from typing import Literal

# The role of a file selects its parser.
type FileRole = Literal["tasks", "context", "errors", "knowledge", "session"]

_FILE_NAMES_BY_ROLE: dict[FileRole, tuple[str, ...]] = {
    "tasks": ("todo.md", "kanban.md", "plan.md", "doing.md", "tasks.md", "done.md"),
    "context": ("active_context.md", "handoff.md", "session.md", "context.md", "decisions.md"),
    "errors": ("errors.md", "lessons.md"),
    "knowledge": ("knowledge.md",),
    "session": ("session.lock",),
}
# Each of these identifies the directory by itself. The other names also occur in ordinary documentation.
_DISTINCTIVE_FILE_NAMES = frozenset(("active_context.md", "kanban.md", "session.lock"))


def get_file_role(relative_path: str) -> FileRole | None:
    """A file in a subdirectory has no role, because it is usually an archive of an earlier state."""
    for role, file_names in _FILE_NAMES_BY_ROLE.items():
        if relative_path.lower() in file_names:
            return role
    return None


def is_ai_state_directory(directory: str, relative_paths: list[str]) -> bool:
    """Return whether `directory` is in `.ai_state/`, or has a distinctive file, or has files with several roles."""
    if ".ai_state" in os.path.abspath(directory).split(os.sep):
        return True
    if _DISTINCTIVE_FILE_NAMES.intersection(relative_paths):
        return True
    roles = {get_file_role(relative_path) for relative_path in relative_paths}
    roles.discard(None)
    return len(roles) > 1
