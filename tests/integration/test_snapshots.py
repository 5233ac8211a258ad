"""Saving snapshots, and selecting the one that `load` restores."""

from support.paths import EXAMPLE_DOCUMENT
from support.results import get_sorted_ids


def test_saving_document_again_does_not_change_updated_failure(memory):
    memory.save(EXAMPLE_DOCUMENT)
    memory.reject("redis", "still one more service")

    memory.save(EXAMPLE_DOCUMENT)

    failure = memory.show("Redis")
    assert failure["repeat_count"] == 4
    assert failure["reason"] == "still one more service"


def test_saving_document_again_does_not_reactivate_retired_failure(memory):
    memory.save(EXAMPLE_DOCUMENT)
    memory.forget("polling")

    memory.save(EXAMPLE_DOCUMENT)

    assert get_sorted_ids(memory.list(kind="failure")) == ["redis"]


def test_private_active_files_default_to_modified_and_untracked_files(repo, memory):
    repo.write_file("README.md", "edited\n")
    repo.write_file("新/file.txt", "new\n")

    snapshot = memory.save(goal="a goal", scope="private")["snapshot"]

    assert snapshot["active_files"] == ["README.md", "新/file.txt"]


def test_older_snapshot_is_restored_with_current_rules(memory):
    first_snapshot = memory.save(goal="first")["snapshot"]
    memory.save(goal="second")
    memory.remember("a later rule")

    restore = memory.load(first_snapshot["id"])

    assert restore["text"].splitlines() == [
        "Task from git mindsave, saved just now on main:",
        "Goal: first",
        "Constraints:",
        "- a later rule",
    ]


def test_snapshot_of_other_branch_is_listed_but_not_restored(repo, memory):
    memory.save(goal="on main")
    repo.run_git("switch", "-qc", "feature")

    restore = memory.load()

    assert restore["snapshot"] is None
    assert restore["text"].splitlines() == [
        "Memory from git mindsave. No task is saved here.",
        "Other open work, not resumed (`git mindsave snapshots list`): main",
    ]
