"""Stage changes to entries. Nothing is stored until all of them are valid; then each scope gets one commit."""

import json
from collections import OrderedDict
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

from mindsave_git.entries.accepted import ENFORCEMENT_FIELDS
from mindsave_git.entries.changes import describe_change
from mindsave_git.entries.ids import ID_DIGEST_LENGTH, build_entry_path, compute_digest, derive_entry_id
from mindsave_git.entries.kinds import SCOPES, get_field
from mindsave_git.entries.models import EDITABLE_FIELDS, validate_entry
from mindsave_git.entries.results import Change
from mindsave_git.entries.types import Entry, FieldMapping, Fields, Kind, Scope
from mindsave_git.errors import BadInput
from mindsave_git.index.keys import build_alias_key
from mindsave_git.storage.commit import StagedChange, StoreCommit, create_staged_change, prepare_store
from mindsave_git.storage.config import get_trunk_branch
from mindsave_git.storage.coverage import merge_covering_copies
from mindsave_git.storage.review import add_review_status
from mindsave_git.storage.rule_changes import apply_review, preserve_coverage
from mindsave_git.storage.sanitizer import InputSanitizer
from mindsave_git.storage.store_set import StoreSet
from mindsave_git.util.clock import create_timestamp
lazy from mindsave_git.storage.authority import check_rule_change
lazy from mindsave_git.storage.rule_validation import describe_existing_matches, validate_rule

_MAX_READ_VERSIONS = 1000


class Transaction:
    def __init__(self, stores: StoreSet) -> None:
        self.stores = stores
        self.context = stores.context
        self._staged_changes: dict[Scope, dict[str, StagedChange]] = {scope: {} for scope in SCOPES}
        self._indexes = stores.reader.get_indexes()
        self._file_errors = {scope: index.get_file_errors() for scope, index in self._indexes.items()}
        self._discarded_paths: dict[Scope, set[str]] = {scope: set() for scope in SCOPES}
        self._sanitizer = InputSanitizer()
        # The kind that this transaction uses each id for. A fetched entry of another kind with that id is ignored.
        self._kinds_by_id: dict[str, Kind] = {}
        # The latest reads as JSON, so that each caller gets its own copy.
        self._read_versions: OrderedDict[tuple[Scope, str], str] = OrderedDict()

    def sanitize_input(self, value: Any) -> Any:
        """Remove hidden characters, credentials, None values and repeated list items. Call it before deriving an id."""
        return self._sanitizer.sanitize_value(value)

    def get_copy(self, scope: Scope, entry_id: str) -> Entry | None:
        """Return the entry in one store, with the staged changes applied."""
        change = self._staged_changes[scope].get(entry_id)
        if change:
            return change.after
        if scope not in self._indexes:
            return None
        for entry in self._read_stored_entries(scope, entry_id):
            if self._kinds_by_id.get(entry_id, entry["kind"]) == entry["kind"]:
                return entry
        return None

    def _read_stored_entries(self, scope: Scope, entry_id: str) -> list[Entry]:
        """Repeat the first result, so that an update is staged against the version from which it was computed.

        Otherwise it would undo what another process wrote between the two reads. The commit merges that write.
        """
        key = (scope, entry_id)
        if key not in self._read_versions:
            if len(self._read_versions) == _MAX_READ_VERSIONS:
                self._read_versions.popitem(last=False)
            self._read_versions[key] = json.dumps(self._indexes[scope].get_entries([entry_id]))
        entries: list[Entry] = json.loads(self._read_versions[key])
        return entries

    def get_copies_by_scope(self, entry_id: str) -> dict[Scope, Entry]:
        copies = {}
        for scope in SCOPES:
            entry = self.get_copy(scope, entry_id)
            if entry:
                copies[scope] = entry
        return copies

    def get_merged_entry(self, entry_id: str) -> Entry:
        """Return the entry as a read would. It must exist in at least one store."""
        return add_review_status(self.context, merge_covering_copies(self.get_copies_by_scope(entry_id)))

    def resolve_entry_id(self, kind: Kind, fields: FieldMapping, *, skip_edited: bool = False) -> str:
        """Return the id of the entry whose identity fields equal those in `fields`.

        An entry keeps its id through edits. With `skip_edited`, an id whose entry has other content now is not reused.
        """
        derived_id = derive_entry_id(kind, fields)
        self._kinds_by_id[derived_id] = kind
        for index in self._indexes.values():
            aliased_ids = index.find_ids_by_key(build_alias_key(derived_id))
            if aliased_ids and not self._has_original_content(kind, derived_id):
                return aliased_ids[0]
        entry_id = derived_id
        while skip_edited and self._has_other_content(kind, entry_id, derived_id):
            entry_id = entry_id[:-ID_DIGEST_LENGTH] + compute_digest(entry_id)
        return entry_id

    def _has_original_content(self, kind: Kind, entry_id: str) -> bool:
        return bool(self.get_copies_by_scope(entry_id)) and not self._has_other_content(kind, entry_id, entry_id)

    def _has_other_content(self, kind: Kind, entry_id: str, derived_id: str) -> bool:
        return any(derive_entry_id(kind, entry) != derived_id for entry in self.get_copies_by_scope(entry_id).values())

    def resolve_target_scopes(self, entry_id: str, requested_scopes: Sequence[Scope]) -> list[Scope]:
        """Return `requested_scopes`, else the scopes in which the entry is current, else the default scope."""
        if requested_scopes:
            return [self.stores.get_store(scope).scope for scope in dict.fromkeys(requested_scopes)]
        copies = self.get_copies_by_scope(entry_id)
        if copies:
            return merge_covering_copies(copies)["scopes"]
        return [self.context.default_scope]

    def has_invalid_file(self, scope: Scope, kind: Kind, entry_id: str) -> bool:
        file_errors = self._file_errors.get(scope)
        return bool(file_errors and build_entry_path(kind, entry_id) in file_errors)

    def discard_invalid_file(self, scope: Scope, path: str) -> None:
        """Delete or overwrite `path` if it is not a valid entry."""
        self._discarded_paths[scope].add(path)

    def set_fields(
        self, scope: Scope, kind: Kind, entry_id: str, fields: FieldMapping, *, is_addition: bool = False
    ) -> None:
        """Stage a change to `fields`, and create the entry if `scope` does not have it.

        With `is_addition`, an existing rule keeps enforcing everything that it enforces now.
        """
        self._kinds_by_id[entry_id] = kind
        old_entry = self.get_copy(scope, entry_id)
        base_fields = old_entry or self._create_initial_fields(scope, kind, entry_id)
        entry = validate_entry({**base_fields, **fields}, kind)
        if entry["kind"] == "failure" or entry["kind"] == "constraint":
            validate_rule(entry, self.get_copies_by_scope(entry_id).values())
        if old_entry and is_addition:
            entry = preserve_coverage(self.context, old_entry, entry, fields)
        if old_entry:
            entry["edited"] = _update_edit_times(kind, old_entry, entry)
        if scope == "project" and "pending" not in fields:
            entry = apply_review(
                self.context, old_entry, entry, fields, is_on_trunk=self.is_on_trunk, is_addition=is_addition
            )
        self._redact_context_fields(entry)
        self._stage_change(scope, entry_id, old_entry, entry)

    def put_entry(self, scope: Scope, entry: Entry) -> None:
        """Stage a complete entry unchanged."""
        self._kinds_by_id[entry["id"]] = entry["kind"]
        self._stage_change(scope, entry["id"], self.get_copy(scope, entry["id"]), entry)

    def put_merged_entry(self, scope: Scope, entry: Entry) -> None:
        """Stage `entry`, the merge of a stored copy with an imported one. For a rule, that is an addition."""
        old_entry = self.get_copy(scope, entry["id"])
        if old_entry and entry["kind"] in ENFORCEMENT_FIELDS:
            entry = preserve_coverage(self.context, old_entry, entry, {})
            if scope == "project":
                entry = apply_review(self.context, old_entry, entry, {}, is_on_trunk=self.is_on_trunk, is_addition=True)
            self._redact_context_fields(entry)
        self.put_entry(scope, entry)

    def delete_entry(self, scope: Scope, entry_id: str) -> None:
        self._stage_change(scope, entry_id, self.get_copy(scope, entry_id), None)

    def list_staged_changes(self) -> list[StagedChange]:
        changes: list[StagedChange] = []
        for scope in SCOPES:
            changes += self._staged_changes[scope].values()
        return changes

    def describe_changes(self) -> list[Change]:
        return [describe_change(change.before, change.after) for change in self.list_staged_changes()]

    def check_authority(self) -> None:
        """Raise `AuthorityError` if an agent requested the staged changes and they weaken a blocking rule."""
        if not self.context.is_agent_request:
            return
        staged_ids = {change.entry["id"] for change in self.list_staged_changes()}
        old_copies_by_id: dict[str, dict[Scope, Entry]] = {}
        for scope, index in self._indexes.items():
            for entry in index.get_entries(staged_ids):
                old_copies_by_id.setdefault(entry["id"], {})[scope] = entry
        for entry_id, old_copies in old_copies_by_id.items():
            changed_scopes = [scope for scope in SCOPES if entry_id in self._staged_changes[scope]]
            changed_copies = {scope: self._staged_changes[scope][entry_id].after for scope in changed_scopes}
            check_rule_change(self.context, old_copies, changed_copies)

    def commit(self, subject: str = "", on_entry_indexed: Callable[[], None] = lambda: None) -> None:
        """Write one commit to each changed scope. An empty `subject` is derived from the changes."""
        self.check_authority()
        changed_scopes = [scope for scope in SCOPES if self._staged_changes[scope] or self._get_removed_paths(scope)]
        for scope in changed_scopes:
            self._check_overwrites(scope)
            prepare_store(self.stores.get_store(scope))
        for scope in changed_scopes:
            changes = self._staged_changes[scope]
            removed_paths = self._get_removed_paths(scope)
            StoreCommit(self.stores, scope, changes, removed_paths, subject, on_entry_indexed).write_commit()
        self._indexes = self.stores.reader.get_indexes()
        self._read_versions.clear()
        self._report_existing_matches()
        redaction_notice = self._sanitizer.format_notice()
        if redaction_notice:
            self.context.notices.add(redaction_notice)

    def _create_initial_fields(self, scope: Scope, kind: Kind, entry_id: str) -> Fields:
        # All projects share the global store, so it gets no branch names.
        branch = "" if scope == "global" else self.context.branch
        author = self.context.author
        return {"id": entry_id, "kind": kind, "author": author, "branch": branch, "created": create_timestamp()}

    def _report_existing_matches(self) -> None:
        rules = {}
        for change in self.list_staged_changes():
            rule = change.after
            if not rule or (rule["kind"] != "failure" and rule["kind"] != "constraint"):
                continue
            # Capture runs in hooks, which must not read every tracked file.
            if rule["kind"] == "constraint" and rule["captured"]:
                continue
            if rule["checks"] and rule["checks"] != get_field(change.before or {}, "checks"):
                rules[rule["id"]] = rule
        if rules and self.context.repository:
            for message in describe_existing_matches(self.context.repository, list(rules.values())):
                self.context.notices.add(message)

    def _redact_context_fields(self, entry: Entry) -> None:
        """Redact the fields that come from the environment and not from sanitized input."""
        entry["branch"] = self._sanitizer.sanitize_repeated_text(entry["branch"])
        for review in entry["pending"]:
            review["branch"] = self._sanitizer.sanitize_repeated_text(review["branch"])
        if entry["kind"] == "snapshot":
            entry["agent"] = self._sanitizer.sanitize_repeated_text(entry["agent"])

    def _stage_change(self, scope: Scope, entry_id: str, before: Entry | None, after: Entry | None) -> None:
        earlier_change = self._staged_changes[scope].pop(entry_id, None)
        if earlier_change:
            before = earlier_change.before
        if before != after:
            self._staged_changes[scope][entry_id] = create_staged_change(before, after)

    @cached_property
    def is_on_trunk(self) -> bool:
        return self.context.branch == get_trunk_branch(self.context.require_repository())

    def _get_removed_paths(self, scope: Scope) -> set[str]:
        return self._discarded_paths[scope].intersection(self._file_errors.get(scope, ()))

    def _check_overwrites(self, scope: Scope) -> None:
        """Refuse to overwrite an invalid file, because its content would be lost."""
        file_errors = self._file_errors.get(scope)
        if not file_errors:
            return
        for entry_id, change in self._staged_changes[scope].items():
            if change.path in file_errors and change.path not in self._discarded_paths[scope]:
                raise BadInput(
                    f"{file_errors[change.path]} The file was not changed. Undo the commit that broke it "
                    f"(`git mindsave log {entry_id}`, then `revert`), or drop it with `forget {entry_id}`."
                )


def _update_edit_times(kind: Kind, before: Entry, after: Entry) -> dict[str, str]:
    """Return the `edited` field of `after`, with the current time for each field that differs from `before`."""
    edit_times = dict(after["edited"])
    timestamp = create_timestamp()
    for field in (*EDITABLE_FIELDS[kind], "archived"):
        if get_field(after, field) != get_field(before, field):
            edit_times[field] = timestamp
    return dict(sorted(edit_times.items()))
