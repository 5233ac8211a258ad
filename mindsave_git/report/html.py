"""Render memory as one self-contained HTML page."""

import base64
import hashlib
import os
from dataclasses import dataclass

from jinja2 import Environment, PackageLoader, StrictUndefined

from mindsave_git.entries.checks import format_check, has_expired
from mindsave_git.entries.kinds import KINDS, TASK_STATUSES, format_task_title, get_entry_name, parse_author_name
from mindsave_git.entries.types import Entry, Scope, Task, TaskStatus
from mindsave_git.records.lookup import list_entries
from mindsave_git.records.ordering import get_recorded_time
from mindsave_git.report.graph import build_failure_graph
from mindsave_git.report.svg_layout import build_diagrams
from mindsave_git.restore.render import DEFAULT_TOKEN_BUDGET, load_restore
from mindsave_git.storage.journal import Journal
from mindsave_git.storage.reader import EntryReader
from mindsave_git.storage.store_set import StoreSet
from mindsave_git.util.clock import create_timestamp, format_epoch_seconds
from mindsave_git.util.text import format_count


@dataclass
class BlockSummary:
    """How often the guard blocked a violation of one rule in this clone."""

    rule_name: str
    last_block_time: str
    # The last blocked action, or None unless the report includes the private scope.
    last_action: str | None
    block_count: int = 0


def render_report(stores: StoreSet, scopes: list[Scope]) -> str:
    """Render the entries in `scopes`, which may contain duplicates. The page gets no text from another scope."""
    scopes = list(dict.fromkeys(scopes))
    reader = stores.reader.restrict_to_scopes(*scopes)
    rules = [*reader.list_failures(), *reader.list_entries("constraint")]
    block_summaries = _summarize_blocks(stores.journal, rules, include_actions="private" in scopes)
    return _render_page(reader, scopes, block_summaries)


def _summarize_blocks(journal: Journal, rules: list[Entry], *, include_actions: bool) -> list[BlockSummary]:
    """Count the blocks of each of `rules`, highest count first. The text of a blocked action is private."""
    names_by_id = {rule["id"]: get_entry_name(rule) for rule in rules}
    summaries_by_id: dict[str, BlockSummary] = {}
    for event in journal.list_events("catch"):
        rule_id = event.subject
        if rule_id not in names_by_id:
            continue
        # The events are newest first.
        if rule_id not in summaries_by_id:
            summaries_by_id[rule_id] = BlockSummary(
                rule_name=names_by_id[rule_id],
                last_block_time=format_epoch_seconds(event.epoch_seconds),
                last_action=event.text if include_actions else None,
            )
        summaries_by_id[rule_id].block_count += 1
    return sorted(summaries_by_id.values(), key=lambda summary: summary.block_count, reverse=True)


def _render_page(reader: EntryReader, scopes: list[Scope], block_summaries: list[BlockSummary]) -> str:
    newest_entries_by_kind = {kind: list(reversed(list_entries(reader, kind))) for kind in KINDS}
    failures = [entry for entry in newest_entries_by_kind["failure"] if entry["kind"] == "failure"]
    failures.sort(key=lambda failure: failure["repeat_count"], reverse=True)
    environment = _create_template_environment()
    script = environment.get_template("report.js").render()
    return environment.get_template("report.html").render(
        project_name=os.path.basename(reader.context.require_repository().base_directory),
        render_time=create_timestamp(),
        scopes=scopes,
        restore=load_restore(reader, None, DEFAULT_TOKEN_BUDGET, verify=False),
        diagrams=build_diagrams(build_failure_graph(failures)),
        failures=failures,
        entries_by_kind=newest_entries_by_kind,
        tasks_by_status=_group_tasks_by_status(newest_entries_by_kind["task"]),
        block_summaries=block_summaries,
        script=script,
        script_hash=_compute_script_hash(script),
    )


def _group_tasks_by_status(newest_entries: list[Entry]) -> dict[TaskStatus, list[Task]]:
    """Return the tasks of each kanban column, oldest first."""
    tasks_by_status: dict[TaskStatus, list[Task]] = {status: [] for status in TASK_STATUSES}
    for entry in reversed(newest_entries):
        if entry["kind"] == "task":
            tasks_by_status[entry["status"]].append(entry)
    return tasks_by_status


def _create_template_environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("mindsave_git.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(
        format_check=format_check,
        format_count=format_count,
        format_task_title=format_task_title,
        get_recorded_time=get_recorded_time,
        has_expired=has_expired,
        parse_author_name=parse_author_name,
    )
    return environment


def _compute_script_hash(script: str) -> str:
    """Return the hash by which the page's Content Security Policy allows `script` and no other."""
    digest = hashlib.sha256(script.encode()).digest()
    return base64.b64encode(digest).decode()
