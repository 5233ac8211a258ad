"""What the compiler knows about the project, read on first use."""

from functools import cached_property

lazy from mindsave_git.git.worktree import list_files
lazy from mindsave_git.storage.context import Context


class ProjectFacts:
    def __init__(self, context: Context | None = None) -> None:
        """Without `context`, the project has no files."""
        self._context = context
        self.root = context.root if context else ""

    @cached_property
    def file_paths(self) -> list[str]:
        repository = self._context.repository if self._context else None
        return list_files(repository) if repository and repository.root else []
