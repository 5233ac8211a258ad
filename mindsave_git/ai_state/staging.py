"""Stage the edits to the entries in one file. Only edited fields are set, so later changes to other fields are kept."""

from collections.abc import Sequence

from mindsave_git.ai_state.parser import EditedFile
from mindsave_git.ai_state.state import DIRECTORY_NAME
from mindsave_git.entries.kinds import TASK_STATUSES, get_entry_name, get_field
from mindsave_git.entries.types import Entry, Fields, Scope, TaskStatus
from mindsave_git.importers.ai_state_files.records import ActiveTaskRecord, Record, TaskRecord
from mindsave_git.importers.targets import are_equivalent, is_described_by, resolve_scopes_without_global
from mindsave_git.records.lookup import find_task
from mindsave_git.records.ordering import build_task_order_fields
from mindsave_git.records.redaction import sanitize_updates
from mindsave_git.records.upsert import upsert_entry
from mindsave_git.storage.coverage import is_owned_by_user
from mindsave_git.storage.transaction import Transaction
from mindsave_git.util.text import truncate_to_line

_MAX_REPORTED_NAME_LENGTH = 60
_MAX_REPORTED_VALUE_LENGTH = 300


class EditStager:
    def __init__(self, transaction: Transaction, edited_file: EditedFile, new_entry_scopes: Sequence[Scope]) -> None:
        self._transaction = transaction
        self._file = edited_file
        self._new_entry_scopes = new_entry_scopes
        # The edits that were refused, or that the user must know about. They are reported after the commit.
        self.messages: list[str] = []

    def stage_edits(self, added_entry_ids: set[str]) -> None:
        """A removed entry is retired, unless it is in `added_entry_ids` because it has moved to another file."""
        edits = self._file.edits
        for record in edits.added:
            self._stage_added_record(record)
        for old_record, new_record in edits.changed:
            self._stage_changed_record(old_record, new_record)
        if edits.is_mostly_removed:
            return
        for record in edits.removed:
            entry = self._find_entry(record)
            if entry and not entry["retired"] and entry["id"] not in added_entry_ids:
                self._stage_removal(record, entry)

    def _find_entry(self, record: Record) -> Entry | None:
        if isinstance(record, ActiveTaskRecord):
            # It only refers to a task.
            return None
        entry_id = record.entry_id or self._transaction.resolve_entry_id(record.kind, record.fields)
        if not self._transaction.get_copies_by_scope(entry_id):
            return None
        entry = self._transaction.get_merged_entry(entry_id)
        return entry if entry["kind"] == record.kind else None

    def _stage_added_record(self, record: Record) -> None:
        if isinstance(record, ActiveTaskRecord):
            self._stage_active_task(record)
            return
        entry = self._find_entry(record)
        statement = record.create_statement()
        if entry and entry["retired"]:
            self._stage_revival(record, entry)
        elif entry and (entry["scopes"] != ["global"] or is_described_by(entry, statement)):
            self._stage_repeated_entry(record, entry)
        else:
            upsert_entry(self._transaction, statement, self._select_new_scopes(record))

    def _select_new_scopes(self, record: Record) -> Sequence[Scope]:
        if record.scope_label:
            return ["private"]
        return self._new_entry_scopes or ["project"]

    def _stage_active_task(self, record: ActiveTaskRecord) -> None:
        task = find_task(self._transaction.stores.reader, record.fields["label"])
        if task["status"] != "done" or self._file.baseline.is_complete:
            self._set_fields(task, task["scopes"], {"status": record.status})

    def _stage_revival(self, record: Record, entry: Entry) -> None:
        """Revive `entry` only if `record` was certainly typed again. An enforced rule returns as an agent's."""
        if not self._file.baseline.is_complete:
            return
        copies = self._transaction.get_copies_by_scope(entry["id"])
        is_hidden = any(not copy["retired"] for copy in copies.values())
        if self._file.unknown_checksums or (is_hidden and any(map(is_owned_by_user, copies.values()))):
            self._report(entry, f"stays retired. To revive it: git mindsave edit {entry['id']} --set retired=false")
            return
        if entry["scopes"] == ["global"]:
            upsert_entry(self._transaction, record.create_statement(), self._select_new_scopes(record))
            return
        fields: Fields = {"retired": False, "replaced_by": "", "archived": False}
        if entry["kind"] == "failure":
            fields["rejected_by"] = "agent"
        elif entry["kind"] == "constraint" and entry["checks"]:
            fields["required_by"] = "agent"
        scopes = resolve_scopes_without_global(self._transaction, entry["id"], requested_scopes=())
        self._set_fields(entry, scopes, fields)
        self._set_edited_fields(entry["id"], record, {}, _select_non_empty_fields(record.create_statement()))

    def _stage_repeated_entry(self, record: Record, entry: Entry) -> None:
        """`record` may be an outdated line for `entry`, so it can advance a task, but overwrites no text."""
        is_typed = self._file.baseline.is_complete and not self._file.unknown_checksums
        fields: Fields = {"archived": False} if is_typed else {}
        statement = record.create_statement()
        if entry["kind"] == "task":
            fields["status"] = max(statement.pop("status"), entry["status"], key=TASK_STATUSES.index)
        self._set_fields(entry, entry["scopes"], fields)
        if is_described_by(entry, statement) or not self._file.baseline.allows_changes:
            return
        values = _select_non_empty_fields(record.fields).values()
        text = truncate_to_line("; ".join(map(str, values)), _MAX_REPORTED_VALUE_LENGTH)
        self._report(entry, f"is stored with other text, which was kept. To store '{text}', edit its current line.")

    def _stage_changed_record(self, old_record: Record, new_record: Record) -> None:
        entry = self._find_entry(old_record)
        is_rendered = bool(old_record.entry_id or old_record.scope_label)
        if not entry or (entry["scopes"] == ["global"] and not is_rendered):
            self._stage_added_record(new_record)
            return
        if entry["retired"]:
            self._report(entry, "is retired, so its edit was not applied. To keep the text, add it as a new entry.")
            return
        old_statement = old_record.create_statement()
        new_statement = new_record.create_statement()
        fields = {field: value for field, value in new_statement.items() if value != old_statement.get(field)}
        if isinstance(old_record, TaskRecord) and isinstance(new_record, TaskRecord):
            status = _resolve_edited_status(old_record, new_record)
            if status:
                fields["status"] = status
        if old_record not in self._file.latest_records:
            self._report_conflicts(entry, old_statement, fields)
        if is_owned_by_user(entry):
            self._report(entry, f"is {_describe_user_rule(entry)}. Its text was changed, and it still blocks.")
        self._set_edited_fields(entry["id"], new_record, old_statement, fields)

    def _report_conflicts(self, entry: Entry, old_statement: Fields, fields: Fields) -> None:
        for field in fields:
            stored_value = get_field(entry, field)
            is_text = field != "status" and isinstance(stored_value, str) and stored_value
            if is_text and not are_equivalent(stored_value, old_statement.get(field, "")):
                text = truncate_to_line(stored_value, _MAX_REPORTED_VALUE_LENGTH)
                self._report(entry, f"had changed since the file was loaded. The edit replaced its {field} '{text}'.")

    def _set_edited_fields(self, entry_id: str, record: Record, old_statement: Fields, fields: Fields) -> None:
        entry = self._transaction.get_merged_entry(entry_id)
        if record.scope_label and entry["scopes"] == ["project"] and fields.keys() - {"status"}:
            upsert_entry(self._transaction, record.create_statement(), ["private"])
            return
        for field, value in sanitize_updates(self._transaction, entry, fields).items():
            for scope in self._select_field_scopes(entry, field):
                new_value = value
                if isinstance(value, list):
                    stored_items = get_field(self._transaction.get_copy(scope, entry_id) or {}, field, [])
                    new_value = _apply_list_edit(stored_items, old_statement.get(field, []), value)
                self._set_fields(entry, [scope], {field: new_value})

    def _select_field_scopes(self, entry: Entry, field: str) -> list[Scope]:
        """Return the scopes whose value the file showed. In another scope, the edited value would disclose it."""
        if entry["scopes"] == ["global"]:
            return ["global"]
        scopes = resolve_scopes_without_global(self._transaction, entry["id"], requested_scopes=())
        copies = self._transaction.get_copies_by_scope(entry["id"])
        value = get_field(entry, field)
        shown_scopes = [scope for scope in entry["scopes"] if get_field(copies[scope], field) == value]
        return [scope for scope in scopes if scope in shown_scopes] or shown_scopes or scopes[-1:]

    def _stage_removal(self, record: Record, entry: Entry) -> None:
        if record not in self._file.latest_records and not is_described_by(entry, record.create_statement()):
            self._report(entry, "differs from the deleted line, so it was not retired.")
        elif is_owned_by_user(entry):
            command = f"git mindsave forget {entry['id']}"
            self._report(entry, f"is {_describe_user_rule(entry)}, so it was not retired: {command}")
        elif record.entry_id or record.scope_label:
            self._set_fields(entry, entry["scopes"], {"retired": True})
        else:
            # The user's own text belongs to this project.
            self._set_fields(entry, [scope for scope in entry["scopes"] if scope != "global"], {"retired": True})

    def _set_fields(self, entry: Entry, scopes: Sequence[Scope], fields: Fields) -> None:
        if fields.get("status") == "doing":
            fields = fields | build_task_order_fields(self._transaction.stores.reader, entry["id"])
        for scope in scopes:
            self._transaction.set_fields(scope, entry["kind"], entry["id"], fields)

    def _report(self, entry: Entry, predicate: str) -> None:
        name = truncate_to_line(get_entry_name(entry), _MAX_REPORTED_NAME_LENGTH)
        self.messages.append(f"{DIRECTORY_NAME}/{self._file.name}: '{name}' {predicate}")


def _describe_user_rule(entry: Entry) -> str:
    return "the user's rejection" if entry["kind"] == "failure" else "the user's enforced constraint"


def _select_non_empty_fields(fields: Fields) -> Fields:
    return {field: value for field, value in fields.items() if value and field not in ("kind", "rejected_by")}


def _apply_list_edit(stored_items: list[str], old_items: list[str], new_items: list[str]) -> list[str]:
    """Remove from `stored_items` what the edit from `old_items` to `new_items` removed, and append what it added."""
    remaining_items = [item for item in stored_items if item in new_items or item not in old_items]
    return remaining_items + [item for item in new_items if item not in old_items and item not in stored_items]


def _resolve_edited_status(old_task: TaskRecord, new_task: TaskRecord) -> TaskStatus | None:
    """Return the status after a move or an uncheck, which overrides the checkbox or column that was not edited."""
    is_newly_checked = new_task.is_checked and not old_task.is_checked
    if new_task.column and new_task.column != old_task.column and not is_newly_checked:
        return new_task.column
    if old_task.is_checked and not new_task.is_checked:
        return "todo"
    return None
