"""Render the current snapshot and the rules, which both `active_context.md` and `handoff.md` contain."""

from mindsave_git.ai_state.page import (
    Page,
    format_heading,
    format_list_item,
    format_section,
    get_scope_label,
    sort_oldest_first,
)
from mindsave_git.entries.kinds import get_field
from mindsave_git.entries.types import Failure, Rule, RuleKind, Snapshot
from mindsave_git.importers.annotations import add_scope_label
from mindsave_git.restore.ranking import rank_rules
from mindsave_git.snapshots.progress import format_task_progress
from mindsave_git.snapshots.select import find_current_snapshot
from mindsave_git.storage.reader import EntryReader
from mindsave_git.util.text import truncate_to_line

_MAX_RULES_PER_KIND = 20
_RULE_SECTION_ORDER: tuple[RuleKind, ...] = ("constraint", "decision", "failure")


def add_context_sections(page: Page, reader: EntryReader) -> None:
    snapshot = find_current_snapshot(reader)
    if snapshot and snapshot["goal"]:
        _add_field_section(page, snapshot, "goal")
    else:
        page.add_heading(page.get_label("goal"))
    _add_progress_section(page, reader, snapshot)
    if snapshot:
        page.set_snapshot_id(snapshot["id"])
        for field in ("state", "next_action", "blocker"):
            _add_field_section(page, snapshot, field)
        _add_files_section(page, snapshot)
    _add_rule_sections(page, reader, snapshot)


def _add_field_section(page: Page, snapshot: Snapshot, field: str) -> None:
    value = get_field(snapshot, field)
    if value and not page.is_field_in_user_text(field, value):
        heading = add_scope_label(format_heading(page.get_label(field)), get_scope_label(snapshot))
        page.add_block(format_section(heading, value))


def _add_progress_section(page: Page, reader: EntryReader, snapshot: Snapshot | None) -> None:
    page.add_heading(page.get_label("progress"))
    if snapshot and snapshot["phase"] and not page.is_field_in_user_text("phase", snapshot["phase"]):
        item = format_list_item(f"{page.get_label('phase')}: {truncate_to_line(snapshot['phase'])}")
        page.add_block(add_scope_label(item, get_scope_label(snapshot)))
    task_progress = format_task_progress(reader)
    if task_progress and not page.has_user_text:
        # The heading for `done` is the column title `DONE` in both languages.
        label = "完成" if page.language == "zh" else "Done"
        page.add_block(format_list_item(f"{label}: {task_progress}"))


def _add_files_section(page: Page, snapshot: Snapshot) -> None:
    paths = snapshot["active_files"]
    if not paths or page.is_field_in_user_text("active_files", paths):
        return
    page.add_heading(page.get_label("active_files"), get_scope_label(snapshot))
    for path in paths:
        page.add_block(format_list_item(f"`{truncate_to_line(path)}`"))


def _add_rule_sections(page: Page, reader: EntryReader, snapshot: Snapshot | None) -> None:
    # `rank_rules` reads only half of its limit for constraints and for decisions.
    ranked_rules, total_counts = rank_rules(reader, snapshot, 2 * _MAX_RULES_PER_KIND)
    for kind in _RULE_SECTION_ORDER:
        page.add_heading(page.get_label(kind))
        rules = [rule for rule in ranked_rules if rule["kind"] == kind][:_MAX_RULES_PER_KIND]
        page.omitted_count += total_counts[kind] - len(rules)
        for rule in sort_oldest_first(rules):
            page.add_entry(rule, _format_rule(page, rule))


def _format_rule(page: Page, rule: Rule) -> str:
    if rule["kind"] == "failure":
        return _format_failure(page, rule)
    first_line, _, other_lines = rule["text"].partition("\n")
    return format_list_item(first_line, other_lines)


def _format_failure(page: Page, failure: Failure) -> str:
    first_reason_line, _, other_reason_lines = failure["reason"].partition("\n")
    details = []
    if other_reason_lines:
        details.append(other_reason_lines)
    for alternative in failure["alternatives"]:
        details.append(format_list_item(f"{page.get_label('instead')}: {truncate_to_line(alternative)}"))
    name = truncate_to_line(failure["name"])
    return format_list_item(f"**{name}**: {first_reason_line}", "\n".join(details))
