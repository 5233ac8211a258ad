"""Commit staged changes to one store, with the compare-and-swap loop that every update of the memory ref uses."""

from collections.abc import Callable, Sequence
from importlib import import_module
from typing import NamedTuple
lazy import sqlite3

from mindsave_git.entries.changes import describe_change, get_latest_version
from mindsave_git.entries.formats import INITIAL_FORMAT, compute_required_format
from mindsave_git.entries.ids import MANIFEST_PATH, build_entry_path
from mindsave_git.entries.merge import merge_entry
from mindsave_git.entries.serialization import serialize_entry, serialize_manifest
from mindsave_git.entries.types import Entry, Fields, Scope
from mindsave_git.errors import BadInput, GitFailed, RefConflictError
from mindsave_git.git.commit import create_bare_repository
from mindsave_git.git.refs import MEMORY_REF
from mindsave_git.git.writer import append_commit
from mindsave_git.index.entry_index import EntryIndex
from mindsave_git.storage.context import Context
from mindsave_git.storage.entry_files import ENTRY_BATCH_BYTES, read_manifest
from mindsave_git.storage.index_update import add_entries_to_index
from mindsave_git.storage.store import Store
from mindsave_git.storage.store_set import StoreSet
from mindsave_git.util.batches import split_into_batches
from mindsave_git.util.redact import redact_text
from mindsave_git.util.text import format_count, truncate_to_line

MAX_ATTEMPTS = 100

_MAX_SUBJECT_LENGTH = 72
_MAX_TRAILER_LENGTH = 200
_MAX_LISTED_CHANGES = 20


class StagedChange(NamedTuple):
    """None in `before` is a new entry. None in `after` and `content` is a deletion."""

    before: Entry | None
    after: Entry | None
    content: bytes | None

    @property
    def entry(self) -> Entry:
        return get_latest_version(self.before, self.after)

    @property
    def path(self) -> str:
        return build_entry_path(self.entry["kind"], self.entry["id"])


def create_staged_change(before: Entry | None, after: Entry | None) -> StagedChange:
    """Serialize `after` now, so that an oversized entry is refused before any commit."""
    return StagedChange(before, after, serialize_entry(after) if after else None)


def retry_on_ref_conflict[Result](update_ref: Callable[[], Result]) -> Result:
    """Call `update_ref` until its compare-and-swap succeeds. Each call must read the ref again."""
    for _ in range(MAX_ATTEMPTS):
        try:
            return update_ref()
        except RefConflictError:
            continue
    raise GitFailed(
        f"cannot update {MEMORY_REF}: compare-and-swap failed {MAX_ATTEMPTS} times. "
        "Nothing was saved; retry the command."
    )


def prepare_store(store: Store) -> None:
    """Create the store, and raise any error that would stop a commit to it, before another scope is committed."""
    if store.repository.is_internal:
        create_bare_repository(store.repository.git_directory)
    index = store.get_index()
    if index:
        _require_valid_manifest(index)


def _require_valid_manifest(index: EntryIndex) -> None:
    message = index.get_file_errors().get(MANIFEST_PATH)
    if message:
        raise BadInput(message)


class StoreCommit:
    """One commit to one store. It merges what other processes wrote into `changes`, in place."""

    def __init__(
        self,
        stores: StoreSet,
        scope: Scope,
        changes: dict[str, StagedChange],
        removed_paths: set[str],
        subject: str,
        on_entry_indexed: Callable[[], None],
    ) -> None:
        """`changes` is keyed by entry id. `removed_paths` are invalid files to delete."""
        self._stores = stores
        self._store = stores.get_store(scope)
        self._changes = changes
        self._removed_paths = removed_paths
        self._subject = subject
        self._on_entry_indexed = on_entry_indexed

    def write_commit(self) -> None:
        # A write needs a current index, however long the update takes.
        self._store.low_latency = False
        # Resolve the slow lazy imports before the index is locked, so that other writers do not wait for them.
        import_module("mindsave_git.util.yaml_text")
        import_module("mindsave_git.git.gitpython")
        retry_on_ref_conflict(self._attempt_commit)

    def _attempt_commit(self) -> None:
        index = self._store.lock_index()
        try:
            _require_valid_manifest(index)
            self._rebase_changes(index)
            if self._changes or self._removed_paths:
                new_tip = self._update_ref(index.get_tip())
                self._stores.has_written = True
                self._update_index(index, new_tip)
        except RefConflictError:
            raise
        except BaseException:
            # Closing rolls back a partial index update.
            self._store.close_index()
            raise
        finally:
            self._store.unlock_index()

    def _rebase_changes(self, index: EntryIndex) -> None:
        stored_entries = {entry["id"]: entry for entry in index.get_entries(self._changes)}
        for entry_id, change in list(self._changes.items()):
            stored_entry = stored_entries.get(entry_id)
            if stored_entry and stored_entry["kind"] != change.entry["kind"]:
                stored_entry = None
            if stored_entry == change.before:
                continue
            merged_entry = merge_entry(change.before, stored_entry, change.after)
            if merged_entry == stored_entry:
                del self._changes[entry_id]
            else:
                self._changes[entry_id] = create_staged_change(stored_entry, merged_entry)

    def _update_ref(self, tip: str | None) -> str:
        repository = self._store.repository
        context = self._stores.context
        changes = list(self._changes.values())
        file_updates: dict[str, bytes | None] = dict.fromkeys(self._removed_paths)
        file_updates |= {change.path: change.content for change in changes}
        new_manifest = self._build_new_manifest(tip)
        if new_manifest:
            file_updates[MANIFEST_PATH] = serialize_manifest(new_manifest)
        subject, details = _summarize_changes(changes, self._subject)
        message = format_commit_message(context, self._store.scope, subject, details)
        new_tip = append_commit(repository, tip, file_updates, context.author, message)
        # No earlier release has used a private store that this commit creates.
        is_new_private_store = not tip and self._store.scope == "private"
        if new_manifest and new_manifest["format"] > INITIAL_FORMAT and not is_new_private_store:
            context.notices.add(_format_upgrade_notice(self._store.scope, new_manifest["format"]))
        return new_tip

    def _build_new_manifest(self, tip: str | None) -> Fields | None:
        """Return None if the format of `tip` can hold the changes."""
        required_format = INITIAL_FORMAT
        for change in self._changes.values():
            if change.after:
                required_format = max(required_format, compute_required_format(change.after, change.before))
        if not tip:
            return {"format": required_format}
        if required_format == INITIAL_FORMAT:
            return None
        manifest = read_manifest(self._store.repository, tip)
        if manifest["format"] >= required_format:
            return None
        return {**manifest, "format": required_format}

    def _update_index(self, index: EntryIndex, new_tip: str) -> None:
        try:
            for path in self._removed_paths:
                index.clear_file_error(path)
            for batch in split_into_batches(self._changes.values(), _get_content_size, ENTRY_BATCH_BYTES):
                self._index_changes(index, batch)
            index.set_tip(new_tip)
        except sqlite3.Error:
            # Git has the commit, and the next reader updates the index.
            self._store.close_index()

    def _index_changes(self, index: EntryIndex, changes: list[StagedChange]) -> None:
        add_entries_to_index(index, [change.after for change in changes if change.after])
        for change in changes:
            if not change.after:
                index.remove_entry(change.entry["id"], change.entry["kind"])
            self._on_entry_indexed()


def _get_content_size(change: StagedChange) -> int:
    return len(change.content or b"")


def _format_upgrade_notice(scope: Scope, format_version: int) -> str:
    notice = f"{scope} memory now has format {format_version}, which git mindsave 0.1.0 cannot change or sync."
    if scope == "project":
        return f"{notice} Teammates and CI must upgrade to receive or publish project memory."
    return notice


def _summarize_changes(changes: list[StagedChange], subject: str) -> tuple[str, list[str]]:
    """Return the subject and the detail lines of a commit. Derive the subject if `subject` is empty."""
    details = [describe_change(change.before, change.after)["summary"] for change in changes[:_MAX_LISTED_CHANGES]]
    if len(changes) > len(details):
        details.append(f"and {len(changes) - len(details)} more")
    if len(changes) == 1 and not subject:
        subject = details[0]
        if len(subject) <= _MAX_SUBJECT_LENGTH:
            details = []
    return truncate_to_line(subject or _derive_subject(changes), _MAX_SUBJECT_LENGTH), details


def _derive_subject(changes: list[StagedChange]) -> str:
    for change in changes:
        if change.after and change.after["kind"] == "snapshot":
            return f"Save: {change.after['goal']}"
    return f"Record {format_count(len(changes), 'entry')}"


def format_commit_message(context: Context, scope: Scope, subject: str, details: Sequence[str] = ()) -> str:
    trailers = {}
    if scope != "global":
        trailers["Branch"] = context.branch
        trailers["Code-Commit"] = context.require_repository().refs.head_commit
    trailers["Agent"] = context.agent
    if context.is_agent_request and not context.agent:
        trailers["Agent"] = "unnamed agent"
    trailers["Queued-Write"] = context.queued_write_id
    subject = redact_text(subject)
    trailers = {key: redact_text(value) for key, value in trailers.items()}
    trailer_lines = [
        f"{key}: {truncate_to_line(value, _MAX_TRAILER_LENGTH)}\n" for key, value in trailers.items() if value
    ]
    paragraphs = [f"{subject}\n", "".join(f"- {line}\n" for line in details), "".join(trailer_lines)]
    return "\n".join(paragraph for paragraph in paragraphs if paragraph)
