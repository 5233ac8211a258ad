"""Visibility and isolation of project, private and global entries."""

import pytest

from support.repositories import Clone
from support.results import get_sorted_ids


@pytest.fixture
def other_memory(tmp_path):
    """The memory of a second repository, which has the same global store."""
    return Clone.create(tmp_path / "other").memory


def test_global_failure_is_restored_in_other_repository(memory, other_memory):
    memory.reject("jQuery", "dated", scope="global")

    restore = other_memory.load()

    assert restore["text"].splitlines() == [
        "Memory from git mindsave. No task is saved here.",
        "Rejected, do not retry:",
        "- jQuery (1x, user): dated [global]",
    ]


def test_private_forget_hides_global_failure_in_one_repository(memory, other_memory):
    memory.reject("jQuery", "dated", scope="global")

    other_memory.forget("jquery", scope="private")

    assert other_memory.list() == []
    assert get_sorted_ids(memory.list()) == ["jquery"]


def test_copies_in_two_scopes_are_listed_as_one_entry(memory):
    memory.reject("jQuery", "dated", scope="global")
    memory.reject("jQuery", "dated", scope="project", instead="the DOM")

    [failure] = memory.list()

    assert failure["scopes"] == ["project", "global"]
    assert failure["repeat_count"] == 2
    assert failure["alternatives"] == ["the DOM"]


@pytest.mark.parametrize("scope", ["private", "global"])
def test_repeating_unshared_entries_does_not_copy_them_to_project_store(repo, memory, scope):
    memory.remember("the client is Initech", scope=scope)
    memory.reject("Initrode", "a rival", scope=scope)

    memory.reject("Initrode", "a rival")
    memory.save({"goal": "shared goal", "constraints": ["the client is Initech"], "failure_graph": {"Initrode": {}}})

    project_objects = repo.read_all_objects()
    assert "shared goal" in project_objects
    assert "Initech" not in project_objects
    assert "Initrode" not in project_objects
