"""Apply the edited files of the working copy to the stores, in one transaction per file."""

from collections.abc import Collection

from mindsave_git.ai_state.baseline import AppliedBuffers
from mindsave_git.ai_state.ownership import split_by_owner
from mindsave_git.ai_state.parser import EditedFile, parse_edited_file
from mindsave_git.ai_state.purged_texts import redact_purged_texts
from mindsave_git.ai_state.snapshot_staging import stage_snapshot_edits
from mindsave_git.ai_state.staging import EditStager
from mindsave_git.ai_state.state import DIRECTORY_NAME, MAX_FILE_BYTES, get_file_path, read_origin
from mindsave_git.ai_state.versions import VersionHistory, get_version_stamp
from mindsave_git.errors import BadInput
from mindsave_git.storage.reader import EntryReader
from mindsave_git.storage.sanitizer import format_redaction_notice
from mindsave_git.storage.store_set import StoreSet
from mindsave_git.storage.transaction import Transaction
from mindsave_git.util.text import format_count
from mindsave_git.util.user_files import read_input_text


class EditApplier:
    def __init__(self, stores: StoreSet, history: VersionHistory, committed_file_names: Collection[str]) -> None:
        """The content of the `committed_file_names` comes from a checkout or a pull."""
        self._stores = stores
        self._notices = stores.context.notices
        self._repository = stores.context.require_repository()
        self._history = history
        self._committed_file_names = committed_file_names
        self._applied_buffers = AppliedBuffers(self._repository)

    def apply_files(self, file_names: list[str]) -> dict[str, BadInput]:
        """Return the error of each file whose edits are invalid. The caller must not overwrite those files."""
        edited_files = []
        errors_by_file_name = {}
        for file_name in file_names:
            try:
                edited_files.append(self._parse_file(file_name))
            except BadInput as error:
                errors_by_file_name[file_name] = error
        credential_kinds = []
        for edited_file in edited_files:
            try:
                self._commit_edits(edited_file, edited_files)
                credential_kinds += edited_file.credential_kinds
            except BadInput as error:
                errors_by_file_name[edited_file.name] = error
        if credential_kinds:
            self._notices.add(format_redaction_notice(credential_kinds))
        return errors_by_file_name

    def _parse_file(self, file_name: str) -> EditedFile:
        text = read_input_text(get_file_path(self._repository, file_name), MAX_FILE_BYTES)
        versions = self._history.list_versions(file_name)
        is_foreign = file_name in self._committed_file_names
        layout = split_by_owner(text, file_name, versions, is_foreign).merge_appended_text()
        layout = layout._replace(
            text_before=redact_purged_texts(self._repository, layout.user_text),
            generated_text=redact_purged_texts(self._repository, layout.generated_text),
            text_after="",
        )
        applied_checksums = None
        if layout.stamp:
            applied_checksums = self._applied_buffers.get_checksums(file_name, layout.stamp)
            is_own_stamp = layout.stamp.origin == read_origin(self._repository)
            if not is_own_stamp and layout.stamp not in map(get_version_stamp, versions):
                is_foreign = True
        return parse_edited_file(layout, file_name, versions, is_foreign, applied_checksums)

    def _commit_edits(self, edited_file: EditedFile, edited_files: list[EditedFile]) -> None:
        """The other `edited_files` are needed to recognize an entry that has moved between files."""
        transaction = Transaction(self._stores)
        force_private = any(_may_repeat_unshared_text(self._stores.reader, file) for file in edited_files)
        stager = EditStager(transaction, edited_file, new_entry_scopes=["private"] if force_private else [])
        stager.stage_edits(_resolve_added_entry_ids(transaction, edited_files))
        stage_snapshot_edits(transaction, edited_file, force_private)
        transaction.commit(f"Take in edits to {DIRECTORY_NAME}/{edited_file.name}")
        if edited_file.stamp:
            self._applied_buffers.record_checksums(edited_file.name, edited_file.stamp, edited_file.checksums)
        for message in stager.messages:
            self._notices.add(message)
        for skipped in edited_file.skipped_inputs:
            self._notices.add(skipped.message, "working_copy")
        self._report_missing_stamp(edited_file)

    def _report_missing_stamp(self, edited_file: EditedFile) -> None:
        missing_records = [record for record in edited_file.missing_records if record in edited_file.latest_records]
        if missing_records and edited_file.checksums and not edited_file.stamp and not edited_file.baseline.is_complete:
            self._notices.add(
                f"{DIRECTORY_NAME}/{edited_file.name} had no `revision` comment, so it may be an old copy. It lacked "
                f"{format_count(len(missing_records), 'entry')}, and nothing was retired. Keep the comment in edits."
            )


def _resolve_added_entry_ids(transaction: Transaction, edited_files: list[EditedFile]) -> set[str]:
    entry_ids = set()
    for edited_file in edited_files:
        for record in edited_file.edits.added:
            entry_ids.add(transaction.resolve_entry_id(record.kind, record.fields))
    return entry_ids


def _may_repeat_unshared_text(reader: EntryReader, edited_file: EditedFile) -> bool:
    """Return whether a new entry may be a private or global one that was reworded, moved or split by a heading."""
    if edited_file.lacks_unknown_unshared_entry:
        return True
    changed_sections = [change.old for change in edited_file.edits.changed if change.old.kind in ("note", "lesson")]
    records = edited_file.missing_records + changed_sections
    if any(record.scope_label for record in records):
        return True
    # The files of release 0.1.0 have no labels.
    entries = reader.get_entries([record.entry_id for record in records])
    return any(entry["scope"] != "project" for entry in entries)
