"""Create the unpublished commits again just before a push, with a signature or a corrected identity.

A write therefore never waits for a signing key, and never fails because git has no identity yet.
"""

from collections.abc import Callable
from dataclasses import replace

from mindsave_git.entries.kinds import parse_author_email
from mindsave_git.git.recreate import RawCommit, read_raw_commits, select_with_descendants, write_unsigned_commits
from mindsave_git.git.remote import Remote
from mindsave_git.storage.config import is_signing_enabled, list_tracking_refs
from mindsave_git.storage.sync_state import SyncState
lazy from mindsave_git.git.signing import write_signed_commits

# `GitConfig.get_author` uses this domain if git has no email address.
_PLACEHOLDER_DOMAIN = "@localhost"


def prepare_outgoing_tip(remote: Remote, local_tip: str, author: str, after_refusal: bool = False) -> str:
    """Return the commit to push for `local_tip`. It has the same tree, and the local ref is not moved.

    `author` replaces a placeholder identity. With `after_refusal`, it replaces any other identity of a commit that was
    made in this clone, and signing extends to the commits that only another remote has.
    """
    repository = remote.repository
    published_tips = [*list_tracking_refs(repository).values(), *SyncState(repository).merged_tips]
    excluded_tips = published_tips
    if after_refusal and is_signing_enabled(repository):
        excluded_tips = list(repository.refs.list_refs(remote.tracking_ref).values())
    commits = read_raw_commits(repository, local_tip, excluded_tips)

    def is_replaced(email: str) -> bool:
        return email != parse_author_email(author) and (after_refusal or email.endswith(_PLACEHOLDER_DOMAIN))

    changed_oids = set()
    if not parse_author_email(author).endswith(_PLACEHOLDER_DOMAIN):
        changed_oids = _select_local_commits(remote, commits, published_tips, is_replaced)
    commits = [_replace_identity(commit, author) if commit.oid in changed_oids else commit for commit in commits]
    if is_signing_enabled(repository):
        changed_oids.update(commit.oid for commit in commits if not commit.is_signed)
    commits = select_with_descendants(commits, changed_oids)
    if not commits:
        return local_tip
    if is_signing_enabled(repository):
        return write_signed_commits(repository, commits, author, remote.deadline)
    return write_unsigned_commits(repository, commits)


def _select_local_commits(
    remote: Remote, commits: list[RawCommit], published_tips: list[str], is_replaced: Callable[[str], bool]
) -> set[str]:
    """Return the ids of the commits whose author email `is_replaced` accepts, and that this clone made.

    A teammate's commit that a purge has rewritten is unpublished too, but its author line is in a published commit.
    """
    commits = [commit for commit in commits if is_replaced(parse_author_email(_split_identity(commit.author)[0]))]
    if not commits:
        return set()
    options = ("--ignore-missing", "--no-commit-header", "--date=raw", "--format=%an <%ae> %ad")
    published_lines = set()
    if published_tips:
        published_lines = set(remote.repository.git.run("rev-list", *options, *published_tips, "--").splitlines())
    return {commit.oid for commit in commits if commit.author not in published_lines}


def _replace_identity(commit: RawCommit, identity: str) -> RawCommit:
    _, author_date = _split_identity(commit.author)
    _, committer_date = _split_identity(commit.committer)
    return replace(commit, author=f"{identity} {author_date}", committer=f"{identity} {committer_date}")


def _split_identity(line: str) -> tuple[str, str]:
    """Split `Name <email> <date>` into the identity and the date."""
    name_and_email, separator, date = line.rpartition(">")
    return name_and_email + separator, date.strip()
