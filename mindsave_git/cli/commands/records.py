"""The commands that record, edit and remove entries."""

import sys
lazy import shlex
lazy from contextlib import suppress
lazy from typing import Any

import click

from mindsave_git.cli.check_options import add_check_options, parse_check_options
from mindsave_git.cli.command import CommandGroup, CommandResult
from mindsave_git.cli.format import format_entry_location
from mindsave_git.cli.parameters import (
    add_argument,
    add_entry_argument,
    add_option,
    add_target_scopes_option,
    create_choice_type,
)
from mindsave_git.entries.kinds import get_entry_name
from mindsave_git.errors import BadInput
from mindsave_git.memory import Memory
from mindsave_git.util.text import truncate_to_line
from mindsave_git.util.user_files import STANDARD_STREAM, read_input_text
lazy from mindsave_git.cli.editor import read_fields_from_editor
lazy from mindsave_git.entries.results import Purged
lazy from mindsave_git.entries.serialization import MAX_ENTRY_BYTES
lazy from mindsave_git.entries.types import Entry
lazy from mindsave_git.guard.messages import describe_enforcement, format_rejection_confirmation

# Chinese input methods produce the second sign.
_EQUALS_SIGNS = ("=", "＝")
_MAX_LISTED_IDS = 10
_MAX_CONFIRMATION_NAME_LENGTH = 60

_add_paths_option = add_option(
    "--path",
    "paths",
    multiple=True,
    metavar="GLOB",
    help="The files to which the entry applies, relative to the repository root; !GLOB excludes. Repeatable.",
)

group = CommandGroup()


@group.command("reject", example='reject Tailwind --reason "conflicts with our CSS variables" --instead "CSS Modules"')
@add_argument("name", help="The rejected package, tool or approach.")
@add_option("--reason", required=True, help="The reason for the rejection.")
@add_option("--instead", "alternatives", multiple=True, help="An alternative. Repeatable.")
@add_option("--related", "related_names", multiple=True, help="A related approach. Repeatable.")
@add_option(
    "--match",
    "match_terms",
    multiple=True,
    metavar="TERM",
    help="Text that the guard matches in commands and added code; * is a wildcard. Repeatable.",
)
@add_check_options
@_add_paths_option
@add_option(
    "--by",
    "rejected_by",
    type=create_choice_type("user", "agent", "test"),
    help="Who rejected the approach. Only the user's rejections block; the others warn. "
    "Default: agent in an agent's shell, otherwise user.",
)
@add_option(
    "--confidence",
    type=create_choice_type("low", "medium", "high"),
    help="The confidence in the rejection. Default: medium.",
)
@add_target_scopes_option
def reject_approach(
    memory: Memory,
    name: str,
    reason: str,
    alternatives: tuple[str, ...],
    related_names: tuple[str, ...],
    match_terms: tuple[str, ...],
    paths: tuple[str, ...],
    rejected_by: str | None,
    confidence: str | None,
    scopes: tuple[str, ...],
    **check_options: Any,
) -> CommandResult:
    """Record a rejected approach, so that the guard blocks its use."""
    default_rejecter = "agent" if memory.is_agent_caller else "user"
    failure = memory.reject(
        name,
        reason,
        instead=alternatives,
        related=related_names,
        match=match_terms,
        paths=paths,
        by=rejected_by or default_rejecter,
        confidence=confidence,
        scope=scopes,
        **parse_check_options(check_options),
    )
    return CommandResult(failure, format_rejection_confirmation(failure))


@group.command("remember", example='remember "access tokens last 15 minutes" --kind decision')
@add_argument("text", help="The entry's text, or - to read it from standard input.")
@add_option(
    "--kind",
    type=create_choice_type("constraint", "decision", "note"),
    help="The entry's kind. Default: note with --title and no checks, otherwise constraint.",
)
@add_option("--title", help="The title of a note.")
@add_option("--category", default="", help="A category by which `recall` can filter.")
@add_option("--replaces", "replaced_reference", metavar="ID", help="Retire this entry and replace it with the new one.")
@add_option("--tag", "tags", multiple=True, help="A searchable tag. Repeatable.")
@add_check_options
@_add_paths_option
@add_option(
    "--by",
    "required_by",
    type=create_choice_type("user", "agent", "test"),
    help="Who requires a constraint that has checks. Only the user's constraints block; the others warn. "
    "Default: agent in an agent's shell, otherwise user.",
)
@add_option("--pin", is_flag=True, help="Rank the rule before the unpinned rules in every restore.")
@add_target_scopes_option
def remember_text(
    memory: Memory,
    text: str,
    kind: str | None,
    title: str | None,
    category: str,
    replaced_reference: str | None,
    tags: tuple[str, ...],
    paths: tuple[str, ...],
    required_by: str | None,
    pin: bool,
    scopes: tuple[str, ...],
    **check_options: Any,
) -> CommandResult:
    """Record a constraint, a decision or a note.

    The guard enforces a constraint that has checks. Without checks, it is advice.
    """
    if text == STANDARD_STREAM:
        text = read_input_text(STANDARD_STREAM, MAX_ENTRY_BYTES)
    entry = memory.remember(
        text,
        kind=kind,
        title=title,
        category=category,
        tags=tags,
        paths=paths,
        pin=pin,
        replaces=replaced_reference,
        by=required_by,
        scope=scopes,
        **parse_check_options(check_options),
    )
    confirmation = f"Recorded {format_entry_location(entry)}."
    if entry["kind"] == "constraint":
        confirmation += f" {describe_enforcement(entry)}"
    return CommandResult(entry, confirmation)


@group.command("lesson", example='lesson --error "EADDRINUSE :3000" --fix "stop the dev server first"')
@add_option("--error", required=True, help="The error message, as the command printed it.")
@add_option("--task", default="", help="The work during which the error occurred.")
@add_option("--root-cause", default="", help="The cause of the error.")
@add_option("--fix", default="", help="The change that fixed the error.")
@add_option("--lesson", default="", help="How to prevent the error.")
@add_target_scopes_option
def record_lesson(
    memory: Memory, error: str, task: str, root_cause: str, fix: str, lesson: str, scopes: tuple[str, ...]
) -> CommandResult:
    """Record an error and its fix, to be shown if the error recurs."""
    entry = memory.lesson(error, task=task, root_cause=root_cause, fix=fix, lesson=lesson, scope=scopes)
    return CommandResult(entry, f"Recorded {format_entry_location(entry)}.")


@group.command("edit", example='edit tailwind --set "alternatives=CSS Modules, plain CSS"')
@add_entry_argument()
@add_option(
    "--set",
    "assignments",
    multiple=True,
    metavar="FIELD=VALUE",
    help="Set one field. Separate the items of a list with commas; give checks and examples as YAML. Repeatable.",
)
@add_target_scopes_option
def edit_entry(memory: Memory, reference: str, assignments: tuple[str, ...], scopes: tuple[str, ...]) -> CommandResult:
    """Change an entry's fields.

    Without --set, opens the fields in git's editor.
    """
    if assignments:
        fields = dict(_parse_assignment(assignment) for assignment in assignments)
    else:
        fields = read_fields_from_editor(_get_edited_copy(memory, reference, scopes))
    entry = memory.edit(reference, fields, scope=scopes)
    if not fields:
        return CommandResult(entry, "Nothing was changed.")
    return CommandResult(entry, f"Updated {format_entry_location(entry)}.")


def _get_edited_copy(memory: Memory, reference: str, scopes: tuple[str, ...]) -> Entry:
    """Return the copy in the only one of `scopes`, so that the editor shows no text of another scope."""
    entry = memory.show(reference)
    if len(scopes) == 1 and scopes[0] in entry["scopes"]:
        return memory.show(entry["id"], scope=scopes[0])
    return entry


def _parse_assignment(assignment: str) -> tuple[str, str]:
    """Split `FIELD=VALUE` into the field name and the value."""
    for equals_sign in _EQUALS_SIGNS:
        field_name, separator, value = assignment.partition(equals_sign)
        if separator:
            return field_name, value
    raise BadInput('--set takes FIELD=VALUE, such as --set "reason=too slow".')


@group.command("forget", example="forget tailwind")
@add_entry_argument()
@add_target_scopes_option
def forget_entry(memory: Memory, reference: str, scopes: tuple[str, ...]) -> CommandResult:
    """Retire an entry. It stays in the history.

    With --scope private, hides a project or global entry in this clone only.
    """
    entry = memory.forget(reference, scope=scopes)
    location = format_entry_location(entry)
    if entry["retired"]:
        return CommandResult(entry, f"Retired {location}.")
    return CommandResult(entry, f"Retired in {' and '.join(scopes)} memory. There is still a {location}.")


@group.command("purge", example="purge staging-password-5f0c1d2e3a --yes")
@add_entry_argument(help="The entry's id or name, or the path of its file.", required=False)
@add_option(
    "--text",
    metavar="TEXT",
    help="Erase this text in every entry and keep the entries. Give - to read it from standard input.",
)
@add_option("--yes", "is_confirmed", is_flag=True, help="Do not ask for confirmation.")
def purge_entry(memory: Memory, reference: str | None, text: str | None, is_confirmed: bool) -> CommandResult:
    """Remove an entry or a text, such as a leaked secret, from all history.

    Rewrites the history of memory in this clone and on the remote. Other clones apply the purge at their next fetch.
    With an ID, also erases verbatim copies of the entry's text, and lists the entries that share a possible secret.
    """
    if (reference is None) == (text is None):
        raise BadInput("give either an entry's ID or --text TEXT.")
    if not is_confirmed:
        _confirm_purge(memory, reference)
    if text == STANDARD_STREAM:
        text = read_input_text(STANDARD_STREAM, MAX_ENTRY_BYTES)
    result = memory.purge(reference, text=text)
    return CommandResult(result, _format_purge_result(result))


def _confirm_purge(memory: Memory, reference: str | None) -> None:
    """Raise `click.Abort` if the user declines, or `BadInput` if standard input is not a terminal."""
    if not sys.stdin.isatty():
        raise BadInput("a purge rewrites history and cannot be undone. Add --yes to confirm it.")
    subject = "this text"
    if reference is not None:
        # `show` does not find a deleted or invalid entry, which `purge` accepts.
        with suppress(BadInput):
            reference = get_entry_name(memory.show(reference))
        subject = f"'{truncate_to_line(reference, _MAX_CONFIRMATION_NAME_LENGTH)}'"
    click.confirm(f"Remove {subject} from all history, here and on the remote?", abort=True, err=True)


def _format_purge_result(result: Purged) -> str:
    locations = [f"{scope} memory" for scope in result["scopes"]]
    locations += result["remotes"]
    lines = [f"Purged from {', '.join(locations) or 'the journal'}."]
    if result["redacted"]:
        lines.append(f"Erased the text in {_format_entry_ids(result['redacted'])}.")
    for shared_text in result["remaining"]:
        lines.append(f"A part of it is also in {_format_entry_ids(shared_text['ids'])}. If that part is secret, run:")
        lines.append(f"  git mindsave purge --text={shlex.quote(truncate_to_line(shared_text['text']))} --yes")
    lines.append("Rotate the secret now: other clones and the host may still have a copy.")
    return "\n".join(lines)


def _format_entry_ids(entry_ids: list[str]) -> str:
    text = ", ".join(entry_ids[:_MAX_LISTED_IDS])
    if len(entry_ids) > _MAX_LISTED_IDS:
        text += f" and {len(entry_ids) - _MAX_LISTED_IDS} more"
    return text
