"""Find entries by id, name or kind."""

lazy from collections.abc import Iterator
lazy from difflib import get_close_matches

from mindsave_git.entries.kinds import KINDS, get_entry_name
from mindsave_git.errors import BadInput
from mindsave_git.storage.reader import EntryReader
from mindsave_git.storage.review import add_review_status
from mindsave_git.util.text import normalize_for_comparison, sanitize_text, truncate_to_line
lazy from mindsave_git.entries.ids import derive_entry_id
lazy from mindsave_git.entries.types import Entry, Kind, Scope, Snapshot, Task

_MIN_ID_PREFIX_BYTES = 3
_MAX_CANDIDATES = 50
_MAX_LISTED_IDS = 6
_MAX_COMPLETIONS = 500
_MAX_SUGGESTION_IDS = 2000
_MAX_SUGGESTION_NAMES = 200
_MAX_REFERENCE_LENGTH = 80


def find_entry(reader: EntryReader, reference: str, kind: Kind | None = None) -> Entry:
    """Return the entry that `reference` names. Raise `BadInput` if there is none, or more than one."""
    reference = sanitize_text(reference)
    for candidates in _iter_candidates(reader, reference):
        entries = [entry for entry in candidates if kind in (None, entry["kind"])]
        if entries:
            return _select_single_entry(reference, entries)
    displayed_reference = truncate_to_line(reference, _MAX_REFERENCE_LENGTH)
    suggestion = _suggest_entry(reader, normalize_for_comparison(reference))
    raise BadInput(f"no {kind or 'entry'} has the id or name '{displayed_reference}'. {suggestion}")


def find_snapshot(reader: EntryReader, reference: str) -> Snapshot:
    entry = find_entry(reader, reference, "snapshot")
    assert entry["kind"] == "snapshot"
    return entry


def find_task(reader: EntryReader, reference: str) -> Task:
    entry = find_entry(reader, reference, "task")
    assert entry["kind"] == "task"
    return entry


def derive_rule_id(kind: Kind, name: str) -> str:
    """Return the id that a rule of `kind` would have if `name` were its name or text."""
    return derive_entry_id(kind, {"name": name, "text": name})


def _iter_candidates(reader: EntryReader, reference: str) -> Iterator[list[Entry]]:
    """Yield the matches by id, by name, by derived id and by id prefix, in that order."""
    normalized_reference = normalize_for_comparison(reference)
    yield reader.get_entries([reference, normalized_reference])
    yield reader.find_by_name(reference, _MAX_CANDIDATES)
    yield reader.get_entries([derive_rule_id("failure", reference), derive_rule_id("constraint", reference)])
    if len(normalized_reference.encode()) >= _MIN_ID_PREFIX_BYTES:
        id_prefix = normalized_reference.replace(" ", "-")
        yield reader.get_entries(reader.find_ids_by_prefix(id_prefix, _MAX_CANDIDATES))


def _select_single_entry(reference: str, entries: list[Entry]) -> Entry:
    """Prefer an entry that is not retired, then one that is not archived."""
    entries = [entry for entry in entries if not entry["retired"]] or entries
    entries = [entry for entry in entries if not entry["archived"]] or entries
    if len(entries) > 1:
        displayed_reference = truncate_to_line(reference, _MAX_REFERENCE_LENGTH)
        entry_ids = ", ".join(entry["id"] for entry in entries[:_MAX_LISTED_IDS])
        raise BadInput(f"'{displayed_reference}' matches several entries. Give one of their ids: {entry_ids}.")
    return entries[0]


def _suggest_entry(reader: EntryReader, normalized_reference: str) -> str:
    """Compare only with the entries whose id has the same first character, so that the cost is bounded."""
    entry_ids = reader.find_ids_by_prefix(normalized_reference[:1], _MAX_SUGGESTION_IDS)
    ids_by_spelling = {}
    for entry in reader.get_entries(entry_ids[:_MAX_SUGGESTION_NAMES]):
        name = normalize_for_comparison(get_entry_name(entry))
        ids_by_spelling[name[:_MAX_REFERENCE_LENGTH]] = entry["id"]
    ids_by_spelling |= {entry_id: entry_id for entry_id in entry_ids}
    close_matches = get_close_matches(normalized_reference[:_MAX_REFERENCE_LENGTH], ids_by_spelling, n=1)
    if not close_matches:
        return "See `git mindsave list`, or search with `recall`."
    return f"Did you mean '{ids_by_spelling[close_matches[0]]}'?"


def list_id_completions(reader: EntryReader, prefix: str, kind: Kind | None) -> list[str]:
    entries = reader.get_entries(reader.find_ids_by_prefix(prefix, _MAX_COMPLETIONS))
    return [entry["id"] for entry in entries if kind in (None, entry["kind"]) and not entry["archived"]]


def list_entries(
    reader: EntryReader, kind: Kind | None = None, scope: Scope | None = None, retired: bool = False
) -> list[Entry]:
    """Return the current entries, or the retired ones, ordered by kind and then oldest first."""
    if scope:
        reader = reader.restrict_to_scopes(scope)
    entries = []
    if retired:
        entries = [entry for entry in reader.list_retired() if kind in (None, entry["kind"])]
    else:
        for listed_kind in [kind] if kind else KINDS:
            entries += reader.list_entries(listed_kind)
    entries = [add_review_status(reader.context, entry) for entry in entries]
    return sorted(entries, key=lambda entry: (KINDS.index(entry["kind"]), entry["created"]))


def list_snapshots(reader: EntryReader) -> list[Snapshot]:
    """Return every snapshot, newest first."""
    return [entry for entry in reversed(list_entries(reader, "snapshot")) if entry["kind"] == "snapshot"]
