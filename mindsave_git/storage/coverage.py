"""Keep the actions that a rule matches when a write or a copy in another scope adds to the rule."""

lazy from collections.abc import Mapping

from mindsave_git.entries.accepted import ENFORCEMENT_FIELDS, get_accepted_fields, get_trunk_version
from mindsave_git.entries.kinds import cast_to_entry, get_field
from mindsave_git.entries.merge import list_new_items, merge_scope_copies
lazy from mindsave_git.entries.types import Check, Entry, Failure, FieldMapping, Fields, Scope
lazy from mindsave_git.matchers.command import get_command_from_name
lazy from mindsave_git.matchers.package import get_name_keys, strip_filler_words
lazy from mindsave_git.util.globs import is_path_selected, list_excluded_globs, list_included_globs

OWNER_FIELDS = {"failure": "rejected_by", "constraint": "required_by"}
_MIN_SENTENCE_WORD_COUNT = 4


def covers_paths(new_globs: list[str], old_globs: list[str]) -> bool:
    """Return whether `new_globs` match every path that `old_globs` match. An empty list matches every path."""
    if not set(list_excluded_globs(new_globs)) <= set(list_excluded_globs(old_globs)):
        return False
    new_inclusions = list_included_globs(new_globs)
    old_inclusions = list_included_globs(old_globs)
    if not new_inclusions:
        return True
    if not old_inclusions:
        return False
    return all(glob in new_inclusions or is_path_selected(glob, new_inclusions) for glob in old_inclusions)


def expires_earlier(rule: FieldMapping, other_rule: FieldMapping) -> bool:
    return bool(rule["expires"]) and (not other_rule["expires"] or rule["expires"] < other_rule["expires"])


def compute_coverage_updates(before: Entry, after: Entry) -> Fields:
    """Return the values that `after` needs in order to enforce everything that `before` enforces."""
    if before["kind"] not in ENFORCEMENT_FIELDS or before["retired"]:
        return {}
    updates: Fields = {}
    owner_field = OWNER_FIELDS[before["kind"]]
    if is_owned_by_user(before) and get_field(after, owner_field) != "user":
        updates[owner_field] = "user"
    if expires_earlier(after, before):
        updates["expires"] = get_field(before, "expires")
    is_matched = before["kind"] == "failure" or get_field(before, "checks")
    if is_matched and not covers_paths(after["paths"], before["paths"]):
        updates["paths"] = _remove_narrowing_globs(after["paths"], before["paths"])
    if before["kind"] == "failure" and after["kind"] == "failure":
        updates |= compute_name_updates(before, after)
    return updates


def is_owned_by_user(rule: Entry) -> bool:
    """A constraint without checks has no owner: its `required_by` is only the default."""
    if rule["kind"] == "constraint":
        return bool(rule["checks"]) and rule["required_by"] == "user"
    return rule["kind"] == "failure" and rule["rejected_by"] == "user"


def _remove_narrowing_globs(new_globs: list[str], old_globs: list[str]) -> list[str]:
    """`new_globs` extends `old_globs`. Remove its new exclusions, and its inclusions if `old_globs` has none."""
    inclusions = list_included_globs(new_globs) if list_included_globs(old_globs) else []
    return [glob for glob in new_globs if glob in old_globs or glob in inclusions]


def compute_name_updates(before: Failure, after: Failure) -> Fields:
    """Return the `match` or `checks` with which `after` matches everything that the name of `before` matches."""
    if before["match"] or before["checks"] or not (after["match"] or after["checks"]) or _is_sentence(before["name"]):
        return {}
    command = get_command_from_name(before)
    has_command = command in [check.get("command") for check in after["checks"] if len(check) == 1]
    commands = list_new_items([command], after["match"]) if command and not has_command else []
    packages = _list_missing_packages(before["name"], after)
    if not commands and not packages:
        return {}
    if not after["checks"]:
        return {"match": after["match"] + commands + packages}
    checks: list[Check] = [{"command": command} for command in commands]
    checks += [{"package": package} for package in packages]
    return {"checks": after["checks"] + checks}


def _is_sentence(name: str) -> bool:
    """Return whether `name` is capitalized prose, which is neither a package nor a command."""
    words = name.split()
    return len(words) >= _MIN_SENTENCE_WORD_COUNT and name[0].isupper() and all(word.isalpha() for word in words)


def _list_missing_packages(name: str, failure: Failure) -> list[str]:
    """Return package names for the keys of `name` that no term or unrestricted package check of `failure` has."""
    name_keys = get_name_keys(name)
    packages = [term for term in failure["match"] if " " not in term and not term.startswith(("-", "."))]
    packages += [check["package"] for check in failure["checks"] if check.keys() == {"package"}]
    missing_keys = name_keys.difference(*map(get_name_keys, packages))
    missing_packages = []
    for package in (strip_filler_words(name).replace(" ", "-"), *sorted(name_keys)):
        package_keys = get_name_keys(package)
        if not missing_keys.isdisjoint(package_keys):
            missing_packages.append(package)
            missing_keys -= package_keys
    return missing_packages


def merge_covering_copies(copies: Mapping[Scope, Entry]) -> Entry:
    """Like `merge_scope_copies`, but no copy of a rule narrows or shortens another, on a branch or on the trunk."""
    entry = _merge_versions(copies)
    project_copy = copies.get("project")
    if len(copies) == 1 or not project_copy or project_copy["kind"] != entry["kind"]:
        return entry
    if not get_accepted_fields(project_copy):
        return entry
    trunk_version = _merge_versions({scope: get_trunk_version(copy) for scope, copy in copies.items()})
    accepted = {field: get_field(trunk_version, field) for field in ENFORCEMENT_FIELDS[entry["kind"]]}
    return cast_to_entry({**entry, "accepted": accepted, "pending": project_copy["pending"]})


def _merge_versions(copies: Mapping[Scope, Entry]) -> Entry:
    entry = merge_scope_copies(copies)
    if len(entry["scopes"]) == 1:
        return entry
    return extend_coverage(entry, [copies[scope] for scope in entry["scopes"]])


def extend_coverage(merged_entry: Entry, copies: list[Entry]) -> Entry:
    """Return `merged_entry` with the coverage of `copies`. If some are the user's, only those count."""
    if merged_entry["kind"] not in ENFORCEMENT_FIELDS:
        return merged_entry
    user_copies = [copy for copy in copies if is_owned_by_user(copy)]
    for copy in user_copies or copies:
        merged_entry = cast_to_entry({**merged_entry, **compute_coverage_updates(copy, merged_entry)})
    return merged_entry
