"""The purge filters, on histories in memory."""

import pytest

from mindsave_git.git.rewrite import ExportedCommit, FileVersion
from mindsave_git.sync.purging.entry_filter import remove_entry
from mindsave_git.sync.purging.records import compute_id_hash, create_later_timestamp, parse_records
from mindsave_git.sync.purging.text_filter import TextFilter
from mindsave_git.sync.purging.text_records import PurgedText, recover_text

PATH = "ideas/a7/first.yaml"
CREATED_LINE = b"created: '2026-01-01T00:00:00Z'\n"
PURGE_TIME = "2026-06-01T00:00:00.000000Z"


def create_history(content, path=PATH):
    return [ExportedCommit(oid="1", message=b"Add a file\n", files={path: FileVersion(content)})]


@pytest.mark.parametrize(
    ("text", "content", "expected_content"),
    [
        ("it's 4711", b"title: 'so: it''s 4711'\n", b"title: 'so: [REDACTED]'\n"),
        ("two words", b"title: |-\n  a Two\n  words b\n", b"title: a [REDACTED] b\n"),
        ("zebra", b'{"title": "a \\u007aebra"}', b"title: a [REDACTED]\n"),
        ("zebra", b"title: a # zebra\n", b"title: a\n"),
        ("zebra", b"hashes:\n  a/zebra.txt: x\n", b"hashes:\n  a/[REDACTED].txt: x\n"),
        ("zebra", b"\xff: [ zebra", b"\xff: [ [REDACTED]"),
        ("47114711", b"pin: 47114711\n", b"pin: '[REDACTED]'\n"),
        ("user", b"by: user\nreason: a user\n", b"by: user\nreason: a [REDACTED]\n"),
        ("zebra", b"title: a zebra\nstated:\n- 0123456789\n", b"title: a [REDACTED]\n"),
        ("zebra", b"title: " + b"a" * 1995 + b"zebra\n", b"title: " + b"a" * 1995 + b"***\n"),
    ],
    ids="quote whitespace escape comment key invalid number keyword digest limit".split(),
)
def test_text_is_redacted_in_any_spelling(text, content, expected_content):
    [commit] = create_history(content)

    TextFilter(text, b"key").redact_history([commit])

    assert commit.files == {PATH: FileVersion(expected_content)}


def test_text_is_recovered_after_another_purge_changed_the_same_value():
    history = create_history(CREATED_LINE + b"title: the first is zebra and the second is quartz today\n")
    record = PurgedText("quartz").create_record(history, PURGE_TIME)
    TextFilter("zebra", b"key").redact_history(history)

    assert "quartz" not in record.format_line()
    assert parse_records([record.format_line(), "not a record"]) == [record]
    assert recover_text(history, record).filter.pattern.text == "quartz"


@pytest.mark.parametrize(("purge_time", "expected"), [(PURGE_TIME, True), ("2025-01-01T00:00:00Z", False)])
def test_record_of_the_first_release_removes_only_an_entry_that_is_older(purge_time, expected):
    [record] = parse_records([f"{compute_id_hash('first')} {purge_time}"])

    assert remove_entry(create_history(CREATED_LINE), record) == expected


def test_purge_time_follows_a_timestamp_in_the_future():
    assert create_later_timestamp(["2900-01-01T00:00:00.000000Z"]) > "2900-01-01T00:00:00.000000Z"
