"""Merge the files that two histories changed. A file is read only if taking their version could lose one of ours."""

from mindsave_git.entries.ids import is_unknown_kind_path, parse_entry_path
from mindsave_git.entries.merge import merge_entry
from mindsave_git.entries.models import validate_entry
from mindsave_git.entries.serialization import MAX_ENTRY_BYTES, serialize_entry
from mindsave_git.entries.types import Entry
from mindsave_git.errors import BadInput
from mindsave_git.git.objects import REGULAR_FILE_MODE, Blob, FileChange, read_object_sizes
from mindsave_git.git.repository import Repository
from mindsave_git.storage.coverage import extend_coverage
from mindsave_git.storage.entry_files import read_valid_entries

_MAX_DISPLAYED_PATH_LENGTH = 200


class FileMerge:
    def __init__(self, repository: Repository, remote_name: str) -> None:
        self.warnings: list[str] = []
        # The changes to apply to our tree.
        self.file_updates: dict[str, bytes | Blob | None] = {}
        self._repository = repository
        self._remote_name = remote_name

    def merge_changes(self, our_changes: list[FileChange], their_changes: list[FileChange]) -> None:
        """Both lists are relative to the merge base."""
        our_changed_blobs = {change.path: change.new for change in our_changes}
        differing_entries = []
        blobs = []
        for change in self._select_entry_changes(their_changes):
            our_blob = our_changed_blobs.get(change.path, change.old)
            if not our_blob:
                if change.new or change.path not in our_changed_blobs:
                    self.file_updates[change.path] = change.new
            elif our_blob == change.new:
                continue
            elif parse_entry_path(change.path):
                differing_entries.append((change, our_blob))
                blobs += [change.old, change.new, our_blob]
            else:
                self._merge_unknown_kind(change, our_blob)
        entries = read_valid_entries(self._repository, blobs)
        for change, our_blob in differing_entries:
            self._merge_entry(change, entries.get(change.old), entries.get(our_blob), entries.get(change.new))

    def _select_entry_changes(self, changes: list[FileChange]) -> list[FileChange]:
        """Omit the files that are not regular files at an entry's path, and oversized files of unknown kinds."""
        unknown_blobs = [change.new for change in changes if change.new and is_unknown_kind_path(change.path)]
        sizes = read_object_sizes(self._repository, [blob.oid for blob in unknown_blobs])
        sizes_by_blob = dict(zip(unknown_blobs, sizes, strict=True))
        entry_changes = []
        for change in changes:
            is_entry_path = parse_entry_path(change.path) or is_unknown_kind_path(change.path)
            if not change.new:
                if is_entry_path:
                    entry_changes.append(change)
            elif not is_entry_path or change.new.mode != REGULAR_FILE_MODE:
                self._warn_about_ignored_file(change.path, "not an entry's file")
            elif (sizes_by_blob.get(change.new) or 0) > MAX_ENTRY_BYTES:
                self._warn_about_ignored_file(change.path, "over the limit of 4 MiB")
            else:
                entry_changes.append(change)
        return entry_changes

    def _warn_about_ignored_file(self, path: str, reason: str) -> None:
        self.warnings.append(f"ignored {path[:_MAX_DISPLAYED_PATH_LENGTH]!r} from {self._remote_name}: {reason}.")

    def _merge_unknown_kind(self, their_change: FileChange, our_blob: Blob) -> None:
        """The merge rules of the kind are unknown, so one whole file wins. A modification wins over a deletion."""
        if our_blob == their_change.old:
            self.file_updates[their_change.path] = their_change.new
        elif their_change.new:
            self.file_updates[their_change.path] = their_change.new
            self.warnings.append(
                f"{their_change.path}: both sides changed this entry of an unknown kind; kept the version from "
                f"{self._remote_name}. The other version stays in the history."
            )

    def _merge_entry(
        self, their_change: FileChange, base: Entry | None, ours: Entry | None, theirs: Entry | None
    ) -> None:
        path = their_change.path
        if their_change.new and not theirs:
            self.warnings.append(f"{path} from {self._remote_name} cannot be read; kept our version.")
            return
        merged = merge_entry(base, ours, theirs, self.warnings) if ours else theirs
        if merged and ours and theirs and not base:
            # Two clones recorded the same rule, so each adds to the other's. Both must use the same order.
            merged = extend_coverage(
                merged, sorted((ours, theirs), key=lambda entry: (entry["created"], entry["author"]))
            )
        if merged == theirs:
            self.file_updates[path] = their_change.new
        elif merged and merged != ours:
            try:
                # The union of two valid lists can exceed the limit of their field.
                self.file_updates[path] = serialize_entry(validate_entry(merged, "the merged entry"))
            except (BadInput, UnicodeError) as error:
                self.warnings.append(f"{path} cannot be merged: {error} Kept our version.")
