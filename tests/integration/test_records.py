"""Creating, editing, retiring and looking up entries."""

import pytest

from mindsave_git import BadInput
from support.fields import get_field_values
from support.paths import EXAMPLE_DOCUMENT
from support.results import get_sorted_ids

MAX_ID_BYTES = 99
# A plain slug would map several of these to the same id, or to an invalid file name.
SPECIAL_NAMES = [
    "C",
    "C++",
    "C#",
    ".NET",
    "NET",
    "轮询",
    "长轮询",
    "a/b",
    "a b",
    "../x",
    "CON",
    "🙂",
    "🙁",
    "x" * 500,
]


def reject_special_names(memory):
    """Reject each of `SPECIAL_NAMES`, and return the ids of the failures."""
    failures = [memory.reject(name, "a reason") for name in SPECIAL_NAMES]
    return get_field_values(failures, "id")


@pytest.mark.parametrize("name", ["Tailwind", "tailwind", " TAILWIND ", "Ｔａｉｌｗｉｎｄ"])
def test_failure_id_ignores_case_padding_and_character_width(memory, name):
    failure = memory.reject(name, "a reason")

    assert failure["id"] == "tailwind"


def test_distinct_names_get_distinct_failure_ids(memory):
    failure_ids = reject_special_names(memory)

    assert len(set(failure_ids)) == len(SPECIAL_NAMES)


def test_failure_ids_are_portable_file_names(memory):
    failure_ids = reject_special_names(memory)

    for failure_id in failure_ids:
        assert len(failure_id.encode()) <= MAX_ID_BYTES
        assert not failure_id.startswith(".")
        assert "/" not in failure_id
        assert failure_id != "con"  # A reserved device name on Windows.


def test_agent_rejection_increments_count_but_preserves_user_reason(memory):
    memory.reject("Redux", "too much ceremony")

    failure = memory.reject("Redux", "tests failed", by="agent")

    assert failure["rejected_by"] == "user"
    assert failure["reason"] == "too much ceremony"
    assert failure["repeat_count"] == 2


def test_replacement_inherits_kind_and_retires_replaced_entry(memory):
    original = memory.remember("tokens last 15 minutes", kind="decision")

    replacement = memory.remember("tokens last 30 minutes", replaces=original["id"])

    [active_entry] = memory.list()
    assert active_entry["id"] == replacement["id"]
    assert active_entry["kind"] == "decision"
    assert memory.show(original["id"])["replaced_by"] == replacement["id"]


def test_remembering_edited_text_returns_the_edited_entry(memory):
    entry_id = memory.remember("use npm")["id"]
    memory.edit(entry_id, {"text": "use pnpm"})

    entry = memory.remember("use pnpm")

    assert entry["id"] == entry_id


def test_remembering_text_from_before_an_edit_creates_a_separate_entry(memory):
    entry_id = memory.remember("use npm")["id"]
    memory.edit(entry_id, {"text": "use pnpm"})

    entry = memory.remember("use npm")

    assert entry["id"] != entry_id
    assert get_field_values(memory.list(), "text") == ["use pnpm", "use npm"]


def test_forget_retires_entry(memory):
    memory.reject("Redux", "a reason")

    memory.forget("Redux")

    assert memory.list() == []
    assert get_sorted_ids(memory.list(retired=True)) == ["redux"]


def test_reject_reactivates_retired_failure_and_increments_count(memory):
    memory.reject("Redux", "a reason")
    memory.forget("Redux")

    failure = memory.reject("Redux", "another reason")

    assert failure["repeat_count"] == 2
    assert get_sorted_ids(memory.list()) == ["redux"]


def test_unknown_id_error_suggests_closest_id(memory):
    memory.save(EXAMPLE_DOCUMENT)

    with pytest.raises(BadInput, match=r"'redsi'.*'redis'"):
        memory.show("redsi")
