"""Refuse an agent's purge that removes a blocking rule or erases text that the rule matches by."""

from mindsave_git.entries.accepted import ENFORCEMENT_FIELDS, get_trunk_version
from mindsave_git.entries.ids import build_entry_path
from mindsave_git.entries.kinds import get_entry_name, get_field
from mindsave_git.entries.types import Entry
from mindsave_git.errors import AuthorityError
from mindsave_git.index.keys import build_partition_key
from mindsave_git.storage.authority import format_refusal, format_rule_name, is_blocking_rule
from mindsave_git.storage.store_set import StoreSet
from mindsave_git.sync.purging.text_pattern import TextPattern


def check_purge_authority(stores: StoreSet, user_command: str, erased_texts: list[str], removed_path: str = "") -> None:
    """Raise `AuthorityError` if an agent requested the purge and it weakens a rule. A purge has no `Transaction`."""
    if not stores.context.is_agent_request:
        return
    patterns = [TextPattern(text) for text in erased_texts]
    for rule in _list_blocking_copies(stores):
        if build_entry_path(rule["kind"], rule["id"]) == removed_path:
            raise AuthorityError(format_refusal(f"purge {format_rule_name(rule)}", user_command))
        if any(_is_enforced_text(rule, pattern) for pattern in patterns):
            raise AuthorityError(format_refusal(f"erase a part of {format_rule_name(rule)}", user_command))


def _list_blocking_copies(stores: StoreSet) -> list[Entry]:
    """Include a rule that is hidden in this clone or retired on a branch, because it still blocks elsewhere."""
    rules = []
    for index in stores.reader.get_indexes().values():
        rules += index.find_by_keys(map(build_partition_key, ENFORCEMENT_FIELDS))
    rules += [get_trunk_version(rule) for rule in rules if rule["pending"]]
    return [rule for rule in rules if is_blocking_rule(rule)]


def _is_enforced_text(rule: Entry, pattern: TextPattern) -> bool:
    values = [get_entry_name(rule), *get_field(rule, "match", ()), *rule["paths"]]
    values += _list_strings(get_field(rule, "checks"))
    return pattern.is_in_id(rule["id"]) or any(pattern.find_match(value) for value in values)


def _list_strings(value: object) -> list[str]:
    """Return the strings in `value` and in its nested lists and mapping values."""
    if isinstance(value, dict):
        return _list_strings(list(value.values()))
    if not isinstance(value, list):
        return [value] if isinstance(value, str) else []
    strings = []
    for item in value:
        strings += _list_strings(item)
    return strings
