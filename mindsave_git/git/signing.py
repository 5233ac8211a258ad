"""Sign commits with `git commit-tree`, which uses the user's `gpg.format` and `user.signingKey`."""

import os
import re
import shlex
import tempfile

from mindsave_git.errors import GitFailed
from mindsave_git.git.command import GitRunner
from mindsave_git.git.commit import format_current_date
from mindsave_git.git.deadline import Deadline
from mindsave_git.git.recreate import RawCommit, write_commits
from mindsave_git.git.repository import Repository
from mindsave_git.util.redact import redact_and_truncate

_DEFAULT_PROGRAMS = {"openpgp": "gpg", "x509": "gpgsm"}
# gpg-agent opens a passphrase dialog even for a process without a terminal, unless the client passes these options.
_NON_INTERACTIVE_SCRIPT = '#!/bin/sh\nexec {program} --batch --no-tty --pinentry-mode error "$@"\n'
_SCRIPT_MODE = 0o700
_IDENTITY = re.compile(r"(?P<name>[^<]*)<(?P<email>[^>]*)> (?P<date>\d+ [+-]\d{4})")
_UNKNOWN_IDENTITY = {"name": "unknown", "email": "unknown", "date": "0 +0000"}


def write_signed_commits(repository: Repository, commits: list[RawCommit], signer: str, deadline: Deadline) -> str:
    """Write `commits` with `signer` as their committer, and return the id of the last one.

    If `deadline` has a timeout, a key that needs a passphrase is an error.
    """
    committer = f"{signer} {format_current_date()}"
    with tempfile.TemporaryDirectory(dir=repository.state_directory) as script_directory:
        options = _disable_gpg_prompts(repository, script_directory) if deadline.has_timeout else []
        try:
            return write_commits(commits, lambda commit: _sign_commit(repository, commit, committer, options, deadline))
        except GitFailed as error:
            raise GitFailed(
                "cannot sign memory commits, so nothing was pushed. Run `git mindsave sync` in a terminal, "
                f"where git can ask for a passphrase, or check user.signingKey. {redact_and_truncate(str(error))}"
            ) from None


def _disable_gpg_prompts(repository: Repository, script_directory: str) -> list[str]:
    """Return git options that run the configured program through a script, because `gpg.program` takes no arguments."""
    settings = {}
    for line in repository.git.query("config", "--get-regexp", r"^gpg\.").splitlines():
        key, _, value = line.partition(" ")
        settings[key.replace("gpg.program", "gpg.openpgp.program")] = value
    signature_format = settings.get("gpg.format", "openpgp")
    if signature_format not in _DEFAULT_PROGRAMS:
        return []
    program_key = f"gpg.{signature_format}.program"
    program = os.path.expanduser(settings.get(program_key, _DEFAULT_PROGRAMS[signature_format]))
    script_path = os.path.join(script_directory, "sign")
    with open(script_path, "w", encoding="utf-8", newline="\n") as script:
        script.write(_NON_INTERACTIVE_SCRIPT.format(program=shlex.quote(program)))
    os.chmod(script_path, _SCRIPT_MODE)
    return ["-c", f"{program_key}={script_path}"]


def _sign_commit(
    repository: Repository, commit: RawCommit, committer: str, options: list[str], deadline: Deadline
) -> str:
    environment = {
        "GIT_DIR": repository.git_directory,
        "GIT_COMMON_DIR": repository.common_directory,
        **_build_identity_environment("AUTHOR", commit.author),
        **_build_identity_environment("COMMITTER", committer),
    }
    arguments = [*options, "commit-tree", "--gpg-sign", commit.tree]
    for parent in commit.parents:
        arguments += ["-p", parent]
    git = GitRunner(repository.base_directory, environment)
    with deadline.measure_command() as timeout:
        if deadline.has_expired:
            raise GitFailed("signing timed out. Increase mindsave.timeout.")
        return git.run(*arguments, stdin=commit.message.replace(b"\0", b""), timeout=timeout)


def _build_identity_environment(role: str, identity: str) -> dict[str, str]:
    match = _IDENTITY.fullmatch(identity.replace("\0", ""))
    parts = match.groupdict() if match else _UNKNOWN_IDENTITY
    return {
        f"GIT_{role}_NAME": parts["name"].strip() or _UNKNOWN_IDENTITY["name"],
        f"GIT_{role}_EMAIL": parts["email"],
        f"GIT_{role}_DATE": f"@{parts['date']}",
    }
