"""Track how much of the context window is used, warn the agent at two thresholds, and detect compaction."""

lazy from mindsave_git.clients.base import HookClient
lazy from mindsave_git.clients.event import HookEvent
lazy from mindsave_git.hooks.session_state import SessionState

# The pressure levels, as stored in the session's record.
NORMAL_LEVEL = 0
WARNING_LEVEL = 1
CRITICAL_LEVEL = 2

_BASE_WARNING_THRESHOLD = 0.6
_BASE_CRITICAL_THRESHOLD = 0.8
_THRESHOLD_DIGITS = 4
# The context has been compacted if its token count falls below this share of the previous count.
_MAX_SHARE_AFTER_COMPACTION = 0.7


def compute_thresholds(recent_call_count: int, edited_file_count: int) -> tuple[float, float]:
    """Return the warning and critical shares of the window. Fast work on many files lowers both."""
    rate_factor = _get_rate_factor(recent_call_count)
    complexity_factor = _get_complexity_factor(edited_file_count)
    warning_threshold = round(_BASE_WARNING_THRESHOLD * rate_factor * complexity_factor, _THRESHOLD_DIGITS)
    critical_threshold = round(_BASE_CRITICAL_THRESHOLD * rate_factor * complexity_factor, _THRESHOLD_DIGITS)
    return warning_threshold, critical_threshold


def track_context_usage(client: HookClient, event: HookEvent, state: SessionState) -> None:
    """Update `state` from the transcript. A lower token count confirms an announced compaction."""
    if event.type not in ("prompt", "after_tool") or event.is_from_subagent:
        return
    if state.is_compaction_pending and client.has_completed_compaction(event):
        state.record_compaction()
    token_count = client.read_token_count(event.transcript_path)
    state.window_size = event.window_size or state.window_size or client.read_window_size(event.transcript_path)
    if not token_count or state.window_size <= 0:
        return
    was_compacted = token_count < _MAX_SHARE_AFTER_COMPACTION * state.token_count
    state.token_count = token_count
    if was_compacted and state.is_compaction_pending:
        state.record_compaction()
    elif was_compacted:
        state.record_context_reset()
    _report_pressure(state)


def confirm_compaction(client: HookClient, event: HookEvent, state: SessionState) -> bool:
    """Return whether the compaction that `event` announces will happen. Record the token count if it is read."""
    if client.compaction_threshold is None or event.is_manual_compaction:
        return True
    token_count = client.read_token_count(event.transcript_path)
    window_size = state.window_size or client.read_window_size(event.transcript_path)
    state.token_count = max(state.token_count, token_count)
    return token_count >= client.compaction_threshold * window_size


def _report_pressure(state: SessionState) -> None:
    """Trigger a snapshot and queue a message when the pressure first reaches a level."""
    used_share = state.token_count / state.window_size
    level = _compute_pressure_level(state, used_share)
    if level <= state.pressure_level or state.is_saving_paused:
        return
    state.pressure_level = level
    state.is_snapshot_due = True
    if level == CRITICAL_LEVEL:
        state.is_snapshot_urgent = True
        level_name = "CRITICAL"
        deadline = "now"
    else:
        level_name = "WARNING"
        deadline = "at the next good moment"
    state.pending_messages.append(
        f"git mindsave: context pressure {level_name}, {used_share:.0%} of the window is used. "
        f"Call save with the state and next action {deadline}."
    )


def _compute_pressure_level(state: SessionState, used_share: float) -> int:
    warning_threshold, critical_threshold = compute_thresholds(state.count_recent_tool_calls(), len(state.edited_files))
    if used_share >= critical_threshold:
        return CRITICAL_LEVEL
    if used_share >= warning_threshold:
        return WARNING_LEVEL
    return NORMAL_LEVEL


def _get_rate_factor(recent_call_count: int) -> float:
    if recent_call_count <= 2:
        return 1.2
    if recent_call_count <= 6:
        return 1.0
    return 0.8


def _get_complexity_factor(edited_file_count: int) -> float:
    if edited_file_count <= 2:
        return 1.0
    if edited_file_count <= 5:
        return 0.95
    return 0.85
