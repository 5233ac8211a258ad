"""Before a tool call: deny a shell command that would disable the guard or remove a blocking rule."""

import os
lazy from contextlib import closing

from mindsave_git.analysis.shell import ShellSyntaxError
from mindsave_git.guard.bypass import Bypass, list_bypasses
from mindsave_git.util.platform_paths import convert_to_native_path
lazy from mindsave_git.clients.event import HookEvent
lazy from mindsave_git.entries.accepted import get_trunk_version
lazy from mindsave_git.entries.ids import parse_entry_path
lazy from mindsave_git.entries.types import Entry
lazy from mindsave_git.errors import BadInput
lazy from mindsave_git.guard.policy import get_guard_mode
lazy from mindsave_git.hooks.handlers.guarded_projects import find_existing_ancestor
lazy from mindsave_git.records.lookup import find_entry
lazy from mindsave_git.storage.authority import format_refusal, format_rule_name, is_blocking_rule
lazy from mindsave_git.storage.reader import EntryReader
lazy from mindsave_git.storage.store_set import StoreSet

_EFFECTS = {
    "disable_guard": "turn off the guard that enforces the user's rejections",
    "skip_hook": "skip the pre-commit check for the user's rejections",
}


def describe_guard_bypass(event: HookEvent) -> str:
    """Return the reason to deny the event's shell command, or an empty string."""
    try:
        bypasses = list_bypasses(event.tool.shell_command)
    except ShellSyntaxError:
        # The check for rejected approaches has reported it.
        return ""
    for bypass in bypasses:
        for directory in _list_affected_directories(event, bypass):
            effect = _describe_effect_in(directory, bypass)
            if effect:
                refusal = format_refusal(effect, bypass.command)
                return f"git mindsave blocked this: {refusal}\nDo not work around this."
    return ""


def _list_affected_directories(event: HookEvent, bypass: Bypass) -> list[str]:
    directory = os.path.join(event.cwd, os.path.expanduser(convert_to_native_path(bypass.directory.replace("\0", ""))))
    directories = [find_existing_ancestor(directory)]
    if bypass.affects_all_repositories:
        directories += [event.cwd, *event.project_directories]
    return directories


def _describe_effect_in(directory: str, bypass: Bypass) -> str:
    """Return what `bypass` does to the blocking rules that apply in `directory`, or an empty string."""
    try:
        with closing(StoreSet(directory, low_latency=True)) as stores:
            return _describe_effect(stores, bypass)
    except BadInput:
        # Git refuses the repository, or the reference names no single entry. The command itself will fail.
        return ""


def _describe_effect(stores: StoreSet, bypass: Bypass) -> str:
    if bypass.type == "remove_entry":
        rule = stores.query_rules(lambda reader: _find_blocking_rule(reader, bypass.reference))
        return f"remove {format_rule_name(rule)}" if rule else ""
    rules = stores.query_rules(lambda reader: reader.list_enforced_rules())
    if any(map(is_blocking_rule, rules)) and get_guard_mode(stores.context) not in ("off", "warn"):
        return _EFFECTS[bypass.type]
    return ""


def _find_blocking_rule(reader: EntryReader, reference: str) -> Entry | None:
    """`purge` also accepts the path of the entry's file as `reference`."""
    kind_and_id = parse_entry_path(reference)
    entry = find_entry(reader, kind_and_id[1] if kind_and_id else reference)
    if is_blocking_rule(entry) or is_blocking_rule(get_trunk_version(entry)):
        return entry
    return None
