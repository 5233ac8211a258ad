"""The edits that are found in a file, with and without a stamp."""

from mindsave_git.ai_state.checksums import list_checksums
from mindsave_git.ai_state.parser import parse_edited_file
from mindsave_git.ai_state.versions import parse_version
from mindsave_git.importers.ai_state_files.layout import FileLayout, Stamp
from mindsave_git.importers.result import ParseResult

OLDER_VERSION = {"text": "- [ ] design\n", "ids": {"0": "design-id"}}
LATEST_VERSION = {"text": "- [ ] design\n- [ ] build\n", "ids": {"0": "design-id", "1": "build-id"}}


def create_stamp(text):
    records = parse_version({"text": text, "ids": {}}, "TODO.md", ParseResult(""))
    return Stamp(1, "origin", " ".join(list_checksums(records, "generated")))


def parse_todo_edits(text, stamp=None, versions=(LATEST_VERSION, OLDER_VERSION), applied_checksums=None):
    layout = FileLayout(generated_text=text, stamp=stamp)
    return parse_edited_file(layout, "TODO.md", list(versions), False, applied_checksums).edits


def list_entry_ids(records):
    return [record.entry_id for record in records]


def test_entry_in_stamp_and_not_in_text_is_removed():
    edits = parse_todo_edits(OLDER_VERSION["text"], create_stamp(LATEST_VERSION["text"]))

    assert list_entry_ids(edits.removed) == ["build-id"]


def test_same_text_with_older_stamp_has_no_edits():
    assert parse_todo_edits(OLDER_VERSION["text"], create_stamp(OLDER_VERSION["text"])).edit_count == 0


def test_unedited_line_of_unknown_version_is_not_added():
    text = "- [ ] forgotten\n"

    assert parse_todo_edits(text, create_stamp(text)).edit_count == 0


def test_checked_task_of_unknown_version_is_changed():
    [change] = parse_todo_edits("- [x] forgotten\n", create_stamp("- [ ] forgotten\n")).changed

    assert change.old.status == "todo"
    assert change.new.status == "done"


def test_applied_edit_is_not_found_again():
    text = "- [x] design\n- [ ] typed\n"
    applied_checksums = set(create_stamp(text).checksums)

    edits = parse_todo_edits(text, create_stamp(LATEST_VERSION["text"]), applied_checksums=applied_checksums)

    assert edits.edit_count == 0


def test_edited_older_version_without_stamp_removes_nothing():
    edits = parse_todo_edits("- [x] design\n")

    assert [change.old.entry_id for change in edits.changed] == ["design-id"]
    assert edits.removed == []


def test_line_deleted_from_latest_version_of_0_1_0_is_removed():
    assert list_entry_ids(parse_todo_edits("- [ ] build\n").removed) == ["design-id"]


def test_line_deleted_together_with_stamp_is_not_removed():
    latest_version = {**LATEST_VERSION, "stamp": create_stamp(LATEST_VERSION["text"])}

    assert parse_todo_edits("- [ ] build\n", versions=[latest_version, OLDER_VERSION]).removed == []
