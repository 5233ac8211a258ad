"""`export --scope`: write the entries of one scope to one YAML file."""

import os
import textwrap

from mindsave_git.entries.formats import INITIAL_FORMAT, compute_required_format
from mindsave_git.entries.kinds import KINDS
from mindsave_git.entries.results import Exported
from mindsave_git.entries.serialization import serialize_entry
from mindsave_git.entries.types import Entry, Scope
from mindsave_git.git.worktree import is_trackable
from mindsave_git.index.keys import Partition, build_partition_key
from mindsave_git.storage.config import get_home_directory
from mindsave_git.storage.store import Store
from mindsave_git.storage.store_set import StoreSet
from mindsave_git.util.user_files import STANDARD_STREAM, write_output_text

# The first key of an export. Its value is the format version.
EXPORT_VERSION_KEY = "mindsave_export"

_EXPORTED_PARTITIONS: tuple[Partition, ...] = (*KINDS, "archive")
_OWNER_ONLY_FILE_MODE = 0o600


def get_default_export_path(scope: Scope) -> str:
    return os.path.join(get_home_directory(), f"{scope}-export.yaml")


def export_scope(stores: StoreSet, scope: Scope, output: str | None) -> Exported:
    """Write the export to `output`, or to the default path if it is None. If `output` is `-`, only return the text."""
    entries = _list_exported_entries(stores.get_store(scope))
    format_version = max(map(compute_required_format, entries), default=INITIAL_FORMAT)
    header = f"{EXPORT_VERSION_KEY}: {format_version}\nscope: {scope}\nentries:\n"
    text = header + "".join(map(_format_sequence_item, entries))
    if output == STANDARD_STREAM:
        return {"path": None, "text": text}
    if output and scope != "project" and is_trackable(output):
        stores.context.notices.add(f"{output} contains {scope} memory, and git does not ignore it. Do not commit it.")
    path = output or get_default_export_path(scope)
    write_output_text(path, text, _OWNER_ONLY_FILE_MODE)
    return {"path": path, "text": text}


def _list_exported_entries(store: Store) -> list[Entry]:
    """Return the entries that are not retired, as they are stored: a reader would add `scope` to them."""
    index = store.get_index()
    if not index:
        return []
    entries: list[Entry] = []
    for partition in _EXPORTED_PARTITIONS:
        entries += reversed(index.find_by_key(build_partition_key(partition)))
    return entries


def _format_sequence_item(entry: Entry) -> str:
    # A line of only whitespace in a block scalar is content, so it is indented too.
    indented_yaml = textwrap.indent(serialize_entry(entry).decode(), "  ", lambda line: line != "\n")
    return "- " + indented_yaml.removeprefix("  ")
