"""After a tool call: log it, record the progress that it made, and show the entries that concern it."""

import os
import re

from mindsave_git.clients.json_fields import get_value
from mindsave_git.git.repository import find_repository
from mindsave_git.hooks.handlers.reminders import show_entries, show_tool_advice
from mindsave_git.util.platform_paths import convert_to_native_path
from mindsave_git.util.redact import redact_and_truncate
lazy from mindsave_git.clients.event import HookEvent, PlanUpdate, ToolCall
lazy from mindsave_git.errors import BadInput
lazy from mindsave_git.hooks.handlers.shell_effects import is_read_only_script, list_script_effects
lazy from mindsave_git.hooks.handlers.tool_paths import resolve_repository_path
lazy from mindsave_git.hooks.session_state import SessionState
lazy from mindsave_git.search.lessons import find_lessons_for_error
lazy from mindsave_git.storage.context import Context
lazy from mindsave_git.storage.store_set import StoreSet

_MAX_PATHS_PER_CALL = 100
_MAX_STEPS_PER_CALL = 100
_MAX_TOOL_NAME_LENGTH = 80
_SNAPSHOT_ARGUMENTS = ("goal", "state", "next_action", "blocker", "phase", "active_files", "done")
_RULE_ARGUMENTS = ("constraints", "decisions", "completed_steps")
_BACKGROUND_ARGUMENTS = ("run_in_background", "is_background", "isBackground", "detach")


def record_tool_call(stores: StoreSet, state: SessionState, event: HookEvent) -> None:
    tool = event.tool
    paths = _list_repository_paths(stores.context, tool)
    redacted_command = redact_and_truncate(_remove_purged_text(tool.shell_command))
    state.record_tool_call()
    if not state.is_saving_paused:
        _log_tool_call(stores, tool, redacted_command or redact_and_truncate(", ".join(paths)))
    if not tool.has_failed:
        _record_success(state, event, paths, redacted_command)
    elif redacted_command:
        # A search without a match also fails, and must not displace a failing test.
        if not is_read_only_script(tool.shell_command):
            state.record_command_failure(redacted_command)
        _show_lessons(stores, state, tool.output)
    if paths:
        show_entries(stores.context, state, "memory about this file", stores.reader.find_entries_for_paths(paths))
    show_tool_advice(stores.reader, state, tool.shell_command, paths)
    if _has_completed(event) and _can_contain_milestone(tool.shell_command):
        _record_script_effects(stores.context, state, tool, redacted_command)
    elif tool.shell_command and not state.has_unsaved_work:
        state.has_unsaved_work = not is_read_only_script(tool.shell_command)


def _remove_purged_text(script: str) -> str:
    """Drop the arguments of `purge` and `recall`, because they can be the secret that the journal was cleared of."""
    if "mindsave" not in script:
        return script
    return re.sub(r"(?s)(mindsave\s+(?:purge|recall))\s.*", r"\1 …", script)


def _list_repository_paths(context: Context, tool: ToolCall) -> list[str]:
    paths = [resolve_repository_path(context, path) for path in tool.paths[:_MAX_PATHS_PER_CALL]]
    return [path for path in paths if path]


def _log_tool_call(stores: StoreSet, tool: ToolCall, redacted_detail: str) -> None:
    tool_name = tool.name[:_MAX_TOOL_NAME_LENGTH]
    description = f"{tool_name}: {redacted_detail}" if redacted_detail else tool_name
    if tool.has_failed:
        description += " (failed)"
    stores.journal.add_event("tool", tool_name, description, stores.context.session_id)


def _record_success(state: SessionState, event: HookEvent, paths: list[str], redacted_command: str) -> None:
    tool = event.tool
    if tool.writes_files:
        state.record_edited_files(paths)
    state.record_command_success(redacted_command)
    _record_plan_update(state, event.plan_update)
    if not _has_completed(event):
        return
    if _is_mindsave_tool(tool, "task") and get_value(tool.arguments, "action") == "done":
        state.record_milestone()
    if _is_mindsave_tool(tool, "save") and _saves_snapshot(tool):
        state.record_explicit_save()


def _record_plan_update(state: SessionState, update: PlanUpdate) -> None:
    for task_id, subject in update.created_subjects_by_id.items():
        state.record_planned_task(task_id, redact_and_truncate(subject))
    steps = update.completed_steps[:_MAX_STEPS_PER_CALL]
    if update.completed_task_id:
        steps.append(state.task_subjects_by_id.get(update.completed_task_id, f"task {update.completed_task_id}"))
    for step in steps:
        state.record_completed_step(redact_and_truncate(step))


def _has_completed(event: HookEvent) -> bool:
    """Return whether the call succeeded. An interrupted or background call has neither failed nor completed."""
    tool = event.tool
    if tool.has_failed or tool.is_outcome_unknown or event.name.endswith("Failure"):
        return False
    return not any(get_value(tool.arguments, name) for name in _BACKGROUND_ARGUMENTS)


def _can_contain_milestone(script: str) -> bool:
    """Most scripts fail this test, and so need not be parsed once there is unsaved work."""
    return "commit" in script or "mindsave" in script


def _record_script_effects(context: Context, state: SessionState, tool: ToolCall, redacted_command: str) -> None:
    for effect in list_script_effects(tool.shell_script, tool.output):
        if effect.type == "change" or not _is_in_current_worktree(context, effect.directory):
            state.has_unsaved_work = True
        elif effect.type == "save":
            state.record_explicit_save()
        else:
            state.record_completed_step(redacted_command)
            state.record_milestone()


def _is_in_current_worktree(context: Context, directory: str) -> bool:
    if not directory:
        return True
    try:
        repository = find_repository(os.path.realpath(os.path.join(context.cwd, convert_to_native_path(directory))))
    except BadInput, OSError, ValueError:
        return False
    return bool(repository and repository.git_directory == context.require_repository().git_directory)


def _is_mindsave_tool(tool: ToolCall, tool_name: str) -> bool:
    """Each client joins the MCP server's name and the tool's name with its own separator."""
    return "mindsave" in tool.name and tool.name.endswith((f"_{tool_name}", f"-{tool_name}"))


def _saves_snapshot(tool: ToolCall) -> bool:
    """A call of the `save` tool that has only rules or steps stores no snapshot."""
    if any(get_value(tool.arguments, name) for name in _SNAPSHOT_ARGUMENTS):
        return True
    return not any(get_value(tool.arguments, name) for name in _RULE_ARGUMENTS)


def _show_lessons(stores: StoreSet, state: SessionState, output: str) -> None:
    if stores.reader.count_entries("lesson"):
        lessons = find_lessons_for_error(stores.reader, output)
        show_entries(stores.context, state, "this error was seen before", lessons)
