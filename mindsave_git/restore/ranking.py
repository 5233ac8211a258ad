"""Order the rules for a restore. The number of rules that are read is bounded, whatever the size of the stores."""

from mindsave_git.entries.captured import is_captured
from mindsave_git.entries.kinds import RULE_KINDS
from mindsave_git.entries.rank import compute_static_rank
from mindsave_git.index.keys import ANY_RULE, build_partition_filter
from mindsave_git.storage.reader import EntryReader
lazy from mindsave_git.entries.checks import has_expired
lazy from mindsave_git.entries.types import Entry, Rule, RuleKind, Snapshot
lazy from mindsave_git.search.lexical import search_indexes
lazy from mindsave_git.util.globs import is_path_selected, list_included_globs

MIN_RULE_COUNT_FOR_SEARCH = 9

# The kinds are interleaved by stride scheduling, so that many failures cannot displace every constraint.
_STRIDES = {"failure": 1, "constraint": 1, "decision": 2}
# If some of the top rules have expired, this many times as many rules are read.
_EXPIRED_LIMIT_FACTOR = 4
_MAX_ACTIVE_FILES = 50
_MAX_RELEVANT_RULES = 10
_MAX_REPEATED_FAILURES = 3
_MAX_RECENT_FAILURES = 2
# A rule is relevant if it has this share of the best score and, in a full result list, this multiple of the worst.
_MIN_SHARE_OF_BEST_SCORE = 1 / 3
_MIN_MULTIPLE_OF_WORST_SCORE = 1.2


def rank_rules(reader: EntryReader, snapshot: Snapshot | None, limit: int) -> tuple[list[Rule], dict[RuleKind, int]]:
    """Return the most important recorded rules, and the total count of each kind.

    The most repeated failure is first, then pinned rules, then rules for the active files, then relevant rules.
    """
    candidates: list[Entry] = []
    total_counts = {}
    for kind in RULE_KINDS:
        kind_limit = limit if kind == "failure" else limit // 2
        entries, total_counts[kind] = _list_unexpired_rules(reader, kind, kind_limit)
        candidates += entries
    active_files = snapshot["active_files"][:_MAX_ACTIVE_FILES] if snapshot else []
    relevance_scores = {}
    if snapshot and sum(total_counts.values()) >= MIN_RULE_COUNT_FOR_SEARCH:
        relevance_scores = _score_relevant_rules(reader, snapshot)
    repeated_failures = reader.list_most_repeated_failures(_MAX_REPEATED_FAILURES)
    candidates += reader.get_entries(list(relevance_scores))
    candidates += reader.find_entries_for_paths(active_files)
    candidates += repeated_failures
    candidates += reader.list_recent_failures(_MAX_RECENT_FAILURES)
    rules = _sort_rules(_select_current_rules(candidates), active_files, relevance_scores)
    repeated_failures = [failure for failure in repeated_failures if not _is_expired_rule(failure)]
    if repeated_failures:
        most_repeated = max(repeated_failures, key=lambda failure: failure["repeat_count"])
        rules.sort(key=lambda rule: rule["id"] != most_repeated["id"])
    return rules, total_counts


def _list_unexpired_rules(reader: EntryReader, kind: RuleKind, limit: int) -> tuple[list[Entry], int]:
    """Return the top rules of `kind` and their total count, which includes any expired rules that were not read."""
    stored_count = reader.count_entries(kind)
    if kind == "constraint":
        stored_count -= sum(reader.count_captured_rules_by_origin().values())
    entries = _list_recorded_rules(reader, kind, limit)
    if stored_count > limit and any(map(_is_expired_rule, entries)):
        limit *= _EXPIRED_LIMIT_FACTOR
        entries = _list_recorded_rules(reader, kind, limit)
    unexpired_entries = [entry for entry in entries if not _is_expired_rule(entry)]
    # The stored count includes the copies in several stores, so use it only if the list is incomplete.
    if stored_count <= limit:
        return unexpired_entries, len(unexpired_entries)
    expired_count = len(entries) - len(unexpired_entries)
    return unexpired_entries, stored_count - expired_count


def _list_recorded_rules(reader: EntryReader, kind: RuleKind, limit: int) -> list[Entry]:
    """Captured rules have the lowest ranks, so they displace no recorded rule from the first `limit` entries."""
    return [entry for entry in reader.list_entries(kind, limit) if not is_captured(entry)]


def _is_expired_rule(entry: Entry) -> bool:
    if entry["kind"] != "failure" and entry["kind"] != "constraint":
        return False
    return bool(entry["expires"]) and has_expired(entry)


def _select_current_rules(entries: list[Entry]) -> list[Rule]:
    rules_by_id: dict[str, Rule] = {}
    for entry in entries:
        if entry["retired"] or _is_expired_rule(entry) or is_captured(entry):
            continue
        if entry["kind"] == "failure" or entry["kind"] == "constraint" or entry["kind"] == "decision":
            rules_by_id[entry["id"]] = entry
    return list(rules_by_id.values())


def _sort_rules(rules: list[Rule], active_files: list[str], relevance_scores: dict[str, float]) -> list[Rule]:
    path_rule_ids = {rule["id"] for rule in rules if _applies_to_any_path(rule, active_files)}

    def get_priority(rule: Rule) -> tuple[bool, bool, float, float, str]:
        rule_id = rule["id"]
        relevance = relevance_scores.get(rule_id, 0)
        return rule["pinned"], rule_id in path_rule_ids, relevance, compute_static_rank(rule), rule_id

    passes = dict.fromkeys(RULE_KINDS, 0)
    sort_keys = {}
    for rule in sorted(rules, key=get_priority, reverse=True):
        passes[rule["kind"]] += _STRIDES[rule["kind"]]
        sort_keys[rule["id"]] = (not rule["pinned"], rule["id"] not in path_rule_ids, passes[rule["kind"]])
    return sorted(rules, key=lambda rule: sort_keys[rule["id"]])


def _applies_to_any_path(rule: Rule, paths: list[str]) -> bool:
    if not rule["paths"] or not list_included_globs(rule["paths"]):
        return False
    return any(is_path_selected(path, rule["paths"]) for path in paths)


def _score_relevant_rules(reader: EntryReader, snapshot: Snapshot) -> dict[str, float]:
    """Return the scores, by id, of the rules that match the task clearly better than the others do."""
    query = f"{snapshot['goal'][:200]} {snapshot['next_action'][:100]}"
    indexes = list(reader.get_indexes().values())
    results = search_indexes(indexes, query, _MAX_RELEVANT_RULES, [build_partition_filter(ANY_RULE)], quick=True)
    if not results:
        return {}
    scores = [score for score, _ in results]
    min_score = scores[0] * _MIN_SHARE_OF_BEST_SCORE
    if len(results) == _MAX_RELEVANT_RULES:
        min_score = max(min_score, scores[-1] * _MIN_MULTIPLE_OF_WORST_SCORE)
    return {entry["id"]: score for score, entry in results if score > min_score}
