"""Merging of the statements from several files."""

from mindsave_git.importers.ai_state_files.merge import merge_statements


def create_task(title, label="", details="", status="todo"):
    return {"kind": "task", "label": label, "title": title, "details": details, "status": status}


def test_tasks_with_same_title_keep_latest_status_and_distinct_details():
    statements = [
        create_task("Build", details="first", status="done"),
        create_task("build", label="T-1", details="second"),
        create_task("BUILD", details="First"),
    ]

    assert merge_statements(statements) == [create_task("Build", "T-1", "first\nsecond", "done")]


def test_task_with_only_label_updates_task_with_that_label():
    statements = [{"kind": "task", "label": "t-1", "status": "doing"}, create_task("build", label="T-1")]

    assert merge_statements(statements) == [create_task("build", label="t-1", status="doing")]


def test_task_with_only_unknown_label_is_dropped():
    assert merge_statements([{"kind": "task", "label": "T-9", "status": "doing"}]) == []


def test_only_undated_snapshots_are_merged():
    dated_snapshot = {"kind": "snapshot", "goal": "old", "created": "2025-01-01T00:00:00.000000Z"}
    statements = [
        {"kind": "snapshot", "goal": "first", "phase": "Plan"},
        dated_snapshot,
        {"kind": "snapshot", "goal": "second", "phase": "Execute"},
    ]

    merged_statements = merge_statements(statements)

    assert merged_statements == [{"kind": "snapshot", "goal": "first\nsecond", "phase": "Plan"}, dated_snapshot]
