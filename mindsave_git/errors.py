"""Expected errors. Each message names the cause and the next step."""


class MindsaveError(Exception):
    """The base class of every expected error."""

    exit_code = 3


class BadInput(MindsaveError):
    """The request is invalid. Nothing was changed."""

    exit_code = 2


class ParseError(BadInput):
    """A file is not valid UTF-8, or is invalid at a known line."""


class UnsafeRepositoryError(BadInput):
    """Git refuses the repository because of `safe.directory` or `safe.bareRepository`."""


class AuthorityError(BadInput):
    """An agent requested a change that weakens a blocking rule, which only the user may make."""


class GitFailed(MindsaveError):
    """Git, the disk or the remote failed."""


class RefRejectedError(GitFailed):
    """The remote does not accept pushes to the memory ref."""


class RefConflictError(GitFailed):
    """A compare-and-swap failed, because another writer moved the ref first."""
