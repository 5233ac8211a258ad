"""The operations that the benchmarks time, keyed by their row labels in docs/measurements.md.

`timing.expand_placeholder` replaces `{unique}` in an argument in each round.
"""

from collections.abc import Mapping
from typing import NamedTuple

from corpus import CHINESE_QUERY, COMMON_QUERY, RARE_QUERY

FEATURE_BRANCH = "small-feature"


class ToolCall(NamedTuple):
    """A call of an MCP tool."""

    name: str
    arguments: Mapping[str, object]


class ApiCall(NamedTuple):
    """A call of a `Memory` method with keyword arguments."""

    method_name: str
    arguments: Mapping[str, object]


# Only the last command line of an operation is timed. The ones before it are its setup.
COMMAND_LINES = {
    "load": ["load"],
    "load --verify": ["load --verify"],
    "recall, rare word": [f"recall {RARE_QUERY}"],
    "recall, common words": [f"recall {COMMON_QUERY}"],
    "recall, Chinese": [f"recall {CHINESE_QUERY}"],
    "check --command": ["check --command 'cd web && npm install package-7'"],
    "check PLAN": ["check 'Add a cache, using package-7 for the requests'"],
    "check --staged": ["check --staged"],
    "show": ["show package-7"],
    "status": ["status"],
    "save": ["save --state 'step {unique}'"],
    "auto-snapshot": ["save --state 'before {unique}'", "auto-snapshot"],
    "reject": ["reject package-3 --reason 'again {unique}'"],
    "remember": ["remember 'rule {unique}'"],
    "lesson": ["lesson --error 'error {unique}' --fix 'a fix'"],
    "edit": ["edit package-4 --set 'reason=because {unique}'"],
    "forget": ["remember 'retired {unique}'", "forget 'retired {unique}'"],
    "log": ["log"],
    "diff": ["diff"],
    "diff --branch, 3 changes": ["remember 'unrelated {unique}'", f"diff --branch {FEATURE_BRANCH}"],
    "revert": ["remember 'reverted {unique}'", "revert HEAD"],
    "accept": ["accept feature"],
    "task add": ["task add 'task {unique}'"],
    "task done": ["task add 'finished {unique}'", "task done 'finished {unique}'"],
    "task list": ["task list"],
    "session start": ["session start"],
    "session end": ["session start", "session end"],
    "handoff": ["handoff"],
    "export --platform": ["export --platform prompt"],
    "sync, one change": ["remember 'shared {unique}'", "sync"],
    "init": ["init --agent none"],
    "doctor": ["doctor"],
    "snapshots stats": ["snapshots stats"],
}

# These commands read all entries or all history, so their time grows with the store.
FULL_SCAN_COMMAND_LINES = {
    "list": "list",
    "snapshots list": "snapshots list",
    "snapshots clean --dry-run": "snapshots clean --dry-run",
    "graph": "graph",
    "log package-7": "log package-7",
    "diff --branch main": "diff --branch main",
    "report": "report -o ../report.html",
    "export --scope project": "export --scope project -o ../export.yaml",
}

_SHELL_TOOL_USE = {"tool_name": "Bash", "tool_input": {"command": "cd web && npm test -- --watch=false | tail -5"}}
_EDIT_TOOL_USE = {"tool_name": "Edit", "tool_input": {"file_path": "app.py", "old_string": "os", "new_string": "json"}}
HOOK_EVENTS: dict[str, Mapping[str, object]] = {
    "before a command": {"hook_event_name": "PreToolUse", **_SHELL_TOOL_USE},
    "before a command, blocked": {
        "hook_event_name": "PreToolUse",
        "tool_name": "Bash",
        "tool_input": {"command": "npm i package-7"},
    },
    "before an edit": {"hook_event_name": "PreToolUse", **_EDIT_TOOL_USE},
    "after a command": {"hook_event_name": "PostToolUse", **_SHELL_TOOL_USE},
    "after an edit": {"hook_event_name": "PostToolUse", **_EDIT_TOOL_USE},
    "after a failure": {
        "hook_event_name": "PostToolUseFailure",
        **_SHELL_TOOL_USE,
        "error": "ImportError: no module named app",
    },
    # A new session in each round avoids the cooldown between automatic snapshots.
    "after a commit, with a snapshot": {
        "hook_event_name": "PostToolUse",
        "session_id": "{unique}",
        "tool_name": "Bash",
        "tool_input": {"command": "git commit -m {unique}"},
    },
    "prompt": {"hook_event_name": "UserPromptSubmit", "prompt": "Add a cache for the search requests"},
    "stop": {"hook_event_name": "Stop", "last_assistant_message": "The cache is in."},
    "session start": {"hook_event_name": "SessionStart"},
    "before compaction": {"hook_event_name": "PreCompact"},
    "session end": {"hook_event_name": "SessionEnd"},
}

NEW_NOTE_TITLE = "mcp {unique}"
NEW_NOTE_CONTENT = "a new note about the cache"
SEARCH_QUERIES = {
    "search, rare word": RARE_QUERY,
    "search, common words": COMMON_QUERY,
    "search, Chinese": CHINESE_QUERY,
}

TOOL_CALLS = {
    "store": ToolCall("memory_store", {"category": "c", "title": NEW_NOTE_TITLE, "content": NEW_NOTE_CONTENT}),
    **{label: ToolCall("memory_search", {"query": query}) for label, query in SEARCH_QUERIES.items()},
    "update": ToolCall("memory_update", {"id": "package-5", "content": "mcp {unique}"}),
    "save": ToolCall("save", {"state": "mcp {unique}"}),
    "load": ToolCall("load", {}),
    "reject": ToolCall("reject", {"name": "package-6", "reason": "mcp {unique}"}),
    "check": ToolCall("check", {"command": "npm i package-7"}),
    "task": ToolCall("task", {"action": "add", "title": "mcp {unique}"}),
}

# The Python API equivalents of `TOOL_CALLS`.
API_CALLS = {
    "store": ApiCall("remember", {"text": NEW_NOTE_CONTENT, "title": "api {unique}"}),
    **{label: ApiCall("recall", {"query": query, "limit": 5}) for label, query in SEARCH_QUERIES.items()},
    "update": ApiCall("edit", {"entry": "package-5", "fields": {"reason": "api {unique}"}}),
    "save": ApiCall("save", {"state": "api {unique}"}),
    "load": ApiCall("load", {}),
    "reject": ApiCall("reject", {"name": "package-6", "reason": "api {unique}"}),
    "check": ApiCall("check", {"command": "npm i package-7"}),
    "task": ApiCall("add_task", {"title": "api {unique}"}),
}
