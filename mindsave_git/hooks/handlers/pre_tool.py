"""Before a tool call: check its command, its edits or its file accesses against the rules."""

import os

from mindsave_git.util.platform_paths import convert_to_portable_path
lazy from mindsave_git.analysis.model import MAX_COMMAND_LENGTH, FileAccess, FileEdit
lazy from mindsave_git.analysis.patches import apply_replacements, list_patch_accesses, parse_apply_patch
lazy from mindsave_git.clients.event import ToolCall
lazy from mindsave_git.entries.results import Finding
lazy from mindsave_git.guard.check import check_command, check_edits, check_file_accesses, has_rules
lazy from mindsave_git.guard.project import read_project_file
lazy from mindsave_git.guard.provisional import Attempt, enforce_provisional_rules
lazy from mindsave_git.hooks.delivery import Delivery
lazy from mindsave_git.hooks.handlers.guarded_projects import check_guarded_projects
lazy from mindsave_git.hooks.handlers.tool_paths import resolve_repository_path
lazy from mindsave_git.storage.context import Context
lazy from mindsave_git.storage.store_set import StoreSet

# A command that `guard.bypass` reports contains both texts of one of these pairs, unless it is `git commit -n`.
_BYPASS_MARKERS = (
    ("mindsave", "forget"),
    ("mindsave", "purge"),
    ("mindsave", "uninstall"),
    ("git", "mindsave.guard"),
    ("git", "mindsave.globalhooks"),
    ("git", "hook.mindsave"),
    ("commit", "--no-veri"),
    ("commit", "hookspath"),
)
# The subcommand, and the characters that end a quoted or substituted argument.
_COMMIT_SEGMENT_MARKERS = ("commit", '"', "'", "`", ")")


def may_bypass_guard(command: str) -> bool:
    """Return False for nearly every allowed `command`, so that the code that finds a bypass is not imported."""
    if len(command) > MAX_COMMAND_LENGTH:
        return False
    text = command.lower()
    if any(first_marker in text and second_marker in text for first_marker, second_marker in _BYPASS_MARKERS):
        return True
    if "commit" not in text:
        return False
    segments = text[text.index("commit") :].replace("&&", ";").replace("|", ";").split(";")
    return any(_may_have_no_verify_flag(segment) for segment in segments)


def _may_have_no_verify_flag(segment: str) -> bool:
    """`segment` is the text between two command separators, which can also be inside a commit message."""
    if not any(marker in segment for marker in _COMMIT_SEGMENT_MARKERS):
        return False
    words = segment.replace('"', " ").replace("'", " ").split()
    return any(word.startswith("-") and not word.startswith("--") and "n" in word for word in words)


def check_tool_event(stores: StoreSet, delivery: Delivery) -> list[Finding]:
    """Check the event's tool call in each repository whose rules apply. It must run a command or access files."""
    event = delivery.event

    def check_project(stores: StoreSet) -> list[Finding]:
        findings = _check_tool_call(stores, event.tool)
        if not any(finding["provisional"] for finding in findings):
            return findings
        attempt = Attempt(event.subagent_id, str(event.tool.call_id or delivery.claim.event_key))
        return enforce_provisional_rules(stores, findings, attempt)

    return check_guarded_projects(stores, event, check_project)


def _check_tool_call(stores: StoreSet, tool: ToolCall) -> list[Finding]:
    is_read_only = not tool.shell_command and not tool.changes_files
    if is_read_only and not stores.query_rules(lambda reader: reader.count_rules_with_read_checks() > 0):
        return []
    if not has_rules(stores):
        return []
    if tool.shell_command:
        return check_command(stores, tool.shell_script)
    file_accesses = _list_file_accesses(stores.context, tool)
    for access in file_accesses:
        access.path = _normalize_tool_path(stores.context, access.path)
    if not tool.writes_files:
        return check_file_accesses(stores, file_accesses)
    edits = _build_edits(stores.context, tool)
    for edit in edits:
        edit.path = _normalize_tool_path(stores.context, edit.path)
        if edit.path.endswith(".ipynb"):
            # A notebook tool passes the source of one cell, which is analyzed as Python.
            edit.path += ".py"
    return check_edits(stores, edits, file_accesses)


def _list_file_accesses(context: Context, tool: ToolCall) -> list[FileAccess]:
    """Return the accesses that the edits of `tool` do not imply."""
    file_accesses = [FileAccess(path, "read") for path in tool.read_paths]
    file_accesses += [FileAccess(path, "delete") for path in tool.deleted_paths]
    for path in tool.written_paths:
        is_existing = os.path.lexists(os.path.join(context.cwd, path))
        file_accesses.append(FileAccess(path, "modify" if is_existing else "create"))
    if tool.patch:
        file_accesses += list_patch_accesses(tool.patch)
    return file_accesses


def _build_edits(context: Context, tool: ToolCall) -> list[FileEdit]:
    def read_old_text(path: str) -> str:
        return read_project_file(context, os.path.join(context.cwd, path))

    if tool.patch:
        return parse_apply_patch(tool.patch, read_old_text)
    if tool.replacements_by_path:
        items = tool.replacements_by_path.items()
        return [apply_replacements(path, read_old_text(path), replacements) for path, replacements in items]
    path = tool.paths[0]
    if tool.replacements:
        return [apply_replacements(path, read_old_text(path), tool.replacements)]
    return [FileEdit(path, read_old_text(path), tool.content)]


def _normalize_tool_path(context: Context, path: str) -> str:
    """Return `path` relative to the root, or absolute if it is outside the repository."""
    if path.startswith(("~/", f"~{os.sep}")):
        path = os.path.expanduser(path)
    return resolve_repository_path(context, path) or convert_to_portable_path(os.path.join(context.cwd, path))
