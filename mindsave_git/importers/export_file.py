"""Import a file that `export --scope` wrote."""

import re

from mindsave_git.entries.formats import INITIAL_FORMAT, LATEST_FORMAT
from mindsave_git.entries.kinds import KINDS, SCOPES
from mindsave_git.entries.models import rename_conflicting_fields
from mindsave_git.errors import BadInput
from mindsave_git.importers.export import EXPORT_VERSION_KEY
from mindsave_git.importers.result import ParseResult
from mindsave_git.util.input_budget import InputBudget
from mindsave_git.util.text import normalize_for_comparison
from mindsave_git.util.yaml_text import parse_user_yaml

_MAX_DETECTION_LENGTH = 1000
_VERSION_KEY_LINE = rf"""(?mi)^(?:\{{\s*)?["']?{EXPORT_VERSION_KEY}["']?\s*[:：]"""


def is_export_file(text: str) -> bool:
    """Also match a misspelled version key, so that a damaged export is refused and not imported as Markdown."""
    return bool(re.search(_VERSION_KEY_LINE, text[:_MAX_DETECTION_LENGTH]))


def parse_export_file(text: str, source: str) -> ParseResult:
    """Return a statement for each entry, with its `id` and the `scope` from which it was exported."""
    budget = InputBudget()
    document = parse_user_yaml(text, source, budget)
    if not _has_entry_list(document):
        raise BadInput(f"{source}: an export should contain a list of `entries`. Export it again.")
    format_version = document.get(EXPORT_VERSION_KEY)
    if format_version not in map(str, range(INITIAL_FORMAT, LATEST_FORMAT + 1)):
        raise BadInput(
            f"{source}: not an export of format {INITIAL_FORMAT} to {LATEST_FORMAT}. "
            "Upgrade git mindsave, or export it again."
        )
    scope = normalize_for_comparison(str(document.get("scope")))
    if scope not in SCOPES:
        raise BadInput(f"{source}: the `scope` of an export should be project, private or global. Export it again.")
    result = ParseResult(f"an export of {scope} memory", budget=budget)
    for entry_number, entry in enumerate(document["entries"] or (), 1):
        if _has_id_and_kind(entry):
            fields = rename_conflicting_fields(entry) if format_version == str(INITIAL_FORMAT) else entry
            result.add_statement({**fields, "scope": scope})
        else:
            result.add_skipped("invalid_input", f"{source}, entry {entry_number}: it has no id or no known kind")
    return result


def _has_entry_list(document: object) -> bool:
    if not isinstance(document, dict) or "entries" not in document:
        return False
    # In the export of an empty store, `entries` is null.
    return not document["entries"] or isinstance(document["entries"], list)


def _has_id_and_kind(entry: object) -> bool:
    return isinstance(entry, dict) and entry.get("kind") in KINDS and isinstance(entry.get("id"), str)
