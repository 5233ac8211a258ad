"""Retire the notes of an earlier import whose text is now imported in another form."""

from collections.abc import Sequence

from mindsave_git.entries.types import Note, Scope
from mindsave_git.importers.result import ParseResult
from mindsave_git.importers.targets import resolve_scopes_without_global
from mindsave_git.storage.transaction import Transaction
from mindsave_git.util.text import normalize_for_comparison

_FRONT_MATTER_FENCES = ("```yaml", "```")


def retire_superseded_notes(
    transaction: Transaction, result: ParseResult, imported_ids: set[str], requested_scopes: Sequence[Scope]
) -> None:
    """Retire a note only if its source still has each of its lines, so that no text is lost."""
    if any(skipped.reason == "invalid_input" for skipped in result.skipped):
        return
    for source, text in result.converted_texts.items():
        notes = transaction.stores.reader.find_notes_by_category(source)
        notes = [note for note in notes if note["id"] not in imported_ids]
        if not notes:
            continue
        source_lines = {*map(_normalize_line, text.split("\n")), _normalize_line(source), *_FRONT_MATTER_FENCES, ""}
        for note in notes:
            for scope in resolve_scopes_without_global(transaction, note["id"], requested_scopes):
                if scope in note["scopes"] and _list_note_lines(note) <= source_lines:
                    transaction.set_fields(scope, "note", note["id"], {"retired": True})


def _list_note_lines(note: Note) -> set[str]:
    return set(map(_normalize_line, [note["title"], *note["content"].split("\n")]))


def _normalize_line(line: str) -> str:
    return normalize_for_comparison(line).strip("# ")
