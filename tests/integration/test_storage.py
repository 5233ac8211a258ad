"""Reads and writes after another program has changed the memory ref."""

import pytest

from mindsave_git import BadInput
from support.paths import EXAMPLE_DOCUMENT
from support.repositories import MEMORY_REF
from support.results import get_sorted_ids
from support.storage import build_failure_path, read_stored_file

INVALID_YAML = "name: [unclosed"


@pytest.fixture
def corrupt_path(repo):
    """Save the example document, overwrite the failure `redis` with invalid YAML, and return its path."""
    repo.memory.save(EXAMPLE_DOCUMENT)
    path = build_failure_path("redis")
    repo.commit_raw_files({path: INVALID_YAML})
    return path


def test_index_follows_ref_moved_by_git(repo, memory):
    memory.reject("Redux", "a reason")
    memory.reject("MobX", "a reason")

    repo.run_git("update-ref", MEMORY_REF, f"{MEMORY_REF}^")

    assert get_sorted_ids(memory.list()) == ["redux"]


def test_write_to_corrupt_entry_fails_without_overwriting_it(repo, memory, corrupt_path):
    with pytest.raises(BadInput) as error_info:
        memory.reject("Redis", "another reason")

    message = str(error_info.value)
    assert corrupt_path in message
    assert "git mindsave log redis" in message
    assert read_stored_file(repo, corrupt_path) == INVALID_YAML


@pytest.mark.usefixtures("corrupt_path")
def test_revert_restores_corrupt_entry(memory):
    memory.revert("HEAD")

    assert memory.show("redis")["repeat_count"] == 3


def test_update_preserves_unknown_keys(repo, memory):
    memory.reject("Redux", "a reason")
    path = build_failure_path("redux")
    unknown_yaml = "future:\n  depth: 3"
    repo.commit_raw_files({path: f"{read_stored_file(repo, path)}\n{unknown_yaml}\n"})

    memory.reject("Redux", "another reason")

    stored_yaml = read_stored_file(repo, path)
    assert "\nrepeat_count: 2\n" in stored_yaml
    assert stored_yaml.endswith(unknown_yaml)
