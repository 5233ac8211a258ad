"""Queue the entries that concern a tool call or a prompt, each once while it is in the agent's context."""

import posixpath
from itertools import pairwise
lazy from collections.abc import Sequence

from mindsave_git.index.keys import build_advice_key
lazy from mindsave_git.capture.instructions import extract_user_text
lazy from mindsave_git.entries.checks import has_expired
lazy from mindsave_git.entries.types import Constraint, Entry, Kind
lazy from mindsave_git.errors import GitFailed
lazy from mindsave_git.hooks.session_state import SessionState
lazy from mindsave_git.matchers import advice
lazy from mindsave_git.restore.format import format_entry_excerpt, format_entry_line
lazy from mindsave_git.search.related import find_related_entries
lazy from mindsave_git.storage.context import Context
lazy from mindsave_git.storage.reader import EntryReader
lazy from mindsave_git.util.globs import is_path_selected, list_path_prefixes
lazy from mindsave_git.util.text import normalize_for_comparison
lazy from mindsave_git.util.tokens import estimate_token_count

_MAX_ENTRIES_PER_MESSAGE = 4
_MAX_ADVICE_PER_MESSAGE = 2
_MAX_SCRIPT_LENGTH = 4000
_MAX_PROMPT_LENGTH = 4000
_MAX_RELATED_TOKENS = 150
# A line break, a hyphen and a space.
_LIST_MARKER_TOKENS = 3
_RELATED_KINDS: tuple[Kind, ...] = ("note", "lesson", "constraint")
_RELATED_HEADING = "git mindsave, memory about this request:"
_SEPARATOR_TABLE = str.maketrans(";&|()", "     ")


def show_entries(context: Context, state: SessionState, heading: str, entries: Sequence[Entry]) -> None:
    """Queue one message with the `entries` that have not expired and are not in the agent's context yet."""
    new_entries = [entry for entry in entries if _is_showable(state, entry)]
    new_entries = new_entries[:_MAX_ENTRIES_PER_MESSAGE]
    if not new_entries:
        return
    state.record_shown_entries([entry["id"] for entry in new_entries])
    entry_lines = [f"- {format_entry_line(context, entry)}" for entry in new_entries]
    state.pending_messages.append("\n".join([f"git mindsave, {heading}:", *entry_lines]))


def show_tool_advice(reader: EntryReader, state: SessionState, script: str, paths: list[str]) -> None:
    """Queue the advice whose text names a command in `script` or one of `paths`."""
    if len(script) > _MAX_SCRIPT_LENGTH:
        script = ""
    constraints = []
    for constraint in _find_advice(reader, state, _list_command_keys(script) | _list_path_keys(paths)):
        selected_paths = [path for path in paths if is_path_selected(path, constraint["paths"])]
        has_path_mention = any(advice.mentions_path(constraint["text"], path) for path in selected_paths)
        if has_path_mention or (script and advice.mentions_command(constraint["text"], script)):
            constraints.append(constraint)
        if len(constraints) == _MAX_ADVICE_PER_MESSAGE:
            break
    show_entries(reader.context, state, "memory about this action", constraints)


def show_related_entries(reader: EntryReader, state: SessionState, prompt: str) -> None:
    """Queue the notes, lessons and advice that are clearly related to `prompt`."""
    if state.is_restore_due:
        # The restore follows this prompt, and could repeat the entries.
        return

    def is_eligible(entry: Entry) -> bool:
        if entry["kind"] == "constraint" and (entry["checks"] or _is_stated_in_prompt(entry, prompt)):
            return False
        return entry["id"] not in state.restored_entry_ids and _is_showable(state, entry)

    try:
        entries = find_related_entries(
            reader, extract_user_text(prompt), _RELATED_KINDS, _MAX_ADVICE_PER_MESSAGE, is_eligible
        )
    except GitFailed:
        # The guard reports an unreadable store, and the session's progress must still be recorded.
        return
    if entries:
        state.record_shown_entries([entry["id"] for entry in entries])
        state.pending_messages.append(_format_related_message(reader.context, entries))


def _format_related_message(context: Context, entries: list[Entry]) -> str:
    """Divide `_MAX_RELATED_TOKENS` among `entries`. An entry passes the tokens that it does not need to the next."""
    lines = [_RELATED_HEADING]
    remaining_tokens = _MAX_RELATED_TOKENS - estimate_token_count(_RELATED_HEADING)
    for remaining_count, entry in zip(range(len(entries), 0, -1), entries, strict=True):
        line = format_entry_excerpt(context, entry, remaining_tokens // remaining_count - _LIST_MARKER_TOKENS)
        lines.append(f"- {line}")
        remaining_tokens -= estimate_token_count(line) + _LIST_MARKER_TOKENS
    return "\n".join(lines)


def _is_stated_in_prompt(constraint: Constraint, prompt: str) -> bool:
    rule_text = normalize_for_comparison(constraint["text"]).rstrip(".!。")
    return rule_text in normalize_for_comparison(prompt[:_MAX_PROMPT_LENGTH])


def _is_showable(state: SessionState, entry: Entry) -> bool:
    if entry["id"] in state.shown_entry_ids:
        return False
    if entry["kind"] == "failure" or entry["kind"] == "constraint":
        return not entry["expires"] or not has_expired(entry)
    return True


def _find_advice(reader: EntryReader, state: SessionState, advice_keys: set[str]) -> list[Constraint]:
    if not advice_keys:
        return []
    try:
        constraints = reader.find_advice_candidates(advice_keys)
    except GitFailed:
        # The guard reports an unreadable store, and the session's progress must still be recorded.
        return []
    return [constraint for constraint in constraints if _is_showable(state, constraint)]


def _list_command_keys(script: str) -> set[str]:
    """Return a key for each word and each pair of adjacent words, so that `script` need not be parsed."""
    words = [posixpath.basename(word) for word in script.translate(_SEPARATOR_TABLE).split()]
    return {build_advice_key("command", command) for command in (*words, *map(" ".join, pairwise(words)))}


def _list_path_keys(paths: list[str]) -> set[str]:
    names = []
    for path in paths:
        _, extension = posixpath.splitext(path)
        names += [*list_path_prefixes(path), posixpath.basename(path), f"*{extension}"]
    return {build_advice_key("path", name) for name in names}
