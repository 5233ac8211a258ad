"""The `save`, `load --verify`, `auto-snapshot` and `snapshots` commands."""

import re

from support.example_restore import (
    EXAMPLE_DRIFT_LINE,
    EXAMPLE_GOAL,
    EXAMPLE_HEADER,
    EXAMPLE_RULE_LINES,
    EXAMPLE_SNAPSHOT_LINES,
)
from support.fields import get_field_values
from support.paths import EXAMPLE_DOCUMENT
from support.repositories import MEMORY_REF
from support.storage import list_stored_paths, read_stored_file


def backdate_snapshots(repo, year):
    """Replace the year in the `created` field of every snapshot in the project store."""
    backdated_files = {}
    for path in list_stored_paths(repo):
        if path.startswith("snapshots/"):
            stored_yaml = read_stored_file(repo, path)
            backdated_files[path] = re.sub(r"(?m)^created: '\d{4}", f"created: '{year}", stored_yaml)
    repo.commit_raw_files(backdated_files)


def test_saved_document_is_restored_without_init(repo):
    repo.run_mindsave("save", EXAMPLE_DOCUMENT)

    result = repo.run_mindsave("load", "--verify")

    expected_lines = [EXAMPLE_HEADER, *EXAMPLE_SNAPSHOT_LINES, EXAMPLE_DRIFT_LINE, *EXAMPLE_RULE_LINES]
    assert result.stdout.splitlines() == expected_lines


def test_saving_identical_document_creates_no_commit(repo):
    repo.run_mindsave("save", EXAMPLE_DOCUMENT)
    initial_tip = repo.run_git("rev-parse", MEMORY_REF)

    result = repo.run_mindsave("save", "-", stdin=EXAMPLE_DOCUMENT.read_bytes())

    assert result.stdout == "Nothing has changed since the last save.\n"
    assert repo.run_git("rev-parse", MEMORY_REF) == initial_tip


def test_save_options_override_fields_of_previous_snapshot(repo):
    repo.run_mindsave("save", EXAMPLE_DOCUMENT)

    snapshot = repo.run_json("save", "--state", "fixed", "--blocker", "")["snapshot"]

    assert snapshot["state"] == "fixed"
    assert snapshot["blocker"] == ""
    assert snapshot["goal"] == EXAMPLE_GOAL
    assert snapshot["active_files"] == ["src/cache.py", "src/search.py"]


def test_verify_reports_modified_missing_renamed_and_created_files(repo):
    committed_files = ["unchanged", "edited", "deleted", "moved", "git-moved"]
    for file_name in committed_files:
        repo.commit_file(file_name, f"content of {file_name}\n" * 9)
    repo.memory.save(goal="a goal", files=[*committed_files, "planned"])
    repo.run_git("mv", "git-moved", "committed-destination")
    repo.commit_file("edited")
    repo.write_file("planned", "content")
    (repo.path / "deleted").unlink()
    (repo.path / "moved").rename(repo.path / "untracked-destination")

    restore = repo.run_json("load", "--verify", exit_code=1)

    assert restore["commits_since"] == 1
    assert restore["drift"] == [
        {"path": "edited", "status": "modified"},
        {"path": "deleted", "status": "missing"},
        {"path": "moved", "status": "renamed", "new_path": "untracked-destination"},
        {"path": "git-moved", "status": "renamed", "new_path": "committed-destination"},
        {"path": "planned", "status": "created"},
    ]


def test_project_snapshot_inherits_no_fields_from_private_or_automatic_snapshot(repo, memory):
    memory.save(goal="shared goal")
    memory.save(goal="private goal", state="private state", scope="private")
    repo.write_file("README.md", "edited")

    automatic_snapshot = repo.run_json("auto-snapshot")
    project_snapshot = memory.save(next_action="continue", scope="project")["snapshot"]

    assert automatic_snapshot["scope"] == "private"
    assert automatic_snapshot["goal"] == "private goal"
    assert project_snapshot["goal"] == "shared goal"
    project_objects = repo.read_all_objects()
    assert "private goal" not in project_objects
    assert "private state" not in project_objects


def test_clean_retains_newest_twenty_snapshots_and_last_unfinished_one(repo, memory):
    repo.run_git("switch", "-qc", "finished")
    memory.save(goal="old task", state="old and finished", done=True)
    repo.run_git("switch", "-qc", "unfinished")
    memory.save(goal="old task", state="old and unfinished")
    backdate_snapshots(repo, year=2020)
    repo.run_git("switch", "-q", "main")
    step_states = [f"step {index}" for index in range(22)]
    for state in step_states:
        memory.save(goal="long task", state=state)

    deleted_snapshots = memory.clean_snapshots()

    assert sorted(get_field_values(deleted_snapshots, "state")) == ["old and finished", "step 0", "step 1"]
    retained_snapshots = repo.run_json("snapshots", "list")
    assert get_field_values(retained_snapshots, "state") == [*reversed(step_states[2:]), "old and unfinished"]


def test_stats_count_entries_and_tokens_per_layer(repo):
    repo.memory.save(EXAMPLE_DOCUMENT)

    stats = repo.run_json("snapshots", "stats")

    assert stats == {
        "L1": {"entries": 1, "tokens": 45},
        "L2": {"entries": 4, "tokens": 38},
        "knowledge": {"entries": 0, "tokens": 0},
        "L3": {"entries": 1, "tokens": 8},
    }
