"""Session lifecycle events: start, a completed task, the end of a turn, compaction and session end."""

from mindsave_git.operation import flush_write_queue
from mindsave_git.sessions.lifecycle import start_session
from mindsave_git.storage.config import is_initialized
from mindsave_git.storage.write_queue import WRITE_KINDS
lazy from mindsave_git.capture.candidates import migrate_candidate_notes
lazy from mindsave_git.capture.prompts import is_decision
lazy from mindsave_git.clients.base import HookClient
lazy from mindsave_git.clients.event import HookEvent
lazy from mindsave_git.clients.last_reply import read_last_reply
lazy from mindsave_git.errors import MindsaveError
lazy from mindsave_git.hooks.context_usage import confirm_compaction
lazy from mindsave_git.hooks.handlers.prompt import RECORD_INSTRUCTION
lazy from mindsave_git.hooks.installation.repair import describe_hook_problems, repair_git_hooks
lazy from mindsave_git.hooks.session_state import SessionState
lazy from mindsave_git.snapshots.turns import MAX_REPLY_LENGTH
lazy from mindsave_git.storage.store_set import StoreSet
lazy from mindsave_git.util.process import spawn_background_job
lazy from mindsave_git.util.redact import redact_and_truncate, redact_and_truncate_middle
lazy from mindsave_git.util.text import escape_for_prompt


def restore_session(stores: StoreSet) -> list[str]:
    """Start or resume the session. Return its restore and any warnings, or no message if there is no memory at all."""
    flush_write_queue(stores, WRITE_KINDS)
    migrate_candidate_notes(stores)
    restore_text = start_session(stores)["text"]
    if not stores.has_state():
        return [restore_text] if stores.reader.count_searchable() else []
    repository = stores.context.require_repository()
    if not is_initialized(repository):
        return [restore_text]
    if repository.config.list_remotes():
        spawn_background_job(stores.context.cwd, "fetch")
    return [restore_text, *_verify_git_hooks(stores)]


def _verify_git_hooks(stores: StoreSet) -> list[str]:
    """Repair the hooks that another tool has displaced, and add a notice. Return a message for each that remains.

    The agent gets those messages too, because not every client shows a hook's notices to the user.
    """
    repository = stores.context.require_repository()
    try:
        repair_messages = repair_git_hooks(repository)
        problem_messages = describe_hook_problems(repository)
    except (MindsaveError, OSError) as error:
        repair_messages = []
        problem_messages = [f"the git hooks were not verified: {error}"]
    for message in (*problem_messages, *repair_messages):
        stores.context.notices.add(message)
    return [f"git mindsave: tell the user that {escape_for_prompt(message)}" for message in problem_messages]


def record_lifecycle_event(client: HookClient, event: HookEvent, state: SessionState) -> None:
    if event.type == "start":
        state.record_start()
    elif event.type == "task_done":
        for step in event.plan_update.completed_steps:
            state.record_completed_step(redact_and_truncate(step))
    elif event.type == "stop":
        _record_turn_end(state, event.agent_reply or read_last_reply(event.transcript_path))
    elif event.type == "before_compact" and confirm_compaction(client, event, state):
        state.is_snapshot_urgent = state.has_activity
        is_immediate = client.compaction_threshold is None and not client.compacts_in_background
        if is_immediate or event.is_manual_compaction:
            state.record_compaction()
        else:
            state.is_compaction_pending = True
    elif event.type == "after_compact" and not state.has_just_started:
        # Claude Code sends its start event before this one. Devin sends no event before a compaction.
        state.is_snapshot_urgent = state.has_activity
        state.record_compaction()
    elif event.type == "end":
        state.is_snapshot_urgent = state.has_unsaved_work or state.has_unsaved_turns or state.is_snapshot_due


def _record_turn_end(state: SessionState, agent_reply: str) -> None:
    """Queue a reminder for the next prompt. Blocking the stop instead would make three clients loop forever."""
    state.record_reply(redact_and_truncate_middle(agent_reply, MAX_REPLY_LENGTH))
    if state.tool_call_count and not state.is_saving_paused and is_decision(agent_reply):
        state.is_snapshot_due = True
        state.queue_reminder("decision", f"your last reply made a decision; {RECORD_INSTRUCTION}")
    if state.has_unsaved_work:
        state.is_snapshot_due = True
