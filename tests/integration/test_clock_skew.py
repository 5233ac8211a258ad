"""An entry that was recorded while a clock was ahead does not hide a later one."""

from mindsave_git.entries.ids import build_entry_path
from mindsave_git.entries.serialization import serialize_entry
from mindsave_git.util.clock import SECONDS_PER_DAY, SECONDS_PER_YEAR
from support.clock import offset_clock
from support.fields import get_field_values
from support.report_entries import build_entry


def test_later_save_is_restored_before_and_after_the_clock_catches_up(memory):
    with offset_clock(SECONDS_PER_DAY):
        memory.save(goal="old task", next_action="old step")
    memory.save(goal="new task")
    memory.save(state="half done")

    current_text = memory.load()["text"]
    with offset_clock(3 * SECONDS_PER_DAY):
        later_text = memory.load()["text"]

    assert current_text == "Task from git mindsave, saved just now on main:\nGoal: new task\nState: half done"
    assert later_text == current_text.replace("just now", "3 days ago")


def test_teammates_snapshot_does_not_hide_a_later_one_of_another_branch(repo, memory):
    repo.run_git("config", "user.email", "bo@example.com")
    with offset_clock(900 * SECONDS_PER_YEAR):
        memory.save(goal="first")
    assert memory.load()["text"].startswith("Task from git mindsave, saved at an unknown time on main:")
    repo.run_git("config", "--unset", "user.email")
    repo.run_git("switch", "-qc", "feature")

    memory.save(goal="second")

    assert get_field_values(memory.snapshots(), "goal") == ["second", "first"]


def test_snapshot_with_the_last_supported_time_does_not_stop_saves(repo, memory):
    memory.remember("a rule")
    snapshot = build_entry("snapshot", goal="first", author="Bo <bo@example.com>", created="2999-12-31T23:59:59.999Z")
    repo.commit_raw_files({build_entry_path("snapshot", snapshot["id"]): serialize_entry(snapshot).decode()})

    memory.save(goal="second")
    memory.save(goal="third")

    assert memory.load()["snapshot"]["goal"] == "third"


def test_finished_task_expires_by_the_time_of_its_save(memory):
    with offset_clock(SECONDS_PER_YEAR):
        memory.save(goal="a goal")
    memory.save(done=True)

    with offset_clock(31 * SECONDS_PER_DAY):
        assert len(memory.clean_snapshots(dry_run=True)) == 2


def test_task_that_was_started_last_is_active(memory):
    memory.add_task("first")
    memory.add_task("second")
    with offset_clock(SECONDS_PER_DAY):
        memory.start_task("first")

    memory.start_task("second")

    assert memory.load()["text"].endswith("doing second")


def test_handoff_has_the_last_message(repo, memory):
    with offset_clock(SECONDS_PER_DAY):
        memory.handoff("first message")
    repo.run_git("switch", "-qc", "feature")

    assert "second message" in memory.handoff("second message")
