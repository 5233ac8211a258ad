"""Detect private or global entries in `.ai_state/` files that are about to be committed."""

from mindsave_git.ai_state.state import DIRECTORY_NAME
from mindsave_git.git.repository import Repository
from mindsave_git.importers.annotations import find_scope_label

_DIFF_OPTIONS = ("--cached", "--no-color", "--no-ext-diff", "--no-textconv", "-a", "-U0")


def has_staged_unshared_entries(repository: Repository) -> bool:
    """The files lose those entries once git tracks them, but `git add -f` can stage them before that."""
    diff = repository.git.run("diff", *_DIFF_OPTIONS, "--", DIRECTORY_NAME)
    added_lines = [line for line in diff.split("\n") if line.startswith("+")]
    return bool(find_scope_label(*added_lines))
