"""Read the commit messages of the code's history."""

from mindsave_git.git.repository import Repository
from mindsave_git.git.worktree import split_revision_range


def list_range_messages(repository: Repository, revision_range: str) -> list[tuple[str, str]]:
    """Return the abbreviated id and the message of each commit in `A..B`. Both ends must be commits."""
    start, end = split_revision_range(revision_range)
    options = ("-z", "--no-show-signature", "--format=%h %B", "--end-of-options")
    output = repository.git.run("log", *options, f"{start or 'HEAD'}..{end or 'HEAD'}", "--")
    records = [record.partition(" ") for record in output.split("\0") if record]
    return [(commit, message) for commit, _, message in records]


def read_commit_message(repository: Repository, commit: str) -> str:
    return repository.git.run("log", "-1", "--no-show-signature", "--format=%B", commit, "--")
