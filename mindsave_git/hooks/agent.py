"""`git mindsave hook CLIENT`: parse a payload, run the handlers for its event, and print the client's response."""

import codecs
import json
import os
import re
import sys
lazy import sqlite3
lazy from typing import NoReturn

from mindsave_git.clients.base import HOOK_TIMEOUT_SECONDS, HookClient
from mindsave_git.clients.registry import CLIENT_NAMES, DEFAULT_CLIENT_NAME, get_client, identify_payload_sender
lazy from mindsave_git.clients.event import HookEvent, JsonObject
lazy from mindsave_git.entries.results import Finding
lazy from mindsave_git.guard.findings import has_blocking_finding
lazy from mindsave_git.guard.messages import format_findings_for_agent
lazy from mindsave_git.hooks.delivery import Delivery, InstalledHook
lazy from mindsave_git.hooks.event_paths import convert_event_paths
lazy from mindsave_git.hooks.handlers.guard_bypass import describe_guard_bypass
lazy from mindsave_git.hooks.handlers.pre_tool import check_tool_event, may_bypass_guard
lazy from mindsave_git.hooks.handlers.prompt import check_prompt_event
lazy from mindsave_git.hooks.handlers.rule_files import update_file_rules
lazy from mindsave_git.hooks.handlers.session import restore_session
lazy from mindsave_git.hooks.handlers.subagent import render_subagent_context
lazy from mindsave_git.hooks.handlers.usage_rule import list_rule_messages
lazy from mindsave_git.hooks.session_update import update_session
lazy from mindsave_git.hooks.user_level import prepare_user_level_event
lazy from mindsave_git.hooks.watchdog import Watchdog
lazy from mindsave_git.notices import NoticeCode
lazy from mindsave_git.operation import run_check, run_operation
lazy from mindsave_git.storage.error_log import log_hook_error
lazy from mindsave_git.storage.store_set import StoreSet
lazy from mindsave_git.util.redact import redact_and_truncate
lazy from mindsave_git.util.text import escape_for_prompt

MAX_PAYLOAD_BYTES = 16 * 2**20
# Claude Code and Codex truncate additional context at 10,000.
MAX_CONTEXT_BYTES = 9000

# CodeBuddy denies the tool call if a hook times out, so the process exits before that.
_TIMEOUT_SECONDS = HOOK_TIMEOUT_SECONDS - 5
# `clients.launch` has the same constant, but no hook imports that module.
_USER_LEVEL_OPTION = "--global"
_DRAIN_CHUNK_BYTES = 2**20
_EVENT_NAME_PATTERN = rb'"hook_event_name": ?"(\w+)"'
_INCOMPLETE_CHECK_CODES: tuple[NoticeCode, ...] = ("check_skipped", "store_unavailable", "rules_unmerged")
# If a subagent sends one of these, it says nothing about the session.
_MAIN_AGENT_EVENTS = ("before_compact", "after_compact", "stop", "end")
# These events, and a guarded tool call, wait for queued rules.
_RULE_READING_EVENTS = ("start", "subagent_start", "prompt", "after_tool")
_MAX_WARNINGS = 5
_MAX_WARNING_LENGTH = 400


def run_agent_hook(arguments: list[str]) -> int:
    """Handle the payload on stdin, and return the exit code.

    The code is 0, except for a denial to a client that reads it from the code. Another one can make a client unusable.
    `arguments` is `hook`, the name of the client for which the hook was installed, and `--global` at the user level.
    """
    is_user_level = _USER_LEVEL_OPTION in arguments
    operands = [argument for argument in arguments[1:] if argument != _USER_LEVEL_OPTION]
    hook_name = DEFAULT_CLIENT_NAME
    if operands:
        hook_name = operands[0].lower().removesuffix("-code")
    if hook_name not in CLIENT_NAMES or not get_client(hook_name).has_hooks:
        return 0
    try:
        request = _read_request(hook_name)
        if not request:
            return 0
        client, event = request
        if is_user_level and not prepare_user_level_event(event):
            return _print_response(client, client.format_default_response(event))
        return _respond_to_event(client, event, InstalledHook(hook_name, is_user_level))
    except Exception as error:
        log_hook_error(".", f"{hook_name} hook", error)
    return 0


def handle_event(stores: StoreSet, client: HookClient, delivery: Delivery) -> JsonObject:
    """Return the response for `client`. Every hook returns a denial, because the client can discard another's."""
    event = delivery.event
    messages = []
    findings = _check_event(stores, delivery)
    if findings:
        message = format_findings_for_agent(findings)
        if has_blocking_finding(findings):
            return client.format_deny_response(event, message)
        messages.append(message)
    if _is_guarded(event) and may_bypass_guard(event.tool.shell_command):
        denial_reason = describe_guard_bypass(event)
        if denial_reason:
            return client.format_deny_response(event, denial_reason)
    if messages and delivery.is_duplicate():
        return {}
    if event.type in ("start", "after_tool"):
        update_file_rules(stores, event)
    if event.type == "start":
        messages += restore_session(stores)
        messages += _claim_rule_messages(stores, client, delivery)
    elif event.type == "subagent_start" and event.type in client.context_events:
        messages += render_subagent_context(stores.reader)
    return _format_context(client, event, _record_event(stores, client, delivery, messages))


def _record_event(stores: StoreSet, client: HookClient, delivery: Delivery, messages: list[str]) -> list[str]:
    """Update the session if there is one, and return the messages that are not queued for a later event."""
    event = delivery.event
    must_queue_messages = bool(messages) and event.type not in client.context_events
    changes_session = event.type != "before_tool" or must_queue_messages
    if not changes_session or not stores.has_state() or not stores.context.session_id:
        return messages
    try:
        return update_session(stores, client, delivery, messages)
    except sqlite3.OperationalError as error:
        # A locked or full journal must not cost the agent its restore or its warning.
        if not messages:
            raise
        log_hook_error(event.cwd, f"{delivery.hook.client_name} hook", error)
        return messages


def _claim_rule_messages(stores: StoreSet, client: HookClient, delivery: Delivery) -> list[str]:
    """Return the rule for a start event, if this is the first user-level hook that receives it."""
    if not delivery.hook.is_user_level:
        return []
    messages = list_rule_messages(stores.context, client, delivery.event)
    if messages and Delivery(stores.context, delivery.event, delivery.hook, topic="rule").is_duplicate():
        return []
    return messages


def _format_context(client: HookClient, event: HookEvent, messages: list[str]) -> JsonObject:
    if not messages or event.type not in client.context_events:
        return {}
    return client.format_context_response(event, _join_messages(messages))


def _read_request(hook_name: str) -> tuple[HookClient, HookEvent] | None:
    """Return the client that sent the payload, and its event. Return None if there is nothing to handle."""
    if sys.stdin.isatty():
        return None
    content = sys.stdin.buffer.read(MAX_PAYLOAD_BYTES + 1)
    if len(content) > MAX_PAYLOAD_BYTES:
        _refuse_oversized_payload(_get_hook_client(hook_name), content)
    content = content.lstrip(codecs.BOM_UTF8)  # PowerShell can add more than one byte order mark.
    payload = json.loads(content) if content.strip() else None
    if not isinstance(payload, dict):
        return None
    client = _get_hook_client(identify_payload_sender(payload, hook_name) or hook_name)
    event = client.parse_event(payload)
    if not event:
        return None
    if event.type == "start" and event.is_from_subagent:
        event.type = "subagent_start"
    if event.is_from_subagent and event.type in _MAIN_AGENT_EVENTS:
        return None
    if sys.platform == "win32":
        convert_event_paths(event)
    return client, event


def _get_hook_client(name: str) -> HookClient:
    client = get_client(name)
    assert isinstance(client, HookClient)
    return client


def _refuse_oversized_payload(client: HookClient, content: bytes) -> NoReturn:
    # Drain stdin, because a client that cannot finish writing reports an error.
    while os.read(0, _DRAIN_CHUNK_BYTES):
        continue
    reason = f"the payload is over the limit of {MAX_PAYLOAD_BYTES // 2**20} MiB"
    name_match = re.search(_EVENT_NAME_PATTERN, content)
    # If the name follows the part that was read, assume that a check was requested.
    event = client.parse_event({"hook_event_name": name_match[1].decode() if name_match else "PreToolUse"})
    if event and event.type == "before_tool" and content.lstrip(codecs.BOM_UTF8).lstrip().startswith(b"{"):
        _print_response(client, _format_warning(client, event, [f"not checked: {reason}."]))
    raise ValueError(reason)


def _respond_to_event(client: HookClient, event: HookEvent, hook: InstalledHook) -> int:
    """Return the exit code. If a check or a restore cannot run in full, the response tells the user."""

    def report_timeout() -> None:
        _print_response(client, _format_failure(client, event, f"it took more than {_TIMEOUT_SECONDS} s"))

    watchdog = Watchdog(_TIMEOUT_SECONDS, report_timeout)
    try:
        response = _compute_response(client, event, hook)
    except Exception as error:
        log_hook_error(event.cwd, f"{hook.client_name} hook", error)
        response = _format_failure(client, event, str(error) or type(error).__name__)
    finally:
        watchdog.cancel_timeout()
    return _print_response(client, response or client.format_default_response(event))


def _compute_response(client: HookClient, event: HookEvent, hook: InstalledHook) -> JsonObject:
    stores = StoreSet(event.cwd, agent=client.name, session_id=event.session_id, low_latency=True)
    delivery = Delivery(stores.context, event, hook)
    if event.type != "before_tool" and delivery.is_duplicate():
        # A project-level hook does not add the rule.
        messages = _claim_rule_messages(stores, client, delivery) if event.type == "start" else []
        return _format_context(client, event, messages)
    if event.type in ("start", "subagent_start"):
        stores = _reopen_if_stale(stores)
    if not _is_guarded(event) and event.type not in _RULE_READING_EVENTS:
        stores.required_write_kinds = ()
    stores.context.is_duplicate_event = delivery.is_duplicate
    run_action = run_check if _is_guarded(event) else run_operation
    response = run_action(stores, lambda stores: handle_event(stores, client, delivery))
    notices = stores.context.notices
    warnings = []
    if event.type == "start":
        warnings = notices.get_messages()
    elif _is_guarded(event):
        for code in _INCOMPLETE_CHECK_CODES:
            warnings += notices.get_messages(code)
    if warnings and delivery.is_duplicate():
        return response
    return _format_warning(client, event, warnings) | response


def _format_failure(client: HookClient, event: HookEvent, reason: str) -> JsonObject:
    if _is_guarded(event):
        return _format_warning(client, event, [f"not checked: the guard failed ({reason})."])
    if event.type == "start":
        return _format_warning(client, event, [f"memory was not restored ({reason})."])
    return {}


def _format_warning(client: HookClient, event: HookEvent, messages: list[str]) -> JsonObject:
    if not messages:
        return {}
    lines = [
        f"git mindsave: {redact_and_truncate(message, _MAX_WARNING_LENGTH)}" for message in messages[:_MAX_WARNINGS]
    ]
    return client.format_user_warning(event, "\n".join(map(escape_for_prompt, lines)))


def _print_response(client: HookClient, response: JsonObject) -> int:
    """Return the exit code that belongs to `response`."""
    if not response:
        return 0
    output = client.encode_response(response)
    for stream, text in ((sys.stdout, output.stdout), (sys.stderr, output.stderr)):
        if stream and text:
            print(text, file=stream, flush=True)
    return output.exit_code


def _reopen_if_stale(stores: StoreSet) -> StoreSet:
    """Return `stores`, or a set without `low_latency` if a restore needs an index that must be rebuilt first."""
    stores.reader.get_indexes()
    if not stores.has_stale_index():
        return stores
    stores.close()
    context = stores.context
    return StoreSet(context.cwd, agent=context.agent, session_id=context.session_id)


def _is_guarded(event: HookEvent) -> bool:
    tool = event.tool
    return event.type == "before_tool" and bool(tool.shell_command or tool.changes_files or tool.read_paths)


def _check_event(stores: StoreSet, delivery: Delivery) -> list[Finding]:
    """Return the guard's findings. A handler is imported only if there is something to check."""
    event = delivery.event
    if _is_guarded(event):
        return check_tool_event(stores, delivery)
    if event.type == "prompt":
        return check_prompt_event(stores, event)
    return []


def _join_messages(messages: list[str]) -> str:
    """Join `messages`, and truncate the text to `MAX_CONTEXT_BYTES` at a character boundary."""
    content = "\n\n".join(messages).encode(errors="replace")
    return content[:MAX_CONTEXT_BYTES].decode(errors="ignore")
