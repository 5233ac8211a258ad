"""The public API. Imports are lazy, so a call loads only the modules that it uses."""

import os
lazy import builtins
lazy from collections.abc import Callable, Mapping, Sequence
lazy from typing import Any

from mindsave_git.entries.kinds import parse_kind, parse_scope, parse_scopes
from mindsave_git.errors import BadInput
from mindsave_git.operation import run_operation
from mindsave_git.storage.config import get_command_timeout
from mindsave_git.storage.store_set import StoreSet
lazy from mindsave_git.ai_state.handoff import create_handoff
lazy from mindsave_git.ai_state.purge import describe_files_with_text, purge_and_record_text
lazy from mindsave_git.ai_state.sync import discard_old_versions, list_enabled_worktrees
lazy from mindsave_git.capture.candidates import migrate_candidate_notes
lazy from mindsave_git.capture.learn import learn_project
lazy from mindsave_git.entries import results
lazy from mindsave_git.entries.document import MAX_DOCUMENT_BYTES, parse_document
lazy from mindsave_git.entries.rule_fields import parse_rule_arguments
lazy from mindsave_git.entries.types import CheckableRule, Entry, Failure, Fields, Kind, Scope, Snapshot, Task
lazy from mindsave_git.guard.check import check_subject
lazy from mindsave_git.guard.replay import replay_rule
lazy from mindsave_git.guard.rule_status import list_rule_statuses
lazy from mindsave_git.hooks.installation.repair import describe_hook_problems
lazy from mindsave_git.importers.apply import import_source
lazy from mindsave_git.importers.export import export_scope
lazy from mindsave_git.matchers.checks.catalog import search_builtins
lazy from mindsave_git.records.accept import accept_branch
lazy from mindsave_git.records.confirm import confirm_rule
lazy from mindsave_git.records.create import record_entry, record_rejection, record_text
lazy from mindsave_git.records.edit import edit_entry, retire_entry
lazy from mindsave_git.records.history import diff_branch, diff_revisions, list_log_items, read_entry_at_revision
lazy from mindsave_git.records.lookup import find_entry, list_entries, list_snapshots
lazy from mindsave_git.records.revert import revert_commit
lazy from mindsave_git.report.html import render_report
lazy from mindsave_git.report.mermaid import render_failure_graph
lazy from mindsave_git.restore.layer_stats import compute_layer_stats
lazy from mindsave_git.restore.render import load_restore
lazy from mindsave_git.search.query import recall_entries
lazy from mindsave_git.sessions.handover import save_interrupted_turns
lazy from mindsave_git.sessions.lifecycle import end_session, start_session
lazy from mindsave_git.sessions.tasks import add_task, list_tasks, set_task_status
lazy from mindsave_git.setup.doctor import run_diagnostics, run_user_diagnostics
lazy from mindsave_git.setup.install import install_project, uninstall_project
lazy from mindsave_git.setup.rule_export import export_rule_file
lazy from mindsave_git.setup.semantic import (
    disable_project_semantic_search,
    disable_user_semantic_search,
    enable_semantic_search,
    prepare_model,
)
lazy from mindsave_git.setup.user_install import install_user_level, uninstall_user_level
lazy from mindsave_git.setup.user_state import list_user_client_names
lazy from mindsave_git.snapshots.automatic import save_automatic_snapshot
lazy from mindsave_git.snapshots.retention import delete_expired_snapshots
lazy from mindsave_git.snapshots.save import save_document
lazy from mindsave_git.storage.review import add_review_status
lazy from mindsave_git.sync.purge import purge_entry
lazy from mindsave_git.sync.recovery import recover_and_sync, recover_stores
lazy from mindsave_git.sync.remote_sync import sync_global_store
lazy from mindsave_git.sync.status import get_status
lazy from mindsave_git.util.user_files import read_input_text

type FilePath = str | os.PathLike[str]
type MappingOrSequence = Mapping[str, Any] | Sequence[Mapping[str, Any]]
type StringOrSequence = str | Sequence[str]


class Memory:
    """The memory of the repository that contains `path`, together with the user's global memory.

    It keeps nothing open between calls, so it always sees the writes of other processes. `scope` is "project",
    "private" or "global"; a method that writes also accepts several. With `anywhere`, the global store is the default
    outside a repository.
    """

    def __init__(self, path: FilePath = ".", *, agent: str = "", session: str = "", anywhere: bool = False) -> None:
        self.path = os.path.abspath(path)
        self.agent = agent
        self.session = session
        self.anywhere = anywhere
        # Set by the MCP server and by the CLI in an agent's shell. An agent cannot weaken a blocking rule.
        self.is_agent_caller = False
        # Messages for the user from the last call, such as a report of a redaction.
        self.notices: builtins.list[str] = []

    def _create_store_set(self) -> StoreSet:
        return StoreSet(self.path, agent=self.agent, session_id=self.session)

    def _run_action[Result](self, action: Callable[[StoreSet], Result], scope: StringOrSequence | None = ()) -> Result:
        """Run `action`, after checking that each `scope` is valid and available here."""
        stores = self._create_store_set()
        try:
            required_scopes = _parse_scope_list(scope)
            if not required_scopes and not self.anywhere:
                required_scopes = ["project"]
            for required_scope in required_scopes:
                stores.get_store(required_scope)
            return run_operation(stores, lambda stores: self._run_as_caller(stores, action))
        finally:
            self.notices = stores.context.notices.get_messages()

    def _run_as_caller[Result](self, stores: StoreSet, action: Callable[[StoreSet], Result]) -> Result:
        """Limit an agent's authority in `action` only, and not in the merges that `run_operation` performs."""
        stores.context.is_agent_request = self.is_agent_caller
        try:
            return action(stores)
        finally:
            stores.context.is_agent_request = False

    def _run_in_scopes[Result](
        self, action: Callable[[StoreSet, builtins.list[Scope]], Result], scope: StringOrSequence
    ) -> Result:
        return self._run_action(lambda stores: action(stores, _parse_scope_list(scope)), scope)

    def save(
        self,
        document: Mapping[str, Any] | str | os.PathLike[str] | None = None,
        *,
        goal: str | None = None,
        state: str | None = None,
        next_action: str | None = None,
        blocker: str | None = None,
        phase: str | None = None,
        files: StringOrSequence = (),
        done: bool = False,
        scope: StringOrSequence = (),
    ) -> results.Saved:
        """Save a snapshot. `document` is a mapping, YAML or JSON text, or a `Path`. Keywords update the last one."""
        document_fields = _read_document(document)
        keywords = {
            "goal": goal,
            "state": state,
            "next_action": next_action,
            "blocker": blocker,
            "phase": phase,
            "active_files": _convert_to_list(files) or None,
            "done": done or None,
        }
        overrides = parse_document(keywords, "save")
        if document is not None and not document_fields and not overrides:
            raise BadInput("the document is empty. Give at least a goal, such as: goal: add a cache")
        return self._run_in_scopes(
            lambda stores, scopes: save_document(stores, document_fields, overrides, scopes), scope
        )

    def auto_snapshot(self) -> Snapshot | None:
        """Save a private snapshot of the last goal and the changed files. Return None if there are neither."""
        return self._run_action(save_automatic_snapshot, "private")

    def load(self, snapshot: str | None = None, *, verify: bool = False, budget: int = 800) -> results.Restore:
        """Restore the task and its rules. The result's `text` is for the agent."""

        def load_latest_restore(stores: StoreSet) -> results.Restore:
            migrate_candidate_notes(stores)
            save_interrupted_turns(stores)
            return load_restore(stores.reader, snapshot, budget, verify)

        return self._run_action(load_latest_restore)

    def snapshots(self) -> builtins.list[Snapshot]:
        """Return every snapshot, newest first."""
        return self._run_action(lambda stores: list_snapshots(stores.reader))

    def snapshot_stats(self) -> dict[str, results.LayerStats]:
        """Count the entries and tokens in each layer."""
        return self._run_action(compute_layer_stats)

    def clean_snapshots(self, *, dry_run: bool = False) -> builtins.list[Snapshot]:
        """Delete old snapshots, and return them."""
        return self._run_action(lambda stores: delete_expired_snapshots(stores, dry_run))

    def reject(
        self,
        name: str,
        reason: str,
        *,
        instead: StringOrSequence = (),
        related: StringOrSequence = (),
        match: StringOrSequence = (),
        paths: StringOrSequence = (),
        checks: MappingOrSequence = (),
        expires: str = "",
        examples: Mapping[str, Any] | None = None,
        by: str = "user",
        confidence: str | None = None,
        scope: StringOrSequence = (),
    ) -> Failure:
        """Record one rejection of an approach."""
        fields = {
            "name": name,
            "reason": reason,
            "rejected_by": by,
            "confidence": confidence,
            "alternatives": _convert_to_list(instead),
            "related": _convert_to_list(related),
            "match": _convert_to_list(match),
            "paths": _convert_to_list(paths),
            **parse_rule_arguments("failure", checks=checks, expires=expires, examples=examples),
        }
        return self._run_in_scopes(lambda stores, scopes: record_rejection(stores, fields, scopes), scope)

    def remember(
        self,
        text: str,
        *,
        kind: str | None = None,
        title: str | None = None,
        category: str = "",
        tags: StringOrSequence = (),
        paths: StringOrSequence = (),
        checks: MappingOrSequence = (),
        expires: str = "",
        examples: Mapping[str, Any] | None = None,
        by: str | None = None,
        pin: bool = False,
        replaces: str | None = None,
        scope: StringOrSequence = (),
    ) -> Entry:
        """Record a constraint, a decision or a note. With a `title` and no `kind` or `checks`, it is a note.

        `by` is the owner of a constraint that has checks. Only the user's constraints block.
        """
        fields = {"category": category, "tags": _convert_to_list(tags), "paths": _convert_to_list(paths), "pinned": pin}
        fields |= parse_rule_arguments("constraint", checks=checks, expires=expires, examples=examples, by=by)
        return self._run_in_scopes(
            lambda stores, scopes: record_text(stores, text, kind, title, fields, replaces, scopes), scope
        )

    def lesson(
        self,
        error: str,
        *,
        task: str = "",
        root_cause: str = "",
        fix: str = "",
        lesson: str = "",
        scope: StringOrSequence = (),
    ) -> Entry:
        """Record an error and its fix."""
        fields = {"error": error, "task": task, "root_cause": root_cause, "fix": fix, "lesson": lesson}
        return self._run_in_scopes(lambda stores, scopes: record_entry(stores, "lesson", fields, scopes), scope)

    def list(self, *, kind: str | None = None, scope: str | None = None, retired: bool = False) -> builtins.list[Entry]:
        """Return every current entry, or every retired one."""
        return self._run_action(
            lambda stores: list_entries(stores.reader, _parse_kind_filter(kind), _parse_scope_filter(scope), retired),
            scope,
        )

    def show(self, entry: str, *, at: str | None = None, scope: str | None = None) -> Entry:
        """Return one entry by id or name. With `at`, return its version at that commit of memory."""

        def read_entry(stores: StoreSet) -> Entry:
            if at:
                return read_entry_at_revision(stores, entry, at, _parse_scope_filter(scope))
            reader = stores.reader.restrict_to_scopes(parse_scope(scope)) if scope else stores.reader
            return add_review_status(stores.context, find_entry(reader, entry))

        return self._run_action(read_entry, scope)

    def edit(self, entry: str, fields: Mapping[str, Any], *, scope: StringOrSequence = ()) -> Entry:
        """Set some fields of an entry."""
        return self._run_in_scopes(lambda stores, scopes: edit_entry(stores, entry, fields, scopes), scope)

    def forget(self, entry: str, *, scope: StringOrSequence = ()) -> Entry:
        """Retire an entry. It stays in the history."""
        return self._run_in_scopes(lambda stores, scopes: retire_entry(stores, entry, scopes), scope)

    def purge(self, entry: str | None = None, *, text: str | None = None) -> results.Purged:
        """Remove an entry from all history, locally and on the remote. With `text`, erase that text in every entry."""
        if (entry is None) == (text is None):
            raise BadInput("give either an entry or a text to purge.")
        try:
            if entry is None:
                return self._run_action(lambda stores: purge_and_record_text(stores, text or ""))
            return self._run_action(lambda stores: purge_entry(stores, entry))
        finally:
            repository = StoreSet(self.path).context.repository
            if repository:
                discard_old_versions(repository)
            if repository and text:
                self.notices += describe_files_with_text(repository, text)

    def recall(
        self, query: str, *, kind: str | None = None, category: str | None = None, limit: int = 10
    ) -> builtins.list[Entry]:
        """Search all memory. The best match is first, and each has a `snippet`."""
        return self._run_action(lambda stores: recall_entries(stores, query, _parse_kind_filter(kind), category, limit))

    def check(
        self, plan: str | None = None, *, command: str | None = None, staged: bool = False, range: str | None = None
    ) -> builtins.list[results.Finding]:
        """Check a plan, a command, the staged changes or a range of commits for rejected approaches."""
        return self._run_action(lambda stores: check_subject(stores, plan, command, staged, range))

    def rules(self) -> builtins.list[results.RuleStatus]:
        """Return the current failures and constraints, each with its enforcement and source."""

        def list_migrated_rules(stores: StoreSet) -> builtins.list[results.RuleStatus]:
            migrate_candidate_notes(stores)
            return list_rule_statuses(stores)

        return self._run_action(list_migrated_rules)

    def learn(self, *, transcripts: bool = False, dry_run: bool = False) -> results.Learned:
        """Capture private rules from the rule files, git history and ADRs, and optionally the clients' transcripts."""
        return self._run_action(
            lambda stores: learn_project(stores, transcripts=transcripts, dry_run=dry_run), "private"
        )

    def confirm_rule(self, entry: str) -> CheckableRule:
        """Make a rule the user's own, so that it blocks. A captured rule is replaced with a project rule."""
        return self._run_action(lambda stores: confirm_rule(stores, entry))

    def test_rule(self, entry: str, *, limit: int = 100) -> results.Replayed:
        """Return the lines of the last `limit` commits that a rule matches."""
        return self._run_action(lambda stores: replay_rule(stores, entry, limit))

    def builtin_checks(self, query: str = "") -> builtins.list[results.BuiltinCheck]:
        """Return the built-in checks whose names or description contain every word of `query`."""
        return search_builtins(query)

    def log(
        self, entry: str | None = None, *, scope: str | None = None, limit: int = 50
    ) -> builtins.list[results.LogItem]:
        """Return the commits of memory, or of one entry, newest first."""
        return self._run_action(lambda stores: list_log_items(stores, entry, _parse_scope_filter(scope), limit), scope)

    def diff(
        self, revisions: str | None = None, *, branch: str | None = None, scope: str | None = None
    ) -> builtins.list[results.Change]:
        """Return the changes in `A..B`, or those recorded on `branch`. With neither, return the latest change."""
        if revisions and branch:
            raise BadInput("give either a range or a branch, not both.")
        if branch and _parse_scope_filter(scope) not in (None, "project"):
            raise BadInput("a branch has changes only in project memory. Give either a branch or this scope.")
        if branch:
            return self._run_action(lambda stores: diff_branch(stores, branch))
        return self._run_action(lambda stores: diff_revisions(stores, revisions, _parse_scope_filter(scope)), scope)

    def revert(self, revision: str, *, scope: str | None = None) -> builtins.list[results.Change]:
        """Undo one commit of memory in a new commit."""
        return self._run_action(lambda stores: revert_commit(stores, revision, _parse_scope_filter(scope)), scope)

    def accept(self, branch: str, *, into: str | None = None) -> builtins.list[Entry]:
        """Mark the entries of `branch` as reviewed. If `into` is not the trunk, they await that branch's review."""
        return self._run_action(lambda stores: accept_branch(stores, branch, into))

    def sync(self) -> results.Synced:
        """Fetch, merge and push project memory."""
        return self._run_action(lambda stores: recover_and_sync(stores, _get_timeout(stores)))

    def sync_global(self, url: str | None = None) -> results.Synced:
        """Sync global memory with a repository of the user's own. `url` is needed only once."""
        return self._run_action(lambda stores: sync_global_store(stores, url, _get_timeout(stores)), "global")

    def recover(self) -> builtins.list[results.Recovered]:
        """Rebuild each store that `doctor` reports as damaged. Nothing is pushed."""
        # The steps of `run_operation` read the stores, and could replace the index from which entries are recovered.
        stores = self._create_store_set()
        try:
            return recover_stores(stores)
        finally:
            self.notices = stores.context.notices.get_messages()

    def add_task(self, title: str, *, details: str = "", scope: StringOrSequence = ()) -> Task:
        """Add a task to TODO. A title such as `T-4: revoke tokens` also sets its label."""
        return self._run_in_scopes(lambda stores, scopes: add_task(stores, title, details, scopes), scope)

    def start_task(self, task: str, *, scope: StringOrSequence = ()) -> Task:
        """Move a task to DOING."""
        return self._run_in_scopes(lambda stores, scopes: set_task_status(stores, task, "doing", scopes), scope)

    def finish_task(self, task: str, *, scope: StringOrSequence = ()) -> Task:
        """Move a task to DONE."""
        return self._run_in_scopes(lambda stores, scopes: set_task_status(stores, task, "done", scopes), scope)

    def tasks(self) -> builtins.list[Task]:
        """Return the tasks in TODO, then DOING, then DONE."""
        return self._run_action(lambda stores: list_tasks(stores.reader))

    def start_session(self) -> results.Session:
        """Resume the interrupted session, or start a new one."""

        def start_migrated_session(stores: StoreSet) -> results.Session:
            migrate_candidate_notes(stores)
            return start_session(stores, create_state=True)

        return self._run_action(start_migrated_session, "project")

    def end_session(self) -> results.SessionEnded:
        """End the session, and archive the finished tasks."""
        return self._run_action(end_session, "project")

    def handoff(self, message: str = "", *, output: FilePath | None = None, scope: StringOrSequence = ()) -> str:
        """Return, as Markdown, what another agent or person needs to take over. `message` is stored for them."""
        return self._run_action(
            lambda stores: create_handoff(stores, message, _convert_path(output), _parse_scope_list(scope)), "project"
        )

    def import_(
        self,
        path: FilePath | None = None,
        *,
        scope: StringOrSequence = (),
        dry_run: bool = False,
        progress: Callable[[int, int], None] = lambda done, total: None,
    ) -> results.Imported:
        """Import a file or directory. `-` is standard input. Without a `path`, import the last global export."""
        return self._run_in_scopes(
            lambda stores, scopes: import_source(stores, _convert_path(path), scopes, dry_run, progress), scope
        )

    def export(self, scope: str, *, output: FilePath | None = None) -> results.Exported:
        """Write the entries of one scope to a file that `import_` reads."""
        return self._run_action(lambda stores: export_scope(stores, parse_scope(scope), _convert_path(output)), scope)

    def export_platform(self, platform: str, *, output: FilePath | None = None) -> results.Exported:
        """Write the instructions and the current memory as a client's rule file. `prompt` has no default file."""
        return self._run_action(lambda stores: export_rule_file(stores.reader, platform, _convert_path(output)))

    def graph(self, around: str | None = None, *, depth: int = 2) -> str:
        """Return the failure graph as Mermaid."""
        return self._run_action(lambda stores: render_failure_graph(stores.reader, around, depth))

    def report(self, *, scope: StringOrSequence = ()) -> str:
        """Return one HTML page with project memory and each further `scope`."""
        return self._run_in_scopes(render_report, ["project", *_convert_to_list(scope)])

    def status(self) -> results.Status:
        """Return what is stored, unpublished and waiting. It uses no network."""
        return self._run_action(_get_status_with_hook_notices, "project")

    def init(
        self,
        *,
        agents: StringOrSequence = (),
        ci: str | None = None,
        source: str | None = None,
        ai_state: bool = False,
        branch_mode: bool = False,
        user_level: bool = False,
        semantic: bool = False,
    ) -> results.Setup:
        """Set up sharing, the git hooks and the agent clients. It can be repeated.

        With `user_level`, set up only the agent clients, for every repository. With `semantic`, also download the
        embedding model, embed the stored entries and turn on semantic search.
        """
        client_names = _convert_to_list(agents)
        if user_level and (ci is not None or source is not None or ai_state or branch_mode):
            raise BadInput("--ci, --source, --ai-state and --branch-mode apply to one repository. Omit --global.")
        self.notices = []
        model = prepare_model(self.path, user_level) if semantic else None
        if user_level:
            result = install_user_level(client_names)
        else:
            result = self._run_action(
                lambda stores: install_project(
                    stores, client_names, ci=ci, source=source, ai_state=ai_state, branch_mode=branch_mode
                ),
                "project",
            )
        if model:
            summary = run_operation(
                StoreSet(self.path), lambda stores: enable_semantic_search(stores, model, user_level)
            )
            result["summary"].append(summary)
        return result

    def uninstall(self, *, user_level: bool = False) -> results.Setup:
        """Undo `init` in this repository, or at the user level. The memory is kept."""
        if user_level:
            self.notices = []
            result = uninstall_user_level()
            disable_user_semantic_search()
            return result
        return self._run_action(_uninstall_and_report_worktrees, "project")

    def doctor(self, *, user_level: bool = False) -> builtins.list[results.Check]:
        """Test each part of the installation, and name the fix for each failure."""
        if user_level:
            self.notices = []
            return run_user_diagnostics()
        return self._run_action(run_diagnostics, "project")


def _uninstall_and_report_worktrees(stores: StoreSet) -> results.Setup:
    """Only a command in another worktree can apply the pending edits to that worktree's files."""
    result = uninstall_project(stores)
    disable_project_semantic_search(stores)
    for root in list_enabled_worktrees(stores.context.require_repository()):
        result["left_to_you"].append(f"The worktree {root} still has .ai_state/. Run `git mindsave uninstall` there.")
    return result


def _get_status_with_hook_notices(stores: StoreSet) -> results.Status:
    for message in describe_hook_problems(stores.context.require_repository()):
        stores.context.notices.add(message)
    status = get_status(stores)
    user_client_names = list_user_client_names()
    if user_client_names:
        status["user_level_agents"] = user_client_names
    return status


def _read_document(document: Mapping[str, Any] | str | os.PathLike[str] | None) -> Fields:
    if isinstance(document, os.PathLike):
        path = os.fspath(document)
        return parse_document(read_input_text(path, MAX_DOCUMENT_BYTES), path)
    if isinstance(document, str):
        return parse_document(document, "the document")
    return parse_document(dict(document or {}), "the document")


def _convert_to_list(value: StringOrSequence | None) -> list[str]:
    if isinstance(value, str):
        return [value]
    return list(value or ())


def _convert_path(path: FilePath | None) -> str | None:
    return None if path is None else os.fspath(path)


def _parse_scope_list(scope: StringOrSequence | None) -> list[Scope]:
    return parse_scopes(_convert_to_list(scope))


def _parse_scope_filter(scope: str | None) -> Scope | None:
    return parse_scope(scope) if scope else None


def _parse_kind_filter(kind: str | None) -> Kind | None:
    return parse_kind(kind) if kind else None


def _get_timeout(stores: StoreSet) -> float | None:
    return get_command_timeout(stores.context.config_repository)
