"""Adding a batch of entries to an index."""

from contextlib import closing

import pytest

from mindsave_git.entries.models import validate_entry
from mindsave_git.index.database import IN_MEMORY
from mindsave_git.index.entry_index import EntryIndex
from mindsave_git.index.keys import SEARCHABLE_COUNTER
from mindsave_git.storage.index_update import add_entries_to_index


@pytest.fixture
def index():
    with closing(EntryIndex(IN_MEMORY, lock_timeout=0)) as index:
        index.begin_write()
        yield index


def create_entry(entry_id, title, kind="note"):
    return validate_entry({"id": entry_id, "kind": kind, "title": title, "created": "2027-01-01T00:00:00Z"}, "test")


def test_batch_replaces_an_indexed_entry_and_keeps_its_order(index):
    add_entries_to_index(index, [create_entry("a", "queue"), create_entry("b", "queue")])
    add_entries_to_index(index, [create_entry("c", "queue"), create_entry("a", "socket")])
    index.commit_write()

    assert index.find_rows_with_tokens(["queue"], limit=10) == [3, 2]
    assert index.find_rows_with_tokens(["socket"], limit=10) == [4]
    assert index.get_count(SEARCHABLE_COUNTER) == 3


def test_id_of_two_kinds_in_one_batch_is_a_file_error(index):
    add_entries_to_index(index, [create_entry("a", "queue"), create_entry("a", "queue", kind="task")])

    assert len(index.get_entries(["a"])) == 1
    assert len(index.get_file_errors()) == 1
