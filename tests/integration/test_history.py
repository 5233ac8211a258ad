"""Reading earlier versions of an entry."""

import pytest

from mindsave_git.storage import indexed_blobs
from support.fields import get_field_values
from support.repositories import MEMORY_REF


@pytest.fixture
def commits(memory):
    """Write the failure `redux` three times, and return the commits that `log` lists for it."""
    memory.reject("Redux", "first")
    memory.reject("Redux", "second", instead="zustand")
    memory.edit("redux", {"confidence": "high"})
    return get_field_values(memory.log("redux"), "commit")


def test_log_lists_versions_newest_first_and_show_reads_each(memory, commits):
    versions = [memory.show("redux", at=commit) for commit in commits]

    assert get_field_values(versions, "reason") == ["second", "second", "first"]
    assert get_field_values(versions, "confidence") == ["high", "medium", "medium"]


def test_diff_of_commit_range_returns_one_change_per_entry(memory, commits):
    [change] = memory.diff(f"{commits[-1]}..{commits[0]}")

    assert change["id"] == "redux"
    assert change["action"] == "changed"
    assert change["before"]["reason"] == "first"
    assert change["after"]["reason"] == "second"


def test_branch_diff_follows_new_commits_and_a_reset_of_the_memory_ref(repo, memory):
    memory.reject("Redux", "first")
    assert memory.diff(branch="feature") == []
    repo.run_git("switch", "-c", "feature")
    memory.reject("ftp", "plain text")
    assert get_field_values(memory.diff(branch="feature"), "id") == ["ftp"]
    memory.reject("ftp", "no encryption")
    assert memory.diff(branch="feature")[0]["after"]["reason"] == "no encryption"

    repo.run_git("update-ref", MEMORY_REF, f"{MEMORY_REF}~2")

    assert memory.diff(branch="feature") == []


def test_branch_diff_replaces_a_corrupt_cache(repo, memory):
    memory.reject("Redux", "first")
    repo.write_file(".git/mindsave/branch-commits.json", '["')

    assert get_field_values(memory.diff(branch="main"), "id") == ["redux"]


def test_large_diff_reads_the_same_versions_from_the_index(repo, memory, monkeypatch):
    memory.reject("Redux", "first")
    memory.reject("ftp", "plain text")
    repo.run_git("switch", "-c", "feature")
    memory.reject("Redux", "second")
    expected_changes = memory.diff(branch="main")

    monkeypatch.setattr(indexed_blobs, "_MIN_BLOB_COUNT", 1)

    assert memory.diff(branch="main") == expected_changes
