"""`save`: store a snapshot of the task, and the rules and steps in its document."""

from collections.abc import Sequence

from mindsave_git.entries.document import SNAPSHOT_KEYS, list_rule_statements
from mindsave_git.entries.kinds import SNAPSHOT_TEXT_FIELDS, get_field
from mindsave_git.entries.results import Saved
from mindsave_git.entries.types import CheckableRule, Fields, Scope, Snapshot
from mindsave_git.errors import BadInput
from mindsave_git.records.captured import replace_captured_rules
from mindsave_git.records.similar import list_new_rules, report_similar_rules
from mindsave_git.records.upsert import upsert_entry
from mindsave_git.snapshots.goals import is_same_goal
from mindsave_git.snapshots.select import find_current_snapshot, is_from_current_session, is_shared_snapshot
from mindsave_git.snapshots.staging import get_staged_snapshot, stage_completed_steps, stage_snapshot_if_changed
from mindsave_git.storage.context import Context
from mindsave_git.storage.reader import EntryReader
from mindsave_git.storage.store_set import StoreSet
from mindsave_git.storage.transaction import Transaction
from mindsave_git.util.text import truncate_to_line

# `phase` is a generic word, so repeating it discloses nothing.
_FREE_TEXT_FIELDS = tuple(field for field in SNAPSHOT_TEXT_FIELDS if field != "phase")


class _PreviousSnapshots:
    """The user's current snapshot under three filters."""

    def __init__(self, reader: EntryReader) -> None:
        self.latest = find_current_snapshot(reader, own_only=True)
        self.explicit = find_current_snapshot(reader, own_only=True, explicit_only=True)
        self.shared = self.explicit
        if self.explicit and not is_shared_snapshot(self.explicit):
            self.shared = find_current_snapshot(reader, own_only=True, explicit_only=True, predicate=is_shared_snapshot)


def save_document(stores: StoreSet, document: Fields, overrides: Fields, scopes: Sequence[Scope]) -> Saved:
    """Both arguments are validated. Paths are relative to the root in `document`, and to the cwd in `overrides`."""
    context = stores.context
    transaction = Transaction(stores)
    document_fields = {key: document[key] for key in SNAPSHOT_KEYS if key in document}
    fields = _normalize_active_files(context, document_fields, context.root)
    fields |= _normalize_active_files(context, overrides, context.cwd)
    snapshot_id = None
    if fields or not document:
        inherit = "goal" not in document_fields
        snapshot_id = stage_explicit_snapshot(transaction, transaction.sanitize_input(fields), scopes, inherit)
    rule_ids = [upsert_entry(transaction, statement, scopes) for statement in list_rule_statements(document)]
    checked_rules = _list_checked_rules(transaction, rule_ids)
    stage_completed_steps(transaction, document.get("completed_steps", ()))
    changes = transaction.describe_changes()
    if rule_ids:
        replace_captured_rules(transaction, rule_ids)
    new_rules = list_new_rules(transaction)
    transaction.commit()
    report_similar_rules(stores.reader, new_rules)
    snapshot = get_staged_snapshot(transaction, snapshot_id) if snapshot_id else None
    return {"snapshot": snapshot, "changes": changes, "rules": checked_rules}


def _list_checked_rules(transaction: Transaction, rule_ids: list[str]) -> list[CheckableRule]:
    rules: list[CheckableRule] = []
    for rule_id in dict.fromkeys(rule_ids):
        if not any(get_field(copy, "checks") for copy in transaction.get_copies_by_scope(rule_id).values()):
            continue
        rule = transaction.get_merged_entry(rule_id)
        if (rule["kind"] == "failure" or rule["kind"] == "constraint") and rule["checks"] and not rule["retired"]:
            rules.append(rule)
    return rules


def _normalize_active_files(context: Context, fields: Fields, base_directory: str) -> Fields:
    if "active_files" not in fields:
        return dict(fields)
    paths = [normalize_repository_path(context, path, base_directory) for path in fields["active_files"]]
    return {**fields, "active_files": paths}


def normalize_repository_path(context: Context, path: str, base_directory: str) -> str:
    """Convert `path`, relative to `base_directory`, to a path from the root. Raise `BadInput` if it is outside."""
    has_drive_letter = path[1:2] == ":"
    if "\0" not in path and not has_drive_letter:
        posix_path = path.strip().replace("\\", "/")
        relative_path = context.require_repository().get_relative_path(posix_path, base_directory)
        if relative_path:
            return relative_path
    raise BadInput(f"active file '{truncate_to_line(path, 200)}' is outside the repository. Name a file inside it.")


def stage_explicit_snapshot(transaction: Transaction, fields: Fields, scopes: Sequence[Scope], inherit: bool) -> str:
    """Stage a snapshot from sanitized `fields`. With `inherit`, omitted fields keep their value within a task."""
    previous = _PreviousSnapshots(transaction.stores.reader)
    if inherit and "goal" not in fields and _is_automatic_task_restored(transaction.context, previous):
        # The caller continues the task that the restore shows, as if it had been saved privately.
        previous.explicit = previous.latest
    if not scopes:
        scopes = _select_default_scopes(transaction.context, previous, fields, inherit)
    scopes = [transaction.stores.get_store(scope).scope for scope in scopes]
    if inherit:
        fields = _get_inherited_fields(transaction.context, previous, fields, scopes) | fields
    if not any(fields.get(field) for field in (*SNAPSHOT_TEXT_FIELDS, "active_files")):
        raise BadInput(
            'nothing to save. Give a document, or start with: git mindsave save --goal "what you are doing".'
        )
    fields = {**fields, "files_named": "active_files" in fields}
    return stage_snapshot_if_changed(transaction, fields, scopes, previous.latest)


def _is_automatic_task_restored(context: Context, previous: _PreviousSnapshots) -> bool:
    """Return whether the only snapshots are automatic, or an earlier session's automatic one started another task.

    The session that took an automatic snapshot has not seen it, so that session still refers to the explicit one.
    """
    latest = previous.latest
    if not latest or not latest["auto"] or not latest["goal"]:
        return False
    if not previous.explicit:
        return True
    if is_same_goal(latest["goal"], previous.explicit["goal"]) or is_from_current_session(context, latest):
        return False
    # A caller without a session id can be the agent of a session that is still open.
    session = context.get_session_lifetime(latest["session"])
    return bool(context.session_id) or not session or session.has_ended


def _select_default_scopes(
    context: Context, previous: _PreviousSnapshots, fields: Fields, inherit: bool
) -> list[Scope]:
    """In a repository, a save that continues a private or global snapshot, or repeats its text, is private."""
    if not context.repository:
        return ["global"]
    continues_unshared = inherit and _continues_unshared_snapshot(previous, fields)
    if not continues_unshared and not _repeats_unshared_text(previous, fields):
        return ["project"]
    if previous.explicit and previous.explicit["scopes"] == ["global"]:
        context.notices.add(
            "this continues a global snapshot, so it is private. To share it, use --scope project or --scope global."
        )
    else:
        context.notices.add("this continues a private snapshot, so it stays private. To share it, use --scope project.")
    return ["private"]


def _continues_unshared_snapshot(previous: _PreviousSnapshots, fields: Fields) -> bool:
    if not previous.explicit or is_shared_snapshot(previous.explicit):
        return False
    if "goal" not in fields:
        return True
    is_shared_goal = previous.shared and is_same_goal(fields["goal"], previous.shared["goal"])
    return not is_shared_goal and is_same_goal(fields["goal"], previous.explicit["goal"])


def _repeats_unshared_text(previous: _PreviousSnapshots, fields: Fields) -> bool:
    for snapshot in (previous.latest, previous.explicit):
        if not snapshot or is_shared_snapshot(snapshot):
            continue
        for field in _FREE_TEXT_FIELDS:
            text = fields.get(field)
            if text and text == snapshot.get(field) and text != get_field(previous.shared or {}, field):
                return True
    return False


def _get_inherited_fields(
    context: Context, previous: _PreviousSnapshots, fields: Fields, scopes: Sequence[Scope]
) -> Fields:
    """Inherit from an unshared snapshot only if its text stays in its scopes or in the private store."""
    base: Snapshot | None = previous.shared
    if previous.explicit and set(scopes) <= {"private", *previous.explicit["scopes"]}:
        base = previous.explicit
    if not base or _starts_new_task(context, base, fields.get("goal", "")):
        return {}
    inherited_fields = {field: get_field(base, field) for field in SNAPSHOT_TEXT_FIELDS}
    moves_files_to_global = "global" in scopes and "global" not in base["scopes"]
    if base["files_named"] and not moves_files_to_global:
        inherited_fields["active_files"] = base["active_files"]
    return inherited_fields


def _starts_new_task(context: Context, base: Snapshot, goal: str) -> bool:
    """The first goal of a session's unfinished task names that task."""
    if not goal or is_same_goal(goal, base["goal"]):
        return False
    if base["goal"] or base["done"]:
        return True
    return bool(context.repository) and not is_from_current_session(context, base)
