"""Store the errors of hooks and background jobs for `doctor`, because they have no other way to report them."""

import os
import time
from contextlib import suppress

from mindsave_git.git.repository import Repository, find_repository
from mindsave_git.storage.store import has_state
from mindsave_git.util.files import read_state_file, write_state_file
from mindsave_git.util.redact import redact_and_truncate

MAX_LOGGED_ERRORS = 20

_MAX_MESSAGE_LENGTH = 300


def log_hook_error(cwd: str, source: str, error: BaseException) -> None:
    """Log `error` in the repository at `cwd`, if it has state. `source` names the hook. This never raises."""
    with suppress(Exception):
        repository = find_repository(os.path.realpath(cwd))
        if not repository or not has_state(repository):
            return
        message = redact_and_truncate(f"{source}: {type(error).__name__}: {error}", _MAX_MESSAGE_LENGTH)
        errors = [*read_hook_errors(repository), (time.time(), message)]
        write_state_file(_get_log_path(repository), {"faults": errors[-MAX_LOGGED_ERRORS:]}, flush=False)


def read_hook_errors(repository: Repository) -> list[tuple[float, str]]:
    """Return the time in epoch seconds and the message of each error, oldest first."""
    errors = read_state_file(_get_log_path(repository)).get("faults", ())
    return [(epoch_seconds, message) for epoch_seconds, message in errors]


def _get_log_path(repository: Repository) -> str:
    """The log is a separate file, because the journal may be what failed."""
    return os.path.join(repository.state_directory, "faults.json")
