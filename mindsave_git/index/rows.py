"""Compute the keys and the full-text tokens under which an entry is indexed."""

from functools import lru_cache

from mindsave_git.entries.accepted import get_trunk_version
from mindsave_git.entries.ids import derive_entry_id
from mindsave_git.entries.kinds import (
    RULE_KINDS,
    STEP_CATEGORY,
    get_entry_name,
    get_field,
    get_modified_time,
    parse_author_email,
)
from mindsave_git.entries.rank import compute_static_rank
from mindsave_git.entries.search_text import get_searchable_body
from mindsave_git.index import keys
from mindsave_git.index.languages import detect_languages
from mindsave_git.index.tokenizer import is_single_character, tokenize_document
from mindsave_git.util.clock import parse_epoch_seconds
from mindsave_git.util.globs import get_literal_prefix
lazy from mindsave_git.entries.types import CheckableRule, Entry, Kind, Snapshot
lazy from mindsave_git.matchers.advice import list_advice_subjects
lazy from mindsave_git.matchers.checks.dispatch import list_check_keys
lazy from mindsave_git.matchers.failure_keys import get_failure_lookup_keys

# Dividing epoch seconds by this gives a fraction, so that the time only breaks ties between equal counts.
_TIE_BREAK_DIVISOR = 1e10


def compute_key_weights(entry: Entry) -> dict[str, float]:
    """Return each key of `entry` with its weight. A lookup returns the entries with the greatest weight first."""
    key_weights = _compute_version_key_weights(entry)
    trunk_version = get_trunk_version(entry)
    if trunk_version is entry:
        return key_weights
    return _compute_version_key_weights(trunk_version) | key_weights


def _compute_version_key_weights(entry: Entry) -> dict[str, float]:
    modified_seconds = parse_epoch_seconds(get_modified_time(entry))
    weight = compute_static_rank(entry) if entry["kind"] in RULE_KINDS else modified_seconds
    key_weights = dict.fromkeys(_list_common_keys(entry), weight)
    if keys.get_partition(entry) != entry["kind"]:
        return key_weights
    key_weights |= dict.fromkeys(_list_current_entry_keys(entry), weight)
    if entry["kind"] == "failure":
        key_weights[keys.FAILURES_BY_TIME] = modified_seconds
        key_weights[keys.FAILURES_BY_REPEAT_COUNT] = entry["repeat_count"] + modified_seconds / _TIE_BREAK_DIVISOR
    return key_weights


def _list_common_keys(entry: Entry) -> list[str]:
    """Return the keys that also apply to a retired or archived entry."""
    partition = keys.get_partition(entry)
    entry_keys = [keys.build_partition_key(partition), keys.build_name_key(get_entry_name(entry))]
    entry_keys += [keys.build_pending_review_key(review["branch"]) for review in entry["pending"]]
    if entry["kind"] == "constraint" and entry["captured"]:
        entry_keys.append(keys.build_capture_key(entry["captured"]["source"]))
    elif entry["kind"] != "snapshot":
        derived_id = derive_entry_id(entry["kind"], entry)
        if derived_id != entry["id"]:
            entry_keys.append(keys.build_alias_key(derived_id))
    if entry["kind"] == "task" and entry["label"]:
        entry_keys.append(keys.build_name_key(entry["label"]))
    if partition == "archive" and get_field(entry, "category") == STEP_CATEGORY:
        entry_keys.append(keys.COMPLETED_STEPS)
    return entry_keys


def _list_current_entry_keys(entry: Entry) -> list[str]:
    entry_keys = [keys.build_path_key(get_literal_prefix(glob)) for glob in entry["paths"]]
    if entry["kind"] == "constraint" and entry["captured"]:
        entry_keys.append(keys.build_capture_origin_key(entry["captured"]))
    if entry["kind"] == "constraint" and not entry["checks"]:
        entry_keys += [keys.build_advice_key(*subject) for subject in list_advice_subjects(entry["text"])]
    elif entry["kind"] == "failure" or entry["kind"] == "constraint":
        entry_keys += list_rule_keys(entry)
    elif entry["kind"] == "task":
        entry_keys.append(keys.build_task_status_key(entry["status"]))
    elif entry["kind"] == "note":
        entry_keys.append(keys.build_note_category_key(entry["category"]))
    elif entry["kind"] == "snapshot":
        entry_keys += _list_snapshot_keys(entry)
    return entry_keys


def list_rule_keys(rule: CheckableRule) -> set[str]:
    """Return the keys by which the guard finds `rule`."""
    rule_keys = keys.build_failure_keys(get_failure_lookup_keys(rule)) if rule["kind"] == "failure" else set()
    for check in rule["checks"]:
        rule_keys.add(keys.RULES_WITH_CHECKS)
        rule_keys |= keys.build_check_keys(list_check_keys(check))
    return rule_keys


def _list_snapshot_keys(snapshot: Snapshot) -> list[str]:
    branch = snapshot["branch"]
    snapshot_keys = [
        keys.build_snapshot_worktree_key(snapshot["worktree"], branch),
        keys.build_snapshot_author_key(parse_author_email(snapshot["author"]), branch),
        keys.build_snapshot_branch_key(branch),
    ]
    if snapshot["session"]:
        snapshot_keys.append(keys.build_snapshot_session_key(snapshot["session"]))
    if not snapshot["auto"]:
        snapshot_keys += [keys.build_explicit_snapshot_key(key) for key in snapshot_keys]
    if snapshot["waiting"]:
        snapshot_keys.append(keys.WAITING_SNAPSHOTS)
    return snapshot_keys


def build_search_text(entry: Entry) -> str:
    """Return the tokens of `entry`, each between spaces: name, body, prefixed name tokens, and filter tokens."""
    if entry["retired"]:
        return ""
    name_tokens = tokenize_document(get_entry_name(entry))
    tokens = name_tokens + tokenize_document(get_searchable_body(entry))
    languages = detect_languages(tokens)
    tokens += [keys.NAME_TOKEN_PREFIX + token for token in name_tokens if not is_single_character(token)]
    tokens += _build_filter_tokens(entry["kind"], keys.get_partition(entry), get_field(entry, "category"))
    tokens += map(keys.build_language_filter, languages)
    return f" {' '.join(tokens)} "


@lru_cache
def _build_filter_tokens(kind: Kind, partition: keys.Partition, category: str | None) -> tuple[str, ...]:
    tokens = [keys.build_kind_filter(kind), keys.build_partition_filter(partition)]
    if kind in RULE_KINDS:
        tokens.append(keys.build_partition_filter(keys.ANY_RULE))
    if category:
        tokens.append(keys.build_category_filter(category))
    return tuple(tokens)
