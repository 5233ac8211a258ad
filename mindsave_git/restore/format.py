"""Format an entry as one escaped line for an agent. A teammate's entry is labeled with its author."""

from mindsave_git.entries.captured import SUGGESTION_SOURCES, USER_SOURCES, is_captured
from mindsave_git.entries.kinds import SNAPSHOT_TEXT_FIELDS, get_entry_body, get_entry_name, parse_author_name
from mindsave_git.storage.context import Context
from mindsave_git.storage.review import is_authored_by_user, is_unreviewed
from mindsave_git.util.text import escape_for_prompt
lazy from mindsave_git.entries.types import Capture, Entry, Failure, Lesson, Rule, Snapshot
lazy from mindsave_git.records.ordering import format_recorded_age
lazy from mindsave_git.restore.budget import escape_within_budget
lazy from mindsave_git.util.clock import format_age
lazy from mindsave_git.util.globs import list_excluded_globs, list_included_globs
lazy from mindsave_git.util.tokens import estimate_token_count, truncate_to_tokens

_MAX_AUTHOR_LENGTH = 24
_MAX_EVIDENCE_LENGTH = 60
_SHORT_COMMIT_LENGTH = 7
_MAX_PATHS_LENGTH = 40
_MAX_EXCERPT_LENGTH = 600
_MAX_FAILURE_NAME_LENGTH = 300
_MAX_NAME_LENGTH_BEFORE_BODY = 100
# A long failure name leaves this many tokens, or half of the budget, for the remainder of the line.
_RESERVED_DETAIL_TOKENS = 20


def format_origin_label(context: Context, entry: Entry, include_scope: bool = True) -> str:
    """Return a suffix such as ` [from Ada, unreviewed]`, or an empty string for the user's own project entry."""
    if entry["kind"] == "constraint" and is_captured(entry):
        return f" [{_describe_capture(entry['captured'])}]"
    labels = []
    if entry["scope"] != "project":
        if include_scope:
            labels.append(str(entry["scope"]))
    elif not is_authored_by_user(context, entry):
        labels.append(f"from {escape_for_prompt(parse_author_name(entry['author']), _MAX_AUTHOR_LENGTH)}")
    if entry["kind"] == "constraint" and entry["required_by"] != "user":
        labels.append(f"by {entry['required_by']}")
    if is_unreviewed(context, entry):
        labels.append("unreviewed")
    return f" [{', '.join(labels)}]" if labels else ""


def _describe_capture(capture: Capture) -> str:
    source = capture["source"]
    if source in USER_SOURCES:
        return f"user said {capture.get('repeat_count', 1)}x, not confirmed"
    if source == "memory":
        return "from an agent's memory, not confirmed"
    evidence = escape_for_prompt(capture.get("path", ""), _MAX_EVIDENCE_LENGTH)
    if source == "file":
        return f"from {evidence}"
    if capture.get("commit"):
        evidence = f"commit {capture['commit'][:_SHORT_COMMIT_LENGTH]} {evidence}".rstrip()
    return f"suggested by {evidence or source}"


def format_field_label(snapshot: Snapshot, field: str, label: str) -> str:
    """Append the age of `field` to `label` if it differs from the age of `snapshot`."""
    timestamp = snapshot["field_times"].get(field)
    if not timestamp or format_age(timestamp) == format_recorded_age(snapshot):
        return label
    verb = "stated " if field in SNAPSHOT_TEXT_FIELDS else ""
    return f"{label} ({verb}{format_age(timestamp)})"


def format_rule_line(context: Context, rule: Rule, token_budget: int) -> str:
    """Format `rule` in about `token_budget` tokens."""
    suffix = format_origin_label(context, rule)
    if rule["paths"]:
        suffix += f" ({_format_paths(rule['paths'])})"
    if rule["kind"] == "failure":
        return _format_failure_line(rule, suffix, token_budget)
    text = escape_within_budget(rule["text"], token_budget)
    suffix = truncate_to_tokens(suffix, token_budget * 2 // 3)
    return truncate_to_tokens(text, token_budget - estimate_token_count(suffix)) + suffix


def _format_paths(globs: list[str]) -> str:
    """Truncate the exclusions separately, so that a long list of inclusions does not hide them."""
    globs_by_label = {"in": list_included_globs(globs), "except": list_excluded_globs(globs)}
    clauses = []
    for label, labeled_globs in globs_by_label.items():
        if labeled_globs:
            clauses.append(f"{label} {escape_for_prompt(', '.join(labeled_globs), _MAX_PATHS_LENGTH)}")
    return " ".join(clauses)


def _format_failure_line(failure: Failure, suffix: str, token_budget: int) -> str:
    """Truncate the reason before the name and the alternatives."""
    name_budget = max(token_budget // 2, token_budget - _RESERVED_DETAIL_TOKENS)
    name = truncate_to_tokens(escape_for_prompt(failure["name"], _MAX_FAILURE_NAME_LENGTH), name_budget)
    prefix = f"{name} ({failure['repeat_count']}x, {failure['rejected_by']})"
    detail_budget = token_budget - estimate_token_count(prefix + suffix)
    if detail_budget <= 0:
        return truncate_to_tokens(prefix, token_budget)
    reason = ""
    if failure["reason"]:
        reason = f": {escape_within_budget(failure['reason'], detail_budget)}"
    alternatives = ""
    if failure["alternatives"]:
        alternatives = f". Instead: {escape_within_budget(', '.join(failure['alternatives']), detail_budget)}"
    alternatives_budget = max(detail_budget // 2, detail_budget - estimate_token_count(reason))
    alternatives = truncate_to_tokens(alternatives, alternatives_budget)
    reason = truncate_to_tokens(reason.rstrip(".。"), detail_budget - estimate_token_count(alternatives))
    return prefix + reason + alternatives + suffix


def format_entry_line(context: Context, entry: Entry, max_length: int = 300) -> str:
    """Format the kind, name and body of `entry`. `max_length` limits the body, or the name if there is no body."""
    kind_label: str = "rejected" if entry["kind"] == "failure" else entry["kind"]
    if entry["kind"] == "constraint" and is_captured(entry) and entry["captured"]["source"] in SUGGESTION_SOURCES:
        kind_label = "suggestion"
    name = get_entry_name(entry)
    body = _format_body(entry, max_length)
    if body:
        text = f"{escape_for_prompt(name, _MAX_NAME_LENGTH_BEFORE_BODY)}: {escape_for_prompt(body, max_length)}"
    else:
        text = escape_for_prompt(name, max_length)
    return f"{kind_label} {text}{format_origin_label(context, entry)}"


def format_entry_excerpt(context: Context, entry: Entry, token_budget: int) -> str:
    """Format `entry` with its id in `token_budget` tokens. Only the text is truncated, never the label or the id."""
    label = format_origin_label(context, entry)
    if entry["kind"] == "note" and entry["content"].startswith(entry["title"].removesuffix("…")):
        text = f"note {escape_for_prompt(entry['content'], _MAX_EXCERPT_LENGTH)}"
    else:
        text = format_entry_line(context, entry, _MAX_EXCERPT_LENGTH).removesuffix(label)
    suffix = f"{label} (id {entry['id']})"
    return truncate_to_tokens(text, token_budget - estimate_token_count(suffix)) + suffix


def _format_body(entry: Entry, max_length: int) -> str:
    if entry["kind"] == "failure":
        # Leave a third of the line for the alternatives.
        body = escape_for_prompt(entry["reason"], max_length * 2 // 3)
        if entry["alternatives"]:
            body += f". Instead: {', '.join(entry['alternatives'])}"
        return body
    if entry["kind"] == "lesson":
        return _format_lesson_body(entry)
    if entry["kind"] == "note":
        return entry["content"]
    if entry["kind"] in ("constraint", "decision"):
        return ""
    return get_entry_body(entry)


def _format_lesson_body(lesson: Lesson) -> str:
    texts_by_label = {"fix": lesson["fix"], "cause": lesson["root_cause"], "lesson": lesson["lesson"]}
    return "; ".join(f"{label}: {text}" for label, text in texts_by_label.items() if text)
