"""Every key by which the index finds entries. Raise `SCHEMA_VERSION` in `entry_index` when a key changes."""

lazy from typing import Literal

lazy from mindsave_git.entries.types import Capture, CaptureSource, Entry, Kind, TaskStatus
lazy from mindsave_git.matchers.model import LookupKeys
lazy from mindsave_git.util.text import normalize_for_comparison

# Each entry is in one partition: its kind while it is current, otherwise `retired` or `archive`.
type Partition = Kind | Literal["retired", "archive"]

# Snapshots in the private store that wait for their branch to be pushed.
WAITING_SNAPSHOTS = "waiting"
# Archived notes that record a completed step.
COMPLETED_STEPS = "step"
# Current failures, ordered by `repeat_count` and by modification time.
FAILURES_BY_REPEAT_COUNT = "repeats"
FAILURES_BY_TIME = "recent:failure"
# Current failures and constraints that have checks.
RULES_WITH_CHECKS = "checked:"
# Those of them that check reads: the key that `build_check_keys` returns for `ANY_READ`.
RULES_WITH_READ_CHECKS = "check:read"

CAPTURED_PREFIX = "captured:"
CAPTURE_ORIGIN_PREFIX = "origin:"
PARTITION_PREFIX = "shelf:"
TASK_STATUS_PREFIX = "status:"
PENDING_REVIEW_PREFIX = "pending:"

# The index counts the entries under each key with one of these prefixes.
COUNTED_PREFIXES = (PARTITION_PREFIX, TASK_STATUS_PREFIX, RULES_WITH_CHECKS, RULES_WITH_READ_CHECKS)
# Two further counters: the entries that search can return, and the total of their token counts.
SEARCHABLE_COUNTER = "searchable"
TOKEN_COUNTER = "length"

# In the full-text table, this prefix marks a token of an entry's name.
NAME_TOKEN_PREFIX = "§"
# This prefix marks a token for a language of an entry. The index also counts the entries with each such token.
LANGUAGE_TOKEN_PREFIX = "¶language"
# A search filter for the partitions of all rule kinds.
ANY_RULE = "rule"

_MAX_VALUE_LENGTH = 200


def get_partition(entry: Entry) -> Partition:
    if entry["retired"]:
        return "retired"
    if entry["archived"]:
        return "archive"
    return entry["kind"]


def build_partition_key(partition: Partition) -> str:
    return PARTITION_PREFIX + partition


def build_name_key(name: str) -> str:
    """Find an entry by its name, or a task by its label."""
    return f"name:{normalize_for_comparison(name)[:_MAX_VALUE_LENGTH]}"


def build_alias_key(derived_id: str) -> str:
    """Find an edited entry by the id that its current content would derive."""
    return f"alias:{derived_id}"


def build_pending_review_key(branch: str) -> str:
    return PENDING_REVIEW_PREFIX + branch


def build_capture_key(source: CaptureSource) -> str:
    """Find the captured constraints from `source`, including retired ones."""
    return CAPTURED_PREFIX + source


def build_capture_origin_key(capture: Capture) -> str:
    """Find the current captured constraints by their origin, which is `SOURCE:` or `file:PATH`."""
    path = capture.get("path", "") if capture["source"] == "file" else ""
    return f"{CAPTURE_ORIGIN_PREFIX}{capture['source']}:{path}"


def build_path_key(literal_prefix: str) -> str:
    return f"path:{literal_prefix}"


def build_advice_key(subject: Literal["command", "path", "word"], value: str) -> str:
    """Find a constraint without checks by a command, a path or a word in its text."""
    return f"advice:{subject}:{value[:_MAX_VALUE_LENGTH]}"


def build_task_status_key(status: TaskStatus) -> str:
    return TASK_STATUS_PREFIX + status


def build_note_category_key(category: str) -> str:
    return f"category:{normalize_for_comparison(category)}"


def build_snapshot_branch_key(branch: str) -> str:
    return f"branch:{branch}"


def build_snapshot_author_key(email: str, branch: str) -> str:
    return f"by:{email}:{branch}"


def build_snapshot_worktree_key(worktree_id: str, branch: str) -> str:
    return f"line:{worktree_id}:{branch}"


def build_snapshot_session_key(session_id: str) -> str:
    return f"session:{session_id}"


def build_explicit_snapshot_key(snapshot_key: str) -> str:
    """Restrict one of the snapshot keys to the snapshots that are not automatic."""
    return f"stated-{snapshot_key}"


def build_failure_keys(lookup_keys: LookupKeys) -> set[str]:
    """A failure can match an action only if the two share one of these keys."""
    keys = {f"uses:{package}" for package in lookup_keys.packages}
    keys.update(f"term:{term}" for term in lookup_keys.terms)
    keys.update(f"named:{name}" for name in lookup_keys.names)
    return keys


def build_check_keys(action_keys: set[str]) -> set[str]:
    """`action_keys` are those of an action or of a check; see `matchers.action_keys`."""
    return {f"check:{action_key[:_MAX_VALUE_LENGTH]}" for action_key in action_keys}


def build_kind_filter(kind: Kind) -> str:
    return _build_filter_token("kind", kind)


def build_partition_filter(partition: Partition | str) -> str:
    return _build_filter_token("shelf", partition)


def build_category_filter(category: str) -> str:
    return _build_filter_token("category", category)


def build_language_filter(language: str) -> str:
    return LANGUAGE_TOKEN_PREFIX + language


def _build_filter_token(field: str, value: str) -> str:
    """Return a full-text token that no query word can equal. Hex keeps `value` in one token."""
    encoded_value = normalize_for_comparison(value).encode().hex()
    return f"¶{field}{encoded_value[:_MAX_VALUE_LENGTH]}"
