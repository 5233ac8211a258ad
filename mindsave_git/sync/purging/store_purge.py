"""The part of a `purge` command that concerns one store."""

from mindsave_git.entries.ids import MANIFEST_PATH
from mindsave_git.entries.serialization import serialize_manifest
from mindsave_git.errors import GitFailed
from mindsave_git.git.commit import compare_and_swap_ref, create_commit
from mindsave_git.git.refs import MEMORY_REF
from mindsave_git.git.rewrite import ExportedCommit, export_history, import_history
from mindsave_git.storage.commit import format_commit_message, retry_on_ref_conflict
from mindsave_git.storage.store import Store
from mindsave_git.storage.store_set import StoreSet
from mindsave_git.sync.damage import read_local_manifest
from mindsave_git.sync.purging.deferred import read_deferred_erasures, record_deferred_erasure
from mindsave_git.sync.purging.history_filter import apply_records
from mindsave_git.sync.purging.local import delete_caches, erase_old_history, has_replaced_tracking_ref
from mindsave_git.sync.purging.records import EntryRecord, PurgeRecord, parse_records
from mindsave_git.sync.purging.text_pattern import TextPattern
from mindsave_git.sync.purging.text_records import PurgedText
from mindsave_git.sync.purging.versions import iter_versions


class StorePurge:
    def __init__(self, stores: StoreSet, store: Store) -> None:
        """Raise `MindsaveError` if `store` cannot be read or changed."""
        self.store = store
        # True once the store is known to have a record of this purge.
        self.is_purged = False
        self.redacted_paths: set[str] = set()
        self._stores = stores
        self._exported_tip: str | None = None
        self._commits: list[ExportedCommit] = []
        # The tip after the rewrite. While the ref is there, `_commits` has its file versions, but the old commit ids.
        self._rewritten_tip: str | None = None
        if store.repository.is_internal and not store.has_usable_location:
            raise GitFailed(f"{store.repository.git_directory} is not a usable repository")
        self.list_records()
        self.read_history()

    def read_history(self) -> list[ExportedCommit]:
        """Return the commits of the current tip. They are exported again only if the ref has moved."""
        tip = self.store.read_tip()
        if tip != self._exported_tip:
            self._commits = export_history(self.store.repository, tip) if tip else []
            self._exported_tip = tip
        return self._commits

    def list_paths(self) -> set[str]:
        """Return the paths that exist in any commit."""
        return {path for _, path, _ in iter_versions(self.read_history())}

    def list_records(self) -> list[PurgeRecord]:
        tip = self.store.read_tip()
        return parse_records(read_local_manifest(self.store, tip)["purged"]) if tip else []

    def find_paths_with_text(self, text: str) -> set[str]:
        pattern = TextPattern(text)
        commits = self._commits if self.store.read_tip() == self._rewritten_tip else self.read_history()
        return {path for _, path, content in iter_versions(commits) if pattern.is_in_file(content)}

    def rewrite_history(self, entry_records: list[EntryRecord], texts: list[PurgedText], time: str) -> None:
        """Remove the entries and `texts`, and record that at `time`. Change nothing if the store has none of them.

        If a remote has the old history, the push would fetch it again. Its erasure is then deferred, and the caller
        must call `finish_deferred_erasure`.
        """
        old_tip = retry_on_ref_conflict(lambda: self._replace_ref(entry_records, texts, time))
        if not old_tip:
            return
        self._stores.has_written = True
        self.is_purged = True
        if self._rewritten_tip and has_replaced_tracking_ref(self.store):
            record_deferred_erasure(self.store.repository, old_tip, self._rewritten_tip)
            delete_caches(self.store)
        else:
            erase_old_history(self._stores.context, self.store, [old_tip])

    def finish_deferred_erasure(self) -> None:
        """Erase the old history, unless a successful push has done that."""
        if read_deferred_erasures(self.store.repository):
            erase_old_history(self._stores.context, self.store, [])

    def finish_erasure(self) -> None:
        """Erase what an interrupted purge may have left after it moved the ref."""
        self.is_purged = True
        erase_old_history(self._stores.context, self.store, [])

    def _replace_ref(self, entry_records: list[EntryRecord], texts: list[PurgedText], time: str) -> str | None:
        """Move the ref to the filtered history plus a commit with the records. Return the old tip, if it moved."""
        commits = self.read_history()
        texts_by_record = {text.create_record(commits, time): text for text in texts}
        if self.store.scope != "private":
            # Without a locator, no other clone could apply the record.
            texts_by_record = {record: text for record, text in texts_by_record.items() if record.locators}
        records: list[PurgeRecord] = [*entry_records, *texts_by_record]
        result = apply_records(commits, records, texts_by_record)
        if not any(commit.is_modified for commit in commits):
            return None
        self._exported_tip = None
        old_tip = commits[-1].oid
        new_tip = self._commit_records(import_history(self.store.repository, commits), records, texts)
        compare_and_swap_ref(self.store.repository, MEMORY_REF, new_tip, old_tip)
        self._rewritten_tip = new_tip
        self.redacted_paths = result.redacted_paths
        return old_tip

    def _commit_records(self, parent: str, records: list[PurgeRecord], texts: list[PurgedText]) -> str:
        repository = self.store.repository
        context = self._stores.context
        manifest = read_local_manifest(self.store, parent)
        manifest["purged"] = sorted([*manifest["purged"], *(record.format_line() for record in records)])
        purged_noun = "an entry" if isinstance(records[0], EntryRecord) else "a text"
        message = format_commit_message(context, self.store.scope, f"Purge {purged_noun} from history")
        for text in texts:
            # The `Branch` trailer can contain the text.
            message = text.filter.pattern.redact_string(message)
        file_updates = {MANIFEST_PATH: serialize_manifest(manifest)}
        return create_commit(repository, [parent], file_updates, context.author, message)
