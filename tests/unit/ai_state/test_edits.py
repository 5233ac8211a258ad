"""Matching of old and new records."""

import math

import pytest

from mindsave_git.ai_state.edits import MAX_COMPARED_PAIRS, FileEdits, compute_edits
from mindsave_git.importers.ai_state_files.records import Record, TaskRecord


def create_constraint(text, line_index=0):
    return Record("constraint", {"text": text}, line_index)


def create_task(title, label="", **attributes):
    return TaskRecord(fields={"label": label, "title": title, "details": ""}, **attributes)


def create_note(title, content):
    return Record("note", {"title": title, "content": content})


def create_failure(name, reason):
    return Record("failure", {"name": name, "reason": reason})


def test_reordered_records_are_not_edits():
    old_records = [create_constraint("first", 1), create_constraint("second", 2)]
    new_records = [create_constraint("second", 1), create_constraint("first", 2)]

    assert compute_edits(old_records, new_records) == FileEdits(2, added=[], removed=[])


def test_duplicated_record_is_added_once():
    record = create_constraint("first")

    assert compute_edits([record], [record, record]) == FileEdits(1, added=[record], removed=[])


@pytest.mark.parametrize(
    ("old_record", "new_record"),
    [
        pytest.param(create_task("build"), create_task("build", is_checked=True), id="checkbox"),
        pytest.param(create_task("build"), create_task("build", column="doing"), id="column"),
        pytest.param(create_task("build", "T-1"), create_task("test", "t-1"), id="same label"),
        pytest.param(create_note("cache", "text"), create_note("login", "text"), id="same content"),
        pytest.param(create_failure("Redis", "slow"), create_failure("redis", "costly"), id="same name"),
        pytest.param(create_constraint("use Python 3"), create_constraint("use Python 3.15"), id="similar text"),
    ],
)
def test_matching_records_are_changed(old_record, new_record):
    edits = compute_edits([old_record], [new_record])

    assert edits == FileEdits(1, added=[], removed=[], changed=[(old_record, new_record)])


@pytest.mark.parametrize(
    ("old_record", "new_record"),
    [
        pytest.param(create_constraint("use tabs"), create_constraint("no new services"), id="dissimilar text"),
        pytest.param(create_constraint("use tabs"), Record("decision", {"text": "use tabs"}), id="other kind"),
        pytest.param(create_failure("Redis", "slow"), create_failure("Redis2", "slow"), id="other failure name"),
        pytest.param(create_task("test a", "T-1"), create_task("test b", "T-2"), id="other task label"),
        pytest.param(create_note("cache", ""), create_note("login", ""), id="equal empty field"),
    ],
)
def test_unmatched_records_are_removed_and_added(old_record, new_record):
    assert compute_edits([old_record], [new_record]) == FileEdits(1, added=[new_record], removed=[old_record])


def test_most_similar_record_is_matched():
    old_records = [create_constraint("use port 9000"), create_constraint("use port 8080")]
    new_record = create_constraint("use port 8081")

    assert compute_edits(old_records, [new_record]).changed == [(old_records[1], new_record)]


def test_first_of_equally_similar_records_is_matched():
    old_records = [create_constraint("use port 1"), create_constraint("use port 2")]
    new_record = create_constraint("use port 3")

    assert compute_edits(old_records, [new_record]).changed == [(old_records[0], new_record)]


def test_equal_field_takes_precedence_over_similar_text():
    old_record = create_task("write tests", "T-1")
    new_records = [create_task("write tests!"), create_task("deploy", "T-1")]

    assert compute_edits([old_record], new_records).changed == [(old_record, new_records[1])]


def test_changed_records_are_not_matched_above_pair_limit():
    record_count = math.isqrt(MAX_COMPARED_PAIRS) + 1
    old_records = [create_task(f"task {number}") for number in range(record_count)]
    new_records = [create_task(f"task {number}", is_checked=True) for number in range(record_count)]

    assert compute_edits(old_records, new_records) == FileEdits(record_count, added=new_records, removed=old_records)


@pytest.mark.parametrize(("remaining_count", "is_mostly_removed"), [(2, False), (1, True)])
def test_file_is_mostly_removed_above_half_of_its_records(remaining_count, is_mostly_removed):
    records = [create_constraint(text) for text in "abcd"]

    assert compute_edits(records, records[:remaining_count]).is_mostly_removed is is_mostly_removed
