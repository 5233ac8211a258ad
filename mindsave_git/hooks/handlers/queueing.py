"""Queue the rules of a prompt and automatic snapshots, because a commit takes several times as long as a hook."""

import os
lazy from contextlib import suppress

from mindsave_git.storage.write_queue import WriteQueue
lazy from mindsave_git.git.worktree import compute_file_hash
lazy from mindsave_git.snapshots.select import find_current_snapshot
lazy from mindsave_git.snapshots.turns import Turn
lazy from mindsave_git.storage.context import Context
lazy from mindsave_git.storage.reader import EntryReader
lazy from mindsave_git.util.process import spawn_background_job
lazy from mindsave_git.util.redact import redact_text
lazy from mindsave_git.util.text import escape_for_prompt, sanitize_text

_MAX_REPORTED_RULES = 3
_MAX_TEXT_LENGTH = 120


def queue_prompt_rules(context: Context, instructions: list[str], reversals: list[str]) -> list[str]:
    """Return a one-line request to the agent to record `instructions`, or no message if there are none."""
    instructions = _redact_texts(instructions)
    arguments = {"instructions": instructions, "reversals": _redact_texts(reversals)}
    WriteQueue(context.require_repository()).add_write(context, "rules", arguments)
    if not instructions:
        return []
    quotes = "; ".join(f'"{escape_for_prompt(text, _MAX_TEXT_LENGTH)}"' for text in instructions[:_MAX_REPORTED_RULES])
    return [
        f"git mindsave: the user stated a rule, now captured privately: {quotes}. If it should last, record it "
        "with checks, examples and by=user (reject, or save with constraints)."
    ]


def queue_snapshot(reader: EntryReader, turns: list[Turn], has_work: bool, edited_files: list[str]) -> None:
    """Hash the known active files now, so that `load --verify` reports an edit that precedes the commit."""
    context = reader.context
    repository = context.require_repository()
    paths = set(edited_files)
    latest_snapshot = find_current_snapshot(reader, own_only=True)
    if latest_snapshot:
        paths.update(latest_snapshot["active_files"])
    arguments = {
        "turns": [turn.build_record() for turn in turns],
        "has_work": has_work,
        "file_hashes": {path: compute_file_hash(repository, path) for path in paths},
    }
    WriteQueue(repository).add_write(context, "snapshot", arguments)


def start_commit_job(context: Context) -> None:
    """If the job is disabled or cannot start, the next reader commits the queue."""
    if os.environ.get("MINDSAVE_BACKGROUND_COMMIT") == "0":
        return
    with suppress(OSError):
        spawn_background_job(context.cwd, "commit")


def _redact_texts(texts: list[str]) -> list[str]:
    return [redact_text(sanitize_text(text)) for text in texts]
