"""A fetched entry that is invalid, or that has another entry's id, affects only itself."""

import json

import pytest

from support.storage import build_entry_path, delete_index

CREATED = "2027-01-01T00:00:00Z"


def commit_entry(clone, kind, entry_id, **fields):
    path = build_entry_path(kind, entry_id)
    clone.commit_raw_files({path: json.dumps({"id": entry_id, "kind": kind, "created": CREATED, **fields})})
    return path


def list_blocked_ids(memory, command):
    return [finding["id"] for finding in memory.check(command=command) if finding["level"] == "block"]


@pytest.mark.parametrize(
    "fields",
    [{"label": "\ud83d"}, {"future": ["\ud83d"]}, {"\udc00": "x"}, {"future": float("nan")}, {"rejections": 5}],
    ids=ascii,
)
def test_entry_with_an_unusable_extra_field_is_skipped(repo, memory, fields):
    memory.reject("Redis", "one more service")
    path = commit_entry(repo, "note", "extra", title="extra", **fields)

    assert [entry["id"] for entry in memory.list()] == ["redis"]
    (notice,) = memory.notices
    assert path in notice


def test_blank_terms_are_ignored_and_the_other_terms_apply(repo, memory):
    memory.remember("a rule")
    commit_entry(repo, "failure", "polling", name="polling", match=[" ", "", "\t", "setInterval"])

    assert memory.show("polling")["match"] == ["setInterval"]
    assert list_blocked_ids(memory, "node -e setInterval") == ["polling"]
    assert memory.check("do some work") == []


@pytest.mark.parametrize("scope", ["project", "private", "global"])
def test_note_with_the_id_of_a_failure_does_not_hide_it(repo, memory, scope):
    memory.remember("a rule")
    memory.reject("Redis", "one more service", scope=scope)
    commit_entry(repo, "note", "redis", title="notes")

    assert list_blocked_ids(memory, "pip install redis") == ["redis"]

    delete_index(repo)

    assert list_blocked_ids(memory, "pip install redis") == ["redis"]


def test_rejection_is_recorded_although_a_note_has_its_id(repo, memory):
    memory.remember("a rule")
    note_path = commit_entry(repo, "note", "redis", title="notes")

    failure = memory.reject("Redis", "one more service")

    assert failure["repeat_count"] == 1
    assert list_blocked_ids(memory, "pip install redis") == ["redis"]
    assert memory.notices == [
        f"skipped in project memory: {note_path}: its id belongs to a failure. See `git mindsave doctor`."
    ]


def test_failure_with_the_id_of_a_constraint_does_not_hide_it(repo, memory):
    constraint = memory.remember("no new services")
    commit_entry(repo, "failure", constraint["id"], name="other")

    assert memory.show(constraint["id"])["text"] == "no new services"


def test_file_of_an_unknown_kind_is_not_an_error(repo, memory):
    memory.remember("a rule")
    commit_entry(repo, "idea", "first", title="first")

    assert len(memory.list()) == 1
    assert memory.notices == []


def test_failure_with_the_name_of_another_does_not_receive_its_rejections(repo, memory):
    memory.reject("Redis", "one more service")
    commit_entry(repo, "failure", "other", name="redis")

    assert memory.reject("Redis", "still one more service")["id"] == "redis"
