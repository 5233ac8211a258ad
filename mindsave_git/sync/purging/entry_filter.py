"""Remove a purged entry from a history, and keep what was recorded under its id independently or after the purge."""

import re
from typing import NamedTuple

from mindsave_git.entries.kinds import get_field
from mindsave_git.entries.merge import merge_entry
from mindsave_git.entries.models import validate_entry
from mindsave_git.entries.serialization import deserialize_entry, serialize_entry
from mindsave_git.entries.types import Failure, Rejection
from mindsave_git.errors import BadInput
from mindsave_git.git.rewrite import ExportedCommit
from mindsave_git.sync.purging.records import UNKNOWN_CREATION_TIME, EntryRecord, compute_id_hash
from mindsave_git.sync.purging.versions import (
    iter_versions,
    read_creation_time,
    replace_commit_summary,
    split_entry_path,
)

_REFERENCE_LINE = re.compile(rb"(?m)^replaced_by: '?([^'\n]+)'?\n")
_LIST_FIELDS = ("alternatives", "related", "match", "paths")


class _FileState(NamedTuple):
    """The content of one path in one commit, before and after the filter. None stands for an absent file."""

    original: bytes | None = None
    filtered: bytes | None = None

    @property
    def is_purged(self) -> bool:
        return self.original != self.filtered


def remove_entry(commits: list[ExportedCommit], record: EntryRecord) -> bool:
    """Modify `commits`, which must be a complete history. Return whether they had the entry."""
    paths = {path for _, path, _ in iter_versions(commits)}
    has_removed = False
    for path in sorted(paths):
        kind, entry_id = split_entry_path(path)
        if kind and record.kind in ("", kind) and compute_id_hash(entry_id) == record.id_hash:
            has_removed |= _filter_path(commits, path, record)
    _remove_references(commits, record.id_hash)
    return has_removed


def _filter_path(commits: list[ExportedCommit], path: str, record: EntryRecord) -> bool:
    states: dict[str, _FileState] = {}
    for commit in commits:
        parent_states = [states[parent] for parent in commit.parents] or [_FileState()]
        if path not in commit.files:
            states[commit.oid] = parent_states[0]
            continue
        content = commit.files[path].content
        state = _FileState(content, _filter_version(path, content, parent_states, record))
        states[commit.oid] = state
        if state.is_purged or parent_states[0].is_purged:
            commit.set_content(path, state.filtered)
            replace_commit_summary(commit)
    return any(state.is_purged for state in states.values())


def _filter_version(
    path: str, content: bytes | None, parent_states: list[_FileState], record: EntryRecord
) -> bytes | None:
    """A version that derives from a purged one is purged too, although a merge can change its `created` field."""
    if content is None:
        return None
    for state in parent_states:
        if state.original == content:
            return state.filtered
    if not _has_purged_creation_time(content, record) and not any(state.is_purged for state in parent_states):
        return content
    retained_contents = [state.filtered for state in parent_states if state.filtered is not None]
    retained_content = retained_contents[0] if retained_contents else None
    try:
        return _retain_later_rejections(path, content, parent_states, record.time) or retained_content
    except BadInput:
        return retained_content


def _has_purged_creation_time(content: bytes, record: EntryRecord) -> bool:
    created = read_creation_time(content)
    if record.created:
        return record.created == (created or UNKNOWN_CREATION_TIME)
    return not record.time or created <= record.time


def _retain_later_rejections(
    path: str, content: bytes, parent_states: list[_FileState], purge_time: str
) -> bytes | None:
    """Return a failure with only what the parents retained and what was added after `purge_time`, or None."""
    failure = deserialize_entry(path, content)
    if failure["kind"] != "failure" or not purge_time:
        return None
    retained_failure = None
    for state in parent_states:
        if state.filtered:
            retained_failure = merge_entry(None, retained_failure, deserialize_entry(path, state.filtered))
    known_ids = {rejection["id"] for rejection in get_field(retained_failure or {}, "rejections", ())}
    rejections = [item for item in failure["rejections"] if item["time"] > purge_time and item["id"] not in known_ids]
    if not rejections:
        return serialize_entry(retained_failure) if retained_failure else None
    parents = [deserialize_entry(path, state.original) for state in parent_states if state.original]
    fields = _collect_rejection_fields(failure, rejections)
    for field in _LIST_FIELDS:
        old_items = set().union(*(get_field(parent, field) for parent in parents))
        fields[field] = [item for item in get_field(failure, field) if parents and item not in old_items]
    merged_failure = merge_entry(None, retained_failure, validate_entry(fields, path))
    return serialize_entry(merged_failure) if merged_failure else None


def _collect_rejection_fields(failure: Failure, rejections: list[Rejection]) -> dict[str, object]:
    """Return the fields that `failure` would have if `rejections` had created it."""
    has_user_rejection = any(rejection["by"] == "user" for rejection in rejections)
    return {
        "id": failure["id"],
        "kind": "failure",
        "name": failure["name"],
        "reason": rejections[-1]["reason"],
        "rejected_by": "user" if has_user_rejection else rejections[-1]["by"],
        "rejections": rejections,
        "author": rejections[0]["author"],
        "created": rejections[0]["time"],
        "edited": {"reason": rejections[-1]["time"]},
        "pending": [review for review in failure["pending"] if not review["term"]],
    }


def _remove_references(commits: list[ExportedCommit], id_hash: str) -> None:
    """Remove each `replaced_by` line that names the purged entry, because an id can contain the secret."""

    def filter_line(match: re.Match[bytes]) -> bytes:
        is_purged = compute_id_hash(match[1].decode(errors="replace")) == id_hash
        return b"" if is_purged else match[0]

    for commit, path, content in iter_versions(commits):
        if b"replaced_by" in content:
            commit.set_content(path, _REFERENCE_LINE.sub(filter_line, content))
