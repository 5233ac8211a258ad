"""Resolve the argument of `purge ID`, and select the parts of the entry to look for in other entries."""

from dataclasses import dataclass

from mindsave_git.entries.ids import build_entry_path
from mindsave_git.entries.kinds import RULE_KINDS
from mindsave_git.errors import BadInput
from mindsave_git.git.rewrite import ExportedCommit
from mindsave_git.records.lookup import derive_rule_id, find_entry
from mindsave_git.search.secret_words import list_secret_words
from mindsave_git.storage.reader import EntryReader
from mindsave_git.sync.purging.records import (
    UNKNOWN_CREATION_TIME,
    EntryRecord,
    compute_id_hash,
    create_later_timestamp,
)
from mindsave_git.sync.purging.text_pattern import MARKERS, iter_values
from mindsave_git.sync.purging.versions import (
    iter_versions,
    normalize_timestamp,
    parse_fields,
    read_creation_time,
    split_entry_path,
)
from mindsave_git.util.text import normalize_for_comparison

# The whole text of a constraint, decision or note.
_MAIN_TEXT_FIELDS = ("text", "content")
_PROSE_FIELDS = (
    *_MAIN_TEXT_FIELDS,
    *("title", "reason", "details", "task", "error", "root_cause", "fix", "lesson"),
    *("goal", "state", "next_action", "blocker"),
    *("last_request", "last_reply", "side_request", "failing_command"),
)
_TERM_FIELDS = ("name", "alternatives", "related", "match", "tags")
# A shorter value without a secret-looking word could occur in another entry by chance.
_MIN_DISTINCTIVE_LENGTH = 20
# A shorter line of the entry would match unrelated journal records.
_MIN_JOURNAL_LINE_LENGTH = 8
# Each erased text costs one slow hash in every clone.
_MAX_ERASED_TEXTS = 10
_MAX_REPORTED_TEXTS = 50


def resolve_entry_path(reader: EntryReader, reference: str, stored_paths: set[str]) -> str:
    """Return the path that `reference` names. It may be deleted, invalid or of an unknown kind."""
    if reference in stored_paths and split_entry_path(reference)[0]:
        return reference
    try:
        entry = find_entry(reader, reference)
    except BadInput:
        paths = list_paths_with_id(stored_paths, reference)
        paths = paths or list_paths_with_id(stored_paths, normalize_for_comparison(reference))
        if not paths:
            raise
        if len(paths) > 1:
            raise BadInput(f"several kinds have this id. Give one of their paths: {', '.join(paths)}.") from None
        return paths[0]
    return build_entry_path(entry["kind"], entry["id"])


def list_paths_with_id(stored_paths: set[str], entry_id: str) -> list[str]:
    return sorted(path for path in stored_paths if entry_id and split_entry_path(path)[1] == entry_id)


def list_reference_hashes(reference: str) -> set[str]:
    """Return the hash of each id that `reference` could have named before its entry was purged."""
    entry_ids = [reference, normalize_for_comparison(reference), split_entry_path(reference)[1]]
    entry_ids += [derive_rule_id(kind, reference) for kind in RULE_KINDS]
    return {compute_id_hash(entry_id) for entry_id in entry_ids}


@dataclass
class PurgeTarget:
    """The file at `path`, with the `contents` of all its versions in all stores."""

    path: str
    contents: list[bytes]

    @classmethod
    def collect_versions(cls, path: str, histories: list[list[ExportedCommit]]) -> PurgeTarget:
        contents = []
        for commits in histories:
            contents += [content for _, version_path, content in iter_versions(commits) if version_path == path]
        return cls(path, list(dict.fromkeys(contents)))

    def create_records(self, earlier_times: list[str]) -> list[EntryRecord]:
        """Return one record for each creation time. Their time follows `earlier_times` and every known rejection."""
        rejection_times = [normalize_timestamp(str(rejection.get("time"))) for rejection in self._list_rejections()]
        time = create_later_timestamp([*earlier_times, *rejection_times])
        kind, entry_id = split_entry_path(self.path)
        creation_times = {read_creation_time(content) or UNKNOWN_CREATION_TIME for content in self.contents}
        return [EntryRecord(compute_id_hash(entry_id), time, kind, created) for created in sorted(creation_times)]

    def list_erased_texts(self) -> list[str]:
        """Return the values whose verbatim copies are erased, longest first.

        Snapshots have none, because each inherits unrelated fields from the previous one.
        """
        if split_entry_path(self.path)[0] == "snapshot":
            return []
        texts = [value for value in self._list_values(_PROSE_FIELDS) if list_secret_words(value)]
        texts += [value for value in self._list_values(_MAIN_TEXT_FIELDS) if len(value) >= _MIN_DISTINCTIVE_LENGTH]
        return sorted(list(dict.fromkeys(texts))[:_MAX_ERASED_TEXTS], key=len, reverse=True)

    def list_reported_texts(self) -> list[str]:
        """Return the secret-looking words and the long reasons. Other entries that contain them are only reported."""
        texts = []
        for value in self._list_values((*_PROSE_FIELDS, *_TERM_FIELDS)):
            texts += list_secret_words(value)
        texts += [value for value in self._list_values(("reason",)) if len(value) >= _MIN_DISTINCTIVE_LENGTH]
        return list(dict.fromkeys(texts))[:_MAX_REPORTED_TEXTS]

    def list_journal_texts(self) -> list[str]:
        texts = self.list_reported_texts()
        for value in self._list_values((*_PROSE_FIELDS, *_TERM_FIELDS)):
            texts += [line for line in value.split("\n") if len(line.strip()) >= _MIN_JOURNAL_LINE_LENGTH]
        return list(dict.fromkeys(texts))

    def _list_values(self, field_names: tuple[str, ...]) -> list[str]:
        """Return the values of these fields in every version and rejection."""
        values: list[str] = []
        for fields in [*map(parse_fields, self.contents), *self._list_rejections()]:
            values += iter_values([fields.get(name) for name in field_names])
        return [value for value in values if value not in MARKERS]

    def _list_rejections(self) -> list[dict[str, object]]:
        rejections = []
        for content in self.contents:
            items = parse_fields(content).get("rejections")
            if isinstance(items, list):
                rejections += [item for item in items if isinstance(item, dict)]
        return rejections
