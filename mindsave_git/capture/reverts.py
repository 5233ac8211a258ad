"""Find the changes that were reverted and not applied again."""

import re
from typing import NamedTuple
lazy from collections.abc import Container, Sequence

from mindsave_git.capture.evidence import RuleEvidence
from mindsave_git.util.redact import redact_and_truncate
from mindsave_git.util.text import normalize_for_comparison
lazy from mindsave_git.git.log import CommitMessage

_MAX_TITLE_LENGTH = 100
_MAX_REASON_LENGTH = 160
_MAX_SUBJECT_LENGTH = 500
_ABBREVIATED_OID_LENGTH = 7

_REVERTED_OID = r"(?i)\b(?:this reverts|reverts|reverting|回滚|撤销) ?(?:commit|提交) ?([0-9a-f]{7,64})"
_PULL_REQUEST_SUFFIX = r"(?:\s*\([#!]\d+\))+$"
_SUBJECT_PREFIX = r"(?i)(?:(?P<revert>revert|回滚|撤销|还原)|re-?apply|re-?land)(?:\([^)]*\))?!?[:：\s]*"
_QUOTED_TITLE = r"""["“'](?P<title>.+)["”'](?P<comment>[^"”']*)"""
# The lines that git, a hosting service or a trailer adds to the message of a revert.
_GENERATED_LINE = (
    r"(?i)changes made to [0-9a-f]{7}|reverts \S*[#!]\d+\.?$|this reverts merge request|\(cherry picked from|#|"
    r"""(?:\* )?revert ["“]|(?:\w+(?:-\w+)+|refs?|fixes|closes|bug|cc|conflicts):|(?:fixes|closes|see) \S+$|-{3}"""
)
_REVERT_SENTENCE = r"(?i)this reverts commit\s+[0-9a-f]{7,64}(?:, reversing\s+changes made to [0-9a-f]+)?[.,]?"
_REASON_PREFIX = r"(?i)^[\s:：,，—-]*(?:reason(?: for revert)?\s*[:：]|原因\s*[:：]|because\b(?! of))?\s*"
# A title that describes no approach, so that there is nothing to avoid.
_UNINFORMATIVE_TITLE = (
    r"(?i)(?:\w+(?:\([^)]*\))?: *)?"
    r"(?:[!-~]*|(?:wip|merge|fixup!|squash!|release|bump version)(?: .*)?|(?:update|create|delete) \S+\.\w+|fix typos?)"
)


class _Change(NamedTuple):
    """The effect of a commit: it applies or reverts the change that `title` describes."""

    title: str
    is_reverted: bool


def find_reverted_changes(commits: Sequence[CommitMessage]) -> list[RuleEvidence]:
    """Return a suggestion for each change whose latest commit is a revert. Both lists are newest first."""
    changes_by_oid: dict[str, _Change] = {}
    known_titles: set[str] = set()
    reverts_by_title: dict[str, RuleEvidence] = {}
    for commit in reversed(commits):
        changes = _list_changes(commit, changes_by_oid, known_titles)
        changes_by_oid[commit.oid[:_ABBREVIATED_OID_LENGTH]] = changes[0]
        if commit.parent_count > 1:
            # A merge repeats the title of a commit that it contains.
            continue
        for change in changes:
            title_key = normalize_for_comparison(change.title)
            known_titles.add(title_key)
            reverts_by_title.pop(title_key, None)
            if change.is_reverted and not re.fullmatch(_UNINFORMATIVE_TITLE, change.title):
                reverts_by_title[title_key] = _build_suggestion(commit, change.title)
    return list(reversed(reverts_by_title.values()))


def _list_changes(
    commit: CommitMessage, changes_by_oid: dict[str, _Change], known_titles: Container[str]
) -> list[_Change]:
    """Return the inverse of each known commit that `commit` reverts, or else the change that its subject states."""
    if commit.parent_count > 1 and commit.subject.startswith("Merge ") and commit.body.strip():
        return [_parse_subject(commit.body.strip().partition("\n")[0], known_titles)]
    changes = []
    for oid in re.findall(_REVERTED_OID, f"{commit.subject}\n{commit.body}"):
        target = changes_by_oid.get(oid[:_ABBREVIATED_OID_LENGTH].lower())
        if target:
            changes.append(_Change(target.title, not target.is_reverted))
    return changes or [_parse_subject(commit.subject, known_titles)]


def _parse_subject(subject: str, known_titles: Container[str]) -> _Change:
    """Parse nested `Revert "…"` and `Reapply "…"`. A reverted title without quotes must be in `known_titles`."""
    subject = re.sub(_PULL_REQUEST_SUFFIX, "", subject[:_MAX_SUBJECT_LENGTH]).strip()
    prefix = re.match(_SUBJECT_PREFIX, subject)
    if not prefix:
        return _Change(subject, is_reverted=False)
    operand = subject[prefix.end() :]
    quoted = re.fullmatch(_QUOTED_TITLE, operand)
    change = _parse_subject(quoted["title"] if quoted else operand, known_titles)
    if not prefix["revert"]:
        return _Change(change.title, is_reverted=False)
    if quoted or normalize_for_comparison(change.title) in known_titles:
        return _Change(change.title, not change.is_reverted)
    return _Change(subject, is_reverted=False)


def _build_suggestion(commit: CommitMessage, title: str) -> RuleEvidence:
    text = f'"{redact_and_truncate(title, _MAX_TITLE_LENGTH)}" was tried and reverted'
    reason = _find_body_reason(commit.body) or _find_subject_reason(commit.subject, title)
    text += f": {redact_and_truncate(reason, _MAX_REASON_LENGTH)}" if reason else "."
    return RuleEvidence(text, {"source": "commit", "commit": commit.oid})


def _find_body_reason(body: str) -> str:
    """Return the first paragraph of `body` that a person wrote."""
    for paragraph in re.sub(_REVERT_SENTENCE, "", body).split("\n\n"):
        lines = [line for line in paragraph.splitlines() if not re.match(_GENERATED_LINE, line.strip())]
        reason = re.sub(_REASON_PREFIX, "", " ".join(lines))
        if re.search(r"\w", reason):
            return reason
    return ""


def _find_subject_reason(subject: str, title: str) -> str:
    """Return what `subject` says after the quoted `title`, or all of it if the author replaced git's subject."""
    subject = re.sub(_PULL_REQUEST_SUFFIX, "", subject[:_MAX_SUBJECT_LENGTH])
    if title not in subject:
        is_generated = re.search(_REVERTED_OID, subject) or re.match(_GENERATED_LINE, subject)
        return "" if is_generated else subject
    comment = subject.partition(title)[2]
    comment = re.sub(r"""^(?:["”'\s]|\([#!]\d+\))*""", "", comment)
    return re.sub(_REASON_PREFIX, "", comment)
