"""`purge`: remove an entry or a text that contains a secret from all history, locally and on the remotes."""

import glob
import os
from contextlib import ExitStack, closing, suppress

from mindsave_git.entries.results import Purged, SharedText
from mindsave_git.errors import BadInput, GitFailed, MindsaveError
from mindsave_git.git.remote import Remote
from mindsave_git.storage.authority import format_user_command
from mindsave_git.storage.config import get_command_timeout, get_home_directory, get_memory_remote
from mindsave_git.storage.store_set import StoreSet
from mindsave_git.sync.purging.authority import check_purge_authority
from mindsave_git.sync.purging.local import erase_journal_records, list_journal_spellings
from mindsave_git.sync.purging.records import EntryRecord, TextRecord, create_later_timestamp
from mindsave_git.sync.purging.store_purge import StorePurge
from mindsave_git.sync.purging.target import (
    PurgeTarget,
    list_paths_with_id,
    list_reference_hashes,
    resolve_entry_path,
)
from mindsave_git.sync.purging.text_pattern import MARKERS, MIN_TEXT_LENGTH, TextPattern
from mindsave_git.sync.purging.text_records import PurgedText
from mindsave_git.sync.purging.versions import split_entry_path
from mindsave_git.sync.remote_sync import fetch_push_targets, open_named_remote, sync_store
from mindsave_git.util.files import read_file
from mindsave_git.util.text import sanitize_text

_MAX_TEXT_LENGTH = 100_000


def purge_entry(stores: StoreSet, reference: str) -> Purged:
    """Remove an entry and the verbatim copies of its text. If it is already purged, finish an interrupted run."""
    with closing(_PurgeOperation(stores)) as operation:
        stored_paths = operation.list_stored_paths()
        try:
            path = resolve_entry_path(stores.reader, reference, stored_paths)
        except BadInput:
            if not operation.resume_entry_purge(list_reference_hashes(reference)):
                operation.raise_store_errors()
                raise
            return operation.push_purge()
        _, entry_id = split_entry_path(path)
        for other_path in list_paths_with_id(stored_paths - {path}, entry_id):
            stores.context.notices.add(f"kept another kind with this id. To remove it: git mindsave purge {other_path}")
        operation.remove_entry(path)
        return operation.push_purge()


def purge_text(stores: StoreSet, text: str) -> Purged:
    """Replace `text` in every version of every entry. If it is already purged, finish an interrupted run."""
    text = sanitize_text(text)
    if not MIN_TEXT_LENGTH <= len(" ".join(text.split())) <= _MAX_TEXT_LENGTH:
        raise BadInput(f"the text to purge should have {MIN_TEXT_LENGTH} to {_MAX_TEXT_LENGTH:,} characters.")
    if TextPattern(text).find_match(MARKERS[0]):
        raise BadInput(f"the text to purge is a part of {MARKERS[0]}, which would replace it. Give a longer text.")
    check_purge_authority(stores, format_user_command("purge", f"--text={text}"), [text])
    with closing(_PurgeOperation(stores)) as operation:
        if not operation.remove_text(text):
            operation.raise_store_errors()
            raise BadInput("no entry, old version or journal record contains this text. Check its spelling.")
        return operation.push_purge()


class _PurgeOperation:
    """An unreadable store or an unreachable remote does not stop the others, and fails the operation at the end."""

    def __init__(self, stores: StoreSet) -> None:
        self._stores = stores
        self._purges: list[StorePurge] = []
        self._store_errors: list[str] = []
        self._remaining_texts: list[SharedText] = []
        for store in stores:
            try:
                self._purges.append(StorePurge(stores, store))
            except (MindsaveError, OSError) as error:
                self._store_errors.append(f"{store.scope} memory was not searched ({error}).")

    def close(self) -> None:
        """Finish the deferred erasure of every store, even if one of them fails."""
        with ExitStack() as stack:
            for purge in self._purges:
                stack.callback(purge.finish_deferred_erasure)

    def list_stored_paths(self) -> set[str]:
        return set().union(*(purge.list_paths() for purge in self._purges))

    def remove_entry(self, path: str) -> None:
        """The records are created before the fetch, so that they cover no entry that the user has not seen."""
        target = PurgeTarget.collect_versions(path, [purge.read_history() for purge in self._purges])
        if not target.contents:
            self.raise_store_errors()
            raise GitFailed(f"{path} is in the index, but in no commit. Run `git mindsave doctor`.")
        check_purge_authority(self._stores, format_user_command("purge", path), target.list_erased_texts(), path)
        records = target.create_records(self._list_record_times())
        erased_texts = [PurgedText(text) for text in target.list_erased_texts()]
        self._stores.journal.delete_records_containing(split_entry_path(path)[1])
        erase_journal_records(self._stores, target.list_journal_texts())
        # A store with the entry comes last, so that the entry can still be found after an interruption.
        for purge in sorted(self._purges, key=lambda purge: path in purge.list_paths()):
            has_entry = path in purge.list_paths()
            if has_entry:
                self._fetch_remote(purge)
            # Only the private store refers to the ids of other stores. A shared store must not get their hashes.
            needs_records = has_entry or purge.store.scope == "private"
            purge.rewrite_history(records if needs_records else [], erased_texts, records[0].time)
        self.resume_entry_purge({records[0].id_hash}, records[0].kind)
        self._find_remaining_texts(target.list_reported_texts())
        self._report_exports(target.list_erased_texts() + target.list_reported_texts())

    def remove_text(self, text: str) -> bool:
        """Return whether a store or the journal contained `text`, or a store has a record of it."""
        is_in_journal = bool(list_journal_spellings(self._stores, text))
        erase_journal_records(self._stores, [text])
        for purge in self._purges:
            self._fetch_remote(purge)
        time = create_later_timestamp(self._list_record_times())
        purged_text = PurgedText(text)
        for purge in self._purges:
            purge.rewrite_history([], [purged_text], time)
            if not purge.is_purged and any(_is_record_of(record, text) for record in purge.list_records()):
                purge.finish_erasure()
        self._report_exports([text])
        return is_in_journal or any(purge.is_purged for purge in self._purges)

    def resume_entry_purge(self, id_hashes: set[str], kind: str = "") -> bool:
        """Finish the erasure in each store that has a record with one of `id_hashes`. Return whether there is one."""
        for purge in self._purges:
            records = [record for record in purge.list_records() if isinstance(record, EntryRecord)]
            has_record = any(record.id_hash in id_hashes and kind in ("", record.kind) for record in records)
            if has_record and not purge.is_purged:
                purge.finish_erasure()
        return any(purge.is_purged for purge in self._purges)

    def push_purge(self) -> Purged:
        purges = [purge for purge in self._purges if purge.is_purged]
        remote_names = []
        errors = []
        for purge in purges:
            try:
                remote = self._open_remote(purge)
                if remote:
                    sync_store(self._stores, purge.store, remote, push=True)
                    remote_names.append(remote.name)
            except MindsaveError as error:
                errors.append(_describe_push_error(purge, error))
        if errors:
            raise GitFailed(" ".join(errors + self._store_errors))
        self.raise_store_errors()
        redacted_ids = {split_entry_path(path)[1] for purge in purges for path in purge.redacted_paths}
        return Purged(
            scopes=[purge.store.scope for purge in purges],
            remotes=remote_names,
            redacted=sorted(redacted_ids - {""}),
            remaining=self._remaining_texts,
        )

    def raise_store_errors(self) -> None:
        if self._store_errors:
            advice = "Run `git mindsave doctor`, then repeat the purge."
            raise GitFailed(f"the purge is incomplete: {' '.join(self._store_errors)} {advice}")

    def _list_record_times(self) -> list[str]:
        return [record.time for purge in self._purges for record in purge.list_records()]

    def _open_remote(self, purge: StorePurge) -> Remote | None:
        store = purge.store
        if store.scope == "private" or not os.path.isdir(store.repository.git_directory):
            return None
        remote_name = get_memory_remote(store.repository)
        if not remote_name:
            return None
        timeout = get_command_timeout(self._stores.context.config_repository)
        return open_named_remote(store.repository, remote_name, timeout)

    def _fetch_remote(self, purge: StorePurge) -> None:
        """Merge the copies that only the remote has. The push reports a remote that cannot be reached."""
        with suppress(MindsaveError):
            remote = self._open_remote(purge)
            if remote:
                fetch_push_targets(self._stores, purge.store, remote)

    def _find_remaining_texts(self, texts: list[str]) -> None:
        for text in texts:
            paths = set().union(*(purge.find_paths_with_text(text) for purge in self._purges))
            if paths:
                entry_ids = {split_entry_path(path)[1] or sanitize_text(path) for path in paths}
                self._remaining_texts.append(SharedText(text=text, ids=sorted(entry_ids)))

    def _report_exports(self, texts: list[str]) -> None:
        """`export` writes to the directory of the global store by default. Those files belong to the user."""
        patterns = [TextPattern(text) for text in texts]
        for path in glob.glob(os.path.join(glob.escape(get_home_directory()), "*-export.yaml")):
            content = read_file(path)
            if any(pattern.is_in_file(content) for pattern in patterns):
                self._stores.context.notices.add(f"{path} still contains the purged text. Delete it, or export again.")


def _is_record_of(record: EntryRecord | TextRecord, text: str) -> bool:
    return isinstance(record, TextRecord) and PurgedText(text, record.salt).verifier == record.verifier


def _describe_push_error(purge: StorePurge, error: MindsaveError) -> str:
    command = "git mindsave sync --global" if purge.store.scope == "global" else "git mindsave sync"
    return (
        f"it is purged here, but still on {get_memory_remote(purge.store.repository)} ({error}). "
        f"Rotate the secret now, and run `{command}` when the remote accepts a forced push."
    )
