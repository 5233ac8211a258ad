"""Refuse an agent's write that weakens a blocking rule, and name the command with which the user can make it."""

lazy import json
lazy import shlex
lazy from collections.abc import Mapping
lazy from typing import TypeIs

from mindsave_git.entries.accepted import ENFORCEMENT_FIELDS, get_trunk_version
from mindsave_git.entries.checks import has_expired
from mindsave_git.entries.kinds import get_entry_name, get_field, get_rule_owner
from mindsave_git.entries.merge import list_new_items
from mindsave_git.errors import AuthorityError
from mindsave_git.storage.coverage import (
    OWNER_FIELDS,
    compute_name_updates,
    covers_paths,
    expires_earlier,
    merge_covering_copies,
)
from mindsave_git.storage.review import is_unreviewed
from mindsave_git.util.text import escape_for_prompt, normalize_for_comparison
lazy from mindsave_git.entries.types import CheckableRule, Entry, Failure, FieldMapping, Scope
lazy from mindsave_git.storage.context import Context

_MAX_NAME_LENGTH = 80


def is_blocking_rule(entry: Entry) -> bool:
    """An unreviewed rule counts, because it blocks for its author and on its branch."""
    if not is_checkable_rule(entry) or entry["retired"] or has_expired(entry):
        return False
    return get_rule_owner(entry) == "user" and (entry["kind"] == "failure" or bool(entry["checks"]))


def is_checkable_rule(entry: Entry) -> TypeIs[CheckableRule]:
    return entry["kind"] in ENFORCEMENT_FIELDS


def format_user_command(*arguments: str) -> str:
    return shlex.join(["git", "mindsave", *arguments])


def format_refusal(effect: str, user_command: str) -> str:
    """`effect` completes the sentence "this would ..."."""
    return (
        f"this would {effect}, which only the user may do. Nothing was changed. "
        f"If the user wants it, ask them to run this in their own terminal: {user_command}"
    )


def format_rule_name(rule: Entry) -> str:
    noun = "rejection of" if rule["kind"] == "failure" else "constraint"
    return f"the user's {noun} '{escape_for_prompt(get_entry_name(rule), _MAX_NAME_LENGTH)}'"


def check_rule_change(
    context: Context, old_copies: Mapping[Scope, Entry], changed_copies: Mapping[Scope, Entry | None]
) -> None:
    """Raise `AuthorityError` if `changed_copies` weaken a blocking rule. None stands for a deleted copy.

    The merged entry is what this clone enforces. A single copy is what teammates or other projects enforce.
    """
    _check_versions(context, old_copies, changed_copies)
    old_trunk_copies = {scope: get_trunk_version(entry) for scope, entry in old_copies.items()}
    if old_trunk_copies != old_copies:
        changed_trunk_copies = {scope: entry and get_trunk_version(entry) for scope, entry in changed_copies.items()}
        _check_versions(context, old_trunk_copies, changed_trunk_copies)


def _check_versions(
    context: Context, old_copies: Mapping[Scope, Entry], changed_copies: Mapping[Scope, Entry | None]
) -> None:
    if not any(is_blocking_rule(entry) for entry in old_copies.values()):
        return
    new_copies = {scope: entry for scope, entry in {**old_copies, **changed_copies}.items() if entry}
    new_entry = merge_covering_copies(new_copies) if new_copies else None
    version_pairs = [(merge_covering_copies(old_copies), new_entry)]
    version_pairs += [(entry, new_copies.get(scope)) for scope, entry in old_copies.items()]
    for before, after in version_pairs:
        if not is_checkable_rule(before) or not is_blocking_rule(before):
            continue
        effect = _describe_weakening(context, before, after)
        if effect:
            user_command = _format_equivalent_commands(before, old_copies, changed_copies)
            raise AuthorityError(format_refusal(effect, user_command))


def _describe_weakening(context: Context, before: CheckableRule, after: Entry | None) -> str:
    """Return how `after` blocks less than `before`, or an empty string if it does not."""
    rule_name = format_rule_name(before)
    if not after or not is_checkable_rule(after) or after["kind"] != before["kind"] or after["retired"]:
        return f"retire {rule_name}"
    if get_rule_owner(after) != "user" or _has_lost_review(context, before, after):
        return f"reduce {rule_name} to a warning"
    if normalize_for_comparison(get_entry_name(after)) != normalize_for_comparison(get_entry_name(before)):
        return f"rename {rule_name}"
    if not covers_paths(after["paths"], before["paths"]):
        return f"restrict {rule_name} to fewer paths"
    if expires_earlier(after, before):
        return f"make {rule_name} expire earlier"
    if before["kind"] == "failure" and after["kind"] == "failure":
        effect = _describe_term_weakening(before, after)
        if effect:
            return effect
    if any(check not in after["checks"] for check in before["checks"]):
        return f"remove or change a check of {rule_name}"
    return ""


def _describe_term_weakening(before: Failure, after: Failure) -> str:
    rule_name = format_rule_name(before)
    if list_new_items(before["match"], after["match"]):
        return f"remove a match term from {rule_name}"
    name_updates = compute_name_updates(before, after)
    if "checks" in name_updates:
        return f"narrow {rule_name} to the new checks (they replace its name; `reject` adds checks and keeps the name)"
    if name_updates:
        missing_terms = list_new_items(name_updates["match"], after["match"])
        term_list = escape_for_prompt(", ".join(f"'{term}'" for term in missing_terms))
        return f"narrow {rule_name} to the new match terms (they replace its name unless they include {term_list})"
    return ""


def _has_lost_review(context: Context, before: CheckableRule, after: CheckableRule) -> bool:
    if is_unreviewed(context, after) and not is_unreviewed(context, before):
        return True
    reviewed_terms = [term for term in get_field(before, "match", ()) if not is_unreviewed(context, before, term)]
    return any(is_unreviewed(context, after, term) for term in reviewed_terms)


def _format_equivalent_commands(
    rule: CheckableRule, old_copies: Mapping[Scope, Entry], changed_copies: Mapping[Scope, Entry | None]
) -> str:
    """Return a shell command that changes the enforcement of `rule` as `changed_copies` do."""
    commands = []
    for scope, new_copy in changed_copies.items():
        scope_options = [] if list(old_copies) == [scope] else ["--scope", scope]
        set_options = []
        if new_copy and new_copy["kind"] == rule["kind"] and not new_copy["retired"]:
            # `edit` creates a missing copy from `rule`. The owner of a further copy has no effect.
            owner_field = OWNER_FIELDS[rule["kind"]]
            old_copy = old_copies.get(scope) or {**rule, owner_field: get_field(new_copy, owner_field)}
            set_options = _list_set_options(old_copy, new_copy)
        subcommand = "edit" if set_options else "forget"
        commands.append(format_user_command(subcommand, rule["id"], *set_options, *scope_options))
    return " && ".join(commands)


def _list_set_options(before: FieldMapping, after: Entry) -> list[str]:
    options = []
    for field in ENFORCEMENT_FIELDS[after["kind"]]:
        value = get_field(after, field)
        if field == "retired" or value == get_field(before, field):
            continue
        if isinstance(value, list):
            # The MCP server would escape a literal `<`, which would change the term.
            value = json.dumps(value, ensure_ascii=False).replace("<", r"\u003c")
        options += ["--set", f"{field}={value}"]
    return options
