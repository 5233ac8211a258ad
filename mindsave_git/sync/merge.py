"""Merge an untrusted history into a store, at a cost that follows the size of the change."""

from typing import NamedTuple

from mindsave_git.entries.ids import MANIFEST_PATH
from mindsave_git.entries.serialization import serialize_manifest
from mindsave_git.entries.types import Fields
from mindsave_git.git.commit import compare_and_swap_ref, create_commit
from mindsave_git.git.objects import find_merge_base, list_changed_files
from mindsave_git.git.refs import MEMORY_REF
from mindsave_git.storage.commit import format_commit_message, retry_on_ref_conflict
from mindsave_git.storage.config import list_read_only_remotes
from mindsave_git.storage.entry_files import read_manifest
from mindsave_git.storage.store import Store
from mindsave_git.storage.store_set import StoreSet
from mindsave_git.sync.damage import read_local_manifest, require_original_history
from mindsave_git.sync.file_merge import FileMerge
from mindsave_git.sync.manifests import find_earlier_manifest, find_valid_manifest, restore_moved_history
from mindsave_git.util.text import format_count
lazy from mindsave_git.git.recreate import graft_history
lazy from mindsave_git.sync.purging.history_filter import FilterResult, MergeFilter
lazy from mindsave_git.sync.purging.local import apply_received_texts, erase_old_history
lazy from mindsave_git.sync.purging.text_records import PurgedText

_MAX_WARNINGS = 10


class MergeResult(NamedTuple):
    """`merged_tip` is the ancestor of the store that stands for the remote's tip. A purge makes the two differ."""

    has_changed: bool
    merged_tip: str


def merge_remote_commit(stores: StoreSet, store: Store, remote_tip: str, remote_name: str) -> MergeResult:
    """Raise `BadInput` if `remote_tip` is not memory of a known format, and `GitFailed` if `store` is damaged."""
    require_original_history(store)
    return retry_on_ref_conflict(lambda: _MergeAttempt(stores, store, remote_name).merge_commit(remote_tip))


class _Side:
    """One of the two histories. A purge or a repair replaces its `tip`."""

    def __init__(self, tip: str, manifest: Fields) -> None:
        self.original_tip = tip
        self.tip = tip
        self.manifest = manifest
        self.filter_result: FilterResult | None = None
        self.has_valid_manifest = True


class _MergeAttempt:
    def __init__(self, stores: StoreSet, store: Store, remote_name: str) -> None:
        self._stores = stores
        self._store = store
        self._repository = store.repository
        self._remote_name = remote_name
        self._is_read_only = remote_name in list_read_only_remotes(store.repository)
        self._file_merge = FileMerge(store.repository, remote_name)
        self._purged_texts: list[PurgedText] = []

    def merge_commit(self, remote_tip: str) -> MergeResult:
        local_tip = self._store.read_tip()
        if local_tip and self._repository.git.query("merge-base", remote_tip, local_tip) == remote_tip:
            return MergeResult(has_changed=False, merged_tip=remote_tip)
        ours = _Side(local_tip, read_local_manifest(self._store, local_tip)) if local_tip else None
        theirs = self._read_remote_side(remote_tip)
        our_manifest = ours.manifest if ours else theirs.manifest
        record_lines = sorted({*our_manifest["purged"], *theirs.manifest["purged"]})
        format_version = max(our_manifest["format"], theirs.manifest["format"])
        manifest = {**our_manifest, **theirs.manifest, "format": format_version, "purged": record_lines}
        if record_lines:
            self._apply_purges(ours, theirs, record_lines)
        base = self._find_merge_base(ours, theirs) if ours else None
        new_tip = self._merge_histories(base, ours.tip if ours else None, theirs, manifest)
        if new_tip != local_tip:
            compare_and_swap_ref(self._repository, MEMORY_REF, new_tip, local_tip)
        # Notices are added only after the compare-and-swap has succeeded.
        for warning in self._file_merge.warnings[:_MAX_WARNINGS]:
            self._stores.context.notices.add(warning)
        self._report_remote_purge(theirs, is_contained=base == theirs.tip)
        if ours and (ours.filter_result or set(record_lines) != set(our_manifest["purged"])):
            self._finish_local_purge(ours)
        return MergeResult(new_tip != local_tip, theirs.tip)

    def _read_remote_side(self, remote_tip: str) -> _Side:
        """An invalid manifest or a moved tree is repaired, because it would otherwise stop every clone's sync."""
        manifest = find_valid_manifest(self._repository, remote_tip)
        if manifest:
            return _Side(remote_tip, manifest)
        manifest = find_earlier_manifest(self._repository, remote_tip)
        if manifest:
            self._file_merge.warnings.append(
                f"{MANIFEST_PATH} from {self._remote_name} cannot be read; restored its last valid version."
            )
            side = _Side(remote_tip, manifest)
            side.has_valid_manifest = False
            return side
        restored_tip = restore_moved_history(self._repository, remote_tip)
        side = _Side(restored_tip, read_manifest(self._repository, restored_tip))
        side.original_tip = remote_tip
        self._file_merge.warnings.append(f"memory from {self._remote_name} was in a subdirectory; moved it back.")
        return side

    def _apply_purges(self, ours: _Side | None, theirs: _Side, record_lines: list[str]) -> None:
        merge_filter = MergeFilter(self._repository, record_lines)
        sides = [(theirs, ours.tip), (ours, theirs.tip)] if ours else [(theirs, None)]
        for side, other_tip in sides:
            filtered_tip, result = merge_filter.filter_side(side.tip, side.manifest["purged"], other_tip)
            if filtered_tip != side.tip:
                side.tip = filtered_tip
                side.filter_result = result
        self._purged_texts = list(merge_filter.texts.values())

    def _find_merge_base(self, ours: _Side, theirs: _Side) -> str | None:
        """If the sides have diverged, first let them share their equivalent commits. Keep the published ones."""
        base = find_merge_base(self._repository, ours.tip, theirs.tip)
        if base in (ours.tip, theirs.tip):
            return base
        old_tips = (ours.tip, theirs.tip)
        if theirs.tip != theirs.original_tip:
            theirs.tip = graft_history(self._repository, theirs.tip, ours.tip)
        elif not self._is_read_only or ours.filter_result:
            ours.tip = graft_history(self._repository, ours.tip, theirs.tip)
        if old_tips == (ours.tip, theirs.tip):
            return base
        return find_merge_base(self._repository, ours.tip, theirs.tip)

    def _merge_histories(self, base: str | None, our_tip: str | None, theirs: _Side, manifest: Fields) -> str:
        """Return `our_tip`, their tip for a fast-forward, or a new merge commit."""
        if our_tip and base == theirs.tip:
            return our_tip
        their_changes = list_changed_files(self._repository, base, theirs.tip)
        their_changes = [change for change in their_changes if change.path != MANIFEST_PATH]
        our_changes = list_changed_files(self._repository, base, our_tip) if our_tip and our_tip != base else []
        self._file_merge.merge_changes(our_changes, their_changes)
        file_updates = self._file_merge.file_updates
        accepts_all_changes = file_updates == {change.path: change.new for change in their_changes}
        accepts_manifest = theirs.has_valid_manifest and set(theirs.manifest["purged"]) == set(manifest["purged"])
        has_merged_format = theirs.manifest["format"] == manifest["format"]
        if base == our_tip and accepts_all_changes and accepts_manifest and has_merged_format:
            return theirs.tip
        file_updates[MANIFEST_PATH] = serialize_manifest(manifest)
        context = self._stores.context
        message = format_commit_message(context, self._store.scope, f"Merge memory from {self._remote_name}")
        for purged_text in self._purged_texts:
            message = purged_text.filter.pattern.redact_string(message)
        parents = [our_tip, theirs.tip] if our_tip else [theirs.tip]
        return create_commit(
            self._repository, parents, file_updates, context.author, message, from_empty_tree=not our_tip
        )

    def _report_remote_purge(self, theirs: _Side, is_contained: bool) -> None:
        """If `is_contained`, the remote's filtered history has nothing that this clone had not purged itself."""
        notices = self._stores.context.notices
        if theirs.filter_result and not is_contained:
            effect = _describe_filter_result(theirs.filter_result)
            notices.add(f"a purge {effect} in the history fetched from {self._remote_name}.")
        if theirs.filter_result and self._is_read_only:
            notices.add(f"{self._remote_name} is read-only here, and still has purged text. Purge it there too.")

    def _finish_local_purge(self, ours: _Side) -> None:
        erase_old_history(self._stores.context, self._store, [ours.original_tip])
        if ours.filter_result:
            effect = _describe_filter_result(ours.filter_result)
            message = f"a purge from {self._remote_name} {effect} in this clone, including unpublished changes."
            self._stores.context.notices.add(message)
        if self._purged_texts and self._store.scope == "project":
            apply_received_texts(self._stores, self._purged_texts)


def _describe_filter_result(result: FilterResult) -> str:
    """Name no entry, because an id can contain the secret."""
    effects = []
    if result.removed_count:
        effects.append(f"removed {format_count(result.removed_count, 'entry')}")
    if result.redacted_paths:
        effects.append(f"redacted {format_count(len(result.redacted_paths), 'entry')}")
    return " and ".join(effects) or "removed some text"
