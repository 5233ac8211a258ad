"""Read the complete messages of recent commits."""

import glob
import os
from typing import NamedTuple

lazy from mindsave_git.git.repository import Repository

_MAX_BODY_LENGTH = 4000


class CommitMessage(NamedTuple):
    oid: str
    parent_count: int
    subject: str
    body: str


def list_commit_messages(repository: Repository, max_count: int) -> list[CommitMessage]:
    """Return at most `max_count` commits of `HEAD`, newest first. An unborn branch has none."""
    options = ["--no-commit-header", "--format=%H %P%n%s%n%b%x00", "--encoding=UTF-8", f"--max-count={max_count}"]
    output = repository.git.run("rev-list", *options, "--ignore-missing", "HEAD", "--")
    commits = []
    for record in output.split("\0")[:-1]:
        oids, subject, body = record.lstrip("\n").split("\n", 2)
        oid, *parent_oids = oids.split()
        commits.append(CommitMessage(oid, len(parent_oids), subject, body[:_MAX_BODY_LENGTH].replace("\r", "")))
    return commits


def is_partial_clone(repository: Repository) -> bool:
    """Return whether reading an old object may fetch it from a remote."""
    pack_directory = os.path.join(repository.common_directory, "objects", "pack")
    return bool(glob.glob("*.promisor", root_dir=pack_directory))
