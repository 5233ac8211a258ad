"""Apply an event to the session's state under the journal's lock, then queue the writes that it triggered."""

import time

from mindsave_git.hooks.session_state import SessionState
from mindsave_git.sessions.lifecycle import end_session, get_or_create_session
lazy from mindsave_git.capture.instructions import find_instructions, find_reversals
lazy from mindsave_git.clients.base import HookClient
lazy from mindsave_git.clients.event import HookEvent
lazy from mindsave_git.hooks.context_usage import track_context_usage
lazy from mindsave_git.hooks.delivery import Delivery
lazy from mindsave_git.hooks.handlers.post_tool import record_tool_call
lazy from mindsave_git.hooks.handlers.prompt import record_prompt
lazy from mindsave_git.hooks.handlers.queueing import queue_prompt_rules, queue_snapshot, start_commit_job
lazy from mindsave_git.hooks.handlers.reminders import show_related_entries
lazy from mindsave_git.hooks.handlers.session import record_lifecycle_event, restore_session
lazy from mindsave_git.hooks.handlers.subagent import render_subagent_context
lazy from mindsave_git.hooks.handlers.usage_rule import list_rule_messages
lazy from mindsave_git.storage.store_set import StoreSet


def update_session(stores: StoreSet, client: HookClient, delivery: Delivery, new_messages: list[str]) -> list[str]:
    """Queue `new_messages`, and return the messages that the client can pass to the model at this event."""
    event = delivery.event
    instructions, reversals = _parse_user_rules(event)
    stores.journal.begin_write()
    state = SessionState(get_or_create_session(stores, stores.context.session_id))
    if event.is_from_subagent:
        messages, needs_restore = _apply_subagent_event(stores, client, event, state, new_messages)
    else:
        messages, needs_restore = _apply_agent_event(stores, client, event, state, new_messages, bool(instructions))
    turns = state.turns
    has_work = state.has_unsaved_work or state.is_snapshot_due
    needs_snapshot = state.claim_snapshot()
    stores.journal.put_session(state.build_record())
    stores.journal.commit_write()

    needs_capture = bool(instructions or reversals) and not state.is_saving_paused
    if needs_capture:
        messages += queue_prompt_rules(stores.context, instructions, reversals)
    if needs_snapshot:
        queue_snapshot(stores.reader, turns, has_work, state.edited_files)
    if needs_capture or needs_snapshot:
        start_commit_job(stores.context)
    if needs_restore:
        messages = _restore_context(stores, client, delivery) + messages
    if event.type == "end":
        end_session(stores)
    return messages


def _apply_agent_event(
    stores: StoreSet,
    client: HookClient,
    event: HookEvent,
    state: SessionState,
    new_messages: list[str],
    has_instruction: bool,
) -> tuple[list[str], bool]:
    """Return the messages for the main agent, and whether a restore must precede them."""
    can_deliver = event.type in client.context_events
    if event.type == "start":
        _apply_event(stores, client, event, state, has_instruction)
        state.deferred_restore = new_messages
        can_deliver = can_deliver and not client.defers_restore
    else:
        state.pending_messages += new_messages
        _apply_event(stores, client, event, state, has_instruction)
    state.has_just_started = event.type == "start"
    track_context_usage(client, event, state)
    needs_restore = can_deliver and state.is_restore_due
    if needs_restore:
        state.is_restore_due = False
    return state.take_messages(can_deliver), needs_restore


def _apply_subagent_event(
    stores: StoreSet, client: HookClient, event: HookEvent, state: SessionState, new_messages: list[str]
) -> tuple[list[str], bool]:
    """Return the messages for the subagent, and whether the rules must precede them.

    Its tool calls count as the session's work. The main agent's messages and shown entries stay unchanged.
    """
    shown_entry_ids = state.shown_ids_by_subagent.get(event.subagent_id)
    agent_messages = state.pending_messages
    agent_entry_ids = state.shown_entry_ids
    state.pending_messages = state.messages_by_subagent.pop(event.subagent_id, []) + new_messages
    state.shown_entry_ids = shown_entry_ids or []
    if event.type in ("after_tool", "task_done"):
        _apply_event(stores, client, event, state, has_instruction=False)
    can_deliver = event.type in client.context_events
    messages = state.pending_messages
    if can_deliver:
        state.record_subagent(event.subagent_id, state.shown_entry_ids)
    elif messages:
        state.queue_subagent_messages(event.subagent_id, messages)
    state.pending_messages = agent_messages
    state.shown_entry_ids = agent_entry_ids
    return messages, can_deliver and shown_entry_ids is None and event.type != "subagent_start"


def _restore_context(stores: StoreSet, client: HookClient, delivery: Delivery) -> list[str]:
    """Return what the client did not request with a start event."""
    if delivery.event.is_from_subagent:
        return render_subagent_context(stores.reader)
    messages = restore_session(stores)
    if delivery.hook.is_user_level:
        messages += list_rule_messages(stores.context, client, delivery.event)
    return messages


def _parse_user_rules(event: HookEvent) -> tuple[list[str], list[str]]:
    """Return the instructions and the reversals in the event's prompt. A subagent's prompt is not from the user."""
    if event.type != "prompt" or event.is_from_subagent:
        return [], []
    return find_instructions(event.user_prompt), find_reversals(event.user_prompt)


def _apply_event(
    stores: StoreSet, client: HookClient, event: HookEvent, state: SessionState, has_instruction: bool
) -> None:
    if event.type == "prompt":
        record_prompt(state, event.user_prompt, has_instruction)
        show_related_entries(stores.reader, state, event.user_prompt)
    elif event.type == "after_tool":
        record_tool_call(stores, state, event)
    elif event.type != "before_tool":
        record_lifecycle_event(client, event, state)
    if event.type != "start":
        state.turns[-1].end_time = time.time()
    # With reftable, reading the branch starts a process, which most tool calls must not wait for.
    if not state.branch or not event.tool.name or "git" in event.tool.shell_command:
        state.branch = stores.context.branch
