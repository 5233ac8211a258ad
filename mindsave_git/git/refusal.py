"""Interpret the output of a failed `git push --porcelain`."""

import re
from typing import NamedTuple

from mindsave_git.errors import RefRejectedError
from mindsave_git.git.refs import MEMORY_REF
from mindsave_git.util.redact import redact_and_truncate

_BRANCH_MODE_COMMAND = "git mindsave init --branch-mode"
_EXPORT_COMMAND = "git mindsave export --scope project -o memory.yaml"
_SIGN_COMMAND = "git config mindsave.sign true && git mindsave sync"
_IDENTITY_COMMAND = "git config user.email ADDRESS && git mindsave sync"
_STATUS_LINE = r"(?m)^!\t[^\t]*\t\[(?P<status>rejected|remote rejected)\] \((?P<reason>.*)\)"
# A server gives one of these reasons when another push has moved or locked the ref.
_CONFLICT_REASON = r"cannot lock ref|failed to (update ref|lock)|incorrect old value|already exists"
# Git adds this line on the server. It repeats the status line.
_GENERIC_LINE_PREFIX = "error: hook declined to update"
_SIGNATURE_WORDS = r"(?i)\b(un)?sign(ed|ing|atures?)\b(?!-off)|\bgpg"
_IDENTITY_WORDS = r"(?i)\be-?mail|\bauthor\b|\bcommitter"
_OTHER_POLICY_WORDS = r"(?i)message|subject|secret|\bsize\b|large|quota|signed-off|fast-forward|unpack"
_REF_NAME_WORDS = r"(?i)\bref(s|name|erences?)?\b|branch|namespace"
_MAX_DETAIL_LENGTH = 1000


class PushRefusedError(RefRejectedError):
    """`fix` is a command that addresses the remote's reason, or an empty string if none is known."""

    def __init__(self, message: str, fix: str) -> None:
        super().__init__(message)
        self.fix = fix


class Refusal(NamedTuple):
    """`reason` is from git's status line, and `detail` is what the server printed. Both are safe to display."""

    reason: str
    detail: str
    is_conflict: bool

    def create_error(self, remote_name: str, ref: str, has_ref: bool) -> PushRefusedError:
        """`has_ref` means that the remote has `ref`, and therefore accepts its name."""
        message = f"{remote_name} refused {ref} ({self.reason})"
        if self.detail:
            message += f": {self.detail.rstrip('.')}"
        condition, fix = self._select_fix(ref, has_ref)
        advice = f" {condition}, run: {fix}" if fix else ""
        return PushRefusedError(f"{message}.{advice}", fix)

    def _select_fix(self, ref: str, has_ref: bool) -> tuple[str, str]:
        """Return a condition and the command that helps if it holds."""
        explanation = f"{self.reason} {self.detail}"
        if re.search(_SIGNATURE_WORDS, explanation):
            return "To sign memory commits", _SIGN_COMMAND
        if re.search(_IDENTITY_WORDS, explanation):
            return "To push with another identity", _IDENTITY_COMMAND
        if has_ref or self.is_conflict or re.search(_OTHER_POLICY_WORDS, explanation):
            return "", ""
        if self.detail and not re.search(_REF_NAME_WORDS, explanation):
            return "", ""
        if ref == MEMORY_REF:
            return "If this host accepts only branches", _BRANCH_MODE_COMMAND
        return (
            "If this host accepts no other branch, share a file for `import`. To write it",
            _EXPORT_COMMAND,
        )


def parse_refusal(push_output: str) -> Refusal | None:
    """Return None if the push failed before the remote decided on the ref, as after a network error."""
    match = re.search(_STATUS_LINE, push_output)
    if not match:
        return None
    remote_lines = [line.strip() for line in re.findall(r"(?m)(?:^|: )remote: (.*)", push_output)]
    remote_lines = [line for line in remote_lines if not line.startswith(_GENERIC_LINE_PREFIX)]
    detail = redact_and_truncate("\n".join(remote_lines), _MAX_DETAIL_LENGTH)
    is_conflict = match["status"] == "rejected" or bool(re.search(_CONFLICT_REASON, match["reason"]))
    return Refusal(redact_and_truncate(match["reason"]), detail, is_conflict)
