"""`recall`: search every kind and scope, and the tool log."""

lazy from collections.abc import Sequence

from mindsave_git.entries.kinds import TOOL_LOG_CATEGORY, cast_to_entry, get_entry_name
from mindsave_git.entries.search_text import get_searchable_body
from mindsave_git.errors import BadInput
from mindsave_git.index.keys import build_category_filter, build_kind_filter
from mindsave_git.index.tokenizer import is_single_character, list_query_substrings, tokenize_query
from mindsave_git.search.lexical import MAX_QUERY_TERMS, TranslationMode, list_target_languages, search_indexes
from mindsave_git.search.secret_words import list_secret_words
from mindsave_git.storage.config import is_semantic_search_enabled
from mindsave_git.storage.reader import EntryReader
from mindsave_git.storage.review import add_review_status
from mindsave_git.util.text import truncate_to_line
lazy from mindsave_git.entries.types import Entry, Kind
lazy from mindsave_git.search.old_text import ALL_COMMITS, find_old_matches
lazy from mindsave_git.search.semantic.ranking import compute_hybrid_scores
lazy from mindsave_git.search.translation.terms import list_translated_substrings
lazy from mindsave_git.storage.journal import Journal, JournalEvent
lazy from mindsave_git.storage.store_set import StoreSet
lazy from mindsave_git.util.clock import format_epoch_seconds

MAX_RESULTS = 1000

_MAX_QUERY_LENGTH = 2000
# A result can be a copy of another, or be hidden by a private retirement.
_EXTRA_RESULTS_PER_STORE = 3
# The tool log may fill one result in this many, and any that entries leave empty.
_RESULTS_PER_TOOL_LOG_RESULT = 5
# Tool calls repeat, so read this many events for each distinct result.
_EVENTS_PER_TOOL_LOG_RESULT = 20
# The history is searched for an ordinary word only within these limits, because that starts git.
_MIN_HISTORY_WORD_LENGTH = 8
_MAX_SEARCHED_COMMITS = 1000
_SNIPPET_LENGTH = 200
_SNIPPET_LEADING_LENGTH = 40
_MAX_SNIPPET_SOURCE_LENGTH = 20_000
_MAX_SNIPPET_SUBSTRINGS = 30
_MAX_WORD_BOUNDARY_DISTANCE = 15


def recall_entries(stores: StoreSet, query: str, kind: Kind | None, category: str | None, limit: int) -> list[Entry]:
    """Return the best matches first, each with a `score` and a `snippet`."""
    if not 1 <= limit <= MAX_RESULTS:
        raise BadInput(f"the limit should be between 1 and {MAX_RESULTS}.")
    if not query.strip():
        raise BadInput("the query is empty. Give some words to search for, or see `git mindsave list`.")
    if len(query) > _MAX_QUERY_LENGTH or _count_significant_terms(query) > MAX_QUERY_TERMS:
        message = f"only the first {MAX_QUERY_TERMS} words and {_MAX_QUERY_LENGTH:,} characters of the query were used."
        stores.context.notices.add(message)
    query = query[:_MAX_QUERY_LENGTH]
    filter_tokens = []
    if kind:
        filter_tokens.append(build_kind_filter(kind))
    if category:
        filter_tokens.append(build_category_filter(category))
    entries = _search_all_stores(stores, query, limit, filter_tokens)
    if not filter_tokens:
        entries = _put_id_match_first(stores.reader, query.strip(), entries)[:limit]
    substrings = list_query_substrings(query)
    if kind in (None, "note") and category in (None, TOOL_LOG_CATEGORY):
        tool_log_limit = max(limit - len(entries), limit // _RESULTS_PER_TOOL_LOG_RESULT)
        tool_calls = _search_tool_log(stores.journal, substrings, tool_log_limit)
        entries = entries[: limit - len(tool_calls)] + tool_calls
    _add_snippets(stores.reader, entries, query, substrings)
    if not filter_tokens and len(query.split()) == 1:
        entries = _add_old_matches(stores, query.strip(), entries, limit)
    return entries


def _search_all_stores(stores: StoreSet, query: str, limit: int, filter_tokens: Sequence[str]) -> list[Entry]:
    """Also search by meaning if that is on. A possible secret has no meaning, so only its copies are results."""
    if is_semantic_search_enabled(stores.context.config_repository) and list_secret_words(query) != [query.strip()]:
        row_limit = limit + _EXTRA_RESULTS_PER_STORE * len(stores.reader.get_indexes())
        scores = compute_hybrid_scores(stores, query, row_limit, filter_tokens)
        if scores is not None:
            return _load_best_entries(stores.reader, scores, limit)
    return search_entries(stores.reader, query, limit, filter_tokens, translation="build")


def _add_old_matches(stores: StoreSet, word: str, entries: list[Entry], limit: int) -> list[Entry]:
    """Append the retired and replaced copies of a possible secret, so that they can be purged.

    For any other `word` they are not results, because an agent could take them for current memory. A notice names them
    if nothing else matches.
    """
    is_entry_id = any(entry["id"] == word for entry in entries)
    if not is_entry_id and list_secret_words(word):
        old_entries = _find_old_entries(stores, word, entries)
        # A current entry can match only a part of `word`, so all but the best one give way to exact matches.
        del old_entries[limit - len(entries[:1]) :]
        return entries[: limit - len(old_entries)] + old_entries
    if not entries:
        max_commits = _MAX_SEARCHED_COMMITS if len(word) >= _MIN_HISTORY_WORD_LENGTH else 0
        matches = find_old_matches(stores, word, max_commits)
        if matches:
            names = ", ".join(f"{match.entry['id']} ({match.source})" for match in matches[:limit])
            stores.context.notices.add(f"no current entry has this word, but it is still stored in: {names}.")
    return entries


def _find_old_entries(stores: StoreSet, word: str, current_entries: list[Entry]) -> list[Entry]:
    """Each `snippet` starts with where the entry has `word`, such as `(retired)`."""
    current_ids = {entry["id"] for entry in current_entries}
    old_entries = []
    for match in find_old_matches(stores, word, ALL_COMMITS):
        if match.entry["id"] not in current_ids:
            entry = add_review_status(stores.context, match.entry)
            entry["score"] = 0.0
            lines = [line for line in match.text.split("\n") if word.lower() in line.lower()]
            entry["snippet"] = f"({match.source}) {_extract_snippet(lines[0], [word.lower()])}"
            old_entries.append(entry)
    return old_entries


def _count_significant_terms(query: str) -> int:
    return sum(not is_single_character(term) for term in tokenize_query(query))


def search_entries(
    reader: EntryReader,
    query: str,
    limit: int,
    filter_tokens: Sequence[str],
    quick: bool = False,
    translation: TranslationMode = "off",
) -> list[Entry]:
    """Return the entries that match best, each with its `score`. `filter_tokens` come from `index.keys`."""
    indexes = list(reader.get_indexes().values())
    row_limit = limit + _EXTRA_RESULTS_PER_STORE * len(indexes)
    scores: dict[str, float] = {}
    for score, entry in search_indexes(indexes, query, row_limit, filter_tokens, quick, translation):
        scores.setdefault(entry["id"], score)
    return _load_best_entries(reader, scores, limit)


def _load_best_entries(reader: EntryReader, scores: dict[str, float], limit: int) -> list[Entry]:
    entries = [entry for entry in reader.get_entries(list(scores)) if not entry["retired"]]
    entries.sort(key=lambda entry: (scores[entry["id"]], entry["created"]), reverse=True)
    del entries[limit:]
    for entry in entries:
        add_review_status(reader.context, entry)
        entry["score"] = round(scores[entry["id"]], 3)
    return entries


def _put_id_match_first(reader: EntryReader, query: str, entries: list[Entry]) -> list[Entry]:
    id_matches = [] if " " in query else reader.get_entries([query])
    if not id_matches or id_matches[0]["retired"]:
        return entries
    id_match = add_review_status(reader.context, id_matches[0])
    id_match["score"] = entries[0]["score"] if entries else 0.0
    return [id_match, *(entry for entry in entries if entry["id"] != id_match["id"])]


def _search_tool_log(journal: Journal, substrings: list[str], limit: int) -> list[Entry]:
    """Return the latest distinct tool calls that contain all of `substrings`."""
    if not limit:
        return []
    latest_events: dict[str, JournalEvent] = {}
    for event in journal.list_events("tool", _EVENTS_PER_TOOL_LOG_RESULT * limit, substrings):
        latest_events.setdefault(event.text, event)
    return [_convert_event_to_note(event) for event in list(latest_events.values())[:limit]]


def _convert_event_to_note(event: JournalEvent) -> Entry:
    """The note has only the fields that a search result displays."""
    return cast_to_entry(
        {
            "id": f"log-{event.number}",
            "kind": "note",
            "scope": "private",
            "title": truncate_to_line(event.text, 120),
            "category": TOOL_LOG_CATEGORY,
            "tags": [],
            "content": event.text,
            "archived": True,
            "author": "",
            "pending": [],
            "created": format_epoch_seconds(event.epoch_seconds),
            "score": 0.0,
        }
    )


def _add_snippets(reader: EntryReader, entries: list[Entry], query: str, substrings: list[str]) -> None:
    """Show where each entry has `substrings` of `query` or their translations."""
    texts = [get_searchable_body(entry) or get_entry_name(entry) for entry in entries]
    if any(len(text) > _SNIPPET_LENGTH for text in texts):
        languages = list_target_languages(list(reader.get_indexes().values()), query)
        if languages:
            substrings = substrings + list_translated_substrings(query, languages)
    for entry, text in zip(entries, texts, strict=True):
        entry["snippet"] = _extract_snippet(text, substrings)


def _extract_snippet(text: str, substrings: list[str]) -> str:
    """Return the part of `text` that contains the most `substrings`."""
    line = truncate_to_line(text, _MAX_SNIPPET_SOURCE_LENGTH)
    if len(line) <= _SNIPPET_LENGTH:
        return line
    start = _find_snippet_start(line.lower(), substrings)
    if not start:
        return truncate_to_line(line, _SNIPPET_LENGTH)
    space_offset = line.find(" ", start, start + _MAX_WORD_BOUNDARY_DISTANCE)
    if space_offset >= 0:
        start = space_offset + 1
    return "…" + truncate_to_line(line[start:], _SNIPPET_LENGTH)


def _find_snippet_start(lowercase_line: str, substrings: list[str]) -> int:
    substrings = [substring for substring in substrings if substring in lowercase_line][:_MAX_SNIPPET_SUBSTRINGS]
    substrings = [substring for substring in substrings if not is_single_character(substring)] or substrings

    def count_substrings(start: int) -> int:
        window = lowercase_line[start : start + _SNIPPET_LENGTH]
        return sum(substring in window for substring in substrings)

    offsets = [lowercase_line.find(substring) for substring in substrings]
    starts = [max(0, offset - _SNIPPET_LEADING_LENGTH) for offset in offsets]
    return max(starts, key=count_substrings, default=0)
