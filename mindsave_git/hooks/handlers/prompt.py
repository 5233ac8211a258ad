"""On a user prompt: warn about a rejected approach that it proposes, and record the signals that it contains."""

from mindsave_git.capture.prompts import is_closing_phrase, is_correction, is_decision, parse_save_preference
lazy from mindsave_git.capture.instructions import extract_user_text
lazy from mindsave_git.clients.event import HookEvent
lazy from mindsave_git.entries.results import Finding
lazy from mindsave_git.guard.check import check_plan, has_rules
lazy from mindsave_git.hooks.handlers.guarded_projects import check_guarded_projects
lazy from mindsave_git.hooks.session_state import SessionState
lazy from mindsave_git.snapshots.turns import MAX_REQUEST_LENGTH
lazy from mindsave_git.storage.store_set import StoreSet
lazy from mindsave_git.util.redact import redact_and_truncate_middle

RECORD_INSTRUCTION = (
    "if it should last, record it with mindsave: reject with by=user for an approach that the user turned down, "
    "or save with constraints or decisions."
)

_CLOSING_REMINDER = "the user is closing. Call save with the state and next action, and record any new rule."
_MAX_CHECKED_LENGTH = 20_000
# A longer closing prompt also says something about the task.
_MAX_CLOSING_BYTES = 40


def check_prompt_event(stores: StoreSet, event: HookEvent) -> list[Finding]:
    """Check the event's prompt in each repository whose rules apply."""
    return check_guarded_projects(stores, event, lambda stores: _check_prompt(stores, event.user_prompt))


def _check_prompt(stores: StoreSet, prompt: str) -> list[Finding]:
    if not has_rules(stores):
        return []
    return check_plan(stores, prompt[:_MAX_CHECKED_LENGTH])


def record_prompt(state: SessionState, prompt: str, has_instruction: bool) -> None:
    """Update `state`. With `has_instruction`, capture asks the agent to record the rule, so no reminder does."""
    state.turn_count += 1
    prompt = extract_user_text(prompt)
    save_preference = parse_save_preference(prompt)
    if save_preference is not None:
        state.is_saving_paused = not save_preference
    if state.is_saving_paused:
        return
    is_closing = is_closing_phrase(prompt)
    if (is_closing or save_preference) and len(prompt.encode()) <= _MAX_CLOSING_BYTES:
        state.record_request("", is_closing=True)
    else:
        state.record_request(redact_and_truncate_middle(prompt, MAX_REQUEST_LENGTH))
    if is_closing:
        state.is_snapshot_urgent = state.has_activity
        state.queue_reminder("closing", _CLOSING_REMINDER)
    elif is_correction(prompt):
        state.is_snapshot_due = True
        if not has_instruction:
            state.queue_reminder("correction", f"the user corrected you; {RECORD_INSTRUCTION}")
    elif is_decision(prompt):
        state.is_snapshot_due = True
        state.queue_reminder("decision", f"the user made a decision; {RECORD_INSTRUCTION}")
