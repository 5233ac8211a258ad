"""Claude Code's hook protocol, which every client with hooks has adopted with some other names.

The parser accepts the names of all these dialects from any client, because a client can run the hooks that were
installed for another one.
"""

import os

from mindsave_git.clients.base import HOOK_TIMEOUT_SECONDS, HookClient
from mindsave_git.clients.event import HookEvent, PlanUpdate, ToolCall
from mindsave_git.clients.file_tools import parse_file_accesses, split_tool_name
from mindsave_git.clients.json_fields import get_array, get_first_string, get_integer, get_value
lazy from mindsave_git.analysis.model import Replacement
lazy from mindsave_git.analysis.patches import list_patch_paths
lazy from mindsave_git.clients.event import EventType, JsonObject
lazy from mindsave_git.clients.mcp_calls import parse_mcp_arguments

CORE_EVENT_NAMES = ("SessionStart", "UserPromptSubmit", "PreToolUse", "PostToolUse", "Stop")

_PATH_KEYS = ("file_path", "filePath", "notebook_path", "absolute_path", "path")
_CONTENT_KEYS = ("content", "contents", "new_source", "file_text")
_DIRECTORY_KEYS = ("workdir", "working_directory", "workingDirectory", "dir_path", "directory", "cwd")
_REPLACEMENT_KEY_PAIRS = (
    ("old_string", "new_string"),
    ("oldString", "newString"),
    ("old_str", "new_str"),
    ("old_text", "new_text"),
    ("oldText", "newText"),
    ("needle", "repl"),
)
_REPLACE_ALL_KEYS = ("replace_all", "replaceAll", "allow_multiple", "allow_multiple_occurrences")
_ERROR_KEYS = ("exitCode", "error", "isError")
_STEP_TEXT_KEYS = ("content", "step", "description", "subject")
_INPUT_TOKEN_KEYS = ("input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens")
_MAX_SESSION_ID_LENGTH = 200
_EXIT_CODE_SEARCH_LENGTH = 200


class ClaudeProtocolClient(HookClient):
    """A subclass extends the two tables, or overrides a method, for what only its own dialect has."""

    # The keys and the names in these tables are lowercase.
    event_types_by_name: dict[str, EventType] = {
        "sessionstart": "start",
        "subagentstart": "subagent_start",
        "userpromptsubmit": "prompt",
        "beforeagent": "prompt",
        "beforesubmitprompt": "prompt",
        "pretooluse": "before_tool",
        "beforetool": "before_tool",
        "beforeshellexecution": "before_tool",
        "posttooluse": "after_tool",
        "posttoolusefailure": "after_tool",
        "aftertool": "after_tool",
        "taskcompleted": "task_done",
        "precompact": "before_compact",
        "precompress": "before_compact",
        "postcompact": "after_compact",
        "stop": "stop",
        "afteragent": "stop",
        "sessionend": "end",
    }
    shell_tool_names = frozenset(
        ["bash", "shell", "powershell", "run_shell_command", "runcommand", "run_in_terminal", "exec_command"]
    )

    def build_hook(self, event_name: str, shell_command: str) -> JsonObject:
        return {"hooks": [{"type": "command", "command": shell_command, "timeout": self.get_hook_timeout(event_name)}]}

    def get_hook_timeout(self, event_name: str) -> int:
        """Return the `timeout` of a hook definition, in the client's unit."""
        return HOOK_TIMEOUT_SECONDS

    def format_context_response(self, event: HookEvent, text: str) -> JsonObject:
        return {"hookSpecificOutput": {"hookEventName": event.name, "additionalContext": text}}

    def format_deny_response(self, event: HookEvent, reason: str) -> JsonObject:
        """Add no optional keys, because Codex runs the tool if the response has a key that it does not know."""
        decision = {"hookEventName": event.name, "permissionDecision": "deny", "permissionDecisionReason": reason}
        return {"hookSpecificOutput": decision}

    def format_user_warning(self, event: HookEvent, text: str) -> JsonObject:
        return {"systemMessage": text}

    def parse_event(self, payload: JsonObject) -> HookEvent | None:
        name = get_first_string(payload, "hook_event_name", "hookEventName")
        event_type = self.event_types_by_name.get(name.lower())
        if not event_type:
            return None
        event = HookEvent(event_type, name)
        session_id = get_first_string(payload, "session_id", "conversation_id", "sessionId")
        event.session_id = session_id[:_MAX_SESSION_ID_LENGTH]
        event.cwd = _find_working_directory(payload)
        event.project_directories = _list_project_directories(payload)
        event.transcript_path = get_first_string(payload, "transcript_path")
        event.subagent_id = get_first_string(payload, "agent_id")
        event.window_size = get_integer(payload, "context_window", "context_window_size")
        event.is_manual_compaction = payload.get("trigger") == "manual"
        event.user_prompt = _parse_user_prompt(payload)
        event.agent_reply = get_first_string(payload, "last_assistant_message", "prompt_response")
        event.tool = self.parse_tool_call(payload)
        if event_type == "after_tool":
            event.tool.has_failed = self._has_tool_failed(event, payload)
            event.tool.output = _parse_tool_output(payload)
            event.plan_update = _parse_plan_update(payload, event.tool.arguments)
        elif event_type == "task_done":
            event.plan_update.completed_steps = [get_first_string(payload, "task_subject")]
        return event

    def has_nonzero_exit_code(self, event: HookEvent, payload: JsonObject) -> bool:
        """Check a tool call that has no error field. Gemini CLI reports the exit code in the text for the model."""
        model_text = get_first_string(payload.get("tool_response"), "llmContent")
        ending = model_text[-_EXIT_CODE_SEARCH_LENGTH:]
        return "\nExit Code: " in ending.replace("\nExit Code: 0", "")

    def is_mcp_tool(self, tool_name: str) -> bool:
        return tool_name.lower().startswith("mcp")

    def _has_tool_failed(self, event: HookEvent, payload: JsonObject) -> bool:
        response = payload.get("tool_response")
        if event.name.endswith("Failure") or any(get_value(response, key) for key in _ERROR_KEYS):
            return not payload.get("is_interrupt")
        return self.has_nonzero_exit_code(event, payload)

    def parse_tool_call(self, payload: JsonObject) -> ToolCall:
        name = get_first_string(payload, "tool_name")
        # Cursor's `beforeShellExecution` has no tool name, and has the arguments at the top level.
        if not name and "command" in payload:
            name = "Shell"
        arguments = payload.get("tool_input", payload)
        tool = ToolCall(name, payload.get("tool_use_id"), arguments)
        tool.shell_directory = get_first_string(payload.get("tool_input"), *_DIRECTORY_KEYS)
        if self.is_mcp_tool(name):
            parse_mcp_arguments(tool, _list_replacements(arguments))
            return tool
        if name.lower() in self.shell_tool_names:
            tool.shell_command = get_first_string(arguments, "command", "cmd")
        if name == "apply_patch":
            tool.patch = get_first_string(arguments, "command", "input", "patch")
        tool.paths = _list_tool_paths(tool)
        tool.replacements = _list_replacements(arguments)
        tool.content = get_first_string(arguments, *_CONTENT_KEYS)
        parse_file_accesses(tool, split_tool_name(name))
        return tool


def count_record_tokens(record: object) -> int:
    """Return the context size in a record of Claude Code's transcript format, or 0 for a subagent's record."""
    if get_value(record, "isSidechain"):
        return 0
    token_count = get_integer(record, "compactMetadata", "postTokens")
    if token_count:
        return token_count
    usage = get_value(record, "message", "usage")
    return get_integer(usage, "total_tokens") or sum(get_integer(usage, key) for key in _INPUT_TOKEN_KEYS)


def _find_working_directory(payload: JsonObject) -> str:
    for directory in (get_first_string(payload, "cwd"), *get_array(payload, "workspace_roots")):
        if isinstance(directory, str) and os.path.isdir(directory):
            return directory
    return "."


def _list_project_directories(payload: JsonObject) -> list[str]:
    """A client runs its hooks in the directory in which it was started, and most also set a variable to it."""
    candidates = [os.environ.get("CLAUDE_PROJECT_DIR"), *get_array(payload, "workspace_roots"), os.curdir]
    return [os.path.abspath(path) for path in candidates if isinstance(path, str) and os.path.isdir(path)]


def _parse_user_prompt(payload: JsonObject) -> str:
    """Remove the text of the session start hook, which Gemini CLI puts before the user's prompt."""
    _, _, user_prompt = get_first_string(payload, "prompt").rpartition("</hook_context>")
    return user_prompt.strip()


def _list_tool_paths(tool: ToolCall) -> list[str]:
    if tool.patch:
        return list_patch_paths(tool.patch)
    path = get_first_string(tool.arguments, *_PATH_KEYS)
    return [path] if path else []


def _list_replacements(arguments: object) -> list[Replacement]:
    replacements = []
    for edit in get_array(arguments, "edits") or [arguments]:
        for old_key, new_key in _REPLACEMENT_KEY_PAIRS:
            old_text = get_first_string(edit, old_key)
            new_text = get_first_string(edit, new_key)
            if old_text or new_text:
                replacements.append((old_text, new_text, _replaces_all_occurrences(edit)))
    return replacements


def _replaces_all_occurrences(edit: object) -> bool:
    if get_integer(edit, "expected_replacements") > 1:
        return True
    return any(get_value(edit, key) for key in _REPLACE_ALL_KEYS)


def _parse_tool_output(payload: JsonObject) -> str:
    parts = [get_first_string(payload, "error", "error_message", "tool_response", "tool_output")]
    for key in ("stdout", "stderr", "llmContent"):
        parts.append(get_first_string(payload.get("tool_response"), key))
    return "\n".join(parts).strip()


def _parse_plan_update(payload: JsonObject, arguments: object) -> PlanUpdate:
    update = PlanUpdate()
    created_task = get_value(payload, "tool_response", "task")
    created_task_id = get_first_string(created_task, "id")
    if created_task_id:
        update.created_subjects_by_id[created_task_id] = get_first_string(created_task, "subject")
    updated_task_id = get_first_string(arguments, "taskId")
    if not updated_task_id:
        steps = get_array(arguments, "todos") or get_array(arguments, "plan")
        update.completed_steps = [get_first_string(step, *_STEP_TEXT_KEYS) for step in steps if _is_completed(step)]
    elif _is_completed(arguments):
        update.completed_task_id = updated_task_id
    return update


def _is_completed(plan_item: object) -> bool:
    return get_value(plan_item, "status") == "completed"
