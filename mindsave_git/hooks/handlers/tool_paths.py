"""Resolve the file paths in a tool call."""

lazy from mindsave_git.storage.context import Context


def resolve_repository_path(context: Context, path: str) -> str | None:
    """Convert `path`, relative to `context.cwd`, to a path from the root. Return None if it is outside or invalid."""
    if not context.repository or "\0" in path:
        return None
    return context.repository.get_relative_path(path, context.cwd)
